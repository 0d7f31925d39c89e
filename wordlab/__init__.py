"""wordlab: the engines behind a course in algorithms, taught through four word games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import clues, pot
from .clues.game import Attempt, ClueGame
from .clues.rules import ClueRules
from .errors import BadFile, IllegalMove, UnknownWord, WordlabError
from .ladder.game import LadderGame
from .ladder.graph import LadderGraph
from .ladder.steps import Step
from .lexicon import Lexicon
from .pot.game import PotGame
from .pot.moves import Move, PotRules
from .rack.game import RackGame
from .rack.solver import RackSolver, RackWord
from .rack.values import LetterValues
from .text import fold
from .vectors import Vectors

if TYPE_CHECKING:
    from .arena import tournament
    from .course.checks import check, guard, marks, use_language
    from .panels import play
    from .panels.study import explore, proofread
    from .panels.viewer import replay
    from .plots import draw_words
    from .spelling import Speller

# These need slow imports (ipywidgets, pandas, matplotlib), so they load on first use.
_LAZY = {
    "check": ".course.checks",
    "draw_words": ".plots",
    "explore": ".panels.study",
    "guard": ".course.checks",
    "marks": ".course.checks",
    "play": ".panels",
    "proofread": ".panels.study",
    "replay": ".panels.viewer",
    "Speller": ".spelling",
    "tournament": ".arena",
    "use_language": ".course.checks",
}

__all__ = [
    "Attempt",
    "BadFile",
    "ClueGame",
    "ClueRules",
    "IllegalMove",
    "LadderGame",
    "LadderGraph",
    "LetterValues",
    "Lexicon",
    "Move",
    "PotGame",
    "PotRules",
    "RackGame",
    "RackSolver",
    "RackWord",
    "Speller",
    "Step",
    "UnknownWord",
    "Vectors",
    "WordlabError",
    "check",
    "clues",
    "draw_words",
    "explore",
    "fold",
    "guard",
    "marks",
    "play",
    "pot",
    "proofread",
    "replay",
    "tournament",
    "use_language",
]


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(_LAZY[name], __name__), name)
    raise AttributeError(f"module 'wordlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
