"""word2vec's binary rows: a key, a space, little-endian float32 and perhaps a line end."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from ..i18n import _
from .source import Source

Batch = tuple[list[bytes], np.ndarray]  # some keys, and a row of float32 for each

_LONGEST_KEY = 2_000
_NEXT_WORD = re.compile(rb"[^\x00-\x20]{1,40} ")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_GARBLED = re.compile(rb"[\x00-\x08\n-\x1f]")
_TINY, _HUGE = 1e-15, 1e12  # no model has such numbers, but bytes read out of step give them


def is_binary(start: bytes) -> bool:
    """In text, whatever else is wrong with it, little but the keys is outside ASCII."""
    rest = b"".join(row.partition(b" ")[2] for row in start.split(b"\n"))
    return bool(_CONTROL.search(rest)) or 10 * sum(byte > 127 for byte in rest) > len(rest)


def binary_rows(source: Source, blocks: Iterator[bytes], width: int) -> Iterator[Batch]:
    """Rows of a key and `width` numbers, a block at a time."""
    size = 4 * width
    data, done = b"", 0
    for block in chain(blocks, [b""]):
        data += block
        # A row that starts near the end waits for the next block, if there is one.
        end = len(data) - size - (_LONGEST_KEY if block else 0)
        keys, rows, at = [], [], 0
        while 0 <= (space := data.find(b" ", at, at + _LONGEST_KEY)) < end:
            start = space + 1
            if _NEXT_WORD.match(data, start):
                start = _vector_start(data, start, size)
            keys.append(data[at : start - 1].lstrip(b"\r\n"))
            rows.append(data[start : start + size])
            at = start + size
        data = data[at:]
        matrix = np.frombuffer(b"".join(rows), "<f4").reshape(-1, width)
        wrong = _out_of_step(keys, matrix)
        if space < 0 and len(data) > _LONGEST_KEY:  # a key with no end
            wrong.append(len(keys))
        if wrong:
            cause = _(
                "row {row:,} is not a key and {width:,} 32-bit numbers, as the header says",
                row=done + 1 + min(wrong),
                width=width,
            )
            raise source.error(cause, _("Download or export the file again"))
        done += len(keys)
        yield keys, matrix
    if data.strip():
        cause = _("it is cut short in the middle of row {row:,}", row=done + 1)
        raise source.error(cause, _("Download or export the file again"))


def _out_of_step(keys: list[bytes], matrix: np.ndarray) -> list[int]:
    """The rows where letters seem to have been read as numbers, or numbers as letters."""
    rows = []
    if _GARBLED.search(b"".join(keys)):
        garbled = [row for row, key in enumerate(keys) if _GARBLED.search(key)]
        if len(garbled) > len(keys) / 100:  # a corpus may leave a few
            rows += garbled
    if not -_HUGE < matrix.min(initial=0) <= matrix.max(initial=0) < _HUGE:
        rows += np.nonzero(np.isfinite(matrix) & (np.abs(matrix) > _HUGE))[0].tolist()
    return rows


def _vector_start(data: bytes, start: int, size: int) -> int:
    """A key may hold spaces: its vector starts after the first one that sane numbers follow."""
    at = start
    for _word in range(10):
        if at + size > len(data):
            break
        sizes = np.abs(np.frombuffer(data, "<f4", size // 4, at))
        too_small = (sizes > 0) & (sizes < _TINY)
        too_large = (sizes > _HUGE) & (sizes < np.inf)
        if not (too_small | too_large).any():
            return at
        if not (word := _NEXT_WORD.match(data, at)):
            break
        at = word.end()
    return start
