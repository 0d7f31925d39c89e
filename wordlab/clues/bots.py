"""Clue-givers. A bot is a function of what it sees and a source of chance.

A bot that could use every word, or ask the referee before it speaks, would hardly ever miss. These
know only the most frequent of the everyday words, as a child does, and always do their best with
them. When they miss, it is because they know nothing close enough to the target.
"""

import random
from itertools import chain, combinations, islice
from weakref import WeakKeyDictionary

import numpy as np

from ..errors import check_type
from ..vectors import Vectors
from ..vectors.keys import sayable
from ..vectors.search import to_unit
from .relatives import related
from .rules import CLUES
from .view import Bot, ClueView

# The percentage of the everyday words that each level knows. Some vectors are easier to steer.
_KNOWS = {
    "fr": {"easy": 8, "medium": 20, "hard": 45},
    "pt": {"easy": 8, "medium": 16, "hard": 40},
    "en": {"easy": 12, "medium": 20, "hard": 45},
}
_FEWEST_WORDS = 30  # that a bot knows, however small the vectors
_HINT_WORDS = 5000
_IDEAS = 5  # the closest words, from which second and third tries are made

_Vocabulary = tuple[list[str], np.ndarray]  # some words, and their unit vectors
_vocabularies: WeakKeyDictionary[Vectors, dict[tuple[int, int], _Vocabulary]] = WeakKeyDictionary()


def easy(view: ClueView, rng: random.Random) -> list[str] | None:
    """Knows about a tenth of the everyday words, and finds about 30% of its targets."""
    return _clues(view, rng, "easy")


def medium(view: ClueView, rng: random.Random) -> list[str] | None:
    """Knows about a fifth of the everyday words, and finds about 55% of its targets."""
    return _clues(view, rng, "medium")


def hard(view: ClueView, rng: random.Random) -> list[str] | None:
    """Knows nearly half of the everyday words, and finds about 80% of its targets."""
    return _clues(view, rng, "hard")


BOTS: dict[str, Bot] = {"easy": easy, "medium": medium, "hard": hard}


def hint(view: ClueView, rng: random.Random | None = None) -> list[str]:
    """Up to three legal clues that were not tried yet, or none. They usually work, not always."""
    check_type("view", view, ClueView, "game.view()")
    rng = rng or random.Random(0)
    used = [clue for clues in view.tried for clue in clues]
    ideas = _ideas(view, _vocabulary(view.vectors, 100, _HINT_WORDS), CLUES + 1, used)
    return sorted(rng.sample(ideas, min(CLUES, len(ideas))), key=ideas.index)


def _clues(view: ClueView, rng: random.Random, level: str) -> list[str] | None:
    """The three closest words that the bot knows, and after a miss another three of its best."""
    percent = _KNOWS.get(view.vectors.language or "", _KNOWS["en"])[level]
    known = _vocabulary(view.vectors, percent, _FEWEST_WORDS)
    ideas = _ideas(view, known, max(_IDEAS, len(view.tried) + CLUES), [])
    untried = (three for three in combinations(ideas, CLUES) if three not in view.tried)
    choices = list(islice(untried, 10 if view.tried else 1))
    return list(rng.choice(choices)) if choices else None


def _ideas(view: ClueView, known: _Vocabulary, count: int, used: list[str]) -> list[str]:
    """The `count` known words closest to the target, one of a family, and none of the target's."""
    if view.target is None:
        return []
    words, units = known
    order = np.argsort(-np.vecdot(units, view.vectors[view.target]), kind="stable")
    ideas: list[str] = []
    for row in order.tolist():
        if not any(related(words[row], other) for other in [view.target, *used, *ideas]):
            ideas.append(words[row])
            if len(ideas) == count:
                break
    return ideas


def _vocabulary(vectors: Vectors, percent: int, fewest: int) -> _Vocabulary:
    """The most frequent `percent` of the everyday words, made up to `fewest` with other words."""
    made = _vocabularies.setdefault(vectors, {})
    if (percent, fewest) not in made:
        frequent = dict.fromkeys(map(vectors.bare, vectors.words[:30_000]))
        targets = set(vectors.targets)
        everyday = [word for word in frequent if word in targets]
        others = (w for w in frequent if w not in targets and sayable(w, vectors.language))
        size = max(fewest, len(everyday) * percent // 100)
        words = list(islice(chain(everyday, others), size))
        matrix = np.array([vectors[word] for word in words], np.float64)
        made[percent, fewest] = words, to_unit(matrix.reshape(len(words), vectors.matrix.shape[1]))
    return made[percent, fewest]
