"""Tournaments on executors, and under a time limit or a clock."""

import multiprocessing
import os
import pickle
import runpy
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient

import wordlab as wl
from wordlab_kit.child import Child
from wordlab_kit.league import process
from wordlab_kit.league.pickling import pickle_referee
from wordlab_kit.league.referee import Record, Referee, Settings
from wordlab_kit.league.round_robin import League

SPAWN = multiprocessing.get_context("spawn")
STUDENT = """
from functools import cache

@cache
def length(word):
    return 1 + length(word[1:]) if word else 0

def bot(view, rng):
    print("thinking")
    moves = [move for move in view.legal_moves() if view.gain(move) > 0]
    rng.shuffle(moves)
    return max(moves, key=lambda move: length(move.word), default=None)
"""
ENDLESS = {
    "loops": "while True: pass",
    "sleeps": "import time; time.sleep(1000)",
    "catches": "while True:\n        try:\n            while True: pass\n        except: pass",
    "is stuck in C": "sum(range(10**15))",
    "hangs in repr": "return type('Odd', (), {'__repr__': lambda self: sum(range(10**15))})()",
    "crashes": "import os; os._exit(1)",
}


@pytest.fixture(scope="module")
def lexicon(french):
    return french.common(3000)


def play(lexicon, bots, games=8, **options):
    rules = wl.PotRules(words_to_win=3, max_turns=40)
    return wl.tournament(lexicon, bots, games=games, rules=rules, progress=False, **options)


def from_file(folder, source):
    (folder / "student.py").write_text(source)
    return runpy.run_path(str(folder / "student.py"))["bot"]


@pytest.fixture
def bots(tmp_path):
    return {
        "student": from_file(tmp_path, STUDENT),
        "r2d2": wl.pot.BOTS["r2d2"],
        "planner": wl.pot.BOTS["planner"],
        "faulty": lambda view, rng: view.pot[:3] if rng.random() < 0.5 else 1 / 0,
    }


@pytest.fixture(scope="module", params=["threads", "spawn", "dask"])
def executor(request):
    if request.param == "dask":
        distributed = pytest.importorskip("distributed")
        local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        with (
            distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
            distributed.Client(cluster) as client,
        ):
            yield client.get_executor()
    else:
        threads = request.param == "threads"
        with ThreadPoolExecutor(2) if threads else ProcessPoolExecutor(2, SPAWN) as pool:
            yield pool


def test_an_executor_gives_the_rows_of_a_serial_run(lexicon, bots, executor):
    serial, shared = play(lexicon, bots), play(lexicon, bots, executor=executor)
    for table in ("games", "standings", "problems"):
        assert getattr(shared, table).equals(getattr(serial, table))
    # The workers now hold one lexicon, and must not take it for the next.
    other = lexicon.common(500)
    assert play(other, bots, 2, executor=executor).games.equals(play(other, bots, 2).games)


def test_a_time_limit_works_on_an_executor(lexicon, tmp_path, executor):
    endless = from_file(tmp_path, "def bot(view, rng):\n    while True: pass")
    bots = {"endless": endless, "idle": lambda view, rng: None}
    result = play(lexicon, bots, 2, executor=executor, time_limit=0.25)
    assert result.standings.forfeits.to_dict() == {"idle": 0, "endless": 2}


def test_a_limit_that_nobody_reaches_changes_nothing(lexicon, bots):
    timed = play(lexicon, bots, 2, time_limit=60, clock=60)
    assert timed.games.equals(play(lexicon, bots, 2).games)


@pytest.mark.parametrize("how", ENDLESS)
def test_a_bot_that_overruns_forfeits_and_the_league_goes_on(lexicon, tmp_path, how):
    source = f"def bot(view, rng):\n    if view.seat: return None\n    {ENDLESS[how]}"
    bots = {"stuck": from_file(tmp_path, source), "idle": lambda view, rng: None}
    result = play(lexicon, bots, 2, time_limit=60 if how == "crashes" else 0.5)
    assert list(result.games.forfeit) == [True, False]
    assert list(result.games.score_a) == [0, 0.5]
    assert result.problems[["bot", "kind", "count"]].values.tolist() == [["stuck", "forfeit", 1]]
    assert ("crashed" if how == "crashes" else "out of time") in result.problems.first_message[0]


