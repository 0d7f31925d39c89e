"""Choosing two words that make a fair puzzle."""

import random
from functools import lru_cache
from typing import NamedTuple

from ..errors import WordlabError
from ..i18n import _
from ..lexicon import Lexicon
from .graph import LadderGraph


class Difficulty(NamedTuple):
    lengths: tuple[int, ...]
    pars: range
    vocabulary: int  # some shortest ladder stays within this many most frequent words


DIFFICULTIES = {
    "easy": Difficulty((4,), range(3, 5), 4_000),
    "medium": Difficulty((4, 5), range(5, 7), 8_000),
    "hard": Difficulty((5,), range(7, 10), 15_000),
}
_ENDS = 4_000  # the two given words are among this many most frequent words
_STARTS_TRIED = 200


@lru_cache(maxsize=16)
def offered_graph(lexicon: Lexicon, length: int, vocabulary: int | None = None) -> LadderGraph:
    """The graph of the words of one length that a puzzle or a hint may offer."""
    words = lexicon.familiar(vocabulary) if vocabulary else lexicon
    offered = [word for word in words if len(word) == length and word not in lexicon.avoid]
    return LadderGraph(Lexicon(offered, keep=lexicon.keep))


@lru_cache(maxsize=4)
def whole_graph(lexicon: Lexicon, length: int) -> LadderGraph:
    """The graph of all the words of one length that a player may play."""
    return LadderGraph(lexicon, length=length)


def deal(lexicon: Lexicon, difficulty: str, rng: random.Random) -> tuple[str, str]:
    """Two common words with a shortest ladder that needs only common words.

    A list too small for the difficulty gives the nearest thing to it that it has.
    """
    level = DIFFICULTIES[difficulty]
    ends = dict.fromkeys(_ends(lexicon))
    starts = list(ends)
    rng.shuffle(starts)
    starts.sort(key=lambda word: len(word) not in level.lengths)
    fallback, longest = None, 0
    joined = (w for w in starts if offered_graph(lexicon, len(w), level.vocabulary).neighbors(w))
    for tried, start in enumerate(joined, 1):
        common_steps = offered_graph(lexicon, len(start), level.vocabulary).distances(start)
        true_steps = whole_graph(lexicon, len(start)).distances(start)
        goals = [w for w in common_steps if w in ends and common_steps[w] == true_steps[w]]
        if fitting := [goal for goal in goals if true_steps[goal] in level.pars]:
            return start, rng.choice(fitting)
        for goal in goals:
            if longest < true_steps[goal] < level.pars.start:
                fallback, longest = (start, goal), true_steps[goal]
        if fallback and tried >= _STARTS_TRIED:
            break
    if fallback is None:
        message = _("No two common words of this list are joined by a ladder. Use a longer list.")
        raise WordlabError(message, "no_puzzle")
    return fallback


def _ends(lexicon: Lexicon) -> list[str]:
    """Words to start or end on. In a long ranked list, not "that" and its kind, nor plurals."""
    words = lexicon.familiar(_ENDS)
    if lexicon.ranked < _ENDS:
        return words
    return [word for word in words[250:] if not (word.endswith("s") and word[:-1] in lexicon)]
