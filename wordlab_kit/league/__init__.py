"""A fair league for the bots of the letter pot or the clue board. It belongs to chapter 8.

Read referee.py (one game), round_robin.py (who plays whom), statistics.py (intervals and ratings)
and results.py (the tables). pickling.py, process.py and executors.py play games in other processes.
entrants.py, submissions.py, journal.py, review.py and reports.py serve `wordlab league`.
"""

from .round_robin import tournament

__all__ = ["tournament"]
