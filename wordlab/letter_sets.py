"""Tests the letters of thousands of words at once, with one bit for each word: a bitmap index.

A set of words is an int, so `|` is a union and `&` an intersection. For each letter we keep the
words that need a first copy of it, those that need a second, and so on. With the words "dado",
"dor" and "uva", read from the left:

    a first D: 110      a second D: 100      a first R: 010      a first U: 001

The rack "dorva" has no second D and no U, which rules out 100 | 001 = 101, and leaves "dor".
"""

from collections import Counter

import numpy as np


class LetterSets:
    """`counts` has a row for each word, and a column for each letter of `alphabet`."""

    def __init__(self, alphabet: str, counts: np.ndarray) -> None:
        self._size = len(counts)
        self._all = (1 << self._size) - 1
        self._needing: dict[str, list[int]] = {}
        for letter, column in zip(alphabet, np.ascontiguousarray(counts.T)):
            self._needing[letter] = [_as_bits(column > copies) for copies in range(column.max())]

    def within(self, letters: str) -> int:
        """The words that `letters` can make."""
        ruled_out = 0
        for letter, needing in self._needing.items():
            copies = letters.count(letter)
            if copies < len(needing):
                ruled_out |= needing[copies]
        return self._all ^ ruled_out

    def holding(self, letters: str) -> int:
        """The words that hold all of `letters`."""
        found = self._all
        for letter, copies in Counter(letters).items():
            needing = self._needing.get(letter, [])
            found &= needing[copies - 1] if copies <= len(needing) else 0
        return found

    def rows(self, words: int) -> np.ndarray:
        """The places of the bits that are set, in order."""
        if not words:
            return np.zeros(0, np.intp)
        packed = np.frombuffer(words.to_bytes(self._size // 8 + 1, "little"), np.uint8)
        return np.flatnonzero(np.unpackbits(packed, bitorder="little").view(bool))


def _as_bits(flags: np.ndarray) -> int:
    """One long number whose bit i is `flags[i]`."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
