"""How likely is a word to be stolen? The planner's estimate of what the next two letters can do.

1. Imagine 512 draws of two letters, in the bag's proportions. A set of draws is an int with a bit
   for each draw, so `|` is the union of two sets, and `bit_count` the size of one.
2. For each letter, and each pair of letters, note the draws that hold it.
3. To judge a word, find the longer words that those letters make of it, and unite their draws.

Take a bag of S and X alone, and four draws: SS, SX, XS, XX. Then S is in the draws 1110, and the
pair S X in 0110. If "tea" gives only "seat" and "taxes", it is stolen in 1110 | 0110 = 1110: three
draws in four. Words are given by their signature (see LetterIndex). All results are whole numbers.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from ..lexicon import Lexicon
from .moves import PotRules

DRAWS = 512
POT_LETTERS = 6  # of a larger pot only the commonest letters count: each one doubles the work
GRADES = 4  # a word that the next player could make gets a grade for safety, from 0 to this

# A *graded* set of draws is a stack of sets, in one int. Row 0 holds the draws that make a word,
# and row g those that make one of grade g or more. So `|` keeps each draw's best grade, and the
# bits above row 0 add up those grades. To grade a set, copy it up: draws * _COPIES[grade].
_COPIES = [sum(1 << (DRAWS * row) for row in range(grade + 1)) for grade in range(GRADES + 1)]
_EVERY_DRAW = (1 << DRAWS) - 1
_TABLE_SIZE = 16_777_213  # a prime


class Threat(NamedTuple):
    """What the next player can do with one word, or with none, given the pot and their draw."""

    draws: int  # in how many of the DRAWS they can make a longer word of it
    prize: int  # the safety of the best such word, on average, from 0 to 100


class Odds:
    """The chances for one word list and one bag, remembered as they are worked out."""

    def __init__(self, lexicon: Lexicon, rules: PotRules) -> None:
        self._index, self.anagrams = lexicon.index, lexicon.index.anagrams
        self._shortest = rules.min_length
        self.signature = lru_cache(maxsize=2**14)(lexicon.index.signature)
        self._draws_with: defaultdict[int, int] = defaultdict(int)
        for draw, (first, second) in enumerate(_typical_draws(rules.weights(lexicon))):
            for letters in (first, second, first + second):
                self._draws_with[self.signature(letters)] |= 1 << draw
        self._additions = np.array(list(self._draws_with), np.int64)
        # A filter for numpy: a signature whose remainder is no word's remainder is no word.
        self._may_be_word = np.zeros(_TABLE_SIZE, bool)
        self._may_be_word[[key % _TABLE_SIZE for key in self.anagrams]] = True
        self.safety = lru_cache(maxsize=2**18)(self._safety)
        self.threat = lru_cache(maxsize=2**16)(self._threat)
        self._graded = lru_cache(maxsize=2**17)(self._graded_draws)
        self._choices = lru_cache(maxsize=2**12)(self._pot_choices)

    def _safety(self, key: int) -> int:
        """From 100 for a word that no draw can steal, down to 0. One draw in 30 halves it."""
        draws = 0
        for _, enabling in self._longer_words(key):
            draws |= enabling
        return 100 * 40**2 // (40 + draws.bit_count()) ** 2  # steep: it must survive many turns

    def _threat(self, key: int, pot: str) -> Threat:
        graded, _ = self._graded(key)
        for choice in self._choices(pot):
            _, with_pot = self._graded(key * choice)
            graded |= with_pot
        total_grades = (graded >> DRAWS).bit_count()
        return Threat((graded & _EVERY_DRAW).bit_count(), 100 * total_grades // (DRAWS * GRADES))

    def _graded_draws(self, key: int) -> tuple[int, int]:
        """The draws that make a longer word of these letters, and those that make any word."""
        graded = 0
        for longer, enabling in self._longer_words(key):
            graded |= enabling * _COPIES[self._grade(longer)]
        if self._is_word(key):  # then any draw will do
            return graded, graded | _EVERY_DRAW * _COPIES[self._grade(key)]
        return graded, graded

    def _grade(self, key: int) -> int:
        if len(self.anagrams[key]) % 2 == 0:
            return 0  # whoever plays the first of these anagrams loses it to the last
        return (self.safety(key) * GRADES + 50) // 100

    def _longer_words(self, key: int) -> Iterator[tuple[int, int]]:
        """The words made by adding one or two letters, each with the draws that hold them."""
        remainders = (key % _TABLE_SIZE) * self._additions % _TABLE_SIZE
        for addition in self._additions[self._may_be_word[remainders]].tolist():
            if self._is_word(key * addition):
                yield key * addition, self._draws_with[addition]

    def _is_word(self, key: int) -> bool:
        words = self.anagrams.get(key)
        return words is not None and len(words[0]) >= self._shortest

    def _pot_choices(self, pot: str) -> list[int]:
        commonest = sorted(pot, key=lambda letter: (-self._index.totals.get(letter, 0), letter))
        return self._index.subsets("".join(commonest[:POT_LETTERS]))[1:]  # not the empty one


def _typical_draws(bag: list[tuple[str, float]]) -> list[tuple[str, str]]:
    """Lay the chances of all the pairs of letters end to end, and pick at even intervals."""
    most = max(weight for _, weight in bag)
    pairs, chances = [], []
    for (a, weight_a), (b, weight_b) in combinations_with_replacement(bag, 2):
        pairs.append((a, b))
        chances.append(weight_a / most * weight_b / most * (1 if a == b else 2))  # AB or BA
    ends = list(accumulate(chances))
    return [pairs[bisect_right(ends, ends[-1] * (draw + 0.5) / DRAWS)] for draw in range(DRAWS)]


odds_for = lru_cache(maxsize=6)(Odds)
