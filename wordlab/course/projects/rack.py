"""Checks for the rack project: tests first, then a search that skips nearly everything."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations, product
from typing import Any

from ...lexicon import Lexicon
from ...rack.solver import RackSolver
from ...rack.values import LetterValues
from ..checks import stage
from ..trial import Trial
from ._shared import Node, award_tier, english, refuse_solvers, strings

# Spoilers for stage 1: the planted bugs, under the number of the rule that they break.
_BUGS = {
    1: ["reuses tiles", "counts to two"],
    2: ["uses one blank", "reuses blanks", "scores blanks"],
    3: ["counts from 0", "wraps round", "stops at the end", "doubles blanks", "deals in order"],
    4: ["ranks without bonus", "ranks without blanks", "ignores length", "ignores the alphabet"],
    5: ["needs a point"],
}


@cache
def _values() -> dict[str, int]:
    return dict(LetterValues.load("en"))


def _points(word: str, rack: str, blanks: int, bonus_at: int, bug: str = "") -> int | None:
    copies = {"reuses tiles": 1, "counts to two": 2}.get(bug)  # so many pass for any number
    missing = Counter(word) - Counter(rack)
    missing = Counter({c: n for c, n in missing.items() if not copies or rack.count(c) < copies})
    needed = len(missing) if bug == "reuses blanks" else missing.total()
    if needed > (min(blanks, 1) if bug == "uses one blank" else blanks):
        return None
    scored = list(word if bug == "scores blanks" else (Counter(word) - missing).elements())
    place = {
        "counts from 0": bonus_at and bonus_at + 1,
        "wraps round": bonus_at or len(word),
        "stops at the end": min(bonus_at, len(word)),
    }.get(bug, bonus_at)
    if 0 < place <= len(word):
        letter = word[place - 1]
        wanted = word[:place].count(letter) if bug == "deals in order" else 1
        if rack.count(letter) >= wanted or bug == "doubles blanks":
            scored.append(letter)
    return sum(_values()[letter] for letter in scored)


def _best(words: list[str], rack: str, blanks: int, bonus_at: int, bug: str = "") -> Any:
    points = {word: _points(word, rack, blanks, bonus_at, bug) for word in words}

    def merit(word: str) -> tuple[int, int, str]:
        worth = {
            "ranks without bonus": _points(word, rack, blanks, 0),
            "ranks without blanks": _points(word, word, 0, bonus_at),
        }.get(bug, points[word])
        length = 0 if bug == "ignores length" else len(word)
        return -(worth or 0), length, "" if bug == "ignores the alphabet" else word

    plays = [w for w in words if points[w] or (points[w] == 0 and bug != "needs a point")]
    return next(((word, points[word]) for word in sorted(plays, key=merit)), None)


@stage(marks=5)
def rack_tests(trial: Trial) -> None:
    cases = list(trial())
    refuse_solvers(trial)
    trial.expect(len(cases) <= 12, "Give at most 12 cases.")
    for number, (words, rack, blanks, bonus_at, expected) in enumerate(cases, 1):
        small = isinstance(words, list) and len(words) <= 4 and all(0 < len(w) <= 8 for w in words)
        if not small or not set("".join(words) + rack) <= _values().keys():
            trial.fail(f"Case {number} needs a list of up to 4 words, each of 1 to 8 letters a-z.")
        if min(blanks, bonus_at) < 0 or _best(words, rack, blanks, bonus_at) != expected:
            trial.fail(f"A correct solver fails case {number}: {cases[number - 1]}. Work it again.")
    missed = [rule for rule, bugs in _BUGS.items() for bug in bugs if _survives(bug, cases)]
    trial.note(f"Your cases catch {15 - len(missed)} of the 15 bugs.")
    for rule, count in Counter(missed).items():
        trial.note(f"Still free: {count} that break{'s' if count == 1 else ''} rule {rule}.")
    award_tier(trial, len(missed), {1: 9, 2: 6, 3: 3, 4: 1, 5: 0}, least=0, unit=" free")


def _survives(bug: str, cases: list[Any]) -> bool:
    return all(_best(words, rack, n, at, bug) == best for words, rack, n, at, best in cases)


@stage(marks=2)
def play_points(trial: Trial) -> None:
    for size, blanks, _ in product(range(1, 7), range(4), range(12)):
        (word,) = strings(trial.rng, "adkz", 1, range(size, size + 1))
        (rack,) = strings(trial.rng, "adkze", 1, range(2 * size + 1))
        case = word, rack, blanks, trial.rng.randint(0, size + 1)
        found, right = trial(*case), _points(*case)
        refuse_solvers(trial)
        trial.expect((found is None) == (right is None), "Can that word be played?")
        trial.expect(found == right, "That is not the most that the word can score.")


@stage(marks=3)
def shrink(trial: Trial) -> None:
    for size in sorted(12 * [0, 1, 2, 3, 4, 6]):  # any sublist may fail, with no pattern
        items = trial.rng.sample("abcdef", size)
        parts = [list(part) for count in range(size) for part in combinations(items, count)]
        failing = [items, *(part for part in parts if trial.rng.random() < 0.4)]
        _shrink(trial, items, failing.__contains__)
    words = english(2_500)[:2_000]
    culprits = [set(trial.rng.sample(words, count)) for count in (1, 2, 2, 3, 3, 4)]
    mean = sum(_shrink(trial, words, needed.issubset) for needed in culprits) / len(culprits)
    trial.note(f"It calls fails {mean:,.0f} times on average, for 2,000 items.")
    award_tier(trial, mean, {3: 250}, least=1, unit=" calls")


def _shrink(trial: Trial, items: list[str], test: Callable[[list[str]], bool]) -> int:
    calls: list[int] = []

    def fails(part: list[str]) -> bool:
        calls.append(len(part))
        return test(list(part))

    found = list(trial(items, fails))
    trial.expect(found == [x for x in items if x in found], "Only remove items. Keep the order.")
    trial.expect(test(found), "That list does not fail.")
    for item in found:
        fewer = [other for other in found if other != item]
        trial.expect(not test(fewer), f"It still fails without {item!r}.")
    return len(calls)


@stage(marks=4)
def build_trie(trial: Trial) -> None:
    lists = [[], ["at", "at"], *(strings(trial.rng, "adz", n) for n in (1, 2, 3, 5, 9, 30))]
    for words in [*lists, trial.rng.sample(english(4_000), 2_000)]:
        waiting = [("", trial(words), Node(words, set(), _values()))]
        trial.expect(trial.lines < 200 * len("".join(words)) + 200, "It does too much work.")
        for prefix, node, right in waiting:
            for name in ("is_word", "most", "longest", "letters"):
                same = getattr(node, name) == getattr(right, name)
                trial.expect(same, f"The node for {prefix!r} has the wrong {name}.")
            same = node.children.keys() == right.children.keys()
            trial.expect(same, f"The node for {prefix!r} has the wrong children.")
            waiting += [(prefix + c, node.children[c], right.children[c]) for c in right.children]
    made = len({id(node) for _, node, _ in waiting})
    fewest = len({frozenset(right.endings) for _, _, right in waiting})
    trial.note(f"For 2,000 words it makes {made:,} nodes.")
    award_tier(trial, made, {4: fewest}, least=2, unit=" nodes")


@stage(marks=6)
def best_play(trial: Trial) -> None:
    for count, blanks, _ in product([1, 2, 4, 8, 16], range(3), range(30)):
        words = strings(trial.rng, "aedkz", count, range(1, 6))
        (rack,) = strings(trial.rng, "aedkz", 1, range(7))
        deal = rack, blanks, trial.rng.randint(0, 4)
        _play(trial, Node(words, set(), _values()), deal, _best(words, *deal))
    words = english(15_000)
    root = Node(words, set(), _values())
    solver = RackSolver(Lexicon(words), LetterValues.load("en"))
    prefixes = Lexicon(sorted({word[:i] for word in words for i in range(1, len(word) + 1)})).index
    bag, trial.seconds = "".join(words), 20
    opened = walked = 0
    for size, blanks, bonus_at in product([7, 10, 15], range(3), [0, 1, 3, 5, 7]):
        rack = "".join(trial.rng.choices(bag, k=size))
        best = solver.best(rack, blanks=blanks, bonus_at=bonus_at)
        play = (best.word, best.points) if best.word else None
        opened += _play(trial, root, (rack, blanks, bonus_at), play)
        walked += len(prefixes.within(rack, blanks))
    trial.note(f"It opens {opened:,} nodes, {opened / walked:.1%} of the plain walk's {walked:,}.")
    award_tier(trial, 100 * opened / walked, {2: 110, 4: 35, 6: 15}, least=1)


def _play(trial: Trial, root: Node, deal: tuple[str, int, int], best: Any) -> int:
    root.opened.clear()
    found = trial(root, *deal)
    refuse_solvers(trial)
    if found is not None:
        word, points = found
        trial.expect(word in root.endings, "That word is not in the trie.")
        trial.expect(points == _points(word, *deal), "That is not what the word scores, at best.")
        trial.expect(points == best[1], "Another word scores more.")
        trial.expect(word == best[0], "Another word wins the tie.")
    trial.expect(found or not best, "There is a word that can be played.")
    return len(root.opened)
