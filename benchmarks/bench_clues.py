"""How well natural clues work, and how strong and how quick the clue bots and the hints are."""

import random
import time
from collections.abc import Iterator
from itertools import product
from statistics import fmean

import wordlab as wl
from wordlab import bundled
from wordlab.clues.view import Bot
from wordlab.vectors import COMBINES, METRICS
from wordlab.vectors.search import to_unit

from .measure import duration


def table(language: str, name: str) -> list[list[str]]:
    return [line.split("\t") for line in bundled.lines(language, name)]


def natural_clues(vectors: wl.Vectors, language: str) -> Iterator[str]:
    """How many of the test triples find their target at the first try, under each setting."""
    rows = table(language, "test_triples.tsv")
    playable = [
        row for row in rows if all(w in vectors for w in row) and vectors.can_answer(row[0])
    ]
    yield f"{len(playable)} of {len(rows)} triples can be played"
    clues = [row[1:] for row in playable]
    usual = vectors.nearest_many(clues)
    for metric, combine in product(METRICS, COMBINES):
        rankings = vectors.nearest_many(clues, metric=metric, combine=combine)
        found = sum(row[0] in dict(ranking) for row, ranking in zip(playable, rankings))
        changed = sum(dict(a).keys() != dict(b).keys() for a, b in zip(usual, rankings))
        yield (
            f"{metric}, {combine}: {found / len(rows):.1%} found; "
            f"other words than by cosine in {changed / len(playable):.0%} of the tries"
        )


def leaks(vectors: wl.Vectors, language: str) -> str:
    """How near are two words that only English confuses?"""
    rows = table(language, "homonyms.tsv")
    pairs = [(a, b) for a, b, _ in rows if a in vectors and b in vectors]
    cosines = [to_unit(vectors[a]) @ to_unit(vectors[b]) for a, b in pairs]
    near = sum(
        vectors.key(b) in dict(vectors.nearest(a)) or vectors.key(a) in dict(vectors.nearest(b))
        for a, b in pairs
    )
    return (
        f"{len(pairs)} pairs of homonyms: a mean cosine of {fmean(cosines):.2f}, "
        f"and {near} where one is among the other's ten nearest"
    )


def borrowed(vectors: wl.Vectors, language: str) -> str:
    """How many of the commonest words have only a stand-in, or nothing."""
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
    for language, play in product(bundled.LANGUAGES, (False, True)):
        vectors = wl.Vectors.load(language, play=play)
        print(language, "for play" if play else "the model's own")
        for line in natural_clues(vectors, language):
            print(f"  {line}")
        print(f"  20,000 commonest words: {borrowed(vectors, language)}")
        if language != "en":
            print(f"  {leaks(vectors, language)}")

    french = wl.Vectors.load("fr")
    boards = {f"{code}, for play": wl.Vectors.load(code, play=True) for code in bundled.LANGUAGES}
    boards["fr, the model's own"] = french
    boards["fr, as a user's own, so with any word as a target"] = wl.Vectors(french, french.matrix)
    for title, vectors in boards.items():
        print(title)
        for name, bot in {**wl.clues.BOTS, "hints": wl.clues.hint}.items():
            print(f"  {name}: {level(vectors, bot)}")


if __name__ == "__main__":
    main()
