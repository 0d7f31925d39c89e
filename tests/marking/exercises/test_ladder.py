"""The checking mechanism, and the ladder checks against right and plausibly wrong answers."""

import heapq
import string
from collections import Counter
from functools import cache
from itertools import combinations

import networkx as nx
import pytest

import wordlab as wl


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


RIGHT = {
    "neighbors_by_trial": lambda w, known: set(trials(w)) & known - {w},
    "count_edges": lambda words: sum(k * (k - 1) / 2 for k in sizes(words)),
    "cut_words": lambda graph: {w for w in graph if pieces(graph, w) > pieces(graph)},
    "shortest_path": lambda *args: search(*args, order=reversed),
    "greedy_search": best_first(lambda steps, left: left),
    "count_shortest": ways,
}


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
    ("neighbors_by_trial", lambda w, known: engine(known).neighbors(w), "without the engine"),
    ("count_edges", lambda words: sum(near(a, b) for a in words for b in words) // 2, "no pair"),
    (
        "count_edges",
        lambda ws: sum(b < a for k in sizes(ws) for a in range(k) for b in range(k)),
        "no pair",
    ),
    ("count_edges", lambda ws: sum(len([*combinations(range(k), 2)]) for k in sizes(ws)), "pairs"),
    ("count_edges", lambda words: engine(words).edge_count, "without the engine"),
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
    ("count_shortest", lambda *args: ways(*args, max), "too few"),
    ("count_shortest", lambda *args: ways(*args, lambda old, _: old + 1), "too few"),
    ("count_shortest", lambda *args: ways(*args) or 1, "too many"),
]


@pytest.mark.parametrize("name", RIGHT)
def test_another_right_answer_passes(name, capsys):
    wl.check(name, RIGHT[name])
    assert "correct on all" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "answer", "complaint"), WRONG)
def test_a_wrong_answer_fails_on_an_input_that_is_shown(name, answer, complaint):
    with pytest.raises(AssertionError, match=rf"(?s){complaint}.*{name}\("):
        wl.check(name, answer)


def forgetful(neighbors, start, goal):
    """Greedy search with no test for words already met: its parents form a loop."""
    parents, heap = {start: None}, [(0, start)]
    while heap:
        word = heapq.heappop(heap)[1]
        for other in neighbors(word):
            parents[other] = word
            heapq.heappush(heap, (away(other, goal), other))
        yield wl.Step(word, parents[word], heap)
        if word == goal:
            while word is not None:
                word = parents[word]


def test_an_endless_loop_is_stopped_and_shown(monkeypatch):
    monkeypatch.setattr("wordlab_kit.watchdog.SECONDS", 0.2)
    with pytest.raises(AssertionError, match=r"looping\n  in forgetful, line \d+: while heap"):
        wl.check("greedy_search", forgetful)


def test_the_verdict_comes_first_and_then_the_students_line():
    with pytest.raises(AssertionError) as caught:
        wl.check("count_edges", lambda words: words[5])
    first, second, third = caught.value._render_traceback_()
    assert first == "count_edges: not right yet. IndexError: list index out of range"
    assert "words[5]" in second and third == "  during count_edges([])"


def test_a_forgotten_return_is_named():
    with pytest.raises(AssertionError, match="Is a `return` missing"):
        wl.check("count_edges", lambda words: None)


def stub(*args):
    raise NotImplementedError


def test_a_stub_is_not_done_yet_and_earns_no_marks(capsys, monkeypatch):
    wl.check("count_edges", stub)
    assert capsys.readouterr() == ("count_edges: not done yet\n", "")
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(AssertionError, match="not done yet"):
        wl.check("count_edges", stub)


def test_emptying_the_input_does_not_fool_a_check():
    with pytest.raises(AssertionError):
        wl.check("count_edges", lambda words: words.clear() or 0)


def test_misuse_is_explained():
    with pytest.raises(wl.WordlabError, match="count_edges"):
        wl.check("count_edge", stub)
    with pytest.raises(wl.WordlabError, match="without calling"):
        wl.check("count_edges", 9)
