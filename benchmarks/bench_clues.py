"""How strong and how quick the clue bots and the hints are, in games played by the engine."""

import random
import time
from collections import Counter

import wordlab as wl
from wordlab import bundled
from wordlab.clues.game import Bot

from .measure import duration

GAMES = 50
AIMS = {"easy": 0.30, "medium": 0.55, "hard": 0.80}


def play(vectors: wl.Vectors, bot: Bot, seed: int) -> wl.ClueGame:
    game = wl.ClueGame(vectors, ["A", "B"], rules=wl.ClueRules.party(), seed=seed)
    rng = random.Random(seed)
    while not game.over:
        game.play_turn(bot, rng)
    return game


def level(vectors: wl.Vectors, bot: Bot) -> tuple[float, str]:
    """The share of the targets shown that `bot` finds before its turn ends, and a line about it."""
    start, count = time.perf_counter(), Counter[str]()
    for seed in range(GAMES):
        for event in play(vectors, bot, seed).history:
            count[event.kind] += 1
            count["found"] += event.kind == "clues" and event.details["attempt"].found
    assert not count["illegal"]
    share = count["found"] / count["target"]
    each = duration((time.perf_counter() - start) / count["clues"])
    return share, (
        f"{share:.0%} of {count['target']:,} targets, "
        f"{count['found'] / count['clues']:.0%} of tries, {each} a try with the referee"
    )


def main() -> None:
    print(f"Party rules, {GAMES} games for each line")
    for language in bundled.LANGUAGES:
        vectors = wl.Vectors.load(language)
        for name, bot in wl.clues.BOTS.items():
            share, line = level(vectors, bot)
            off = 100 * (share - AIMS[name])
            print(f"{language} {name}: {line} ({off:+.0f} points from its aim, {AIMS[name]:.0%})")
        print(f"{language} hints: {level(vectors, wl.clues.hint)[1]}")

    french = wl.Vectors.load("fr")
    unnamed = wl.Vectors(french.words, french.matrix)
    print("The French vectors as a user's own, with no language and so with any word as a target")
    for name, bot in wl.clues.BOTS.items():
        print(f"   {name}: {level(unnamed, bot)[1]}")


if __name__ == "__main__":
    main()
