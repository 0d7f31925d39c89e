"""Answers to the exercises of chapters 7 and 8."""

import math
from collections import Counter
from itertools import combinations, permutations, product

from scipy import stats

import wordlab as wl

from .answers import right, wrong


def steal(held, wanted):
    return (
        None
        if Counter(held) - Counter(wanted)
        else "".join(sorted((Counter(wanted) - Counter(held)).elements()))
    )


def thief(kinds=("steal", "make"), pick=max):
    def bot(view, rng):
        for kind in kinds:
            if words := [m.word for m in view.legal_moves()[::-1] if view.kind(m) == kind]:
                return pick(words, key=len)

    return bot


def in_any_order(pot, lexicon, sizes=range(3, 9)):
    return {"".join(p) for n in sizes for p in permutations(pot, n)} & set(lexicon)


def growing(pot, lexicon):
    found, stack = set(), [("", pot)]
    while stack:
        kept, rest = stack.pop()
        if lexicon.has_prefix(kept):
            found.update([kept] if kept[2:] and kept in lexicon else [])
            for i in range(len(rest)):
                stack.append((kept + rest[i], rest[:i] + rest[i + 1 :]))
    return found


def rare_letters(view, rng):
    """Extend too, and like the letters that few words have."""
    moves = [move for move in view.legal_moves() if view.gain(move) >= 0]
    return max(
        moves,
        key=lambda m: (view.gain(m), sum(1 + (c not in "easrintl") for c in m.word)),
        default=None,
    )


def joins(pairs=lambda mine, theirs: [*combinations(mine, 2), *product(mine, theirs)], most=None):
    return lambda mine, theirs, drawers: {
        word
        for a, b in pairs(mine, theirs)
        for word in drawers.get("".join(sorted(a + b)), [])[:most]
    }


def by_pascal(wins, games):
    row = [1.0]
    for _ in range(games):
        row = [(a + b) / 2 for a, b in zip([0, *row], [*row, 0])]
    return sum(row[wins:])


def by_counts(pot, lexicon, kept=""):
    found = {kept} if len(kept) > 2 and kept in lexicon else set()
    for letter in Counter(pot) - Counter(kept):
        if lexicon.has_prefix(kept + letter):
            found |= by_counts(pot, lexicon, kept + letter)
    return found


def scanning(pot, lexicon):
    """It names has_prefix, to no purpose."""
    lexicon.has_prefix(pot)
    return {w for w in filter(set(pot).issuperset, lexicon) if w[2:] and steal(w, pot) is not None}


RIGHT = [
    ("find_joins", joins()),
    ("words_in_pot", growing),
    ("words_in_pot", by_counts),
    ("thief_bot", thief()),
    ("chance_of_luck", by_pascal),
    ("predicted_score", lambda a, b: 10 ** (a / 400) / (10 ** (a / 400) + 10 ** (b / 400))),
    ("league_bot", rare_letters),
]
WRONG = [
    ("chance_of_luck", lambda wins, games: stats.binom.sf(wins - 1, games, 0.5), "scipy.stats"),
    ("thief_bot", lambda view, rng: wl.pot.BOTS["greedy"](view, rng), "Write it yourself"),
    ("league_bot", lambda view, rng: wl.pot.hint(view), "Write it yourself"),
    ("words_in_pot", lambda pot, lexicon: lexicon.index.within(pot), "Write it yourself"),
    ("words_in_pot", scanning, "Do not read the whole list"),
    ("find_joins", lambda a, b, drawers: joins()(a, b, dict(drawers)), "too much work"),
    ("find_joins", joins(product)),
    ("find_joins", joins(lambda mine, theirs: combinations(mine + theirs, 2))),
    ("find_joins", joins(lambda mine, theirs: product(mine, mine + theirs)), "with itself"),
    ("find_joins", joins(most=1)),
    ("find_joins", lambda a, b, drawers: joins()(a, b, {key: drawers[key] for key in drawers})),
    ("words_in_pot", in_any_order),
    (
        "words_in_pot",
        lambda pot, lexicon: {w for w in lexicon if w[2:] and steal(w, pot) is not None},
    ),
    ("league_bot", lambda view, rng: (view.legal_moves() or [None])[0]),
    ("league_bot", wl.pot.BOTS["planner"]),
    ("words_in_pot", lambda pot, lexicon: in_any_order(pot, lexicon, range(2, 9))),
    ("words_in_pot", lambda pot, lexicon: in_any_order(pot, lexicon, range(3, 6))),
    ("words_in_pot", lambda pot, lexicon: {w for w in lexicon if w[2:] and set(w) <= set(pot)}),
    ("words_in_pot", lambda pot, lexicon: in_any_order(set(pot), lexicon), "'tee' can be"),
    ("thief_bot", thief(pick=min)),
    ("thief_bot", thief(["make", "steal"])),
    ("thief_bot", thief(["steal"])),
    ("thief_bot", thief(["steal", "make", "extend"])),
    ("thief_bot", lambda view, rng: "tease"),
    ("chance_of_luck", lambda wins, games: math.comb(games, wins) / 2**games),
    ("chance_of_luck", lambda wins, games: by_pascal(wins + 1, games)),
    ("chance_of_luck", lambda wins, games: 100 * by_pascal(wins, games)),
    ("predicted_score", lambda a, b: 1 / (1 + 10 ** ((a - b) / 400))),
    ("predicted_score", lambda a, b: 1 / (1 + math.exp((b - a) / 400))),
    ("predicted_score", lambda a, b: 10 ** ((a - b) / 400)),
    ("league_bot", lambda view, rng: "zzz"),
    ("league_bot", lambda view, rng: view.legal_moves()[0]),
]
BANK = [right(*entry) for entry in RIGHT] + [wrong(*entry) for entry in WRONG]
