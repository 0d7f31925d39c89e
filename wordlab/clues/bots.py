"""Clue-givers. A bot is a function of what it sees and a source of chance.

All three start from the familiar words nearest to the target, so that a person can follow them,
and none asks the referee before it speaks. The weaker two make a beginner's mistake: their clues
go with each other more than with the target. "Salad, tomato, chicken" all suit tuna, and miss it.
"""

import random
from functools import lru_cache
from itertools import combinations, product

import numpy as np

from ..arguments import check_type
from ..vectors import Vectors
from ..vectors.search import to_unit
from ..vectors.targets import content_words
from .relatives import related
from .rules import CLUES
from .view import Bot, ClueView

_FAMILIAR = 3000  # a bot knows this many of the most frequent words, and the everyday nouns


def easy(view: ClueView, rng: random.Random) -> list[str] | None:
    """Of eleven ideas, gives the three that are most alike. Gives up after a miss."""
    return None if view.tried else _most_alike(view, 11)


def medium(view: ClueView, rng: random.Random) -> list[str] | None:
    """Of eight ideas, gives the three that are most alike. Gives up after two misses."""
    return None if len(view.tried) >= 2 else _most_alike(view, 8)


def hard(view: ClueView, rng: random.Random) -> list[str] | None:
    """Gives its three best ideas. After a miss, changes the weakest."""
    triples = _untried(view, _ideas(view, CLUES + len(view.tried), []))
    return triples[0] if triples else None


BOTS: dict[str, Bot] = {"easy": easy, "medium": medium, "hard": hard}


def hint(view: ClueView, rng: random.Random | None = None) -> list[str]:
    """Up to three legal clues that were not tried yet, or none. They usually work, not always."""
    check_type("view", view, ClueView, "game.view()")
    used = [clue for clues in view.tried for clue in clues]
    ideas = _ideas(view, CLUES + 1 if rng else CLUES, used)  # one to spare, for variety
    return sorted(rng.sample(ideas, min(CLUES, len(ideas))), key=ideas.index) if rng else ideas


def _most_alike(view: ClueView, count: int) -> list[str] | None:
    """Of the best `count` ideas, the untried three with the highest cosines to each other."""
    ideas = _ideas(view, count, [])
    if not (triples := _untried(view, ideas)):
        return None
    units = to_unit(np.array([view.vectors[idea] for idea in ideas], np.float64))
    cosine = dict(zip(product(ideas, ideas), (units @ units.T).flat))
    return max(triples, key=lambda t: cosine[t[0], t[1]] + cosine[t[0], t[2]] + cosine[t[1], t[2]])


def _untried(view: ClueView, ideas: list[str]) -> list[list[str]]:
    return [list(clues) for clues in combinations(ideas, CLUES) if clues not in view.tried]


def _ideas(view: ClueView, count: int, used: list[str]) -> list[str]:
    """The `count` known words closest to the target, one of a family, and none of the target's."""
    if view.target is None:
        return []
    words, units = _known_words(view.vectors)
    ideas: list[str] = []
    for row in np.argsort(-np.vecdot(units, view.vectors[view.target]), kind="stable"):
        taken = [view.target, *used, *ideas]
        if not any(related(words[row], other, view.vectors.language) for other in taken):
            ideas.append(words[row])
            if len(ideas) == count:
                break
    return ideas


@lru_cache(maxsize=3)
def _known_words(vectors: Vectors) -> tuple[list[str], np.ndarray]:
    """The words that the bots know, and their unit vectors."""
    frequent = content_words(vectors.vocabulary, _FAMILIAR)
    words = list(dict.fromkeys(frequent + vectors.targets))
    matrix = vectors.matrix[[vectors.vocabulary.row(word) for word in words]]
    return words, to_unit(matrix.astype(np.float64))
