"""From text to rows of cells: comments, separators, quotes and numbers."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from .source import Source

Row = tuple[int | None, list[str]]  # the number of a line, if it has one, and its cells

NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,' ]{0,40}(?:[eE][-+]?\d{1,3})?(?: ?%|\))?")
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}


def lines_of(text: str) -> list[str]:
    """The lines of `text`. Comments are blanked, not removed, so that line numbers hold."""
    lines = text.split("\n")
    return [_uncommented(line) if "#" in line else line for line in lines] if "#" in text else lines


def _uncommented(line: str) -> str:
    mark = re.search(r'^"#|(?:^|\s)#', line)
    if not mark:
        return line
    before = line[: mark.start()]
    in_cell = re.search(r"[,;|\t]", before.strip()) and line[mark.end() :][:1].strip()
    return line if in_cell or before.count('"') % 2 else before


def split(source: Source, lines: list[str], separator: str) -> Iterator[Row]:
    """The rows of a CSV file that are not blank."""
    if separator == "\t" and any(line.count('"') % 2 for line in lines if '"' in line):
        quoting: Any = csv.QUOTE_NONE  # in a list drawn from a corpus, a lone " is an entry
    else:
        quoting = csv.QUOTE_MINIMAL
    style = {"delimiter": separator, "skipinitialspace": True, "quoting": quoting}
    reader, done = csv.reader((line + "\n" for line in lines), **style), 0
    try:
        for row in reader:
            if reader.line_num > done + 1:  # a cell may span lines only if it is properly closed
                list(csv.reader(lines[done : reader.line_num], strict=True, **style))
            if any(cells := [cell.strip() for cell in row]):
                yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise unclosed_quote(source, done + 1) from None


def unclosed_quote(source: Source, line: int | None) -> Exception:
    return source.bad("a quote is not closed, or a cell is far too long", "Mend that line", line)


def split_at_spaces(lines: list[str], sample: list[str]) -> Iterator[Row]:
    """The rows of a `word count` or `count word` list. A word may itself hold spaces."""
    width = commonest([len(line.split()) for line in sample])
    at_end = 2 * sum(bool(NUMBER.fullmatch(line.split()[-1])) for line in sample) > len(sample)
    for number, line in enumerate(lines, 1):
        if line := line.strip():
            row = line.rsplit(None, width - 1) if at_end else line.split(None, width - 1)
            if '"' in line or ":" in line:
                row = [unquoted(cell.removesuffix(":").rstrip()) for cell in row]
            yield number, row


def unquoted(entry: str) -> str:
    if len(entry) > 2 and entry[0] + entry[-1] in ('""', "''", "“”", "‘’", "«»"):
        return entry[1:-1].strip()
    return entry


def commonest(counts: list[int]) -> int:
    return Counter(counts).most_common(1)[0][0]


def numbers(source: Source, cells: list[str], lines: list[int | None]) -> list[float]:
    """A column of numbers. The whole column decides whether 1,234 is more than 2 or less."""
    if all(map(str.isdecimal, cells)):
        return list(map(float, cells))
    for mark in ",.":
        grouped = re.compile(rf"0|[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})*")
        if all(map(grouped.fullmatch, cells)):
            source.detected.append(f"{mark!r} between thousands")
            return [float(cell.replace(mark, "")) for cell in cells]
    commas = sum(cell.rfind(",") > cell.rfind(".") and cell.count(",") == 1 for cell in cells)
    points = sum(cell.rfind(".") > cell.rfind(",") and cell.count(".") == 1 for cell in cells)
    if commas > points:
        source.detected.append("decimal commas")
    decimal, other = ",." if commas > points else ".,"
    thousands = re.compile(rf"(?<=\d)[{other}' ](?=\d{{3}}(?!\d))|[ ]?%$")
    found = []
    for cell, line in zip(cells, lines):
        try:
            if not NUMBER.fullmatch(cell):
                raise ValueError
            found.append(float(thousands.sub("", cell).replace(decimal, ".")))
        except ValueError:
            cause = f"the frequency {cell!r:.40} is not a number"
            raise source.bad(cause, "Correct it, or leave it empty", line) from None
    return found
