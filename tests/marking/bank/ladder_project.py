"""Answers to the stages of the ladder project."""

import heapq
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import combinations, pairwise
from queue import PriorityQueue
from random import Random

import networkx as nx
import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.cluster.hierarchy import DisjointSet

import wordlab as wl
from wordlab_kit.marking.projects import _maps

from .answers import Changed, costly, right, slips, wrong

SLIPS = {
    "edit_graph": [
        ("near[before + after].add(word)", "pass", "lacks a neighbour"),
        ("near[word] - {word}", "near[word]", "false neighbour"),
        ("buckets[before, after]", "buckets[before + after]", "false neighbour"),
        ("sorted(near[word] - {word})", "2 * sorted(near[word] - {word})", "twice"),
        ("{word}) for word in words", "{word}) for word in words if near[word] - {word}", "keys"),
    ],
    "UnionFind": [
        ("if item not in self.parents:", "if True:", "items twice"),
        ("self.sizes[self.find(item)]", "self.sizes[item]", "size("),
        ("if small == large:", "if a == b:", "union("),
        ("self.find(a) == self.find(b)", "self.parents[a] == self.parents[b]", "connected("),
    ],
    "words_needed": [
        ("return len(known)", "return len(graph)", "words hold a ladder"),
        ("and islands.connected(start, goal)", "", "hold no ladder"),
        ("return len(known)", "return None", "words hold a ladder"),
    ],
    "cheapest_ladder": [
        ("steps + 1, neighbor", "0, neighbor", "loses on steps"),
        ("total + cost(word, neighbor), steps", "total + 1, steps", "loses on cost"),
        ("return ladder[::-1]", "return ladder", "is not a ladder"),
        ("return ladder[::-1]", "return None", "there is a ladder"),
        ("Step(word, parent, heap)", "Step(word, None, heap)", "wrong parent"),
        ("yield Step(word, parent, heap)", "yield from ()", "Yield once"),
        ("yield Step(word, parent, heap)", "pass", "must `yield`"),
        ("parents[word] = parent", "parents[word] = parent; neighbors(word)", "twice"),
    ],
    "limited_ladder": [
        ("range(limit)", "range(limit + 1)", "too many steps"),
        ("range(limit)", "range(limit - 1)", "within the limit"),
        (" or new_total < best[neighbor][0]", "", "cheaper"),
        ("in last_round.items()", "in ((w, best[w]) for w in last_round)", "too many steps"),
    ],
}


def one_apart(a, b):
    a, b = sorted([a, b], key=len)
    if len(a) == len(b):
        return sum(map(str.__ne__, a, b)) == 1
    return len(b) == len(a) + 1 and a in [b[:i] + b[i + 1 :] for i in range(len(b))]


def by_pairs(words):
    graph = {word: [] for word in words}
    for a, b in combinations(words, 2):
        if one_apart(a, b):
            graph[a].append(b)
            graph[b].append(a)
    return graph


def by_letters(words):
    letters, known = {"", *"".join(words)}, set(words)
    cuts = {w: [(w[:i], w[j:]) for i in range(len(w) + 1) for j in (i, i + 1)] for w in words}
    return {w: {a + c + b for a, b in cuts[w] for c in letters} & known - {w} for w in words}


def by_deletions(words):
    index = defaultdict(set)
    keys = {w: [w[:i] + w[i + 1 :] for i in range(len(w) + 1)] for w in words}
    for word in words:
        for key in keys[word]:
            index[key].add(word)
    return {a: list({b for k in keys[a] for b in index[k] if one_apart(a, b)}) for a in words}


def reaches(graph, count, start, goal):
    unseen = set(list(graph)[:count])
    waiting = [start] if start in unseen else []
    for word in waiting:
        for neighbor in graph[word]:
            if neighbor in unseen:
                unseen.remove(neighbor)
                waiting.append(neighbor)
    return goal in waiting


def halving(graph, start, goal):
    low, high = 1, len(graph) + 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if reaches(graph, middle, start, goal) else (middle + 1, high)
    return low if low <= len(graph) else None


def every_time(graph, start, goal):
    return next((n for n in range(len(graph) + 1) if reaches(graph, n, start, goal)), None)


