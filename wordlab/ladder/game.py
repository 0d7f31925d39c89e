"""The ladder as a puzzle."""

import datetime

from ..errors import IllegalMove, UnknownWord, WordlabError, check_choice, check_type
from ..game import Game
from ..lexicon import Lexicon
from ..text import differences
from .graph import LadderGraph
from .puzzles import DIFFICULTIES, deal, offered_graph


class LadderGame(Game):
    """Get from `start` to `goal` a word at a time. `par` is the fewest steps that do it.

    With no words given, a puzzle of the chosen `difficulty` is dealt: "easy", "medium" or "hard".

    >>> game = LadderGame(Lexicon(["lion", "pion", "paon"]), "lion", "paon")
    >>> game.play(game.hint()); game.play("paon")
    >>> game.over, game.steps, game.par
    (True, 2, 2)
    """

    def __init__(
        self,
        lexicon: Lexicon,
        start: str | None = None,
        goal: str | None = None,
        *,
        difficulty: str = "easy",
        seed: int | str | None = None,
    ) -> None:
        super().__init__(seed)
        check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
        check_choice("difficulty", difficulty, DIFFICULTIES)
        if start is None and goal is None:
            start, goal = deal(lexicon, difficulty, self._stream("puzzle"))
        if start is None or goal is None:
            raise WordlabError("Give two words, or none to be dealt a puzzle.", "two_words")
        self.lexicon, self.difficulty = lexicon, difficulty
        self.start, self.goal = lexicon.require(start), lexicon.require(goal)
        if self.start == self.goal or len(self.start) != len(self.goal):
            raise WordlabError("Give two different words of the same length.", "two_words")
        self._ways = self._measure()
        self._ladder = [self.start]
        self.hints = 0
        if not (solution := self._way_from(self.start)):
            raise WordlabError(
                f"No ladder joins {start!r} and {goal!r}. Try two other words.",
                "no_ladder",
                start=start,
                goal=goal,
            )
        self.solution = (self.start, *solution)
        self.par = len(solution)

    @classmethod
    def daily(
        cls, lexicon: Lexicon, *, difficulty: str = "medium", day: datetime.date | None = None
    ) -> "LadderGame":
        """The puzzle of the day (today, by default): the same for everyone with this list."""
        day = datetime.date.today() if day is None else day
        check_type("day", day, datetime.date, "datetime.date(2027, 1, 4)")
        return cls(lexicon, difficulty=difficulty, seed=f"{day:%Y-%m-%d}")

    @property
    def ladder(self) -> list[str]:
        """The words so far, from the start."""
        return list(self._ladder)

    @property
    def steps(self) -> int:
        return len(self._ladder) - 1

    @property
    def solved(self) -> bool:
        return self._ladder[-1] == self.goal

    def play(self, word: str) -> None:
        """Step to `word`, which must differ from the last word in exactly one place."""
        self._check_open()
        last, folded = self._ladder[-1], self.lexicon.fold(word)
        if len(folded) != len(last):
            raise IllegalMove(
                f"{word!r} has {len(folded)} letters. Every word here has {len(last)}.",
                "wrong_length",
                word=word,
                length=len(last),
            )
        if folded == last:
            raise IllegalMove(
                f"You are on {word!r} already. Change one letter.", "same_word", word=word
            )
        if (changed := differences(last, folded)) != 1:
            raise IllegalMove(
                f"{word!r} changes {changed} letters of {last!r}. Change exactly one.",
                "not_one_letter",
                word=word,
                last=last,
                changed=changed,
            )
        if folded not in self.lexicon:  # with no "did you mean", which would be a free hint
            raise UnknownWord(word)
        self._ladder.append(folded)
        self._record("step", word=folded)
        self.over = self.solved

    def undo(self) -> None:
        """Take back the last step."""
        self._check_open()
        if not self.steps:
            raise IllegalMove("There is no step to take back yet.", "nothing_to_undo")
        self._record("undo", word=self._ladder.pop())

    def hint(self) -> str:
        """A next word on a shortest way to the goal, through the commonest words."""
        self._check_open()
        if not (way := self._way_from(self._ladder[-1])):
            raise IllegalMove("There is no hint from here. Take back a step.", "no_hint")
        self.hints += 1
        self._record("hint", word=way[0])
        return way[0]

    def give_up(self) -> None:
        """End the game. `solution` holds a ladder of par length."""
        self._check_open()
        self._record("give_up")
        self.over = True

    def _measure(self) -> dict[str, tuple[int, int, str]]:
        """For each word, its steps to the goal, the rarest word on the way and the next word."""
        graph = offered_graph(self.lexicon, len(self.goal))
        if self.goal not in graph:  # the player's own goal may be a word that is never offered
            graph = LadderGraph(Lexicon([*graph, self.goal], keep=self.lexicon.keep))
        ways = {self.goal: (0, 0, "")}
        for word, steps in graph.distances(self.goal).items():
            if steps:
                rarest, following = min(
                    (max(ways[n][1], graph.lexicon.rank(n) if steps > 1 else 0), n)
                    for n in graph.neighbors(word)
                    if n in ways and ways[n][0] < steps
                )
                ways[word] = (steps, rarest, following)
        return ways

    def _way_from(self, word: str) -> list[str]:
        """The rest of a shortest ladder after `word`; empty if there is none."""
        ways = self._ways
        if word in ways:
            following = ways[word][2]
        else:
            following = next((other for other in ways if differences(word, other) == 1), "")
        way = []
        while following:
            way.append(following)
            following = ways[following][2]
        return way
