"""A round robin in which every seed is played from both seats."""

import math
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from itertools import combinations, islice
from numbers import Real
from typing import TYPE_CHECKING, Any

from wordlab.arguments import check_int, check_type
from wordlab.clues.rules import ClueRules
from wordlab.errors import WordlabError
from wordlab.game import check_bot, check_seed
from wordlab.i18n import N_, _
from wordlab.lexicon import Lexicon
from wordlab.pot.moves import PotRules
from wordlab.vectors import Vectors

from .executors import play_on
from .pickling import pickle_referee
from .process import RefereeProcess
from .referee import FORFEITS, NOT_LOADED, Bot, Fixture, Record, Referee, Settings

if TYPE_CHECKING:
    from .results import Results

MOST_SECONDS = 86_400
MOST_FORFEITS = 4  # under a clock, more drop a bot, if they are over a tenth of its games
WORKER_DIED = N_(
    "A worker died ({error}), so the other games are played without the executor. If a bot crashed "
    'it, use time_limit=. In a script, start a pool under `if __name__ == "__main__":`.'
)


def tournament(
    lexicon: Lexicon | Vectors,
    bots: Mapping[str, Bot],
    *,
    games: int = 200,
    seed: int | str = 0,
    rules: PotRules | ClueRules | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    clock: float | None = None,
    progress: bool = True,
) -> "Results":
    """Play `games` games between each pair of `bots`: each seed twice, with the seats swapped.

    With a Lexicon they play the letter pot; with Vectors, the clue board. A bot that raises an
    error or makes an illegal move loses that turn. One that takes over `time_limit` seconds of
    processor time for a move, or `clock` seconds for a game, or sleeps as long, forfeits the game;
    with `clock`, one that keeps forfeiting is dropped. An `executor` shares out the games and gives
    the same rows, provided that the bots keep nothing from game to game and take their chance from
    `rng`. An interrupt returns the games finished so far.

    >>> from wordlab.pot import BOTS
    >>> twins = {"one": BOTS["greedy"], "two": BOTS["greedy"]}
    >>> lexicon, rules = Lexicon(["tea", "eat", "ate", "seat"]), PotRules(words_to_win=2)
    >>> tournament(lexicon, twins, games=10, rules=rules, progress=False).win_rate("one", "two")
    0.5
    """
    settings = Settings(rules, seconds("time_limit", time_limit), seconds("clock", clock))
    if executor is not None:
        example = _("ProcessPoolExecutor() or a Dask client's get_executor()")
        check_type("executor", executor, Executor, example)
    league = League(lexicon, bots, settings, games, seed)
    return league.play(executor, progress, save=lambda record: None)


