"""The word ladder's panel."""

import datetime
from typing import Any

from markupsafe import Markup

from ..errors import WordlabError
from ..ladder.game import LadderGame
from ..ladder.puzzles import DIFFICULTIES
from ..narration import play_as_typed, spelt
from .frame import Prompts
from .game_panel import GamePanel
from .markup import div, figure, scroller, span

_EMPTY_ROWS = 8  # more would push the last word played out of sight


class LadderPanel(GamePanel):
    name = "ladder"

    def __init__(self, game: LadderGame | None, **common: Any) -> None:
        super().__init__(**common)
        levels = {level: f"level_{level}" for level in DIFFICULTIES}
        self.difficulty = self.choice("difficulty", levels, game.difficulty if game else "easy")
        self.daily = self.flag("daily", False)
        self.moves = [
            self.button("undo", lambda: self.game.undo()),
            self.button("hint", lambda: self.say("try", word=spelt(self.game, self.game.hint()))),
            self.button("give_up", lambda: self.game.give_up()),
        ]
        own_words = self.button("own_words", self.toggle_aside)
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
            raise WordlabError.of("two_words")
        elif len(words) > 1:
            raise WordlabError.of("one_word")
        else:
            play_as_typed(self.game, words[0])

    def prompts(self) -> Prompts:
        return Prompts("prompt_own", "start", "cancel") if self.aside else super().prompts()

    def status(self) -> Markup:
        game = self.game
        if self.aside:
            return self.say("status_own")
        if not game.over:
            return self.say(
                "status", last=spelt(game, game.ladder[-1]), goal=spelt(game, game.goal)
            )
        if not game.solved:
            return self.say("gave_up", steps=game.steps, par=game.par)
        outcome = "on_par" if game.steps == game.par else "solved"
        return self.say(outcome, steps=game.steps, par=game.par)

    def draw(self) -> Markup:
        game, say = self.game, self.say
        counts = {"steps": game.steps, "par": game.par, "hints": game.hints}
        side = [
            div("figures", [figure(say(key), count) for key, count in counts.items()]),
            div("faint", say("par_left_out" if game.left_out else "par_is")),
        ]
        if game.seed == str(datetime.date.today()):
            side.append(div("card", say("daily_of", day=game.seed)))
        on_par = game.solved and game.steps == game.par
        if game.over and game.solution and not on_par:
            title = say("other_solution" if game.left_out else "solution")
            way = " → ".join(spelt(game, word) for word in game.solution)
            side.append(div("card", div("faint", title), way))
        rungs = scroller("rungs", self._rungs(), style=f"--letters: {len(game.goal)}")
        return div("columns", rungs, div("side", side))

    def _rungs(self) -> list[Markup]:
        """The words played, the places still to fill, and the goal."""
        game, ladder = self.game, self.game.ladder
        rungs = [self._rung("", game.start, game.start)]
        for step in range(1, len(ladder)):
            rungs.append(self._rung(step, ladder[step], ladder[step - 1]))
        empty = 0 if game.over else max(1, game.par - game.steps - 1)
        for row in range(empty):
            mirrored = {"data_slot": ""} if row == 0 and not self.aside else {}
            slots = [span("tile slot", **mirrored) for _ in game.goal]
            rungs.append(div("rung", span("step", len(ladder) + row), slots))
            if empty > _EMPTY_ROWS:
                rungs.append(div("rung", span("step", "⋮")))
                break
        return rungs if game.solved else [*rungs, self._rung("⚑", game.goal, game.goal)]

    def _rung(self, mark: int | str, word: str, before: str) -> Markup:
        tiles = [span("tile changed" if a != b else "tile", a) for a, b in zip(word, before)]
        spelling = span("spelling", spelt(self.game, word))
        classes = "rung goal" if word == self.game.goal else "rung"
        return div(classes, span("step", mark), tiles, spelling)
