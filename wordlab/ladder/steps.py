"""What a search yields as it goes, so that `wl.replay` can show it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Step:
    """A search is at `word`, which it reached from `parent`. `frontier` holds the waiting words.

    The frontier may be the search's own stack, queue or heap, with words or tuples that hold one.
    """

    word: str
    parent: str | None
    frontier: Iterable[Any] = ()