class League:
    """The games to play, those that are done, and the bots that were dropped, with the reason."""

    def __init__(
        self, data: Any, bots: Mapping[str, Bot], settings: Settings, games: int, seed: int | str
    ) -> None:
        _check_bots(bots)
        check_seed(seed)
        if check_int("games", games, 2) % 2:
            raise WordlabError(
                _(
                    "games must be even, since each seed is played from both seats. Try {games}.",
                    games=games + 1,
                )
            )
        self.referee = Referee(data, dict(bots), settings)
        self.referee.new_game(Fixture("", "a", "b"))  # the game checks the data and the rules
        self.names, self.games, self.seed = list(bots), int(games), seed
        self.done: dict[Fixture, Record] = {}
        self.dropped: dict[str, str] = {}
        self.played: Counter[str] = Counter()
        self.forfeits: Counter[str] = Counter()

    @property
    def going(self) -> bool:
        return len(self.names) - len(self.dropped) > 1

    def fixtures(self) -> Iterator[Fixture]:
        """Seed by seed, so that an interrupted league has given every pair about as many games."""
        for number in range(self.games // 2):
            for a, b in combinations(self.names, 2):
                yield Fixture(f"{self.seed}/{number}", a, b)
                yield Fixture(f"{self.seed}/{number}", b, a)

    def unplayed(self) -> Iterator[Fixture]:
        for fixture in self.fixtures():
            if not self.going:
                return
            if self.is_wanted(fixture):
                yield fixture

    def is_wanted(self, fixture: Fixture) -> bool:
        return fixture not in self.done and self.dropped.keys().isdisjoint(fixture.names)

    def add(self, record: Record) -> None:
        self.done[record.fixture] = record
        self.played.update(record.fixture.names)
        for problem in record.problems:
            if problem.kind in FORFEITS and self.referee.settings.clock < math.inf and self.going:
                name = record.fixture.names[problem.seat]
                self.forfeits[name] += 1
                why = problem.message
                if problem.kind == NOT_LOADED:
                    why += f" [{problem.where}]" if problem.where else ""
                    self.dropped[name] = _("not loaded: {why}", why=why)
                elif self.forfeits[name] > max(MOST_FORFEITS, self.played[name] / 10):
                    self.dropped.setdefault(name, _("kept forfeiting: {why}", why=why))

    def games_left(self) -> int:
        finished = sum(self.dropped.keys().isdisjoint(fixture.names) for fixture in self.done)
        return math.comb(len(self.names) - len(self.dropped), 2) * self.games - finished

    def play(
        self, executor: Executor | None, progress: bool, save: Callable[[Record], None]
    ) -> "Results":
        """Play the games that are left, and hand each one's record to `save` as it ends."""
        # Imported here because every worker imports this package, and has no use for pandas.
        from tqdm.auto import tqdm

        from .results import summarise

        if sys.platform == "emscripten":
            tqdm.monitor_interval = 0  # a browser cannot start its thread
        bar = tqdm(total=self.games_left(), unit=_("game"), leave=False, disable=not progress)
        try:
            with bar, closing(self._play_all(executor)) as records:
                for record in records:
                    self.add(record)
                    save(record)
                    bar.update()
                    if not self.dropped.keys().isdisjoint(record.fixture.names):
                        bar.total = bar.n + self.games_left()
        except KeyboardInterrupt:
            pass
        except Exception as error:
            if not self.done:
                raise
            warnings.warn(_("The league stopped early: {error}", error=error), stacklevel=3)
        return summarise(self.names, self.records(), self.dropped, self.games_left() > 0)

    def records(self) -> list[Record]:
        """The finished games in the order of `fixtures`, whichever ended first."""
        finished = (self.done[fixture] for fixture in self.fixtures() if fixture in self.done)
        return list(islice(finished, len(self.done)))

    def _play_all(self, executor: Executor | None) -> Generator[Record, None, None]:
        settings = self.referee.settings
        if executor is None and not settings.timed:
            yield from map(self.referee.play, self.fixtures())
            return
        pickled = pickle_referee(self.referee)
        if executor is not None:
            size = 2 * min(1 + self.games_left() // 200, 5) if settings.clock == math.inf else 1
            try:
                yield from play_on(executor, pickled, self.unplayed(), size, self.is_wanted)
            except Exception as error:
                if not self.done and type(error) in (WordlabError, RuntimeError):
                    raise  # a mistake in the call, such as a pool that was shut down
                warnings.warn(_(WORKER_DIED, error=type(error).__name__), stacklevel=4)
        with closing(RefereeProcess(pickled)) as process:
            yield from map(process.play, self.unplayed())


def seconds(name: str, value: object) -> float:
    """A limit in seconds, or infinity for None."""
    if value is None:
        return math.inf
    if isinstance(value, Real) and not isinstance(value, bool) and 0 < float(value) <= MOST_SECONDS:
        return float(value)
    raise WordlabError(
        _(
            "{name} must be a number of seconds, above 0 and at most {most:,}, not {value!r}.",
            name=name,
            most=MOST_SECONDS,
            value=value,
        )
    )


def _check_bots(bots: Mapping[str, Bot]) -> None:
    if not isinstance(bots, Mapping) or len(bots) < 2:
        raise WordlabError(
            _(
                "bots must map at least two names to functions, such as {example}.",
                example='{"mine": my_bot, "greedy": wl.pot.BOTS["greedy"]}',
            )
        )
    for name, bot in bots.items():
        if not isinstance(name, str) or not name.strip():
            raise WordlabError(
                _('A bot\'s name must be text, such as "mine", not {name!r}.', name=name)
            )
        check_bot(bot, _("The bot {name!r}", name=name))
