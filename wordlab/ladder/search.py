"""Searches in an undirected graph whose vertices are the numbers 0, 1, 2..."""

from typing import NamedTuple

import numpy as np

from .edges import ranges


class Adjacency(NamedTuple):
    """Each vertex's neighbours in increasing order, end to end ("compressed sparse rows").

    The graph 0 - 1 - 2 has the `targets` [1, 0, 2, 1], `starts` [0, 1, 3] and `degrees` [1, 2, 1].
    """

    targets: np.ndarray
    starts: np.ndarray
    degrees: np.ndarray

    def of(self, vertex: int) -> list[int]:
        start = self.starts.item(vertex)
        return self.targets[start : start + self.degrees.item(vertex)].tolist()

    def of_all(self, vertices: np.ndarray) -> np.ndarray:
        return self.targets.take(ranges(self.starts[vertices], self.degrees[vertices]))

    def among(self, members: np.ndarray) -> "Adjacency":
        """The graph of one component, with its `members` numbered from 0."""
        degrees = self.degrees[members]
        renumbered = np.empty(len(self.degrees), np.intp)
        renumbered[members] = np.arange(len(members))
        return Adjacency(renumbered[self.of_all(members)], degrees.cumsum() - degrees, degrees)


def adjacency(pairs: np.ndarray, count: int) -> Adjacency:
    """The graph of `count` vertices whose edges are the columns of `pairs`."""
    sources, targets = pairs.ravel(), pairs[::-1].ravel()  # each edge goes both ways
    keys = np.sort((sources.astype(np.int64) << 32) | targets)  # by source, then by target
    targets = (keys & (2**32 - 1)).astype(np.intp)
    degrees = np.bincount(sources, minlength=count)
    return Adjacency(targets, degrees.cumsum() - degrees, degrees)


def component_roots(pairs: np.ndarray, count: int) -> np.ndarray:
    """The smallest vertex of each vertex's component, by union-find on all the edges at once."""
    parent = np.arange(count, dtype=pairs.dtype)  # with mixed types, `minimum.at` is slow
    while pairs.size:
        # Union: of the two roots that an edge joins, the larger goes under the smaller.
        np.minimum.at(parent, pairs.max(axis=0), pairs.min(axis=0))
        # Find: replace each parent by its own parent, until all of them are roots.
        while not np.array_equal(grandparent := parent.take(parent), parent):
            parent = grandparent
        pairs = parent.take(pairs)
        pairs = pairs.compress(pairs[0] != pairs[1], axis=1)
    return parent


class BreadthFirst:
    """A search that advances a whole layer at a time. `steps` is -1 where it has not been."""

    def __init__(self, graph: Adjacency, source: int) -> None:
        self.graph, self.frontier, self.depth = graph, np.array([source]), 0
        self.steps = np.full(len(graph.degrees), -1, np.int32)
        self.steps[source] = 0
        self.unseen = self.steps < 0

    def advance(self) -> None:
        touched = np.zeros(len(self.steps), bool)
        touched[self.graph.of_all(self.frontier)] = True
        self.frontier = (touched & self.unseen).nonzero()[0]
        self.unseen[self.frontier] = False
        self.depth += 1
        self.steps[self.frontier] = self.depth

    def parents(self, vertex: int) -> list[int]:
        """The neighbours of `vertex` that are one step nearer to the source, smallest first."""
        nearer = self.steps.item(vertex) - 1
        return [other for other in self.graph.of(vertex) if self.steps.item(other) == nearer]


def steps_from(graph: Adjacency, source: int) -> np.ndarray:
    """The fewest steps from `source` to each vertex."""
    search = BreadthFirst(graph, source)
    while len(search.frontier):
        search.advance()
    return search.steps


def shortest_path(graph: Adjacency, start: int, goal: int) -> list[int]:
    """In a connected graph, the shortest path that has the smallest numbers, read from the goal."""
    # 1. Search from both ends, growing the smaller frontier, while neither has met the other.
    forward, backward = BreadthFirst(graph, start), BreadthFirst(graph, goal)
    while np.count_nonzero(forward.unseen[backward.frontier]) == len(backward.frontier):
        smaller = forward if len(forward.frontier) < len(backward.frontier) else backward
        smaller.advance()
    # 2. Go from the meetings to the goal, and link each vertex passed to its smallest way back.
    layer = backward.frontier[~forward.unseen[backward.frontier]].tolist()
    way_back: dict[int, int] = {}
    for _ in range(backward.depth):
        links: dict[int, int] = {}
        for vertex in layer:
            for parent in backward.parents(vertex):
                links.setdefault(parent, vertex)
        way_back.update(links)
        layer = sorted(links)
    # 3. Follow those links from the goal to a meeting, and the forward search's on to the start.
    path = [goal]
    while (last := path[-1]) != start:
        path.append(way_back[last] if last in way_back else forward.parents(last)[0])
    return path[::-1]


def farthest_pair(graph: Adjacency, to_beat: int) -> tuple[int, int] | None:
    """The two ends of a connected graph's diameter, if it is more than `to_beat` steps.

    One search, from a vertex whose farthest vertex is e steps away, bounds every other: at d steps,
    its own farthest is between max(d, e - d) and e + d steps away. Those that cannot beat the best
    so far drop out, so a few searches do the work of one from each (Takes and Kosters, 2011).
    """
    low, high = np.zeros(len(graph.degrees)), np.full(len(graph.degrees), np.inf)
    best, outer = None, True
    while high.max() > to_beat:
        # In turn, the likeliest end of a long path and the most central vertex not yet settled.
        unsettled = np.flatnonzero(low < high)
        source = int(high.argmax() if outer else unsettled[low[unsettled].argmin()])
        steps = steps_from(graph, source)
        reach = int(steps.max())
        if reach > to_beat:
            to_beat, best = reach, (source, int(steps.argmax()))
        low = np.maximum(low, np.maximum(steps, reach - steps))
        high = np.minimum(high, reach + steps)
        outer = not outer or not (low < high).any()
    return best
