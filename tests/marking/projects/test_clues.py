"""The clues project's checks, against lazy answers, slips, and right answers of other kinds."""

import math
import random
from itertools import combinations

import numpy as np
import pytest

from .variants import full_marks_on_secret_seeds, marks, refused, solutions


def changed(name, *changes):
    return solutions("clues", *changes)[name]


@pytest.mark.slow
def test_the_solutions_get_full_marks_on_any_seed(monkeypatch):
    full_marks_on_secret_seeds("clues", monkeypatch, 2)


def test_the_cases_worked_by_hand():
    solved = solutions("clues")
    pairs = [("we", "eat", 3), ("eat", "rice", 2), ("we", "drink", 1), ("drink", "tea", 4)]
    counts = solved["count_contexts"](pairs, ["eat", "drink"], ["we", "tea"])
    assert counts.tolist() == [[3, 0, 0, 0], [1, 0, 0, 4]]
    assert solved["ppmi"](np.array([[4, 0], [4, 8]])).round(3).tolist() == [[1, 0], [0, 0.415]]
    rows = np.array([[3, 3], [-2, -2], [1, -1]])
    best = solved["top_directions"](rows, 1, np.random.default_rng(0))
    assert np.square(rows @ best).sum() == pytest.approx(26)


SLIPS = {
    "count_contexts": [
        ("if first in row and", "elif first in row and", "after the word"),
        ("len(contexts) + column[second]", "column[second]", "Check the count of 'we'"),
        ("if first in column and", "if first and first in column and", "before the word"),
        ("column[first]] += count", "column[first]] += 1", "before the word"),
        ("    return counts\n", "    return counts.T\n", "shape"),
    ],
    "ppmi": [
        ("np.log2(", "np.log(", "base 2"),
        ("np.log2(np.maximum(ratio, 1))", "np.maximum(np.log2(ratio), 0)", "FloatingPointError"),
        ("np.where(expected > 0, expected, 1)", "expected", "FloatingPointError"),
        ("np.maximum(ratio, 1)", "np.where(ratio > 0, ratio, 1)", "is wrong"),
    ],
    "top_directions": [
        ("np.linalg.qr(stretched)[0]", "unit(stretched.T).T", "not perpendicular"),
        ("return directions", "return stretched", "length 1"),
        ("1e-5 * kept", "kept", "keep only"),
        ("return directions", "return np.linalg.svd(matrix)[2][:k].T", "ready-made"),
        ("return directions", "return np.linalg.eigh(stretch)[1][:, -k:]", "ready-made"),
    ],
    "Index": [
        ("[: budget - len(scores)]", "", "on a budget of 250"),
        ("reverse=True)[:k]", "reverse=True)[:k][::-1]", "highest score first"),
    ],
    "taboo_clues": [
        ("if not rehearsals_left:", "if False:", "only three rehearsals"),
        ("heard = guess(clues)", "heard = guess([target, *clues[:2]])", "three different words"),
        ("heard = guess(clues)", "return clues[:1] * 3", "three different words"),
    ],
}


@pytest.mark.parametrize("name, old, new, complaint", [(n, *s) for n in SLIPS for s in SLIPS[n]])
def test_a_slip_is_named(name, old, new, complaint):
    refused(name, changed(name, (old, new)), complaint)


def test_ppmi_by_loops_loses_a_mark():
    def by_loops(counts):
        rows, columns, total = counts.sum(axis=1), counts.sum(axis=0), counts.sum()
        found = np.zeros(counts.shape)
        for i, j in zip(*counts.nonzero()):
            found[i, j] = max(0, math.log2(counts[i, j] * total / rows[i] / columns[j]))
        return found

    def quietly(counts):
        with np.errstate(all="ignore"):
            pmi = np.log2(counts * counts.sum() / counts.sum(0) / counts.sum(1)[:, None])
        return np.where(pmi > 0, pmi, 0)

    assert (marks("ppmi", by_loops), marks("ppmi", quietly)) == (2, 3)


def test_only_ready_made_directions_are_refused():
    solved = changed("top_directions")

    def weighted_directions(matrix, k, rng):  # "eig" is in its name
        np.linalg.pinv(matrix)
        return solved(matrix, k, rng)

    assert marks("top_directions", weighted_directions) == 4


def test_directions_may_be_found_one_at_a_time():
    def by_deflation(rounds):
        def top_directions(matrix, k, rng):
            found = []
            for _ in range(k):
                vector = rng.normal(size=matrix.shape[1])
                for _ in range(rounds):
                    vector = matrix.T @ (matrix @ vector)
                    vector /= np.linalg.norm(vector)
                matrix = matrix - np.outer(matrix @ vector, vector)
                found.append(vector)
            return np.transpose(found)

        return top_directions

    assert [marks("top_directions", by_deflation(rounds)) for rounds in (5, 100)] == [2, 4]


class FirstRows:
    def __init__(self, matrix):
        pass

    def nearest(self, score, k, budget):
        return np.argsort(-score(range(budget)))[:k]


class InvertedFile:
    def __init__(self, matrix):
        self.leader = (matrix @ matrix[:70].T).argmax(axis=1)

    def nearest(self, score, k, budget):
        places = np.argsort(np.argsort(-score(range(70))))
        rows = np.argsort(places[self.leader], kind="stable")[: budget - 70]
        return rows[np.argsort(-score(rows))[:k]]


def test_a_better_index_earns_more():
    class Blind(FirstRows):
        def nearest(self, score, k, budget):
            return range(k)

    refused("Index", Blind, "only rows that were scored")
    refused("Index", FirstRows, "The next mark needs 15%")
    one_way = changed("Index", ("self.links[other].add(row)", "pass"))
    assert [marks("Index", index) for index in (InvertedFile, one_way)] == [2, 5]


def rehearsing(ranking, rehearsals=3):
    def taboo_clues(target, forbidden, choices, vectors, guess):
        points = np.array([vectors[word] for word in [*choices, target, *forbidden]])
        points /= np.linalg.norm(points, axis=1, keepdims=True)
        cosines = (points[:40] @ points[40:].T)[TRIPLES].sum(axis=1)
        for number, triple in enumerate(TRIPLES[ranking(cosines[:, 0], cosines[:, 1:])]):
            clues = tuple(choices[row] for row in triple)
            if number == rehearsals:
                return clues
            if set(guess(clues)) & {target, *forbidden} == {target}:
                return clues

    return taboo_clues


TRIPLES = np.array(list(combinations(range(40), 3)))


@pytest.mark.slow
def test_better_clues_earn_more():
    def margin(aim, dangers):
        return np.argsort(dangers.max(axis=1) - aim)

    rng = random.Random(0)
    nearest = rehearsing(lambda aim, dangers: np.argsort(-aim))
    at_random = rehearsing(lambda aim, dangers: rng.sample(range(len(aim)), 4))
    for lazy in (nearest, at_random):
        refused("taboo_clues", lazy, "The next mark needs 45%")
    blind, rehearsed = (marks("taboo_clues", rehearsing(margin, tries)) for tries in (0, 3))
    assert blind < rehearsed < 5
