"""Find the words a few edits from a typo, without measuring the distance to every word."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import numpy as np
from rapidfuzz import distance, process

from ..letter_index import code_points


class NearWords:
    """A word's mask has a bit for each letter that it holds, and another if it holds it twice.

    From "cat" to "cut" two bits change, a's and u's. No edit changes more, so counting the bits
    that differ rules out nearly every word. The words are kept in order of length.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._words = np.array(sorted(words, key=len), object)
        masks = [np.zeros(0, np.uint64)]
        for length, group in groupby(self._words, len):
            masks.append(_mask(code_points(group).reshape(-1, length).T.astype(np.uint64)))
        self._masks = np.concatenate(masks)

    def within(self, word: str, edits: int) -> dict[str, int]:
        """The words at most `edits` additions, drops, changes or swaps away, and how many."""
        start = bisect_left(self._words, len(word) - edits, key=len)
        end = bisect_left(self._words, len(word) + edits + 1, key=len)
        changed = np.bitwise_count(self._masks[start:end] ^ np.uint64(_mask(map(ord, word))))
        possible = self._words[start + np.flatnonzero(changed <= 2 * edits)].tolist()
        measure = distance.OSA.distance
        found = process.extract(word, possible, scorer=measure, score_cutoff=edits, limit=None)
        return {near: int(steps) for near, steps, _ in found}


def _mask(letters: Iterable[Any]) -> Any:
    """The mask of one word's code points, or the masks of many words, given a column at a time."""
    once = twice = 0
    for letter in letters:
        bit = 1 << letter % 32  # letters that share a bit only let more words through
        twice |= once & bit
        once |= bit
    return once | twice << 32
