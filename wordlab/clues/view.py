"""What a player is shown: the state of the game, and the answer to three clues."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..errors import WordlabError
from ..vectors import Ranking, Vectors
from .rules import ClueRules, checked_clues


@dataclass(frozen=True)
class Attempt:
    """The answer to three clues. `target_rank` counts from 1; `stand_ins` maps clue to stand-in."""

    found: bool
    neighbors: Ranking
    target_rank: int
    stand_ins: dict[str, str]


@dataclass(frozen=True)
class ClueView:
    """What the player to move can see. `tried` holds the clues that missed this target."""

    target: str | None
    tried: tuple[tuple[str, ...], ...]
    tries_left: int
    passes_left: int
    board: tuple[str, ...] = field(repr=False)
    positions: tuple[int, ...]
    seat: int
    vectors: Vectors = field(repr=False)
    rules: ClueRules = field(repr=False)

    def allows(self, clues: Sequence[str]) -> bool:
        """Would the game accept these three clues?"""
        try:
            checked_clues(clues, self.target or "", self.vectors, self.rules)
        except WordlabError:
            return False
        return True


Bot = Callable[[ClueView, random.Random], Sequence[str] | None]
