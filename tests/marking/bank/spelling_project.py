"""Answers to the stages of the spelling project."""

import heapq
import re
from functools import cache, partial
from itertools import product

from rapidfuzz.distance import Levenshtein

from .answers import Changed, costly, right, slips, wrong
from .ladder_project import edits

SLIPS = {
    "align": [
        ("if (a, b) in rules:", "if False:", "not the least"),
        ("max(i - 4, 0)", "max(i - 3, 0)", "not the least"),
        ("return pairs[::-1]", "return pairs", "must join up"),
        ("return pairs[::-1]", "return [(meant, typed)] if pairs else []", "neither a rule"),
        ("while i or j:", "while i and j:", "must join up"),
    ],
    "near_words": [
        ("min(below) <= k", "below[-1] <= k", "' is missing"),
        ("min(below) <= k", "min(below) < k", "is missing"),
        ("node.is_word and ", "", "no word"),
        ("found[prefix] = row[-1]", "found[prefix] = min(row)", "The distance of"),
    ],
    "split_words": [
        ("best[end] = min(ways)", "best[end] = ways[0]", "cheaper"),
        ("return found[::-1]", "return found or None", "there is an answer"),
        ("return found[::-1]", "return found", "not on offer"),
        ("return None", "return []", "return None"),
    ],
    "best_sentence": [
        ("best = longer", "best = dict([min(longer.items(), key=lambda x: x[1])])", "cheaper"),
        ("pair_cost(last, word)", "pair_cost(last, word) * bool(last)", "cheaper"),
        ("= total + slip, [*best", "= total, [*best", "cheaper"),
    ],
    "repair": [
        (
            "in best[start].items()",
            "in sorted(best[start].items(), key=lambda x: x[1])[:2]",
            "cheaper",
        ),
        (" or cost < best[end][word][0]", "", "cheaper"),
        ("min(best[-1].values())[1] if", "min(best[-1].values())[1][:-1] if", "before the end"),
        ("cost, [*path, (end, word, slip)]", "cost, [*path, word]", "a list of (end, word, slip)"),
    ],
}


def recursive_align(remember):
    def align(meant, typed, rules):
        @remember
        def best(a, b):
            edits = {(x, y): 10 * (x != y) for x in (a[:1], "") for y in (b[:1], "") if x or y}
            ways = []
            for (x, y), price in (edits | rules).items():
                if a.startswith(x) and b.startswith(y):
                    cost, rest = best(a[len(x) :], b[len(y) :])
                    ways.append((cost + price, [[x, y], *rest]))
            return min(ways, default=(0, []))

        return best(meant, typed)[1]

    return align


def listed(node, prefix=""):
    below = [w for c, child in node.children.items() for w in listed(child, prefix + c)]
    return [prefix, *below] if node.is_word else below


def scan(root, typo, k):
    near = [word for word in listed(root) if abs(len(word) - len(typo)) <= k]
    return {w: d for w in near if (d := edits(w, typo)) <= k}


def by_edits(root, typo, k):
    found, heap = {}, [(0, "", typo, id(root), root)]
    while heap and heap[0][0] <= k:
        used, prefix, rest, _, node = heapq.heappop(heap)
        if node.is_word and not rest:
            found.setdefault(prefix, used)
        moves = [(1, "", rest[1:], node)] if rest else []
        for c, child in node.children.items():
            moves += [(1, c, rest, child), (c != rest[:1], c, rest[1:], child)]
        for price, c, left, to in moves:
            if used + price <= k:
                heapq.heappush(heap, (used + price, prefix + c, left, id(to), to))
    return found


def every(options, pair_cost):
    def cost(words):
        slips = sum(choices[word] for choices, word in zip(options, words))
        return slips + sum(map(pair_cost, ["", *words], words))

    return list(min(product(*options), key=cost))


def uniform_cost(readings, pair_cost):
    heap, seen = [(0, 0, "", [])], set()
    while heap:
        total, place, before, path = heapq.heappop(heap)
        if place == len(readings):
            return path
        if (place, before) not in seen:
            seen.add((place, before))
            for end, word, slip in readings[place]:
                cost = total + slip + pair_cost(before, word)
                heapq.heappush(heap, (cost, end, word, [*path, (end, word, slip)]))


def filtering(text, costs):
    best = {0: (0, [])}
    for start in range(len(text)):
        if start in best:
            total, found = best[start]
            for word in filter(text[start:].startswith, costs):
                way, end = (total + costs[word], [*found, word]), start + len(word)
                best[end] = min(way, best.get(end, way))
    return best[len(text)][1] if len(text) in best else None


def remembering(root, typo, k, words_of=cache(listed)):  # noqa: B008
    """It reads each trie only once."""
    near = [w for w in words_of(root) if abs(len(w) - len(typo)) <= k >= len(set(w) - set(typo))]
    return {word: edits(word, typo) for word in near if edits(word, typo) <= k}


def by_a_trie(text, costs):
    root = {}
    for word in costs:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    best = {len(text): (0, [])}
    for start in reversed(range(len(text))):
        node, end = root, start
        while end < len(text) and (node := node.get(text[end])):
            end += 1
            if "" in node and end in best:
                way = best[end][0] + costs[node[""]], [node[""], *best[end][1]]
                best[start] = min(way, best.get(start, way))
    return best[0][1] if 0 in best else None


