"""Answers to the stages of the clues project."""

import heapq
import math
import random
from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np

from .answers import Changed, costly, right, slips, wrong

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
        ("return directions", "return np.linalg.svd(matrix)[2][:k].T", "without numpy.linalg"),
        ("return directions", "return np.linalg.eigh(stretch)[1][:, -k:]", "without numpy.linalg"),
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


def rehearsing(ranking):
    def taboo_clues(target, forbidden, choices, vectors, guess):
        points = np.array([vectors[word] for word in [*choices, target, *forbidden]])
        points /= np.linalg.norm(points, axis=1, keepdims=True)
        cosines = (points[:40] @ points[40:].T)[TRIPLES].sum(axis=1)
        for number, triple in enumerate(TRIPLES[ranking(cosines[:, 0], cosines[:, 1:])]):
            clues = tuple(choices[row] for row in triple)
            if number == 3:
                return clues
            if set(guess(clues)) & {target, *forbidden} == {target}:
                return clues

    return taboo_clues


TRIPLES = np.array(list(combinations(range(40), 3)))


def by_cells(pairs, words, contexts):
    counts = Counter({(first, second): count for first, second, count in pairs})
    return [[counts[c, w] for c in contexts] + [counts[w, c] for c in contexts] for w in words]


def by_squaring(matrix, k, rng):
    """Two rounds at a time, with Gram and Schmidt's method by hand."""
    np.linalg.pinv(matrix)  # it uses an SVD, but gives none
    stretch, found = (
        np.linalg.matrix_power(matrix.T @ matrix, 2),
        rng.normal(size=(k, len(matrix.T))),
    )
    for _ in range(60):
        found = found @ stretch
        for row in range(k):
            found[row] -= found[:row].T @ (found[:row] @ found[row])
            found[row] /= np.linalg.norm(found[row])
    return found.T


class Blind(FirstRows):
    def nearest(self, score, k, budget):
        return range(k)


class Lazy:
    """A graph in networkx. It scores a row at a time: the one with the best neighbours."""

    def __init__(self, matrix):
        matrix = matrix.astype(np.float32)
        self.graph = nx.Graph()
        for row, cosines in enumerate(matrix @ matrix.T):
            self.graph.add_edges_from((row, int(n)) for n in np.argpartition(-cosines, 13)[:13])
        self.links = nx.to_dict_of_lists(self.graph)

    def nearest(self, score, k, budget):
        scores, hope, heap = {}, Counter(), [(-1, row) for row in range(15)]
        while len(scores) < budget:
            if (row := heapq.heappop(heap)[1]) not in scores:
                scores[row] = score([row])[0]
                for other in self.links[row]:
                    hope[other] += max(scores[row], 0) ** 5
                    heapq.heappush(heap, (-hope[other], other))
        return heapq.nlargest(k, scores, key=scores.get)


def margin(aim, dangers):
    return np.argsort(dangers.max(axis=1) - aim)


def at_random(aim, dangers):
    return random.Random(float(aim[0])).sample(range(len(aim)), 4)


BY_INDEX = "row[second], column[first]", "words.index(second), column[first]"
BANK = [
    *slips(SLIPS),
    right("count_contexts", by_cells),
    costly("count_contexts", Changed(*BY_INDEX), 1, "`index`"),
    right("ppmi", quietly),
    costly("ppmi", by_loops, 2, "50 or fewer"),
    right("top_directions", by_squaring),
    right("top_directions", by_deflation(200)),
    costly("top_directions", by_deflation(5), 2, "99.9%"),
    right("Index", Lazy),
    costly("Index", InvertedFile, 2),
    costly("Index", Changed("self.links[other].add(row)", "pass"), 5),
    wrong("Index", Blind, "only rows that were scored"),
    wrong("Index", FirstRows, "The next mark needs 15%"),
    right("taboo_clues", Changed("[:500]", "[:1500]", "k=300", "k=400")),
    costly("taboo_clues", rehearsing(margin), 3),
    wrong("taboo_clues", rehearsing(lambda aim, dangers: np.argsort(-aim)), "45%", slow=True),
    wrong("taboo_clues", rehearsing(at_random), "45%", slow=True),
]
