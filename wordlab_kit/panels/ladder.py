"""The word ladder's panel."""

import datetime
from typing import Any

from markupsafe import Markup

from wordlab.errors import WordlabError
from wordlab.i18n import N_, _, ngettext
from wordlab.ladder.game import LadderGame

from ..markup import div, figure, html, scroller, span
from ..narration import suggestion
from .frame import Prompts
from .game_panel import GamePanel

_LEVELS = {
    "easy": N_("Easy: 3 or 4 steps"),
    "medium": N_("Medium: 5 or 6"),
    "hard": N_("Hard: 7 to 9"),
}
_EMPTY_ROWS = 8  # more would push the last word played out of sight


class LadderPanel(GamePanel):
    name = "ladder"
    title = N_("Word ladder")
    again = N_("Next puzzle")
    rules = (
        N_("Get from the top word to the flagged one, a word at a time."),
        N_("Each word differs from the one before in exactly one place, and must be in the list."),
        N_("Capitals and accents do not matter. A refused word costs nothing."),
    )

    def __init__(self, game: LadderGame | None, **common: Any) -> None:
        super().__init__(**common)
        self.difficulty = self.choice(
            N_("Difficulty"), _LEVELS, game.difficulty if game else "easy"
        )
        self.daily = self.flag(N_("Today’s puzzle, the same for all"), False)
        self.moves = [
            self.button("undo", N_("Undo"), lambda: self.game.undo()),
            self.button("hint", N_("Hint"), self._hint),
            self.button("give_up", N_("Give up"), self._give_up),
        ]
        own_words = self.button("own_words", N_("Own words"), self.toggle_aside)
        self.start(game, [self.difficulty, self.daily], [own_words])

    def deal(self, seed: int | str | None) -> LadderGame:
        if self.daily.value:
            self.daily.value = False  # or the next puzzle would be the same one
            return LadderGame.daily(self.data(), difficulty=self.difficulty.value)
        return LadderGame(self.data(), difficulty=self.difficulty.value, seed=seed)

    def move(self, text: str) -> None:
        words = text.replace(",", " ").split()
        if not words:
            self.aside = False
        elif len(words) == 2 and not self.can_move():
            self.begin(LadderGame(self.data(), *words))
        elif self.aside:
            raise WordlabError(_("Give two different words of the same length."), "two_words")
        elif len(words) > 1:
            raise WordlabError(_("Type one word at a time."), "one_word")
        else:
            self.game.play(words[0])

    def prompts(self) -> Prompts:
        if self.aside:
            return Prompts(N_("Type two words"), N_("Start"), N_("Cancel"))
        return super().prompts() if self.game.over else Prompts(N_("Type the next word"))

    def status(self) -> str:
        game = self.game
        if self.aside:
            return _("Type a start and a goal of the same length, with a space between them.")
        if not game.over:
            return html(
                _(
                    "Change one letter of <b>{last}</b> to make a new word, until you reach "
                    "<b>{goal}</b>.",
                    last=game.written[-1],
                    goal=game.spelling(game.goal),
                )
            )
        if not game.solved:
            return html(
                _("You stopped at step {steps}. Par is {par}.", steps=game.steps, par=game.par)
            )
        if game.steps == game.par:
            return html(
                _(
                    "★ <b>Solved on par!</b> Steps: {steps}, against a par of {par}.",
                    steps=game.steps,
                    par=game.par,
                )
            )
        solved = ngettext(
            "<b>Solved</b> in {n} step. Par is {par}.",
            "<b>Solved</b> in {n} steps. Par is {par}.",
            game.steps,
            par=game.par,
        )
        return html(solved)

    def draw(self) -> Markup:
        game = self.game
        counts = {_("Steps"): game.steps, _("Par"): game.par, _("Hints"): game.hints}
        about_par = _("Par is the fewest steps that can do it.")
        if game.left_out:
            about_par = _(
                "Par is the fewest steps that can do it. Here it takes a word to avoid, which you "
                "may play but which no hint offers."
            )
        side = [
            div("figures", [figure(label, count) for label, count in counts.items()]),
            div("faint", about_par),
        ]
        if game.seed == str(datetime.date.today()):
            side.append(div("card", html(_("The puzzle of {day}", day=game.seed))))
        on_par = game.solved and game.steps == game.par
        if game.over and game.solution and not on_par:
            title = _("A shortest ladder")
            if game.left_out:
                title = _("The shortest ladder with no word to avoid")
            way = " → ".join(game.spelling(word) for word in game.solution)
            side.append(div("card", div("faint", title), way))
        rungs = scroller("rungs", self._rungs(), style=f"--letters: {len(game.goal)}")
        return div("columns", rungs, div("side", side))

    def _give_up(self) -> Markup:
        question = _("Give up, and see a solution? This ends the puzzle.")
        return self.ask(question, _("Yes, give up"), self.game.give_up)

    def _hint(self) -> Markup:
        return html(suggestion(self.game.spelling(self.game.hint())))

    def _rungs(self) -> list[Markup]:
        """The words played, the places still to fill, and the goal."""
        game, ladder = self.game, self.game.ladder
        befores = [game.start, *ladder]
        rungs = [
            self._rung(step or "", ladder[step], written, befores[step])
            for step, written in enumerate(game.written)
        ]
        empty = 0 if game.over else max(1, game.par - game.steps - 1)
        for row in range(empty):
            mirrored = {"data_slot": ""} if row == 0 and not self.aside else {}
            slots = [span("tile slot", **mirrored) for letter in game.goal]
            rungs.append(div("rung", span("step", len(ladder) + row), slots))
            if empty > _EMPTY_ROWS:
                rungs.append(div("rung", span("step", "⋮")))
                break
        goal = self._rung("⚑", game.goal, game.spelling(game.goal), game.goal)
        return rungs if game.solved else [*rungs, goal]

    def _rung(self, mark: int | str, word: str, written: str, before: str) -> Markup:
        tiles = [span("tile changed" if a != b else "tile", a) for a, b in zip(word, before)]
        spelling = span("spelling", written)
        classes = "rung goal" if word == self.game.goal else "rung"
        return div(classes, span("step", mark), tiles, spelling)
