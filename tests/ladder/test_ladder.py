import datetime
import json
from itertools import combinations, pairwise, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlab as wl
from wordlab import limits
from wordlab.ladder import edges, search
from wordlab.ladder.puzzles import DIFFICULTIES

WORDS = st.lists(st.text("abcя", min_size=1, max_size=4), max_size=60, unique=True)
SMALL = wl.Lexicon("lion pion paon pain paix bain lien été chou".split())


def adjacent(a, b):
    return len(a) == len(b) and sum(x != y for x, y in zip(a, b)) == 1


def oracle(words):
    graph = nx.Graph(pair for pair in combinations(words, 2) if adjacent(*pair))
    graph.add_nodes_from(words)
    return graph


@given(WORDS)
def test_the_graph_agrees_with_two_loops_and_networkx(words):
    graph, plain = wl.LadderGraph(wl.Lexicon(words)), oracle(words)
    assert graph.edge_count == plain.number_of_edges()
    assert nx.utils.graphs_equal(graph.to_networkx(), plain)
    components = graph.components()
    assert set(map(frozenset, components)) == set(map(frozenset, nx.connected_components(plain)))
    assert list(map(len, components)) == sorted(map(len, components), reverse=True)
    steps = dict(nx.all_pairs_shortest_path_length(plain))
    assert graph.diameter() == max((max(row.values()) for row in steps.values()), default=0)
    for a in words[:8]:
        assert graph.neighbors(a) == sorted(plain[a])
        assert graph.distances(a) == steps[a] and set(graph.component_of(a)) == set(steps[a])
        for b in words:
            path = graph.shortest_path(a, b)
            assert graph.connected(a, b) == (path is not None) == (b in steps[a])
            if path:
                assert (path[0], path[-1], len(path) - 1) == (a, b, steps[a][b])
                assert nx.is_path(plain, path)