def relaxing(neighbors, cost, start, goal, stop=True):
    best, done = {start: (0, 1, [start])}, set()
    while waiting := best.keys() - done:
        word = min(waiting, key=best.get)
        total, size, ladder = best[word]
        done.add(word)
        for n in neighbors(word):
            way = (total + cost(word, n), size + 1, [*ladder, n])
            best[n] = min(best.get(n, way), way)
        yield wl.Step(word, ladder[-2] if size > 1 else None)
        if stop and word == goal:
            break
    return best[goal][2] if goal in best else None


def limited(state):
    def search(neighbors, cost, start, goal, limit):
        heap, seen = [(0, [start])], set()
        while heap:
            total, ladder = heapq.heappop(heap)
            if ladder[-1] == goal:
                return ladder
            if state(ladder) not in seen and len(ladder) <= limit:
                seen.add(state(ladder))
                for n in set(neighbors(ladder[-1])) - set(ladder):
                    heapq.heappush(heap, (total + cost(ladder[-1], n), [*ladder, n]))

    return search


def by_regex(words):
    text, graph = "\n".join(words), {}
    for w in words:
        cuts = [(w[:i], w[j:]) for i in range(len(w) + 1) for j in (i, i + 1)]
        pattern = "|".join(f"{a}.?{b}" for a, b in cuts)
        graph[w] = set(re.findall(f"^(?:{pattern})$", text, re.MULTILINE)) - {w, ""}
    return graph


def by_ends(words):
    """A neighbour shares the first or the last letter, which only cuts the pairs to a share."""
    starts, ends = defaultdict(set), defaultdict(set)
    for word in words:
        starts[word[0]].add(word)
        ends[word[-1]].add(word)
    short = {word for word in words if len(word) == 1}
    return {a: [b for b in starts[a[0]] | ends[a[-1]] | short if one_apart(a, b)] for a in words}


class Sets:
    """Each item knows its group, and the smaller group moves."""

    def __init__(self):
        self.group = {}

    def add(self, item):
        self.group.setdefault(item, {item})

    def connected(self, a, b):
        return b in self.group[a]

    def size(self, item):
        return len(self.group[item])

    def union(self, a, b):
        small, large = sorted([self.group[a], self.group[b]], key=len)
        if small is not large:
            self.move(small, large)
        return small is not large

    def move(self, small, large):
        large |= small
        for item in small:
            self.group[item] = large


class CopiedSets(Sets):
    def move(self, small, large):
        merged = small | large
        self.group.update(dict.fromkeys(merged, merged))


class Shared(Sets):
    group = {}

    def __init__(self):
        pass


class Arrays:
    """The textbook's: ranks, and path compression by recursion."""

    def __init__(self):
        self.number, self.up, self.rank, self.count = {}, [], [], []

    def place(self, item):
        return self.number[item]

    def root(self, at):
        if self.up[at] != at:
            self.up[at] = self.root(self.up[at])
        return self.up[at]

    def add(self, item):
        if item not in self.number:
            self.number[item] = len(self.up)
            self.up += [len(self.up)]
            self.rank += [0]
            self.count += [1]

    def connected(self, a, b):
        return self.root(self.place(a)) == self.root(self.place(b))

    def size(self, item):
        return self.count[self.root(self.place(item))]

    def union(self, a, b):
        low, high = sorted((self.root(self.place(x)) for x in (a, b)), key=self.rank.__getitem__)
        if low != high:
            self.up[low] = high
            self.rank[high] += self.rank[low] == self.rank[high]
            self.count[high] += self.count[low]
        return low != high


class Indexed(Arrays):
    def __init__(self):
        super().__init__()
        self.items = []

    def add(self, item):
        self.items += [] if item in self.number else [item]
        super().add(item)

    def place(self, item):
        return self.items.index(item)


def by_whole_sets(graph, start, goal):
    """A search after each word, where built-ins do the looping."""
    known = set()
    for word in graph:
        known.add(word)
        seen = frontier = {start} & known
        while frontier:
            frontier = (set().union(*map(graph.get, frontier)) & known) - seen
            seen = seen | frontier
        if goal in seen:
            return len(known)


