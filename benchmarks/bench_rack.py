"""The rack solver against the classic scan and a plain Python trie, on the French list."""

import os
import random
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

import wordlab as wl
from wordlab.rack.ranking import saved_rank

from .measure import compare, duration, in_turns, peak_mb, timed

Answer = tuple[str | None, int]
Trie = dict[str, Any]
RACKS = 30


def classic_scan(ranking: list[tuple[str, int]], rack: str) -> Answer:
    """The first word of the ranking that fits. It gives up on a word at its first missing tile."""
    for word, points in ranking:
        for letter in word:
            if word.count(letter) > rack.count(letter):
                break
        else:
            return word, points
    return None, 0


def make_trie(words: tuple[str, ...]) -> Trie:
    root: Trie = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    return root


def trie_search(root: Trie, worth: dict[str, int], rack: str, blanks: int = 0) -> Answer:
    """Follow every branch that the tiles allow, and keep the best word met."""
    tiles = dict(Counter(rack))
    found = []

    def walk(node: Trie, points: int, blanks: int) -> None:
        for letter, child in node.items():
            if not letter:
                found.append((-points, len(child), child))
            elif tiles.get(letter):
                tiles[letter] -= 1
                walk(child, points + worth[letter], blanks)
                tiles[letter] += 1
            elif blanks:
                walk(child, points, blanks - 1)

    walk(root, 0, blanks)
    return (min(found)[2], -min(found)[0]) if found else (None, 0)


def deal(lexicon: wl.Lexicon, size: int) -> list[str]:
    """Racks drawn by the letters' frequency in the list."""
    rng, totals = random.Random(size), lexicon.index.totals
    return ["".join(rng.choices([*totals], [*totals.values()], k=size)) for _ in range(RACKS)]


def race(
    solver: wl.RackSolver,
    size: int,
    name: str,
    peer: Callable[[str], Answer],
    *,
    blanks: int = 0,
    target: float | None = None,
) -> None:
    def solve(rack: str) -> Answer:
        play = solver.best(rack, blanks=blanks)
        return play.word, play.points

    racks = deal(solver.lexicon, size)
    (ours, plays), (theirs, answers) = in_turns(
        lambda: [solve(rack) for rack in racks],
        lambda: [peer(rack) for rack in racks],
        rounds=5,
    )
    assert plays == answers
    task = f"rack of {size}" + (f" and {blanks} blanks" if blanks else "")
    compare(task, ours / RACKS, name, theirs / RACKS, target)


def start_up(lexicon: wl.Lexicon, values: wl.LetterValues) -> None:
    """Time the saved ranking in a cache folder of its own: empty first, then filled."""

    def cold(work: Callable[[], object]) -> object:
        with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, WORDLAB_CACHE=empty):
            return work()

    def ranking() -> bytes:
        return saved_rank(lexicon.words, values).tobytes()

    def first_answer() -> wl.RackWord:
        return wl.RackSolver(lexicon, values).best("pothier")

    for task, work in (("ranking", ranking), ("new solver and first answer", first_answer)):
        slow, computed = timed(partial(cold, work))
        work()
        quick, read = timed(work)
        assert read == computed
        compare(f"{task}, warm", quick, "cold", slow)


def main() -> None:
    lexicon, values = wl.Lexicon.load("fr"), wl.LetterValues.load("fr")
    print(f"{len(lexicon):,} words; mean time a rack over {RACKS} racks, indexes already built")
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, WORDLAB_CACHE=folder):
        start_up(lexicon, values)
        solver = wl.RackSolver(lexicon, values)
        indexing, _ = timed(lambda: wl.RackSolver(lexicon, values).playable("e" * 99))
        memory = peak_mb(lambda: wl.RackSolver(lexicon, values).playable("e" * 99))
    building, root = timed(lambda: make_trie(lexicon.words), repeat=1)
    print(
        f"whole index: {duration(indexing)}, peak {memory:.0f} MB; "
        f"trie: {duration(building)}, peak {peak_mb(lambda: make_trie(lexicon.words)):.0f} MB"
    )

    scored = [(word, values.score(word)) for word in lexicon]
    ranking = sorted(scored, key=lambda pair: (-pair[1], len(pair[0]), pair[0]))
    assert ranking == solver.ranking()
    # Fresh strings, laid out in the order of the scan, as if just read from the saved file.
    ranking = [(word.encode().decode(), points) for word, points in ranking]
    scan, trie = partial(classic_scan, ranking), partial(trie_search, root, dict(values))
    for size in (7, 12, 20):
        race(solver, size, "classic scan", scan, target=300 if size < 20 else None)
    for size in (7, 12, 20):
        race(solver, size, "trie", trie, target=10 if size == 20 else None)
    for size in (7, 12):
        race(solver, size, "trie", partial(trie, blanks=2), blanks=2)


if __name__ == "__main__":
    main()
