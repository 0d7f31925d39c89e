"""The clue board: make the vectors guess your word."""

from .bots import BOTS, hint
from .game import Attempt, ClueView
from .relatives import related

__all__ = ["BOTS", "Attempt", "ClueView", "hint", "related"]
