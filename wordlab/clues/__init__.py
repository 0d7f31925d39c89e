"""The clue board: make the vectors guess your word."""

from .game import Attempt, ClueView
from .relatives import related

__all__ = ["Attempt", "ClueView", "related"]
