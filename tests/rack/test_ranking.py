"""Whatever happens to the cache folder, the ranking is right."""

import os
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import pytest

import wordlab as wl
from wordlab.rack import ranking

WORDS = ["".join(letters) for size in (4, 2, 3) for letters in product("cab", repeat=size)]
VALUES = {"a": 1, "b": 2, "c": 4}


def is_right(words=WORDS, values=VALUES):
    right = sorted(words, key=lambda word: (-sum(values[c] for c in word), len(word), word))
    return [words[row] for row in ranking.saved_rank(words, values)] == right


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path / "new" / "cache"))
    monkeypatch.setattr(ranking, "FEWEST_WORDS", 100)
    return tmp_path / "new" / "cache"


@pytest.fixture
def sorts(monkeypatch):
    """Grows by one each time that a ranking is worked out."""
    calls, rank = [], ranking.rank
    monkeypatch.setattr(ranking, "rank", lambda *args: calls.append(1) or rank(*args))
    return calls


def test_a_second_solver_reads_what_the_first_saved(cache, sorts):
    first, second = (
        wl.RackSolver(wl.Lexicon(WORDS), wl.LetterValues(values))
        for values in (VALUES, {"C": 4, "B": 2, "A": 1})
    )
    assert first.ranking() == second.ranking()
    assert len(sorts) == len(list(cache.iterdir())) == 1


def test_a_tiny_list_gets_no_file(cache):
    assert is_right(WORDS[:99]) and not cache.exists()


def test_an_edit_needs_no_deleting(sorts):
    assert is_right()
    assert is_right(values={**VALUES, "a": 9})
    assert is_right(words=["ccccc", *WORDS[1:]])
    assert is_right(words=WORDS[::-1])
    assert is_right() and len(sorts) == 4


def test_a_damaged_file_is_replaced(cache):
    assert is_right()
    (path,) = cache.iterdir()
    sound, rng = path.read_bytes(), random.Random(0)
    damaged = [b"", sound[:-4], sound + b"\0", bytes(len(sound)), rng.randbytes(len(sound))]
    damaged.append(sound[:-8] + sound[-4:] + sound[-8:-4])
    for place in rng.sample(range(len(sound)), 40):
        damaged.append(sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :])
    for content in damaged:
        path.write_bytes(content)
        assert is_right() and path.read_bytes() == sound


def test_a_sound_ranking_of_other_values_is_not_trusted(cache):
    assert is_right()
    (path,) = cache.iterdir()
    assert is_right(values={**VALUES, "a": 9})
    (other,) = set(cache.iterdir()) - {path}
    other.replace(path)
    assert is_right()


def test_a_file_where_the_folder_should_be(cache):
    cache.parent.write_text("mine")
    assert is_right() and cache.parent.read_text() == "mine"


def test_a_folder_where_the_file_should_be(cache):
    assert is_right()
    (path,) = cache.iterdir()
    path.unlink()
    path.mkdir()
    assert is_right() and list(cache.iterdir()) == [path]


def refuse(*args, **options):
    raise PermissionError(13, "Permission denied")


def test_a_read_only_folder_is_still_read(cache, monkeypatch, sorts):
    assert is_right()
    # File modes do not bind an administrator, so the refusals are simulated.
    for owner, name in [(Path, "write_bytes"), (Path, "unlink"), (os, "utime"), (os, "replace")]:
        monkeypatch.setattr(owner, name, refuse)
    assert is_right() and len(sorts) == 1
    assert is_right(WORDS[1:]) and len(list(cache.iterdir())) == 1


def test_a_full_disk_leaves_no_half_file(cache, monkeypatch):
    write = Path.write_bytes

    def half(path, content):
        write(path, content[: len(content) // 2])
        assert not list(cache.glob("*.bin"))
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", half)
    assert is_right() and not list(cache.iterdir())


def test_the_default_folder_is_the_users(cache, monkeypatch):
    monkeypatch.delenv("WORDLAB_CACHE")
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name: str(cache / name))
    assert is_right() and len(list((cache / "wordlab").iterdir())) == 1


def test_the_folder_keeps_only_the_rankings_used_last(cache, sorts):
    assert is_right()
    mine, killed = cache / "ranking-notes.bin", cache / f"ranking-{'0' * 64}.1.part"
    mine.touch()
    killed.touch()
    for value in range(5, 5 + 2 * ranking.MOST_FILES):
        for path in cache.iterdir():
            os.utime(path, (0, path.stat().st_mtime - 1000))
        assert is_right() and is_right(values={**VALUES, "c": value})
    assert len(sorts) == 1 + 2 * ranking.MOST_FILES  # the one in constant use was never dropped
    assert mine.exists() and not killed.exists()
    assert len(list(cache.iterdir())) == ranking.MOST_FILES + 1


def test_thirty_threads_at_once(cache):
    start = threading.Barrier(30)

    def student(_):
        start.wait()
        return is_right()

    with ThreadPoolExecutor(30) as pool:
        assert all(pool.map(student, range(30)))
    assert len(list(cache.iterdir())) == 1


STUDENT = """
import itertools
from wordlab.rack import ranking
ranking.FEWEST_WORDS, ranking.MOST_FILES = 1, 2
words = ["".join(letters) for letters in itertools.product("cab", repeat=6)]
tables = [{"a": 3, "b": 2, "c": c} for c in range(5)]
right = [sorted(words, key=lambda w: (-sum(map(table.get, w)), w)) for table in tables]
print(flush=True)
input()
for table, expected in list(zip(tables, right)) * 10:
    assert [words[row] for row in ranking.saved_rank(words, table)] == expected
"""


def test_processes_that_write_read_and_delete_at_once(cache):
    command, pipe = [sys.executable, "-c", STUDENT], subprocess.PIPE
    students = [subprocess.Popen(command, stdin=pipe, stdout=pipe) for _ in range(8)]
    for student in students:
        student.stdout.readline()
    for student in students:
        student.stdin.write(b"\n")
        student.stdin.flush()
    for student in students:
        student.communicate(timeout=120)
    assert [student.returncode for student in students] == [0] * 8
    assert {path.suffix for path in cache.iterdir()} == {".bin"}
