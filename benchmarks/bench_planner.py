"""The planner's strength and speed, over 400 games a match. It takes about ten minutes.

Name matches to play only those: python -m benchmarks.bench_planner fr:rival en:greedy
"""

import sys

import wordlab as wl
from wordlab.pot import BOTS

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


def main() -> None:
    for match in sys.argv[1:] or TARGETS:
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


if __name__ == "__main__":
    main()
