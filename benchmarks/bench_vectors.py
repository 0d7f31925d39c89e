"""Nearest words against gensim's most_similar, with exact faiss and the bare product for scale."""

import random
from importlib.util import find_spec

import numpy as np

import wordlab as wl
from wordlab.vectors import Ranking

from .measure import compare, duration, in_turns, peak_mb, timed

QUERIES = 1000
K = 10


def assert_equal(ours: list[Ranking], theirs: list[Ranking]) -> None:
    """The same words in the same order, but where float32 cannot tell two similarities apart."""
    assert len(ours) == len(theirs)
    for mine, other in zip(ours, theirs):
        assert len(mine) == len(other) == K
        assert np.allclose([v for _, v in mine], [v for _, v in other], rtol=0, atol=2e-6)
    same = sum([w for w, _ in a] == [w for w, _ in b] for a, b in zip(ours, theirs))
    assert same >= 0.99 * len(ours), same


def enlarged(vectors: wl.Vectors, times: int) -> wl.Vectors:
    """`vectors` and noisy copies of them: real enough to time a search."""
    matrix = np.tile(vectors.matrix, (times, 1))
    noise = np.random.default_rng(0).standard_normal(matrix.shape, np.float32)
    matrix += noise * (0.5 * matrix.std(axis=1, keepdims=True))
    return wl.Vectors([f"{word}{n}" for n in range(times) for word in vectors.words], matrix)


def race(vectors: wl.Vectors, singles: int, rounds: int) -> None:
    print(f"\n{len(vectors):,} rows of {vectors.matrix.shape[1]}, three clues a query, k={K}")
    rng = random.Random(0)
    queries = [rng.sample(vectors.words, 3) for _ in range(QUERIES)]
    keyed = vectors.to_gensim()
    # gensim scales each clue to length 1, as unit=True does. Both work out their norms once, here.
    assert_equal([vectors.nearest(queries[0], unit=True)], [keyed.most_similar(queries[0])])

    few = queries[:singles]
    (one, _), (their_one, _) = in_turns(
        lambda: [vectors.nearest(query, unit=True) for query in few],
        lambda: [keyed.most_similar(query) for query in few],
        rounds=7,
    )
    compare("one query", one / singles, "gensim", their_one / singles, target=1)

    (many, answers), (loop, expected) = in_turns(
        lambda: vectors.nearest_many(queries, unit=True),
        lambda: [keyed.most_similar(query) for query in queries],
        rounds=rounds,
    )
    assert_equal(answers, expected)
    compare(f"{QUERIES:,} queries", many, "gensim's loop", loop, target=4)

    units = keyed.get_normed_vectors()
    points = np.array([keyed.get_mean_vector(query, post_normalize=True) for query in queries])
    scores = np.empty((QUERIES, len(units)), np.float32)
    product, _ = timed(lambda: np.matmul(points, units.T, out=scores))
    compare("  the bare matrix product", product, "gensim's loop", loop)
    if find_spec("faiss"):
        import faiss

        index = faiss.IndexFlatIP(units.shape[1])
        index.add(units)
        seconds, (values, rows) = timed(lambda: index.search(points, K + 3))
        found = [
            [(vectors.words[r], v) for r, v in zip(*line) if vectors.words[r] not in query][:K]
            for query, *line in zip(queries, rows, values)
        ]
        assert_equal(answers, found)
        compare("  exact faiss, from points to row numbers", seconds, "gensim's loop", loop)
    else:
        print("  exact faiss: not installed (make bench installs it)")

    euclidean, _ = timed(lambda: vectors.nearest_many(queries, metric="euclidean"))
    print(f"  by Euclidean distance, which gensim lacks: {duration(euclidean)}")
    for times in (1, 5):
        peak = peak_mb(lambda: vectors.nearest_many(queries * times))  # noqa: B023
        whole = times * scores.nbytes / 1e6
        print(
            f"memory for {times * QUERIES:,} queries: {peak:.0f} MB (all scores: {whole:,.0f} MB)"
        )


def main() -> None:
    french = wl.Vectors.load("fr")
    race(french, singles=100, rounds=7)
    race(enlarged(french, 10), singles=15, rounds=3)


if __name__ == "__main__":
    main()