def splitting(words_at):
    """From a function of the text and the costs, which lists the words that start at a place."""

    def split_words(text, costs):
        best, fitting = {0: (0, [])}, words_at(text, costs)
        for start in range(len(text)):
            for word in fitting(start) if start in best else []:
                total, found = best[start]
                way, end = (total + costs[word], [*found, word]), start + len(word)
                best[end] = min(way, best.get(end, way))
        return best[len(text)][1] if len(text) in best else None

    return split_words


def pieces(text, costs, kind=dict):
    words = kind(costs)
    return lambda start: [p for p in {text[start : start + n] for n in range(1, 25)} if p in words]


def matching(text, costs):
    by_length = ["|".join(w for w in costs if len(w) == n) or "#" for n in range(1, 20)]
    patterns = [re.compile(pattern) for pattern in by_length]
    return lambda start: [found[0] for p in patterns if (found := p.match(text, start))]


def recursive_split(text, costs, remember=cache):
    @remember
    def best(rest):
        firsts = [rest[:n] for n in range(1, min(len(rest), 20) + 1) if rest[:n] in costs]
        tails = [(word, best(rest[len(word) :])) for word in firsts]
        ways = [(costs[word] + tail[0], [word, *tail[1]]) for word, tail in tails if tail]
        return min(ways, default=None) if rest else (0, [])

    return (best(text) or (0, None))[1]


def from_the_end(options, pair_cost, keep=None):
    ahead = {None: (0, [])}  # by the first word
    for choices in [*reversed(options), {"": 0}]:
        following = sorted(ahead.items(), key=lambda item: item[1])[:keep]
        ahead = {
            word: min(
                (slip + total + (pair_cost(word, then) if then else 0), [word, *rest])
                for then, (total, rest) in following
            )
            for word, slip in choices.items()
        }
    return ahead[""][1][1:]


def recursive_repair(readings, pair_cost, remember=cache):
    @remember
    def best(start, before):
        if start == len(readings):
            return 0, []
        rests = [(reading, best(*reading[:2])) for reading in readings[start]]
        ways = [(pair_cost(before, r[1]) + r[2] + to[0], [r, *to[1]]) for r, to in rests if to]
        return min(ways, default=None)

    return (best(0, "") or (0, None))[1]


def narrow(width):
    few = f"in sorted(best[start].items(), key=lambda x: x[1])[:{width}]"
    return "in best[start].items()", few


def beam(width):
    """Stage 5's solution with a beam, as the answer to stage 6."""
    return Changed(*narrow(width), "    margin = 5", "    return repair(readings, pair_cost)")


def own_pairs(readings, given):
    return uniform_cost(readings, lambda before, word: 5)


BEST = "best = longer"
BANK = [
    *slips(SLIPS),
    right("align", recursive_align(cache)),
    costly("align", recursive_align(lambda function: function), 1, "each pair of prefixes"),
    wrong("align", lambda meant, typed, rules: Levenshtein.editops(meant, typed), "rapidfuzz"),
    right("near_words", by_edits),
    costly("near_words", scan, 1, "100.0%"),
    costly("near_words", remembering, 1, "100.0%"),
    wrong("near_words", lambda root, typo, k: dict.fromkeys(root.endings), "AttributeError"),
    right("split_words", by_a_trie),
    right("split_words", splitting(pieces)),
    right("split_words", recursive_split),
    costly("split_words", Changed("max(end - longest, 0)", "0"), 1, "no longer than"),
    costly("split_words", Changed("end - longest", "end - max(map(len, costs))"), 1, "again"),
    costly("split_words", splitting(partial(pieces, kind=list)), 1),
    costly("split_words", splitting(matching), 1),
    costly("split_words", filtering, 1),
    costly("split_words", partial(recursive_split, remember=lambda f: f), 1),
    right("best_sentence", from_the_end),
    costly("best_sentence", every, 1, "one sentence for each last word"),
    wrong("best_sentence", partial(from_the_end, keep=3), "cheaper"),
    *(
        wrong("best_sentence", Changed(BEST, f"best = dict({kept})"), "cheaper")
        for kept in [
            "sorted(longer.items(), key=lambda x: x[1])[:3]",
            "sorted(longer.items(), key=lambda x: x[1])[:50]",
            "x for x in longer.items() if x[1][0] < min(longer.values())[0] + 100",
        ]
    ),
    right("repair", uniform_cost),
    right("repair", recursive_repair),
    costly("repair", partial(recursive_repair, remember=lambda f: f), 1, "keep one path"),
    wrong("repair", Changed(*narrow(3)), "cheaper"),
    wrong("repair", Changed(*narrow(50)), "cheaper"),
    right("quick_repair", Changed("margin = 5", "margin = 4")),
    costly("quick_repair", beam(3), 3),
    costly("quick_repair", beam(5), 2),
    costly("quick_repair", beam(10), 1),
    wrong("quick_repair", beam(1), "One mark needs 28", slow=True),
    wrong("quick_repair", beam(1_000), "100.0%", slow=True),
    wrong("quick_repair", own_pairs, "Use the pair_cost you are given", slow=True),
    wrong(
        "quick_repair",
        Changed(
            "def quick_repair(readings, pair_cost):",
            "def pair_cost(a, b):\n    return 5\n\n\ndef quick_repair(readings, _):",
        ),
        "Use the pair_cost you are given",
    ),
]
