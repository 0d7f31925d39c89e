"""The letter pot: make words from common letters, and steal the others'."""

from .bots import BOTS
from .levels import LEVELS, hint
from .moves import Move, PotView
from .planner import Planner

__all__ = ["BOTS", "LEVELS", "Move", "Planner", "PotView", "hint"]
