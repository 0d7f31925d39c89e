"""Work is counted, also where one line hides it, and the machine's load changes no count."""

import heapq
import itertools
import re
import sys
import time
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest

from wordlab_kit.marking.trial import NotRight, TooCostly, Trial
from wordlab_kit.marking.work import COMPARISONS

WORDS = [f"w{number}" for number in range(4_000)]


def trial_of(function, marks=3):
    return Trial("answer", function, marks, None, "checks")


def steps(function, *args):
    trial = trial_of(function)
    with trial.limit_work(10**9, "") as budget:
        trial(*args)
    return budget.spent


@pytest.mark.parametrize(
    "line",
    [
        lambda words: "z" in words,
        lambda words: words.count("z"),
        lambda words: min(words),
        lambda words: max(map(len, words)),
        lambda words: heapq.nsmallest(1, words),
        lambda words: set(words),
        lambda words: words + words[:1],
        lambda words: np.ones(len(words)).sum(),
        lambda words: re.findall("z", "a" * len(words)),
        lambda words: re.compile("z").search("a" * len(words)),
    ],
)
def test_a_line_that_reads_or_copies_everything_costs_more_for_more(line):
    assert steps(line, WORDS) > 5 * steps(line, WORDS[:200])


def test_a_look_up_costs_the_same_for_any_size():
    def look_up(words):
        return "w7" in words and re.fullmatch("w.", "w7")[0]

    look_up(WORDS)  # the first use compiles the pattern
    assert steps(look_up, set(WORDS)) < 1.2 * steps(look_up, set(WORDS[:10])) < 100


def test_a_short_call_of_a_built_in_adds_nothing_to_its_line():
    assert steps(lambda words: [max([1, 2]) for _word in words], WORDS) < 2 * len(WORDS)


def test_a_scan_that_has_no_end_is_stopped_by_its_budget():
    trial = trial_of(lambda: min(itertools.count()))
    with pytest.raises(TooCostly), trial.limit_work(1_000, "", unit=COMPARISONS):
        trial()


def test_words_still_count_after_they_are_tidied():
    def scans(words):
        own = [word.strip().lower() for word in words]
        return ["z" in own for _time in range(100)]

    assert steps(scans, WORDS[:200]) > 200 * 100


def test_what_the_checks_functions_return_is_counted_too():
    assert steps(lambda words, cost: min(map(cost, range(999))), [], lambda number: number) > 998


def test_counted_values_behave_as_plain_ones():
    def uses(words, table, n):
        word = words[0]
        arrays = np.array(words).tolist(), (np.arange(2) * n).tolist(), [0] * n
        texts = f"{word}{n:03}", word[::-1], list(word), word.startswith(("w", "x")), repr(words)
        return (
            arrays,
            texts,
            table[word] / 2,
            table["w1"] + 0.5,
            {word, "w0"},
            re.sub("w", "", word),
        )

    trial, args = trial_of(uses), (WORDS[:2], {"w0": 3, "w1": 4}, 2)
    with trial.limit_work(10_000, ""):
        assert trial(*args) == uses(*args)


def test_pauses_change_no_count():
    """They bring the watchdog's looks at the clock, and its alarm, as a busy machine does."""

    def copying(words, pause):
        for number in range(30):
            time.sleep(pause * (0.7 if number == 20 else 0.02))
            words = [*words]

    assert steps(copying, WORDS, 1.0) == pytest.approx(steps(copying, WORDS, 0.0), rel=0.01)


def endless(size):
    while size:
        with suppress(BaseException):
            size += 1


def deep(size):
    return size and deep(size + 1)


@pytest.mark.parametrize("answer", [endless, deep])
@pytest.mark.parametrize("right_before", [False, True])
def test_part_marks_need_a_right_answer_first_and_nothing_is_left_behind(answer, right_before):
    trial, before = trial_of(answer), (re._compile, sys.gettrace())
    if right_before:
        trial(0)
    with pytest.raises(TooCostly), trial.limit_work(50_000, "Do less.", marks=2):
        trial(1)
    assert trial.marks == 2 * right_before and "Do less." in trial.notes
    assert (re._compile, sys.gettrace()) == before and not tracemalloc.is_tracing()


def test_a_mistake_within_the_budget_is_still_a_mistake():
    trial = trial_of(lambda size: 1 / size)
    trial(1)
    with pytest.raises(NotRight, match="ZeroDivisionError"), trial.limit_work(100, ""):
        trial(0)
