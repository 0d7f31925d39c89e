"""The fast kernel: find the words a few edits from a typo, without a scan of the list.

The method is symmetric delete. If two words are one edit apart, then deleting one letter from
each makes them equal. Pad them to one length first, and that holds for every kind of edit:

    the word "cart"   leaves  art  crt  cat  car
    the typo "cat_"   leaves  at_  ct_  ca_  cat      they share "cat"
    the typo "crat"   leaves  rat  cat  crt  cra      they share "cat" and "crt"

So file each word under all that it leaves, and look up what the typo leaves. For two edits,
delete two letters. A shared remainder proves nothing ("cart" and "scat" share one), so the few
words found are then measured.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations

import numpy as np
from rapidfuzz import distance, process

START = 8  # only this many letters are filed, so that a long word leaves no more than a short one
BASE = 1_000_003  # a remainder is kept as a number: its letters are the digits, in this base


class NearWords:
    """
    >>> NearWords(["cart", "coat", "scat", "dog"]).within("crat", 1)
    {'cart': 1, 'coat': 1}
    """

    def __init__(self, words: Iterable[str]) -> None:
        by_start = defaultdict(list)
        for word in words:
            by_start[word[:START]].append(word)
        self._starts = list(by_start)
        self._groups = list(by_start.values())  # the words that have each start
        self._indexes: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def within(self, word: str, edits: int) -> dict[str, int]:
        """The words at most `edits` additions, drops, changes or swaps away, and how many."""
        remainders, groups = self._index(edits)
        wanted = _remainders([word], edits)
        firsts = remainders.searchsorted(wanted, "left").tolist()
        ends = remainders.searchsorted(wanted, "right").tolist()
        sharing = set()
        for first, end in set(zip(firsts, ends)):  # a short word leaves the same thing many times
            if first < end:
                sharing.update(groups[first:end].tolist())
        possible = []
        for group in sorted(sharing):
            possible += self._groups[group]
        measure = distance.OSA.distance
        found = process.extract(word, possible, scorer=measure, score_cutoff=edits, limit=None)
        return {near: int(steps) for near, steps, _ in found}

    def _index(self, edits: int) -> tuple[np.ndarray, np.ndarray]:
        """Every remainder, sorted for binary search, and the group that left each. Made once."""
        if edits not in self._indexes:
            remainders = _remainders(self._starts, edits)
            groups = remainders.argsort().astype(np.int32)
            groups //= _weights(edits).shape[1]  # each group leaves this many
            remainders.sort()
            self._indexes[edits] = remainders, groups
        return self._indexes[edits]


def _remainders(words: list[str], edits: int) -> np.ndarray:
    """What each word leaves, as numbers. They overflow, which at worst finds a word too many."""
    padded = np.array(words, f"U{START}")
    letters = padded.view(np.uint32).reshape(-1, START)
    return letters.dot(_weights(edits)).ravel()


@cache
def _weights(edits: int) -> np.ndarray:
    """A column for each way to delete `edits` letters: the worth of each place, 0 if deleted."""
    ways = list(combinations(range(START), max(0, START - edits)))
    weights = np.zeros((START, len(ways)), np.uint32)
    for column, kept in enumerate(ways):
        for digit, place in enumerate(kept):
            weights[place, column] = BASE**digit % 2**32
    return weights
