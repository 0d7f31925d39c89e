"""From text to rows of cells: comments, separators and quotes."""

import csv
import re
from collections.abc import Iterator
from statistics import mode
from typing import Any

from .source import Source

Row = tuple[int | None, list[str]]  # the number of a line, if it has one, and its cells

SAMPLE = 200  # a layout is decided on this many rows
is_number = re.compile(r"[-+]?[.,]?\d[\d.,' ]{0,40}(?:[eE][-+]?\d{1,3})?(?: ?%|\))?").fullmatch
_PYTHON_NUMBER = re.compile(r"[-+]?(\d++\.?\d*+|\.\d++)([eE][-+]?\d++)?")


def lines_of(text: str) -> list[str]:
    """The lines of `text`. Comments are blanked, not removed, so that line numbers hold."""
    lines = text.split("\n")
    return [_uncommented(line) if "#" in line else line for line in lines] if "#" in text else lines


def _uncommented(line: str) -> str:
    mark = re.search(r'^"#|(?:^|\s)#', line)
    if not mark:
        return line
    before = line[: mark.start()]
    in_cell = re.search(r"[,;|\t]", before.strip()) and line[mark.end() :][:1].strip()  # as #N/A is
    return line if in_cell or before.count('"') % 2 else before


def split(source: Source, lines: list[str], separator: str) -> Iterator[Row]:
    """The rows of a CSV file that are not blank."""
    style: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
    if separator == "\t" and any(line.count('"') % 2 for line in lines if '"' in line):
        style["quoting"] = csv.QUOTE_NONE  # in a list drawn from a corpus, a lone " is an entry
    reader, done = csv.reader((line + "\n" for line in lines), **style), 0
    try:
        for row in reader:
            if reader.line_num > done + 1:  # a cell may span lines only if it is properly closed
                list(csv.reader(lines[done : reader.line_num], strict=True, **style))
            if len(row) == 1 and done < SAMPLE:  # a header may have another separator than its rows
                row = re.split(r"[\t;|]", row[0].strip())
            if any(cells := [cell.strip() for cell in row]):
                yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise source.error("open_quote", done + 1) from None


def split_at_spaces(lines: list[str], sample: list[str]) -> Iterator[Row]:
    """The rows of a list such as "cat 12". In a longer row, one cell holds spaces.

    >>> lines = ["cat 12", "new york 40"]
    >>> list(split_at_spaces(lines, lines))
    [(1, ['cat', '12']), (2, ['new york', '40'])]
    """
    later = [line.split() for line in sample[len(sample) // 3 :]]  # titles come first
    counts = [sum(bool(is_number(cell)) for cell in row) for row in later]
    usual = mode(counts)
    widths = sorted(len(row) for row, count in zip(later, counts) if count == usual)
    # The least width, but for a few damaged rows. With no counts, a row is a word and its notes.
    width = widths[len(widths) // 10] if usual else 2
    ends_in_number = usual and 2 * sum(bool(is_number(row[-1])) for row in later) > len(later)
    for number, line in enumerate(lines, 1):
        row = line.split()
        if len(row) > width:
            texts = (place for place in range(width) if not is_number(row[place]))
            start = next(texts, 0) if ends_in_number else width - 1
            end = start + 1 + len(row) - width
            row[start:end] = [" ".join(row[start:end])]
        if '"' in line or ":" in line:
            row = [unquoted(cell.removesuffix(":").rstrip()) for cell in row]
        if row:
            yield number, row


def unquoted(entry: str) -> str:
    if len(entry) > 2 and entry[0] + entry[-1] in ('""', "''", "“”", "‘’", "«»"):
        return entry[1:-1].strip()
    return entry


def numbers(source: Source, cells: list[str], lines: list[int | None]) -> list[float]:
    """A column of numbers. The whole column decides whether 1,234 is more than 2 or less."""
    if all(map(str.isdecimal, cells)):
        return list(map(float, cells))
    for mark in ",.":
        if all(map(re.compile(rf"0|[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})*").fullmatch, cells)):
            source.detected.append(f"{mark!r} between thousands")
            return [float(cell.replace(mark, "")) for cell in cells]
    commas = sum(cell.rfind(",") > cell.rfind(".") and cell.count(",") == 1 for cell in cells)
    points = sum(cell.rfind(".") > cell.rfind(",") and cell.count(".") == 1 for cell in cells)
    if commas > points:
        source.detected.append("decimal commas")
    decimal, other = ",." if commas > points else ".,"
    thousands = re.compile(rf"(?<=\d)[{other}' ](?=\d{{3}}(?!\d))|[ ]?%$")
    plain = [thousands.sub("", cell).replace(decimal, ".") for cell in cells]
    for number, cell, line in zip(plain, cells, lines):
        if not _PYTHON_NUMBER.fullmatch(number):
            raise source.error("frequency", line, cell=cell)
    return list(map(float, plain))
