"""Every word in order of merit, worked out once and kept in the user's cache folder.

A saved file is named after the words and the values themselves, so an edit to either leads to
another file. It holds a checksum, then the words' row numbers, four bytes each. The cache only
ever saves time: whatever goes wrong with it, the ranking is worked out again.
"""

import hashlib
import json
import os
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from ..files.writing import write_atomically
from ..letter_index import code_points

FEWEST_WORDS = 20_000  # a shorter list is ranked in a few milliseconds, and gets no file
MOST_FILES = 12  # the rankings used longest ago make way for new ones
_FORMAT = "wordlab ranking 1"  # part of the key: change it with the layout or the tie-breaks
_ROW = np.dtype("<u4")
_CHECKSUM_BYTES = 32
_NAMES = "ranking-" + "[0-9a-f]" * 64  # the folder may hold other people's files: leave those
_ABANDONED = 3600  # seconds after which an unfinished file can have no writer left


def rank(words: Sequence[str], values: Mapping[str, int]) -> np.ndarray:
    """The row numbers of `words`: most points first, then the shorter, then alphabetical order.

    >>> rank(["ba", "aaaa", "ab", "bb"], {"a": 1, "b": 3}).tolist()
    [3, 2, 0, 1]
    """
    letters = code_points(words)
    worth = np.zeros(int(letters.max(initial=0)) + 1, np.int32)
    for letter, value in values.items():
        if ord(letter) < len(worth):
            worth[ord(letter)] = value
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    points = np.add.reduceat(worth[letters], np.cumsum(lengths) - lengths, dtype=np.int32)
    rows = np.array(sorted(range(len(words)), key=words.__getitem__), _ROW)
    # lexsort is stable and its last key counts most, so full ties stay in alphabetical order.
    return rows[np.lexsort((lengths[rows], -points[rows]))]


def saved_rank(words: Sequence[str], values: Mapping[str, int]) -> np.ndarray:
    """The same as `rank`, read from the cache folder if it is there, and saved there if not."""
    if len(words) < FEWEST_WORDS or (folder := _folder()) is None:
        return rank(words, values)
    content = "\n".join([_FORMAT, json.dumps(sorted(values.items())), *words])
    path = folder / f"ranking-{hashlib.sha256(content.encode()).hexdigest()}.bin"
    rows = _read(path, len(words))
    if rows is None:
        rows = rank(words, values)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, _checksum(path, rows.tobytes()) + rows.tobytes())
            _tidy(folder)
    return rows


def _folder() -> Path | None:
    """The cache folder, or None where there is none, as for an account that has no home."""
    with suppress(ImportError, RuntimeError):
        from platformdirs import user_cache_dir

        return Path(os.environ.get("WORDLAB_CACHE") or user_cache_dir("wordlab")).expanduser()
    return None


def _checksum(path: Path, body: bytes) -> bytes:
    """It covers the name too, so a sound ranking of other words is not taken for this one."""
    return hashlib.sha256(path.name.encode() + body).digest()


def _read(path: Path, count: int) -> np.ndarray | None:
    """The `count` rows saved at `path`, or None if the file is missing or not exactly right."""
    with suppress(OSError), path.open("rb") as file:
        checksum, body = file.read(_CHECKSUM_BYTES), file.read(count * _ROW.itemsize + 1)
        if checksum == _checksum(path, body) and len(body) == count * _ROW.itemsize:
            with suppress(OSError):
                os.utime(path)  # marks it as lately used
            return np.frombuffer(body, _ROW)
    return None


def _tidy(folder: Path) -> None:
    """Delete all but the rankings used last, and the drafts of writers that were killed."""
    saved = sorted(folder.glob(f"{_NAMES}.bin"), key=os.path.getmtime, reverse=True)
    drafts = folder.glob(f"{_NAMES}.*.part")
    abandoned = [path for path in drafts if os.path.getmtime(path) < time.time() - _ABANDONED]
    for path in saved[MOST_FILES:] + abandoned:
        with suppress(OSError):
            path.unlink()
