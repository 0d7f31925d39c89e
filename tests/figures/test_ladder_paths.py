"""Chapter 2's live figures and findings, against networkx."""

import math
from itertools import product

import networkx as nx
import pytest

from wordlab import i18n
from wordlab_kit.figures.ladder_paths import place_by_distances

from . import assert_sturdy, chapter
from .test_ladder_graphs import numbers, plain_graph, press, words_in


@pytest.fixture(
    scope="module",
    params=["en", *(pytest.param(code, marks=pytest.mark.slow) for code in ["fr", "pt"])],
)
def two(request):
    return chapter(2, request.param)


@pytest.mark.parametrize("number", range(3))
def test_the_figures_are_sturdy(two, number):
    with i18n.speaking(two.names["LANGUAGE"]):
        assert_sturdy(two.figures[number])
    two.figures[number].redraw()  # the other tests read its sentence in English


def test_the_toy_graph_is_as_the_text_says(two):
    names, toy = two.names, two.names["toy"]
    first, last = names["first"], names["last"]
    assert len(list(nx.all_shortest_paths(plain_graph(toy.words), first, last))) == 3
    assert names["bad_steps"](names["parents"])
    assert len(names["run"](names["depth_first"](toy.neighbors, first, last))[0]) > 10


def test_banning_a_word_redraws_every_shortest_ladder(two):
    figure, graph = two.figures[0], two.names["four"].to_networkx()
    assert numbers(figure) == [7, 1]
    for word in ["pian", "lien"]:
        press(figure, *two.names["board"].places[word])
        graph.remove_node(word)
        ladders = list(nx.all_shortest_paths(graph, "lion", "peur"))
        assert numbers(figure) == [8, len(ladders)] and two.names["classic"] in ladders
        axes = figure.figure.axes[0]
        assert words_in(axes) == {word for ladder in ladders for word in ladder}
        shown = {text.xy: int(text.get_text()) for text in axes.texts}
        for word, place in two.names["board"].places.items():
            assert shown[place] == len(list(nx.all_shortest_paths(graph, "lion", word)))
    press(figure, *two.names["board"].places["lion"])
    assert figure.controls["text"].value == "pian lien"
    figure.controls["text"].value = "pian zzqx"
    assert figure.caption.endswith("Not in the list: zzqx.") and numbers(figure)[0] == 8
    figure.controls["text"].value = ",".join(graph["lion"]) + " LIEN"
    assert "No ladder is left" in figure.caption


def test_a_weight_of_0_is_blind_and_one_of_3_loses_the_shortest_ladder(two):
    figure, (start, goal) = two.figures[1], two.names["trip"]
    steps = nx.shortest_path_length(two.names["short"].to_networkx(), start)
    fewest = steps[goal]

    def within(limit):
        return sum(distance <= limit for distance in steps.values())

    def rows(weight):
        figure.controls["weight"].value = weight
        return [numbers(figure)[n : n + 3] for n in (0, 3, 6)]

    blind, both, aimed = rows(1)
    assert blind[2] == both[2] == aimed[2] == fewest
    assert blind[0] > 5 * max(both[0], aimed[0])
    for visited, seen, length in [blind, rows(0)[2]]:  # it stops inside the ring before the goal's
        assert within(fewest - 2) < visited <= within(fewest - 1) < seen <= within(fewest)
        assert length == fewest
    hasty = rows(3)[2]
    assert hasty[0] < aimed[0] and hasty[2] > fewest and "Too long" in figure.caption


def test_a_word_is_drawn_at_its_distances_from_both_ends(two):
    graph = two.names["four"]
    near, far = graph.distances("lion"), graph.distances("peur")
    places = place_by_distances(near, far)
    assert (places["lion"], places["peur"]) == ((0, 0), (0, 7))
    for end, steps in [("lion", near), ("peur", far)]:
        errors = sorted(abs(math.dist(places[w], places[end]) - steps[w]) for w in steps)
        assert errors[int(0.98 * len(errors))] < 0.5 and errors[-1] < 1.2


def test_the_three_searches_stop_by_one_rule(two):
    """On a line, each needs a visit for each step."""
    line = ["aaaa", "baaa", "bbaa", "bbba", "bbbb"]
    graph = plain_graph(line)
    for search in ["breadth_first", "bidirectional", "a_star"]:
        visited, seen, ladder = two.names["effort"](
            two.names[search], lambda word: list(graph[word]), line[0], line[-1]
        )
        assert (len(visited), seen, ladder) == (4, set(line), line)


def test_admissible_estimates_can_mislead_and_consistent_ones_cannot(two):
    figure, names = two.figures[2], two.names
    assert figure.caption.endswith("are consistent. Steps found: 4. Fewest: 4.")
    press(figure, 0.2, 2.9, axes=1)
    assert figure.controls["A"].value == 3
    assert figure.caption.endswith("admissible, but not consistent. Steps found: 5. Fewest: 4.")
    assert "S B C D" in figure.figure.axes[0].get_title("left")
    figure.controls["A"].value = 4
    assert "not admissible" in figure.caption

    graph = nx.Graph({word: list(others) for word, others in names["small"].items()})
    for values in product(range(5), repeat=5):
        h = dict(zip("ABCDEG", [*values, 0]))
        if all(abs(h[a] - h[b]) <= 1 for a, b in graph.subgraph(h).edges):
            search = names["a_star"](names["small"].get, "S", "G", lambda w, _, h=h: h.get(w, 0))
            assert len(names["run"](search)[0]) == 5


def test_the_one_way_ladder_is_as_long_as_networkx_says(two):
    graph, path = nx.DiGraph(two.names["graph"]), two.names["path"]
    assert nx.is_path(graph, path)
    assert len(path) - 1 == max(nx.shortest_path_length(graph, path[0]).values())
    few = two.names["arrows"](["world", "word", "ward", "war"], sup=1, dif=1)
    assert few == {
        "world": ["ward", "word"],
        "word": ["war", "ward"],
        "ward": ["war", "word"],
        "war": [],
    }
