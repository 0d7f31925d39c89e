"""Word vectors: look-ups, nearest words and analogies."""

from .lookup import COMBINES, Ranking, Vectors
from .search import METRICS

__all__ = ["COMBINES", "METRICS", "Ranking", "Vectors"]
