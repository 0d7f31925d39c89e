"""The checks of chapters 1 and 2."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from ...ladder.graph import LadderGraph
from ...ladder.steps import Step, record
from ...lexicon import Lexicon
from ..checks import exercise
from ..trial import Trial

_TOY = "cold cord card ward warm word worm fish dish quiz".split()
_LISTS = [
    ["cat"],
    ["cat", "cot"],
    ["cat", "cot", "dot"],
    ["bat", "cat", "hat", "mat"],
    ["at", "cat", "cats", "cut", "act"],
    ["zoo", "too", "top", "tip", "zip", "ah", "oh", "ox"],
    _TOY,
]
_PAIRS = [("cold", "warm"), ("head", "tail"), ("love", "hate"), ("ship", "dock"), ("fire", "also")]


def _graph(words: list[str]) -> LadderGraph:
    return LadderGraph(Lexicon(words))


def _common(count: int) -> list[str]:
    """The commonest English words of four letters."""
    return [word for word in Lexicon.load("en").familiar(30_000) if len(word) == 4][:count]


def _rationed(graph: LadderGraph) -> Callable[[str], list[str]]:
    """`graph.neighbors`, but a search that goes round in circles is stopped."""
    calls = 0

    def neighbors(word: str) -> list[str]:
        nonlocal calls
        if (calls := calls + 1) > 50 * len(graph):
            raise RuntimeError("too many calls to neighbors: the same words are visited many times")
        return graph.neighbors(word)

    return neighbors


def _journeys() -> Iterator[tuple[LadderGraph, str, str, str]]:
    """A graph, two words, and how to name the graph to the reader."""
    toy, real = _graph(_TOY), _graph(_common(1200))
    for start, goal in [("cold", "cord"), ("cold", "warm"), ("cold", "cold"), ("cold", "fish")]:
        yield toy, start, goal, f"The words are {' '.join(_TOY)}."
    for start, goal in _PAIRS:
        yield real, start, goal, "The words are the 1,200 commonest English ones of four letters."


def _expect_ladder(
    run: Trial, path: Any, graph: LadderGraph, start: str, goal: str, where: str
) -> None:
    if not graph.connected(start, goal):
        run.expect(path is None, f"No ladder exists, so the answer is None. {where}")
        return
    run.expect(path, f"A ladder exists. {where}")
    run.expect((path[0], path[-1]) == (start, goal), "A ladder goes from start to goal, with both.")
    for a, b in zip(path, path[1:]):
        run.expect(b in graph.neighbors(a), f"{a} to {b} is not an allowed step. {where}")


@exercise
def neighbors_by_trial(run: Trial) -> None:
    for words in [*_LISTS, _common(300)]:
        graph = _graph(words)
        for word in words[:8]:
            found, right = list(run(word, set(words))), graph.neighbors(word)
            run.expect(word not in found, "A word is not its own neighbour.")
            run.expect(len(set(found)) == len(found), "A neighbour is listed twice.")
            run.expect(set(found) <= set(right), "Not all of these are neighbours in the list.")
            run.expect(len(found) == len(right), "A neighbour is missing.")


@exercise
def count_edges(run: Trial) -> None:
    for words in [[], *_LISTS, _common(1200)]:
        found, right = run(words), _graph(words).edge_count
        run.expect(not right or found != 2 * right, "Each edge is counted from both its ends.")
        run.expect(found == right, f"That is too {'many' if found > right else 'few'}.")


@exercise
def cut_words(run: Trial) -> None:
    import networkx

    for words in [*_LISTS, _common(200)]:
        graph = _graph(words)
        found = set(run({word: graph.neighbors(word) for word in words}))
        right = set(networkx.articulation_points(graph.to_networkx()))
        for word in sorted(found - right):
            run.expect(False, f"Taking {word!r} away cuts no two other words apart.")
        run.expect(found == right, "A cut word is missing.")


@exercise
def shortest_path(run: Trial) -> None:
    for graph, start, goal, where in _journeys():
        usual = graph.shortest_path(start, goal) or []
        for banned in [set(), *({word} for word in usual[1:-1][:2])]:
            allowed = _graph([word for word in graph if word not in banned])
            path = run(_rationed(graph), start, goal, banned)
            run.expect(
                not isinstance(path, Iterator) and all(isinstance(w, str) for w in path or ()),
                "Return just the ladder, a list of words, or None.",
            )
            run.expect(banned.isdisjoint(path or ()), "It steps on a banned word.")
            _expect_ladder(run, path, allowed, start, goal, where)
            best = allowed.shortest_path(start, goal)
            run.expect(len(path or ()) == len(best or ()), f"A shorter ladder exists. {where}")


@exercise
def greedy_search(run: Trial) -> None:
    for graph, start, goal, where in _journeys():
        search = run(_rationed(graph), start, goal)
        run.expect(isinstance(search, Iterator), f"Yield a {Step.__name__} for each word visited.")
        recording = record(search, len(graph))
        if recording.ending == "stub":
            raise NotImplementedError
        run.expect(recording.ending != "error", f"Running it raised {recording.error}")
        run.expect(recording.ending != "cap", "It visits some words more than once.")
        away = {word: sum(a != b for a, b in zip(word, goal)) for word in graph}
        waiting, visited = {start}, set()
        for word, _, _ in recording.steps:
            run.expect(word in waiting, f"It visits {word!r}, which is not in the frontier.")
            closest = min(away[other] for other in waiting)
            run.expect(away[word] == closest, f"It visits {word!r} while a closer word waits.")
            visited.add(word)
            waiting = (waiting | set(graph.neighbors(word))) - visited
        run.expect(goal in visited or not waiting, "It ends too early, or does not yield the goal.")
        _expect_ladder(run, list(recording.path) or None, graph, start, goal, where)


@exercise
def count_shortest(run: Trial) -> None:
    import networkx

    for graph, start, goal, where in _journeys():
        right = 0
        if graph.connected(start, goal):
            right = sum(1 for _ in networkx.all_shortest_paths(graph.to_networkx(), start, goal))
        found = run(_rationed(graph), start, goal)
        run.expect(found == right, f"That is too {'many' if found > right else 'few'}. {where}")
    # Eight letters to change, in any order.
    cube = _graph(["".join(letters) for letters in product("ab", repeat=8)])
    found = run(_rationed(cube), "a" * 8, "b" * 8)
    run.expect(
        found == 8 * 7 * 6 * 5 * 4 * 3 * 2, "The words are all strings of eight a's and b's."
    )
