"""Vectors written as text, a batch of rows at a time."""

import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from ..errors import BadFile
from ..i18n import _, ngettext
from .binary_vectors import Batch
from .headers import headings
from .source import BLOCK, Source
from .vector_layout import NUMBER, PLAIN, Layout, find_layout, is_heading

Line = tuple[int, bytes]  # its number, and its text

_SAMPLE = 20  # lines, on which the layout is decided
_BATCH = 200  # lines, that numpy parses at once
_OPEN_ARRAY = re.compile(rb'"\[ *[-\d][^"\]]*$')  # numpy wraps a long array that it prints


def text_rows(
    source: Source, blocks: Iterator[bytes], declared_width: int | None
) -> tuple[int, Iterator[Batch]]:
    """The dimensions and the rows. With `declared_width`, the first line is word2vec's header."""
    lines = _unwrapped(source, _lines(source, blocks))
    if declared_width is not None:
        next(lines, None)
    sample = list(islice(lines, _SAMPLE))
    layout, width = find_layout(source, [text for number, text in sample])
    if declared_width is not None:
        return declared_width, _batches(source, chain(sample, lines), layout, declared_width)

    if width < 2:
        raise _not_vectors(source, sample)
    while len(sample) > 1 and is_heading(sample[0][1], sample[-1][1], layout):
        _skip_heading(source, *sample.pop(0), width)
    if layout == PLAIN and all(text.rsplit(None, width)[0].count(b"\t") for n, text in sample):
        cause = _("several columns stand before the numbers")
        raise source.error(cause, _("Keep only the word and its vector"), sample[0][0])
    return width, _batches(source, chain(sample, lines), layout, width)


def _not_vectors(source: Source, sample: list[Line]) -> BadFile:
    if sample and re.match(rb'\s*(\{\s*("|$)|\[\s*([\[{"]|$))', sample[0][1]):
        remedy = _("Read it with json.load, and call Vectors(words, rows)")
        return source.error(_("it is JSON, from which vectors are not read"), remedy)
    for number, text in sample:
        if b"[" in text and b" ..." in text:
            cause = _("its arrays were shortened with '...' when they were printed")
            return source.error(cause, _("Export it with a column for each number"), number)
    cause = _("it does not look like vectors, which have a word and then numbers on each line")
    remedy = _(
        "Put the word first, then only plain numbers such as -0.25. "
        "For a word list, use Lexicon.load"
    )
    return source.error(cause, remedy, 1)


def _skip_heading(source: Source, number: int, line: bytes, width: int) -> None:
    text = _shown(source, line).strip()
    source.notes.append(_("skipped the heading {text!r:.60}", text=text))
    cells = re.split(r"[,;\s]", text)
    counts = headings(cells[1:], "count|freq|frequency|rank")
    if counts and len(cells) > width:  # a shorter line is a title
        cause = _("the column {name!r:.40} is no part of a vector", name=cells[1 + counts[0]])
        raise source.error(cause, _("Keep only the word and its vector"), number)


def _lines(source: Source, blocks: Iterator[bytes]) -> Iterator[Line]:
    """The lines that hold more than spaces and separators."""
    first, rest = 1, b""
    for block in chain(blocks, [b""]):
        lines = (rest + block).splitlines(keepends=True)
        rest = lines.pop() if block else b""  # it may go on in the next block
        if len(rest) > BLOCK:
            cause = _("this line is far too long for a vector")
            raise source.error(cause, _("Download or export the file again"), first + len(lines))
        filled = [line for line in enumerate(lines, first) if line[1].lstrip(b" \t\r\n,;")]
        if not filled and sum(map(len, lines)) > BLOCK // 2:
            cause = _("it goes on with nothing but blank lines")
            raise source.error(cause, _("Download or export the file again"), first)
        yield from filled
        first += len(lines)


