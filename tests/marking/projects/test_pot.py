"""The pot project's checks, against lazy answers, slips, and right answers of other kinds."""

import ast
import json
import math
import random
from itertools import combinations, product

import pytest

import wordlab as wl
from wordlab import bundled
from wordlab_kit.marking.trial import NotRight

from .variants import full_marks_on_secret_seeds, marks, refused, solutions

NOTEBOOK = json.loads(bundled.locate("notebooks", "projects", "pot.ipynb").read_bytes())
TOY = wl.Lexicon(["at", "tea", "eat", "team", "meat", "zetas", "rip", "prim", "pirate"])


def changed(name, *changes):
    return solutions("pot", *changes)[name]


def position(pot, hands):
    return wl.PotGame.from_position(TOY, pot=pot, hands=hands).view()


@pytest.mark.slow
def test_the_solutions_get_full_marks_on_any_seed(monkeypatch):
    full_marks_on_secret_seeds("pot", monkeypatch, 2)


def test_the_cases_worked_by_hand():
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


SLIPS = {
    "list_moves": [
        ("if choice or seat != view.seat:", "if True:", "breaks a rule"),
        ("if choice or seat != view.seat:", "if choice:", "'steal' is missing"),
        ("if view.seat in (seat, other_seat):", "if True:", "breaks a rule"),
        ("if view.seat in (seat, other_seat):", "if view.seat == seat:", "'join' is missing"),
        (" and word not in view.played", "", "was played before"),
        ("len(word) >= view.rules.min_length and ", "", "breaks a rule"),
        ("Counter(view.pot).items()", "[(c, 1) for c in view.pot]", "listed twice"),
        ('    choices = [""]\n', "    return view.legal_moves()\n", "without the engine"),
        ('    choices = [""]\n', "    return list(anagrams.values())\n", "without going through"),
    ],
    "steal_chance": [
        ("(1 if a == b else 2)", "2", "counted twice"),
        ("(1 if a == b else 2)", "1", "left out"),
        ("combinations_with_replacement(others", "combinations(others", "left out"),
        ("combinations_with_replacement(others", "combinations_with_replacement(bag", "twice"),
        ("1 - miss * miss", "1 - miss", "left out"),
    ],
    "features": [
        ("mine = view.hands[view.seat]", "mine = view.hands[0]", "Check"),
        ("for hand in view.hands for", "for hand in view.hands[:2] for", "Check 'lead'"),
        ("[-safety(w,", "[safety(w,", "Check 'safe'. Use the `safety` that is passed in"),
        ("not view.played.issuperset(", "1 < len(", "Check 'anagrams'"),
    ],
    "Player": [
        ("return math.inf", "pass", "not the position's value. Here 4 words win"),
        ("best, first = value(view, unseen), None", "best, first = -99, None", "higher value"),
        ("return search(view, 0)[1]", "return 'zzz'", "refused"),
    ],
    "td_update": [
        ("dict(weights)", "weights", "changed the dict"),
        ("fade * trace[name] + numbers[name]", "numbers[name]", "earlier positions"),
        ("fade * trace[name] + numbers[name]", "trace[name] + numbers[name]", "Wrong weights"),
        ("result if last else dot(weights, positions[now + 1])", "result", "Wrong weights"),
        ("rate * error *", "rate * (target - dot(weights, numbers)) *", "Wrong weights"),
    ],
    "self_play": [
        ("1 if view.seat == 0 else -1", "1", "Change every sign"),
        ("1 if view.seat == 0 else -1", "1 if game.seat == 0 else -1", "position is wrong"),
        ("features(view.after(move), 1)", "features(view, 1)", "position is wrong"),
        ("rng.random() < explore", "False", "With explore=0.3"),
        ("rng.random() < explore", "rng.random() > explore", "With explore=0,"),
        ("len(game.hands[0]) - len(game.hands[1])", "game.winner == 0", "The result is"),
        ("while not game.over:", "while not positions:", "until it is over"),
    ],
}


@pytest.mark.parametrize("name, old, new, complaint", [(n, *s) for n in SLIPS for s in SLIPS[n]])
def test_a_slip_is_named(name, old, new, complaint):
    refused(name, changed(name, (old, new)), complaint)


@pytest.mark.parametrize(
    "old, new, earned",
    [
        ("unseen < self.depth", "unseen < 1", 2),
        ("options[: self.width]", "options[:1]", 2),
        ("if key not in known:", "if True:", 3),
        ("tuple(map(frozenset, view.hands))", "view.hands", 3),
    ],
)
def test_a_weaker_search_earns_part_marks(old, new, earned):
    assert marks("Player", changed("Player", (old, new))) == earned


def test_right_answers_that_waste_work_lose_a_mark():
    def list_moves(view, anagrams):
        table = [(seat, word) for seat, hand in enumerate(view.hands) for word in hand]
        extras = [c for n in range(len(view.pot) + 1) for c in combinations(view.pot, n)]
        ways = [((), extra) for extra in extras]
        ways += [((a,), extra) for a, extra in product(table, extras) if extra or a[0] != view.seat]
        ways += [((b, a), ()) for a, b in combinations(table, 2) if view.seat in (a[0], b[0])]
        for uses, extra in ways:
            key = "".join(sorted([*"".join(word for _, word in uses), *extra]))
            if key in anagrams and len(key) >= 3:
                yield from (wl.Move(w, uses) for w in anagrams[key] if w not in view.played)

    def steal_chance(word, anagrams, bag):
        def works(a, b):
            return any("".join(sorted(word + extra)) in anagrams for extra in (a, b, a + b))

        return sum(bag[a] * bag[b] for a in bag for b in bag if works(a, b))

    bracket = "math.fsum(fade ** (now - t) * positions[t][name] for t in range(now + 1))"
    quadratic = changed("td_update", ("fade * trace[name] + numbers[name]", bracket))
    assert marks("list_moves", lambda view, anagrams: set(list_moves(view, anagrams))) == 2
    assert marks("steal_chance", steal_chance) == 1
    assert marks("td_update", quadratic) == 2


def test_td_finds_the_true_values_of_a_random_walk():
    """A fair walk from square s ends at square 6, rather than at 0, with chance s / 6."""
    td_update, rng = changed("td_update"), random.Random(0)
    weights = dict.fromkeys(range(1, 6), 0)
    for _ in range(1500):
        square, positions = 3, []
        while 0 < square < 6:
            positions.append({name: name == square for name in weights})
            square += rng.choice([-1, 1])
        weights = td_update(weights, positions, square == 6, 0.01, 0.7)
    assert all(math.isclose(weights[square], square / 6, abs_tol=0.08) for square in weights)


@pytest.mark.parametrize(
    "bot, complaint",
    [
        (wl.pot.BOTS["planner"], "Do not call"),
        (lambda view, rng: wl.pot.BOTS["planner"](view, rng), "Do not call"),
        (lambda view, rng: "lion", "That move is refused"),
        (lambda view, rng: None, "won 0, lost 6"),
    ],
)
def test_the_ladder_refuses(bot, complaint):
    refused("bot", bot, complaint)


@pytest.mark.slow
def test_an_untrained_bot_stays_on_the_low_rungs():
    def first_move(view, rng):
        return (view.legal_moves() or [None])[0]

    for bot in (first_move, changed("bot", ("my_features, weights,", 'my_features, {"lead": 1},'))):
        try:
            assert marks("bot", bot) <= 2
        except NotRight as error:
            assert "This rung needs 11 wins" in str(error)
