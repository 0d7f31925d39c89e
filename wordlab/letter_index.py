"""Which words can these letters make? The index that the rack and the pot share."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType

import numpy as np

from . import limits
from .errors import WordlabError

MOST_SUBSETS = 4096  # up to here, looking up each subset of some letters beats a scan of the masks
_PRIMES = [n for n in range(2, 1620) if all(n % d for d in range(2, math.isqrt(n) + 1))]


def code_points(words: Iterable[str]) -> np.ndarray:
    """The letters of all the words, end to end, as numbers."""
    return np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)


class LetterIndex:
    """Words as rows of letter counts. `within` answers with row numbers, in increasing order.

    It first compares one 64-bit mask a word, which says which letters occur at least once and
    which at least twice. That rules out nearly every word; the counts then settle the rest.
    With only a few letters to choose from, `grown` looks each choice up by its signature instead.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        points = code_points(words)
        totals = np.bincount(points)
        present = np.flatnonzero(totals)
        if len(present) > limits.ALPHABET:
            raise WordlabError(
                f"This list uses {len(present):,} different letters, and the rack and the pot "
                f"handle at most {limits.ALPHABET}. Use a list written in one alphabet."
            )
        self.alphabet = "".join(map(chr, present))
        self._totals = dict(zip(self.alphabet, totals[present].tolist()))
        self.lengths = np.fromiter(map(len, words), np.int32, len(words))
        self._column = {letter: i for i, letter in enumerate(self.alphabet)}
        self._starts = np.cumsum(self.lengths) - self.lengths
        self._letters = (np.cumsum(totals > 0) - 1).astype(np.uint8)[points]
        self.counts = np.zeros((len(words), len(present)), np.uint8)
        for place in range(self.lengths.max(initial=0)):
            rows = np.flatnonzero(self.lengths > place)
            self.counts[rows, self.letters_at(rows, place)] += 1
        self.masks = _masks(self.counts)
        for array in (self.lengths, self.counts, self.masks):
            array.flags.writeable = False
        # The commonest letters get the smallest primes, which keeps signatures short.
        self._primes = dict(zip(sorted(self.alphabet, key=lambda c: -self.totals[c]), _PRIMES))

    @property
    def totals(self) -> Mapping[str, int]:
        """How often each letter occurs in the whole list."""
        return MappingProxyType(self._totals)

    def letters_at(self, rows: np.ndarray, place: int) -> np.ndarray:
        """For words longer than `place`, where their letter at that place is in `alphabet`."""
        return self._letters[self._starts[rows] + place]

    def count(self, letters: str) -> np.ndarray:
        """`letters` as a row of counts. Those that no word uses are left out."""
        row = np.zeros(len(self.alphabet), np.uint8)
        for letter, copies in Counter(letters).items():
            if letter in self._column:
                row[self._column[letter]] = min(copies, 127)  # more than any word holds
        return row

    def within(self, letters: str, blanks: int = 0) -> np.ndarray:
        """The words that can be made from some of `letters` and up to `blanks` other letters."""
        have = self.count(letters)
        lacking = self.masks & ~_masks(have)
        if not blanks:
            rows = np.flatnonzero(lacking == 0)
            return rows[(self.counts[rows] <= have).all(axis=1)]
        rows = np.flatnonzero(np.bitwise_count(lacking) <= blanks)
        return rows[self.lengths[rows] - np.minimum(self.counts[rows], have).sum(axis=1) <= blanks]

    def grown(self, bases: Sequence[str], letters: str) -> list[list[str]]:
        """For each base, the words made of all of it plus some, or none, of `letters`."""
        if math.prod(letters.count(letter) + 1 for letter in set(letters)) > MOST_SUBSETS:
            return [self._scan(base, letters) for base in bases]
        anagrams, subsets = self._anagrams, self.subsets(letters)
        return [
            [word for extra in subsets if key * extra in anagrams for word in anagrams[key * extra]]
            for key in map(self.signature, bases)
        ]

    def signature(self, letters: str) -> int:
        """A number that only anagrams share: each letter is a prime, and they are multiplied.

        So the signature of two words put together is the product of theirs. It is 0 if a letter
        is in no word.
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

    @property
    def anagrams(self) -> Mapping[int, tuple[str, ...]]:
        """The words that have each signature."""
        return MappingProxyType(self._anagrams)

    @cached_property
    def _anagrams(self) -> dict[int, tuple[str, ...]]:
        found: dict[int, tuple[str, ...]] = {}
        for word, key in zip(self.words, map(self.signature, self.words)):
            found[key] = (*found.get(key, ()), word)
        return found

    def _scan(self, base: str, letters: str) -> list[str]:
        own, rows = self.count(base), self.within(base + letters)
        if own.sum() < len(base):
            return []
        rows = rows[self.masks[rows] & _masks(own) == _masks(own)]
        return [self.words[row] for row in rows[(self.counts[rows] >= own).all(axis=1)].tolist()]


def _masks(counts: np.ndarray) -> np.ndarray:
    """The mask of a row of counts, or of each row. Only the first 32 letters get bits."""
    first = counts[..., :32]
    bits = np.zeros((*counts.shape[:-1], 64), bool)
    bits[..., : first.shape[-1]] = first >= 1
    bits[..., 32 : 32 + first.shape[-1]] = first >= 2
    return np.packbits(bits.ravel()).view(np.uint64).reshape(counts.shape[:-1])
