"""Word vectors: the fast version of chapter 5.

Read queries.py first, for the `Vectors` class. It asks lookup.py for the row of a word, and
search.py for the nearest rows. targets.py picks the words that are fit for a game.
"""

from .queries import COMBINES, Ranking, Vectors
from .search import METRICS

__all__ = ["COMBINES", "METRICS", "Ranking", "Vectors"]
