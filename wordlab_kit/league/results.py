"""What a league found, as tables."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordlab.arguments import check_choice
from wordlab.errors import WordlabError
from wordlab.i18n import N_, _, local, ngettext

from .referee import FORFEITS, Record
from .statistics import bradley_terry, win_interval

_GAMES = {
    **dict.fromkeys(["seed", "a", "b", "starter", "winner"], "str"),
    "score_a": "float64",
    **dict.fromkeys(["words_a", "words_b", "turns"], "int64"),
    **dict.fromkeys(["illegal_a", "illegal_b", "errors_a", "errors_b"], "int64"),
    "forfeit": "bool",
}
# The tables keep these names in every language. Only what is printed has them translated.
_HEADINGS = (
    *(N_("bot"), N_("games"), N_("wins"), N_("draws"), N_("win_rate"), N_("low"), N_("high")),
    *(N_("rating"), N_("rating_low"), N_("rating_high"), N_("pseudonym")),
    *(N_("illegal"), N_("errors"), N_("forfeits")),
    *(N_("kind"), N_("count"), N_("first_seed"), N_("first_message")),
)


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """The result of `tournament`. `games` and `standings` are the same on every run.

    `games` has a row for each game: bots `a` and `b` sit in seats 0 and 1, `starter` moved first,
    and `winner` is missing after a draw. `standings` has a row for each bot, best first, with 95%
    intervals from `low` to `high` and from `rating_low` to `rating_high`. `timing` gives each bot's
    milliseconds a move, and `problems` counts its errors, illegal moves and forfeits, and quotes
    the first of each. `dropped` gives the reason for each bot that left the league; its games count
    for nobody in `standings`.
    """

    games: pd.DataFrame
    standings: pd.DataFrame
    timing: pd.DataFrame
    problems: pd.DataFrame
    dropped: dict[str, str]
    interrupted: bool

    def win_rate(self, bot: str, opponent: str) -> float:
        """The share of their games that `bot` won. A draw counts half."""
        return float(self._meetings(bot, opponent)["score"].mean())

    def interval(self, bot: str, opponent: str) -> tuple[float, float]:
        """The 95% interval around `win_rate`."""
        return _interval(self._meetings(bot, opponent))

    @property
    def matrix(self) -> pd.DataFrame:
        """The win rate of each row's bot against each column's, best first."""
        rates = _sides(self.games).groupby(["bot", "opponent"])["score"].mean().unstack()
        names = self.standings.index
        return rates.reindex(index=names, columns=names.rename("opponent"))

    def __repr__(self) -> str:
        count = ngettext("{n:,} game", "{n:,} games", len(self.games))
        parts = [
            _("{games}, then interrupted", games=count) if self.interrupted else count,
            printed(self.standings, 3),
            *(
                _("{bot} was dropped ({why})", bot=bot, why=why)
                for bot, why in self.dropped.items()
            ),
        ]
        if len(self.problems):
            kinds = self.problems["kind"].map(_)
            parts.append(printed(self.problems.assign(kind=kinds), index=False))
        return "\n\n".join(parts)

    def _meetings(self, bot: str, opponent: str) -> pd.DataFrame:
        for name in (bot, opponent):
            check_choice(_("A bot's name"), name, [*self.standings.index, *self.dropped])
        if bot == opponent:
            raise WordlabError(_("A bot does not meet itself. Enter it twice, under two names."))
        sides = _sides(self.games)
        return sides[(sides["bot"] == bot) & (sides["opponent"] == opponent)]


def printed(table: pd.DataFrame, decimals: int = 2, index: bool = True) -> str:
    """A table as text, with its headings and its numbers in the user's language."""
    headings = {name: _(name) for name in _HEADINGS}
    table = table.rename(columns=headings).rename_axis(headings.get(table.index.name))
    return table.to_string(index=index, float_format=lambda x: f"{local(x):.{decimals}f}")


