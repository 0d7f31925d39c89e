"""Answers to the exercises of chapters 1 and 2."""

import heapq
import re
import string
from collections import Counter
from functools import cache
from itertools import combinations, permutations

import networkx as nx

import wordlab as wl

from .answers import right, wrong


def away(a, b):
    return sum(x != y for x, y in zip(a, b))


def trials(word, letters=string.ascii_lowercase):
    return [word[:i] + c + word[i + 1 :] for i in range(len(word)) for c in letters]


def sizes(words):
    return Counter((i, w[:i], w[i + 1 :]) for w in words for i in range(len(w))).values()


def pieces(graph, gone=None):
    left, count = set(graph) - {gone}, 0
    while left:
        ring, count = {left.pop()}, count + 1
        while ring := {other for word in ring for other in graph[word]} & left:
            left -= ring
    return count


def search(neighbors, start, goal, banned, take=0, mark=True, order=list):
    paths, seen = [[start]], {start, *banned}
    while paths:
        path = paths.pop(take)
        if path[-1] == goal:
            return path
        for word in order(neighbors(path[-1])):
            if word not in seen:
                paths.append([*path, word])
                seen.update([word] * mark)


def best_first(cost, mark=True, returns=True, parents=True, frontier=True):
    def steps(neighbors, start, goal):
        heap, seen = [(0, [start])], {start}
        while heap:
            path = heapq.heappop(heap)[1]
            parent = path[-2] if parents and path[1:] else None
            yield wl.Step(path[-1], parent, [way[-1] for _, way in heap if frontier])
            if path[-1] == goal:
                return path if returns else None
            for word in neighbors(path[-1]):
                if word not in seen:
                    seen.update([word] * mark)
                    heapq.heappush(heap, (cost(len(path), away(word, goal)), [*path, word]))

    return steps


def ways(neighbors, start, goal, combine=lambda old, more: old + more):
    ring, seen = {start: 1}, {start}
    while ring and goal not in ring:
        following = Counter()
        for word, count in ring.items():
            for other in set(neighbors(word)) - seen:
                following[other] = combine(following[other], count)
        ring = following
        seen.update(ring)
    return ring.get(goal, 0)


def by_low_points(graph):
    """Hopcroft and Tarjan's one search."""
    depth, cuts = {}, set()

    def low(word, level):
        depth[word] = lowest = level
        branches = 0
        for other in graph[word]:
            if other in depth:
                lowest = min(lowest, depth[other])
            else:
                lowest = min(lowest, below := low(other, level + 1))
                branches += below >= level
        if branches > (level == 0):
            cuts.add(word)
        return lowest

    for word in graph:
        if word not in depth:
            low(word, 0)
    return sorted(cuts)


def by_letters(word, known):
    found = []
    for place in range(len(word)):
        for letter in string.ascii_lowercase:
            letters = list(word)
            letters[place] = letter
            other = ""
            for one in letters:
                other += one
            if other != word and other in known:
                found.append(other)
    return found


def backwards(neighbors, start, goal):
    """Distances first, then a recursion with a memory."""
    steps, waiting = {goal: 0}, [goal]
    for word in waiting:
        for other in neighbors(word):
            if other not in steps:
                steps[other] = steps[word] + 1
                waiting.append(other)

    @cache
    def count(word):
        nearer = [other for other in neighbors(word) if steps[other] < steps[word]]
        return sum(count(other) for other in nearer) if word != goal else 1

    return count(start) if start in steps else 0


def by_networkx(neighbors, start, goal, banned):
    waiting, graph = [start], {}
    for word in waiting:
        if word not in graph:
            graph[word] = [other for other in neighbors(word) if other not in banned]
            waiting += graph[word]
    return nx.shortest_path(nx.Graph(graph), start, goal) if goal in graph else None


def by_regex(word, known):
    pattern = re.compile("|".join(trials(word, ".")))
    return set(filter(pattern.fullmatch, known)) - {word}


RIGHT = [
    ("neighbors_by_trial", lambda w, known: set(trials(w)) & known - {w}),
    ("neighbors_by_trial", by_letters),
    ("count_edges", lambda words: sum(k * (k - 1) / 2 for k in sizes(words))),
    ("count_edges", lambda words: sum(n for k in sizes(words) for n in range(k))),
    ("cut_words", lambda graph: {w for w in graph if pieces(graph, w) > pieces(graph)}),
    ("cut_words", by_low_points),
    ("shortest_path", lambda *args: search(*args, order=reversed)),
    ("greedy_search", best_first(lambda steps, left: left)),
    ("count_shortest", ways),
    ("count_shortest", backwards),
]


