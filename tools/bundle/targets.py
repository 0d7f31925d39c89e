"""Prove each clue target findable, by finding three clues that lead to it."""

from collections.abc import Iterator
from itertools import chain, combinations

import numpy as np

from wordlab.bundled import LANGUAGES
from wordlab.clues.relatives import look_related
from wordlab.text import fold

from .vectors import Table, unit

CLUE_WORDS = 15_000  # clues come from this many of the most frequent answers
CANDIDATES = (12, 100)  # the nearest neighbours, and more if those lead only to each other
TOP = 5  # the game shows 10; the margin keeps a target findable whatever the rounding


def _akin(a: str, b: str) -> bool:
    """Stricter than the game: a shared beginning, or one word inside the other, is enough."""
    x, y = fold(a), fold(b)
    return x[:4] == y[:4] or x in y or y in x or look_related(x, y, *LANGUAGES)


def witnesses(table: Table, targets: list[str]) -> Iterator[tuple[str, ...]]:
    """Each target with the first three of its neighbours whose mean finds it."""
    words = table.answers
    rows = {word: row for row, word in enumerate(words)}
    matrix = table.matrix[: len(words)]
    directions = unit(matrix)

    def clues_for(target: str) -> tuple[str, ...]:
        near = np.argsort(-(directions[:CLUE_WORDS] @ directions[rows[target]]), kind="stable")
        candidates = [words[row] for row in near[:100] if not _akin(words[row], target)]
        triples = (combinations(candidates[:count], 3) for count in CANDIDATES)
        for clues in chain.from_iterable(triples):
            if any(_akin(a, b) for a, b in combinations(clues, 2)):
                continue
            given = [rows[clue] for clue in clues]
            scores = directions @ matrix[given].mean(axis=0)
            scores[given] = -np.inf
            if np.count_nonzero(scores > scores[rows[target]]) < TOP:
                return clues
        return ()

    found = {target: clues_for(target) if target in rows else () for target in targets}
    if lost := [target for target, clues in found.items() if not clues]:
        raise ValueError(f"These targets are no answers, or no clues find them: {' '.join(lost)}")
    return ((target, *clues) for target, clues in found.items())
