"""How likely are the next two letters to complete a word? The planner's sense of danger."""

from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement

from ..lexicon import Lexicon
from .moves import PotRules

DRAWS = 256
POT_LETTERS = 6  # of a larger pot only the commonest letters count: each one doubles the work


class Odds:
    """Chances, counted over 256 imagined draws of two letters, spread as the bag would give them.

    A set of draws is an int with one bit a draw, so `|` is "either" and `bit_count` the chance.
    """

    def __init__(self, lexicon: Lexicon, rules: PotRules) -> None:
        self._index = index = lexicon.index
        bag = rules.weights(lexicon)
        pairs = list(combinations_with_replacement(bag, 2))
        ends = list(accumulate(a[1] * b[1] * (1 if a is b else 2) for a, b in pairs))
        extras: defaultdict[int, int] = defaultdict(int)
        for draw in range(DRAWS):
            (first, _), (second, _) = pairs[bisect_right(ends, ends[-1] * (draw + 0.5) / DRAWS)]
            for letters in (first, second, first + second):
                extras[index.signature(letters)] |= 1 << draw
        self._extras = dict(extras)
        self._keys = {key for key, words in index.anagrams.items() if len(words[0]) >= rules.min_length}
        self._completing = lru_cache(maxsize=2**17)(self._find_completing)
        self._subsets = lru_cache(maxsize=2**12)(self._find_subsets)
        self.chance = lru_cache(maxsize=2**16)(self._chance)

    def _chance(self, word: str, pot: str) -> int:
        """In how many of the draws a longer word holds `word` plus letters of the pot or draw."""
        key, draws = self._index.signature(word), 0
        for subset in self._subsets(pot):
            if subset > 1 and key * subset in self._keys:
                return DRAWS
            draws |= self._completing(key * subset)
        return draws.bit_count()

    def _find_completing(self, key: int) -> int:
        draws, keys = 0, self._keys
        for extra, bits in self._extras.items():
            if key * extra in keys:
                draws |= bits
        return draws

    def _find_subsets(self, pot: str) -> list[int]:
        commonest = sorted(pot, key=lambda letter: (-self._index.totals.get(letter, 0), letter))
        return self._index.subsets("".join(commonest[:POT_LETTERS]))


odds_for = lru_cache(maxsize=4)(Odds)
