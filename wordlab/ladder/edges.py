"""Every pair of words that differ in exactly one place: wildcard buckets, by hashing and sorting.

Give each place a random weight. A word's hash is the sum of its letters times their weights. With
the weights 100, 10 and 1, and a = 1, b = 2 and so on, "bad", "cab" and "bed" hash to 214, 312 and
254. Take the middle letter out, and they become 204, 302 and 204: the bucket "b_d" is the hash 204.
Sorting then puts the words of each bucket side by side, with no dictionary.
"""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from .. import limits
from ..errors import WordlabError
from ..i18n import _
from ..letter_index import code_points


def one_letter_pairs(words: Sequence[str]) -> np.ndarray:
    """The pairs of neighbours among distinct `words`, as two rows of positions in `words`."""
    lengths = np.fromiter(map(len, words), np.int32, len(words))
    starts = np.cumsum(lengths) - lengths
    points = code_points(words)
    pairs, total = [np.empty((2, 0), np.int32)], 0
    for length in np.flatnonzero(np.bincount(lengths) > 1).tolist():
        members = np.flatnonzero(lengths == length).astype(np.int32)
        first_letters = starts[members]
        letters = np.array([points.take(first_letters + place) for place in range(length)])
        for place, buckets, order in _sorted_buckets(letters):
            # Each word that shares a bucket pairs with the `later` words after it in that bucket.
            shared = np.flatnonzero(buckets[:-1] == buckets[1:])
            later = buckets.searchsorted(buckets[shared], "right") - shared - 1
            total += later.sum(dtype=np.int64)
            if total > limits.EDGES:
                message = _(
                    "These words have more than {most:,} links, far more than any real list. Keep "
                    "one length with length=, or fewer words with lexicon.common(...).",
                    most=limits.EDGES,
                )
                raise WordlabError(message, "too_many_edges")
            left = np.repeat(shared, later)
            right = ranges(shared + 1, later)
            found = order[np.stack([left, right])].astype(np.intp)
            # Two hashes can be equal by accident, so compare the letters too.
            same = np.ones(len(left), bool)
            for row in [*letters[:place], *letters[place + 1 :]]:
                same &= row.take(found[0]) == row.take(found[1])
            pairs.append(members[found.compress(same, axis=1)])
    return np.concatenate(pairs, axis=1)


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Many ranges, end to end: the starts [10, 50] and sizes [2, 3] give [10, 11, 50, 51, 52]."""
    before = sizes.cumsum() - sizes  # [0, 2]
    shifts = (starts - before).repeat(sizes)  # [10, 10, 48, 48, 48]
    return shifts + np.arange(len(shifts))


def _weights(length: int) -> np.ndarray:
    rng = random.Random(length)
    return np.array([rng.getrandbits(64) for _ in range(length)], np.uint64)


def _sorted_buckets(letters: np.ndarray) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """For each place, the words' buckets in sorted order, and which word each one belongs to.

    `letters` has a row for each place, and a column for each word.
    """
    length, count = letters.shape
    weights = _weights(length)
    hashes = sum(row * weight for row, weight in zip(letters, weights))
    numbers = np.arange(count, dtype=np.uint64)
    low_bits = np.uint64(2 ** count.bit_length() - 1)  # enough to hold any word's number
    for place in range(length):
        buckets = hashes - letters[place] * weights[place]
        # The word's number rides in the low bits, since sort is far faster than argsort.
        keys = np.sort((buckets & ~low_bits) | numbers)
        yield place, keys & ~low_bits, keys & low_bits