def test_an_interrupt_leaves_no_process_behind(lexicon, monkeypatch):
    started, popen, receive = [], subprocess.Popen, Child.receive

    def interrupt_the_second_game(*arguments):
        news = receive(*arguments)
        if isinstance(news, Record) and news.fixture.a == "two":
            raise KeyboardInterrupt
        return news

    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1]
    )
    monkeypatch.setattr(Child, "receive", interrupt_the_second_game)
    result = play(lexicon, dict.fromkeys(["one", "two"], wl.pot.BOTS["greedy"]), time_limit=60)
    assert result.interrupted and len(result.games) == 1
    assert [child.poll() is not None for child in started] == [True]


def test_an_interrupt_on_an_executor_keeps_what_came_back(lexicon):
    class Interrupted(ThreadPoolExecutor):
        left = 8

        def submit(self, *task):
            self.left -= 1
            if not self.left:
                raise KeyboardInterrupt
            return super().submit(*task)

    with Interrupted(1) as pool:
        result = play(lexicon, dict.fromkeys("ab", wl.pot.BOTS["greedy"]), 100, executor=pool)
    assert result.interrupted and 0 < len(result.games) < 100


def test_the_lexicon_is_not_sent_with_every_game(lexicon):
    class Counting(ThreadPoolExecutor):
        sent = 0

        def submit(self, *task):
            self.sent += len(pickle.dumps(task))
            return super().submit(*task)

    bots = {"holds it": lambda view, rng: lexicon and None, "greedy": wl.pot.BOTS["greedy"]}
    pickled = pickle_referee(Referee(lexicon, bots, Settings(None)))
    size = len(pickled.data)
    assert len(pickled.bots["holds it"]) < size / 10
    with Counting(1) as pool:
        play(lexicon, bots, 100, executor=pool)
    assert size < pool.sent < 5 * size


def test_a_bot_from_a_notebook_cell_plays_in_a_spawned_pool():
    league = """
import multiprocessing, wordlab as wl
from concurrent.futures import ProcessPoolExecutor
lexicon = wl.Lexicon(["tea", "eat", "ate", "seat", "east", "set", "tee", "see", "sat"])
bots = {"mine": bot, "r2d2": wl.pot.BOTS["r2d2"]}
options = dict(games=6, rules=wl.PotRules(words_to_win=2, max_turns=20), progress=False)
with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
    shared = wl.tournament(lexicon, bots, executor=pool, **options)
same = shared.games.equals(wl.tournament(lexicon, bots, **options).games)
same, len(shared.games), int(shared.standings.errors.sum())
"""
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in (STUDENT, league)]
    NotebookClient(notebook).execute()
    assert notebook.cells[-1].outputs[-1].data["text/plain"] == "(True, 6, 0)"


def test_a_bot_that_cannot_travel_is_named(lexicon, monkeypatch):
    lock, module = threading.Lock(), type(sys)("only_here")
    monkeypatch.setitem(sys.modules, "only_here", module)
    for bot, cause in [(lambda v, r: lock, "cannot be sent"), (lambda v, r: module, "cannot load")]:
        with pytest.raises(wl.WordlabError, match=cause) as refusal:
            play(lexicon, {"odd": bot, "greedy": wl.pot.BOTS["greedy"]}, time_limit=60)
        assert "'odd'" in str(refusal.value)


def test_a_clock_adds_up_a_bots_naps(lexicon):
    bots = {"naps": lambda view, rng: time.sleep(0.3), "idle": lambda view, rng: None}
    assert play(lexicon, bots, 2, clock=0.4).standings.forfeits.to_dict() == {"idle": 0, "naps": 2}


def test_the_bot_that_filled_the_memory_is_blamed_and_not_the_last_to_ask(lexicon):
    def keeping(megabytes):
        kept = []
        return lambda view, rng: None if kept else kept.append(b"x" * megabytes * 10**6)

    settings = Settings(wl.PotRules(max_turns=40), clock=60, megabytes=100)
    league = League(lexicon, {"hog": keeping(80), "modest": keeping(30)}, settings, 2, 0)
    result = league.play(None, False, save=lambda record: None)
    assert result.standings.forfeits.to_dict() == {"modest": 0, "hog": 2}


