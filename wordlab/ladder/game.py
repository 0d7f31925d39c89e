"""The ladder as a puzzle."""

import datetime
from typing import NamedTuple

from ..arguments import check_choice, check_type
from ..errors import IllegalMove, UnknownWord, WordlabError
from ..game import LetterGame
from ..i18n import _, ngettext
from ..lexicon import Lexicon
from ..text import differences
from .graph import LadderGraph
from .puzzles import DIFFICULTIES, deal, offered_graph, whole_graph


class Route(NamedTuple):
    """The best way from a word to the goal. Routes compare by these fields, in this order."""

    steps: int
    rarest: int  # the frequency rank of the rarest word on the way
    next_word: str


class LadderGame(LetterGame):
    """Get from `start` to `goal` a word at a time. `par` is the fewest steps that do it.

    With no words given, a puzzle of the chosen `difficulty` is dealt: "easy", "medium" or "hard".
    Hints and `solution` use no word to avoid. If par needs one, `left_out` is True, and `solution`
    is longer than par or empty.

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
        super().__init__(lexicon, seed)
        check_choice("difficulty", difficulty, DIFFICULTIES)
        if start is None and goal is None:
            start, goal = deal(lexicon, difficulty, self._stream("puzzle"))
        ends = [self._accept(word) for word in (start, goal) if word is not None]
        if len(set(ends)) != 2 or len(ends[0]) != len(ends[1]):
            raise WordlabError(_("Give two different words of the same length."), "two_words")
        self.start, self.goal = ends
        self.difficulty = difficulty
        shortest = whole_graph(lexicon, len(self.goal)).shortest_path(self.start, self.goal)
        if shortest is None:
            message = _(
                "No ladder joins {start!r} and {goal!r}. Try two other words.",
                start=start,
                goal=goal,
            )
            raise WordlabError(message, "no_ladder")
        self.par = len(shortest) - 1
        self._routes = _routes_to(self.goal, lexicon)
        way = self._way_from(self.start)
        self.solution = (self.start, *way) if way else ()
        self.left_out = len(way) != self.par
        self.hints = 0
        self._hinted_from: set[str] = set()
        self._ladder = [self.start]
        self.written = [self.spelling(self.start)]  # the ladder's words, with their accents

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
            message = ngettext(
                "{word!r} has {letters} letter. Every word here has {length}.",
                "{word!r} has {letters} letters. Every word here has {length}.",
                len(folded),
                word=word,
                letters=len(folded),
                length=len(last),
            )
            raise IllegalMove(message, "wrong_length")
        if folded == last:
            message = _("You are on {word!r} already. Change one letter.", word=word)
            raise IllegalMove(message, "same_word")
        if (changed := differences(last, folded)) != 1:
            message = _(
                "{word!r} changes {changed} letters of {last!r}. Change exactly one.",
                word=word,
                last=self.written[-1],
                changed=changed,
            )
            raise IllegalMove(message, "not_one_letter")
        if folded not in self.lexicon:  # with no "did you mean", which would be a free hint
            raise UnknownWord(word)
        self._ladder.append(self._accept(word))
        self.written.append(self.spelling(folded))
        self._record("step", word=folded)
        self.over = self.solved

    def undo(self) -> None:
        """Take back the last step."""
        self._check_open()
        if not self.steps:
            raise IllegalMove(_("There is no step to take back yet."), "nothing_to_undo")
        self._record("undo", word=self._ladder.pop())
        self.written.pop()

    def hint(self) -> str:
        """The next word of the best route to the goal. The same hint counts only once."""
        self._check_open()
        last = self._ladder[-1]
        if not (way := self._way_from(last)):
            message = _(
                "Every ladder from here needs a word that may offend, and hints never offer those."
            )
            raise IllegalMove(message, "no_hint")
        if last not in self._hinted_from:
            self._hinted_from.add(last)
            self.hints += 1
            self._record("hint", word=way[0])
        return way[0]

    def give_up(self) -> None:
        """End the game. `solution` shows how it could have gone."""
        self._check_open()
        self._record("give_up")
        self.over = True

    def _way_from(self, word: str) -> list[str]:
        """The words of the best route after `word`; none if it has no route."""
        if word in self._routes:
            following = self._routes[word].next_word
        else:  # it may be a word to avoid: step to the neighbour that is nearest to the goal
            following = next((other for other in self._routes if differences(word, other) == 1), "")
        way = []
        while following:
            way.append(following)
            following = self._routes[following].next_word
        return way


def _routes_to(goal: str, lexicon: Lexicon) -> dict[str, Route]:
    """Each word's route, nearest first: a shortest one, whose rarest word is as common as can be.

    From "cat" to "dog", say, "cot" can go on by "cog" (rank 9,000) or by "dot" (rank 3,000), so its
    route is Route(2, 3000, "dot"). "cat" builds on that: with "cot" at rank 7,000, it gets
    Route(3, 7000, "cot"). This is dynamic programming, outwards from the goal.
    """
    graph = offered_graph(lexicon, len(goal))
    if goal not in graph:  # the player's own goal may be a word to avoid
        graph = LadderGraph(Lexicon([*graph, goal], keep=lexicon.keep))
    routes = {goal: Route(0, 0, "")}
    for word, steps in graph.distances(goal).items():
        options = []
        for neighbor in graph.neighbors(word):
            if neighbor in routes and routes[neighbor].steps < steps:
                rank = 0 if neighbor == goal else graph.lexicon.rank(neighbor)
                options.append(Route(steps, max(rank, routes[neighbor].rarest), neighbor))
        routes[word] = min(options, default=routes[goal])  # only the goal has no option
    return routes
