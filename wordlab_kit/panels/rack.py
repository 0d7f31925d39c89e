"""The best word's panel: dealt racks to play, or any rack to solve."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from wordlab.i18n import N_, Message, _
from wordlab.rack.game import RackGame, Round
from wordlab.rack.solver import RackSolver, RackWord
from wordlab.rack.values import TABLES, LetterValues

from ..markup import div, figure, html, scroller, span, tag
from .frame import Prompts
from .game_panel import OWN, GamePanel

_WORDS_SOLVED = 5


class RackPanel(GamePanel):
    name = "rack"
    title = N_("Best word")
    rules = (
        N_(
            "Make one word from each rack. A tile is used once, and scores the number in its "
            "corner."
        ),
        N_(
            "The letter that falls on the ×2 place counts double. "
            "A blank is any letter, for no points."
        ),
        N_(
            "Between words of equal points, the best is the shorter, then the first in the "
            "alphabet."
        ),
        N_("Capitals and accents do not matter. A refused word costs nothing."),
    )

    def __init__(self, game: RackGame | None, values: LetterValues | None, **common: Any) -> None:
        super().__init__(**common)
        self._values: Any = values or (game and game.solver.values)
        tables = {"usual": N_("The language’s"), "monta": "Monta Palavras"}
        if self._values:
            tables = {OWN: N_("Your own"), **tables}
        self.table = self.choice(N_("Letter values"), tables, next(iter(tables)))
        self.rounds = self.number("rounds", N_("Racks in a game"), game.rounds if game else 5)
        self.size = self.number("size", N_("Tiles in a rack"), game.size if game else 7)
        self.blanks = self.number("blanks", N_("Blanks among them"), game.blanks if game else 0)
        self.bonus = self.flag(N_("One place counts double"), game.bonus if game else True)
        self._asked = ""  # the last rack given to solve
        self.moves = [
            self.button("hint", N_("Hint"), self._hint),
            self.button("skip", N_("Skip"), lambda: self.game.skip()),
        ]
        self._switch = self.button("solve_any", N_("Solve any rack"), self.toggle_aside)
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
            values = LetterValues.by_rarity(lexicon)
        numbers = {key: getattr(self, key).number for key in ("rounds", "size", "blanks")}
        return RackGame(RackSolver(lexicon, values), bonus=self.bonus.value, seed=seed, **numbers)

    def move(self, text: str) -> None:
        if self.aside:
            self._solved(text)  # a refused rack must not stay on the board
            self._asked = text
        elif text:
            self.game.play(text)

    def prompts(self) -> Prompts:
        if self.aside:
            return Prompts(N_("Type any letters"), N_("Solve"))
        return super().prompts() if self.game.over else Prompts(N_("Type a word, or tap the tiles"))

    def status(self) -> str:
        game = self.game
        if self.aside:
            return _("Type a rack to see its best words. Your game waits for you.")
        if not game.results and game.blanks:
            return _(
                "Make the word with the most points. For a blank, tap it or just type the letter "
                "that it stands for."
            )
        if not game.results:
            return _(
                "Make the word with the most points from these tiles. You have one go at each rack."
            )
        last = game.results[-1]
        told: list[str] = [html(self._verdict(last))]
        if last.left_out:
            told.append(_("A high-scoring word is left out, as it may offend."))
        if game.over:
            told.append(
                html(
                    _(
                        "<b>Game over.</b> You scored {score} of a possible {par}.",
                        score=game.score,
                        par=game.par,
                    )
                )
            )
        return Markup(" ").join(told)

    def draw(self) -> Markup:
        game = self.game
        self._switch.description = _("Back to the game") if self.aside else _("Solve any rack")
        if self.aside:
            return self._solved(self._asked)
        rows = []
        for number, result in enumerate(game.results, 1):
            tiles = result.rack.upper().ljust(game.size, "?")
            played = (result.written or "—", result.played.points)
            best = (self._best(result), result.best.points)
            star = "★" if result.played.points >= result.best.points else ""
            rows.append((number, tiles, result.bonus_at or "", *played, *best, star))
        heads = [
            "",
            _("Tiles"),
            "×2" if game.bonus else "",
            _("Your word"),
            "",
            _("The best word"),
            "",
            "",
        ]
        figures = [
            figure(_("Rack"), f"{min(len(rows) + 1, game.rounds)}/{game.rounds}"),
            figure(_("Score"), game.score),
            figure(_("Best total"), game.par),
            figure(_("Hints"), game.hints),
        ]
        side = div("side", div("figures", figures))
        return div("felt", self._felt()) + div("columns", _table(heads, rows), side)

    def _verdict(self, last: Round) -> Message:
        facts = {
            "word": last.written,
            "points": last.played.points,
            "best": self._best(last),
            "most": last.best.points,
        }
        if last.played.points >= last.best.points and last.left_out:
            return _("★ <b>{word}</b> scores {points}.", **facts)
        if last.played.points >= last.best.points:
            return _("★ <b>{word}</b> scores {points}: nothing beats it!", **facts)
        if last.played.word:
            return _(
                "<b>{word}</b> scores {points}. The best was <b>{best}</b>, for {most}.", **facts
            )
        return _("The best was <b>{best}</b>, for {most}.", **facts)

    def _felt(self) -> list[Markup]:
        """The rack, the slots that entry.js fills and scores, and the letters for a blank."""
        game = self.game
        if game.over:
            share = round(100 * game.score / game.par) if game.par else 100
            return [div("banner", html(_("{share}% of the best score", share=share)))]
        slots = [
            span("tile slot bonus" if place == game.bonus_at else "tile slot", data_slot="")
            for place in range(1, game.size + 1)
        ]
        score = div("", html(_("Points: {points}", points=tag("b", "", 0, data_score=""))))
        letters = [span("tile", c, data_pick=c) for c in sorted(game.lexicon.index.totals)]
        alphabet = div("tiles alphabet", letters if game.blanks else [])
        return [self._tiles(game.rack, game.blanks), div("tiles", slots), score, alphabet]

    def _solved(self, text: str) -> Markup:
        """The best words of any rack. A "?" is a blank, and a last number is the bonus place."""
        rack, space, last = text.rpartition(" ")
        rack, bonus_at = (rack, int(last)) if rack and last.isdecimal() else (text, 0)
        solver, blanks = self.game.solver, rack.count("?")
        rack = solver.tiles(rack.replace("?", ""))
        plays = solver.top(rack, _WORDS_SOLVED, bonus_at=bonus_at, blanks=blanks, polite=True)
        if solver.left_out(rack, _WORDS_SOLVED, bonus_at=bonus_at, blanks=blanks):
            note = _("A high-scoring word is left out, as it may offend.")
        elif plays and bonus_at:
            note = _("Letter {place} counts double.", place=bonus_at)
        elif rack and not plays:
            note = _("These tiles make no word.")
        else:
            note = _(
                "A <b>?</b> is a blank. A number after a space doubles that place: <b>retain? 2</b>"
            )
        felt = div("felt", self._tiles(rack, blanks), div("", html(note)))
        rows = [
            (number, self._spellings(play), play.points, play.leftover.upper())
            for number, play in enumerate(plays, 1)
        ]
        return felt + _table(["", _("Word"), _("Points"), _("Left over")], rows)

    def _tiles(self, rack: str, blanks: int) -> Markup:
        values = self.game.solver.values
        tiles = [
            span("tile", c, tag("sub", "", values[c]), data_letter=c, data_points=values[c])
            for c in rack
        ]
        blank = span(
            "tile", tag("sub", "", 0), title=_("A blank: any letter, no points"), data_blank=""
        )
        return div("tiles", tiles, [blank] * blanks)

    def _spellings(self, play: RackWord) -> str:
        """Tiles have no accents, so they make "pâte" as much as "pâté"."""
        return " / ".join(self.game.lexicon.spellings(play.word)) if play.word else "—"

    def _best(self, result: Round) -> str:
        if result.best.word == result.played.word:
            return result.written or "—"
        return self.game.lexicon.spelling(result.best.word) if result.best.word else "—"

    def _hint(self) -> Markup:
        return html(
            _(
                "The best word looks like <b>{pattern}</b>",
                pattern=" ".join(self.game.hint().upper()),
            )
        )


def _table(heads: list[Any], rows: Iterable[Iterable[Any]]) -> Markup:
    head = tag("tr", "", [tag("th", "", text) for text in heads])
    lines = [tag("tr", "", [tag("td", "", cell) for cell in row]) for row in rows]
    return scroller("main", tag("table", "", head, lines))