def test_a_clock_adds_up_the_moves_and_drops_a_bot_that_keeps_forfeiting(lexicon):
    def slow(view, rng):
        end = time.process_time() + 0.05
        while time.process_time() < end:
            pass

    bots = {
        "slow": slow,
        "idle": lambda view, rng: None,
        "too": lambda view, rng: None,
    }
    result = play(lexicon, bots, 10, clock=0.15, time_limit=60)
    assert result.dropped == {"slow": "kept forfeiting: ran out of time"}
    assert result.games.forfeit.sum() == 5 and not result.interrupted
    assert result.standings.games.to_dict() == {"idle": 10, "too": 10}
    assert result.win_rate("slow", "idle") == 0 and "slow was dropped" in repr(result)
    assert result.matrix.shape == (2, 2)


def test_a_huge_league_ends_when_one_bot_is_left(lexicon):
    bots = dict.fromkeys("ab", lambda view, rng: all(True for turn in range(10**15)))
    with ThreadPoolExecutor(2) as threads:
        result = play(lexicon, bots, 10**9, clock=0.05, executor=threads)
    assert len(result.standings) == len(result.dropped) == 1 and not result.interrupted


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks")
def test_a_bots_own_process_neither_holds_up_the_league_nor_outlives_it(lexicon):
    def forks_and_crashes(view, rng):
        line = socket.create_connection(address)
        if not os.fork():
            line.recv(1)
        os._exit(1)

    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        bots = {"forks": forks_and_crashes, "idle": lambda view, rng: None}
        assert play(lexicon, bots, 2, time_limit=60).standings.forfeits["forks"] == 2
        server.settimeout(30)
        with server.accept()[0] as line:
            line.settimeout(30)
            assert line.recv(1) == b""  # the other end has gone


def dies_once(marker):
    """A bot that plays like greedy, in a process that is killed once, some games in."""
    calls = []

    def bot(view, rng):
        calls.append(1)
        if len(calls) == 20 and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), 9)
        return wl.pot.BOTS["greedy"](view, rng)

    return bot


def test_a_killed_child_costs_nobody_a_game(lexicon, tmp_path):
    bots = dict.fromkeys("ab", wl.pot.BOTS["greedy"])
    result = play(lexicon, bots | {"a": dies_once(tmp_path / "died")}, time_limit=60)
    assert (tmp_path / "died").exists() and result.games.equals(play(lexicon, bots).games)


def test_the_league_goes_on_without_a_pool_whose_worker_was_killed(lexicon, tmp_path):
    bots = dict.fromkeys("ab", wl.pot.BOTS["greedy"])
    dying = bots | {"a": dies_once(tmp_path / "died")}
    with ProcessPoolExecutor(1, SPAWN) as pool, pytest.warns(match="A worker died"):
        result = play(lexicon, dying, executor=pool)
    assert not result.interrupted and result.games.equals(play(lexicon, bots).games)


@pytest.mark.slow
def test_a_bot_that_exits_under_dask_forfeits(lexicon):
    distributed = pytest.importorskip("distributed")
    bots = {"crash": lambda view, rng: os._exit(1), "greedy": wl.pot.BOTS["greedy"]}
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster) as client,
        pytest.warns(match="KilledWorker"),
    ):
        result = play(lexicon, bots, 2, executor=client.get_executor())
    assert result.standings.forfeits.to_dict() == {"greedy": 0, "crash": 2}


def test_a_pool_that_was_shut_down_is_the_callers_mistake(lexicon, bots):
    (pool := ThreadPoolExecutor()).shutdown()
    with pytest.raises(RuntimeError, match="shutdown"):
        play(lexicon, bots, executor=pool)


def test_a_child_that_cannot_start_is_explained(lexicon, bots, monkeypatch):
    monkeypatch.setattr(process, "__name__", "no_such_module")
    with pytest.raises(wl.WordlabError, match="can import wordlab"):
        play(lexicon, bots, time_limit=60)


@pytest.mark.slow
def test_clue_bots_play_the_same_games_in_a_spawned_pool():
    vectors, bots = wl.Vectors.load("fr", limit=2000), wl.clues.BOTS
    serial = wl.tournament(vectors, bots, games=2, progress=False)
    with ProcessPoolExecutor(1, SPAWN) as pool:
        shared = wl.tournament(vectors, bots, games=2, executor=pool, clock=60, progress=False)
    assert shared.games.equals(serial.games)
