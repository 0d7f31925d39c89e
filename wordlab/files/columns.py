"""A table of words: finding its header, its column of words and its column of frequencies."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from math import isclose
from statistics import mode

from ..text import fold
from .report import Entries
from .rows import SAMPLE, Row, is_number, numbers
from .source import Source

Column = str | int | None  # a name, a place from 0, or None to have it found
Table = list[list[str]]

# Names of columns, folded. Of the patterns for words, an earlier one wins.
_WORDS = (
    r"(word|mot|palavra|palabra|wort|parola|woord|слово|слова|ortho|ortografia|spelling)s?",
    r"(word ?form|form|forme|forma|token|term|terme|termo|entry|graphie|worter)s?",
    r"(lemma|lemme|lema|headword|лемма)s?",
)
_FREQUENCY = r".*(fre[qck]|count\b|occ?ur|ocorr|haufig|частот|zipf|anzahl|contag|conteo|effectif).*"
_FREQUENCY += r"|n|nb|f|cnt|counts|nombre|total|ipm"
_RANK = r"rank|rang|rango|ranking|ранг|(freq\w*|word) rank"
_ROW_NUMBERS = re.compile(r"(?i)|n\.? ?[°º]|n[or]\.?|id|index|n[uú]m[eé]ro")  # as written
_MISSING = {"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"}


def read_table(source: Source, rows: Iterator[Row], column: Column, rank_by: Column) -> Entries:
    """The words of a table, by frequency if it has frequencies."""
    first = list(islice(rows, SAMPLE))
    header, start = _find_header([cells for _, cells in first], column)
    for _, title in first[: start - bool(header)]:
        source.notes.append(f"skipped the title {' '.join(title).strip()!r:.60}")
    if not (body := [cells for _, cells in first[start:]]):
        raise source.error("no_entry")
    numeric = numeric_columns(body)
    if not header and not numeric:
        source.notes.append("the first row is read as data; if it is a header, give column= a name")
    found = [place for place in names_words(header) if place not in numeric] or word_columns(body)
    words = _choose(source, "column", column, found, header, first[start:])
    counts = None
    if rank_by is not None or (found := _frequency_column(source, header, body, words)):
        counts = _choose(source, "rank_by", rank_by, found, header, first[start:])

    width = len(header) or max(mode(map(len, body)), words + 1, (counts or 0) + 1)
    counted, frequencies, lines, uncounted = [], [], [], []
    for line, cells in chain(first[start:], rows):
        if len(cells) != width:
            if any(cells[width:]) and (header or counts is not None):
                raise source.error("long_row", line, count=len(cells), width=width)
            cells = cells + [""] * (width - len(cells))
        if "\n" in cells[words]:
            raise source.error("open_quote", line)
        if cells == header or not (cells[words] or any(map(is_number, cells))):
            source.set_aside("a row with no word", " ".join(cells).strip())
        elif counts is None or cells[counts].lower() in _MISSING:
            uncounted.append(cells[words])
        else:
            counted.append(cells[words])
            frequencies.append(cells[counts])
            lines.append(line)
    values = numbers(source, frequencies, lines)
    if not values or min(values) == max(values):
        return Entries([], counted + uncounted, source)
    adds_up = isclose(values[-1], sum(values[:-1]), rel_tol=0.01)
    if adds_up and fold(counted[-1]) in ("total", "sum"):
        source.set_aside("the sum of the other rows", counted.pop())
    falling = counts not in _named(header, _RANK)
    order = sorted(range(len(counted)), key=values.__getitem__, reverse=falling)
    return Entries([counted[i] for i in order], uncounted, source)


def _named(header: list[str], pattern: str) -> list[int]:
    names = (re.sub(r"[\W\d_]+", " ", fold(cell[:100])).strip() for cell in header)
    return [place for place, name in enumerate(names) if re.fullmatch(pattern, name)]


def names_words(cells: list[str]) -> list[int]:
    """The places of the cells that could head a column of words, such as "word" or "mot"."""
    return next(filter(None, (_named(cells, pattern) for pattern in _WORDS)), [])


def is_header(cells: list[str]) -> bool:
    """Does this row name both a column of words and one of frequencies?"""
    return bool(names_words(cells) and _named(cells, _FREQUENCY))


def _columns(rows: Table) -> list[list[str]]:
    """The cells of each column that are not empty."""
    places = range(min(100, max(map(len, rows))))
    return [[row[place] for row in rows if place < len(row) and row[place]] for place in places]


def numeric_columns(rows: Table) -> list[int]:
    """The columns that hold mostly numbers. Only the later rows count: titles come first."""
    found = []
    for place, cells in enumerate(_columns(rows[len(rows) // 2 :])):
        cells = [cell for cell in cells if cell.lower() not in _MISSING]
        if cells and 2 * sum(bool(is_number(cell)) for cell in cells) >= len(cells):
            found.append(place)
    return found


def word_columns(rows: Table) -> list[int]:
    """The columns with letters. One that repeats a few tags, such as NOUN and VERB, gives way."""
    variety = {}
    for place, cells in enumerate(_columns(rows)):
        if 3 * sum(bool(re.match(r"['\"]?[^\W\d]", cell)) for cell in cells) > len(cells):
            variety[place] = len(set(cells))
    return [place for place, count in variety.items() if 2 * count > max(variety.values())]


def _find_header(rows: Table, column: Column) -> tuple[list[str], int]:
    """The header, or [] if there is none, and the place of the first row of data.

    A header has no numbers over the columns of numbers. It is the row that names the words or,
    in a language that we do not know, the last such row above the data. Rows above it are titles.
    """
    numeric, width = numeric_columns(rows), mode(map(len, rows[len(rows) // 2 :]))
    top, second = rows[0], rows[:2][-1]
    if (names_words(top) or top == ["x"]) and second[0] == "1" and len(top) + 1 == len(second):
        return ["", *top], 1  # R gives its row numbers no heading
    header: list[str] = []
    start = next(i for i, row in enumerate(rows) if len(row) >= width or any(map(is_number, row)))
    in_data = False
    for place, row in enumerate(rows[:20]):
        over = [cell for n, cell in enumerate(row) if n in numeric and cell.lower() not in _MISSING]
        wide = sum(map(bool, row)) > 1
        if any(map(is_number, over)) and row != ["", "0"]:  # pandas calls a nameless column 0
            in_data = True
            continue
        asked = isinstance(column, str) and fold(column) in map(fold, row)
        named = set(names_words(row)) - set(numeric) and (over if numeric else wide)
        indexed = place == 0 and not row[0] and len(row) == width and any(map(is_number, second))
        if asked or named or indexed:
            return row, place + 1
        if over and wide and not in_data:
            header, start = row, place + 1
        if not numeric and wide and len(row) >= width and not isinstance(column, str):
            break
    return header, start


def _choose(
    source: Source, option: str, asked: Column, found: list[int], header: list[str], rows: list[Row]
) -> int:
    """The column that the user's `option` asks for, or else the only one `found`."""
    code = "several_columns" if found else "no_word_column"
    if asked is not None:
        named = [place for place, name in enumerate(header) if fold(name) == fold(str(asked))]
        code, found = "no_such_column", named[:1] if isinstance(asked, str) else [asked]
    if len(found) == 1 and found[0] < (len(header) or max(len(cells) for _, cells in rows)):
        what = "words" if option == "column" else "frequencies"
        source.detected.append(f"{what} in column {header[found[0]] if header else found[0]!r:.40}")
        return found[0]
    line, shown = rows[0][0], header or rows[0][1]
    choices = ", ".join(f"{option}={i} for {cell!r:.30}" for i, cell in enumerate(shown[:12]))
    if not header and option == "column":
        choices += f"; column={shown[0]!r:.30} if that row is a header"
    raise source.error(code, line, asked=asked, choices=choices)


