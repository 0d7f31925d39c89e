"""The ladder graph against networkx and igraph, on the whole French list."""

import random
import string
from functools import partial

import igraph
import networkx as nx

import wordlab as wl

from .measure import compare, duration, in_new_process, timed


def build(lexicon: wl.Lexicon) -> tuple[wl.LadderGraph, list[tuple[str, ...]]]:
    graph = wl.LadderGraph(lexicon)
    return graph, graph.components()


def build_networkx(words: tuple[str, ...]) -> tuple[nx.Graph, list[set[str]]]:
    """Try each letter in each place."""
    graph, known = nx.Graph(), set(words)
    graph.add_nodes_from(words)
    for word in words:
        for place, old in enumerate(word):
            head, tail = word[:place], word[place + 1 :]
            for letter in string.ascii_lowercase:
                if letter != old and (other := head + letter + tail) in known:
                    graph.add_edge(word, other)
    return graph, list(nx.connected_components(graph))


def diameter_of(count: int) -> tuple[float, int]:
    lexicon = wl.Lexicon.load("fr").common(count)
    return timed(lambda: wl.LadderGraph(lexicon).diameter(), 1)


def main() -> None:
    lexicon = wl.Lexicon.load("fr")
    for count in (len(lexicon) // 10, len(lexicon)):
        (seconds, steps), peak = in_new_process(partial(diameter_of, count))
        print(
            f"graph and diameter, {count:,} words: {steps} steps in {duration(seconds)}, ", end=""
        )
        print(f"whole process {peak:.0f} MB (target under 500)")

    ours, (graph, components) = timed(lambda: build(lexicon))
    theirs, (peer, peer_components) = timed(lambda: build_networkx(lexicon.words), 1)
    assert nx.utils.edges_equal(graph.to_networkx().edges, peer.edges)
    assert set(map(frozenset, components)) == set(map(frozenset, peer_components))
    compare("graph and components", ours, "networkx", theirs, 40)

    rng = random.Random(0)
    pairs = [rng.sample(components[0], 2) for _ in range(500)]
    other = igraph.Graph.from_networkx(peer, vertex_attr_hashable="name")
    ours, paths = timed(lambda: [graph.shortest_path(a, b) or [] for a, b in pairs])
    assert all(nx.is_path(peer, path) for path in paths)
    for name, search, target in (
        ("networkx", partial(nx.shortest_path, peer), 2),
        ("igraph", other.get_shortest_path, None),
    ):
        theirs, found = timed(partial(lambda search: [search(a, b) for a, b in pairs], search))
        assert list(map(len, found)) == list(map(len, paths))
        compare("a shortest path", ours / len(pairs), name, theirs / len(pairs), target)


if __name__ == "__main__":
    main()
