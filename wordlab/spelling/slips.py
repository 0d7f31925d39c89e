"""What it costs to type one string when you mean another.

This is chapter 3's table of edits, with a price for each. To type "elefant" for "elephant" costs
SOUND, and to type "ellefant" costs DOUBLING + SOUND.
"""

import math
from functools import cache, lru_cache
from itertools import accumulate, pairwise, permutations

from rapidfuzz.distance import Postfix, Prefix

from .. import bundled
from ..text import fold

# What each kind of slip costs: a judgement, adjusted on collected and generated errors.
ACCENT = 0.5  # left out
WRONG_ACCENT = 3.0
APOSTROPHE = 4.0  # left out
PHRASE = 2.0  # the space left out of a set phrase, such as "no one"
SPACE = 7.0  # left out between two words that often go together
DOUBLING = 5.0
ENDING = 6.5  # a silent last letter, left out or added
DROP_VOWEL = 7.0
SOUND = 8.0  # spelled another way
SWAP = 8.0
VOWEL = 9.5  # for another
DROP = 8.0
ADD = 11.5
NEXT_KEY = 11.0
CHANGE = 12.5
# Two surcharges.
FIRST_LETTER = 2.0  # people seldom get the start of a word wrong
LAST_ACCENT = 1.5  # an accent is heard most on the last letter: élevé is not élève

VOWELS = "aeiouy"
END = "$"  # marks the end of a word, so that a slip can be tied to it
_DROPS = {"'": APOSTROPHE, " ": PHRASE, **dict.fromkeys(VOWELS, DROP_VOWEL)}

Slip = tuple[str, str, float]  # the letters meant, the letters typed, and the price


def slip_cost(meant: str, typed: str, language: str | None, limit: float = math.inf) -> float:
    """The price of the cheapest slips that turn `meant` into `typed`. It gives up past `limit`.

    >>> slip_cost("elephant", "ellefant", "en") == DOUBLING + SOUND
    True
    """
    if meant == typed:
        return 0.0
    surcharge = first_letter_cost(meant, typed, language)
    if meant[-1] != typed[-1] and fold(meant[-1]) == typed[-1]:
        surcharge += LAST_ACCENT
    return surcharge + _table(*_differing(meant + END, typed + END), language, limit - surcharge)


def _differing(a: str, b: str) -> tuple[str, str]:
    """Where two words differ, and a letter on each side: "epha" and "efa" for the elephant."""
    start = Prefix.similarity(a, b)  # how many letters they share at the start
    end = Postfix.similarity(a[start:], b[start:])
    first = max(0, start - 1)
    return a[first : len(a) - end + 1], b[first : len(b) - end + 1]


def _table(meant: str, typed: str, language: str | None, limit: float) -> float:
    """`table[i][j]` is the cost of typing `typed[:j]` when you mean `meant[:i]`."""
    silent = bundled.setting(language, "silent")
    adds = [0.0]  # the price of each letter typed, if it was not meant
    for previous, b in pairwise(END + typed):
        adds.append(DOUBLING if b == previous else SOUND if b in silent else ADD)
    table = [list(accumulate(adds))]
    for i, (previous, a) in enumerate(pairwise(END + meant), 1):
        drop = DOUBLING if a == previous else _DROPS.get(a, DROP)
        above = table[-1]
        row = [above[0] + drop]
        table.append(row)
        for j, b in enumerate(typed, 1):
            change, longer_slips = _prices(a, b, language)
            cost = above[j - 1] + change
            if above[j] + drop < cost:  # twice as quick as calling min
                cost = above[j] + drop
            if row[j - 1] + adds[j] < cost:
                cost = row[j - 1] + adds[j]
            if b == previous and j > 1 and a == typed[j - 2]:
                cost = min(cost, table[i - 2][j - 2] + SWAP)
            for old, new, price in longer_slips:
                if meant.endswith(old, 0, i) and typed.endswith(new, 0, j):
                    cost = min(cost, table[i - len(old)][j - len(new)] + price)
            row.append(cost)
        if min(row) >= limit and min(above) >= limit:  # a swap or a sound can jump one row
            return math.inf
    return table[-1][-1]


def first_letter_cost(meant: str, typed: str, language: str | None) -> float:
    """The surcharge, unless the first letters are the same, swapped, silent or of one sound."""
    if meant[0] == typed[0] or meant[:2] == typed[1::-1]:
        return 0.0
    if meant[0] in bundled.setting(language, "silent") and meant[1:2] == typed[0]:
        return 0.0
    for old, new, _price in _sounds(language, 0).get((meant[0], typed[0]), ()):
        if meant.startswith(old) and typed.startswith(new):
            return 0.0
    return 0.0 if fold(meant[0]) == fold(typed[0]) else FIRST_LETTER


@lru_cache(maxsize=10_000)
def _prices(a: str, b: str, language: str | None) -> tuple[float, list[Slip]]:
    """The price of typing `b` for `a`, and the sounds that end with these two letters."""
    return _change(a, b, language), _sounds(language, -1).get((a, b), [])


@cache
def _sounds(language: str | None, place: int) -> dict[tuple[str, str], list[Slip]]:
    """Each way to spell a sound in place of another, filed by their letters at `place`."""
    slips: dict[tuple[str, str], list[Slip]] = {}
    for group in bundled.setting(language, "sounds").split():
        for old, new in permutations(group.split(","), 2):
            price = ENDING if END in (old, new) else SOUND
            slips.setdefault((old[place], new[place]), []).append((old, new, price))
    return slips


def _change(meant: str, typed: str, language: str | None) -> float:
    """What it costs to type one letter for another."""
    if meant == typed:
        return 0.0
    a, b = fold(meant), fold(typed)
    accent = WRONG_ACCENT if typed != b else ACCENT if meant != a else 0.0
    if a == b:
        return accent
    if a in VOWELS and b in VOWELS:
        return accent + VOWEL
    keys = _keyboard(language)
    touching = a in keys and b in keys and math.dist(keys[a], keys[b]) < 1.2
    return accent + (NEXT_KEY if touching else CHANGE)


@cache
def _keyboard(language: str | None) -> dict[str, tuple[float, float]]:
    """Where each key is. Each row starts half a key further right."""
    rows = (bundled.setting(language, "keyboard") or bundled.setting("en", "keyboard")).split()
    return {key: (y, x + y / 2) for y, row in enumerate(rows) for x, key in enumerate(row)}
