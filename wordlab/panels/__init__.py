"""The panels that make each game playable in a notebook."""

from collections.abc import Mapping
from typing import Any

from ..bundled import LANGUAGES
from ..clues.game import ClueGame
from ..errors import WordlabError, check_choice, check_type
from ..ladder.game import LadderGame
from ..lexicon import Lexicon
from ..pot.game import PotGame
from ..rack.game import RackGame
from ..rack.values import LetterValues
from ..vectors import Vectors
from .clues import CluePanel
from .game_panel import GamePanel
from .ladder import LadderPanel
from .pot import PotPanel
from .rack import RackPanel

_GAMES = {"ladder": LadderGame, "rack": RackGame, "clues": ClueGame, "pot": PotGame}
_TAKES = {
    "ladder": ("lexicon",),
    "rack": ("lexicon", "values"),
    "clues": ("vectors", "players"),
    "pot": ("lexicon", "players"),
}


def play(
    game: Any,
    *,
    language: str | None = None,
    lexicon: Lexicon | None = None,
    vectors: Vectors | None = None,
    values: LetterValues | None = None,
    players: Mapping[str, Any] | None = None,
    seed: int | str | None = None,
    ui: str = "en",
) -> GamePanel:
    """A panel for "ladder", "rack", "clues" or "pot", or one that goes on with a game in progress.

    `language` is that of the words, and `ui` that of the labels (and of the words, by default).
    `players` maps each name to a bot, a bot's name, or None for a person.
    """
    name = next((n for n, kind in _GAMES.items() if isinstance(game, kind)), game)
    check_choice("The game", name, _GAMES)
    check_choice("language", language or LANGUAGES[0], LANGUAGES)
    given = {"lexicon": lexicon, "vectors": vectors, "values": values, "players": players}
    for option, value in given.items():
        if value is not None and option not in _TAKES[name]:
            takes = " and ".join(f"{taken}=" for taken in _TAKES[name])
            raise WordlabError(f"The {name} game has no use for {option}=. It takes {takes}.")
    for option, kind in (("lexicon", Lexicon), ("vectors", Vectors), ("values", LetterValues)):
        if given[option] is not None:
            check_type(option, given[option], kind, f'{kind.__name__}.load("fr")')

    source = _TAKES[name][0]
    data: Any = given[source]
    if isinstance(game, str):
        game = None
    elif data is None:
        data = getattr(game, source)
    if data is not None and data.language in LANGUAGES and data is type(data).load(data.language):
        data, language = None, data.language
    common: dict[str, Any] = {
        "data": data,
        "language": language or (ui if ui in LANGUAGES else "en"),
        "seed": seed,
        "ui": ui,
    }
    if name == "ladder":
        return LadderPanel(game, **common)
    if name == "rack":
        return RackPanel(game, values, **common)
    return (CluePanel if name == "clues" else PotPanel)(game, players, **common)
