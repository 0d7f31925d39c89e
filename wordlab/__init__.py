"""wordlab: the engines behind a course in algorithms, taught through four word games."""

from .errors import BadFile, IllegalMove, UnknownWord, WordlabError
from .lexicon import Lexicon
from .rack.values import LetterValues
from .text import fold
from .vectors import Vectors

__all__ = ["BadFile", "IllegalMove", "UnknownWord", "WordlabError", "Lexicon", "LetterValues", "fold", "Vectors"]
