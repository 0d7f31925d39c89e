"""Checks for the spelling project: repairing a garbled message."""

from functools import cache
from itertools import accumulate, product
from math import inf
from typing import Any

from wordlab.i18n import _, ngettext

from ..checks import stage
from ..trial import Trial
from ._messages import Message, damage, made_up_pairs, real_messages
from ._shared import Counted, Node, award_tier, english, refuse_solvers, strings

Rules = dict[tuple[str, str], int]


@stage(marks=4)
def align(trial: Trial) -> None:
    for size in [*sorted(15 * [0, 1, 2, 3, 4]), 20]:
        pieces = ["", *strings(trial.rng, "abc", 5)]
        pairs = [(a, b) for a, b in product(pieces, repeat=2) if a != b]
        rules = {pair: trial.rng.randint(1, 9) for pair in trial.rng.choices(pairs, k=2 * size)}
        meant, typed = ("".join(trial.rng.choices(pieces, k=size)) for _side in range(2))
        found = [tuple(pair) for pair in trial(meant, typed, rules)]
        refuse_solvers(trial)
        joined = ["".join(pair[side] for pair in found) for side in (0, 1)]
        trial.expect(joined == [meant, typed], _("The pieces must join up into the two words."))
        cost = sum(_price(a, b, rules) for a, b in found)
        trial.expect(cost < inf, _("A pair is neither a rule nor an edit of one letter."))
        least = _distance(meant, typed, rules)
        trial.expect(cost == least, _("It costs {cost}: not the least.", cost=cost))
        advice = _(
            "The words have {m} and {n} letters. Solve each pair of prefixes only once.",
            m=len(meant),
            n=len(typed),
        )
        trial.limit_work(600 * (len(meant) + 1) * (len(typed) + 1), advice)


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


@stage(marks=4)
def near_words(trial: Trial) -> None:
    for count, k in product([1, 2, 4, 10, 30], [0, 1, 1, 2, 2, 3]):
        words, (typo,) = strings(trial.rng, "abc", count), strings(trial.rng, "abc", 1, range(5))
        _opened(trial, words, Node(words, set(), {}), typo, k)
    words = english(4_000)
    root = Node(words, set(), {})
    typos = [damage(trial.rng, word) for word in trial.rng.sample(words, 12)]
    mean = sum(_opened(trial, words, root, typo, k) for typo, k in zip(typos, 6 * [1, 2])) / 12
    share = 100 * mean / len({word[:i] for word in words for i in range(len(word) + 1)})
    trial.note(_("A search opens {share:.1f}% of the trie's nodes.", share=share))
    award_tier(trial, share, {4: 10}, least=1)