def by_bottleneck(graph, start, goal):
    """Always step to the word that is learned soonest."""
    rank = {word: n for n, word in enumerate(graph, 1)}
    heap, seen, needed = [(rank[start], start)], {start}, 0
    while heap:
        n, word = heapq.heappop(heap)
        needed = max(needed, n)
        if word == goal:
            return needed
        for other in set(graph[word]) - seen:
            seen.add(other)
            heapq.heappush(heap, (rank[other], other))


@dataclass(order=True)
class Way:
    cost: float
    length: int
    ladder: list = field(compare=False)


def by_a_queue(neighbors, cost, start, goal):
    """It also copies the frontier for the viewer, at each step."""
    waiting, done = PriorityQueue(), set()
    waiting.put(Way(0.0, 0, [start]))
    while not waiting.empty():
        way = waiting.get()
        *before, word = way.ladder
        if word not in done:
            done.add(word)
            yield wl.Step(word, before[-1] if before else None, list(waiting.queue))
            if word == goal:
                return way.ladder
            for other in neighbors(word):
                waiting.put(Way(way.cost + cost(word, other), way.length + 1, [*way.ladder, other]))


def by_recursion(neighbors, cost, start, goal, limit, remember=cache):
    @remember
    def best(word, steps):
        if word == goal:
            return 0, [goal]
        rests = [(n, best(n, steps - 1)) for n in neighbors(word)] if steps else []
        ways = [(cost(word, n) + rest[0], [word, *rest[1]]) for n, rest in rests if rest]
        return min(ways, default=None)

    return (best(start, limit) or (0, None))[1]


def by_min(neighbors, cost, start, goal, limit):
    waiting, done = [(0, 0, [start])], set()
    while waiting:
        waiting.remove(way := min(waiting))
        total, steps, ladder = way
        if ladder[-1] == goal:
            return ladder
        if steps < limit and (ladder[-1], steps) not in done:
            done.add((ladder[-1], steps))
            for n in neighbors(ladder[-1]):
                waiting.append((total + cost(ladder[-1], n), steps + 1, [*ladder, n]))


def edits(a, b):
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def by_numpy(graph, cost):
    """Forty landmarks at random, all searched at once."""
    number = {word: n for n, word in enumerate(graph)}
    a, b, price = np.array([(number[a], number[b], cost(a, b)) for a in graph for b in graph[a]]).T
    table = np.full((len(graph), 40), 999)
    table[Random(0).sample(range(len(graph)), 40), range(40)] = 0
    for _ in range(25):
        np.minimum.at(table, b, table[a] + price[:, None])
    return lambda word, goal: np.abs(table[number[word]] - table[number[goal]]).max()


def floyd_warshall(graph, cost):
    number = {word: n for n, word in enumerate(graph)}
    table = np.full((len(graph), len(graph)), 999, np.int16)
    through = np.empty_like(table)
    for a in graph:
        table[number[a], [number[b] for b in [a, *graph[a]]]] = [
            0,
            *map(partial(cost, a), graph[a]),
        ]
    for k in range(len(graph)):
        np.minimum(table, np.add(table[:, k, None], table[k], out=through), out=table)
    return lambda word, goal: table[number[word], number[goal]]


def estimating(estimate):
    return lambda graph, cost: estimate


def reading_the_graph(graph, cost):
    return lambda a, b: abs(len(a) - len(b)) + sum(0 for _ in pairwise(graph))


