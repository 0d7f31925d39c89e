"""The panels that make each game playable in a notebook."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from wordlab import i18n
from wordlab.arguments import check_choice, check_type
from wordlab.bundled import LANGUAGES
from wordlab.clues.game import ClueGame
from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.ladder.game import LadderGame
from wordlab.lexicon import Lexicon
from wordlab.pot.game import PotGame
from wordlab.rack.game import RackGame
from wordlab.rack.values import LetterValues
from wordlab.vectors import Vectors

from .clues import CluePanel
from .ladder import LadderPanel
from .page import Page
from .pot import PotPanel
from .rack import RackPanel

_NAMES = {LadderGame: "ladder", RackGame: "rack", ClueGame: "clues", PotGame: "pot"}
_PANELS = {"ladder": LadderPanel, "rack": RackPanel, "clues": CluePanel, "pot": PotPanel}
_TAKES = {  # the words or vectors first, then anything else
    "ladder": ["lexicon"],
    "rack": ["lexicon", "values"],
    "clues": ["vectors", "players"],
    "pot": ["lexicon", "players"],
}


def play(
    game: Any = None,
    *,
    language: str | None = None,
    lexicon: Lexicon | None = None,
    vectors: Vectors | None = None,
    values: LetterValues | None = None,
    players: Mapping[str, Any] | None = None,
    seed: int | str | None = None,
    ui: str | None = None,
) -> Any:
    """A panel for "ladder", "rack", "clues" or "pot", or one that goes on with a game in progress.

    `language` is that of the words, and `ui` that of the labels (and of the words, by default).
    `players` maps each name to a bot, a bot's name, or None for a person. With no `game`, it is
    a page of all four.
    """
    ui = ui or i18n.language
    check_choice("language", language or LANGUAGES[0], LANGUAGES)
    given = {"lexicon": lexicon, "vectors": vectors, "values": values, "players": players}
    if game is None and all(value is None for value in given.values()):
        return Page(_PANELS, partial(play, seed=seed), language or ui)
    name = next((name for kind, name in _NAMES.items() if isinstance(game, kind)), game)
    check_choice(_("The game"), name, _PANELS)
    for option, value in given.items():
        if value is not None and option not in _TAKES[name]:
            takes = tuple(f"{taken}=" for taken in _TAKES[name])
            message = _(
                "The {game} game has no use for {option}=. It takes {takes}.",
                game=name,
                option=option,
                takes=takes,
            )
            raise WordlabError(message)
    for option, kind in (("lexicon", Lexicon), ("vectors", Vectors), ("values", LetterValues)):
        if given[option] is not None:
            check_type(option, given[option], kind, f'{kind.__name__}.load("fr")')

    source, *others = _TAKES[name]
    data: Any = given[source]
    if isinstance(game, str):
        game = None
    elif data is None:
        data = getattr(game, source)
    code = getattr(data, "language", None)
    if code in LANGUAGES and data is type(data).load(code, play=True):  # the menu offers it already
        data, language = None, code
    language = language or (ui if ui in LANGUAGES else "en")
    extras = [given[option] for option in others]
    with i18n.speaking(ui):
        return _PANELS[name](game, *extras, data=data, language=language, seed=seed, ui=ui)