def _opened(trial: Trial, words: list[str], root: Node, typo: str, k: int) -> int:
    root.opened.clear()
    found = trial(root, typo, k)
    refuse_solvers(trial)
    # An edit changes the length by one at most, and brings in one new letter at most.
    close = [w for w in words if abs(len(w) - len(typo)) <= k and len(set(w) - set(typo)) <= k]
    right = {word: edits for word in close if (edits := _distance(word, typo, {}) // 10) <= k}
    for word in found:
        trial.expect(word in right, _("{word!r} is too far, or is no word.", word=word))
    for word, edits in right.items():
        trial.expect(word in found, _("The word {word!r} is missing.", word=word))
        trial.expect(found[word] == edits, _("The distance of {word!r} is wrong.", word=word))
    return len(root.opened)


@stage(marks=2)
def split_words(trial: Trial) -> None:
    for size in [*sorted(10 * [0, 1, 2, 3, 5, 12]), 200]:
        words = english(4_000) if size == 200 else strings(trial.rng, "ab", 6)
        costs = {word: trial.rng.randint(1, 9) for word in words}
        text = "".join([*trial.rng.choices(words, k=size), trial.rng.choice(["", "", "a"])])
        readings = []
        for start in range(len(text)):
            fitting = {text[start : start + length] for length in range(1, 20)} & costs.keys()
            readings.append([(start + len(word), word, costs[word]) for word in fitting])
        found = trial(text, counted := Counted(costs))
        path: Any = found and zip(accumulate(map(len, found)), found, map(costs.get, found))
        Message(readings, lambda before, word: 0).expect_cheapest(trial, path)
        advice = _(
            "The text has {letters:,} letters, and there are {words:,} words. "
            "At each place, look up only the pieces that are no longer than the longest word.",
            letters=len(text),
            words=len(costs),
        )
        trial.limit_work(200 * len(text) + 5 * len(costs) + 100, advice)
        counted.limit_reads(trial, 100 * len(text) + 10 * len(costs) + 100, advice)


@stage(marks=3)
def best_sentence(trial: Trial) -> None:
    for size in [*sorted(10 * [0, 1, 2, 3, 5, 9]), 150]:
        choices = [
            trial.rng.sample("abc", trial.rng.choice([1, 2, 3, 3])) for _place in range(size)
        ]
        options = [{word: trial.rng.randint(0, 5) for word in words} for words in choices]
        readings = [[(end, *item) for item in at.items()] for end, at in enumerate(options, 1)]
        message = Message(readings, made_up_pairs(trial.rng))
        found = trial(options, message.pair_cost)
        trial.expect(len(found) == size, _("Choose one word for each place."))
        path = [(i + 1, word, options[i].get(word)) for i, word in enumerate(found)]
        message.expect_cheapest(trial, path)
        advice = ngettext(
            "There is {n} place. Keep one sentence for each last word.",
            "There are {n} places. Keep one sentence for each last word.",
            size,
        )
        trial.limit_work(300 * size + 100, advice)


@stage(marks=3)
def repair(trial: Trial) -> None:
    for size in [*sorted(15 * [0, 1, 2, 3, 5, 9, 16]), 100, 150, 200]:
        readings = []
        for start in range(size):
            ways = product(range(start + 1, min(start + 3, size) + 1), "abc")
            kept = [way for way in ways if trial.rng.random() < min(0.3 + size / 40, 0.7)]
            readings.append([(end, word, trial.rng.randint(0, 5)) for end, word in kept])
        message = Message(readings, made_up_pairs(trial.rng))
        message.expect_cheapest(trial, trial(readings, message.pair_cost))
        advice = ngettext(
            "There is {n} place. At each, keep one path for each last word.",
            "There are {n} places. At each, keep one path for each last word.",
            size,
        )
        trial.limit_work(1_000 * size + 100, advice)


@stage(marks=4)
def quick_repair(trial: Trial) -> None:
    cheapest = asked = needed = 0
    for message in real_messages(trial.rng, 40):
        cost = message.cost(trial, trial(message.readings, message.pair_cost))
        trial.expect(cost < inf, _("It returned None, but the message can be read."))
        asked += message.asked
        cheapest += cost == message.least()
        needed += message.asked
    if asked < 40 * 6:  # not even one call for every second word of the answers
        trial.fail(
            _(
                "Calls of pair_cost that the check counted: {asked}. "
                "Use the pair_cost you are given as an argument, not the notebook's own.",
                asked=asked,
            )
        )
    share = 100 * asked / (needed - asked)
    trial.note(
        ngettext(
            "It finds the cheapest reading of {n} message in 40.",
            "It finds the cheapest reading of {n} messages in 40.",
            cheapest,
        )
    )
    trial.note(_("It makes {share:.1f}% of the calls that the exact search makes.", share=share))
    award_tier(trial, share, {1: 60, 2: 30, 3: 18, 4: 7}, least=0)
    _award_accuracy(trial, cheapest)


def _award_accuracy(trial: Trial, cheapest: int) -> None:
    """Hold the marks down if too few of the 40 paths were the `cheapest`."""
    if cheapest < 36:
        most = 2 if cheapest >= 32 else 1 if cheapest >= 28 else 0
        advice = _("One mark needs 28 in 40, two marks need 32, and more need 36.")
        trial.award(min(most, trial.marks or 0), advice)
    elif cheapest < 39:
        trial.note(_("That is a narrow pass: other messages may give under 36. Aim for 39 or 40."))
