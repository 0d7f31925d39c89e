"""Finding every pair of words that differ in exactly one place, with arrays."""

import random
from collections.abc import Sequence

import numpy as np

from .. import limits
from ..errors import WordlabError
from ..letter_index import code_points


def one_letter_pairs(words: Sequence[str]) -> np.ndarray:
    """The pairs of neighbours among distinct `words`, as two rows of positions in `words`."""
    lengths = np.fromiter(map(len, words), np.int32, len(words))
    starts = np.cumsum(lengths) - lengths
    points = code_points(words)
    pairs = [np.empty((2, 0), np.int32)]
    room = limits.EDGES
    for length in np.flatnonzero(np.bincount(lengths) > 1).tolist():
        members = np.flatnonzero(lengths == length).astype(np.int32)
        pairs.append(members[_pairs(points[starts[members] + np.arange(length)[:, None]], room)])
        room -= pairs[-1].shape[1]
    return np.concatenate(pairs, axis=1)


def _weights(length: int) -> np.ndarray:
    rng = random.Random(length)
    return np.array([rng.getrandbits(64) for _ in range(length)], np.uint64)


def _pairs(letters: np.ndarray, room: int) -> np.ndarray:
    """The neighbours among words of one length; `letters` has a row a place, a column a word.

    These are wildcard buckets without the dictionary: hash each word with one place left out, and
    sort, so that the words of a bucket lie side by side.
    """
    length, count = letters.shape
    weights = _weights(length)
    hashes = sum(row * weight for row, weight in zip(letters, weights))
    # The low bits of a key carry the word's number, as sorting numbers is far faster than argsort.
    bits = np.uint64(count.bit_length())
    numbers = np.arange(count, dtype=np.uint64)
    found = [np.empty((2, 0), np.int32)]
    for place in range(length):
        keys = np.sort((hashes - letters[place] * weights[place]) >> bits << bits | numbers)
        buckets = keys >> bits
        # Pair each word that shares a bucket with all those after it in that bucket.
        first = np.flatnonzero(buckets[:-1] == buckets[1:])
        later = buckets.searchsorted(buckets[first], "right") - first - 1
        if (total := int(later.sum())) > room:
            raise WordlabError(
                f"These words have more than {limits.EDGES:,} links, far more than any real list. "
                "Keep one length with length=, or fewer words with lexicon.common(...)."
            )
        left = np.repeat(first, later)
        right = left + 1 + np.arange(total) - np.repeat(np.cumsum(later) - later, later)
        order = (keys ^ buckets << bits).astype(np.int32)
        left, right = order[left], order[right]
        # Two hashes can be equal by accident, so the letters have the last word.
        true = np.ones(total, bool)
        for other, row in enumerate(letters):
            if other != place:
                true &= row.take(left) == row.take(right)
        found.append(np.stack([left[true], right[true]]))
        room -= found[-1].shape[1]
    return np.concatenate(found, axis=1)
