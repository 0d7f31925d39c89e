"""Chapter 8's figures: the classic bots compared, a hundred intervals, and a fit of ratings."""

from collections.abc import Mapping, Sequence
from itertools import combinations, cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from wordlab.i18n import _

BLUE, ORANGE, GREEN = "#0072B2", "#D55E00", "#007A5A"
STYLES = [("o-", BLUE), ("s--", ORANGE), ("^:", GREEN), ("D-.", "black")]
INTERVALS_SHOWN = 100
ROUNDS_SHOWN = 10

Match = tuple[float, float, float]  # the percentage of games won, and the ends of its interval
Trial = tuple[float, float]  # the percentage of pots with no word found, and seconds a move
Wins = Mapping[str, Mapping[str, float]]


def draw_duel(
    figure: Figure,
    matches: Mapping[int, Match],
    size: int,
    trials: Mapping[str, Mapping[int, Trial]],
) -> str:
    """R2D2's `matches` on each size of list, and on that of `size`, each bot's trials by pot."""
    figure.set_size_inches(7.5, 3.7)
    wins, misses, times = figure.subplots(1, 3)
    _draw_matches(wins, matches, size)
    for (name, trial), (style, colour) in zip(trials.items(), cycle(STYLES)):
        missed, seconds = np.array(list(trial.values())).T
        misses.plot(list(trial), missed, style, color=colour, label=name)
        times.plot(list(trial), np.clip(1000 * seconds, 0.001, 10), style, color=colour)
        for axes in (misses, times):
            axes.set(xticks=list(trial), xlabel=_("Letters in the pot"))
    misses.set(ylim=(-3, 103), title=_("No word found (%)"))
    times.set(yscale="log", ylim=(0.001, 10), title=_("Time a move (ms)"))
    _plain_ticks(times, [0.001, 0.01, 0.1, 1, 10])
    times.legend(*misses.get_legend_handles_labels(), loc="upper left")
    rate, low, high = matches[size]
    return _(
        "With {size:,} words, R2D2 wins {rate:.0f}% of its games against Glados "
        "({low:.0f} to {high:.0f}).",
        size=size,
        rate=rate,
        low=low,
        high=high,
    )


def _draw_matches(axes: Axes, matches: Mapping[int, Match], size: int) -> None:
    rates, lows, highs = np.array(list(matches.values())).T
    places, chosen = range(len(matches)), list(matches).index(size)
    axes.axvspan(chosen - 0.4, chosen + 0.4, color="#F3E3BE", zorder=0)
    axes.axhline(50, color="black", linewidth=0.8)
    axes.vlines(places, lows, highs, ORANGE)
    axes.plot(places, rates, "s--", color=ORANGE)
    axes.set_xticks(places, [_("{size:,}", size=n) for n in matches], rotation=30)
    axes.set(xlim=(-0.5, len(matches) - 0.5), ylim=(-3, 103))
    axes.set(xlabel=_("Words in the list"), title=_("R2D2’s wins (%)"))


def _plain_ticks(axes: Axes, ticks: Sequence[float]) -> None:
    """Powers of ten are set as formulas, which are slow to draw."""
    axes.set_yticks(ticks, [_("{tick:g}", tick=tick) for tick in ticks])
    axes.yaxis.set_minor_locator(NullLocator())


def draw_intervals(figure: Figure, intervals: Sequence[tuple[float, float]], rate: float) -> str:
    """The first of many intervals around a true win `rate`, all from 0 to 1."""
    figure.set_size_inches(7.5, 3.7)
    axes = figure.subplots()
    lows, highs = np.array(intervals).T
    caught = (lows <= rate) & (rate <= highs)
    shown = np.arange(min(INTERVALS_SHOWN, len(intervals)))
    for chosen, colour, marker, label in [
        (shown[caught[shown]], BLUE, ".", _("Catches it")),
        (shown[~caught[shown]], ORANGE, "X", _("Misses it")),
    ]:
        low, high = 100 * lows[chosen], 100 * highs[chosen]
        axes.vlines(chosen + 1, low, high, colour, linewidth=1.5)
        axes.plot(chosen + 1, (low + high) / 2, marker, color=colour, label=label)
    axes.axhline(100 * rate, color="black", label=_("True win rate"))
    axes.axhline(50, color="black", linestyle=":", label=_("Equal bots"))
    axes.set(xlim=(0, INTERVALS_SHOWN + 1), ylim=(0, 103), ylabel=_("Games won (%)"))
    axes.set_xlabel(_("The same experiment, with new luck each time"))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0)
    return _(
        "Of {count:,} intervals, {caught:.0%} catch the true rate, and {clear:.0%} lie wholly "
        "above that of equal bots. Their average margin is {margin:.1f} points.",
        count=len(intervals),
        caught=caught.mean(),
        clear=(lows > 0.5).mean(),
        margin=50 * (highs - lows).mean(),
    )


def draw_fit(figure: Figure, wins: Wins, history: Sequence[Mapping[str, float]]) -> str:
    """`history` holds the strengths after 0, 1, 2, ... rounds of fitting them to `wins`."""
    figure.set_size_inches(7.5, 3.5)
    path, by_bot, by_pair = figure.subplots(1, 3, width_ratios=[1.2, 1, 1])
    for bot, (style, colour) in zip(wins, cycle(STYLES)):
        path.plot([step[bot] for step in history], style, color=colour, label=bot.upper())
    rounds = max(ROUNDS_SHOWN, len(history) - 1)
    path.set(yscale="log", xlim=(-0.5, rounds + 0.5), ylim=(0.03, 20))
    path.set(xticks=range(0, rounds + 1, rounds // 5), xlabel=_("Rounds"), title=_("Strengths"))
    _plain_ticks(path, [0.1, 1, 10])
    path.legend(loc="upper left", ncols=3, columnspacing=0.6, handletextpad=0.3, handlelength=1.5)

    def expected(bot: str, other: str) -> float:
        games, strength = wins[bot][other] + wins[other][bot], history[-1]
        return games * strength[bot] / (strength[bot] + strength[other])

    totals = {
        bot.upper(): (sum(wins[bot].values()), sum(expected(bot, other) for other in wins[bot]))
        for bot in wins
    }
    pairs = {f"{a}–{b}".upper(): (wins[a][b], expected(a, b)) for a, b in combinations(wins, 2)}
    games = max(wins[a][b] + wins[b][a] for a, b in combinations(wins, 2))
    bot_gap = _draw_gaps(by_bot, totals, games * (len(wins) - 1), _("Each bot’s wins"))
    pair_gap = _draw_gaps(by_pair, pairs, games, _("In each match"))
    by_pair.set_xlabel(_("Wins of the first bot"))
    by_bot.legend(loc="upper right", handletextpad=0.3)
    return _(
        "The largest gap between real and expected wins is {bot:.1f} for a bot, "
        "and {pair:.1f} for a match.",
        bot=bot_gap,
        pair=pair_gap,
    )


def _draw_gaps(
    axes: Axes, rows: Mapping[str, tuple[float, float]], most: float, title: str
) -> float:
    """Real wins as bars, and expected ones as diamonds. Returns the largest gap."""
    real, expected = np.array(list(rows.values())).T
    axes.bar(list(rows), real, 0.6, color="0.78", label=_("Real"))
    axes.vlines(list(rows), real, expected, "black")
    axes.plot(list(rows), expected, "D", color="black", label=_("Expected"))
    axes.set(ylim=(0, 1.2 * most), yticks=np.linspace(0, most, 3), title=title)
    return float(np.abs(real - expected).max())
