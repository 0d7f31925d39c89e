"""What the four games have in common: events, players and chance."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from .arguments import check_type
from .errors import IllegalMove, WordlabError
from .i18n import _
from .lexicon import Lexicon
from .text import lower


@dataclass(frozen=True)
class Event:
    """One thing that happened in a game: its `kind`, whose it was, and the facts."""

    kind: str
    seat: int
    details: Mapping[str, Any]


class Game:
    """A game has a `seed` that replays it, a `history` of events, and an end."""

    def __init__(self, seed: int | str | None) -> None:
        self.seed = random.SystemRandom().randrange(10**6) if seed is None else seed
        check_seed(self.seed)
        self.history: list[Event] = []
        self.over = False
        self.seat = 0

    def __repr__(self) -> str:
        facts = {"game": type(self).__name__, "seed": self.seed}
        if self.over:
            return _("<{game} with seed {seed!r}, over>", **facts)
        return _("<{game} with seed {seed!r}>", **facts)

    def _stream(self, name: str) -> random.Random:
        """A source of chance of its own for the dice, the bag and so on."""
        return random.Random(f"{name} {self.seed}")

    def _record(self, kind: str, **details: Any) -> None:
        self.history.append(Event(kind, self.seat, details))

    def _check_open(self) -> None:
        if self.over:
            raise IllegalMove(_("This game is over. Start a new one."), "game_over")


class LetterGame(Game):
    """A game played with the folded words of a `lexicon`."""

    def __init__(self, lexicon: Lexicon, seed: int | str | None) -> None:
        super().__init__(seed)
        check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
        self.lexicon = lexicon
        self._typed: dict[str, str] = {}

    def spelling(self, word: str) -> str:
        """A folded word as its player typed it, or else as it is usually written."""
        usual = self.lexicon.spelling(word) if word in self.lexicon else word
        return self._typed.get(word, usual)

    def _accept(self, typed: str) -> str:
        """Fold a word of the list, and remember its spelling: "pâté" and "pâte" fold alike."""
        word = self.lexicon.require(typed)
        spelling = lower(typed.strip(), keep=self.lexicon.keep)
        if spelling in self.lexicon.spellings(word):
            self._typed[word] = spelling
        return word


class _MissingRng(random.Random):
    """Stands in for an `rng` that is not one. Every draw goes through these two methods."""

    def random(self, *arguments: object) -> Any:
        raise WordlabError(_("This bot uses chance, so rng must be a generator: random.Random(0)."))

    getrandbits = random


def checked_rng(rng: Any) -> random.Random:
    """`rng`, if it is a generator. If not, only a bot that leaves nothing to chance can play."""
    return rng if hasattr(rng, "random") else _MissingRng()


def check_seed(seed: object) -> None:
    if not isinstance(seed, Integral | str):
        raise WordlabError(_("seed must be a whole number or a string, not {seed!r}.", seed=seed))


def check_bot(bot: object, name: str = "bot") -> None:
    if isinstance(bot, type):
        facts = {"name": name, "kind": bot.__name__}
        raise WordlabError(_("{name} cannot be a class. Make one first: {kind}().", **facts))
    if not callable(bot):
        message = _(
            "{name} must be a function bot(view, rng), not {bot!r:.60}. Pass the function itself, "
            "without calling it; the built-in ones are in wl.pot.BOTS and wl.clues.BOTS.",
            name=name,
            bot=bot,
        )
        raise WordlabError(message)


def player_names(players: Iterable[str], most: int) -> list[str]:
    """`players` as a list of two to `most` different names, with no spaces round them."""
    names = list(players) if isinstance(players, Iterable) else []
    if isinstance(players, str) or not all(isinstance(n, str) and n.strip() for n in names):
        message = _(
            'players must be a list of names, such as ["Ana", "Bob"], not {players!r}.',
            players=players,
        )
        raise WordlabError(message, "player_name")
    if not 2 <= len(names) <= most:
        message = _(
            "This game takes 2 to {most} players, not {count}.", most=most, count=len(names)
        )
        raise WordlabError(message, "player_count")
    names = [name.strip() for name in names]
    for name in names:
        if names.count(name) > 1:
            message = _("Two players are called {name!r}. Give each their own name.", name=name)
            raise WordlabError(message, "player_twice")
    return names
