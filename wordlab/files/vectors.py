"""Vector files: word2vec in text or binary, GloVe, fastText's .vec, and tables."""

import codecs
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice

import numpy as np

from .. import limits
from ..i18n import N_, _, ngettext
from .binary_vectors import Batch, binary_rows, is_binary
from .report import Report
from .source import File, Source
from .text_vectors import text_rows
from .vector_layout import NUMBER

_HEADER = re.compile(rb"\s*(\d{1,30})[ \t]+(\d{1,30})[ \t]*(\r\n|\n|\r|\Z)")  # rows, dimensions
_DAMAGED = N_("with a cut, damaged or empty key")
_NOTABLE_LOSS = 0.01  # the share of rows set aside from which a load warns


def read_vectors(
    path: File, *, limit: int | None = 200_000, encoding: str | None = None
) -> tuple[list[str], np.ndarray, Report]:
    """The keys and vectors of a file's first `limit` rows (None for all), and a report."""
    source = Source(path, encoding)
    with closing(source.blocks()) as blocks:
        declared, width, batches = _rows(source, _as_bytes(source, blocks))
        keys, matrix, more = _gather(source, batches, declared, width, limit)
    _check_count(source, declared, len(keys), more)

    words, matrix = _usable(source, _decoded(source, keys), matrix)
    lost, why = len(keys) - len(words), source.summary(list(source.aside))
    remedy = _("Download or export the file again")
    if _DAMAGED in source.aside:
        remedy = _('If the keys are in another encoding, name it: encoding="cp1252"')
    if not words:
        raise source.error(_("it holds no usable vector ({why})", why=why or _("no row")), remedy)
    if lost > _NOTABLE_LOSS * len(keys):
        facts = {"file": source.name, "read": len(keys), "why": why, "remedy": remedy}
        message = ngettext(
            "{file}: {n:,} of {read:,} rows was set aside ({why}). {remedy}.",
            "{file}: {n:,} of {read:,} rows were set aside ({why}). {remedy}.",
            lost,
            **facts,
        )
        warnings.warn(message, stacklevel=3)
    return words, matrix, source.report(len(words))


