"""Chapter 1's live figures, against networkx."""

import random
import re
from itertools import combinations

import networkx as nx
import pytest

import wordlab as wl
from wordlab import i18n
from wordlab_kit.figures.ladder_graphs import call_stacks
from wordlab_kit.figures.ladder_parts import map_layout

from . import assert_sturdy, chapter


@pytest.fixture(
    scope="module",
    params=["en", *(pytest.param(code, marks=pytest.mark.slow) for code in ["fr", "pt"])],
)
def one(request):
    return chapter(1, request.param)


def plain_graph(words):
    graph = nx.empty_graph(words)
    pairs = combinations(sorted(words), 2)  # so that neighbours are in alphabetical order
    graph.add_edges_from((a, b) for a, b in pairs if sum(map(str.__ne__, a, b)) == 1)
    return graph


def numbers(figure):
    return [int(n.replace(",", "")) for n in re.findall(r"\d+(?:,\d{3})*", figure.caption)]


def words_in(axes):
    return {word for layer in axes.collections for word in layer.get_label().split()[1:]}


def press(figure, x, y, axes=0):
    drawn = figure.figure
    pixel = drawn.axes[axes].transData.transform((x, y))
    figure.point(*drawn.transFigure.inverted().transform(pixel))


@pytest.mark.parametrize("number", range(3))
def test_the_figures_are_sturdy(one, number):
    with i18n.speaking(one.names["LANGUAGE"]):
        assert_sturdy(one.figures[number])
    one.figures[number].redraw()  # the other tests read its sentence in English


def test_the_toy_graph_is_as_the_text_says(one):
    toy = one.names["toy"]
    graph = plain_graph(toy)
    assert (graph.size(), nx.number_connected_components(graph)) == (9, 3)
    assert list(nx.articulation_points(graph)) == [toy[1]] and list(graph[toy[0]]) == [toy[1]]
    assert any(nx.triangles(one.names["island"]).values())  # the clique to spot


def test_a_bucket_is_a_clique(one):
    figure, toy = one.figures[0], list(one.names["toy"])
    for letter, edges in zip("xyz", [3, 6, 10]):
        toy.append(one.names["toy_pattern"].replace("*", letter))
        figure.controls["text"].value = ", ".join(toy + toy).upper()
        n = len(toy)
        assert numbers(figure) == [n, n * n, 4 * n, n - 8, edges, plain_graph(toy).size()]
        assert words_in(figure.figure.axes[1]) == set(toy)
    figure.controls["text"].value = " ".join(a + b for a in "abcde" for b in "abcd")
    assert "room for 16 words" in figure.caption


def test_the_stack_is_the_path_that_networkx_follows(one):
    figure, maze = one.figures[1], one.names["maze"]
    graph = plain_graph(list(maze.graph))
    for word in random.Random(0).sample(sorted(graph), 3):
        press(figure, *maze.places[word])
        assert figure.controls["word"].value == word
        tree = nx.dfs_tree(graph, word)
        moves = [move for move in nx.dfs_labeled_edges(graph, word) if move[2] != "nontree"]
        parent, child, way = moves[30]
        path = nx.shortest_path(tree, word, child if way == "forward" else parent)
        figure.controls["move"].value = 30
        assert words_in(figure.figure.axes[1]) == set(path)
        figure.controls["move"].value = figure.controls["move"].max
        deepest = nx.dag_longest_path_length(tree) + 1
        assert numbers(figure) == [len(graph), len(graph), 0, deepest]
        assert deepest > len(graph) / 5


def test_each_call_begins_and_ends_in_a_move_of_its_own():
    stacks = call_stacks({"a": 1, "b": 2, "c": 3, "d": 2})
    assert ["".join(stack) for stack in stacks] == ["a", "ab", "abc", "ab", "a", "ad", "a", ""]


def test_one_word_joins_two_large_islands(one):
    figure, words = one.figures[2], one.names["four"][:350]
    graph, start, goal = plain_graph(words), one.names["start"], one.names["goal"]
    count = one.names["learned"]
    while not nx.has_path(graph.subgraph(words[:count]), start, goal):
        count += 1
    before, after = graph.subgraph(words[: count - 1]), graph.subgraph(words[:count])
    sizes = [len(nx.node_connected_component(before, word)) for word in (start, goal)]
    assert count > one.names["learned"] and min(sizes) > 20
    assert 1 < 2 * after.size() / count < 2.2

    figure.controls["count"].value = count - 1
    assert "different islands" in figure.caption
    figure.controls["count"].value = count
    assert "are joined" in figure.caption and words[count - 1].upper() in figure.caption
    assert numbers(figure)[:2] == sorted(sizes, reverse=True)
    assert f"island: {len(nx.node_connected_component(after, start))}." in figure.caption
    assert f"degree: {2 * after.size() / count:.1f}." in figure.caption
    assert words_in(figure.figure.axes[0]) == set(words[:count])

    for word in words[7:9]:
        press(figure, *figure.controls["islands"].value.places[word])
    assert [figure.controls[end].value for end in ("start", "goal")] == words[7:9]


def test_common_words_are_better_joined_than_random_ones(one):
    def shape(words):
        graph = wl.LadderGraph(wl.Lexicon(words))
        return graph.edge_count, len(graph.components()[0])

    four = one.names["four"]
    edges, giant = shape(four[:350])
    for seed in range(10):
        fewer, smaller = shape(random.Random(seed).sample(four, 350))
        assert fewer < edges and smaller < giant


def test_most_of_the_gap_between_languages_comes_from_the_size_of_their_lists(one):
    share, english = one.names["giant_share"], wl.Lexicon.load("en")
    for other in map(wl.Lexicon.load, ["fr", "pt"]):
        for length in (6, 7, 8):
            lists = english, other.common(len(english)), other
            ours, cut, whole = (share(words, length) for words in lists)
            assert abs(cut - ours) < (whole - ours) / 2


def test_no_word_of_a_map_hides_another(one):
    for islands in one.names["maps"].values():
        for (x, y), (u, v) in combinations(islands.places.values(), 2):
            assert abs(x - u) > 22 or abs(y - v) > 9  # the size of a word's letters


def test_a_map_takes_lone_words_and_refuses_too_many():
    for graph in [{"a": []}, {"a": [], "b": []}, {"a": ["b"], "b": ["a"]}]:
        places = map_layout(graph, 600, 300, (30, 15))
        assert len(set(places.values())) == len(graph)
        assert all(0 < x < 600 and 0 < y < 300 for x, y in places.values())
    with pytest.raises(wl.WordlabError, match="room for 240 words"):
        map_layout({str(n): [] for n in range(3000)}, 600, 300, (30, 15))