def listing(neighbors, start, goal):
    neighbors, ladders, seen = cache(neighbors), [[start]], {start}
    while ladders and all(ladder[-1] != goal for ladder in ladders):
        ladders = [
            [*way, word] for way in ladders for word in neighbors(way[-1]) if word not in seen
        ]
        seen.update(ladder[-1] for ladder in ladders)
    return sum(ladder[-1] == goal for ladder in ladders)


def near(a, b):
    return len(a) == len(b) and away(a, b) == 1


def engine(words):
    return wl.LadderGraph(wl.Lexicon(words))


WRONG = [
    # Right answers, by a method that the exercise forbids.
    ("neighbors_by_trial", lambda w, known: [k for k in known if near(k, w)], "too much work"),
    ("neighbors_by_trial", lambda w, known: engine(known).neighbors(w), "without wordlab.ladder"),
    ("neighbors_by_trial", by_regex, "too much work"),
    ("neighbors_by_trial", lambda w, k: {t for t in trials(w) if t in list(k)} - {w}, "too much"),
    ("shortest_path", by_networkx, "without networkx"),
    (
        "count_edges",
        lambda ws: sum(len([*permutations(range(k), 2)]) for k in sizes(ws)) // 2,
        "no pair",
    ),
    ("count_edges", lambda words: sum(near(a, b) for a in words for b in words) // 2, "no pair"),
    (
        "count_edges",
        lambda ws: sum(b < a for k in sizes(ws) for a in range(k) for b in range(k)),
        "no pair",
    ),
    ("count_edges", lambda ws: sum(len([*combinations(range(k), 2)]) for k in sizes(ws)), "pair"),
    ("count_edges", lambda words: engine(words).edge_count, "without wordlab.ladder"),
    ("cut_words", lambda graph: list(nx.articulation_points(nx.Graph(graph))), "networkx"),
    ("count_shortest", listing, "following each one"),
    ("greedy_search", best_first(lambda steps, left: left, parents=False), "did not reach"),
    ("greedy_search", best_first(lambda steps, left: left, frontier=False), "frontier does not"),
    # Wrong answers.
    ("neighbors_by_trial", lambda w, known: [t for t in trials(w) if t in known], "own"),
    ("neighbors_by_trial", lambda w, known: [t for t in trials(w) if t != w], "Not all"),
    (
        "neighbors_by_trial",
        lambda w, k: set(trials(w, string.ascii_lowercase[:25])) & k - {w},
        "missing",
    ),
    ("neighbors_by_trial", lambda w, known: [k for k in known if away(k, w) == 1], "Not all"),
    ("neighbors_by_trial", lambda w, known: print(w), "kind of value"),
    ("count_edges", lambda words: sum(k * (k - 1) for k in sizes(words)), "both its ends"),
    ("count_edges", lambda words: sum(k - 1 for k in sizes(words)), "too few"),
    ("cut_words", lambda g: [w for w in g if pieces(g, w) != pieces(g)], "cuts no two"),
    ("cut_words", lambda g: [w for w in g if pieces(g, w) > 1], "cuts no two"),
    (
        "cut_words",
        lambda g: [w for w in g if any(len(g[n]) == 1 < len(g[w]) for n in g[w])],
        "missing",
    ),
    ("shortest_path", lambda *args: search(*args, take=-1), "shorter"),
    ("shortest_path", lambda *args: search(*args, mark=False), "too many calls"),
    ("shortest_path", lambda n, a, b, banned: search(n, a, b, ()), "banned"),
    ("shortest_path", lambda n, a, b, banned: [a, b], "not an allowed step"),
    ("shortest_path", lambda *args: (search(*args), 3), "just the ladder"),
    ("shortest_path", lambda *args: search(*args)[1:], "with both"),
    ("shortest_path", lambda *args: search(*args) or [], "None"),
    ("greedy_search", best_first(lambda steps, left: steps), "closer word"),
    ("greedy_search", best_first(lambda steps, left: steps + left), "closer word"),
    ("greedy_search", best_first(lambda steps, left: left, mark=False), "more than once"),
    ("greedy_search", best_first(lambda steps, left: left, returns=False), "ladder exists"),
    ("greedy_search", lambda n, a, b: search(n, a, b, ()), "Yield a Step"),
    ("greedy_search", lambda n, start, goal: iter([start]), "Yield a whole `Step"),
    ("shortest_path", lambda n, a, b, banned: search(n, a, b, sorted(banned)[:1]), "banned"),
    ("count_shortest", lambda *args: ways(*args, max), "too few"),
    ("count_shortest", lambda *args: ways(*args, lambda old, _: old + 1), "too few"),
    ("count_shortest", lambda *args: ways(*args) or 1, "too many"),
]


BANK = [right(*entry) for entry in RIGHT] + [wrong(*entry) for entry in WRONG]
