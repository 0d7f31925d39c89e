"""Vector files: word2vec in text or binary, GloVe, and fastText's .vec."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import chain, takewhile
from statistics import mode

import numpy as np

from .. import limits
from .decoding import CONTROL, decode
from .report import Report
from .source import File, Source
from .vector_rows import NUMBER, Batch, binary_rows, text_rows

_HEADER = re.compile(rb"\s*(\d{1,30})[ \t]+(\d{1,30})[ \t]*(\r\n|\n|\r|\Z)")
_NOTABLE_LOSS = 0.01  # the share of rows set aside from which a load warns
_PROGRESS_FROM = 16 * 2**20  # bytes of matrix


def read_vectors(
    path: File, *, limit: int | None = 200_000, encoding: str | None = None
) -> tuple[list[str], np.ndarray, Report]:
    """The keys and vectors of a file's first `limit` rows (None for all), and a report."""
    source = Source(path, encoding)
    with closing(source.blocks()) as blocks:
        declared, width, batches = _layout(source, blocks)
        keys, matrix, more = _gather(source, batches, declared, width, limit)
    alerts = []
    if more:
        total = f" of {declared:,}" if declared and declared > len(keys) else ""
        source.notes.append(f"read only the first {len(keys):,}{total} rows; limit=None reads all")
    elif declared is not None and len(keys) < declared:
        raise source.error("few_rows", 1, declared=declared, count=len(keys))
    if declared is not None and len(keys) + more > declared:
        held = f"{'more than ' if more else ''}{len(keys):,}"
        alerts.append(f"its header declares {declared:,} rows, but it holds {held}")
        source.notes += alerts

    words, matrix = _usable(source, keys, matrix)
    lost = "; ".join(f"{count:,} {reason}" for reason, count in source.aside.items())
    if not words:
        raise source.error("no_usable_vector", why=lost or "no row")
    if len(keys) - len(words) > _NOTABLE_LOSS * len(keys):
        alerts.append(f"{len(keys) - len(words):,} of {len(keys):,} rows were set aside ({lost})")
    for alert in alerts:
        warnings.warn(f"{source.name}: {alert}. See vectors.report.", stacklevel=3)
    return words, matrix, source.report(len(words))


def _layout(source: Source, blocks: Iterator[bytes]) -> tuple[int | None, int, Iterator[Batch]]:
    """The number of rows that a header declares, the dimensions, and the rows."""
    head = next(blocks)
    declared, line = None, 1
    if header := _HEADER.match(head):
        declared, width = int(header[1]), int(header[2])
        head, line = head[header.end() :], 1 + len(header[0].splitlines())
    rows = [row for text in head.splitlines()[:20] if (row := text.split())]
    counts = [len(list(takewhile(NUMBER.fullmatch, reversed(row[1:])))) for row in rows]
    # Whole numbers can be keys, as for the nodes of a graph. Decimals on most lines are not.
    decimals = [row for row in rows if NUMBER.fullmatch(row[0]) and b"." in row[0]]
    if not header and 2 * len(decimals) > len(rows):
        raise source.error("no_keys", 1)
    if not header and (width := mode(counts or [0])) < 2:
        raise source.error("not_vectors", 1)
    if not 0 < width <= limits.DIMENSIONS:
        raise source.error("dimensions", 1, width=width, most=limits.DIMENSIONS)
    blocks = chain([head], blocks)
    if header and 2 * sum(map(bool, counts)) < len(rows) and _is_binary(head[:4096]):
        source.detected += ["word2vec binary", f"{width} dimensions"]
        return declared, width, binary_rows(source, blocks, width)
    source.detected += ["word2vec text" if header else "GloVe text", f"{width} dimensions"]
    return declared, width, text_rows(source, blocks, width, line)


def _is_binary(start: bytes) -> bool:
    """In text, whatever else is wrong with it, little but the keys is outside ASCII."""
    rest = b"".join(row.partition(b" ")[2] for row in start.split(b"\n"))
    return bool(CONTROL.search(rest)) or 10 * sum(byte > 127 for byte in rest) > len(rest)


def _gather(
    source: Source, batches: Iterator[Batch], declared: int | None, width: int, limit: int | None
) -> tuple[list[bytes], np.ndarray, bool]:
    """Up to `limit` keys and rows, and whether more follow. No header decides what is allocated."""
    most = min(limits.MATRIX_BYTES // (4 * width), limits.CELLS)
    expected = min(filter(None, (declared, limit)), default=None)
    keys: list[bytes] = []
    numbers, more, progress = bytearray(), False, None
    with ExitStack() as stack:
        for found, rows in batches:
            room = len(found) if limit is None else limit - len(keys)
            keys += found[:room]
            numbers += rows[:room].tobytes()
            if (count := max(len(keys), (declared and expected) or 0)) > most:
                fewer = min(most, 100_000)
                raise source.error("many_rows", count=count, width=width, most=most, fewer=fewer)
            # What is not a number (keys, padding) must stay in proportion to what is.
            if source.unpacked > limits.UNPACKED_BYTES + len(keys) * (100 + 32 * width):
                raise source.error("padded")
            if progress is None and len(numbers) > _PROGRESS_FROM:
                from tqdm.auto import tqdm

                what = f"First {limit:,} rows" if expected and expected == limit else "Vectors"
                progress = stack.enter_context(tqdm(desc=what, total=expected, unit=" rows"))
            if progress is not None:
                progress.update(len(keys) - progress.n)
            if more := len(found) > room:
                break
    return keys, np.frombuffer(numbers, "<f4").reshape(-1, width), more


def _usable(source: Source, keys: list[bytes], matrix: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Set aside the rows that cannot be played, and close the gaps in place."""
    with np.errstate(all="ignore"):
        squares = np.einsum("ij,ij->i", matrix, matrix)
    zero, finite = (squares == 0).tolist(), np.isfinite(squares).tolist()
    if all(key[:1] == key[-1:] == b'"' for key in keys):  # as R writes them
        keys = [key[1:-1] for key in keys]
    rows: dict[str, int] = {}
    for row, key in enumerate(decode(keys, source, source.encoding)):
        key = unicodedata.normalize("NFC", key)
        if not key or "\ufffd" in key:
            source.set_aside("with a cut, damaged or empty key", key)
        elif zero[row] or not finite[row]:
            source.set_aside("all zero" if zero[row] else "not finite", key)
        elif rows.setdefault(key, row) != row:
            source.set_aside("duplicate", key)
    if len(rows) < len(keys):
        kept = list(rows.values())
        for start in range(0, len(kept), 1000):
            part = kept[start : start + 1000]
            matrix[start : start + len(part)] = matrix[part]
    return list(rows), matrix[: len(rows)]
