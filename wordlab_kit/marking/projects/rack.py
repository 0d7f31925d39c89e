"""Checks for the rack project: tests first, then a search that skips nearly everything."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations, product
from typing import Any

from wordlab.i18n import _, ngettext
from wordlab.lexicon import Lexicon
from wordlab.rack.solver import RackSolver
from wordlab.rack.values import LetterValues

from ..cases import english, string, strings
from ..checks import exercise
from ..trial import Trial
from ._tiers import award_tier
from ._tries import Node, Trie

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


@exercise(project="rack", marks=5)
def rack_tests(trial: Trial) -> None:
    cases = list(trial())
    trial.expect(len(cases) <= 12, _("Give at most 12 cases."))
    for number, (words, rack, blanks, bonus_at, expected) in enumerate(cases, 1):
        small = isinstance(words, list) and len(words) <= 4 and all(0 < len(w) <= 8 for w in words)
        if not small or not set("".join(words) + rack) <= _values().keys():
            trial.fail(
                _("Case {n} needs a list of up to 4 words, each of 1 to 8 letters a-z.", n=number)
            )
        if min(blanks, bonus_at) < 0 or _best(words, rack, blanks, bonus_at) != expected:
            case = cases[number - 1]
            trial.fail(
                _("A correct solver fails case {n}: {case}. Work it again.", n=number, case=case)
            )
    missed = [rule for rule, bugs in _BUGS.items() for bug in bugs if _survives(bug, cases)]
    trial.note(_("Your cases catch {count} of the 15 bugs.", count=15 - len(missed)))
    for rule, count in Counter(missed).items():
        trial.note(_("Bugs not caught that break rule {rule}: {count}.", rule=rule, count=count))
    tiers = {1: 9, 2: 6, 3: 3, 4: 1, 5: 0}
    award_tier(
        trial, len(missed), tiers, 0, lambda n: _("For more marks, catch at least {n}.", n=15 - n)
    )


def _survives(bug: str, cases: list[Any]) -> bool:
    return all(_best(words, rack, n, at, bug) == best for words, rack, n, at, best in cases)


@exercise(project="rack", marks=2)
def play_points(trial: Trial) -> None:
    for size, blanks, _repeat in product(range(1, 7), range(4), range(12)):
        word = string(trial.rng, "adkz", range(size, size + 1))
        rack = string(trial.rng, "adkze", range(2 * size + 1))
        case = word, rack, blanks, trial.rng.randint(0, size + 1)
        found, right = trial(*case), _points(*case)
        trial.expect((found is None) == (right is None), _("Can that word be played?"))
        if right is not None:
            _expect_score(trial, found, right)


def _expect_score(trial: Trial, found: int, right: int) -> None:
    trial.expect(found <= right, _("That score is too high: the word cannot score so much."))
    trial.expect(found >= right, _("That score is too low: the word can score more."))


@exercise(project="rack", marks=3)
def shrink(trial: Trial) -> None:
    for size in sorted(12 * [0, 1, 2, 3, 4, 6]):  # any sublist may fail, with no pattern
        items = trial.rng.sample("abcdef", size)
        parts = [list(part) for count in range(size) for part in combinations(items, count)]
        failing = [items, *(part for part in parts if trial.rng.random() < 0.4)]
        story = _("The lists that fail: {lists}", lists=", ".join(map(_joined, failing)))
        _shrink(trial, items, failing.__contains__, story)
    words = english(2_500)[:2_000]
    calls = []
    for count in (1, 2, 2, 3, 3, 4):
        culprits = trial.rng.sample(words, count)
        story = _("A list fails if it holds all of {items}.", items=culprits)
        calls.append(_shrink(trial, words, set(culprits).issubset, story))
    mean = sum(calls) / len(calls)
    trial.note(_("Calls of fails for 2,000 items, on average: {mean:,.0f}.", mean=mean))
    award_tier(trial, mean, {3: 250}, 1, lambda n: _("More marks need at most {n}.", n=n), luck=1.5)


def _joined(items: list[str]) -> str:
    return f"[{' '.join(items)}]"


def _shrink(trial: Trial, items: list[str], test: Callable[[list[str]], bool], story: str) -> int:
    calls: list[int] = []

    def fails(part: list[str]) -> bool:
        calls.append(len(part))
        return test(list(part))

    found = list(trial(items, fails))
    trial.expect(found == [x for x in items if x in found], _("Only remove items. Keep the order."))
    trial.expect(test(found), _("That list does not fail.") + f"\n  {story}")
    for item in found:
        fewer = [other for other in found if other != item]
        complaint = _("It still fails without {item!r}.", item=item)
        trial.expect(not test(fewer), f"{complaint}\n  {story}")
    return len(calls)


@exercise(project="rack", marks=4)
def build_trie(trial: Trial) -> None:
    lists = [[], ["at", "at"], *(strings(trial.rng, "adz", n) for n in (1, 2, 3, 5, 9, 30))]
    for words in lists:
        _nodes(trial, words)
    advice = _("Build a node's summary from its children's, and find equal nodes in a dictionary.")
    common = english(4_000)
    trial.limit_growth(lambda size: _nodes(trial, trial.rng.sample(common, size)), 40, 999, advice)
    made, fewest = _nodes(trial, trial.rng.sample(common, 2_000))
    trial.note(_("Nodes made for 2,000 words: {made:,}.", made=made))
    if made > fewest:
        minimum = ngettext(
            "More marks need the minimum: {n:,} node.",
            "More marks need the minimum: {n:,} nodes.",
            fewest,
        )
        trial.award(2, minimum)


def _nodes(trial: Trial, words: list[str]) -> tuple[int, int]:
    """How many nodes the student's trie has, and how few would do. It must be right."""
    waiting = [("", trial(words), Trie(words, _values()))]
    for prefix, node, right in waiting:
        for name in ("is_word", "most", "longest", "letters"):
            if getattr(node, name) != getattr(right, name):
                facts = {"prefix": prefix, "name": name}
                trial.expect(False, _("The node for {prefix!r} has the wrong {name}.", **facts))
        if node.children.keys() != right.children.keys():
            trial.expect(False, _("The node for {prefix!r} has the wrong children.", prefix=prefix))
        waiting += [(prefix + c, node.children[c], right.children[c]) for c in right.children]
    made = {id(node) for _prefix, node, _right in waiting}
    return len(made), len({frozenset(right.endings) for _prefix, _node, right in waiting})


