"""The rows of a vector file, in text or in binary, a block at a time."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from ..errors import BadFile
from .source import BLOCK, Source

Batch = tuple[list[bytes], np.ndarray]  # some keys, and a row of float32 for each

NUMBER = re.compile(rb"(?i)[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf|infinity)")
_LONGEST_KEY = 2_000
_NEXT_WORD = re.compile(rb"[^\x00-\x20]{1,40} ")
_GARBLED = re.compile(rb"[\x00-\x08\n-\x1f]")
_TINY, _HUGE = 1e-15, 1e12  # no model has such numbers, but bytes read out of step give them


def text_rows(source: Source, blocks: Iterator[bytes], width: int, line: int) -> Iterator[Batch]:
    """Rows of a key and `width` numbers, the first of them on `line`."""
    rest = b""
    for block in chain(blocks, [None]):
        lines = (rest + (block or b"")).splitlines(keepends=True)
        rest = lines.pop() if lines and block is not None else b""  # it may go on in the next block
        if len(rest) > BLOCK:
            raise source.error("long_line", line + len(lines))
        parts = [text.split(None, 1) for text in lines if not text.isspace()]
        if parts:
            keys, matrix = [part[0] for part in parts], _parsed([p[-1] for p in parts], width)
            if matrix is None or min(map(len, parts)) < 2:
                keys, matrix = _line_by_line(source, lines, width, line)
            if block is None and not lines[-1][-1:].isspace():
                _check_last_number(source, lines[-1].split()[-width:], line)
            yield keys, matrix
        elif sum(map(len, lines)) > BLOCK // 2:
            raise source.error("blank_lines", line)
        line += len(lines)


def _parsed(rows: list[bytes], width: int) -> np.ndarray | None:
    try:
        matrix = np.loadtxt([b"0 " * width, *rows], np.float32, comments=None, ndmin=2)[1:]
    except ValueError:
        return None
    return matrix if len(matrix) == len(rows) else None


def _line_by_line(source: Source, lines: list[bytes], width: int, first: int) -> Batch:
    """The careful way, which allows spaces in keys and finds the line at fault."""
    keys, rows = [], []
    for line, text in enumerate(lines, first):
        if text.isspace():
            continue
        key, *numbers = text.rsplit(None, width)
        if len(numbers) == width - 1 and text[:1].isspace() and NUMBER.fullmatch(key.strip()):
            key, numbers = b"", [key, *numbers]  # the key is itself a space
        extra = key.split()[1:][-1:]
        # "route 66" is a key only in a row whose own numbers do not look like that.
        too_long = extra and NUMBER.fullmatch(extra[0]) and not extra[0].isalpha()
        if too_long and extra[0].isdigit():
            too_long = any(number.lstrip(b"-").isdigit() for number in numbers)
        row = None if too_long else _parsed([b" ".join(numbers)], width)
        if row is None:
            raise _fault(source, text, width, line)
        keys.append(key.strip())
        rows.append(row)
    return keys, np.concatenate(rows)


def _fault(source: Source, text: bytes, width: int, line: int) -> BadFile:
    key, *cells = text.decode(errors="replace").split() or [""]
    wrong = [cell for cell in cells[-width:] if not NUMBER.fullmatch(cell.encode())]
    if wrong and len(cells) >= width:
        return source.error("not_a_number", line, key=key, cell=wrong[0])
    return source.error("row_length", line, key=key, count=len(cells) - len(wrong), width=width)


def _check_last_number(source: Source, numbers: list[bytes], line: int) -> None:
    """A file with no final line end may have been cut in the middle of its last number."""
    *others, last = (len(number.partition(b".")[2]) for number in numbers)
    if len(others) > 1 and last < min(others) == max(others) > 3:
        raise source.error("cut_number", line)
    source.notes.append("the last line has no line end: check that the file is complete")


def binary_rows(source: Source, blocks: Iterator[bytes], width: int) -> Iterator[Batch]:
    """Rows of a key, a space, `width` little-endian float32 and perhaps a line end."""
    size, data, done = 4 * width, b"", 0
    for block in chain(blocks, [None]):
        data += block or b""
        keys, rows, at = [], [], 0
        end = len(data) - size - (0 if block is None else _LONGEST_KEY)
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
        if wrong or (space < 0 and len(data) > _LONGEST_KEY):
            row = done + 1 + min(wrong, default=len(keys))
            raise source.error("binary_row", row=row, width=width)
        done += len(keys)
        yield keys, matrix
    if data.strip():
        raise source.error("cut_row", row=done + 1)


def _out_of_step(keys: list[bytes], matrix: np.ndarray) -> list[int]:
    """The rows where letters seem to have been read as numbers, or numbers as letters."""
    rows = []
    if _GARBLED.search(b"".join(keys)):
        garbled = [row for row, key in enumerate(keys) if _GARBLED.search(key)]
        rows += garbled if len(garbled) > len(keys) / 100 else []  # a corpus may leave a few
    if not -_HUGE < matrix.min(initial=0) <= matrix.max(initial=0) < _HUGE:
        rows += np.nonzero(np.isfinite(matrix) & (np.abs(matrix) > _HUGE))[0].tolist()
    return rows


def _vector_start(data: bytes, start: int, size: int) -> int:
    """A key may hold spaces: its vector starts after the first one that sane numbers follow."""
    at = start
    for _ in range(10):
        if at + size > len(data):
            break
        sizes = np.abs(np.frombuffer(data, "<f4", size // 4, at))
        if not (((sizes > 0) & (sizes < _TINY)) | ((sizes > _HUGE) & (sizes < np.inf))).any():
            return at
        if not (word := _NEXT_WORD.match(data, at)):
            break
        at = word.end()
    return start
