"""What could the next two letters do to a word? The planner's sense of danger.

Chances are counted over 512 imagined draws, spread as the bag would give them. A set of draws is
an int with one bit a draw, so that `|` means "either" and `bit_count` gives the chance. Words are
given by their signature (see LetterIndex), and all results are whole numbers.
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
GRADES = 4

_EVERY_DRAW = (1 << DRAWS) - 1
# A set of draws times _ROWS[n] is that set with n more copies above it. So `|` keeps the best
# grade for each draw, and the bits above the first row add up to the total of those grades.
_ROWS = [sum(1 << DRAWS * row for row in range(grade + 1)) for grade in range(GRADES + 1)]
_SLOTS = 16_777_213  # a prime


class Threat(NamedTuple):
    """What the next player can do with one word, or with none, given the pot and their draw."""

    draws: int  # in how many of the DRAWS they can make a longer word of it
    prize: int  # the safety of the best such word, on average, from 0 to 100


class Odds:
    """The chances for one word list and one bag, remembered as they are worked out."""

    def __init__(self, lexicon: Lexicon, rules: PotRules) -> None:
        self._index = index = lexicon.index
        self.anagrams, self._totals = index.anagrams, index.totals
        self._shortest = rules.min_length
        pairs = list(combinations_with_replacement(rules.weights(lexicon), 2))
        most = max(a[1] for a, _ in pairs)
        ends = list(accumulate(a[1] / most * b[1] / most * (2 - (a is b)) for a, b in pairs))
        offers: defaultdict[int, int] = defaultdict(int)
        for draw in range(DRAWS):
            (first, _), (second, _) = pairs[bisect_right(ends, ends[-1] * (draw + 0.5) / DRAWS)]
            for letters in (first, second, first + second):
                offers[index.signature(letters)] |= 1 << draw
        self._offers = list(offers.items())  # one or two letters, and the draws that hold them
        self._offered = np.array(list(offers), np.int64)
        self._in_use = np.zeros(_SLOTS, bool)
        self._in_use[[key % _SLOTS for key in self.anagrams]] = True
        self.signature = lru_cache(maxsize=2**14)(index.signature)
        self.safety = lru_cache(maxsize=2**18)(self._safety)
        self.threat = lru_cache(maxsize=2**16)(self._threat)
        self._graded = lru_cache(maxsize=2**17)(self._graded_draws)
        self._subsets = lru_cache(maxsize=2**12)(self._pot_subsets)

    def _safety(self, key: int) -> int:
        """From 100 for a word that no draw can steal, down to 0.

        It falls steeply, since a word must survive many turns: one draw in 30 halves it.
        """
        draws = 0
        for _, offering in self._longer(key):
            draws |= offering
        return 100 * 40**2 // (40 + draws.bit_count()) ** 2

    def _threat(self, key: int, pot: str) -> Threat:
        draws = self._graded(key)[0]
        for subset in self._subsets(pot):
            draws |= self._graded(key * subset)[1]
        prize = 100 * (draws >> DRAWS).bit_count() // (DRAWS * GRADES)
        return Threat((draws & _EVERY_DRAW).bit_count(), prize)

    def _graded_draws(self, key: int) -> tuple[int, int]:
        """The draws that make a longer word of these letters; the draws that make any word."""
        draws = 0
        for longer, offering in self._longer(key):
            draws |= offering * self._rows(longer)
        return draws, draws | _EVERY_DRAW * self._rows(key) if self._is_word(key) else draws

    def _rows(self, key: int) -> int:
        """Of an even number of anagrams, whoever plays the first loses it to the last."""
        keeps = len(self.anagrams[key]) % 2
        return _ROWS[keeps * (self.safety(key) * GRADES + 50) // 100]

    def _longer(self, key: int) -> Iterator[tuple[int, int]]:
        """The words made by adding one or two letters, each with the draws that offer them."""
        # A signature whose remainder belongs to no word is no word: numpy rules those out at once.
        for place in self._in_use[key % _SLOTS * self._offered % _SLOTS].nonzero()[0].tolist():
            letters, offering = self._offers[place]
            if self._is_word(key * letters):
                yield key * letters, offering

    def _is_word(self, key: int) -> bool:
        words = self.anagrams.get(key)
        return words is not None and len(words[0]) >= self._shortest

    def _pot_subsets(self, pot: str) -> list[int]:
        commonest = sorted(pot, key=lambda letter: (-self._totals.get(letter, 0), letter))
        return self._index.subsets("".join(commonest[:POT_LETTERS]))[1:]  # not the empty one


odds_for = lru_cache(maxsize=6)(Odds)
