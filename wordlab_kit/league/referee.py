"""One game of either kind between two bots, with their mistakes and their time written down."""

import math
import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordlab.clues.game import ClueGame
from wordlab.clues.rules import ClueRules
from wordlab.i18n import N_, _
from wordlab.pot.game import PotGame
from wordlab.vectors import Vectors

from ..child import CRASHED, MEGABYTES, OUT_OF_MEMORY, OUT_OF_TIME
from ..watchdog import EndlessLoop
from .submissions import Submission, submitted_line

Bot = Callable[[Any, random.Random], Any]
ERROR, ILLEGAL, NOT_LOADED = N_("error"), N_("illegal"), N_("not loaded")
FORFEITS = {  # the problems that lose the whole game, and what is said of each
    OUT_OF_TIME: N_("ran out of time"),
    OUT_OF_MEMORY: N_("used too much memory"),
    CRASHED: N_("crashed the process that it ran in"),
    NOT_LOADED: NOT_LOADED,
}
LOADING_CLOCKS = 4  # a file may take this many times the clock to load


class Settings(NamedTuple):
    rules: Any  # PotRules, ClueRules, or None for the usual ones
    time_limit: float = math.inf  # a bot's seconds for one move
    clock: float = math.inf  # and for a whole game
    megabytes: float = MEGABYTES  # of the process that plays timed games

    @property
    def timed(self) -> bool:
        return min(self.time_limit, self.clock) < math.inf


class Fixture(NamedTuple):
    """A game to play: its seed, and who sits in seats 0 and 1."""

    seed: str
    a: str
    b: str

    @property
    def names(self) -> tuple[str, str]:
        return self.a, self.b


class Problem(NamedTuple):
    seat: int
    kind: str  # ILLEGAL or ERROR, which lose a turn, or one of FORFEITS
    message: str
    where: str = ""  # the line of a submitted file


@dataclass
class Record:
    """The score sheet of a game. `seconds` holds the time of each move, for each seat."""

    fixture: Fixture
    starter: int
    stage: str = "loading"  # then "playing", then "over"
    seat: int = 0  # whose code is running
    winner: int | None = None
    words: list[int] = field(default_factory=lambda: [0, 0])  # held, or found on the clue board
    turns: int = 0
    problems: list[Problem] = field(default_factory=list)
    seconds: list[list[float]] = field(default_factory=lambda: [[], []])

    def forfeit(self, kind: str, message: str = "", where: str = "") -> "Record":
        """End the game, as a loss for the bot whose code was running."""
        message = message or str(_(FORFEITS[kind]))
        kind = NOT_LOADED if self.stage == "loading" else kind
        self.problems.append(Problem(self.seat, kind, message, where))
        self.winner, self.stage = 1 - self.seat, "over"
        return self


class OutOfTime(BaseException):
    """Not an Exception, so that a bot's `except Exception` lets it through."""


class Referee:
    """Plays any game of a league. Only its subclass in `process.py` can stop a bot in mid-move."""

    now = staticmethod(time.perf_counter)
    fatal: tuple[
        type[Exception], ...
    ] = ()  # the errors that may not be the fault of who meets them

    def __init__(self, data: Any, bots: Mapping[str, Bot], settings: Settings) -> None:
        self.data = data  # a Lexicon or Vectors
        self.bots, self.settings = bots, settings
        self.warmed_up: set[str] = set()

    def report(self, record: Record) -> None:
        """Called before a bot's code runs, in case it never comes back."""

    def set_timer(self, seconds: float) -> None:
        """Have OutOfTime raised so many seconds from now. Infinity turns the timer off."""

    def play(self, fixture: Fixture) -> Record:
        game = self.new_game(fixture)
        if isinstance(game, PotGame):  # build the indexes now, so that no bot is charged for them
            game.legal_moves(), game.lexicon.has_prefix(""), game.lexicon.avoid  # noqa: B018
        record = Record(fixture, starter=game.seat)
        # Chance goes with the seat, like the letters, so that swapping seats swaps all the luck.
        rngs = [random.Random(f"seat {seat} {fixture.seed}") for seat in (0, 1)]
        # A bot's clock is doubled the first time, when it may have tables to build.
        clock = self.settings.clock
        clocks = [clock if name in self.warmed_up else 2 * clock for name in fixture.names]
        try:
            self._load(record)
            while record.stage == "playing":
                record.seat = seat = game.seat
                clocks[seat] = self._turn(game, record, rngs[seat], clocks[seat])
        except OutOfTime as error:
            record.forfeit(OUT_OF_TIME, where=submitted_line(error))
        self.set_timer(math.inf)
        self.warmed_up.update(name for name, moves in zip(fixture.names, record.seconds) if moves)
        return record

    def new_game(self, fixture: Fixture) -> PotGame | ClueGame:
        rules, seed = self.settings.rules, fixture.seed
        if isinstance(self.data, Vectors):
            return ClueGame(self.data, fixture.names, rules=rules or ClueRules.party(), seed=seed)
        return PotGame(self.data, fixture.names, rules=rules, seed=seed)

    def _load(self, record: Record) -> None:
        for seat, name in enumerate(record.fixture.names):
            if isinstance(bot := self.bots[name], Submission):
                record.seat = seat
                self.report(record)
                self.set_timer(LOADING_CLOCKS * self.settings.clock)
                try:
                    bot.load()
                except self.fatal:
                    raise
                except (Exception, SystemExit) as error:
                    reason = _describe(error).removeprefix("WordlabError: ")
                    record.forfeit(NOT_LOADED, reason, submitted_line(error))
                    return
                self.set_timer(math.inf)
        record.stage = "playing"

    def _turn(
        self, game: PotGame | ClueGame, record: Record, rng: random.Random, clock: float
    ) -> float:
        """Play one turn, write it down, and return the seconds left on the bot's clock."""
        seat, limit, old_events = game.seat, self.settings.time_limit, len(game.history)
        bot, seconds = self.bots[record.fixture.names[seat]], record.seconds[seat]

        def timed_bot(view: Any, rng: random.Random) -> Any:
            start = self.now()
            # The timer also covers the game's look at the move, which may run the bot's code.
            self.set_timer(min(limit, deadline - start))
            try:
                return bot(view, rng)
            finally:
                seconds.append(self.now() - start)

        self.report(record)
        deadline = self.now() + clock
        try:
            game.play_turn(timed_bot, rng)
        except (KeyboardInterrupt, EndlessLoop, OutOfTime):
            raise
        except self.fatal:
            raise
        except BaseException as error:  # sys.exit() too
            record.problems.append(Problem(seat, ERROR, _describe(error), submitted_line(error)))
            game.end_turn()
        self.set_timer(math.inf)
        clock = deadline - self.now()
        if clock < 0 or max(seconds, default=0) > limit:  # it caught the timer's exception
            raise OutOfTime

        for event in game.history[old_events:]:
            if event.kind == "end_turn":
                record.turns += 1
            elif event.kind == "illegal":
                record.problems.append(Problem(seat, ILLEGAL, event.details["message"][:200]))
            elif event.kind == "clues" and event.details["attempt"].found:
                record.words[seat] += 1
        if isinstance(game, PotGame):
            record.words = [len(hand) for hand in game.hands]
        if game.over:
            record.winner, record.stage = game.winner, "over"
        return clock


def _describe(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}"[:200]
    except (Exception, SystemExit):  # its __str__ is broken
        return type(error).__name__
