import sys
import time

import pytest

import wordlab as wl
from wordlab_kit.watchdog import EndlessLoop, Watchdog, explain


def helper(word):
    return sum(letter == "a" for letter in word)


def path_to(word, parents):
    path = []
    while word is not None:
        for _ in range(3):
            path.append(helper(word))
        word = parents[word]


def swallowing():
    while True:
        try:
            helper("banana")
        except:  # noqa: E722
            continue


def sleeping():
    while True:
        time.sleep(0.01)


def counting():
    while True:
        yield 1


@pytest.mark.parametrize(
    ("action", "place"),
    [
        (lambda: path_to("a", {"a": "b", "b": "a"}), r"in path_to, line \d+: while word is not"),
        (swallowing, r"in swallowing, line \d+: while True"),
        (sleeping, r"in sleeping, line \d+: while True"),
        (lambda: sum(counting()), r"in counting, line \d+: while True"),
    ],
)
def test_an_endless_loop_is_stopped_and_named(action, place):
    before = sys.gettrace()
    with pytest.raises(EndlessLoop, match=place), Watchdog(0.05):
        action()
    assert sys.gettrace() is before


def test_only_the_students_lines_count():
    words = ["cat", "cot"] * 500
    with Watchdog() as watch:
        wl.Lexicon(words)
    assert watch.lines < 5 and watch.calls >= {"wordlab.lexicon.Lexicon.__init__"}
    with Watchdog() as watch:
        helper("a" * 500)
    assert 500 <= watch.lines < 1100


def test_an_error_comes_whole_with_the_students_line_first():
    with pytest.raises(KeyError) as caught:
        path_to("a", {"a": "x" * 500})
    first, second, *_ = explain(caught.value).splitlines()
    assert first == f"KeyError: {'x' * 500!r}" and second.endswith(": word = parents[word]")


def test_guard_stops_a_loop_in_the_cell_itself():
    with pytest.raises(AssertionError, match=r"(?s)while total:.*seconds="), wl.guard(seconds=1):
        total = 1
        while total:
            total += 1


def test_guard_lets_a_stub_pass_and_no_other_error(capsys):
    with wl.guard():
        raise NotImplementedError
    assert "not done yet" in capsys.readouterr().out
    with pytest.raises(ZeroDivisionError), wl.guard():
        print(1 / 0)


def test_the_panels_and_the_checks_are_library_code_too():
    check, play = wl.check, wl.play
    with Watchdog() as watch:
        play("ladder", seed=0).close()
        with pytest.raises(wl.WordlabError):
            check("no such exercise", len)
    assert watch.lines < 10
