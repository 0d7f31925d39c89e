"""A fair league for the bots of the letter pot or the clue board. It belongs to chapter 8.

Read `referee.py` (one game), `league.py` (who plays whom), `statistics.py` (intervals and ratings)
and `results.py` (the tables). The rest is plumbing: `pickling.py`, `process.py` and `executors.py`
play games in other processes, and `submissions.py` and `journal.py` serve `wordlab league`.
"""

from .league import tournament

__all__ = ["tournament"]
