"""The ladder project's checks, against lazy answers, slips, and right answers of other kinds."""

import heapq
from collections import defaultdict
from itertools import combinations, pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

import wordlab as wl
from wordlab.ladder.search import adjacency
from wordlab_kit.marking.projects._maps import edit_neighbors, small_maps
from wordlab_kit.marking.projects._shared import Counted, strings

from .variants import full_marks_on_secret_seeds, marks, refused, solutions


@pytest.mark.slow
def test_the_solutions_get_full_marks_on_any_seed(monkeypatch):
    full_marks_on_secret_seeds("ladder", monkeypatch, 3)


def test_the_checks_own_graph_and_costs_agree_with_libraries():
    words = strings(Random(1), "abc", 80)
    for a, found in edit_neighbors(words).items():
        assert sorted(found) == sorted(b for b in words if Levenshtein.distance(a, b) == 1)
    for place in small_maps(Random(1)):
        graph = nx.DiGraph((a, b, {"weight": 100 * c + 1}) for (a, b), c in place.costs.items())
        start = next(iter(graph))
        lengths = nx.single_source_dijkstra_path_length(graph, start)
        assert place.least(start) == {word: divmod(n, 100) for word, n in lengths.items()}


SLIPS = {
    "edit_graph": [
        ("near[before + after].add(word)", "pass", "lacks a neighbour"),
        ("near[word] - {word}", "near[word]", "false neighbour"),
        ("buckets[before, after]", "buckets[before + after]", "false neighbour"),
        ("sorted(near[word] - {word})", "2 * sorted(near[word] - {word})", "twice"),
        ("{word}) for word in words", "{word}) for word in words if near[word] - {word}", "keys"),
    ],
    "UnionFind": [
        ("if item not in self.parents:", "if True:", "repeated adds"),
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
        ("total + cost(word, neighbor), steps", "total + 1, steps", "costs more than the goal"),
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


@pytest.mark.parametrize("name, old, new, why", [(n, *s) for n in SLIPS for s in SLIPS[n]])
def test_a_slip_is_refused_with_its_reason(name, old, new, why):
    refused(name, solutions("ladder", (old, new))[name], why)


def one_apart(a, b):
    a, b = sorted([a, b], key=len)
    if len(a) == len(b):
        return sum(map(str.__ne__, a, b)) == 1
    return len(b) == len(a) + 1 and a in [b[:i] + b[i + 1 :] for i in range(len(b))]


def test_comparing_pairs_or_trying_letters_earns_one_mark():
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

    assert marks("edit_graph", by_pairs) == marks("edit_graph", by_letters) == 1


def test_a_graph_from_an_index_of_deletions_earns_all():
    def by_deletions(words):
        index = defaultdict(set)
        keys = {w: [w[:i] + w[i + 1 :] for i in range(len(w) + 1)] for w in words}
        for word in words:
            for key in keys[word]:
                index[key].add(word)
        return {a: list({b for k in keys[a] for b in index[k] if one_apart(a, b)}) for a in words}

    assert marks("edit_graph", by_deletions) == 3


def test_libraries_are_refused():
    refused(
        "edit_graph",
        lambda words: dict(wl.LadderGraph(wl.Lexicon(words)).to_networkx()),
        "yourself",
    )

    def borrowed(graph, start, goal):
        return nx.Graph(graph) and 1

    refused("words_needed", borrowed, "yourself")
    refused("words_needed", lambda *args: adjacency(np.array([[0, 1]]), 2) and 1, "yourself")


@pytest.mark.parametrize("swap", ["False", "True"])
def test_a_union_that_ignores_sizes_earns_one_mark(swap):
    unbalanced = solutions("ladder", ("self.sizes[small] > self.sizes[large]", swap))
    assert marks("UnionFind", unbalanced["UnionFind"]) == 1


def test_path_halving_alone_earns_all():
    step = "item = self.parents[item]"
    halving = f"self.parents[item] = self.parents[self.parents[item]]; {step}"
    changes = [("self.sizes[small] > self.sizes[large]", "False"), (step, halving)]
    assert marks("UnionFind", solutions("ladder", *changes)["UnionFind"]) == 3


def reaches(graph, count, start, goal):
    unseen = set(list(graph)[:count])
    waiting = [start] if start in unseen else []
    for word in waiting:
        for neighbor in graph[word]:
            if neighbor in unseen:
                unseen.remove(neighbor)
                waiting.append(neighbor)
    return goal in waiting


def test_binary_search_is_quick_enough_and_a_search_for_each_word_is_not():
    def halving(graph, start, goal):
        low, high = 1, len(graph) + 1
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if reaches(graph, middle, start, goal) else (middle + 1, high)
        return low if low <= len(graph) else None

    def every_time(graph, start, goal):
        return next((n for n in range(len(graph) + 1) if reaches(graph, n, start, goal)), None)

    assert marks("words_needed", halving) == 2
    refused("words_needed", every_time, "too much work")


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


def test_dijkstra_by_relaxation_passes_only_if_it_stops_at_the_goal():
    assert marks("cheapest_ladder", relaxing) == 3
    refused("cheapest_ladder", lambda *args: relaxing(*args, stop=False), "more than the goal")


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


def test_a_limited_search_needs_the_right_state():
    assert marks("limited_ladder", limited(lambda ladder: (ladder[-1], len(ladder)))) == 4
    refused("limited_ladder", limited(lambda ladder: ladder[-1]), "There is a")
    refused("limited_ladder", limited(tuple), "too much work")


def test_an_estimate_must_be_consistent_and_may_not_search():
    def patchy(graph, cost):
        """Admissible, but not consistent."""
        return lambda word, goal: 3 * Levenshtein.distance(word, goal) if word < "n" else 0

    def lazy(graph, cost):
        return lambda word, goal: sum(0 for a, b in pairwise(graph))

    refused("make_estimate", patchy, "not consistent")
    refused("make_estimate", lambda graph, cost: lambda word, goal: 1, "must be 0")
    refused("make_estimate", lazy, "over 2,000 lines")


@pytest.mark.slow
def test_better_estimates_earn_more():
    distance = Levenshtein.distance  # compiled, so the check does not see the call
    refused("make_estimate", lambda graph, cost: lambda a, b: 0, "100.0%")
    assert marks("make_estimate", lambda graph, cost: lambda a, b: 3 * abs(len(a) - len(b))) == 1
    assert marks("make_estimate", lambda graph, cost: lambda a, b: 3 * distance(a, b)) == 2
    for landmarks, earned in [(5, 3), (10, 4), (20, 5)]:
        solved = solutions("ladder", ("range(32)", f"range({landmarks})"))
        assert marks("make_estimate", solved["make_estimate"]) == earned
    greedy = solutions("ladder", ("range(32)", "range(150)"))
    refused("make_estimate", greedy["make_estimate"], "lines to study the graph")


def test_a_search_for_each_word_is_refused_when_built_ins_do_the_looping():
    def every_time(graph, start, goal):
        known = set()
        for word in graph:
            known.add(word)
            seen = frontier = {start} & known
            while frontier:
                frontier = (set().union(*map(graph.get, frontier)) & known) - seen
                seen = seen | frontier
            if goal in seen:
                return len(known)

    with pytest.raises(AssertionError, match=r"read the dictionary [\d,]+ times") as error:
        wl.check("words_needed", every_time)
    assert "edges. Do not search again" in str(error.value) and len(str(error.value)) < 350


def test_every_way_to_read_a_counted_dictionary_counts():
    plain = {"a": 1, "b": 2}
    for read, count in [
        (lambda d: (d["a"], d.get("z", 5), "b" in d, "z" in d.keys()), 4),  # noqa: SIM118
        (lambda d: (list(d), sorted(d.keys())), 4),
        (lambda d: (list(d.values()), list(d.items())), 4),
    ]:
        counted = Counted(plain)
        assert read(counted) == read(plain) and counted.reads == count
