"""The best word's panel: dealt racks to play, or any rack to solve."""

import math
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from ..lexicon import Lexicon
from ..narration import play_as_typed, spelt
from ..rack.game import RackGame
from ..rack.solver import RackSolver, RackWord
from ..rack.values import TABLES, LetterValues
from .frame import Prompts
from .game_panel import OWN, GamePanel
from .markup import div, figure, scroller, span, tag

_WORDS_SOLVED = 5


class RackPanel(GamePanel):
    name = "rack"

    def __init__(self, game: RackGame | None, values: LetterValues | None, **common: Any) -> None:
        super().__init__(**common)
        self._values: Any = values or (game and game.solver.values)
        tables = {"usual": "usual_values", "monta": "Monta Palavras"}
        if self._values:
            tables = {OWN: "own_data", **tables}
        self.table = self.choice("values", tables, next(iter(tables)))
        self.rounds = self.number("rounds", game.rounds if game else 5)
        self.size = self.number("size", game.size if game else 7)
        self.blanks = self.number("blanks", game.blanks if game else 0)
        self.bonus = self.flag("bonus", game.bonus if game else True)
        self._asked = ""  # the last rack given to solve
        self.moves = [
            self.button("hint", self._hint),
            self.button("skip", lambda: self.game.skip()),
        ]
        self._switch = self.button("solve_any", self.toggle_aside)
        settings = [self.table, self.rounds, self.size, self.blanks, self.bonus]
        self.start(game, settings, [self._switch])

    def deal(self, seed: int | str | None) -> RackGame:
        lexicon = self.data()
        table = lexicon.language if self.table.value == "usual" else self.table.value
        if table == OWN:
            values = self._values
        elif table in TABLES:
            values = LetterValues.load(table, keep=lexicon.keep)
        else:
            values = _values_by_rarity(lexicon)
        chosen = {key: getattr(self, key).value for key in ("rounds", "size", "blanks", "bonus")}
        return RackGame(RackSolver(lexicon, values), seed=seed, **chosen)

    def move(self, text: str) -> None:
        if self.aside:
            self._solved(text)  # a refused rack must not stay on the board
            self._asked = text
        elif text:
            play_as_typed(self.game, text)

    def prompts(self) -> Prompts:
        return Prompts("prompt_solve", "solve", "solve") if self.aside else super().prompts()

    def status(self) -> Markup:
        game = self.game
        if self.aside:
            return self.say("status_solve")
        if not game.results:
            return self.say("status_blank" if game.blanks else "status")
        last = game.results[-1]
        outcome = "beaten" if last.played.word else "was"
        if last.played.points >= last.best.points:
            outcome = "matched_politely" if last.left_out else "matched"
        played = {"word": self._spelt(last.played), "points": last.played.points}
        told = [self.say(outcome, **played, best=self._spelt(last.best), most=last.best.points)]
        if last.left_out:
            told.append(self.say("left_out"))
        if game.over:
            told.append(self.say("final", score=game.score, par=game.par))
        return Markup(" ").join(told)

    def draw(self) -> Markup:
        game, say = self.game, self.say
        self._switch.description = say.plain("back" if self.aside else "solve_any")
        if self.aside:
            return self._solved(self._asked)
        rows = []
        for number, result in enumerate(game.results, 1):
            tiles = result.rack.upper().ljust(game.size, "?")
            played = (self._spelt(result.played), result.played.points)
            best = (self._spelt(result.best), result.best.points)
            star = "★" if result.played.points >= result.best.points else ""
            rows.append((number, tiles, result.bonus_at or "", *played, *best, star))
        heads = [
            "",
            say("tiles"),
            "×2" if game.bonus else "",
            say("yours"),
            "",
            say("best"),
            "",
            "",
        ]
        figures = [
            figure(say("rack"), f"{min(len(rows) + 1, game.rounds)}/{game.rounds}"),
            figure(say("score"), game.score),
            figure(say("possible"), game.par),
            figure(say("hints"), game.hints),
        ]
        side = div("side", div("figures", figures))
        return div("felt", self._felt()) + div("columns", _table(heads, rows), side)

    def _felt(self) -> list[Markup]:
        """The rack, the slots that entry.js fills and scores, and the letters for a blank."""
        game = self.game
        if game.over:
            share = round(100 * game.score / game.par) if game.par else 100
            return [div("banner", self.say("share", share=share))]
        slots = [
            span("tile slot bonus" if place == game.bonus_at else "tile slot", data_slot="")
            for place in range(1, game.size + 1)
        ]
        score = div("", self.say("worth", points=tag("b", "", 0, data_score="")))
        letters = [span("tile", c, data_pick=c) for c in sorted(game.lexicon.index.totals)]
        alphabet = div("tiles alphabet", letters if game.blanks else [])
        return [self._tiles(game.rack, game.blanks), div("tiles", slots), score, alphabet]

    def _solved(self, text: str) -> Markup:
        """The best words of any rack. A "?" is a blank, and a last number is the bonus place."""
        rack, _, last = text.rpartition(" ")
        rack, bonus_at = (rack, int(last)) if rack and last.isdecimal() else (text, 0)
        solver, blanks = self.game.solver, rack.count("?")
        rack = solver.tiles(rack.replace("?", ""))
        plays = solver.top(rack, _WORDS_SOLVED, bonus_at=bonus_at, blanks=blanks, polite=True)
        if solver.left_out(rack, _WORDS_SOLVED, bonus_at=bonus_at, blanks=blanks):
            note = "left_out"
        elif plays and bonus_at:
            note = "doubled"
        else:
            note = "no_word" if rack and not plays else "solve_help"
        felt = div("felt", self._tiles(rack, blanks), div("", self.say(note, place=bonus_at)))
        rows = [(n, self._spelt(p), p.points, p.leftover.upper()) for n, p in enumerate(plays, 1)]
        return felt + _table(["", self.say("word"), self.say("points"), self.say("leftover")], rows)

    def _tiles(self, rack: str, blanks: int) -> Markup:
        values = self.game.solver.values
        tiles = [
            span("tile", c, tag("sub", "", values[c]), data_letter=c, data_points=values[c])
            for c in rack
        ]
        blank = span("tile", tag("sub", "", 0), title=self.say.plain("blank"), data_blank="")
        return div("tiles", tiles, [blank] * blanks)

    def _spelt(self, play: RackWord) -> str:
        return spelt(self.game, play.word) if play.word else "—"

    def _hint(self) -> Markup:
        return self.say("pattern", pattern=" ".join(self.game.hint().upper()))


def _table(heads: list[Any], rows: Iterable[Iterable[Any]]) -> Markup:
    head = tag("tr", "", [tag("th", "", text) for text in heads])
    lines = [tag("tr", "", [tag("td", "", cell) for cell in row]) for row in rows]
    return scroller("main", tag("table", "", head, lines))


def _values_by_rarity(lexicon: Lexicon) -> LetterValues:
    """For a list that comes with no values: a letter half as common is worth one point more."""
    totals = lexicon.index.totals
    most = max(totals.values(), default=1)
    points = {c: min(10, 1 + int(math.log2(most / total))) for c, total in totals.items()}
    return LetterValues(points, keep=lexicon.keep)
