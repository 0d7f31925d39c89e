"""Answers to the stages of the rack project."""

import heapq
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import wordlab as wl
from wordlab_kit.marking.projects.rack import _best, _points

from .answers import Changed, costly, right, slips, solution, wrong

VALUES = wl.LetterValues.load("en")
CASES = solution("rack_tests")()
EXAMPLE = (["zip", "pizza", "quiz"], "aipzet", 1, 3, ("pizza", 25))

SLIPS = {
    "play_points": [
        ("real.total() > blanks", "len(real) > blanks", "Can that word be played?"),
        ("if 1 <= bonus_at <=", "if bonus_at <=", "too high"),
        (" and word[bonus_at - 1] in rack", "", "too high"),
        ("points += VALUES", "points -= VALUES", "too low"),
    ],
    "shrink": [
        ("size == 1 and len(items) == before", "size == 1", "still fails without"),
        ("size == 1 and len(items) == before", "True", "still fails without"),
        ("if fails(rest):", "if rest and fails(rest):", "still fails without"),
        ("if fails(rest):", "if True:", "does not fail"),
        ("if fails(rest):", "if False:", "The lists that fail: ["),
        ("            return items", "            return sorted(items)", "Keep the order"),
    ],
    "build_trie": [
        ('key = "" in endings, tuple', "key = tuple", "wrong is_word"),
        ("tuple(children.items())", "tuple(children)", "has the wrong"),
        ("VALUES[c] + child.most", "child.most", "wrong most"),
    ],
    "best_play": [
        ("bonus_at and letter in rack", "bonus_at and letter in tiles", "too low"),
        ("for tile in rack if tile in node", "for tile in tiles if tile in node", "another word"),
        ("hope > best", "hope[0] >= best[0]", "wins the tie"),
        ("< bonus_at <= len(prefix) + node", "< bonus_at < len(prefix) + node", "another word"),
        ("best = (1, 0, None)", "best = (0, 0, None)", "can be played"),
        ("(best[2], -best[0])", "(best[2], 1 - best[0])", "too high"),
        ("root, rack, blanks)", "root, rack, 9)", "cannot be played"),
    ],
}


def borrowed(word, rack, blanks, bonus_at):
    best = wl.RackSolver(wl.Lexicon([word]), VALUES).best(rack, blanks=blanks, bonus_at=bonus_at)
    return best.word and best.points


