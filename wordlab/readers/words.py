"""Word lists: telling their layouts apart."""

import re
from itertools import islice
from os import PathLike

from ..errors import check_int
from . import cells, table
from .json_tables import from_json, json_rows, word_table
from .report import Report
from .source import Source


def read_words(
    path: str | PathLike[str], *, column: str | int | None = None
) -> tuple[list[str], bool, Report]:
    """A list's entries as written, whether they are in order of frequency, and a report.

    In a table, `column` is the name of the column of words, or its place from 0.
    """
    if column is not None and not isinstance(column, str):
        column = check_int("column", column, 0)
    source = Source(path)
    entries, ranked = _entries(source, column)
    if not entries:
        raise source.bad("it is empty: it holds no word", "Put one word on each line")
    return entries, ranked, source.report(len(entries))


def _entries(source: Source, column: str | int | None) -> tuple[list[str], bool]:
    text = source.text()
    if (data := from_json(source, text)) is not None:
        return _json(source, json_rows(word_table(source, data, column)), column)
    lines = cells.lines_of(text)
    del text
    sample = list(islice(filter(None, map(str.strip, lines)), table.SAMPLE))
    if not sample:
        return [], False
    if sample[0].isdecimal() and any(re.match(r"[^\s/]+(/\w|\s+\w\w:)", s) for s in sample):
        return _hunspell(source, lines), False
    separator = _separator(sample)
    if separator is None:
        return _one_a_line(source, lines, column), False
    if separator == " ":
        source.detected.append("separated by spaces")
        rows = cells.split_at_spaces(lines, sample[len(sample) // 2 :])
        return table.read_table(source, rows, column)
    source.detected.append(f"separated by {cells.SEPARATORS[separator]}")
    first = [row for _, row in islice(cells.split(source, lines, separator), table.SAMPLE)]
    if first and (column is not None or not _only_words(first, sample)):
        return table.read_table(source, cells.split(source, lines, separator), column)
    if len(first) > 1:
        source.notes.append("every cell is read as a word; if this is a table, give column=")
    entries = []
    for line, row in cells.split(source, lines, separator):
        if any("\n" in cell for cell in row):
            raise cells.unclosed_quote(source, line)
        entries += [cells.unquoted(cell) for cell in row if cell]
    return entries, False


def _separator(sample: list[str]) -> str | None:
    """What most lines are cut by, or None. The later lines count, since titles come first."""
    later = [re.sub(r'"[^"]*"', "x", line) for line in sample[len(sample) // 2 :]]

    def cuts(mark: str) -> bool:
        if any(mark in line and table.names_words(line.split(mark)) for line in sample[:1]):
            return True
        if 2 * sum(mark in line for line in later) > len(later):
            return True
        return 2 * sum(mark in line for line in sample) >= len(sample) and mark in sample[0]

    def counted(line: str) -> bool:
        parts = line.split()
        words = [part for part in parts if not cells.NUMBER.fullmatch(part)]
        return 0 < len(words) < len(parts) and not any("," in word for word in words)

    found = next(filter(cuts, cells.SEPARATORS), None)
    if found in (None, ",") and 2 * sum(map(counted, later)) > len(later):
        return " "  # any comma is a decimal comma
    return found


def _only_words(rows: list[list[str]], lines: list[str]) -> bool:
    """Is this a run of words with separators between them, rather than a table?"""
    if len(rows) == 1 and len(rows[0]) > 2:
        return len(rows[0]) > 10 or not table.is_header(rows[0])
    if table.numeric_columns(rows):
        return False
    widths = {len(row) for row in rows}
    quoted = all(line[0] in "\"'“«" and line.rstrip(",; ")[-1:] in "\"'”»" for line in lines[-2:])
    if len(rows) == 1 or not any(any(row[1:]) for row in rows):
        return not table.is_header(rows[0])
    if not any(row[-1] for row in rows[:-1]) and rows[-1][-1] and (quoted or len(widths) > 1):
        return True  # every line but the last ends with a separator
    if any(table.names_words(row) and len(row) == max(widths) for row in rows[:5]):
        return quoted and len(widths) > 1
    if quoted:
        return len(widths) > 1 or len(rows) <= max(widths) or '", "' in lines[0]
    short_end = "," in lines[0] and len(rows[-1]) < min(map(len, rows[:-1]))
    prose = ", " in lines[0] and (len(widths) > 1 or not rows[0][-1])
    return (short_end or prose) and max(widths) > 2 and len(table.word_columns(rows)) > 1


def _one_a_line(source: Source, lines: list[str], column: str | int | None) -> list[str]:
    source.detected.append("one word a line")
    entries = [e if e.isalpha() else _bare(e) for line in lines if (e := line.strip())]
    if column not in (None, 0):
        return table.read_table(source, ((None, [entry]) for entry in entries), column)[0]
    if table.names_words(entries[:1]):
        name = entries[0]
        source.notes.append(f"{name!r} is read as a word; if it is a header, pass column={name!r}")
    return entries


def _bare(entry: str) -> str:
    """An entry without its quotes, or the bullet of a list."""
    return cells.unquoted(entry[2:].lstrip() if entry[:2] in ("- ", "* ", "• ", "•\t") else entry)


def _json(
    source: Source, rows: list[list[str]], column: str | int | None
) -> tuple[list[str], bool]:
    if rows and (column is not None or max(map(len, rows)) > 1):
        return table.read_table(source, ((None, row) for row in rows), column)
    for place, row in enumerate(rows):
        if not any(row):
            source.set_aside("empty or not text", f"item {place + 1}")
    return [row[0] for row in rows if any(row)], False


def _hunspell(source: Source, lines: list[str]) -> list[str]:
    """After a count, each line is `stem/FLAGS po:field`. An indented line is a comment."""
    source.detected.append("hunspell dictionary")
    source.notes.append(
        "a hunspell dictionary holds stems only, so most plurals and verb forms are missing; "
        "hunspell's unmunch tool lists them all"
    )
    ending = re.compile(r"(?<!\\)/|\t| \w\w:")
    stems = (ending.split(line, maxsplit=1)[0].strip() for line in lines)
    return [stem for stem in stems if stem][1:]
