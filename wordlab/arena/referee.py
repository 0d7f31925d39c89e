"""One game between two bots, with their mistakes and their thinking time written down."""

import random
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import NamedTuple

from ..lexicon import Lexicon
from ..pot.game import Bot, PotGame
from ..pot.moves import Move, PotRules, PotView


class Fixture(NamedTuple):
    """A game to play: its seed, and who sits in seats 0 and 1."""

    seed: str
    a: str
    b: str


@dataclass(frozen=True)
class Record:
    """How a game went. `problems` holds (seat, "illegal", "error" or "forfeit", message)."""

    fixture: Fixture
    starter: int
    winner: int | None
    words: tuple[int, ...]
    turns: int
    problems: list[tuple[int, str, str]] = field(default_factory=list)
    seconds: tuple[list[float], ...] = ([], [])


class Overrun(BaseException):
    """A bot used up its time. Not an Exception, so that its `except Exception` lets it through."""


# Wraps each call of a bot, and is told what the result will be if that call never returns.
Watch = Callable[[Record], AbstractContextManager[object]]


@dataclass(frozen=True)
class Referee:
    """All that it takes to play any game of a tournament."""

    lexicon: Lexicon
    bots: Mapping[str, Bot]
    rules: PotRules

    def play(self, fixture: Fixture, watch: Watch | None = None) -> Record:
        seed, *names = fixture
        game = PotGame(self.lexicon, names, rules=self.rules, seed=seed)
        # Build the list's indexes now, so that the first bot to need them is not charged for it.
        game.legal_moves(), self.lexicon.has_prefix(""), self.lexicon.avoid  # noqa: B018
        starter = game.seat
        problems: list[tuple[int, str, str]] = []
        seconds: tuple[list[float], ...] = ([], [])

        def record(winner: int | None, *more: tuple[int, str, str]) -> Record:
            words = tuple(map(len, game.hands))
            return Record(fixture, starter, winner, words, game.turns, [*problems, *more], seconds)

        def forfeit() -> Record:
            return record(1 - game.seat, (game.seat, "forfeit", "ran out of time, or crashed"))

        def guarded(view: PotView, rng: random.Random) -> Move | str | None:
            with watch(forfeit()) if watch else nullcontext():
                start = time.perf_counter()
                try:
                    return self.bots[names[game.seat]](view, rng)
                except (KeyboardInterrupt, Overrun):
                    raise
                except BaseException as error:  # sys.exit() too
                    problems.append((game.seat, "error", f"{type(error).__name__}: {error}"[:200]))
                    return None
                finally:
                    seconds[game.seat].append(time.perf_counter() - start)

        # Chance goes with the seat, like the letters, so that swapping seats swaps all the luck.
        rngs = [random.Random(f"seat {seat} {seed}") for seat in range(2)]
        while not game.over:
            seen = len(game.history)
            try:
                game.play_turn(guarded, rngs[game.seat])
            except Overrun:
                return forfeit()
            refused = [event for event in game.history[seen:] if event.kind == "illegal"]
            problems += [(e.seat, "illegal", e.details["message"][:200]) for e in refused]
        return record(game.winner)
