"""How likely is a word to be stolen? The planner's estimate of what the next player can do.

1. The next player draws two letters. draws.py imagines 512 such draws.
2. A word's *safety* falls with the number of draws that can make a longer word of it.
3. The *threat* to a word counts the pot's letters too, and says how safe the thief's word would be.

A `key` is the signature of some letters (see LetterIndex). Every result is a whole number, so that
a game is the same on every machine.
"""

from functools import lru_cache
from typing import NamedTuple

from ..lexicon import Lexicon
from .draws import DRAWS, EVERY_DRAW, Draws, count_draws, total_grade, with_grade
from .moves import PotRules

POT_LETTERS = 6  # of a larger pot only the commonest letters count: each one doubles the work
GRADES = 4  # the safety of a thief's word is rounded to a grade, from 0 to this


class Threat(NamedTuple):
    """What the next player can do with one word, or with none, given the pot and their draw."""

    draws: int  # in how many of the DRAWS they can make a longer word of it
    prize: int  # the safety of the best such word, on average, from 0 to 100


class Odds:
    """The chances for one word list and one bag."""

    def __init__(self, lexicon: Lexicon, rules: PotRules) -> None:
        self._index = lexicon.index
        self._shortest = rules.min_length
        self._draws = Draws(lexicon.index, rules.weights(lexicon))
        self.anagrams = lexicon.index.anagrams
        # The planner asks the same questions again and again, so the answers are remembered.
        self.signature = lru_cache(2**14)(lexicon.index.signature)
        self.safety = lru_cache(2**18)(self._safety)
        self.threat = lru_cache(2**16)(self._threat)
        self.making = lru_cache(2**17)(self._making)
        self.pot_choices = lru_cache(2**12)(self._pot_choices)

    def _safety(self, key: int) -> int:
        """From 100 for a word that no draw can steal, down to 0. One draw in 30 halves it."""
        stealing = 0
        for longer, draws in self._draws.grow(key):
            if self._is_word(longer):
                stealing |= draws
        return 100 * 40**2 // (40 + stealing.bit_count()) ** 2  # steep: it must last many turns

    def _threat(self, key: int, pot: str) -> Threat:
        graded = self.making(key, False)  # with nothing from the pot, the word must grow
        for letters in self.pot_choices(pot):
            graded |= self.making(key * letters, True)
        prize = 100 * total_grade(graded) // (DRAWS * GRADES)
        return Threat(count_draws(graded), prize)

    def _making(self, key: int, as_it_is: bool) -> int:
        """The graded set of the draws that make a word of `key`: a longer one, or it `as_it_is`."""
        graded = 0
        if as_it_is and self._is_word(key):
            graded = with_grade(EVERY_DRAW, self._grade(key))
        for longer, draws in self._draws.grow(key):
            if self._is_word(longer):
                graded |= with_grade(draws, self._grade(longer))
        return graded

    def _grade(self, key: int) -> int:
        if len(self.anagrams[key]) % 2 == 0:
            return 0  # whoever plays the first of these anagrams loses it to the last
        return (self.safety(key) * GRADES + 50) // 100

    def _is_word(self, key: int) -> bool:
        words = self.anagrams.get(key)
        return words is not None and len(words[0]) >= self._shortest

    def _pot_choices(self, pot: str) -> list[int]:
        """The signature of each way to take one letter or more from the pot."""
        commonest = sorted(pot, key=lambda letter: (-self._index.totals.get(letter, 0), letter))
        return self._index.subsets("".join(commonest[:POT_LETTERS]))[1:]


odds_for = lru_cache(maxsize=6)(Odds)
