"""A round robin in which every stream of letters is played from both seats."""

from collections.abc import Generator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from itertools import combinations
from numbers import Real
from typing import TYPE_CHECKING

from ..errors import WordlabError, check_int, check_type
from ..game import check_bot, check_seed
from ..lexicon import Lexicon
from ..pot.game import Bot
from ..pot.moves import PotRules
from .parcels import pack_bots, pack_lexicon
from .referee import Fixture, Record, Referee
from .stoppable import StoppableReferee
from .workers import share_out

if TYPE_CHECKING:
    from .results import Tournament

LONGEST_LIMIT = 86_400  # seconds


def tournament(
    lexicon: Lexicon,
    bots: Mapping[str, Bot],
    *,
    games: int = 200,
    seed: int | str = 0,
    rules: PotRules | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    progress: bool = True,
) -> "Tournament":
    """Play `games` games between each pair of `bots`: each seed twice, with the seats swapped.

    A bot that raises an error or makes an illegal move loses that turn. With `time_limit`, games
    run in another process, and a bot that takes more seconds than that over one move forfeits the
    game. An `executor` shares out the games and gives the same rows, provided that the bots keep
    nothing from game to game and take their chance from `rng`. An interrupt returns the games
    finished so far.

    >>> from wordlab.pot import BOTS
    >>> twins = {"one": BOTS["greedy"], "two": BOTS["greedy"]}
    >>> lexicon, rules = Lexicon(["tea", "eat", "ate", "seat"]), PotRules(words_to_win=2)
    >>> tournament(lexicon, twins, games=10, rules=rules, progress=False).win_rate("one", "two")
    0.5
    """
    # Imported here because every worker imports this package, and has no use for pandas.
    from tqdm.auto import tqdm

    from .results import summarise

    rules = PotRules() if rules is None else rules
    _check(lexicon, bots, games, seed, rules, executor, time_limit)
    # Seed by seed, so that an interrupted league has given every pair about as many games.
    fixtures = [
        Fixture(f"{seed}/{number}", *seats)
        for number in range(games // 2)
        for pair in combinations(bots, 2)
        for seats in (pair, pair[::-1])
    ]
    referee = Referee(lexicon, dict(bots), rules)
    limit = None if time_limit is None else float(time_limit)
    if executor is None:
        batches = _one_by_one(referee, fixtures, limit)
    else:
        batches = share_out(referee, fixtures, executor, limit)
    done: dict[Fixture, Record] = {}
    bar = tqdm(total=len(fixtures), unit="game", leave=False, disable=not progress)
    try:
        with bar, closing(batches):
            for records in batches:
                done.update((record.fixture, record) for record in records)
                bar.update(len(records))
    except KeyboardInterrupt:
        pass
    finished = [done[fixture] for fixture in fixtures if fixture in done]
    return summarise(list(bots), finished, interrupted=len(finished) < len(fixtures))


def _one_by_one(
    referee: Referee, fixtures: list[Fixture], time_limit: float | None
) -> Generator[list[Record], None, None]:
    if time_limit is None:
        yield from ([referee.play(fixture)] for fixture in fixtures)
        return
    parcels = pack_lexicon(referee.lexicon), pack_bots(referee.bots, referee.lexicon)
    with closing(StoppableReferee(*parcels, referee.rules, time_limit)) as stoppable:
        yield from ([stoppable.play(fixture)] for fixture in fixtures)


def _check(
    lexicon: Lexicon,
    bots: Mapping[str, Bot],
    games: int,
    seed: object,
    rules: PotRules,
    executor: object,
    time_limit: object,
) -> None:
    check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
    check_type("rules", rules, PotRules, "PotRules(words_to_win=5)")
    rules.weights(lexicon)
    if not isinstance(bots, Mapping) or len(bots) < 2:
        raise WordlabError(
            'bots must map at least two names to functions, such as {"mine": my_bot, '
            '"greedy": wl.pot.BOTS["greedy"]}.'
        )
    for name, bot in bots.items():
        if not isinstance(name, str) or not name.strip():
            raise WordlabError(f'A bot\'s name must be text, such as "mine", not {name!r}.')
        check_bot(bot, f"The bot {name!r}")
    if check_int("games", games, 2) % 2:
        raise WordlabError(
            f"games must be even, since each seed is played from both seats. Try {games + 1}."
        )
    check_seed(seed)
    if executor is not None:
        example = "ProcessPoolExecutor() or a Dask client's get_executor()"
        check_type("executor", executor, Executor, example)
    if time_limit is not None and (
        isinstance(time_limit, bool)
        or not (isinstance(time_limit, Real) and 0 < float(time_limit) <= LONGEST_LIMIT)
    ):
        raise WordlabError(
            f"time_limit must be the seconds allowed for a move, above 0 and at most "
            f"{LONGEST_LIMIT:,}, not {time_limit!r}."
        )
