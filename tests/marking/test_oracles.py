"""The checks' own answers agree with libraries and the engine, and the solutions with the text."""

import ast
import json
import math
import random
from itertools import product
from random import Random

import networkx as nx
import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

import wordlab as wl
from wordlab import bundled
from wordlab_kit.marking.cases import strings
from wordlab_kit.marking.projects._maps import edit_neighbors, small_maps
from wordlab_kit.marking.projects.rack import _BUGS, _best
from wordlab_kit.marking.projects.spelling import _distance

from .bank.answers import solution, solutions


def test_the_checks_own_graph_and_costs_agree_with_libraries():
    words = strings(Random(1), "abc", 80)
    for a, found in edit_neighbors(words).items():
        assert sorted(found) == sorted(b for b in words if Levenshtein.distance(a, b) == 1)
    for place in small_maps(Random(1)):
        graph = nx.DiGraph((a, b, {"weight": 100 * c + 1}) for (a, b), c in place.costs.items())
        start = next(iter(graph))
        lengths = nx.single_source_dijkstra_path_length(graph, start)
        assert place.least(start) == {word: divmod(n, 100) for word, n in lengths.items()}


def test_the_checks_own_distance():
    for a, b in product(strings(Random(0), "abc", 30, range(7)), repeat=2):
        assert _distance(a, b, {}) == 10 * Levenshtein.distance(a, b)
    rules = {("ph", "f"): 3, ("gh", "f"): 4, ("ough", "uf"): 6}
    assert (_distance("enough", "enuf", rules), _distance("enuf", "enough", rules)) == (6, 30)


VALUES = wl.LetterValues.load("en")


def random_cases(count):
    rng = Random(0)
    for _ in range(count):
        words, (rack,) = strings(rng, "aedk", 4), strings(rng, "aedk", 1, range(7))
        yield words, rack, rng.randrange(3), rng.randrange(5)


def test_the_checks_correct_solver_agrees_with_the_engine():
    for words, rack, blanks, bonus_at in random_cases(300):
        best = wl.RackSolver(wl.Lexicon(words), VALUES).best(rack, blanks=blanks, bonus_at=bonus_at)
        assert _best(words, rack, blanks, bonus_at) == (best.word and (best.word, best.points))


def test_the_fifteen_bugs_all_differ_and_are_right_on_most_inputs():
    cases = list(random_cases(500))
    bugs = ["", *(bug for bugs in _BUGS.values() for bug in bugs)]
    right, *wrong = answers = [tuple(_best(*case, bug) for case in cases) for bug in bugs]
    assert len(set(answers)) == 16
    assert all(sum(a == b for a, b in zip(right, found)) > 250 for found in wrong)


def test_the_clue_cases_worked_by_hand():
    solved = solutions("clues")
    pairs = [("we", "eat", 3), ("eat", "rice", 2), ("we", "drink", 1), ("drink", "tea", 4)]
    counts = solved["count_contexts"](pairs, ["eat", "drink"], ["we", "tea"])
    assert counts.tolist() == [[3, 0, 0, 0], [1, 0, 0, 4]]
    assert solved["ppmi"](np.array([[4, 0], [4, 8]])).round(3).tolist() == [[1, 0], [0, 0.415]]
    rows = np.array([[3, 3], [-2, -2], [1, -1]])
    best = solved["top_directions"](rows, 1, np.random.default_rng(0))
    assert np.square(rows @ best).sum() == pytest.approx(26)


NOTEBOOK = json.loads(bundled.locate("notebooks", "projects", "pot.ipynb").read_bytes())
TOY = wl.Lexicon(["at", "tea", "eat", "team", "meat", "zetas", "rip", "prim", "pirate"])


def position(pot, hands):
    return wl.PotGame.from_position(TOY, pot=pot, hands=hands).view()


def test_the_pot_cases_worked_by_hand():
    solved = solutions("pot")
    bag = {"m": 0.5, "s": 0.25, "z": 0.25}
    assert solved["steal_chance"]("tea", solved["anagram_table"](TOY), bag) == 0.875
    safeties = {"tea": 0.1, "prim": 0.9, "rip": 0.3}
    numbers = solved["features"](
        position("", [["tea", "prim"], ["rip"]]), 0, lambda word, _: safeties[word]
    )
    assert [numbers[name] for name in ("lead", "safe", "anagrams")] == pytest.approx([1, 0.7, 1])
    player = solved["Player"](solved["my_features"], {"lead": 1, "unseen": 0.4}, depth=2)
    assert player(position("meat", [[], []]), None).word in ("tea", "eat")
    assert solved["td_update"]({"x": 1}, [{"x": 1}, {"x": 2}], 4, 0.25, 0.5) == {"x": 2.1875}


def test_the_league_cells_alone_make_a_bot_with_the_weights_that_were_learned():
    tagged = [cell for cell in NOTEBOOK["cells"] if "league" in cell["metadata"].get("tags", [])]
    assert tagged == [cell for cell in NOTEBOOK["cells"] if cell["source"][0] == "# league\n"]
    code, names = "\n".join("".join(cell["source"]) for cell in tagged), {}
    exec(code, names)
    game, rng = wl.PotGame(wl.Lexicon.load("en"), ["mine", "glados"], seed=1), random.Random(0)
    while not game.over:
        game.play_turn([names["bot"], wl.pot.BOTS["glados"]][game.seat], rng)
    assert game.winner == 0 and not [event for event in game.history if event.kind == "illegal"]

    outputs = [output for cell in NOTEBOOK["cells"] for output in cell.get("outputs", [])]
    (learned,) = [line for o in outputs for line in o.get("text", []) if line.startswith("Learned")]
    assert json.dumps(ast.literal_eval(learned.removeprefix("Learned: "))) in code


def test_td_finds_the_true_values_of_a_random_walk():
    """A fair walk from square s ends at square 6, rather than at 0, with chance s / 6."""
    td_update, rng = solution("td_update"), random.Random(0)
    weights = dict.fromkeys(range(1, 6), 0)
    for _ in range(1500):
        square, positions = 3, []
        while 0 < square < 6:
            positions.append({name: name == square for name in weights})
            square += rng.choice([-1, 1])
        weights = td_update(weights, positions, square == 6, 0.01, 0.7)
    assert all(math.isclose(weights[square], square / 6, abs_tol=0.08) for square in weights)
