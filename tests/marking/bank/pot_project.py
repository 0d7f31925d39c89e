"""Answers to the stages of the pot project."""

import math
from collections import Counter
from functools import partial
from itertools import combinations, product

import numpy as np

import wordlab as wl

from .answers import Changed, costly, right, slips, wrong

SLIPS = {
    "list_moves": [
        ("if choice or seat != view.seat:", "if True:", "breaks a rule"),
        ("if choice or seat != view.seat:", "if choice:", "'steal' is missing"),
        ("if view.seat in (seat, other_seat):", "if True:", "breaks a rule"),
        ("if view.seat in (seat, other_seat):", "if view.seat == seat:", "'join' is missing"),
        (" and word not in view.played", "", "was played before"),
        ("len(word) >= view.rules.min_length and ", "", "breaks a rule"),
        ("Counter(view.pot).items()", "[(c, 1) for c in view.pot]", "listed twice"),
        ('    choices = [""]\n', "    return view.legal_moves()\n", "Write it yourself"),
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
        ("[*view.legal_moves(), None]", "view.legal_moves() or [None]", "never chose None"),
        ("while not game.over:", "while not positions:", "until it is over"),
    ],
}


def every_subset(view, anagrams, distinct=list):
    table = [(seat, word) for seat, hand in enumerate(view.hands) for word in hand]
    extras = [c for n in range(len(view.pot) + 1) for c in combinations(sorted(view.pot), n)]
    extras = distinct(extras)
    ways = [((), extra) for extra in extras]
    ways += [((a,), extra) for a, extra in product(table, extras) if extra or a[0] != view.seat]
    ways += [((b, a), ()) for a, b in combinations(table, 2) if view.seat in (a[0], b[0])]
    for uses, extra in ways:
        key = "".join(sorted([*"".join(word for _, word in uses), *extra]))
        if key in anagrams and len(key) >= 3:
            yield from (wl.Move(w, uses) for w in anagrams[key] if w not in view.played)


def every_draw(word, anagrams, bag):
    def works(a, b):
        return any("".join(sorted(word + extra)) in anagrams for extra in (a, b, a + b))

    return sum(bag[a] * bag[b] for a in bag for b in bag if works(a, b))


def each_question_once(word, anagrams, bag):
    extras = {"".join(sorted(extra)) for a, b in product(bag, repeat=2) for extra in (a, a + b)}
    good = {extra for extra in extras if anagrams.get("".join(sorted(word + extra)))}
    return sum(bag[a] * bag[b] for a in bag for b in bag if good & {a, b, a + b, b + a})


def by_seats(view, unseen, safety):
    numbers = Counter(unseen=unseen, moved=1, lead=0, safe=0, anagrams=0)
    for seat, hand in enumerate(view.hands):
        sign = 1 if seat == view.seat else -1
        for word in hand:
            numbers["lead"] += sign
            numbers["safe"] += sign * safety(word, view.lexicon)
            same = {other for other in view.lexicon if sorted(other) == sorted(word)}
            numbers["anagrams"] += sign > 0 and bool(same - view.played)
    return numbers


class ByLevels:
    """No recursion: all the plans of one length at a time."""

    def __init__(self, features, weights, depth, width):
        self.features, self.weights, self.depth, self.width = features, weights, depth, width

    def value(self, view, unseen):
        if len(view.hands[view.seat]) >= view.rules.words_to_win:
            return float("inf")
        numbers = self.features(view, unseen)
        return sum(weight * numbers[name] for name, weight in self.weights.items())

    def __call__(self, view, rng):
        table, plans = {}, [(self.value(view, 0), None, view)]
        level = plans[:]
        for unseen in range(1, self.depth + 1):
            earlier, level = [plan for plan in level if plan[0] < math.inf], []
            for _, first, here in earlier:
                longer = []
                for move in here.legal_moves():
                    then = here.after(move)
                    key = str((sorted(then.pot), [*map(sorted, then.hands)], sorted(then.played)))
                    if key not in table:
                        table[key] = self.value(then, unseen)
                    longer.append((table[key], first or move, then))
                level += sorted(longer, key=lambda plan: -plan[0])[: self.width]
            plans += level
        return max(plans, key=lambda plan: plan[0])[1]


def by_arrays(weights, positions, result, rate, fade, whole_sum=False):
    rows = np.array([[position[name] for name in weights] for position in positions], float)
    w, trace = np.array(list(weights.values()), float), 0
    for t, row in enumerate(rows):
        error = (rows[t + 1] @ w if t + 1 < len(rows) else result) - row @ w
        trace = fade ** np.arange(t, -1, -1) @ rows[: t + 1] if whole_sum else fade * trace + row
        w = w + rate * error * trace
    return dict(zip(weights, w))


def by_turns(game, bot, features, rng, explore):
    positions = []

    def choose(view, rng):
        moves = [None, *view.legal_moves()]
        [move] = rng.choices([bot(view, rng), rng.choice(moves)], [1 - explore, explore])
        numbers = features(view.after(move), 1) if move else features(view, 0)
        positions.append({name: numbers[name] * (-1) ** view.seat for name in numbers})
        return move

    while not game.over:
        game.play_turn(choose, rng)
    return tuple(positions), len(game.hands[0]) - len(game.hands[1])


def first_move(view, rng):
    return (view.legal_moves() or [None])[0]


LOOK_UP = "anagrams.get(signature(letters), [])"
TRACE = "fade * trace[name] + numbers[name]"
BRACKET = "math.fsum(fade ** (now - t) * positions[t][name] for t in range(now + 1))"
WEIGHTS = '{"lead": 0.1, "safe": 0.97, "anagrams": -0.25, "unseen": 0.37, "moved": -0.37}'
GUESSED = '{"lead": 0.3, "safe": 1, "unseen": 0.4}'
BANK = [
    *slips(SLIPS),
    right("list_moves", partial(every_subset, distinct=set)),
    costly("list_moves", lambda view, anagrams: set(every_subset(view, anagrams)), 2, "repeat"),
    costly("list_moves", Changed(LOOK_UP, f"anagram_table(view.lexicon){LOOK_UP[8:]}"), 1),
    right("steal_chance", each_question_once),
    costly("steal_chance", every_draw, 1, "377"),
    right("features", by_seats),
    right("Player", ByLevels),
    costly("Player", Changed("unseen < self.depth", "unseen < 1"), 2),
    costly("Player", Changed("options[: self.width]", "options[:1]"), 2),
    costly("Player", Changed("if key not in known:", "if True:"), 3),
    costly("Player", Changed("tuple(map(frozenset, view.hands))", "view.hands"), 3),
    right("td_update", by_arrays),
    costly("td_update", Changed(TRACE, BRACKET), 2, "O(n)"),
    costly("td_update", partial(by_arrays, whole_sum=True), 2, "O(n)"),
    right("self_play", by_turns),
    right("bot", Changed("depth=3", "depth=2")),
    costly("bot", Changed(WEIGHTS, GUESSED, "depth=3", "depth=2"), 3, "needs 17 wins"),
    wrong("bot", wl.pot.BOTS["planner"], "without wordlab.pot.planner"),
    wrong("bot", lambda view, rng: wl.pot.BOTS["planner"](view, rng), "without wordlab.pot"),
    wrong("bot", lambda view, rng: "lion", "That move is refused"),
    wrong("bot", lambda view, rng: None, "won 0, lost 6"),
    wrong("bot", first_move, "needs 11 wins"),
    wrong("bot", Changed(WEIGHTS, '{"lead": 1}'), "needs 11 wins", slow=True),
]
