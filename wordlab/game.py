"""What the four games have in common: events, players and chance."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from .errors import IllegalMove, WordlabError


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
        return f"<{type(self).__name__} with seed {self.seed!r}{', over' if self.over else ''}>"

    def _stream(self, name: str) -> random.Random:
        """A source of chance of its own for the dice, the bag and so on."""
        return random.Random(f"{name} {self.seed}")

    def _record(self, kind: str, **details: Any) -> None:
        self.history.append(Event(kind, self.seat, details))

    def _check_open(self) -> None:
        if self.over:
            raise IllegalMove.of("game_over")


class _MissingRng(random.Random):
    """Stands in for an `rng` that is not one. Every draw goes through these two methods."""

    def random(self, *_: object) -> Any:
        raise WordlabError("This bot uses chance, so rng must be a generator: random.Random(0).")

    getrandbits = random


def checked_rng(rng: Any) -> random.Random:
    """`rng`, if it is a generator. If not, only a bot that leaves nothing to chance can play."""
    return rng if hasattr(rng, "random") else _MissingRng()


def check_seed(seed: object) -> None:
    if not isinstance(seed, Integral | str):
        raise WordlabError(f"seed must be a whole number or a string, not {seed!r}.")


def check_bot(bot: object, name: str = "A bot") -> None:
    if isinstance(bot, type):
        raise WordlabError(f"{name} cannot be a class. Make one first: {bot.__name__}().")
    if not callable(bot):
        raise WordlabError(
            f"{name} must be a function bot(view, rng), not {bot!r:.60}. Pass the function itself, "
            "without calling it; the built-in ones are in wl.pot.BOTS and wl.clues.BOTS."
        )


def player_names(players: Iterable[str], most: int) -> list[str]:
    """`players` as a list of two to `most` different names, with no spaces round them."""
    names = list(players) if isinstance(players, Iterable) else []
    if isinstance(players, str) or not all(isinstance(n, str) and n.strip() for n in names):
        example = 'a list of names, such as ["Ana", "Bob"]'
        raise WordlabError(f"players must be {example}, not {players!r}.", "player_name")
    if not 2 <= len(names) <= most:
        raise WordlabError.of("player_count", most=most, count=len(names))
    names = [name.strip() for name in names]
    for name in names:
        if names.count(name) > 1:
            raise WordlabError.of("player_twice", name=name)
    return names