def _frequency_column(source: Source, header: list[str], rows: Table, words: int) -> list[int]:
    """The column of frequencies, or [] if none is plainly that."""
    places = [p for p in numeric_columns(rows) if p != words and (not header or p < len(header))]
    places = [p for p in places if not (header and p < words and _ROW_NUMBERS.fullmatch(header[p]))]
    if named := [p for p in _named(header, _FREQUENCY) + _named(header, _RANK) if p in places]:
        # A lemma's frequency adds up all its forms, so it would make rare forms look common.
        own = [p for p in named if ("lem" in fold(header[p])) == ("lem" in fold(header[words]))]
        return (own or named)[:1]
    if words not in names_words(header):  # no header, or none that is understood
        cells = _columns(rows)
        ids = [p for p in places if p < words and _are_ids(cells[p], p == 0 and len(places) > 1)]
        places = [p for p in places if p not in ids]
        if len(places) == 1:
            return places
    if places:
        source.notes.append("no column is plainly a frequency; rank_by= chooses one")
    return []


def _are_ids(cells: list[str], may_skip: bool) -> bool:
    """Do these cells only number the rows? Ids that skip look like counts in rising order."""
    if not all(map(str.isdecimal, cells)):
        return all(cell.endswith((".", ")")) for cell in cells)
    steps = {float(b) - float(a) for a, b in pairwise(cells)}
    if may_skip:
        return all(step > 0 for step in steps)
    return steps <= {1} and (float(cells[0]) <= 1 or len(cells) > 10)
