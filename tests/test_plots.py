import math
import random

import matplotlib.pyplot as plt
import networkx as nx
import pytest
from IPython.core.pylabtools import print_figure

import wordlab as wl
from wordlab_kit.plots import grid_layout

GRAPH = {"cat": ["cot", "bat"], "cot": ["cat", "dot"], "dot": ["cot"]}


@pytest.fixture(autouse=True)
def _no_window(monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: None)
    yield
    plt.close("all")


@pytest.mark.parametrize("seed", range(20))
def test_every_word_gets_a_cell_of_its_own(seed):
    rng = random.Random(seed)
    words = [f"w{n}" for n in range(rng.choice([0, 1, 2, 3, 12, 40]))]
    edges = [rng.choices(words, k=2) for _ in range(rng.randrange(3) * len(words))]
    columns = rng.choice([2, 3, 10])
    places = grid_layout(words, edges, columns, rng.choice([1, 10]))
    assert list(places) == words and len(set(places.values())) == len(words)
    assert all(0 <= x <= columns - 1 and y >= 0 for x, y in places.values())


@pytest.mark.parametrize(
    "graph",
    [nx.path_graph(40), nx.cycle_graph(20), nx.grid_2d_graph(5, 6), nx.lollipop_graph(6, 9)],
)
def test_neighbours_are_drawn_near_each_other(graph):
    graph = nx.relabel_nodes(graph, str)
    places = grid_layout(list(graph), graph.edges, 10, 10)

    def mean_length(pairs):
        return sum(math.dist(places[a], places[b]) for a, b in pairs) / len(pairs)

    assert mean_length(graph.edges) < 0.45 * mean_length(nx.complement(graph).edges)
    assert places[next(iter(graph))][0] < 5


def test_each_edge_is_drawn_once_and_the_path_over_it():
    wl.draw_words(GRAPH, path=["cat", "cot"])
    assert [text.get_text() for text in plt.gca().texts] == ["cat", "cot", "dot"]
    assert [line.get_linewidth() for line in plt.gca().lines] == [1, 1, 4]


@pytest.mark.filterwarnings("error")
def test_a_graph_with_no_title_fills_its_figure():
    with plt.style.context("wordlab.chapter"):
        wl.draw_words(nx.relabel_nodes(nx.cycle_graph(10), str).adj)
        print_figure(plt.gcf())
    assert plt.gca().get_position().height > 0.9


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"path": ["cat", "bat"]}, "'bat' cannot be drawn. Add it to graph"),
        ({"path": "cat cot"}, "list of words"),
        ({"path": None}, "list of words"),
        ({"places": {"cat": (0, 0), "cot": (1, 0)}}, "'dot' cannot be drawn. Add it to places"),
        ({"places": [(0, 0), (1, 0), (2, 0)]}, "places must be a Mapping"),
    ],
)
def test_slips_are_explained_and_leave_no_figure(options, said):
    with pytest.raises(wl.WordlabError, match=said):
        wl.draw_words(GRAPH, **options)
    assert not plt.get_fignums()
