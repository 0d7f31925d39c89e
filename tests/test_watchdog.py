import collections
import itertools
import queue
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import wordlab as wl
from wordlab_kit import printing, watchdog
from wordlab_kit.watchdog import EndlessLoop, Watchdog, explain

needs_alarm = pytest.mark.skipif(not watchdog._HAS_ALARM, reason="this platform has no alarm")


@pytest.fixture(params=["as here", "as in a browser or on Windows"])
def anywhere(request, monkeypatch):
    """With and without the alarm. Either way, the watchdog must leave nothing behind."""
    if request.param != "as here":
        monkeypatch.setattr(watchdog, "_HAS_ALARM", False)
    before = state()
    yield
    assert state() == before


def state():
    alarm = hasattr(signal, "setitimer") and (
        signal.getsignal(signal.SIGALRM),
        signal.getitimer(signal.ITIMER_REAL),
    )
    return sys.gettrace(), sys.exception(), isinstance(sys.stdout, printing._CappedStream), alarm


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


def on_one_line():
    while True: pass  # fmt: skip  # noqa: E701


def draining():
    frontier = queue.PriorityQueue()
    frontier.put("lion")
    while frontier:
        frontier.get()


def trying_again():
    try:
        while True:
            helper("banana")
    except:  # noqa: E722
        trying_again()


def bottomless():
    while True:
        try:  # noqa: SIM105
            bottomless()
        except:  # noqa: E722
            pass


def collecting(errors):
    while True:
        try:
            helper("banana" * 1000)
        except BaseException as error:
            errors.append(error)


def giving_up():
    try:
        while True:
            helper("banana")
    except:  # noqa: E722
        return "an answer"


@pytest.mark.parametrize(
    ("action", "place"),
    [
        (lambda: path_to("a", {"a": "b", "b": "a"}), r"in path_to, line \d+: while word is not"),
        (swallowing, r"in swallowing, line \d+: while True"),
        (sleeping, r"in sleeping, line \d+: while True"),
        (lambda: sum(counting()), r"in counting, line \d+: while True"),
        (on_one_line, r"in on_one_line, line \d+: while True: pass"),
        (draining, r"empty queue\n  in draining, line \d+: frontier.get"),
        (trying_again, r"in trying_again, line \d+: while True"),
        (bottomless, r"in bottomless, line \d+: while True"),
        (lambda: collecting([]), r"in collecting, line \d+: while True"),
        (giving_up, r"in giving_up, line \d+: while True"),
    ],
)
def test_an_endless_loop_is_stopped_and_named(anywhere, action, place):
    with pytest.raises(EndlessLoop, match=place), Watchdog(0.05):
        action()


@needs_alarm
@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: threading.Event().wait(), "after 0.3 seconds. It was waiting"),
        (lambda: time.sleep(60), "after 0.3 seconds. It was waiting"),
        (lambda: sum(map(Fraction, itertools.count())), "in <lambda>"),
    ],
)
def test_the_alarm_stops_what_runs_no_line_of_the_students(action, cause):
    with pytest.raises(EndlessLoop, match=cause), Watchdog(0.05): action()  # fmt: skip # noqa: E701


def test_it_works_in_another_thread_and_lets_a_queue_be_filled_from_one():
    def watched():
        with Watchdog(0.05):
            on_one_line()

    with ThreadPoolExecutor() as pool:
        assert isinstance(pool.submit(watched).exception(), EndlessLoop)
    words = queue.Queue()
    threading.Timer(0.05, words.put, ["lion"]).start()
    with Watchdog():
        assert words.get() == "lion"


def test_a_search_that_fills_the_memory_is_stopped_and_gives_it_back(anywhere, monkeypatch):
    class Path(list):
        alive = 0

        def __del__(self):
            Path.alive -= 1

    def search():
        frontier = collections.deque()
        while True:
            Path.alive += 1
            frontier.append(Path(["lion"] * 5000))

    monkeypatch.setattr(watchdog, "MEGABYTES", 50)
    with pytest.raises(AssertionError, match="filled 50 MB.*\n  in search") as caught, wl.guard():
        search()
    assert Path.alive <= 1 and "seconds" not in str(caught.value)


def test_a_stop_lets_the_students_code_tidy_up(anywhere):
    def tidy():
        try:
            on_one_line()
        finally:
            done.append(True)

    done = []
    with pytest.raises(EndlessLoop), Watchdog(0.4):
        tidy()
    assert done


def test_a_time_that_runs_out_on_the_last_line_leaves_nothing_armed(monkeypatch):
    monkeypatch.setattr(watchdog, "_HAS_ALARM", False)
    before = state()
    with Watchdog(0.01):
        time.sleep(0.1)
    assert state() == before


def test_a_loop_that_swallows_the_stop_in_the_cell_itself(anywhere):
    with pytest.raises(EndlessLoop, match="while True"), Watchdog(0.05):
        while True:
            try:  # noqa: SIM105
                time.time()
            except:  # noqa: E722
                pass


def test_a_watchdog_that_is_never_closed_stands_down(anywhere):
    def interrupted():
        return Watchdog(0.01).__enter__()

    watch, deadline = interrupted(), time.monotonic() + 0.2
    while time.monotonic() < deadline:
        helper("banana")
    assert not watch.running


def test_a_watchdog_goes_on_after_one_inside_it(anywhere):
    with pytest.raises(EndlessLoop, match="while True"), Watchdog(0.05):
        with Watchdog():
            helper("banana")
        while True:
            time.time()


def test_a_runaway_recursion_is_still_a_recursion_error(anywhere):
    def deeper(depth):
        return depth and deeper(depth - 1)

    with pytest.raises(RecursionError), Watchdog():
        deeper(-1)
    with Watchdog():
        assert deeper(800) == 0


@pytest.mark.parametrize(
    ("text", "end"), [("lion", "\n"), ("lion", " "), ("lion\n" * 10**5, "")], ids=range(3)
)
def test_a_loop_that_prints_is_cut_short_and_told_so(capsys, text, end):
    with pytest.raises(EndlessLoop), Watchdog(0.3):
        while True:
            print(text, end=end)
            print(text * 9, end=end, file=sys.stderr, flush=True)
    shown = "".join(capsys.readouterr())
    assert 2000 < len(shown) < 51_000 and shown.count("\n") < 505
    assert shown.count("The rest is not shown") == 1
    print("after")
    assert capsys.readouterr().out == "after\n"


def test_in_a_kernel_the_cap_is_the_cells_and_the_next_cell_is_free():
    from jupyter_client.manager import run_kernel

    def run(code):
        messages = []
        kernel.execute_interactive(code, output_hook=messages.append, timeout=100)
        contents = [message["content"] for message in messages]
        return "".join(part.get("text", part.get("evalue", "")) for part in contents)

    with run_kernel() as kernel:
        run("import time, wordlab as wl")
        many = run("for i in range(2000):\n    with wl.guard():\n        print(i)")
        assert many.split("\n\n")[0].split() == list(map(str, range(500))) and "not shown" in many
        assert run("with wl.guard():\n    print('again')") == "again\n"
        assert "after 1 second." in run("with wl.guard(seconds=1):\n    while True: pass")
        run("1 / 0")
        assert run("for i in range(10**6):\n    pass\nprint('innocent')") == "innocent\n"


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
