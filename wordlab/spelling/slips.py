"""The channel: what it costs to type one string when you mean another.

This is chapter 3's table of edits, with a price for each. To type "elefant" for "elephant" costs
SOUND, and to type "ellefant" costs DOUBLING + SOUND.
"""

import math
import re
from functools import cache, lru_cache
from itertools import accumulate, pairwise, permutations

from .. import bundled
from ..text import fold

# What each kind of slip costs: a judgement, adjusted on model-written and generated errors.
ACCENT = 0.5  # left out
LAST_ACCENT = 2.0  # left off the last letter, where it is heard most: élevé is not élève
WRONG_ACCENT = 3.0
CAPITAL = 3.0  # left off a name
APOSTROPHE = 4.0  # left out
PHRASE = 2.0  # the space left out of a set phrase, such as "no one"
SPACE = 7.0  # left out between two words that often go together
DOUBLING = 5.0
DROP_VOWEL = 7.5
SOUND = 8.0  # spelled another way, or two letters swapped
VOWEL = DROP = 9.0
ADD = NEXT_KEY = 11.0
CHANGE = 13.0
FIRST_LETTER = 2.0  # on top of a careless slip: people seldom get the start of a word wrong
VOWELS = "aeiouy"
_DOUBLED = re.compile(r"(.)\1")
_DROPS = {"'": APOSTROPHE, " ": PHRASE, **dict.fromkeys(VOWELS, DROP_VOWEL)}


class Typo:
    def __init__(self, typed: str, language: str | None) -> None:
        self.typed, self._language = typed, language
        # Where a sound of the typo starts and ends, and another way to spell it.
        others, marked = _sounds(language), typed + "$"
        self._sounds = [
            (start, min(end, len(typed)), other)
            for start in range(len(marked))
            for end in range(start, min(start + 3, len(marked)) + 1)
            for other in others.get(marked[start:end], ())
        ]
        swaps = [(j, j + 2, b + a) for j, (a, b) in enumerate(pairwise(typed))]
        self._pieces: dict[str, list[tuple[int, int, str]]] = {}  # by the last letter meant
        for start, end, piece in self._sounds + swaps:
            self._pieces.setdefault(piece[-1:], []).append((start, end, piece))
        silent = others.get("", [])
        self._adds = [  # what each letter costs, if it was not meant
            DOUBLING if letter == previous else SOUND if letter in silent else ADD
            for previous, letter in pairwise(" " + typed)
        ]
        self._adds[0] += FIRST_LETTER
        self._rows = {"": list(accumulate(self._adds, initial=0.0))}

    def respellings(self, count: int) -> list[str]:
        """The typo with `count` sounds spelled otherwise. Two make "fotografie" "photographie"."""
        found = [("", 0)]  # a respelled start, and where the rest of the typo begins
        for _ in range(count):
            found = [
                (done + self.typed[place:start] + meant, end)
                for done, place in found
                for start, end, meant in self._sounds
                if place <= start < end and (end - start > 1 or len(meant) > 1)
            ]
        return [done + self.typed[place:] for done, place in found]

    def cheapest_edit(self, meant: str) -> float:
        """No edit between `meant` and the typo costs less than this."""
        return DOUBLING if _DOUBLED.search(f"{meant} {self.typed}") else DROP_VOWEL

    def cost(self, meant: str) -> float:
        """The price of the cheapest slips that turn `meant` into the typo."""
        for end in range(1, len(meant) + 1):
            if meant[:end] not in self._rows:  # most candidates start alike, so rows are kept
                self._rows[meant[:end]] = self._row(meant[:end])
        return self._rows[meant][-1]

    def _row(self, meant: str) -> list[float]:
        """A row of the table: the cost of typing each start of the typo when you mean `meant`."""
        above, letter = self._rows[meant[:-1]], meant[-1]
        drop = DOUBLING if meant[-2:-1] == letter else _DROPS.get(letter, DROP)
        if len(meant) == 1:
            drop += FIRST_LETTER
        row = [cost + drop for cost in above]
        for start, end, piece in self._pieces.get(letter, ()):
            if meant.endswith(piece):
                row[end] = min(row[end], self._rows[meant[: -len(piece)]][start] + SOUND)
        changes = [_change(letter, typed, self._language) for typed in self.typed]
        if changes[0] > WRONG_ACCENT:
            changes[0] += FIRST_LETTER
        if changes[-1] == ACCENT:
            changes[-1] = LAST_ACCENT
        for j, add in enumerate(self._adds):
            changed, added = above[j] + changes[j], row[j] + add
            if changed < row[j + 1] or added < row[j + 1]:  # twice as quick as calling min
                row[j + 1] = changed if changed < added else added
        return row


@cache
def _sounds(language: str | None) -> dict[str, list[str]]:
    """For each spelling of a sound, the others."""
    others: dict[str, list[str]] = {}
    for group in bundled.setting(language, "sounds").split():
        for one, other in permutations(group.replace("-", "").split(","), 2):
            others.setdefault(one, []).append(other.removesuffix("$"))
    return others


@lru_cache(maxsize=10_000)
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
    rows = (bundled.setting(language, "keyboard") or bundled.setting("en", "keyboard")).split()
    keys = {key: (y, x + y / 2) for y, row in enumerate(rows) for x, key in enumerate(row)}
    touching = a in keys and b in keys and math.dist(keys[a], keys[b]) < 1.2
    return accent + (NEXT_KEY if touching else CHANGE)
