"""The graph whose edges join words that differ by one letter."""

from functools import cached_property
from typing import Any

import numpy as np

from ..errors import UnknownWord, check_int, check_type
from ..lexicon import Lexicon
from ..text import closest
from .edges import one_letter_pairs


class LadderGraph:
    """Words are neighbours when they have the same length and differ in exactly one place.

    >>> graph = LadderGraph(Lexicon(["lion", "pion", "paon", "chou"]))
    >>> graph.neighbors("pion"), graph.shortest_path("lion", "paon")
    (['lion', 'paon'], ['lion', 'pion', 'paon'])
    """

    def __init__(self, lexicon: Lexicon, *, length: int | None = None) -> None:
        from scipy import sparse

        check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
        self.lexicon = lexicon
        self.words = lexicon.words
        if length is not None:
            check_int("length", length, 1)
            self.words = tuple(word for word in lexicon.words if len(word) == length)
        pairs = one_letter_pairs(self.words)
        self.edge_count = pairs.shape[1]
        both_ways = (pairs.ravel(), pairs[::-1].ravel())
        self._links = sparse.csr_array(
            (np.ones(pairs.size), both_ways), shape=(len(self.words),) * 2
        )
        self._parts: dict[int, Any] = {}

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Any:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.lexicon.fold(word) in self._numbers

    def __repr__(self) -> str:
        return f"<LadderGraph of {len(self):,} words and {self.edge_count:,} edges>"

    def neighbors(self, word: str) -> list[str]:
        """The words one letter away from `word`, folded and sorted."""
        number = self._number(word)
        start, end = self._links.indptr[number : number + 2].tolist()
        return sorted([self.words[n] for n in self._links.indices[start:end].tolist()])

    def components(self) -> list[tuple[str, ...]]:
        """The groups of words that ladders join, largest first, each in the lexicon's order."""
        order, bounds = self._grouped
        words = tuple(np.array(self.words, object)[order].tolist())
        return [words[start:end] for start, end in zip(bounds, bounds[1:])]

    def component_of(self, word: str) -> tuple[str, ...]:
        """The words that `word` can reach, itself included."""
        members = self._members(self._labels[self._number(word)])
        return tuple(self.words[n] for n in members.tolist())

    def connected(self, start: str, goal: str) -> bool:
        """Does some ladder join the two words?"""
        return bool(self._labels[self._number(start)] == self._labels[self._number(goal)])

    def distances(self, word: str) -> dict[str, int]:
        """The fewest steps from `word` to each word that it can reach, nearest first."""
        steps = _steps_from(self._links, self._number(word))
        reached = np.flatnonzero(np.isfinite(steps))
        reached = reached[np.argsort(steps[reached], kind="stable")]
        return {self.words[n]: int(steps[n]) for n in reached.tolist()}

    def shortest_path(self, start: str, goal: str) -> list[str] | None:
        """A shortest ladder, folded, with both ends; None if there is none."""
        if not self.connected(start, goal):
            return None
        from scipy.sparse.csgraph import breadth_first_order

        # Searching the whole component in compiled code beats meeting in the middle in Python.
        label = self._labels[self._number(start)]
        members = self._members(label)
        *path, end = members.searchsorted([self._number(start), self._number(goal)]).tolist()
        towards_goal = breadth_first_order(self._links_within(label), end)[1]
        while path[-1] != end:
            path.append(towards_goal[path[-1]])
        return [self.words[n] for n in members[path].tolist()]

    def diameter(self) -> int:
        """The steps in the longest shortest ladder of any component."""
        return max(0, len(self.longest_ladder()) - 1)

    def longest_ladder(self) -> list[str]:
        """A shortest ladder between two words that are as far apart as any."""
        longest, ends = 0, [0, 0]
        for label in range(len(self._grouped[1]) - 1):
            members = self._members(label)
            if len(members) - 1 <= longest:
                break
            if found := _farthest_pair(self._links_within(label), longest):
                longest, ends = found[0], members[list(found[1:])].tolist()
        if not self.words:
            return []
        return self.shortest_path(self.words[ends[0]], self.words[ends[1]]) or []

    def to_networkx(self) -> Any:
        """The same graph as a `networkx.Graph` of folded words."""
        import networkx

        graph = networkx.Graph()
        graph.add_nodes_from(self.words)
        pairs = zip(*(side.tolist() for side in self._links.nonzero()))
        graph.add_edges_from((self.words[a], self.words[b]) for a, b in pairs if a < b)
        return graph

    def _number(self, word: str) -> int:
        folded = self.lexicon.fold(word)
        if folded not in self._numbers:
            near = closest(folded, self.words, avoid=self.lexicon.avoid)
            why = "is a word, but not of the length kept here" * (folded in self.lexicon)
            raise UnknownWord(word, [self.lexicon.spelling(w) for w in near], why=why)
        return self._numbers[folded]

    def _members(self, label: int) -> np.ndarray:
        order, bounds = self._grouped
        return order[bounds[label] : bounds[label + 1]]

    def _links_within(self, label: int) -> Any:
        """One component's links, between its members numbered from 0."""
        if label not in self._parts:
            members = self._members(label)
            self._parts[label] = self._links[members][:, members].sorted_indices()
        return self._parts[label]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def _labels(self) -> np.ndarray:
        """Each word's component, numbered from the largest."""
        from scipy.sparse.csgraph import connected_components

        # Every link goes both ways, so strong components are the components, with no transpose.
        labels = connected_components(self._links, connection="strong")[1]
        return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]

    @cached_property
    def _grouped(self) -> tuple[np.ndarray, list[int]]:
        """The words' numbers, component by component, and where each component starts and ends."""
        bounds = [0, *np.cumsum(np.bincount(self._labels)).tolist()]
        return np.argsort(self._labels, kind="stable"), bounds


def _steps_from(links: Any, source: int) -> np.ndarray:
    from scipy.sparse.csgraph import dijkstra

    return dijkstra(links, indices=source)


def _farthest_pair(links: Any, to_beat: int) -> tuple[int, int, int] | None:
    """The diameter of one component and its two ends, if it is more than `to_beat`.

    One search, from a word whose farthest word is e steps away, bounds every other word: at d
    steps, its own farthest word is between max(d, e - d) and e + d steps away. Words that cannot
    beat the best so far drop out, so a few searches do the work of one from each word
    (Takes and Kosters, 2011).
    """
    count = links.shape[0]
    low, high = np.zeros(count), np.full(count, np.inf)
    best, outer = None, True
    while len(open_ := np.flatnonzero(high > to_beat)):
        # In turn, the likeliest end of a long ladder and the most central word not yet searched.
        unsettled = np.flatnonzero(low < high)
        source = open_[high[open_].argmax()] if outer else unsettled[low[unsettled].argmin()]
        steps = _steps_from(links, source)
        reach = steps.max()
        if reach > to_beat:
            to_beat = int(reach)
            best = (to_beat, int(source), int(steps.argmax()))
        low = np.maximum(low, np.maximum(steps, reach - steps))
        high = np.minimum(high, reach + steps)
        outer = not outer or not (low < high).any()
    return best
