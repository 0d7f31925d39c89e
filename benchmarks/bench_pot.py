"""The letter pot: legal moves against a plain scan, games a second, and two processes."""

import multiprocessing
import random
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations

import wordlab as wl
from wordlab.pot import BOTS, PotView

from .measure import compare, duration, timed


def plain_scan(view: PotView, counted: list[tuple[str, Counter[str]]]) -> list[wl.Move]:
    """Try every word of the list, whose letters have been counted beforehand."""
    table = sorted((seat, word) for seat, hand in enumerate(view.hands) for word in hand)
    pot, found = Counter(view.pot), []
    ways = [((), Counter[str](), 0), *(((e,), Counter(e[1]), e[0] == view.seat) for e in table)]
    sources = [(uses, own, own + pot, own.total() + grow) for uses, own, grow in ways]
    for a, b in combinations(table, 2):
        if view.seat in (a[0], b[0]):
            both = Counter(a[1] + b[1])
            sources.append(((a, b), both, both, both.total()))
    lengths = range(view.rules.min_length, max(len(word) for word, _ in counted) + 1)
    fitting = {n: [s for s in sources if s[3] <= n <= s[2].total()] for n in lengths}
    for word, letters in counted:
        for uses, needed, allowed, _ in fitting.get(len(word), ()):
            if letters <= allowed and needed <= letters and word not in view.played:
                found.append((word, uses))
    return [wl.Move(word, uses) for word, uses in sorted(found)]


def positions(lexicon: wl.Lexicon, bots: tuple[str, str], count: int) -> list[PotView]:
    """`count` positions, taken at random from the turns of ten games."""
    rng, seen = random.Random(0), []
    for seed in range(10):
        game = wl.PotGame(lexicon, ["a", "b"], seed=seed)
        while not game.over:
            seen.append(game.view())
            game.play_turn(BOTS[bots[game.seat]], rng)
    return rng.sample(seen, count)


def each(find: Callable[[PotView], list[wl.Move]], views: list[PotView]) -> list[list[wl.Move]]:
    return [find(view) for view in views]


def moves(lexicon: wl.Lexicon) -> None:
    seconds, _ = timed(lambda: lexicon.index.anagrams, repeat=1)
    print(f"Indexing {len(lexicon):,} words, once: {duration(seconds)}")
    counted = [(word, Counter(word)) for word in lexicon]
    for bots in [("greedy", "planner"), ("r2d2", "r2d2"), ("glados", "glados")]:
        views = positions(lexicon, bots, 4)
        ours, fast = timed(partial(each, PotView.legal_moves, views))
        theirs, plain = timed(partial(each, partial(plain_scan, counted=counted), views), repeat=1)
        assert fast == plain
        pot = sum(len(view.pot) for view in views) / len(views)
        task = f"legal_moves, {' v '.join(bots)} (pot of {pot:.0f})"
        compare(task, ours / len(views), "plain scan", theirs / len(views), target=500)


def games(lexicon: wl.Lexicon) -> None:
    for name, count in [("glados", 100), ("r2d2", 100), ("greedy", 100), ("planner", 20)]:
        bots = {name: BOTS[name], "opponent": BOTS["greedy"]}
        play = partial(wl.tournament, lexicon, bots, games=count, progress=False)
        print(f"{name} against greedy: {count / timed(play, repeat=1)[0]:.1f} games a second")

    bots = {name: BOTS[name] for name in ("glados", "r2d2", "greedy")}
    league = partial(wl.tournament, lexicon, bots, games=400, progress=False)
    alone, serial = timed(league, repeat=1)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for state in ("starting", "already started"):
            seconds, shared = timed(partial(league, executor=pool), repeat=1)
            assert shared.games.equals(serial.games)
            compare(f"1,200 games on two processes, {state}", seconds, "one process", alone)


def main() -> None:
    lexicon = wl.Lexicon.load("fr")
    moves(lexicon)
    games(lexicon)


if __name__ == "__main__":
    main()
