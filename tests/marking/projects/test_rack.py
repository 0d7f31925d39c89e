"""The rack project's checks, against lazy answers, slips, and right answers of other kinds."""

from random import Random

import pytest

import wordlab as wl
from wordlab_kit.marking.projects._shared import strings
from wordlab_kit.marking.projects.rack import _BUGS, _best

from .variants import full_marks_on_secret_seeds, marks, refused, solutions

VALUES = wl.LetterValues.load("en")


@pytest.mark.slow
def test_the_solutions_get_full_marks_on_any_seed(monkeypatch):
    full_marks_on_secret_seeds("rack", monkeypatch, 3)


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


def test_tests_must_be_right_small_and_searching():
    example = (["zip", "pizza", "quiz"], "aipzet", 1, 3, ("pizza", 25))
    cases = solutions("rack")["rack_tests"]()
    refused("rack_tests", lambda: [], "catch 0 of the 15")
    refused("rack_tests", lambda: [example], "Bugs not caught")
    refused("rack_tests", lambda: 2 * cases, "at most 12")
    refused("rack_tests", lambda: [*cases, (["a"], "a", 0, 0, ("a", 2))], "fails case 11")
    refused("rack_tests", lambda: [(["A"], "a", 0, 0, None)], "letters a-z")
    refused("rack_tests", lambda: [("cat", "cat", 0, 0, ("c", 3))], "needs a list")
    assert [marks("rack_tests", lambda n=n: cases[:n]) for n in (4, 6, 8, 9, 10)] == [1, 2, 3, 4, 5]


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


@pytest.mark.parametrize("name, old, new, why", [(n, *s) for n in SLIPS for s in SLIPS[n]])
def test_a_slip_is_refused_with_its_reason(name, old, new, why):
    refused(name, solutions("rack", (old, new))[name], why)


def test_the_engine_is_refused():
    def borrowed(word, rack, blanks, bonus_at):
        best = wl.RackSolver(wl.Lexicon([word]), VALUES).best(
            rack, blanks=blanks, bonus_at=bonus_at
        )
        return best.word and best.points

    refused("play_points", borrowed, "yourself")


def test_shrinking_one_at_a_time_earns_one_mark_and_the_textbooks_way_earns_all():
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

    assert marks("shrink", solutions("rack", ("size = len(items)", "size = 1"))["shrink"]) == 1
    assert marks("shrink", ddmin) == 3


@pytest.mark.parametrize(
    "change", [("if key not in made:", "if True:"), ("sorted(groups)", "groups")]
)
def test_a_trie_that_shares_too_little_earns_half(change):
    assert marks("build_trie", solutions("rack", change)["build_trie"]) == 2


@pytest.mark.slow
def test_tighter_bounds_earn_more():
    tight = "min(node.most, sum(usable[: node.longest]))"
    for bound, earned in [("1_000", 2), ("node.most", 4), ("sum(usable)", 6)]:
        assert marks("best_play", solutions("rack", (tight, bound))["best_play"]) == earned
