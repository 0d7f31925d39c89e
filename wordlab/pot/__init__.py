"""The letter pot: make words from common letters, and steal the others'."""

from .bots import BOTS
from .moves import Move, PotView

__all__ = ["BOTS", "Move", "PotView"]
