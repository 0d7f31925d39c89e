"""A table of words: choosing its columns, and ordering its words by frequency."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from math import isclose
from statistics import mode
from typing import NamedTuple

from ..i18n import N_, _
from ..text import fold
from .columns import Column, Table, columns_of, numbers_the_rows, numeric_columns, text_columns
from .headers import FREQUENCY, RANK, find_header, headings, word_headings
from .numbers import is_missing, is_number, to_numbers
from .report import Entries
from .rows import SAMPLE, Row
from .source import Source

_ID_HEADING = re.compile(r"(?i)|n\.? ?[°º]|n[or]\.?|id|index|n[uú]m[eé]ro")  # as written


class _Top(NamedTuple):
    """The top of a table, from which its columns are chosen."""

    header: list[str]  # or [] if it has none
    rows: Table  # the first rows of data
    line: int | None  # of the first of them

    def name(self, place: int) -> str | int:
        return self.header[place] if self.header else place


def read_table(source: Source, rows: Iterator[Row], column: Column, rank_by: Column) -> Entries:
    """The words of a table, by frequency if it has frequencies."""
    # 1. Set the titles and the header apart from the data.
    first = list(islice(rows, SAMPLE))
    header, start = find_header([cells for line, cells in first], column)
    titles, data = first[: start - 1 if header else start], first[start:]
    for _line, title in titles:
        source.notes.append(_("skipped the title {title!r:.60}", title=" ".join(title).strip()))
    if not data:
        return Entries([], [], source)
    top = _Top(header, [cells for line, cells in data], data[0][0])

    # 2. Choose the column of words, and the column of frequencies if there is one.
    words = _word_column(source, top, column)
    source.detected.append(_("words in column {name!r:.40}", name=top.name(words)))
    if rank_by is None:
        counts = _frequency_column(source, top, words)
    else:
        counts = _asked_column(source, top, "rank_by", rank_by)
    if counts is not None:
        source.detected.append(_("frequencies in column {name!r:.40}", name=top.name(counts)))

    # 3. Read those two columns, and sort one by the other.
    entries, cells = _read_columns(source, chain(data, rows), top, words, counts)
    if counts is None:
        return Entries([], entries, source)
    return _ranked(source, entries, cells, highest_first=counts not in headings(header, RANK))


def _word_column(source: Source, top: _Top, column: Column) -> int:
    """The column asked for, or the one headed "word", or else the only one that holds words."""
    numeric = numeric_columns(top.rows)
    if not top.header and not numeric:
        note = _("the first row is read as data; if it is a header, give column= a name")
        source.notes.append(note)
    if column is not None:
        return _asked_column(source, top, "column", column)
    headed = [place for place in word_headings(top.header) if place not in numeric]
    found = headed or [place for place in text_columns(top.rows) if place < _width(top)]
    if len(found) == 1:
        return found[0]
    cause = _("several columns could hold the words") if found else _("no column holds words")
    raise source.error(cause, _advice(top, "column"), top.line)


def _asked_column(source: Source, top: _Top, option: str, asked: str | int) -> int:
    names = [fold(name) for name in top.header]
    if isinstance(asked, str) and fold(asked) in names:
        return names.index(fold(asked))
    if not isinstance(asked, str) and asked < _width(top):
        return asked
    cause = _("there is no column {asked!r}", asked=asked)
    raise source.error(cause, _advice(top, option), top.line)


def _width(top: _Top) -> int:
    return len(top.header) or max(map(len, top.rows))


def _advice(top: _Top, option: str) -> str:
    """The values that `option` could take."""
    shown = top.header or top.rows[0]
    choices = tuple(
        _("{option}={place} for {cell!r:.30}", option=option, place=place, cell=cell)
        for place, cell in enumerate(shown[:12])
    )
    if top.header or option != "column":
        return _("Choose one ({choices})", choices=choices)
    facts = {"choices": choices, "name": shown[0]}
    return _("Choose one ({choices}; column={name!r:.30} if that row is a header)", **facts)


def _frequency_column(source: Source, top: _Top, words: int) -> int | None:
    """The column of frequencies, or None if none is plainly that."""
    header = top.header
    places = [p for p in numeric_columns(top.rows) if p != words and p < _width(top)]
    if header:
        places = [p for p in places if p > words or not _ID_HEADING.fullmatch(header[p])]

    if headed := [p for p in headings(header, FREQUENCY) + headings(header, RANK) if p in places]:
        # A lemma's frequency adds up all its forms, so it would make rare forms look common.
        of_lemmas = headings(header, ".*lem.*")
        alike = [p for p in headed if (p in of_lemmas) == (words in of_lemmas)]
        return (alike or headed)[0]

    if words not in word_headings(header):  # no header, or none that is understood
        cells, several = columns_of(top.rows), len(places) > 1
        before = [p for p in places if p < words]
        ids = [p for p in before if numbers_the_rows(cells[p], may_skip=several and p == 0)]
        places = [p for p in places if p not in ids]
        if len(places) == 1:
            return places[0]
    if places:
        source.notes.append(_("no column is plainly a frequency; rank_by= chooses one"))
    return None


def _read_columns(
    source: Source, rows: Iterator[Row], top: _Top, words: int, counts: int | None
) -> tuple[list[str], list[str]]:
    """The cells of the column of words, and those of the column of frequencies."""
    header = top.header
    width = len(header) or max(mode(map(len, top.rows)), words + 1, (counts or 0) + 1)
    entries, frequencies = [], []
    for line, cells in rows:
        if len(cells) < width:
            cells = cells + [""] * (width - len(cells))
        elif len(cells) > width and any(cells[width:]) and (header or counts is not None):
            cause = _("this row has {n} cells, instead of {width}", n=len(cells), width=width)
            if source.is_json:
                raise source.error(cause, _("Give every row the same length"))
            raise source.error(cause, _("Put quotes round a cell that holds a separator"), line)
        if "\n" in cells[words] and cells[words].count("\n") > 2 and not source.is_json:
            cause = _("a quote takes in the rows below it")
            raise source.error(cause, _("Correct that line"), line)
        if cells == header or not (cells[words] or any(map(is_number, cells))):
            source.set_aside(N_("a row with no word"), " ".join(cells).strip())
            continue
        entries.append(cells[words])
        if counts is not None:
            frequencies.append(cells[counts])
    return entries, frequencies


def _ranked(source: Source, entries: list[str], cells: list[str], highest_first: bool) -> Entries:
    """The entries that have a number in `cells`, in its order, and then the others."""
    numbers = to_numbers(cells, source)
    values = [number for number in numbers if number is not None]
    counted = [entry for entry, number in zip(entries, numbers) if number is not None]
    others = [(entry, cell) for entry, cell, n in zip(entries, cells, numbers) if n is None]
    _check_others(source, others, len(counted))
    if not values or min(values) == max(values):
        return Entries([], entries, source)
    adds_up = isclose(values[-1], sum(values[:-1]), rel_tol=0.01)
    if adds_up and fold(counted[-1]) in ("total", "sum"):
        source.set_aside(N_("the sum of the other rows"), counted.pop())
    order = sorted(range(len(counted)), key=values.__getitem__, reverse=highest_first)
    return Entries([counted[i] for i in order], [entry for entry, cell in others], source)


def _check_others(source: Source, others: list[tuple[str, str]], counted: int) -> None:
    """Report the entries whose frequency is no number. If most hold text, the column is wrong."""
    texts = [cell for entry, cell in others if not is_missing(cell)]
    if len(texts) > counted:
        cause = _("the frequency {cell!r:.40} is not a number, and nor are most", cell=texts[0])
        raise source.error(cause, _("Choose the column of frequencies with rank_by="))
    if others:
        entry, cell = others[0]
        note = _(
            "entries with no number for a frequency come last: {n:,}, such as {entry!r:.30} "
            "with {cell!r:.30}",
            n=len(others),
            entry=entry,
            cell=cell,
        )
        source.notes.append(note)
