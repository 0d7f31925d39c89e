"""Which words can these letters make? The bit sets of chapter 4, the signatures of chapter 7."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from . import limits
from .errors import WordlabError
from .i18n import _
from .letter_sets import LetterSets
from .sealed import Sealed, read_only

MOST_SUBSETS = 4096  # up to here, looking up each subset of some letters beats the bit sets
_PRIMES = [n for n in range(2, 1620) if all(n % d for d in range(2, math.isqrt(n) + 1))]


def code_points(words: Iterable[str]) -> np.ndarray:
    """The letters of all the words, end to end, as numbers."""
    return np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)


class LetterIndex(Sealed):
    """Words as a table of `counts`, with a row for each word and a column for each letter.

    >>> index = LetterIndex(["dado", "dor"])
    >>> index.alphabet, index.counts.tolist(), index.within("daor").tolist()
    ('ador', [[1, 2, 1, 0], [0, 1, 1, 1]], [1])
    """

    def __init__(self, words: Sequence[str]) -> None:
        self.words = tuple(words)
        points = code_points(words).astype(np.intp)
        totals = np.bincount(points)
        present = np.flatnonzero(totals)
        if len(present) > limits.ALPHABET:
            message = _(
                "This list uses {count:,} different letters, and the rack and the pot handle at "
                "most {most}. Use a list written in one alphabet.",
                count=len(present),
                most=limits.ALPHABET,
            )
            raise WordlabError(message)
        self.alphabet = "".join(map(chr, present))
        # How often each letter occurs in the whole list.
        self.totals = dict(zip(self.alphabet, totals[present].tolist()))
        self.lengths = np.fromiter(map(len, words), np.int32, len(words))
        self._starts = np.cumsum(self.lengths) - self.lengths
        self._column = {letter: column for column, letter in enumerate(self.alphabet)}
        column_of_point = (np.cumsum(totals > 0) - 1).astype(np.uint8)
        self._letters = column_of_point[points]
        counts = np.zeros((len(words), len(present)), np.uint8)
        for place in range(self.lengths.max(initial=0)):
            rows = np.flatnonzero(self.lengths > place)
            counts[rows, self.letters_at(rows, place)] += 1
        self.counts = counts
        # The commonest letters get the smallest primes, which keeps signatures short.
        self._primes = dict(zip(sorted(self.alphabet, key=lambda c: -self.totals[c]), _PRIMES))

    def letters_at(self, rows: np.ndarray, place: int) -> np.ndarray:
        """For words longer than `place`, the column of their letter at that place."""
        return self._letters[self._starts[rows] + place]

    def count(self, letters: str) -> np.ndarray:
        """`letters` as a row of counts. Those that no word uses are left out."""
        row = np.zeros(len(self.alphabet), np.uint8)
        for letter, copies in Counter(letters).items():
            if letter in self._column:
                row[self._column[letter]] = min(copies, 127)  # more than any word holds
        return row

    def within(self, letters: str, blanks: int = 0) -> np.ndarray:
        """The rows, in order, of the words that `letters` and up to `blanks` others can make."""
        if not blanks:
            return self._sets.rows(self._sets.within(letters))
        lacking = self.lengths.astype(np.uint8)  # each word's letters that no tile covers yet
        for letter in self._column.keys() & letters:
            for copies in range(min(letters.count(letter), limits.WORD_LENGTH)):
                covered = self._by_letter[self._column[letter]] > copies
                lacking -= covered.view(np.uint8)
        return np.flatnonzero(lacking <= blanks)

    def signature(self, letters: str) -> int:
        """A number that only anagrams share, or 0 if one of the letters is in no word.

        Each letter is a prime, and they are multiplied. With e = 2, a = 3, t = 5 and m = 7, "tea"
        and "eat" are both 30. Adding letters is one multiplication: "team" is 30 × 7.
        """
        try:
            return math.prod(map(self._primes.__getitem__, letters))
        except KeyError:
            return 0

    def subsets(self, letters: str) -> list[int]:
        """The signature of each different choice among `letters`, the empty one first."""
        found = [1]
        for letter in sorted(self._primes.keys() & letters):
            powers = [self._primes[letter] ** n for n in range(letters.count(letter) + 1)]
            found = [key * power for power in powers for key in found]
        return found

    def extensions(self, bases: Sequence[str], letters: str) -> list[list[str]]:
        """For each base, the words made of all of it plus some, or none, of `letters`."""
        if math.prod(letters.count(letter) + 1 for letter in set(letters)) > MOST_SUBSETS:
            return [self._scan(base, letters) for base in bases]
        anagrams, subsets = self._anagrams, self.subsets(letters)
        return [
            [word for extra in subsets if key * extra in anagrams for word in anagrams[key * extra]]
            for key in map(self.signature, bases)
        ]

    @property
    def anagrams(self) -> Mapping[int, tuple[str, ...]]:
        """The words that have each signature."""
        return read_only(self._anagrams)

    @cached_property
    def _anagrams(self) -> dict[int, tuple[str, ...]]:
        found: dict[int, tuple[str, ...]] = {}
        for word, key in zip(self.words, map(self.signature, self.words)):
            found[key] = (*found.get(key, ()), word)
        return found

    @cached_property
    def _by_letter(self) -> np.ndarray:
        """`counts` with a row for each letter, which numpy reads faster than a column."""
        return np.ascontiguousarray(self.counts.T)

    @cached_property
    def _sets(self) -> LetterSets:
        return LetterSets(self.alphabet, self.counts)

    def _scan(self, base: str, letters: str) -> list[str]:
        """The extensions of one base, by bit sets instead of signatures."""
        found = self._sets.within(base + letters) & self._sets.holding(base)
        return [self.words[row] for row in self._sets.rows(found).tolist()]
