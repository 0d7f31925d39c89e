"""How well natural clues work, and how strong and how quick the clue bots and the hints are."""

import random
import time

import wordlab as wl
from wordlab import bundled
from wordlab.clues.view import Bot

from .measure import duration


def natural_clues(language: str, play: bool) -> str:
    """How many of the held-out triples find their target at the first try."""
    vectors = wl.Vectors.load(language, play=play)
    rows = [line.split("\t") for line in bundled.lines(language, "held_out_triples.tsv")]
    playable = [
        row for row in rows if all(w in vectors for w in row) and vectors.can_answer(row[0])
    ]
    found = sum(vectors.rank(target, clues) <= 10 for target, *clues in playable)
    return f"{found} of {len(rows)} ({found / len(rows):.1%}); {len(playable)} can be played"


def borrowed(language: str, play: bool) -> str:
    """How many of the commonest words have only a stand-in, or nothing."""
    vectors = wl.Vectors.load(language, play=play)
    common = bundled.word_list(language, play=True).ranked[:20_000]
    known = [word for word in common if word in vectors]
    stand_ins = sum(vectors.stand_in(word) is not None for word in known)
    return f"{stand_ins / len(common):.1%} stand-ins, {1 - len(known) / len(common):.1%} unknown"


def level(vectors: wl.Vectors, bot: Bot) -> str:
    """How `bot` does with three tries on every second target. The others tuned the levels."""
    targets, rules = vectors.targets[1::2][:400], wl.ClueRules.party(words_per_turn=1)
    start, turns = time.process_time(), []
    for target in targets:
        game = wl.ClueGame(vectors, ["A", "B"], rules=rules, targets=[target], seed=0)
        game.play_turn(bot, random.Random(target))
        assert all(event.kind != "illegal" for event in game.history)
        turns.append([e.details["attempt"].found for e in game.history if e.kind == "clues"])
    each = duration((time.process_time() - start) / sum(map(len, turns)))
    found, at_once = sum(map(any, turns)), turns.count([True])
    return (
        f"{found / len(targets):.0%} of {len(targets)} targets, "
        f"{at_once / len(targets):.0%} at the first try, {each} a try with the referee"
    )


def main() -> None:
    for play, name in ((False, "study"), (True, "play")):
        print(f"The vectors for {name}")
        for language in ("fr", "pt"):
            print(f"  {language} natural clues: {natural_clues(language, play)}")
            print(f"  {language} 20,000 commonest words: {borrowed(language, play)}")

    french = wl.Vectors.load("fr")
    boards = {f"{code}, for play": wl.Vectors.load(code, play=True) for code in bundled.LANGUAGES}
    boards["fr, for study"] = french
    boards["fr, as a user's own, so with any word as a target"] = wl.Vectors(french, french.matrix)
    for title, vectors in boards.items():
        print(title)
        for name, bot in {**wl.clues.BOTS, "hints": wl.clues.hint}.items():
            print(f"  {name}: {level(vectors, bot)}")


if __name__ == "__main__":
    main()
