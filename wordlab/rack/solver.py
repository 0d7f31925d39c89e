"""The word with the most points that a rack can make."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from .. import limits
from ..errors import IllegalMove, WordlabError, check_int, check_type
from ..lexicon import Lexicon
from ..text import without
from .values import LetterValues


@dataclass(frozen=True)
class RackWord:
    """A play: the folded word (None if the rack makes none), its points and the unused tiles."""

    word: str | None
    points: int
    leftover: str


class RackSolver:
    """Finds the best plays: most points, then the shorter word, then alphabetical order.

    >>> solver = RackSolver(Lexicon(["folga", "uva"]), LetterValues.load("monta"))
    >>> solver.best("folgauv", bonus_at=2)
    RackWord(word='uva', points=12, leftover='folg')

    `bonus_at=n` doubles the word's n-th letter. A blank stands for any letter and scores 0.
    `polite=True` leaves out the lexicon's words to avoid.
    """

    def __init__(self, lexicon: Lexicon, values: LetterValues) -> None:
        check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
        check_type("values", values, LetterValues, 'LetterValues.load("fr")')
        self.lexicon, self.values = lexicon, values
        self._index = lexicon.index
        self._worth = np.array([values[letter] for letter in self._index.alphabet], np.int64)

    def best(
        self, rack: str, *, bonus_at: int = 0, blanks: int = 0, polite: bool = False
    ) -> RackWord:
        """The best play. No word is a normal answer."""
        plays = self.top(rack, 1, bonus_at=bonus_at, blanks=blanks, polite=polite)
        return plays[0] if plays else RackWord(None, 0, self.tiles(rack))

    def top(
        self, rack: str, n: int = 10, *, bonus_at: int = 0, blanks: int = 0, polite: bool = False
    ) -> list[RackWord]:
        """The `n` best plays, best first."""
        check_int("n", n, 1)
        tiles = self._checked(rack, bonus_at, blanks)
        index, words = self._index, self.lexicon.words
        rows = index.within(tiles, blanks)
        if polite:
            rows = rows[[words[row] not in self.lexicon.avoid for row in rows.tolist()]]
        have = index.count(tiles)
        points = np.minimum(index.counts[rows], have) @ self._worth
        if bonus_at:
            # A real tile takes the bonus place if the rack has one; blanks cover the other copies.
            long = index.lengths[rows] >= bonus_at
            points[long] += (self._worth * (have > 0))[index.letters_at(rows[long], bonus_at - 1)]
        if len(rows) > n:
            keep = points >= np.partition(points, -n)[-n]
            rows, points = rows[keep], points[keep]
        plays = [(-p, len(words[r]), words[r]) for p, r in zip(points.tolist(), rows.tolist())]
        return [RackWord(word, -p, without(tiles, word)) for p, _, word in sorted(plays)[:n]]

    def play(self, word: str, rack: str, *, bonus_at: int = 0, blanks: int = 0) -> RackWord:
        """Score one word on this rack, or explain why it cannot be played."""
        tiles = self._checked(rack, bonus_at, blanks)
        folded = self.lexicon.fold(word)
        missing = Counter(folded) - Counter(tiles)
        if missing.total() > blanks:
            letters = " ".join(missing.elements()).upper()
            raise IllegalMove(
                f"The rack lacks {letters} for {word!r}. Each tile is used once.",
                "missing_tiles",
                word=word,
                letters=letters,
            )
        self.lexicon.require(word)
        points = sum(self.values[letter] for letter in (Counter(folded) - missing).elements())
        if 0 < bonus_at <= len(folded) and folded[bonus_at - 1] in tiles:
            points += self.values[folded[bonus_at - 1]]
        return RackWord(folded, points, without(tiles, folded))

    def tiles(self, rack: str) -> str:
        """`rack` folded, without white space."""
        check_type("rack", rack, str, '"folgauv"')
        return "".join(self.lexicon.fold(rack).split())

    def _checked(self, rack: str, bonus_at: int, blanks: int) -> str:
        check_int("bonus_at", bonus_at, 0)
        check_int("blanks", blanks, 0, limits.WORD_LENGTH)
        tiles = self.tiles(rack)
        if len(tiles) > limits.RACK_LENGTH:
            raise WordlabError(
                f"A rack holds at most {limits.RACK_LENGTH:,} tiles, not {len(tiles):,}.",
                "rack_too_long",
                most=limits.RACK_LENGTH,
            )
        return tiles
