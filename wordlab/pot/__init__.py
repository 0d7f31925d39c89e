"""The letter pot: make words from common letters, and steal the others'. Read in this order:

1. game.py and bots.py: a turn, and the bots of chapter 7.
2. moves.py, with ../letter_index.py: every legal move, found by signatures.
3. levels.py: weaker opponents, and hints.
4. planner.py, then odds.py: the strongest bot. Its fast kernel is draws.py.
"""

from .bots import BOTS
from .levels import LEVELS, hint
from .moves import Move, PotView
from .planner import Planner

__all__ = ["BOTS", "LEVELS", "Move", "Planner", "PotView", "hint"]
