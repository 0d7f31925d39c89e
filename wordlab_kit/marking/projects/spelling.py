"""Checks for the spelling project: repairing a garbled message."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate, product
from math import inf
from typing import Any

from wordlab.i18n import N_, _

from ..cases import english, string, strings
from ..checks import exercise
from ..trial import Trial
from ..work import LINES
from ._messages import Message, Reading, damage, made_up_pairs, outsiders, real_messages
from ._tiers import award_tier
from ._tries import Node, Trie

Rules = dict[tuple[str, str], int]
Pairs = Callable[[str, str], int]
_OWN_PAIRS = N_("Use the pair_cost you are given as an argument, not the notebook's own.")


@exercise(project="spelling", marks=4)
def align(trial: Trial) -> None:
    cases = [_misspelling(trial, size) for size in [*15 * [0, 1, 2, 3, 4], 20]]
    for meant, typed, rules in sorted(cases, key=lambda case: len(case[0] + case[1])):
        if len(meant + typed) <= 10:
            _expect_aligned(trial, meant, typed, rules)
            continue
        cells = (len(meant) + 1) * (len(typed) + 1)
        with trial.limit_work(600 * cells, _("Solve each pair of prefixes only once."), unit=LINES):
            _expect_aligned(trial, meant, typed, rules)


def _misspelling(trial: Trial, size: int) -> tuple[str, str, Rules]:
    pieces = ["", *strings(trial.rng, "abc", 5)]
    pairs = [(a, b) for a, b in product(pieces, repeat=2) if a != b]
    rules = {pair: trial.rng.randint(1, 9) for pair in trial.rng.choices(pairs, k=2 * size)}
    meant, typed = ("".join(trial.rng.choices(pieces, k=size)) for _side in range(2))
    return meant, typed, rules


def _expect_aligned(trial: Trial, meant: str, typed: str, rules: Rules) -> None:
    found = [tuple(pair) for pair in trial(meant, typed, rules)]
    joined = ["".join(pair[side] for pair in found) for side in (0, 1)]
    trial.expect(joined == [meant, typed], _("The pieces must join up into the two words."))
    cost = sum(_price(a, b, rules) for a, b in found)
    trial.expect(cost < inf, _("A pair is neither a rule nor an edit of one letter."))
    least = _distance(meant, typed, rules)
    trial.expect(cost == least, _("It costs {cost}: not the least.", cost=cost))


def _price(a: str, b: str, rules: Rules) -> float:
    if (a, b) in rules or max(len(a), len(b)) != 1:
        return rules.get((a, b), inf)
    return 0 if a == b else 10


def _distance(meant: str, typed: str, rules: Rules) -> float:
    @cache
    def least(a: str, b: str) -> float:
        firsts = {(a[:1], b[:1]), (a[:1], ""), ("", b[:1])} - {("", "")}
        firsts |= {(x, y) for x, y in rules if a.startswith(x) and b.startswith(y)}
        ways = (_price(x, y, rules) + least(a[len(x) :], b[len(y) :]) for x, y in firsts)
        return min(ways, default=0)

    return least(meant, typed)


@exercise(project="spelling", marks=4)
def near_words(trial: Trial) -> None:
    for count, k in product([1, 2, 4, 10, 30], [0, 1, 1, 2, 2, 3]):
        words, typo = strings(trial.rng, "abc", count), string(trial.rng, "abc", range(5))
        _opened(trial, Trie(words, {}), typo, k)
    trial.seconds = 30  # a scan of the whole trie is slow, and earns a mark all the same
    words = english(4_000)
    trie = Trie(words, {})
    typos = [damage(trial.rng, word) for word in trial.rng.sample(words, 12)]
    mean = sum(_opened(trial, trie, typo, k) for typo, k in zip(typos, 6 * [1, 2])) / 12
    share = 100 * mean / len({word[:i] for word in words for i in range(len(word) + 1)})
    trial.note(_("A search opens {share:.1f}% of the trie's nodes.", share=share))
    award_tier(trial, share, {4: 10}, least=1, luck=1.5)


def _opened(trial: Trial, trie: Trie, typo: str, k: int) -> int:
    opened: set[Node] = set()
    found, words = trial(Node(trie, opened), typo, k), trie.endings
    # An edit changes the length by one at most, and brings in one new letter at most.
    close = [w for w in words if abs(len(w) - len(typo)) <= k and len(set(w) - set(typo)) <= k]
    right = {word: edits for word in close if (edits := _distance(word, typo, {}) // 10) <= k}
    for word in found:
        trial.expect(word in right, _("{word!r} is too far, or is no word.", word=word))
    for word, edits in right.items():
        trial.expect(word in found, _("The word {word!r} is missing.", word=word))
        trial.expect(found[word] == edits, _("The distance of {word!r} is wrong.", word=word))
    return len(opened)


@exercise(project="spelling", marks=2)
def split_words(trial: Trial) -> None:
    cases = [_run_on(trial, strings(trial.rng, "ab", 6), n) for n in 10 * [0, 1, 2, 3, 5, 12]]
    cases.sort(key=lambda case: len(case[0]))
    for text, costs in cases:
        if len(text) <= 12:
            _expect_split(trial, text, costs)
    text, costs = _run_on(trial, english(4_000), 200)
    advice = _(
        "At each place, look up only the pieces that are no longer than the longest word. "
        "Do not read through `costs` again and again."
    )
    with trial.limit_work(400 * len(text) + 50 * len(costs), advice):
        _expect_split(trial, text, costs)
    for text, costs in cases:
        if len(text) > 12:
            with trial.limit_work(400 * len(text), advice, unit=LINES):
                _expect_split(trial, text, costs)


def _run_on(trial: Trial, words: list[str], count: int) -> tuple[str, dict[str, int]]:
    costs = {word: trial.rng.randint(1, 9) for word in words}
    return "".join([*trial.rng.choices(words, k=count), trial.rng.choice(["", "", "a"])]), costs


def _expect_split(trial: Trial, text: str, costs: dict[str, int]) -> None:
    readings = []
    for start in range(len(text)):
        fitting = {text[start : start + length] for length in range(1, 20)} & costs.keys()
        readings.append([(start + len(word), word, costs[word]) for word in fitting])
    found = trial(text, costs)
    path: Any = found and zip(accumulate(map(len, found)), found, map(costs.get, found))
    Message(readings, lambda before, word: 0).expect_cheapest(trial, path)


@exercise(project="spelling", marks=3)
def best_sentence(trial: Trial) -> None:
    trial.forbid("__main__.pair_cost", advice=_(_OWN_PAIRS))
    for size in sorted(10 * [0, 1, 2, 3, 5, 7]):
        _expect_sentence(trial, _options(trial, size), made_up_pairs(trial.rng))
    for options, pairs in outsiders(trial.rng):
        _expect_sentence(trial, options, pairs)
    # The short one stops an answer that lists every sentence, before it can fill the memory.
    for options in (11 * [{"a": 0, "b": 1, "c": 2}], _options(trial, 150)):
        with trial.limit_work(100_000, _("Keep one sentence for each last word, with its cost.")):
            _expect_sentence(trial, options, made_up_pairs(trial.rng))


def _options(trial: Trial, size: int) -> list[dict[str, int]]:
    choices = [trial.rng.sample("abc", trial.rng.choice([1, 2, 3, 3])) for _place in range(size)]
    return [{word: trial.rng.randint(0, 5) for word in words} for words in choices]


def _as_readings(options: list[dict[str, int]]) -> list[list[Reading]]:
    return [[(end, *item) for item in at.items()] for end, at in enumerate(options, 1)]


def _expect_sentence(trial: Trial, options: list[dict[str, int]], pairs: Pairs) -> None:
    message = Message(_as_readings(options), pairs)
    found = trial(options, message.pair_cost)
    trial.expect(len(found) == len(options), _("Choose one word for each place."))
    path = [(i + 1, word, options[i].get(word)) for i, word in enumerate(found)]
    message.expect_cheapest(trial, path)


@exercise(project="spelling", marks=3)
def repair(trial: Trial) -> None:
    trial.forbid("__main__.pair_cost", advice=_(_OWN_PAIRS))
    for size in sorted(15 * [0, 1, 2, 3, 5, 7]):
        _expect_repaired(trial, _lattice(trial, size), made_up_pairs(trial.rng))
    for options, pairs in outsiders(trial.rng):
        _expect_repaired(trial, _as_readings(options), pairs)
    for size in [150, *15 * [16], 100, 200]:
        advice = _("At each place, keep one path for each last word, with its cost.")
        with trial.limit_work(1_000 * size, advice, unit=LINES):
            _expect_repaired(trial, _lattice(trial, size), made_up_pairs(trial.rng))


def _lattice(trial: Trial, size: int) -> list[list[Reading]]:
    readings = []
    for start in range(size):
        ways = product(range(start + 1, min(start + 3, size) + 1), "abc")
        kept = [way for way in ways if trial.rng.random() < min(0.3 + size / 40, 0.7)]
        readings.append([(end, word, trial.rng.randint(0, 5)) for end, word in kept])
    return readings


def _expect_repaired(trial: Trial, readings: list[list[Reading]], pairs: Pairs) -> None:
    message = Message(readings, pairs)
    message.expect_cheapest(trial, trial(readings, message.pair_cost))


@exercise(project="spelling", marks=4)
def quick_repair(trial: Trial) -> None:
    trial.forbid("__main__.pair_cost", advice=_(_OWN_PAIRS))
    trial.seconds = 30  # a wide beam is slow, and earns marks all the same
    cheapest = asked = needed = 0
    for message in real_messages(trial.rng, 40):
        cost = message.cost(trial, trial(message.readings, message.pair_cost))
        trial.expect(cost < inf, _("It returned None, but the message can be read."))
        asked += message.asked
        cheapest += cost == message.least()
        needed += message.asked
    if asked < 40 * 6:  # not even one call for every second word of the answers
        trial.fail(_(_OWN_PAIRS))
    share = 100 * asked / (needed - asked)
    trial.note(_("Messages given their cheapest reading: {count} of 40.", count=cheapest))
    trial.note(_("It makes {share:.1f}% of the calls that the exact search makes.", share=share))
    award_tier(trial, share, {1: 60, 2: 30, 3: 18, 4: 7}, least=0, luck=1.3)
    _award_accuracy(trial, cheapest)


def _award_accuracy(trial: Trial, cheapest: int) -> None:
    """Hold the marks down if too few of the 40 paths were the `cheapest`."""

    def most(count: int) -> int:
        return 4 if count >= 36 else 2 if count >= 32 else 1 if count >= 28 else 0

    if cheapest < 36:
        advice = _("One mark needs 28 in 40, two marks need 32, and more need 36.")
        trial.award(most(cheapest), advice, with_luck=most(cheapest + 8))
