"""Clue-givers. A bot is a function of what it sees and a source of chance."""

import random

from .game import Bot, ClueView
from .relatives import related


def _ideas(view: ClueView, vocabulary: int) -> list[str]:
    vectors, target = view.vectors, view.target
    if target is None:
        return []
    known = set(vectors.words[:vocabulary])
    used = {clue for clues in view.tried for clue in clues}
    ideas: list[str] = []
    for key, _ in vectors.nearest(target, k=3000):
        word = vectors.bare(key)
        fresh = key in known and word.isalpha() and word not in used
        if fresh and not any(related(word, other) for other in [target, *ideas]):
            ideas.append(word)
            if len(ideas) == 3:
                break
    return ideas


def _bot(vocabulary: int) -> Bot:
    def bot(view: ClueView, rng: random.Random) -> list[str] | None:
        ideas = _ideas(view, vocabulary)
        return ideas if view.allows(ideas) else None

    return bot


def hint(view: ClueView, rng: random.Random) -> list[str]:
    """Up to three legal clues for the target."""
    return _ideas(view, 5000)


BOTS: dict[str, Bot] = {"easy": _bot(1000), "medium": _bot(2500), "hard": _bot(5000)}
