"""What a student is told: it must lead to the mistake."""

import heapq
import sys
from numbers import Real

import nbformat
import pytest
from nbclient import NotebookClient

import wordlab as wl
from wordlab_kit.marking.checks import STUB, WRONG, run_check

from .bank.ladder_exercises import away, search


def forgetful(neighbors, start, goal):
    """Greedy search with no test for words already met: its parents form a loop."""
    parents, heap = {start: None}, [(0, start)]
    while heap:
        word = heapq.heappop(heap)[1]
        for other in neighbors(word):
            parents[other] = word
            heapq.heappush(heap, (away(other, goal), other))
        yield wl.Step(word, parents[word], heap)
        if word == goal:
            while word is not None:
                word = parents[word]


def test_an_endless_loop_is_stopped_and_shown(monkeypatch):
    monkeypatch.setattr("wordlab_kit.watchdog.SECONDS", 0.2)
    with pytest.raises(AssertionError, match=r"looping\n  in forgetful, line \d+: while heap"):
        wl.check("greedy_search", forgetful)


def test_the_verdict_comes_first_and_then_the_students_line():
    with pytest.raises(AssertionError) as caught:
        wl.check("count_edges", lambda words: words[5])
    first, second, third = caught.value._render_traceback_()
    assert first == "count_edges: not right yet. IndexError: list index out of range"
    assert "words[5]" in second and third == "  during count_edges([])"


def test_a_missing_return_is_suspected_unless_none_is_an_answer():
    def gives_up(neighbors, start, goal, banned):
        """A ladder, or None."""
        return None if banned else search(neighbors, start, goal, banned)

    assert "Is a `return` missing" in run_check("count_edges", lambda words: None).message
    message = run_check("shortest_path", gives_up).message
    assert message.endswith("returned None") and "A ladder exists" in message


def test_yield_is_blamed_only_where_no_generator_is_wanted():
    def words(neighbors, start, goal, *banned):
        yield start

    message = run_check("greedy_search", words).message
    assert message.endswith("last yielded 'cold'") and "has `yield` in it" not in message
    assert "has `yield` in it" in run_check("shortest_path", words).message


def count_edges(*args):
    """A stub."""
    raise NotImplementedError()


def test_a_stub_is_not_done_yet_and_earns_no_marks(capsys, monkeypatch):
    wl.check("count_edges", count_edges)
    assert capsys.readouterr() == ("count_edges: not done yet\n", "")
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(AssertionError, match="not done yet"):
        wl.check("count_edges", count_edges)


def above(words):
    words.sort()
    raise NotImplementedError()


def below(words):
    raise NotImplementedError()
    return len(words)


@pytest.mark.parametrize(
    ("answer", "advice", "place"),
    [
        (above, "delete this line", "in above"),
        (below, "delete this line", "in below"),
        (lambda words: count_edges(words), "not written yet", "in count_edges"),
    ],
)
def test_a_leftover_raise_and_an_unwritten_helper_are_pointed_at(answer, advice, place):
    result = run_check("ranked_words", lambda text: answer(text.split()))
    assert result.state == STUB and advice in result.message
    assert place in result.message and result.message.endswith("raise NotImplementedError()")


def test_a_librarys_not_implemented_error_is_no_stub():
    assert run_check("count_edges", lambda words: Real.__float__(1)).state == WRONG


def test_exit_and_input_are_mistakes_like_any_other():
    assert "To leave a function, use `return`" in run_check("count_edges", sys.exit).message
    assert "cannot answer input()" in run_check("count_edges", lambda words: input()).message


def test_exit_and_input_leave_a_real_kernel_as_it_was():
    calls = ["exit()", "quit(1)", "sys.exit()", "input('Which? ')"]
    sources = [f"wl.check('count_edges', lambda words: {call})" for call in calls]
    sources = ["import sys, wordlab as wl", *sources, "input()", "print(get_ipython().exit_now)"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, allow_errors=True, coalesce_streams=True).execute()
    *exits, asked, asked_later, alive = (cell.outputs[0] for cell in notebook.cells[1:])
    assert all("To leave a function" in output.evalue for output in exits)
    assert "cannot answer input()" in asked.evalue and "lambda words" in asked.evalue
    assert asked_later.ename == "StdinNotImplementedError" and alive.text == "False\n"


def test_emptying_the_input_does_not_fool_a_check():
    with pytest.raises(AssertionError):
        wl.check("count_edges", lambda words: words.clear() or 0)


def test_misuse_is_explained():
    with pytest.raises(wl.WordlabError, match="count_edges"):
        wl.check("count_edge", count_edges)
    with pytest.raises(wl.WordlabError, match="without calling"):
        wl.check("count_edges", 9)
