"""Which words can these letters make? The index that the rack and the pot share."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from .errors import WordlabError

ALPHABET = 256  # the index holds a byte for each word and each letter of the alphabet


def code_points(words: Iterable[str]) -> np.ndarray:
    """The letters of all the words, end to end, as numbers."""
    return np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)


class LetterIndex:
    """Words as rows of letter counts. Queries answer with row numbers, in increasing order.

    A query first compares one 64-bit mask a word, which says which letters occur at least once and
    which at least twice. That rules out nearly every word; the counts then settle the rest.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        points = code_points(words)
        totals = np.bincount(points)
        present = np.flatnonzero(totals)
        if len(present) > ALPHABET:
            raise WordlabError(
                f"This list uses {len(present):,} different letters, and the rack and the pot "
                f"handle at most {ALPHABET}. Use a list written in one alphabet."
            )
        self.alphabet = "".join(map(chr, present))
        self.totals = dict(zip(self.alphabet, totals[present].tolist()))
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
        self.containing = lru_cache(maxsize=512)(self._containing)
        self.anagrams = lru_cache(maxsize=8192)(self._anagrams)

    def letters_at(self, rows: np.ndarray, place: int) -> np.ndarray:
        """For words longer than `place`, where their letter at that place is in `alphabet`."""
        return self._letters[self._starts[rows] + place]

    def count(self, letters: str) -> np.ndarray:
        """`letters` as a row of counts. Those that no word uses are left out."""
        row = np.zeros(len(self.alphabet), np.uint8)
        for letter, copies in Counter(letters).items():
            if letter in self._column:
                row[self._column[letter]] = min(copies, 127)  # two rows must add up in a byte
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

    def grown(self, bases: Sequence[str], letters: str) -> list[np.ndarray]:
        """For each base word, the words made of all of it plus some, or none, of `letters`."""
        have = self.count(letters)
        absent = ~_masks(have)
        found = []
        for base in bases:
            rows, extra_masks, own = self.containing(base)
            rows = rows[np.flatnonzero(extra_masks & absent == 0)]
            found.append(rows[(self.counts[rows] <= have + own).all(axis=1)])
        return found

    def _containing(self, base: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The words that hold all of `base`, the masks of what they add, and its own counts."""
        own = self.count(base)
        mask = _masks(own)
        rows = np.flatnonzero(self.masks & mask == mask).astype(np.int32)
        counts = self.counts[rows]
        holds = (counts >= own).all(axis=1) & (own.sum() == len(base))
        return rows[holds], _masks(counts[holds] - own), own

    def _anagrams(self, letters: str) -> tuple[str, ...]:
        """The words that use exactly these letters."""
        weights, sums, order = self._sums
        key = sum(weights.get(letter, 0) for letter in letters)
        alike = order[sums.searchsorted(key) : sums.searchsorted(key, "right")].tolist()
        return tuple(self.words[i] for i in alike if sorted(self.words[i]) == sorted(letters))

    @cached_property
    def _sums(self) -> tuple[dict[str, int], np.ndarray, np.ndarray]:
        """Each letter gets a random weight, so that anagrams have equal sums and sort together."""
        rng = random.Random(0)
        weights = {letter: rng.getrandbits(48) for letter in self.alphabet}
        sums = np.add.reduceat(np.array([*weights.values()], np.int64)[self._letters], self._starts)
        order = np.argsort(sums, kind="stable")
        return weights, sums[order], order


def _masks(counts: np.ndarray) -> np.ndarray:
    """The mask of a row of counts, or of each row. Only the first 32 letters get bits."""
    first = counts[..., :32]
    bits = np.zeros((*counts.shape[:-1], 64), bool)
    bits[..., : first.shape[-1]] = first >= 1
    bits[..., 32 : 32 + first.shape[-1]] = first >= 2
    return np.packbits(bits.ravel()).view(np.uint64).reshape(counts.shape[:-1])
