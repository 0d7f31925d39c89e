"""The maps on which the ladder project's searches are tried."""

from itertools import pairwise, permutations
from math import inf
from random import Random
from typing import Any

from wordlab.i18n import _
from wordlab.ladder.graph import LadderGraph
from wordlab.ladder.steps import Step
from wordlab.lexicon import Lexicon

from ..cases import english
from ..trial import Trial


class Map:
    """A graph with a cost for each step. It notes the words that a search expands."""

    def __init__(self, costs: dict[tuple[str, str], int]) -> None:
        self.costs = costs
        self.expanded: list[str] = []
        self.graph: dict[str, list[str]] = {word: [] for step in costs for word in step}
        for a, b in costs:
            self.graph[a].append(b)

    def neighbors(self, word: str) -> list[str]:
        self.expanded.append(word)
        return list(self.graph[word])

    def cost(self, a: str, b: str) -> int:
        return self.costs[a, b]

    def pick(self, rng: Random) -> list[str]:
        """A start and a goal, which may be the same word."""
        return rng.choices(list(self.graph), k=2)

    def least(self, start: str, limit: float = inf) -> dict[str, tuple[int, int]]:
        """The least (cost, steps) to each word that is within `limit` steps of `start`."""
        best, ring, steps = {start: (0, 0)}, {start: 0}, 0
        while ring and steps < limit:
            ways = [(b, ring[a] + self.costs[a, b]) for a in ring for b in self.graph[a]]
            ring, steps = {}, steps + 1
            for word, total in ways:
                if word not in best or total < best[word][0]:
                    best[word], ring[word] = (total, steps), total
        return best

    def search(self, trial: Trial, start: str, goal: str) -> tuple[list[Any], Any]:
        """What the student's generator yields, and what it returns."""
        self.expanded, steps = [], []
        search = trial(self.neighbors, self.cost, start, goal)
        trial.expect(hasattr(search, "__next__"), _("A search must `yield` its steps."))
        whole = _("Yield a whole `Step(word, parent, frontier)` each time.")
        try:
            while True:
                steps.append(next(search))
                trial.expect(isinstance(steps[-1], Step), whole)
        except StopIteration as end:
            return steps, end.value

    def measure(self, trial: Trial, ladder: Any, start: str, goal: str) -> tuple[int, int] | None:
        """The (cost, steps) of the student's ladder, which must be a true one or None."""
        if ladder is None:
            return None
        ends = [*ladder[:1], *ladder[-1:]]
        joined = ends == [start, goal] and all(step in self.costs for step in pairwise(ladder))
        complaint = _("That is not a ladder from {start!r} to {goal!r}.", start=start, goal=goal)
        self.expect(trial, joined, complaint)
        return sum(self.costs[step] for step in pairwise(ladder)), len(ladder) - 1

    def expect(self, trial: Trial, holds: object, complaint: str) -> None:
        """Like `trial.expect`, but shows a map that is small enough to work by hand."""
        if not holds and len(self.costs) <= 30:
            steps = ", ".join(f"{a}→{b} {cost}" for (a, b), cost in sorted(self.costs.items()))
            complaint += "\n  " + _("The steps and their costs: {steps}", steps=steps)
        trial.expect(holds, complaint)


def edit_neighbors(words: list[str]) -> dict[str, list[str]]:
    changes = LadderGraph(Lexicon(words))
    graph = {word: changes.neighbors(word) for word in words}
    for word in words:
        for shorter in sorted({word[:i] + word[i + 1 :] for i in range(len(word))} & graph.keys()):
            graph[word].append(shorter)
            graph[shorter].append(word)
    return graph


def small_maps(rng: Random) -> list[Map]:
    """Made-up maps with one-way steps, free steps and many ties, the smallest first."""
    maps = []
    for size in sorted(40 * [3, 4, 6, 8, 12]):
        steps = rng.sample(list(permutations("abcdefghijkl"[:size], 2)), 2 * size)
        maps.append(Map({step: rng.choice([0, 1, 1, 2, 3, 8]) for step in steps}))
    return maps


def wide_map(rng: Random, size: int) -> Map:
    """Many words wait at once in a search from "w0". It sees them all, since none leads to "z"."""
    words = [f"w{number}" for number in range(size)]
    steps = [("z", "w0"), *pairwise(words)]
    steps += [(a, b) for a in words for b in rng.sample(words, 2) if a != b]
    return Map({step: rng.randint(1, 9) for step in steps})


def real_map(rng: Random) -> Map:
    """The notebook's largest component, with prices that no table could hold in advance."""
    words = [word for word in english(7_000) if 3 <= len(word) <= 6]
    price = {w: 3 + min(rng.randint(n // 2, 3 * n // 2) // 600, 5) for n, w in enumerate(words)}
    graph = edit_neighbors(words)
    whole = Map({(a, b): max(price[a], price[b]) for a in words for b in graph[a]})
    island = whole.least("cat")
    return Map({step: cost for step, cost in whole.costs.items() if step[0] in island})
