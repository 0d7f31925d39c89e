"""Answers to the exercises of chapter 4."""

from collections import Counter
from functools import partial

import wordlab as wl
from wordlab.text import without

from .answers import right, wrong


def leftovers(word, rack):
    tiles = list(rack)
    for letter in word:
        tiles.remove(letter)
    return "".join(tiles)


def scan(rack, ranking, values, bonus_at, *, slack=0, ties=True, shift=1, first=False):
    plays = []
    for place in range(len(ranking)):
        word = ranking[place]
        points = sum(values[letter] for letter in word)
        if plays and (first or points + max(values[t] for t in rack) + slack < -min(plays)[0]):
            break
        if Counter(word) <= Counter(rack):
            points += sum(values[c] for i, c in enumerate(word, shift) if i == bonus_at)
            plays.append((-points, len(word) if ties else place, word))
    return min(plays)[2] if plays else None


def walk(node, rack, blanks, *, cost=1, copies=1, both=False):
    options = {"cost": cost, "copies": copies, "both": both}
    for letter, child in node.items():
        if not letter:
            yield child
            continue
        if letter in rack:
            yield from walk(child, rack.replace(letter, "", copies), blanks, **options)
        if blanks and (both or letter not in rack):
            yield from walk(child, rack, blanks - cost, **options)


def listing(node, rack, blanks):
    return [w for w in walk(node, "", 99) if (Counter(w) - Counter(rack)).total() <= blanks]


def by_the_engine(rack, ranking, values, bonus_at):
    solver = wl.RackSolver(wl.Lexicon(ranking), wl.LetterValues(values))
    return solver.best(rack, bonus_at=bonus_at).word


def by_a_stack(root, rack, blanks):
    stack = [(root, "")]
    while stack:
        node, prefix = stack.pop()
        if (Counter(prefix) - Counter(rack)).total() <= blanks:
            stack += [(child, prefix + letter) for letter, child in node.items() if letter]
            yield from [prefix] if "" in node else []


RIGHT = [
    ("words_with_blanks", by_a_stack),
    ("leftover_tiles", leftovers),
    ("best_with_bonus", scan),
    ("best_with_bonus", partial(scan, slack=3)),
    ("words_with_blanks", walk),
    ("words_with_blanks", lambda *args: set(walk(*args, both=True))),
    ("best_with_bonus", partial(scan, slack=13)),
]
WRONG = [
    ("leftover_tiles", lambda word, rack: without(rack, word), "Write it yourself"),
    ("best_with_bonus", by_the_engine, "Write it yourself"),
    ("best_with_bonus", lambda rack, words, *rest: scan(rack, words[:100], *rest), "scores more"),
    ("best_with_bonus", lambda rack, words, *rest: scan(rack, words.copy(), *rest), "Stop once"),
    ("leftover_tiles", lambda w, r: "".join(t for t in r if t not in w), "exactly the tiles"),
    ("leftover_tiles", lambda w, r: leftovers(w, r[::-1])[::-1], "wrong order"),
    ("leftover_tiles", lambda w, r: "".join((Counter(r) - Counter(w)).elements()), "order"),
    ("leftover_tiles", lambda w, r: list(leftovers(w, r)), "one string"),
    ("best_with_bonus", partial(scan, first=True), "scores more"),
    ("best_with_bonus", partial(scan, shift=0), "nother word"),
    ("best_with_bonus", partial(scan, ties=False), "tie"),
    ("best_with_bonus", partial(scan, slack=-1), "tie"),
    ("best_with_bonus", partial(scan, slack=1000), "Stop once"),
    ("best_with_bonus", lambda *args: scan(*args) or "", "No word fits"),
    ("words_with_blanks", partial(walk, cost=0), "cannot be made"),
    ("words_with_blanks", partial(walk, copies=0), "cannot be made"),
    ("words_with_blanks", partial(walk, copies=-1), "missing"),
    ("words_with_blanks", partial(walk, both=True), "twice"),
    (
        "words_with_blanks",
        lambda node, rack, blanks: walk(node, rack, min(blanks, 1)),
        "missing",
    ),
    ("words_with_blanks", listing, "too much work"),
    ("best_with_bonus", lambda rack, words, *rest: scan(rack, words[:], *rest), "Stop once"),
    ("words_with_blanks", lambda *args: None, "kind of value"),
]
BANK = [right(*entry) for entry in RIGHT] + [wrong(*entry) for entry in WRONG]
