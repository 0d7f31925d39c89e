"""Answers to the exercises of chapters 5 and 6."""

import heapq
from itertools import takewhile

import numpy as np
from numpy.linalg import norm
from scipy.spatial.distance import cosine

import wordlab as wl

from .answers import right, wrong


def odd(measure):
    return lambda table: min(table, key=lambda w: sum(measure(table[w], v) for v in table.values()))


def duel(inside):
    def duel_at_k(ranks_a, ranks_b, k):
        a, b = inside(np.array(ranks_a), k), inside(np.array(ranks_b), k)
        return [(a & ~b).sum(), (b & ~a).sum()]

    return duel_at_k


def turn(results, tries, limit):
    misses = np.cumsum(np.logical_not(results))
    return min(limit, np.array(results)[misses < tries].sum())


def turn_with_fresh_tries(results, tries, limit):
    text = "".join("ny"[result] for result in results)
    return min(limit, text.split("n" * tries)[0].count("y"))


def seats(finish, players):
    chances, alive = [0] * players, 1.0
    for done, hazard in enumerate(finish):
        hazard /= 1 - finish[:done].sum()
        for seat in range(players):
            chances[seat] += alive * hazard
            alive *= 1 - hazard
    return chances


def giver(among=2000, relatives=False, learns=True):
    def bot(view, rng):
        vectors, allowed = view.vectors, set(view.vectors.words[:among])
        near = [word for word, _ in vectors.nearest(view.target, k=600) if word in allowed]
        near = [word for word in near if relatives or not wl.clues.related(word, view.target)]
        return None if view.tried and learns or len(near) < 3 else " ".join(near[:3])

    return bot


def one_at_a_time(scores, k):
    for _ in range(k):
        yield (row := scores.argmax())
        scores[row] = -np.inf


def sorted_in_place(scores, k):
    pairs = [(-score, row) for row, score in enumerate(scores)]
    pairs.sort()
    return [row for _, row in pairs[:k]]


RIGHT = [
    ("odd_one_out", odd(lambda u, v: u @ v / norm(u) / norm(v))),
    ("odd_one_out", odd(lambda u, v: 1 - cosine(u, v))),  # a helper, and no solver
    ("top_rows", lambda scores, k: heapq.nlargest(k, range(len(scores)), key=scores.__getitem__)),
    ("top_rows", one_at_a_time),
    ("duel_at_k", duel(np.less_equal)),
    ("remove_direction", lambda m, d: [row - row @ d / norm(d) ** 2 * d for row in m]),
    ("remove_direction", lambda m, d: m @ (np.eye(len(d)) - np.outer(d, d) / (d @ d))),
    ("words_in_turn", turn),
    ("seat_chances", seats),
    ("my_clue_giver", giver()),
]
WRONG = [
    ("top_rows", lambda scores, k: np.argsort(-scores)[:k], "sorts all"),
    ("top_rows", lambda scores, k: np.argsort(-np.array(scores))[:k], "sorts all"),
    ("top_rows", lambda s, k: sorted(range(len(s)), key=lambda i: -s[i])[:k], "sorts all"),
    ("top_rows", sorted_in_place, "sorts all"),
    ("my_clue_giver", wl.clues.hint, "Write it yourself"),
    ("odd_one_out", odd(np.dot)),
    ("odd_one_out", odd(lambda u, v: -norm(u - v))),
    ("odd_one_out", lambda table: list(table)[-1]),
    ("top_rows", lambda scores, k: np.argsort(scores)[-k:]),
    ("top_rows", lambda scores, k: np.sort(scores)[::-1][:k]),
    ("top_rows", lambda scores, k: np.argpartition(-scores, k - 1)[:k]),
    ("top_rows", lambda scores, k: np.argsort(-abs(scores))[:k]),
    ("duel_at_k", duel(np.less)),
    ("duel_at_k", lambda a, b, k: (sum(np.less(a, b)), sum(np.less(b, a)))),
    ("remove_direction", lambda m, d: m - np.outer(m @ d, d)),
    ("remove_direction", lambda m, d: m - d),
    ("remove_direction", lambda m, d: m * 0),
    ("words_in_turn", turn_with_fresh_tries),
    ("words_in_turn", lambda results, tries, limit: turn(results, tries, 99)),
    ("words_in_turn", lambda results, tries, limit: len(list(takewhile(bool, results)))),
    ("seat_chances", lambda finish, players: [1 / players] * players),
    ("seat_chances", lambda finish, players: seats(finish, players)[::-1]),
    ("seat_chances", lambda finish, players: seats(finish, 2)),
    ("my_clue_giver", giver(among=30_000)),
    ("my_clue_giver", giver(relatives=True)),
    ("my_clue_giver", giver(learns=False)),
    ("my_clue_giver", lambda view, rng: None),
    ("my_clue_giver", lambda view, rng: None if view.tried else ["the", "of", "and"]),
]


def by_gensim(scores, k):
    from gensim import matutils

    return matutils.argsort(scores, k, reverse=True)


BANK = [right(*entry) for entry in RIGHT] + [wrong(*entry) for entry in WRONG]
BANK += [wrong("top_rows", by_gensim, "without gensim")]
