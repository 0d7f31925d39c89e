"""The best word's panel: dealt racks to play, or any rack to solve."""

import math
from typing import Any

from markupsafe import Markup

from ..lexicon import Lexicon
from ..rack.game import RackGame
from ..rack.solver import RackSolver, RackWord
from ..rack.values import TABLES, LetterValues
from .game_panel import OWN, GamePanel
from .markup import div, figure, span, tag

_ROWS_SHOWN = 5


class RackPanel(GamePanel):
    name = "rack"

    def __init__(self, game: RackGame | None, values: LetterValues | None, **common: Any) -> None:
        super().__init__(**common)
        self._values = values or (game and game.solver.values)
        tables = {"usual": "usual_values", "monta": "=Monta Palavras"}
        if self._values:
            tables = {OWN: "own_data", **tables}
        self.table = self.choice("values", tables, next(iter(tables)))
        self.rounds = self.number("rounds", game.rounds if game else 5)
        self.size = self.number("size", game.size if game else 7)
        self.blanks = self.number("blanks", game.blanks if game else 0)
        self.bonus = self.flag("bonus", game.bonus if game else True)
        self._solving = False
        self._solved: tuple[str, int, int, list[RackWord]] = ("", 0, 0, [])
        self._moves = [self.button("hint", self._hint), self.button("skip", self._skip)]
        self._switch = self.button("solve_any", self._toggle)
        settings = [self.table, self.rounds, self.size, self.blanks, self.bonus]
        self.start(game, settings, [*self._moves, self._switch])

    def deal(self, seed: int | str | None) -> RackGame:
        lexicon = self.lexicon()
        table = lexicon.language if self.table.value == "usual" else self.table.value
        if table == OWN and self._values:
            values = self._values
        elif table in TABLES:
            values = LetterValues.load(str(table), keep=lexicon.keep)
        else:
            values = _values_by_rarity(lexicon)
        self._solving = False
        return RackGame(
            RackSolver(lexicon, values),
            rounds=self.rounds.value,
            size=self.size.value,
            blanks=self.blanks.value,
            bonus=self.bonus.value,
            seed=seed,
        )

    def move(self, text: str) -> Markup | None:
        if self._solving:
            self._solve(text)
        elif text:
            self.game.play(text)
        elif self.game.over:
            self.new_game()
        return None

    def prompts(self) -> tuple[str, str, str]:
        if self._solving:
            return "prompt_solve", "solve", "solve"
        return ("prompt_over", "play", "again") if self.game.over else ("prompt", "play", "play")

    def status(self) -> Markup:
        game = self.game
        if self._solving:
            return self.say("status_solve")
        if game.over:
            return self.say("final", score=game.score, par=game.par)
        if not game.results:
            return self.say("status_blank" if game.blanks else "status")
        played, best = game.results[-1].played, game.results[-1].best
        outcome = "matched" if played.points >= best.points else "beaten" if played.word else "was"
        return self.say(
            outcome,
            word=self._spelt(played),
            points=played.points,
            best=self._spelt(best),
            most=best.points,
        )

    def draw(self) -> Markup:
        game, say = self.game, self.say
        self._switch.description = say.plain("back" if self._solving else "solve_any")
        for button in self._moves:
            button.disabled = game.over or self._solving
        if self._solving:
            return self._draw_solved()
        rows = [
            (n, r.rack.upper(), self._spelt(r.played), r.played.points)
            + (self._spelt(r.best), r.best.points, "★" * (r.played.points >= r.best.points))
            for n, r in enumerate(game.results, 1)
        ]
        heads = ["", say("tiles"), say("yours"), "", say("best"), "", ""]
        figures = div(
            "figures",
            figure(say("rack"), f"{min(len(rows) + 1, game.rounds)}/{game.rounds}"),
            figure(say("score"), game.score),
            figure(say("possible"), game.par),
            figure(say("hints"), game.hints),
        )
        if game.over:
            share = round(100 * game.score / game.par) if game.par else 100
            table = div("felt", div("banner", say("share", share=share)))
        else:
            slots = [
                span(f"tile slot {'bonus' * (place == game.bonus_at)}", data_slot="")
                for place in range(1, game.size + 1)
            ]
            table = div("felt", self._tiles(game.rack, game.blanks), div("tiles", slots))
        return table + div("columns", _table(heads, rows[-_ROWS_SHOWN:]), div("side", figures))

    def _draw_solved(self) -> Markup:
        rack, blanks, bonus_at, plays = self._solved
        rows = [(n, self._spelt(p), p.points, p.leftover.upper()) for n, p in enumerate(plays, 1)]
        note = self.say("no_word" if rack and not plays else "solve_help")
        if bonus_at and plays:
            note = self.say("doubled", place=bonus_at)
        heads = ["", self.say("word"), self.say("points"), self.say("leftover")]
        return div("felt", self._tiles(rack, blanks), div("", note)) + _table(heads, rows)

    def _tiles(self, rack: str, blanks: int) -> Markup:
        values = self.game.solver.values
        tiles = [span("tile", c, tag("sub", "", values[c]), data_letter=c) for c in rack]
        tiles += [
            span("tile", tag("sub", "", 0), title=self.say.plain("blank"), data_blank="")
        ] * blanks
        return div("tiles many" if len(tiles) > 14 else "tiles", tiles)

    def _spelt(self, play: RackWord) -> str:
        return self.game.lexicon.spelling(play.word) if play.word else "—"

    def _solve(self, text: str) -> None:
        """A "?" is a blank, and a number after a space is the bonus place."""
        rack, _, last = text.rpartition(" ")
        rack, bonus_at = (rack, int(last)) if rack and last.isdecimal() else (text, 0)
        blanks, rack = rack.count("?"), self.game.solver.tiles(rack.replace("?", ""))
        plays = self.game.solver.top(
            rack, _ROWS_SHOWN, bonus_at=bonus_at, blanks=blanks, polite=True
        )
        self._solved = (rack, blanks, bonus_at, plays)

    def _hint(self) -> Markup:
        return self.say("pattern", pattern=" ".join(self.game.hint().upper()))

    def _skip(self) -> None:
        self.game.skip()

    def _toggle(self) -> None:
        self._solving, self._solved = not self._solving, ("", 0, 0, [])


def _table(heads: list[Any], rows: list[Any]) -> Markup:
    lines = [tag("tr", "", [tag("td", "", cell) for cell in row]) for row in rows]
    return div("main", tag("table", "", tag("tr", "", [tag("th", "", h) for h in heads]), lines))


def _values_by_rarity(lexicon: Lexicon) -> LetterValues:
    """For a list that comes with no values: a letter half as common is worth one point more."""
    totals = lexicon.index.totals
    most = max(totals.values(), default=1)
    points = {c: min(10, 1 + int(math.log2(most / total))) for c, total in totals.items()}
    return LetterValues(points, keep=lexicon.keep)
