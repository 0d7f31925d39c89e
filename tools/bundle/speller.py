"""What the speller adds to the list for play, and what it takes away.

Both rest on one question: is a string too frequent to be only a slip for some other word?
"""

import gzip
import math
import re
from itertools import islice
from pathlib import Path

from wordlab.bundled import WordList
from wordlab.spelling.candidates import NearWords
from wordlab.spelling.slips import CHANGE, DOUBLING, Typo
from wordlab.spelling.vocabulary import Extras
from wordlab.text import fold, fold_all

from . import dictionaries
from .play import SHORT, Judge
from .sources import Sources

NAMES_FROM_KEYS = 50_000  # names from this far down the model's keys may be suggested
RARE_NAMES_FROM_KEYS = 200_000  # and from this far down, they are left alone
MEANT = 40_000  # how many of the commonest words a string may be a slip for
SEEN = 1.8  # wordfreq's rarer strings are not judged
SEEN_SHORT = 3.3  # the same for four letters, as in the week of week-end
TRUSTED = 2.0  # a dictionary word that is this frequent is never taken for a slip
FREQUENT = 2.7  # nor is an abbreviation
UNSEEN = 0.7  # the frequency of a word that wordfreq lacks
# How many times as frequent as slips would explain, as a natural logarithm like the costs.
ACCEPT_ABOVE = 9.0  # for a string that no dictionary has
REJECT_BELOW = 2.5  # for a rare word that a dictionary has


class SlipFinder:
    """Tells whether slips for the commoner words explain how frequent a string is."""

    def __init__(self, ranked: list[str], judge: Judge) -> None:
        self._judge = judge
        self._spelling = {fold(word): word for word in reversed(ranked[:MEANT])}
        self._near = NearWords(self._spelling)

    def is_slip(self, typed: str, edits: int, excess: float) -> bool:
        frequency, folded = self._judge.frequency, fold(typed)
        for near, steps in self._near.within(folded, edits).items():
            meant = self._spelling[near]
            lead = math.log(10) * (frequency.get(typed, UNSEEN) - frequency.get(meant, UNSEEN))
            possible = steps > 0 and lead + DOUBLING * steps < excess
            if possible and lead + self._slip_cost(typed, meant) < excess:
                return True
        return False

    def _slip_cost(self, typed: str, meant: str) -> float:
        """Two slips that make a frequent long string are one habit, as in "greatful"."""
        cost = Typo(typed, self._judge.language).cost(meant)
        return min(cost, CHANGE) if len(typed) > 5 else cost


def run_together(pairs: Path) -> set[str]:
    """The folded pairs of words with no space or apostrophe: "alot", "cest"."""
    _header, *rows = gzip.decompress(pairs.read_bytes()).decode().replace("'", "").splitlines()
    return set(
        fold_all([before + word for before, word, _ in (r.split("\t") for r in rows) if before])
    )


def extras(
    play: WordList,
    judge: Judge,
    sources: Sources,
    pairs: Path,
    written: list[str],
    avoid: set[str],
) -> Extras:
    listed = {*play.ranked, *play.unranked}
    keys = [key for key in islice(judge.rank, RARE_NAMES_FROM_KEYS) if key.istitle()]
    real = dictionaries.in_dictionary(sources, judge.language, keys)
    folded = set(map(fold, listed))
    real = {key for key in real if key.lower() not in listed and len(key) > 2}
    # "Etat" is a slip for the commoner "état", but "Londres" is no slip for the rare "londrès".
    best_rank = {fold(word): judge.place(word) for word in reversed(play.ranked)}
    real = {key for key in real if judge.rank[key] < best_rank.get(key.lower(), math.inf)}
    names = [word.replace("_", " ") for word in written if not word.isalpha()]
    names += [
        key
        for key in keys
        if key in real and judge.rank[key] < NAMES_FROM_KEYS and fold(key) not in avoid
    ]
    rare_names = real.difference(names)
    # Units, numerals and the like, which the study list or a dictionary has.
    labelled_wrong = {word for word in judge.strays - judge.study if len(word) > 4}
    not_for_play = {
        word
        for word in judge.real - listed
        if judge.frequency.get(word, 0) >= (FREQUENT if word in judge.study else SEEN_SHORT)
        and fold(word) not in folded
        and word not in labelled_wrong
        and (len(word) > SHORT or word in judge.study)
    }
    accepted = {*rare_names, *not_for_play, *filter(str.isalpha, written)}

    finder = SlipFinder(play.ranked, judge)
    wrong = (
        folded | run_together(pairs) | judge.strays | {re.sub("[' ]", "", fold(w)) for w in names}
    )
    for word, frequency in judge.frequency.items():
        long_enough = frequency >= (SEEN if len(word) > 4 else SEEN_SHORT) and len(word) > SHORT
        unlisted = long_enough and word.isalpha() and fold(word) not in wrong
        if unlisted and not finder.is_slip(word, 2, ACCEPT_ABOVE):
            accepted.add(word)

    trusted = set(fold_all([*judge.study, *judge.newer, *judge.short]))
    trusted.update(fold(word) for word in listed if judge.frequency.get(word, 0) >= TRUSTED)
    trusted.update([word + "s" for word in trusted])
    doubtful = (word for word in listed if fold(word) not in trusted)
    rejected = {fold(word) for word in doubtful if finder.is_slip(word, 1, REJECT_BELOW)}
    return Extras(names, sorted(accepted), sorted(rejected))
