"""The search within one block of the ranking."""

from collections.abc import Set
from functools import cached_property

import numpy as np

from .. import limits
from ..letter_index import LetterIndex
from ..lexicon import Lexicon
from .values import LetterValues

Merit = tuple[int, int, str]  # minus the points, the length, the word: the smallest is the best


class Block:
    """Words that follow each other in the ranking, indexed when a search first enters them."""

    def __init__(self, lexicon: Lexicon, values: LetterValues, rows: np.ndarray) -> None:
        self._words, self._values, self._rows = lexicon.words, values, rows
        self.highest = values.score(self._words[rows[0]])
        self.lowest = values.score(self._words[rows[-1]])

    @cached_property
    def _index(self) -> LetterIndex:
        return LetterIndex([self._words[row] for row in self._rows.tolist()])

    @cached_property
    def _worth(self) -> np.ndarray:
        return np.array([self._values[letter] for letter in self._index.alphabet], np.int64)

    def scored(self) -> list[tuple[str, int]]:
        return list(zip(self._index.words, (self._index.counts @ self._worth).tolist()))

    def best(self, tiles: str, n: int, bonus_at: int, blanks: int, avoid: Set[str]) -> list[Merit]:
        """This block's `n` best plays, in no set order, and perhaps some that tie on points."""
        index, words = self._index, self._index.words
        rows = index.within(tiles, blanks)
        if avoid and len(rows):
            rows = rows[[words[row] not in avoid for row in rows.tolist()]]
        if not len(rows):
            return []
        if not bonus_at and not blanks:
            first = [words[row] for row in rows[:n].tolist()]
            return [(-self._values.score(word), len(word), word) for word in first]
        have = index.count(tiles)
        points = np.minimum(index.counts[rows], have) @ self._worth
        if 0 < bonus_at <= limits.WORD_LENGTH:
            # A real tile takes the bonus place if the rack has one; blanks cover the other copies.
            bonus = np.where(have > 0, self._worth, 0)
            long_enough = index.lengths[rows] >= bonus_at
            points[long_enough] += bonus[index.letters_at(rows[long_enough], bonus_at - 1)]
        if len(rows) > n:
            keep = points >= np.partition(points, -n)[-n]
            rows, points = rows[keep], points[keep]
        return [(-p, len(words[r]), words[r]) for p, r in zip(points.tolist(), rows.tolist())]
