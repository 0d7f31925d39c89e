"""Loading files: vectors against gensim, and how time and memory grow with the input."""

import gzip
import multiprocessing
import string
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, product
from pathlib import Path

import numpy as np

import wordlab as wl
from wordlab.text import closest

from .measure import compare, duration

DIMENSIONS = 300


def words(count: int) -> list[str]:
    """Distinct words of eight letters, one in four with an accent."""
    stems = islice(product(string.ascii_lowercase, repeat=5), count)
    return ["".join(stem) + ("ons" if i % 4 else "ées") for i, stem in enumerate(stems)]


def write_vectors(path: Path, rows: int, binary: bool) -> None:
    pool = np.random.default_rng(0).normal(0, 0.1, (1000, DIMENSIONS)).astype("<f4")
    bodies = [r.tobytes() if binary else " ".join(f"{x:.4f}" for x in r).encode() for r in pool]
    with path.open("wb") as file:
        file.write(b"%d %d\n" % (rows, DIMENSIONS))
        file.writelines(
            b"%b %b\n" % (w.encode(), bodies[i % 1000]) for i, w in enumerate(words(rows))
        )


def write_words(path: Path, count: int, counted: bool) -> None:
    with path.open("w", encoding="utf-8") as file:
        for i, word in enumerate(words(count)):
            file.write(f"{word},{i * 7919 % 100_003}\n" if counted else f"{word}\n")


def high_water() -> float:
    """The most memory that this process has held, in MB; nan where the system does not say."""
    if sys.platform != "linux":
        return float("nan")
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def load(loader: str, path: Path) -> tuple[float, float]:
    if loader == "gensim":
        from gensim.models import KeyedVectors
    before, start = high_water(), time.perf_counter()
    if loader == "gensim":
        KeyedVectors.load_word2vec_format(path, binary=path.suffix == ".bin")
    else:
        getattr(wl, loader).load(path)
    return time.perf_counter() - start, high_water() - before


def cost(loader: str, path: Path, repeat: int = 1) -> tuple[float, float]:
    """The seconds and peak MB of a load, at best. Each runs in a fresh process."""
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        return min(pool.submit(load, loader, path).result() for _ in range(repeat))


def refusal(path: Path) -> float:
    """The seconds that it takes to refuse an oversized list."""
    start = time.process_time()
    try:
        wl.Lexicon.load(path)
    except wl.BadFile:
        return time.process_time() - start
    raise AssertionError("the list was loaded")


def growth(task: str, count: int, usual: tuple[float, float], large: tuple[float, float]) -> None:
    print(
        f"{task}: {count:,} in {duration(usual[0])} and {usual[1]:,.0f} MB, "
        f"{10 * count:,} in {duration(large[0])} and {large[1]:,.0f} MB "
        f"(time x{large[0] / usual[0]:.1f}, memory x{large[1] / usual[1]:.1f})"
    )


def did_you_mean() -> None:
    """The slowest kind of suggestion: a word of the commonest length, in the longest list."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA_py

    french, typed = wl.Lexicon.load("fr").words, "maisonete"
    start = time.process_time()
    closest(typed, french)
    middle = time.process_time()
    process.extract(typed, french, scorer=OSA_py.distance, score_cutoff=2)
    compare("did you mean", middle - start, "rapidfuzz in Python", time.process_time() - middle, 1)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # gensim takes most of a minute over the larger text file, so it gets the smaller.
        for kind, name, raced in ("text", "v.vec", 20_000), ("binary", "v.bin", 200_000):
            path, costs = Path(folder, name), []
            for rows in 20_000, 200_000:
                write_vectors(path, rows, kind == "binary")
                costs.append(cost("Vectors", path, 3 if kind == "binary" else 1))
                if rows == raced:
                    theirs = cost("gensim", path, 3 if kind == "binary" else 1)[0]
                    compare(f"{rows:,} x {DIMENSIONS}, {kind}", costs[-1][0], "gensim", theirs, 1)
            share = costs[1][1] / (rows * DIMENSIONS * 4 / 1e6)
            print(f"  peak memory at {rows:,} rows: {share:.2f} times the matrix (at most 2.5)")
            growth("  rows", 20_000, *costs)
            path.unlink()
        for kind, usual in ("one word a line", 500_000), ("CSV with frequencies", 100_000):
            path, costs = Path(folder, "words"), []
            for count in usual, 10 * usual:
                write_words(path, count, kind.startswith("CSV"))
                costs.append(cost("Lexicon", path))
            growth(kind, usual, *costs)
        path.write_bytes(gzip.compress(b"lion\n" * 29_900_000))
        print(f"a gzip of one word on 29.9 million lines is refused in {duration(refusal(path))}")
    did_you_mean()


if __name__ == "__main__":
    main()
