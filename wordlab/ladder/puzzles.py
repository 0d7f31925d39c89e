"""Choosing two words that make a fair puzzle."""

import random
from dataclasses import dataclass
from functools import lru_cache

from ..errors import WordlabError
from ..lexicon import Lexicon
from .graph import LadderGraph


@dataclass(frozen=True)
class Difficulty:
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
def _whole_graph(lexicon: Lexicon, length: int) -> LadderGraph:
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
    best: tuple[int, str, str] | None = None
    tried = 0
    for start in starts:
        common = offered_graph(lexicon, len(start), level.vocabulary)
        if not common.neighbors(start):
            continue
        true_steps = _whole_graph(lexicon, len(start)).distances(start)
        goals = {
            word: steps
            for word, steps in common.distances(start).items()
            if word in ends and steps == true_steps[word] and 0 < steps < level.pars.stop
        }
        if fitting := [word for word, steps in goals.items() if steps in level.pars]:
            return start, rng.choice(fitting)
        for word, steps in goals.items():
            if best is None or steps > best[0]:
                best = (steps, start, word)
        if (tried := tried + 1) >= _STARTS_TRIED and best:
            break
    if best is None:
        raise WordlabError(
            "No two common words of this list are joined by a ladder. Use a longer list.",
            "no_puzzle",
        )
    return best[1:]


def _ends(lexicon: Lexicon) -> list[str]:
    """Words to start or end on. In a long ranked list, not "that" and its kind, nor plurals."""
    words = lexicon.familiar(_ENDS)
    if lexicon.ranked < _ENDS:
        return words
    return [word for word in words[250:] if not (word.endswith("s") and word[:-1] in lexicon)]
