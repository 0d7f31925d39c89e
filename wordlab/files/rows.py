"""From text to rows of cells: comments, separators and quotes."""

import csv
import re
from collections.abc import Iterator
from statistics import mode
from typing import Any

from ..i18n import _
from .headers import word_headings
from .numbers import SPREADSHEET_ERROR, is_number
from .source import Source

Row = tuple[int | None, list[str]]  # the number of a line, if it has one, and its cells

SAMPLE = 200  # a layout is decided on this many rows
_SEPARATORS = "\t;|,"  # if lines hold several, the earliest here wins


def lines_of(text: str) -> list[str]:
    """The lines of `text`. Comments are blanked, not removed, so that line numbers hold."""
    lines = text.split("\n")
    if "#" not in text:
        return lines
    return [_uncommented(line) if "#" in line else line for line in lines]


def _uncommented(line: str) -> str:
    mark = re.search(r'^"#|(?:^|\s)#', line)
    if not mark or SPREADSHEET_ERROR.match(line, mark.end() - 1):
        return line
    before, after = line[: mark.start()], line[mark.end() :]
    in_quotes = before.count('"') % 2
    starts_a_cell = re.search(r"[,;|\t]", before.strip()) and after[:1].strip()  # red, #f00
    return line if in_quotes or starts_a_cell else before


def find_separator(sample: list[str]) -> str | None:
    """What most lines are cut by, or None. The later lines count, since titles come first."""
    later = [re.sub(r'"[^"]*"', "x", line) for line in sample[len(sample) // 2 :]]
    marks = [mark for mark in _SEPARATORS if 2 * sum(mark in line for line in later) > len(later)]
    for mark in _SEPARATORS:  # in a short or ragged file, the first line has a say
        in_half = 2 * sum(mark in line for line in sample) >= len(sample)
        if mark in sample[0] and (in_half or word_headings(sample[0].split(mark))):
            marks.append(mark)
    separator = marks[0] if marks else None
    if separator in (None, ",") and 2 * sum(map(_has_count, later)) > len(later):
        return " "  # any comma is a decimal comma
    return separator


def _has_count(line: str) -> bool:
    """Is this a line such as "cat 12"?"""
    parts = line.split()
    words = [part for part in parts if not is_number(part)]
    return 0 < len(words) < len(parts) and not any("," in word for word in words)


def split_csv(source: Source, lines: list[str], separator: str) -> Iterator[Row]:
    """The rows of a CSV file that are not blank."""
    style: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
    # In a list drawn from a corpus, a lone " is an entry, and opens no quotation.
    lone_quotes = separator == "\t" and any(line.count('"') % 2 for line in lines if '"' in line)
    if lone_quotes:
        style["quoting"] = csv.QUOTE_NONE
    parser = csv.reader((line + "\n" for line in lines), **style)
    done = 0  # lines
    try:
        for row in parser:
            if parser.line_num > done + 1:  # a cell may span lines only if it is properly closed
                list(csv.reader(lines[done : parser.line_num], strict=True, **style))
            if len(row) == 1 and done < SAMPLE:  # a header may have another separator than its rows
                row = re.split(r"[\t;|]", row[0].strip())
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield done + 1, list(map(unquoted, cells)) if lone_quotes else cells
            done = parser.line_num
    except csv.Error:
        cause = _("a quote is not closed, or a cell is far too long")
        raise source.error(cause, _("Correct that line"), done + 1) from None


def split_at_spaces(lines: list[str], sample: list[str]) -> Iterator[Row]:
    """The rows of a list such as "cat 12". In a longer row, one cell holds spaces.

    >>> lines = ["cat 12", "new york 40"]
    >>> list(split_at_spaces(lines, lines))
    [(1, ['cat', '12']), (2, ['new york', '40'])]
    """
    later = [line.split() for line in sample[len(sample) // 3 :]]  # titles come first
    width = _usual_width(later)
    ends_in_number = 2 * sum(bool(is_number(row[-1])) for row in later) > len(later)
    for number, line in enumerate(lines, 1):
        row = line.split()
        if len(row) > width:  # join the extra cells to the first text, or else to the last cell
            texts = (place for place in range(width) if not is_number(row[place]))
            start = next(texts, 0) if ends_in_number else width - 1
            end = start + 1 + len(row) - width
            row[start:end] = [" ".join(row[start:end])]
        if '"' in line or ":" in line:
            row = [unquoted(cell.removesuffix(":").rstrip()) for cell in row]
        if row:
            yield number, row


def _usual_width(rows: list[list[str]]) -> int:
    """How many cells a row has when none of them holds a space."""
    numbers = [sum(bool(is_number(cell)) for cell in row) for row in rows]
    usual = mode(numbers)
    if usual == 0:
        return 2  # a word and its notes
    widths = sorted(len(row) for row, count in zip(rows, numbers) if count == usual)
    return widths[len(widths) // 10]  # the least, but for a few damaged rows


def unquoted(entry: str) -> str:
    if len(entry) > 2 and entry[0] + entry[-1] in ('""', "''", "“”", "‘’", "«»"):
        return entry[1:-1].strip()
    return entry
