"""What the columns of a table hold, to judge by their cells."""

import re
from itertools import pairwise

from .numbers import is_missing, is_number

Column = str | int | None  # as the user names one: a name, a place from 0, or None to have it found
Table = list[list[str]]
_MOST_COLUMNS = 100  # that are looked at


def columns_of(rows: Table) -> list[list[str]]:
    """The cells of each column that are not empty."""
    places = range(min(_MOST_COLUMNS, max(map(len, rows))))
    return [[row[place] for row in rows if place < len(row) and row[place]] for place in places]


def numeric_columns(rows: Table) -> list[int]:
    """The columns that hold mostly numbers. Only the later rows count: titles come first."""
    found = []
    for place, cells in enumerate(columns_of(rows[len(rows) // 2 :])):
        cells = [cell for cell in cells if not is_missing(cell)]
        if cells and 2 * sum(bool(is_number(cell)) for cell in cells) >= len(cells):
            found.append(place)
    return found


def text_columns(rows: Table) -> list[int]:
    """The columns with letters. One that repeats a few tags, such as NOUN and VERB, gives way."""
    variety = {}
    for place, cells in enumerate(columns_of(rows)):
        texts = [cell for cell in cells if re.match(r"['\"]?[^\W\d]", cell)]
        if 3 * len(texts) > len(cells):
            variety[place] = len(set(cells))
    return [place for place, count in variety.items() if 2 * count > max(variety.values())]


def numbers_the_rows(cells: list[str], *, may_skip: bool) -> bool:
    """Do these cells only number the rows? Ids that skip look like counts in rising order."""
    if not all(map(str.isdecimal, cells)):
        return all(cell.endswith((".", ")")) for cell in cells)
    steps = {float(b) - float(a) for a, b in pairwise(cells)}
    if may_skip:
        return all(step > 0 for step in steps)
    return steps <= {1} and (float(cells[0]) <= 1 or len(cells) > 10)
