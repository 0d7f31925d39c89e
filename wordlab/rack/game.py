"""Best word as a game: a few dealt racks, your word against the solver's."""

from dataclasses import dataclass

from ..arguments import check_flag, check_int, check_type
from ..errors import WordlabError
from ..game import LetterGame
from ..i18n import ngettext
from .solver import RackSolver, RackWord

_FAMILIAR = 5_000  # every rack hides one of this many most frequent words
_KNOWN = 15_000  # and its best word is one of this many, if one of _DEALS deals allows it
_DEALS = 30


@dataclass(frozen=True)
class Round:
    """A finished rack: what was played, and the best that could have been."""

    rack: str
    bonus_at: int
    played: RackWord
    best: RackWord
    left_out: bool = False  # True if a word to avoid would have scored more than `best`
    written: str = ""  # the word played, with its accents


class RackGame(LetterGame):
    """Make the best word from each of `rounds` racks of `size` tiles, `blanks` of them blank.

    `rack` and `bonus_at` are the current deal. `score` runs against `par`, the best possible.
    """

    def __init__(
        self,
        solver: RackSolver,
        *,
        rounds: int = 5,
        size: int = 7,
        bonus: bool = True,
        blanks: int = 0,
        seed: int | str | None = None,
    ) -> None:
        check_type("solver", solver, RackSolver, "RackSolver(lexicon, values)")
        super().__init__(solver.lexicon, seed)
        check_flag("bonus", bonus)
        self.solver, self.bonus = solver, bonus
        self.rounds = check_int("rounds", rounds, 1)
        self.size = check_int("size", size, 3, 20)
        self.blanks = check_int("blanks", blanks, 0, min(2, size - 2))
        self.results: list[Round] = []
        self.hints = 0
        self._bag = self._stream("bag")
        fitting = [w for w in self.lexicon.familiar(_FAMILIAR) if len(w) <= size]
        self._hidden = [word for word in fitting if len(word) >= min(4, size)] or fitting
        # Short words that score well are mostly abbreviations and Roman numerals.
        self._known = {word for word in self.lexicon.familiar(_KNOWN) if len(word) >= min(4, size)}
        if not self._hidden:
            message = ngettext(
                "No common word of this list fits {size} tile. Choose a larger rack.",
                "No common word of this list fits {size} tiles. Choose a larger rack.",
                size,
                size=size,
            )
            raise WordlabError(message, "no_rack")
        self._deal()

    @property
    def score(self) -> int:
        return sum(result.played.points for result in self.results)

    @property
    def par(self) -> int:
        """The most that the finished racks could have scored."""
        return sum(result.best.points for result in self.results)

    def play(self, word: str) -> Round:
        """Play `word` on the current rack, and deal the next."""
        self._check_open()
        played = self.solver.play(word, self.rack, bonus_at=self.bonus_at, blanks=self.blanks)
        self._accept(word)
        return self._finish(played)

    def skip(self) -> Round:
        """Score nothing on the current rack, and deal the next."""
        self._check_open()
        return self._finish(RackWord(None, 0, self.rack))

    def hint(self) -> str:
        """The best word with dots for its letters. Each call shows one more, but never the last."""
        self._check_open()
        word = self._best.word or ""
        pattern = word[: min(self._shown + 1, len(word) - 1)].ljust(len(word), "·")
        if self.history[-1].details.get("pattern") != pattern:  # the same hint counts only once
            self._shown += 1
            self.hints += 1
            self._record("hint", pattern=pattern)
        return pattern

    def _finish(self, played: RackWord) -> Round:
        # The solver's word is a polite one, so a player can beat it.
        best = played if played.points > self._best.points else self._best
        most = self.solver.best(self.rack, bonus_at=self.bonus_at, blanks=self.blanks).points
        written = self.spelling(played.word) if played.word else ""
        left_out = most > best.points
        self.results.append(Round(self.rack, self.bonus_at, played, best, left_out, written))
        self._record("word" if played.word else "skip", round=self.results[-1])
        self.over = len(self.results) == self.rounds
        if not self.over:
            self._deal()
        return self.results[-1]

    def _deal(self) -> None:
        """Deal until the best word is one that people know, so that they can find it."""
        totals = self.lexicon.index.totals
        for _deal in range(_DEALS):
            word = self._bag.choice(self._hidden)
            others = self._bag.choices([*totals], [*totals.values()], k=self.size - len(word))
            shuffled = self._bag.sample([*word, *others], self.size)
            self.rack = "".join(shuffled[self.blanks :])
            self.bonus_at = self._bag.randint(1, len(word)) if self.bonus else 0
            self._best = self.solver.best(
                self.rack, bonus_at=self.bonus_at, blanks=self.blanks, polite=True
            )
            if self._best.word in self._known:
                break
        self._shown = 0  # hints given for this rack
        self._record("deal", rack=self.rack, bonus_at=self.bonus_at)
