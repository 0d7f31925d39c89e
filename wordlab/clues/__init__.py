"""The clue board of chapter 6: make the vectors guess your word.

Read rules.py, then game.py. bots.py gives clues from what view.py shows a player, and
relatives.py says which words are of one family.
"""

from .bots import BOTS, hint
from .relatives import related
from .view import Attempt, ClueView

__all__ = ["BOTS", "Attempt", "ClueView", "hint", "related"]