@exercise(project="rack", marks=6)
def best_play(trial: Trial) -> None:
    for count, blanks, _repeat in product([1, 2, 4, 8, 16], range(3), range(30)):
        words = strings(trial.rng, "aedkz", count, range(1, 6))
        deal = string(trial.rng, "aedkz", range(7)), blanks, trial.rng.randint(0, 4)
        _play(trial, Trie(words, _values()), deal, _best(words, *deal))
    words = english(15_000)
    trie = Trie(words, _values())
    solver = RackSolver(Lexicon(words), LetterValues.load("en"))
    prefixes = Lexicon(sorted({word[:i] for word in words for i in range(1, len(word) + 1)})).index
    bag, trial.seconds = "".join(words), 20
    opened = walked = 0
    for size, blanks, bonus_at in product([7, 10, 15], range(3), [0, 1, 3, 5, 7]):
        rack = "".join(trial.rng.choices(bag, k=size))
        best = solver.best(rack, blanks=blanks, bonus_at=bonus_at)
        play = (best.word, best.points) if best.word else None
        opened += _play(trial, trie, (rack, blanks, bonus_at), play)
        walked += len(prefixes.within(rack, blanks))
    trial.note(
        _(
            "Nodes opened: {opened:,}, {share:.1%} of the plain walk's {walked:,}.",
            opened=opened,
            share=opened / walked,
            walked=walked,
        )
    )
    award_tier(trial, 100 * opened / walked, {2: 110, 4: 35, 6: 15}, least=1, luck=1.5)


def _play(trial: Trial, trie: Trie, deal: tuple[str, int, int], best: Any) -> int:
    opened: set[Node] = set()
    found = trial(Node(trie, opened), *deal)
    if found is not None:
        word, points = found
        trial.expect(word in trie.endings, _("That word is not in the trie."))
        right = _points(word, *deal)
        if right is None:
            trial.expect(False, _("That word cannot be played."))
        else:
            _expect_score(trial, points, right)
        trial.expect(points == best[1], _("That score is too low: another word scores more."))
        trial.expect(
            word == best[0], _("The score is right, but another word wins the tie (rule 4).")
        )
    trial.expect(found or not best, _("There is a word that can be played."))
    return len(opened)
