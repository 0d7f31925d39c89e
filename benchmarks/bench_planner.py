"""The planner's strength and speed, over 400 games a match. It takes about fifteen minutes.

Name matches to play only those: python -m benchmarks.bench_planner fr:rival en:greedy ideas
"""

import sys
from itertools import pairwise

import wordlab as wl
from wordlab.pot import BOTS, Planner

from .rival import Rival

GAMES = 400
SEED = "benchmark"  # never tune on these games
TARGETS = {
    "fr:glados": 0.98,
    "fr:r2d2": 0.98,
    "fr:greedy": 0.93,
    "en:greedy": 0.88,
    "pt:greedy": 0.88,
    "fr:rival": 2 / 3,
    "en:rival": 2 / 3,
    "pt:rival": 2 / 3,
}
SLOWEST_MS = 200  # for 99% of the moves


def strength(match: str) -> None:
    language, name = match.split(":")
    lexicon = wl.Lexicon.load(language)
    opponent = Rival(lexicon) if name == "rival" else BOTS[name]
    bots = {"planner": BOTS["planner"], name: opponent}
    result = wl.tournament(lexicon, bots, games=GAMES, seed=SEED, progress=False)
    assert not result.interrupted and "planner" not in set(result.problems["bot"])
    rate, (low, high) = result.win_rate("planner", name), result.interval("planner", name)
    time = result.timing.loc["planner"]
    met = rate >= TARGETS[match] and time.p99_ms < SLOWEST_MS
    print(
        f"{match}: won {rate:.1%} ({low:.1%} to {high:.1%}); a move takes {time.mean_ms:.1f} "
        f"ms, 99% under {time.p99_ms:.0f} ms (targets {TARGETS[match]:.0%} and {SLOWEST_MS} "
        f"ms: {'met' if met else 'MISSED'})",
        flush=True,
    )
    if name == "rival":
        bots = {"rival": opponent, "greedy": BOTS["greedy"]}
        result = wl.tournament(lexicon, bots, games=GAMES, seed=SEED, progress=False)
        print(f"  the rival itself wins {result.win_rate(*bots):.1%} against greedy")


def ideas() -> None:
    """Turn the planner's ideas on one at a time. Each version plays the one before it."""
    versions = {
        "none": Planner(protect=False, redraw=False, deny=False, depth=1),
        "protect": Planner(redraw=False, deny=False, depth=1),
        "redraw": Planner(deny=False, depth=1),
        "deny": Planner(depth=1),
        "depth": Planner(),
    }
    for before, idea in pairwise(versions):
        bots = {name: versions[name] for name in (idea, before)}
        result = wl.tournament(wl.Lexicon.load("fr"), bots, games=GAMES, seed=SEED, progress=False)
        rate, (low, high) = result.win_rate(idea, before), result.interval(idea, before)
        print(f"fr, adding {idea}: won {rate:.1%} ({low:.1%} to {high:.1%})", flush=True)


def main() -> None:
    for match in sys.argv[1:] or [*TARGETS, "ideas"]:
        if match == "ideas":
            ideas()
        else:
            strength(match)


if __name__ == "__main__":
    main()
