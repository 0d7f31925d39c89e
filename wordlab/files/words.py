"""Word lists: telling their layouts apart."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike

from ..arguments import check_choice, check_int, check_type
from ..i18n import _
from .columns import Column, Table, numeric_columns, text_columns
from .dictionaries import dictionary_words
from .headers import FREQUENCY, headings, word_headings
from .json_rows import json_table, parse_json
from .report import Entries, Log
from .rows import SAMPLE, Row, find_separator, lines_of, split_at_spaces, split_csv, unquoted
from .source import File, Source
from .table import read_table

WordSource = File | Iterable[str]  # a file of words, or the words themselves


def read_words(
    source: Source, column: Column = None, rank_by: Column = None, separator: str | None = None
) -> Entries:
    """A file's entries. `Lexicon.load` explains the options."""
    for option, value in ("column", column), ("rank_by", rank_by):
        if not isinstance(value, str | None):
            check_int(option, value, 0)
    check_choice("separator", separator, [None, *"\t;|, :=/-"])

    text = source.text()
    data = parse_json(source, text)
    if data is not None:
        return _from_json(source, json_table(source, data, column), column, rank_by)
    return _from_lines(source, lines_of(text), column, rank_by, separator)


def read_option(option: str, given: WordSource, log: Log) -> list[str]:
    """The words of an option such as `avoid=`, most frequent first if a file has counts."""
    if not isinstance(given, str | PathLike):
        check_type(option, given, Iterable, _('"words.txt" or ["lion", "pion"]'))
        return list(given)
    entries = read_words(Source(given, option=option))
    log.files += entries.log.files
    return entries.ranked + entries.unranked


def _from_json(source: Source, table: Table, column: Column, rank_by: Column) -> Entries:
    only_words = column is None and rank_by is None and all(len(row) == 1 for row in table)
    if only_words or not table:
        return Entries([], [row[0] for row in table], source)
    return read_table(source, ((None, row) for row in table), column, rank_by)


def _from_lines(
    source: Source, lines: list[str], column: Column, rank_by: Column, separator: str | None
) -> Entries:
    sample = list(islice(filter(None, map(str.strip, lines)), SAMPLE))
    if not sample:
        return Entries([], [], source)

    if separator is None and not column:  # column=0 suits these layouts too
        words = dictionary_words(source, lines, sample)
        if words is not None:
            return Entries([], words, source)

    separator = separator or find_separator(sample)
    if separator is None and not column and not rank_by:
        return Entries([], _one_a_line(source, lines), source)

    separator = separator or ","
    source.detected.append(_("separated by {separator!r}", separator=separator))
    if separator == " ":
        rows = split_at_spaces(lines, sample)
    else:
        rows = split_csv(source, lines, separator)
    first = list(islice(rows, SAMPLE))
    rows = chain(first, rows)
    table = [cells for line, cells in first]
    if not table or (column is None and rank_by is None and _is_run_of_words(table, sample[0])):
        return Entries([], _every_cell(source, rows, len(table)), source)
    return read_table(source, rows, column, rank_by)


def _one_a_line(source: Source, lines: list[str]) -> list[str]:
    source.detected.append(_("one word a line"))
    entries = [e if e.isalpha() else _bare(e) for e in map(str.strip, lines) if e]
    if word_headings(entries[:1]):
        name = entries[0]
        note = _("{name!r} is read as a word; if it is a header, pass column={name!r}", name=name)
        source.notes.append(note)
    return entries


def _bare(entry: str) -> str:
    """An entry without the bullet of a list, or its quotes."""
    if entry.startswith(("- ", "* ", "• ", "•\t")):
        entry = entry[2:].lstrip()
    return unquoted(entry)


def _every_cell(source: Source, rows: Iterator[Row], height: int) -> list[str]:
    if height > 1:
        source.notes.append(_("every cell is read as a word; if this is a table, give column="))
    return [unquoted(cell) for line, cells in rows for cell in cells if cell]


def _is_run_of_words(table: Table, first_line: str) -> bool:
    """Are these words one after another, wrapped like a paragraph, rather than a table?"""
    *above, last = table
    if not above and len(last) > 2:
        return len(last) > 10 or not _is_header(last)
    if numeric_columns(table):
        return False
    if not above or not any(any(row[1:]) for row in table):  # one row, or one column
        return not _is_header(table[0])

    # Several rows of words. A table keeps its width, and a paragraph does not.
    width = max(map(len, table))
    ragged = min(map(len, table)) < width
    runs_on = not any(row[-1] for row in above)  # those lines end with a separator
    quoted = first_line.startswith(tuple("\"'“«"))
    if runs_on and (ragged or (quoted and last[-1])):
        return True
    if any(word_headings(row) and len(row) == width for row in table[:5]):
        return quoted and ragged  # if not, that row is a header
    if quoted:
        return ragged or '", "' in first_line or (runs_on and "," in first_line)

    # Without quotes, only commas make a paragraph, and it has several words to a line.
    if "," not in first_line or width <= 2 or len(text_columns(table)) < 2:
        return False
    ends_short = len(last) < min(map(len, above))
    return ends_short or (", " in first_line and (ragged or runs_on))


def _is_header(row: list[str]) -> bool:
    """With no data to go by, a header must name both the words and their frequencies."""
    return bool(word_headings(row) and headings(row, FREQUENCY))