@pytest.mark.parametrize("weight", [0, 2**60])
@given(WORDS)
def test_edges_stay_exact_when_hashes_collide(weight, words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(edges, "_weights", lambda length: np.full(length, weight, np.uint64))
        graph = wl.LadderGraph(wl.Lexicon(words))
    assert graph.edge_count == oracle(words).number_of_edges()
    assert nx.utils.graphs_equal(graph.to_networkx(), oracle(words))


@pytest.mark.parametrize("name", ["dico3court.txt", "dico3.txt", "dico4.txt", "sgb-words.txt"])
def test_published_figures(reference, name):
    expected = json.loads((reference / "ladder" / "expected.json").read_text())[name]
    graph = wl.LadderGraph(wl.Lexicon.load(reference / "ladder" / name))
    for pair, steps in expected.pop("steps", {}).items():
        path = graph.shortest_path(*pair.split())
        assert (path and len(path) - 1) == steps
    assert expected == {
        "words": len(graph),
        "edges": graph.edge_count,
        "components": len(graph.components()),
        "largest": len(graph.components()[0]),
        "diameter": graph.diameter(),
    }


def test_one_length_and_unknown_words():
    graph = wl.LadderGraph(SMALL, length=4)
    assert graph.neighbors("LION") == ["lien", "pion"]
    for word in ("été", "loin"):
        with pytest.raises(wl.UnknownWord):
            graph.shortest_path("lion", word)
    assert wl.LadderGraph(SMALL, length=9).components() == []
    with pytest.raises(wl.UnknownWord, match="not of the length"):
        wl.LadderGraph(SMALL, length=9).neighbors("lion")


def test_too_many_edges_are_refused_before_they_are_made():
    ideograms = [chr(0x4E00 + n) for n in range(20_000)]
    assert len(ideograms) ** 2 / 2 > limits.EDGES
    with pytest.raises(wl.WordlabError, match="length="):
        wl.LadderGraph(wl.Lexicon(ideograms))


@pytest.mark.parametrize(
    ("language", "difficulty"), list(product(["fr", "pt", "en"], DIFFICULTIES))
)
def test_par_is_the_true_shortest_and_common_words_reach_it(language, difficulty):
    lexicon, level = wl.Lexicon.load(language), DIFFICULTIES[difficulty]
    graphs = {length: wl.LadderGraph(lexicon, length=length) for length in level.lengths}
    for seed in range(5):
        game = wl.LadderGame(lexicon, difficulty=difficulty, seed=seed)
        assert game.par in level.pars
        assert game.par == len(graphs[len(game.goal)].shortest_path(game.start, game.goal)) - 1
        while not game.over:
            game.play(game.hint())
        assert game.steps == game.par == game.hints and game.solved
        assert all(adjacent(a, b) for a, b in pairwise(game.ladder))
        assert max(map(lexicon.rank, game.ladder)) < level.vocabulary
        assert lexicon.avoid.isdisjoint(game.ladder)


def test_the_daily_puzzle_depends_on_the_day_alone(french):
    def puzzle(day):
        return wl.LadderGame.daily(french, day=day).solution

    monday = datetime.date(2027, 1, 4)
    assert puzzle(monday) == puzzle(datetime.datetime(2027, 1, 4, 23, 59))
    assert puzzle(monday) != puzzle(monday + datetime.timedelta(1))


def test_a_small_list_gives_the_best_puzzle_that_it_has():
    assert wl.LadderGame(SMALL, difficulty="hard", seed=1).par == 5
    with pytest.raises(wl.WordlabError, match="longer list"):
        wl.LadderGame(wl.Lexicon(["lion", "chou"]))


def test_refused_moves_cost_nothing_and_undo_steps_back():
    game = wl.LadderGame(SMALL, "Lion", "pain")
    for word, code in [
        ("été", "wrong_length"),
        ("paon", "not_one_letter"),
        ("lion", "same_word"),
        ("zion", "unknown_word"),
    ]:
        with pytest.raises(wl.WordlabError) as refusal:
            game.play(word)
        assert (refusal.value.code, game.ladder, game.history) == (code, ["lion"], [])
    game.play("lien")
    assert game.hint() == "lion"
    game.undo()
    with pytest.raises(wl.IllegalMove):
        game.undo()
    game.give_up()
    assert game.over and not game.solved and game.solution == ("lion", "pion", "paon", "pain")
    with pytest.raises(wl.IllegalMove, match="over"):
        game.play("pion")


def test_a_word_to_avoid_can_be_played_but_is_never_hinted(french):
    game = wl.LadderGame(french, "pure", "pote")
    game.play("pute")
    assert "pute" in french.avoid and game.hint() == "pote"
    game.undo()
    assert game.hint() == "pore"


@pytest.mark.parametrize("words", [("lion", "chou"), ("lion", "été"), ("lion", "LION"), ("lion",)])
def test_own_words_must_make_a_puzzle(words):
    with pytest.raises(wl.WordlabError, match="two"):
        wl.LadderGame(SMALL, *words)


@given(WORDS)
def test_of_several_shortest_ladders_the_lists_order_chooses_one(words):
    graph, plain = wl.LadderGraph(wl.Lexicon(words)), oracle(words)
    for start, goal in product(words[:6], words[-6:]):
        if graph.connected(start, goal):
            ladders = nx.all_shortest_paths(plain, goal, start)
            first = min(ladders, key=lambda ladder: list(map(words.index, ladder)))
            assert graph.shortest_path(start, goal) == first[::-1]


@pytest.mark.parametrize("seed", range(10))
def test_searches_on_long_thin_graphs(seed):
    plain = nx.random_geometric_graph(300, 0.075, seed=seed)
    pairs = np.array(plain.edges, np.intp).T
    roots, graph = search.component_roots(pairs, 300), search.adjacency(pairs, 300)
    for component in map(sorted, nx.connected_components(plain)):
        assert set(roots[component]) == {component[0]}
        part = graph.among(np.array(component))
        ends = search.farthest_pair(part, -1)
        path = [component[n] for n in search.shortest_path(part, *ends)]
        assert nx.is_path(plain, path) and len(path) - 1 == nx.diameter(plain.subgraph(component))


def test_par_counts_ladders_through_words_to_avoid():
    game = wl.LadderGame(wl.Lexicon.load("en"), "shop", "sent")
    assert (game.par, len(game.solution) - 1, game.left_out) == (4, 5, True)
    assert game.lexicon.avoid.isdisjoint(game.solution)
    assert not wl.LadderGame(game.lexicon, "head", "tail").left_out


def test_a_ladder_that_only_a_word_to_avoid_allows_can_be_played(french):
    game = wl.LadderGame(french, "chien", "crier")
    assert (game.par, game.solution, game.left_out) == (2, (), True)
    with pytest.raises(wl.IllegalMove, match="may offend"):
        game.hint()
    game.play("chier")
    game.play(game.hint())
    assert game.solved and (game.steps, game.hints) == (2, 1)


@given(WORDS, st.sets(st.integers(0, 20)))
def test_par_hints_and_no_ladder_are_true_whatever_is_avoided(words, places):
    avoid = {word for place, word in enumerate(words) if place in places}
    lexicon, plain = wl.Lexicon(words, avoid=avoid), oracle(words)
    for start, goal in combinations([word for word in words if len(word) == 3][:4], 2):
        if not nx.has_path(plain, start, goal):
            with pytest.raises(wl.WordlabError, match="No ladder"):
                wl.LadderGame(lexicon, start, goal)
            continue
        game = wl.LadderGame(lexicon, start, goal)
        polite = plain.subgraph({*words} - avoid | {start, goal})
        best = nx.shortest_path(polite, start, goal) if nx.has_path(polite, start, goal) else []
        assert game.par == nx.shortest_path_length(plain, start, goal)
        assert len(game.solution) == len(best) and avoid.isdisjoint(game.solution[1:-1])
        assert game.left_out == (len(best) - 1 != game.par)


def test_the_same_hint_counts_once():
    game = wl.LadderGame(SMALL, "lion", "pain")
    assert game.hint() == game.hint() == "pion"
    game.play("pion")
    assert (game.hint(), game.hints) == ("paon", 2)
    game.undo()
    assert (game.hint(), game.hints) == ("pion", 2)
    assert [event.kind for event in game.history].count("hint") == 2
