"""A table of words: finding its header, its column of words and its column of frequencies."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from ..text import fold
from .cells import NUMBER, Row, commonest, numbers, unclosed_quote
from .source import Source

SAMPLE = 200  # the layout is decided on this many rows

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


def _named(header: list[str], pattern: str) -> list[int]:
    names = (re.sub(r"[\W\d_]+", " ", fold(cell[:100])).strip() for cell in header)
    return [place for place, name in enumerate(names) if re.fullmatch(pattern, name)]


def names_words(cells: list[str]) -> list[int]:
    """The places of the cells that could head a column of words, such as "word" or "mot"."""
    return next(filter(None, (_named(cells, pattern) for pattern in _WORDS)), [])


def is_header(cells: list[str]) -> bool:
    """Does this row name both a column of words and one of frequencies?"""
    return bool(names_words(cells) and _named(cells, _FREQUENCY))


def _column(rows: list[list[str]], place: int) -> list[str]:
    return [row[place] for row in rows if place < len(row) and row[place]]


def numeric_columns(rows: list[list[str]]) -> list[int]:
    """The columns that hold mostly numbers. Only the later rows count: titles come first."""
    rows, found = rows[len(rows) // 2 :], []
    for place in range(min(100, max(map(len, rows)))):
        cells = [cell for cell in _column(rows, place) if cell.lower() not in _MISSING]
        if cells and 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) >= len(cells):
            found.append(place)
    return found


def read_table(
    source: Source, rows: Iterator[Row], column: str | int | None
) -> tuple[list[str], bool]:
    """The words of a table, by frequency if it has frequencies, and whether it has."""
    first = list(islice(rows, SAMPLE))
    sample = [cells for _, cells in first]
    if _from_r(*sample):
        sample[0].insert(0, "")
    numeric = numeric_columns(sample)
    header, start = _header(sample, numeric, column)
    for title in sample[: start - bool(header)]:
        source.notes.append(f"skipped the title {' '.join(title).strip()!r:.60}")
    if start == len(sample):
        return [], False
    if not header and not numeric:
        source.notes.append("the first row is read as data; if it is a header, give column= a name")
    place = _word_column(source, first[start:], header, numeric, column)
    counted = _frequency_column(source, sample[start:], header, numeric, place)
    for what, chosen in ("words", place), ("frequencies", counted):
        if chosen is not None:
            name = header[chosen] if chosen < len(header) else chosen
            source.detected.append(f"{what} in column {name!r:.40}")

    usual = commonest([len(row) for row in sample[start:]])
    width = len(header) or max(usual, place + 1, (counted or 0) + 1)
    words, counts, lines, uncounted = [], [], [], []
    for line, cells in chain(first[start:], rows):
        if len(cells) != width:
            if any(cells[width:]) and (header or counted is not None):
                cause = f"this row has {len(cells)} cells, where the table has {width}"
                raise source.bad(cause, "Put quotes round a cell that holds a separator", line)
            cells = cells + [""] * (width - len(cells))
        if "\n" in (word := cells[place]):
            raise unclosed_quote(source, line)
        if not word or cells == header:
            source.set_aside("a row with no word", " ".join(cells).strip())
        elif counted is None or cells[counted].lower() in _MISSING:
            uncounted.append(word)
        else:
            words.append(word)
            counts.append(cells[counted])
            lines.append(line)
    if counted is None:
        return uncounted, False
    if uncounted:
        source.notes.append(f"entries with no frequency come last: {len(uncounted):,}")
    values = numbers(source, counts, lines)
    if words and fold(words[-1]) in ("total", "sum") and values[-1] > 0.99 * sum(values[:-1]) > 0:
        source.set_aside("a row with no word", words.pop())
    falling = counted not in _named(header, _RANK)
    order = sorted(range(len(words)), key=values.__getitem__, reverse=falling)
    return [words[i] for i in order] + uncounted, bool(values) and min(values) < max(values)


def _from_r(header: list[str], *rows: list[str]) -> bool:
    """Is `header` one cell short, because R gives its row numbers no heading?"""
    named = bool(names_words(header)) or header == ["x"]
    return named and {*map(len, rows)} == {len(header) + 1} and _counts_up([r[0] for r in rows])


def _header(
    rows: list[list[str]], numeric: list[int], column: str | int | None
) -> tuple[list[str], int]:
    """The header, or [] if there is none, and the place of the first row of data."""
    width = commonest([len(row) for row in rows[len(rows) // 2 :]])
    header: tuple[list[str], int] | None = None
    data: int | None = None
    for place, row in enumerate(rows[:20]):
        over = [cell for n in numeric for cell in _column([row], n) if cell.lower() not in _MISSING]
        counts = sum(bool(NUMBER.fullmatch(cell)) for cell in over)
        asked = isinstance(column, str) and fold(column) in map(fold, row)
        wide = sum(map(bool, row)) > 1
        named = set(names_words(row)) - set(numeric)
        # pandas and R leave the first heading empty, and pandas calls a nameless column 0.
        indexed = not row[0] and len(row) == width and (not counts or row[1:] == ["0"])
        if indexed and place == 0 and rows[1:] and any(map(NUMBER.fullmatch, rows[1])):
            return row, 1
        if not counts and (asked or (named and (over or (wide and not numeric)))):
            return row, place + 1
        if data is None and (counts or (not numeric and wide and len(row) >= width)):
            data = place
            if not numeric and not isinstance(column, str):
                break
        if data is None and over and wide:
            header = row, place + 1
    return header or ([], next(i for i, row in enumerate(rows) if len(row) >= width or i == data))


def _word_column(
    source: Source, rows: list[Row], header: list[str], numeric: list[int], column: str | int | None
) -> int:
    cells = [row for _, row in rows]
    shown = header or cells[0]
    width = len(header) or max(map(len, cells))
    if column is None:
        found = [p for p in names_words(header) if p not in numeric] or word_columns(cells)
        cause = "several columns could hold the words" if found else "no column holds words"
    elif isinstance(column, str):
        found = [place for place, name in enumerate(header) if fold(name) == fold(column)][:1]
        cause = f"no column is named {column!r}"
    else:
        found = [column]
        cause = f"there is no column {column}"
    if len(found) == 1 and found[0] < width:
        return found[0]
    choices = ", ".join(f"column={place} for {cell!r:.30}" for place, cell in enumerate(shown[:12]))
    if not header:
        choices += f"; column={shown[0]!r:.30} if that row is a header"
    raise source.bad(cause, f"Choose one ({choices}), or put one word on each line", rows[0][0])


def word_columns(rows: list[list[str]]) -> list[int]:
    """The columns with letters. One that repeats a few tags, such as NOUN and VERB, gives way."""
    variety = {}
    for place in range(min(100, max(map(len, rows)))):
        cells = _column(rows, place)
        if 2 * sum(bool(re.match(r"['\"]?[^\W\d]", cell)) for cell in cells) >= max(1, len(cells)):
            variety[place] = len(set(cells))
    return [place for place, count in variety.items() if 2 * count > max(variety.values())]


def _frequency_column(
    source: Source, rows: list[list[str]], header: list[str], numeric: list[int], words: int
) -> int | None:
    unused = [place for place in numeric if place != words and (not header or place < len(header))]
    unused = [p for p in unused if not (header and p < words and _ROW_NUMBERS.fullmatch(header[p]))]
    if named := [p for p in _named(header, _FREQUENCY) + _named(header, _RANK) if p in unused]:
        return named[0]
    if words not in names_words(header):  # no header, or none that is understood
        unused = [p for p in unused if p > words or not _counts_up(_column(rows, p))]
        if len(unused) == 1:
            return unused[0]
    if unused:
        source.notes.append(
            "the words are in file order, as no column is plainly a frequency; "
            'to rank them, head that column "frequency"'
        )
    return None


def _counts_up(cells: list[str]) -> bool:
    """Do these cells only number the rows?"""
    if all(cell.endswith((".", ")")) for cell in cells):
        return True
    return any(cells == [str(first + i) for i in range(len(cells))] for first in (0, 1))