def _as_bytes(source: Source, blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The blocks, with a digit in one byte. Only the keys need decoding, but for UTF-16 or 32."""
    head = next(blocks)
    if b"\0" in head[:100] and not _HEADER.match(head):
        texts = codecs.iterdecode(chain([head], blocks), source.encoding_of(head), "replace")
        source.encoding = "utf-8"
        blocks = (text.encode(errors="replace") for text in texts)
        head = next(blocks, b"")
    return filter(None, chain([head.removeprefix(codecs.BOM_UTF8)], blocks))


def _rows(source: Source, blocks: Iterator[bytes]) -> tuple[int | None, int, Iterator[Batch]]:
    """The number of rows that a header declares, the dimensions, and the rows."""
    head = next(blocks, b"")
    header = _HEADER.match(head)
    if header is None:
        declared, kind = None, _("text with no count of rows")
        width, batches = text_rows(source, chain([head], blocks), None)
    else:
        declared, width, body = int(header[1]), int(header[2]), head[header.end() :]
        if _ends_in_numbers(body) or not is_binary(body[:4096]):
            kind = _("word2vec text")
            width, batches = text_rows(source, chain([head], blocks), width)
        else:
            kind = _("word2vec binary")
            batches = binary_rows(source, filter(None, chain([body], blocks)), width)
    if not 0 < width <= limits.DIMENSIONS:
        facts = {"width": width, "most": limits.DIMENSIONS}
        cause = _("it has {width:,} dimensions, and the limit is from 1 to {most:,}", **facts)
        raise source.error(cause, _("Check that this is a file of word vectors"), 1)
    source.detected += [kind, ngettext("{n} dimension", "{n} dimensions", width)]
    return declared, width, batches


def _ends_in_numbers(body: bytes) -> bool:
    """Do most of the first lines end in a number written as text?"""
    rows = [line.split() for line in body.splitlines()[:20] if line.strip()]
    return 2 * sum(len(row) > 1 and bool(NUMBER.fullmatch(row[-1])) for row in rows) >= len(rows)


def _gather(
    source: Source, batches: Iterator[Batch], declared: int | None, width: int, limit: int | None
) -> tuple[list[bytes], np.ndarray, bool]:
    """Up to `limit` keys and rows, and whether more follow. No header decides what is allocated."""
    most = min(limits.MATRIX_BYTES // (4 * width), limits.CELLS)
    expected = min(declared, limit or declared) if declared else 0
    keys: list[bytes] = []
    numbers, more = bytearray(), False
    for found, rows in batches:
        room = len(found) if limit is None else limit - len(keys)
        keys += found[:room]
        numbers += rows[:room].tobytes()
        if (count := max(len(keys), expected)) > most:
            cause = _(
                "{count:,} rows of {width:,} numbers are past the limit of {most:,} such rows",
                count=count,
                width=width,
                most=most,
            )
            remedy = _("Load the most frequent words only, with limit={n}", n=min(most, 100_000))
            raise source.error(cause, remedy)
        # What is not a number (keys, padding) must stay in proportion to what is.
        if source.unpacked > limits.UNPACKED_BYTES + len(keys) * (100 + 32 * width):
            cause = _("once unpacked it is far too large for the rows it holds")
            raise source.error(cause, _("Download or export the file again"))
        if more := len(found) > room:
            break
    return keys, np.frombuffer(numbers, "<f4").reshape(-1, width), more


def _check_count(source: Source, declared: int | None, count: int, more: bool) -> None:
    """Compare the `count` of rows read with the header's. `more` follow if a limit was met."""
    facts = {"declared": declared, "count": count}
    if more and declared is not None and declared > count:
        note = _(
            "read only the first {count:,} of {declared:,} rows; limit=None reads all", **facts
        )
        source.notes.append(note)
    elif more:
        source.notes.append(
            ngettext(
                "read only the first {n:,} row; limit=None reads all",
                "read only the first {n:,} rows; limit=None reads all",
                count,
                **facts,
            )
        )

    if declared is None:
        return
    mismatch = ngettext(
        "its header declares {n:,} row, but it holds {count:,}",
        "its header declares {n:,} rows, but it holds {count:,}",
        declared,
        **facts,
    )
    if count < declared and not more:
        remedy = _("Download or export the file again or, if you shortened it, correct the header")
        raise source.error(mismatch, remedy, 1)
    if count + more > declared:
        if more:
            mismatch = ngettext(
                "its header declares {n:,} row, but it holds more",
                "its header declares {n:,} rows, but it holds more",
                declared,
                **facts,
            )
        source.notes.append(mismatch)
        message = _("{file}: {note}. See vectors.report.", file=source.name, note=mismatch)
        warnings.warn(message, stacklevel=4)


def _decoded(source: Source, keys: list[bytes]) -> list[str]:
    if all(key[:1] == key[-1:] == b'"' for key in keys):  # as R writes them
        keys = [key[1:-1] for key in keys]
    # The commonest accented keys show the encoding. Rare ones may be a corpus's debris.
    telling = (key for key in keys if not key.isascii() and not _is_cut(key))
    encoding = source.encoding_of(b"\n".join(islice(telling, 1000)))
    return [unicodedata.normalize("NFC", key.decode(encoding, "replace")) for key in keys]


def _is_cut(key: bytes) -> bool:
    """word2vec's tools cut a long key, even in the middle of a UTF-8 character."""
    text = key.decode(errors="replace")
    return text.endswith("\ufffd") and text.count("\ufffd") == 1


def _usable(source: Source, keys: list[str], matrix: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Set aside the rows that cannot be played, and close the gaps in place."""
    with np.errstate(all="ignore"):
        squares = np.einsum("ij,ij->i", matrix, matrix)
    zero, finite = (squares == 0).tolist(), np.isfinite(squares).tolist()
    rows: dict[str, int] = {}
    for row, key in enumerate(keys):
        if not key or "\ufffd" in key:
            source.set_aside(_DAMAGED, key)
        elif zero[row]:
            source.set_aside(N_("all zero"), key)
        elif not finite[row]:
            source.set_aside(N_("not finite"), key)
        elif key in rows:
            source.set_aside(N_("duplicate"), key)
        else:
            rows[key] = row
    if len(rows) < len(keys):
        kept = list(rows.values())
        for start in range(0, len(kept), 1000):  # a part at a time, to need no second matrix
            part = kept[start : start + 1000]
            matrix[start : start + len(part)] = matrix[part]
    return list(rows), matrix[: len(rows)]