SWAP = "self.sizes[small] > self.sizes[large]"
CLIMB = "item = self.parents[item]"
HALVE = f"self.parents[item] = self.parents[self.parents[item]]; {CLIMB}"
POP = "total, steps, word, parent = heapq.heappop(heap)"
PUSH = "heapq.heappush(heap, (total + cost(word, neighbor), steps + 1, neighbor, word))"
BANK = [
    *slips(SLIPS),
    right("edit_graph", by_deletions),
    costly("edit_graph", by_pairs, 1, "grows with the list"),
    costly("edit_graph", by_letters, 1, "grows with the alphabet"),
    costly("edit_graph", by_regex, 1, "grows with the list"),
    costly("edit_graph", by_ends, 1, "grows with the list"),
    costly("edit_graph", Changed("before + after in near", "before + after in words"), 1, "`in`"),
    wrong("edit_graph", lambda ws: dict(wl.LadderGraph(wl.Lexicon(ws)).to_networkx()), "yourself"),
    wrong("edit_graph", _maps.edit_neighbors, "without wordlab_kit.marking"),
    wrong("edit_graph", lambda words: _maps.edit_neighbors(words), "without wordlab_kit.marking"),
    right("UnionFind", Sets),
    right("UnionFind", Arrays),
    right("UnionFind", Changed(SWAP, "False", CLIMB, HALVE)),
    costly("UnionFind", CopiedSets, 1, "so does the work of a call"),
    costly("UnionFind", Indexed, 1, "so does the work of a call"),
    costly("UnionFind", Changed(SWAP, "False"), 1),
    costly("UnionFind", Changed(SWAP, "True"), 1),
    wrong("UnionFind", DisjointSet, "without scipy"),
    wrong("UnionFind", Changed("self.sizes = {}", "self.size = self.sizes = {}"), "hides the"),
    wrong("UnionFind", Changed("def connected", "def conected"), "no method called `connected`"),
    wrong("UnionFind", Changed("        return True\n", ""), "Is a `return` missing?"),
    wrong("UnionFind", Shared, "Two objects share"),
    right("words_needed", halving),
    right("words_needed", by_bottleneck),
    costly("words_needed", every_time, 1, "Do not search again"),
    costly("words_needed", by_whole_sets, 1, "Do not search again"),
    wrong("words_needed", lambda graph, start, goal: nx.Graph(graph) and 1, "without networkx"),
    right("cheapest_ladder", by_a_queue),
    right("cheapest_ladder", Changed("parent, heap)", "parent, [way[2] for way in heap])")),
    right(
        "cheapest_ladder",
        Changed(
            *(POP, "total, steps, word, parent = heap.pop(0)"),
            *(PUSH, PUSH.replace("heapq.heappush", "__import__('bisect').insort")),
        ),
    ),
    costly(
        "cheapest_ladder",
        Changed(
            *("[(0, 0, start", "[(0.0, 0, start"),
            *(POP, "total, steps, word, parent = way = min(heap); heap.remove(way)"),
            *(PUSH, PUSH.replace("heapq.heappush(heap, ", "heap.append(")),
        ),
        2,
        "A heap does not",
    ),
    costly("cheapest_ladder", relaxing, 2, "A heap does not"),
    costly("cheapest_ladder", Changed(POP, f"heap.sort(); {POP}"), 2, "A heap does not"),
    wrong("cheapest_ladder", partial(relaxing, stop=False), "more than the goal"),
    wrong("cheapest_ladder", Changed("Step(word, parent, heap)", "word"), "last yielded 'a'"),
    right("limited_ladder", limited(lambda ladder: (ladder[-1], len(ladder)))),
    right("limited_ladder", by_recursion),
    costly("limited_ladder", limited(tuple), 1, "once for each number of steps"),
    costly("limited_ladder", partial(by_recursion, remember=lambda f: f), 1, "once for each"),
    costly("limited_ladder", by_min, 2, "`min`"),
    wrong("limited_ladder", limited(lambda ladder: ladder[-1]), "There is a"),
    right("make_estimate", by_numpy),
    right("make_estimate", Changed("range(32)", "range(20)")),
    costly("make_estimate", Changed("range(32)", "range(10)"), 4),
    costly("make_estimate", Changed("range(32)", "range(6)"), 3),
    costly("make_estimate", estimating(lambda a, b: 3 * edits(a, b)), 2),
    costly("make_estimate", estimating(lambda a, b: 3 * abs(len(a) - len(b))), 1),
    costly("make_estimate", Changed("range(32)", "range(150)"), 1, "5,000,000 lines"),
    costly(
        "make_estimate", Changed("range(32)", "__import__('random').sample(list(graph), 150)"), 1
    ),
    costly("make_estimate", floyd_warshall, 1, "solved every puzzle"),
    costly("make_estimate", reading_the_graph, 1, "over 2,000 lines"),
    wrong("make_estimate", estimating(lambda a, b: 0), "100.0%", slow=True),
    wrong("make_estimate", estimating(lambda a, b: 1), "must be 0"),
    wrong("make_estimate", estimating(lambda a, b: 3 * edits(a, b) * (a < "n")), "not consistent"),
    wrong("make_estimate", estimating(lambda a, b: 3 * Levenshtein.distance(a, b)), "rapidfuzz"),
]
