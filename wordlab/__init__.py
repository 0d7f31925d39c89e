"""wordlab: the engines behind a course in algorithms, taught through four word games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import clues, pot
from .clues.game import Attempt, ClueGame
from .clues.rules import ClueRules
from .errors import BadFile, IllegalMove, UnknownWord, WordlabError
from .i18n import local
from .ladder.game import LadderGame
from .ladder.graph import LadderGraph
from .ladder.steps import Step
from .languages import use_language
from .lexicon import Lexicon
from .pot.game import PotGame
from .pot.moves import Move, PotRules
from .rack.game import RackGame
from .rack.solver import RackSolver, RackWord
from .rack.values import LetterValues
from .text import fold
from .vectors import Vectors

if TYPE_CHECKING:
    from wordlab_kit.figures.live import live
    from wordlab_kit.league import tournament
    from wordlab_kit.marking.checks import check, exercise, marks
    from wordlab_kit.marking.guard import guard
    from wordlab_kit.panels import play
    from wordlab_kit.panels.explorers import explore, proofread
    from wordlab_kit.panels.viewer import replay
    from wordlab_kit.plots import draw_words

    from .spelling import Speller

# These load on first use: they are slow to import, and the engines run without the kit.
_LAZY = {
    "Speller": "wordlab.spelling",
    "check": "wordlab_kit.marking.checks",
    "draw_words": "wordlab_kit.plots",
    "exercise": "wordlab_kit.marking.checks",
    "explore": "wordlab_kit.panels.explorers",
    "guard": "wordlab_kit.marking.guard",
    "live": "wordlab_kit.figures.live",
    "marks": "wordlab_kit.marking.checks",
    "play": "wordlab_kit.panels",
    "proofread": "wordlab_kit.panels.explorers",
    "replay": "wordlab_kit.panels.viewer",
    "tournament": "wordlab_kit.league",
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
    "exercise",
    "explore",
    "fold",
    "guard",
    "live",
    "local",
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
        return getattr(import_module(_LAZY[name]), name)
    raise AttributeError(f"module 'wordlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
