"""The planner's fast kernel: what the next two letters of the bag can make, with sets as bits.

We imagine 512 draws of two letters, in the bag's proportions. A set of draws is an int with a bit
for each, so `|` is the union of two sets, and `bit_count` the size of one.

Take a bag of S and X alone, and four draws: SS, SX, XS, XX. Then S is in the draws 1110, and the
pair S X in 0110. If "tea" gives only "seat" and "taxes", it grows in 1110 | 0110 = 1110: three
draws in four.

The planner also asks how good the best word of each draw is. So a *graded* set is several sets side
by side in one int: the draws that make any word, those that make one of grade 1 or more, of grade
2 or more, and so on. Say that "seat" has grade 1, and "taxes" grade 2:

                any   1+    2+
    "seat"      1110  1110  0000
    "taxes"     0110  0110  0110
    their |     1110  1110  0110    3 draws make a word, and their grades add up to 3 + 2

>>> either = with_grade(0b1110, 1) | with_grade(0b0110, 2)
>>> count_draws(either), total_grade(either)
(3, 5)
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, combinations_with_replacement

import numpy as np

from ..letter_index import LetterIndex

DRAWS = 512
EVERY_DRAW = (1 << DRAWS) - 1
_TABLE_SIZE = 16_777_213  # a prime

Bag = list[tuple[str, float]]  # each letter, with its weight


def with_grade(draws: int, grade: int) -> int:
    """The graded set in which each of `draws` makes a word of `grade`."""
    graded = draws
    for _ in range(grade):
        graded = graded << DRAWS | draws
    return graded


def count_draws(graded: int) -> int:
    return (graded & EVERY_DRAW).bit_count()


def total_grade(graded: int) -> int:
    return (graded >> DRAWS).bit_count()


class Draws:
    """The imagined draws from one bag. Letters are given by their signature (see LetterIndex)."""

    def __init__(self, index: LetterIndex, bag: Bag) -> None:
        self._holding: defaultdict[int, int] = defaultdict(int)  # one letter or two: their draws
        for draw, (first, second) in enumerate(_typical_draws(bag)):
            for letters in (first, second, first + second):
                self._holding[index.signature(letters)] |= 1 << draw
        self._additions = np.array(list(self._holding), np.int64)
        # A signature can be too large for numpy, but its remainder is not. If that is no word's
        # remainder, then the signature is no word's either.
        self._may_be_word = np.zeros(_TABLE_SIZE, bool)
        self._may_be_word[[key % _TABLE_SIZE for key in index.anagrams]] = True

    def grow(self, key: int) -> Iterator[tuple[int, int]]:
        """`key` plus one letter or two, where that may be a word, and the draws that give it."""
        remainders = (key % _TABLE_SIZE) * self._additions % _TABLE_SIZE
        for addition in self._additions[self._may_be_word[remainders]].tolist():
            yield key * addition, self._holding[addition]


def _typical_draws(bag: Bag) -> list[tuple[str, str]]:
    """Lay the chances of all the pairs of letters end to end, and pick at even intervals."""
    most = max(weight for _, weight in bag)
    pairs, chances = [], []
    for (a, weight_a), (b, weight_b) in combinations_with_replacement(bag, 2):
        pairs.append((a, b))
        chances.append(weight_a / most * weight_b / most * (1 if a == b else 2))  # AB or BA
    ends = list(accumulate(chances))
    return [pairs[bisect_right(ends, ends[-1] * (draw + 0.5) / DRAWS)] for draw in range(DRAWS)]
