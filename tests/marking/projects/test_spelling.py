"""The spelling project's checks, against lazy answers, slips, and right answers of other kinds."""

import heapq
from functools import cache
from itertools import product
from random import Random

import pytest
from rapidfuzz.distance import Levenshtein

from wordlab_kit.marking.projects._shared import strings
from wordlab_kit.marking.projects.spelling import _award_accuracy, _distance
from wordlab_kit.marking.trial import Trial

from .variants import full_marks_on_secret_seeds, marks, refused, solutions


@pytest.mark.slow
def test_the_solutions_get_full_marks_on_any_seed(monkeypatch):
    full_marks_on_secret_seeds("spelling", monkeypatch, 3)


def test_the_checks_own_distance():
    for a, b in product(strings(Random(0), "abc", 30, range(7)), repeat=2):
        assert _distance(a, b, {}) == 10 * Levenshtein.distance(a, b)
    rules = {("ph", "f"): 3, ("gh", "f"): 4, ("ough", "uf"): 6}
    assert (_distance("enough", "enuf", rules), _distance("enuf", "enough", rules)) == (6, 30)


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
        ("max(end - longest, 0)", "0", "too much work"),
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


@pytest.mark.parametrize("name, old, new, why", [(n, *s) for n in SLIPS for s in SLIPS[n]])
def test_a_slip_is_refused_with_its_reason(name, old, new, why):
    refused(name, solutions("spelling", (old, new))[name], why)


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


def test_recursion_passes_only_with_a_memory():
    assert marks("align", recursive_align(cache)) == 4
    refused("align", recursive_align(lambda function: function), "each pair of prefixes")


def test_opening_the_whole_trie_earns_one_mark_and_trying_edits_earns_all():
    def listed(node, prefix=""):
        below = [w for c, child in node.children.items() for w in listed(child, prefix + c)]
        return [prefix, *below] if node.is_word else below

    def scan(root, typo, k):
        return {w: d for w in listed(root) if (d := Levenshtein.distance(w, typo)) <= k}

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

    assert (marks("near_words", scan), marks("near_words", by_edits)) == (1, 4)


def test_listing_every_sentence_is_refused():
    def every(options, pair_cost):
        def cost(words):
            slips = sum(choices[word] for choices, word in zip(options, words))
            return slips + sum(map(pair_cost, ["", *words], words))

        return list(min(product(*options), key=cost))

    refused("best_sentence", every, "too much work")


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


def test_dijkstra_repairs_too():
    assert marks("repair", uniform_cost) == 3


@pytest.mark.slow
def test_a_beam_must_be_narrow_but_not_too_narrow():
    def beam(width):
        few = f"in sorted(best[start].items(), key=lambda x: x[1])[:{width}]"
        return solutions("spelling", ("in best[start].items()", few))["repair"]

    refused("quick_repair", beam(1), "One mark needs 28")
    refused("quick_repair", beam(1_000), "100.0%")
    assert [marks("quick_repair", beam(width)) for width in (3, 5, 10)] == [3, 2, 1]
    assert marks("quick_repair", beam(2), hidden=True) == 1  # cheap, but right on only 31


@pytest.mark.slow
def test_a_pair_cost_other_than_the_one_given_is_refused():
    repair = solutions("spelling")["repair"]
    own = lambda readings, given: repair(readings, lambda before, word: 5)  # noqa: E731
    refused("quick_repair", own, "Use the pair_cost you are given")


@pytest.mark.parametrize(
    "cheapest, for_calls, earned",
    [(28, 4, 1), (31, 4, 1), (32, 4, 2), (35, 1, 1), (36, 4, 4), (38, 3, 3), (39, 4, 4)],
)
def test_missed_messages_hold_the_marks_down_and_a_narrow_pass_is_told(cheapest, for_calls, earned):
    trial = Trial("quick_repair", print)
    trial.award(for_calls)
    _award_accuracy(trial, cheapest)
    assert trial.marks == earned
    assert ("narrow pass" in "".join(trial.notes)) == (cheapest in (36, 38))


def test_a_pass_through_the_words_at_each_letter_is_refused_inside_a_built_in():
    def filtering(text, costs):
        best = {0: (0, [])}
        for start in range(len(text)):
            if start in best:
                total, found = best[start]
                for word in filter(text[start:].startswith, costs):
                    way, end = (total + costs[word], [*found, word]), start + len(word)
                    best[end] = min(way, best.get(end, way))
        return best[len(text)][1] if len(text) in best else None

    refused("split_words", filtering, "It read the dictionary")