def summarise(
    names: list[str], records: list[Record], dropped: dict[str, str], interrupted: bool
) -> Results:
    games = pd.DataFrame(map(_row, records), columns=list(_GAMES)).astype(_GAMES)
    names = [name for name in names if name not in dropped]
    standings = _standings(names, games[games["a"].isin(names) & games["b"].isin(names)])
    timing = _timing(list(standings.index), records)
    problems = problem_table(records).loc[:, :"first_message"]
    problems["kind"] = problems["kind"].replace(list(FORFEITS), N_("forfeit"))
    return Results(games, standings, timing, problems, dropped, interrupted)


def _row(record: Record) -> tuple[object, ...]:
    seed, *names = record.fixture
    counts = Counter((problem.seat, problem.kind) for problem in record.problems)
    return (
        seed,
        *names,
        names[record.starter],
        None if record.winner is None else names[record.winner],
        0.5 if record.winner is None else 1.0 - record.winner,
        *record.words,
        record.turns,
        *(counts[seat, kind] for kind in ("illegal", "error") for seat in (0, 1)),
        any(kind in FORFEITS for _seat, kind in counts),
    )


def _sides(games: pd.DataFrame) -> pd.DataFrame:
    """Each game twice, once as each of its bots saw it."""
    return pd.concat(
        pd.DataFrame(
            {
                "seed": games["seed"],
                "bot": games[own],
                "opponent": games[other],
                "score": score,
                "illegal": games[f"illegal_{own}"],
                "errors": games[f"errors_{own}"],
                "forfeits": games["forfeit"] & (score == 0),
            }
        )
        for own, other, score in (("a", "b", games["score_a"]), ("b", "a", 1 - games["score_a"]))
    )


def _interval(sides: pd.DataFrame) -> tuple[float, float]:
    pairs = sides.groupby(["seed", "opponent"]).ngroup().to_numpy(int)
    return win_interval(sides["score"].to_numpy(), pairs, pd.factorize(sides["seed"])[0])


def _standings(names: list[str], games: pd.DataFrame) -> pd.DataFrame:
    index = pd.Index(names, name="bot")
    a, b = index.get_indexer(games["a"]), index.get_indexer(games["b"])
    seeds = pd.factorize(games["seed"])[0]
    pairs = pd.factorize((seeds * len(names) + np.minimum(a, b)) * len(names) + np.maximum(a, b))[0]
    ratings, margins = bradley_terry(len(names), a, b, games["score_a"].to_numpy(), pairs, seeds)
    sides, rows = _sides(games), []
    for name, rating, margin in zip(names, ratings, margins):
        own = sides[sides["bot"] == name]
        low, high = _interval(own)
        rows.append(
            {
                "games": len(own),
                "wins": (own["score"] == 1).sum(),
                "draws": (own["score"] == 0.5).sum(),
                "win_rate": own["score"].mean(),
                "low": round(low, 6),  # the last digits depend on the machine
                "high": round(high, 6),
                "rating": round(rating),
                "rating_low": round(rating - margin),
                "rating_high": round(rating + margin),
                **{kind: own[kind].sum() for kind in ("illegal", "errors", "forfeits")},
            }
        )
    return pd.DataFrame(rows, index).sort_values("rating", ascending=False, kind="stable")


def _timing(names: list[str], records: list[Record]) -> pd.DataFrame:
    seconds: dict[str, list[float]] = defaultdict(list)
    for record in records:
        for name, spent in zip(record.fixture.names, record.seconds):
            seconds[name] += spent
    times = (1000 * pd.Series(seconds[name], dtype=float) for name in names)
    return pd.DataFrame(
        [(len(ms), ms.mean(), ms.quantile(0.99), ms.max()) for ms in times],
        pd.Index(names, name="bot"),
        ["moves", "mean_ms", "p99_ms", "max_ms"],
    )


def problem_table(records: list[Record]) -> pd.DataFrame:
    """For each bot and kind of problem: how many there were, and where to find the first."""
    found = defaultdict(list)
    for record in records:
        seed, *names = record.fixture
        for seat, kind, message, where in record.problems:
            found[names[seat], kind].append((seed, message, seat, names[1 - seat], where))
    rows = [(*key, len(cases), *cases[0]) for key, cases in sorted(found.items())]
    first = ["first_seed", "first_message", "seat", "opponent", "where"]
    return pd.DataFrame(rows, columns=["bot", "kind", "count", *first])