def _unwrapped(source: Source, lines: Iterator[Line]) -> Iterator[Line]:
    """The same lines, but an array in quotes is all on the line where it starts."""
    for number, text in lines:
        if b'"' in text and _OPEN_ARRAY.search(text):
            whole = bytearray(text)
            while b"]" not in text and text and len(whole) < BLOCK:
                text = next(lines, (number, b""))[1]
                whole += text
            if b"]" not in text:
                cause = _("an array is not closed")
                raise source.error(cause, _("Download or export the file again"), number)
            text = bytes(whole)
        yield number, text


def _batches(source: Source, lines: Iterator[Line], layout: Layout, width: int) -> Iterator[Batch]:
    while batch := list(islice(lines, _BATCH)):
        rows = [layout.split(text) for number, text in batch]
        keys, matrix = [key for key, numbers in rows], _parsed([n for key, n in rows], width)
        if matrix is None:
            careful = [_careful_row(source, line, layout, width) for line in batch]
            keys, matrix = [key for key, row in careful], np.vstack([row for key, row in careful])
        number, last = batch[-1]
        if not last[-1:].isspace():
            _check_last_number(source, rows[-1][1].split()[-width:], number)
        yield keys, matrix


def _parsed(rows: list[bytes], width: int) -> np.ndarray | None:
    """The matrix, or None unless every row is `width` numbers."""
    model = b"0 " * width  # numpy holds every row to the length of the first
    try:
        matrix = np.loadtxt([model, *rows], np.float32, comments=None, ndmin=2)[1:]
    except ValueError:
        return None
    return matrix if len(matrix) == len(rows) else None


def _careful_row(
    source: Source, line: Line, layout: Layout, width: int
) -> tuple[bytes, np.ndarray]:
    """The slow way, which allows spaces in a plain key, and says what is wrong with a line."""
    number, text = line
    key, numbers = layout.split(text)
    row = _parsed([numbers], width)
    if row is None and layout == PLAIN and (spaced := _spaced_key(text, width)):
        key, row = spaced[0], _parsed([spaced[1]], width)
    if row is not None:
        return key, row

    cells = numbers.split()
    wrong = [cell for cell in cells[-width:] if not NUMBER.fullmatch(cell)]
    facts = {"key": _shown(source, key), "width": width}
    if wrong and len(cells) >= width and wrong[0] in text:
        cell = _shown(source, wrong[0])
        cause = _("in the row of {key!r:.40}, {cell!r:.40} is not a number", cell=cell, **facts)
    else:
        cause = ngettext(
            "the row of {key!r:.40} has {n:,} number instead of {width:,}",
            "the row of {key!r:.40} has {n:,} numbers instead of {width:,}",
            len(cells) - len(wrong),
            **facts,
        )
    raise source.error(cause, _("Correct or remove that line, or get the file again"), number)


def _spaced_key(text: bytes, width: int) -> tuple[bytes, bytes] | None:
    """The last `width` cells of a line, after all the rest as a key. None for a row too long."""
    cells = text.split()
    if len(cells) == width and text[:1].isspace():
        return b"", text  # the key is itself a space
    if len(cells) <= width + 1:
        return None
    numbers, end_of_key = cells[-width:], cells[-width - 1]
    if end_of_key.isdigit():  # "route 66" is a key, unless the row's own numbers look like that
        if any(number.lstrip(b"-").isdigit() for number in numbers):
            return None
    elif NUMBER.fullmatch(end_of_key) and not end_of_key.isalpha():
        return None
    return text.rsplit(None, width)[0].strip(), b" ".join(numbers)


def _check_last_number(source: Source, numbers: list[bytes], line: int) -> None:
    """A file with no final line end may have been cut in the middle of its last number."""
    *others, last = (len(number.partition(b".")[2]) for number in numbers)  # their decimals
    if len(others) > 1 and len(set(others)) == 1 and others[0] > max(3, last):
        cause = _("it is cut short in the middle of its last number")
        raise source.error(cause, _("Download or export the file again"), line)
    source.notes.append(_("the last line has no line end: check that the file is complete"))


def _shown(source: Source, text: bytes) -> str:
    return text.decode(source.encoding or "utf-8", "replace")
