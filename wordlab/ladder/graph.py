"""The graph whose edges join words that differ by one letter."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ..arguments import check_int, check_type
from ..errors import UnknownWord
from ..i18n import _, ngettext
from ..lexicon import Lexicon
from ..text import closest
from . import search
from .edges import one_letter_pairs


class LadderGraph:
    """Words are neighbours when they have the same length and differ in exactly one place.

    >>> graph = LadderGraph(Lexicon(["lion", "pion", "paon", "chou"]))
    >>> graph.neighbors("pion"), graph.shortest_path("lion", "paon")
    (['lion', 'paon'], ['lion', 'pion', 'paon'])
    """

    def __init__(self, lexicon: Lexicon, *, length: int | None = None) -> None:
        check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
        self.lexicon = lexicon
        self.words = lexicon.words  # a word's number is its place here
        if length is not None:
            check_int("length", length, 1)
            self.words = tuple(word for word in lexicon.words if len(word) == length)
        self._pairs = one_letter_pairs(self.words)
        self.edge_count = self._pairs.shape[1]
        self._adjacency = search.adjacency(self._pairs, len(self.words))
        self._subgraphs: dict[int, search.Adjacency] = {}

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.lexicon.fold(word) in self._numbers

    def __repr__(self) -> str:
        words = ngettext("{n:,} word", "{n:,} words", len(self))
        edges = ngettext("{n:,} edge", "{n:,} edges", self.edge_count)
        return _("<LadderGraph of {words} and {edges}>", words=words, edges=edges)

    def neighbors(self, word: str) -> list[str]:
        """The words one letter away from `word`, folded and sorted."""
        return sorted([self.words[n] for n in self._adjacency.of(self._number(word))])

    def components(self) -> list[tuple[str, ...]]:
        """The groups of words that ladders join, largest first, each in the lexicon's order."""
        order, bounds = self._grouped
        words = tuple(np.fromiter(self.words, object, len(self))[order].tolist())
        return [words[start:end] for start, end in pairwise(bounds)]

    def component_of(self, word: str) -> tuple[str, ...]:
        """The words that `word` can reach, itself included."""
        return tuple(self._named(self._members(self._label(word))))

    def connected(self, start: str, goal: str) -> bool:
        """Does some ladder join the two words?"""
        return self._label(start) == self._label(goal)

    def distances(self, word: str) -> dict[str, int]:
        """The fewest steps from `word` to each word that it can reach, nearest first."""
        members, graph = self._component(self._label(word))
        steps = search.steps_from(graph, int(members.searchsorted(self._number(word))))
        nearest = np.argsort(steps, kind="stable")
        return dict(zip(self._named(members[nearest]), steps[nearest].tolist()))

    def shortest_path(self, start: str, goal: str) -> list[str] | None:
        """A shortest ladder, folded, with both ends; None if there is none."""
        if not self.connected(start, goal):
            return None
        members, graph = self._component(self._label(start))
        ends = members.searchsorted([self._number(start), self._number(goal)]).tolist()
        return self._named(members[search.shortest_path(graph, *ends)])

    def diameter(self) -> int:
        """The steps in the longest shortest ladder of any component."""
        return max(0, len(self.longest_ladder()) - 1)

    def longest_ladder(self) -> list[str]:
        """A shortest ladder between two words that are as far apart as any."""
        ladder = list(self.words[:1])
        for label, (first, last) in enumerate(pairwise(self._grouped[1])):
            if last - first <= len(ladder):  # too few words to hold a longer one
                break
            members, graph = self._component(label)
            if ends := search.farthest_pair(graph, len(ladder) - 1):
                ladder = self._named(members[search.shortest_path(graph, *ends)])
        return ladder

    def to_networkx(self) -> Any:
        """The same graph as a `networkx.Graph` of folded words."""
        import networkx

        graph = networkx.empty_graph(self.words)
        for a, word in enumerate(self.words):
            graph.add_edges_from((word, self.words[b]) for b in self._adjacency.of(a) if a < b)
        return graph

    def _number(self, word: str) -> int:
        folded = self.lexicon.fold(word)
        if folded in self._numbers:
            return self._numbers[folded]
        near = closest(folded, self.words, avoid=self.lexicon.avoid)
        cause = ""
        if folded in self.lexicon:
            cause = _("{word!r} is a word, but not of the length kept here.", word=word)
        raise UnknownWord(word, [self.lexicon.spelling(w) for w in near], cause=cause)

    def _named(self, numbers: np.ndarray) -> list[str]:
        return [self.words[n] for n in numbers.tolist()]

    def _label(self, word: str) -> int:
        return int(self._labels[self._number(word)])

    def _members(self, label: int) -> np.ndarray:
        order, bounds = self._grouped
        return order[bounds[label] : bounds[label + 1]]

    def _component(self, label: int) -> tuple[np.ndarray, search.Adjacency]:
        """The numbers of one component's words, and the small graph between them."""
        members = self._members(label)
        if label not in self._subgraphs:
            self._subgraphs[label] = self._adjacency.among(members)
        return members, self._subgraphs[label]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def _labels(self) -> np.ndarray:
        """Each word's component: 0 for the largest, 1 for the next, and so on."""
        roots = search.component_roots(self._pairs, len(self.words))
        largest_first = np.argsort(-np.bincount(roots), kind="stable")
        label_of_root = np.empty_like(largest_first)
        label_of_root[largest_first] = np.arange(len(largest_first))
        return label_of_root[roots]

    @cached_property
    def _grouped(self) -> tuple[np.ndarray, list[int]]:
        """The words' numbers, component by component, and where each component starts and ends."""
        bounds = [0, *np.cumsum(np.bincount(self._labels)).tolist()]
        return np.argsort(self._labels, kind="stable"), bounds
