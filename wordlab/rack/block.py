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

    @cached_property
    def _at_most(self) -> list[tuple[str, list[int]]]:
        """For each letter, the words with at most 0, 1, 2... copies of it: a bitmap index.

        A set of words is an int, with a bit for each word. Among "dado", "dor" and "uva", the sets
        for D are 001 (at most none: "uva") and 011 (at most one). With two Ds, any of them fits.
        """
        columns = zip(self._index.alphabet, np.ascontiguousarray(self._index.counts.T))
        return [
            (letter, [_as_bits(column <= copies) for copies in range(column.max())])
            for letter, column in columns
        ]

    def _fitting(self, tiles: str) -> np.ndarray:
        """The rows that `tiles` make with no blank. One AND a letter tests the whole block."""
        size = len(self._rows)
        fit = (1 << size) - 1
        for letter, at_most in self._at_most:
            if (copies := tiles.count(letter)) < len(at_most):
                fit &= at_most[copies]
        if not fit:
            return self._rows[:0]
        packed = np.frombuffer(fit.to_bytes(size // 8 + 1, "little"), np.uint8)
        return np.flatnonzero(np.unpackbits(packed, bitorder="little").view(bool))

    def scored(self) -> list[tuple[str, int]]:
        return list(zip(self._index.words, (self._index.counts @ self._worth).tolist()))

    def best(self, tiles: str, n: int, bonus_at: int, blanks: int, avoid: Set[str]) -> list[Merit]:
        """This block's `n` best plays, in no set order, and perhaps some that tie on points."""
        index, words = self._index, self._index.words
        rows = index.within(tiles, blanks) if blanks else self._fitting(tiles)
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


def _as_bits(flags: np.ndarray) -> int:
    """One long number whose bit i is `flags[i]`."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
