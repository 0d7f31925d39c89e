"""The word ladder's panel."""

from typing import Any

from markupsafe import Markup

from ..errors import WordlabError
from ..ladder.game import LadderGame
from ..ladder.puzzles import DIFFICULTIES
from .game_panel import GamePanel
from .markup import div, figure, span

_ROWS = 10  # of rungs, in each column of the board


class LadderPanel(GamePanel):
    name = "ladder"

    def __init__(self, game: LadderGame | None, **common: Any) -> None:
        super().__init__(**common)
        levels = {level: f"level_{level}" for level in DIFFICULTIES}
        self.difficulty = self.choice("difficulty", levels, game.difficulty if game else "easy")
        self.daily = self.flag("daily", False)
        self._daily: Any = None
        self._choosing = False  # the box is waiting for the player's own two words
        self._moves = [
            self.button("undo", lambda: self.game.undo()),
            self.button("hint", self._hint),
            self.button("give_up", lambda: self.game.give_up()),
        ]
        own = self.button("own_words", self._choose)
        self.start(game, [self.difficulty, self.daily], [*self._moves, own])

    def deal(self, seed: int | str | None) -> LadderGame:
        self._choosing = False
        if self.daily.value:
            self._daily = LadderGame.daily(self.lexicon(), difficulty=self.difficulty.value)
            self.daily.value = False  # or the next puzzle would be the same one
            return self._daily
        return LadderGame(self.lexicon(), difficulty=self.difficulty.value, seed=seed)

    def move(self, text: str) -> Markup | None:
        words = text.replace(",", " ").split()
        if self._choosing and not words:
            self._choosing = False
        elif self._choosing or (len(words) == 2 and self.game.over):
            if len(words) != 2:
                raise WordlabError.of("two_words")
            self.game = LadderGame(self.lexicon(), words[0], words[1])
            self._choosing = False
        elif len(words) > 1:
            raise WordlabError.of("one_word")
        elif words:
            self.game.play(text)
        elif self.game.over:
            self.new_game()
        return None

    def prompts(self) -> tuple[str, str, str]:
        if self._choosing:
            return "prompt_own", "start", "cancel"
        return ("prompt_over", "start", "next") if self.game.over else ("prompt", "play", "play")

    def status(self) -> Markup:
        game = self.game
        if self._choosing:
            return self.say("status_own")
        if not game.over:
            last, goal = map(game.lexicon.spelling, (game.ladder[-1], game.goal))
            return self.say("status", last=last, goal=goal)
        outcome = "gave_up" if not game.solved else "on_par" if game.steps <= game.par else "solved"
        return self.say(outcome, steps=game.steps, par=game.par)

    def draw(self) -> Markup:
        game = self.game
        for button in self._moves:
            button.disabled = game.over or self._choosing
        side = [
            div(
                "figures",
                figure(self.say("steps"), game.steps),
                figure(self.say("par"), game.par),
                figure(self.say("hints"), game.hints),
            )
        ]
        if game is self._daily:
            side.append(div("card", self.say("daily_of", day=game.seed)))
        if game.over and (not game.solved or game.steps > game.par):
            way = " → ".join(map(game.lexicon.spelling, game.solution))
            side.append(div("card", div("faint", self.say("solution")), way))
        else:
            side.append(div("faint", self.say("par_is")))
        return div("columns", div("rungs", self._rungs()), div("side", side))

    def _rungs(self) -> list[Markup]:
        """The words played, the places still to fill, and the goal. A long ladder is abridged."""
        game, ladder = self.game, self.game.ladder
        room = _ROWS * (2 if len(game.goal) <= 6 else 1)
        played = [
            self._rung(step or "", word, before, "goal" if word == game.goal else "")
            for step, (before, word) in enumerate(zip([ladder[0], *ladder], ladder))
        ]
        ahead = [] if game.solved else [self._rung("⚑", game.goal, game.goal, "goal")]
        gap = div("rung", span("step", "⋮"))
        empty = []
        for n in range(0 if game.over else max(1, game.par - game.steps - 1)):
            mirrored = {"data_slot": ""} if n == 0 and not self._choosing else {}
            slots = [span("tile slot", **mirrored) for _ in game.goal]
            empty.append(div("rung", span("step", game.steps + n + 1), slots))
        if len(played + empty + ahead) > room and len(empty) > 2:
            empty[1:] = [gap]
        if (excess := len(played + empty + ahead) - room) > 0:
            played[1 : excess + 2] = [gap]
        return played + empty + ahead

    def _rung(self, mark: Any, word: str, before: str, classes: str) -> Markup:
        tiles = [span("tile changed" if a != b else "tile", a) for a, b in zip(word, before)]
        spelling = span("spelling", self.game.lexicon.spelling(word))
        return div(f"rung {classes}", span("step", mark), tiles, spelling)

    def _hint(self) -> Markup:
        return self.say("try", word=self.game.lexicon.spelling(self.game.hint()))

    def _choose(self) -> None:
        self._choosing = not self._choosing