def ddmin(items, fails):
    parts = 2
    while items:
        size = -(-len(items) // parts)
        starts = range(0, len(items), size)
        tries = [items[i : i + size] for i in starts if size < len(items)]
        tries += [items[:i] + items[i + size :] for i in starts]
        smaller = next((part for part in tries if fails(part)), None)
        if smaller is not None:
            items, parts = smaller, 2 if len(smaller) <= size else max(parts - 1, 2)
        elif size == 1:
            break
        else:
            parts *= 2
    return items


def every_way(word, rack, blanks, bonus_at):
    values, scores = wl.LetterValues.load("en"), []  # the values are data, and no solver
    for count in range(blanks + 1):
        for blank in combinations(range(len(word)), count):
            real = [(at + 1, letter) for at, letter in enumerate(word) if at not in blank]
            if Counter(letter for _, letter in real) <= Counter(rack):
                scores.append(sum(values[letter] * (1 + (at == bonus_at)) for at, letter in real))
    return max(scores, default=None)


def by_bisection(items, fails):
    """Find the last guilty item by halving, keep it, and go on. Then tidy up."""
    kept = []
    while not fails(kept):
        low, high = 0, len(items)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if fails(items[:middle] + kept) else (middle, high)
        items, kept = items[:low], [items[low], *kept]
    fewer = ([x for x in kept if x != gone] for gone in kept)
    return next((by_bisection(part, fails) for part in fewer if fails(part)), kept)


def summary(endings, children):
    return SimpleNamespace(
        is_word="" in endings,
        children=children,
        most=max((sum(VALUES[letter] for letter in ending) for ending in endings), default=0),
        longest=max(map(len, endings), default=0),
        letters=frozenset("".join(endings)),
    )


def by_endings(words):
    """One node for each set of endings, as the text defines it."""
    made = {}

    def node(endings):
        if endings not in made:
            firsts = {ending[0] for ending in endings if ending}
            below = {c: node(frozenset(e[1:] for e in endings if e[:1] == c)) for c in firsts}
            made[endings] = summary(endings, below)
        return made[endings]

    return node(frozenset(words))


def by_rereading(words, prefix=""):
    endings = [word[len(prefix) :] for word in words if word.startswith(prefix)]
    firsts = {ending[0] for ending in endings if ending}
    return summary(endings, {c: by_rereading(words, prefix + c) for c in firsts})


def best_first(root, rack, blanks, bonus_at):
    """A*: the first whole word to leave the heap is the best."""
    heap = []

    def push(word, node, points, tiles, spare):
        if node.is_word:
            heapq.heappush(heap, (-points, len(word), word, 0))
        if node.longest:
            usable = sorted((VALUES[t] for t in tiles if t in node.letters), reverse=True)
            hope = points + min(node.most, sum(usable[: node.longest]))
            if len(word) < bonus_at <= len(word) + node.longest:
                hope += max((VALUES[t] for t in rack if t in node.letters), default=0)
            heapq.heappush(heap, (-hope, len(word) + 1, word, 1, node, points, tiles, spare))

    push("", root, 0, rack, blanks)
    while heap:
        minus, _, word, unfinished, *rest = heapq.heappop(heap)
        if not unfinished:
            return word, -minus
        node, points, tiles, spare = rest
        for c, child in node.children.items():
            if c in tiles or spare:
                gain = VALUES[c] * ((c in tiles) + (len(word) + 1 == bonus_at and c in rack))
                push(
                    word + c,
                    child,
                    points + gain,
                    tiles.replace(c, "", 1),
                    spare - (c not in tiles),
                )


TIGHT = "min(node.most, sum(usable[: node.longest]))"
BANK = [
    *slips(SLIPS),
    right("rack_tests", lambda: [tuple(case) for case in [EXAMPLE, *reversed(CASES)]]),
    *(costly("rack_tests", lambda n=n: CASES[:n], earns) for n, earns in [(4, 1), (6, 2), (9, 4)]),
    wrong("rack_tests", lambda: [], "catch 0 of the 15"),
    wrong("rack_tests", lambda: [EXAMPLE], "Bugs not caught"),
    wrong("rack_tests", lambda: 2 * CASES, "at most 12"),
    wrong("rack_tests", lambda: [*CASES, (["a"], "a", 0, 0, ("a", 2))], "fails case 11"),
    wrong("rack_tests", lambda: [(["A"], "a", 0, 0, None)], "letters a-z"),
    wrong("rack_tests", lambda: [("cat", "cat", 0, 0, ("c", 3))], "needs a list"),
    wrong("rack_tests", lambda: [(*case[:4], _best(*case[:4])) for case in CASES], "yourself"),
    right("play_points", every_way),
    wrong("play_points", borrowed, "without wordlab.rack"),
    wrong("play_points", _points, "without wordlab_kit.marking"),
    right("shrink", ddmin),
    right("shrink", by_bisection),
    costly("shrink", Changed("size = len(items)", "size = 1"), 1),
    right("build_trie", by_endings),
    right("build_trie", Changed("tuple(children.items())", "frozenset(children.items())")),
    costly("build_trie", Changed("if key not in made:", "if True:"), 2, "the minimum"),
    costly("build_trie", Changed("sorted(groups)", "groups"), 2, "the minimum"),
    costly("build_trie", Changed("if key not in made:", "if key not in list(made):"), 1),
    costly("build_trie", by_rereading, 1, "from its children's"),
    right("best_play", best_first),
    right("best_play", Changed(TIGHT, "sum(usable)")),
    costly("best_play", Changed(TIGHT, "node.most"), 4),
    costly("best_play", Changed(TIGHT, "1_000"), 2),
]
