"""The header of a table: which row it is, and what its headings mean."""

import re
from statistics import mode

from ..text import fold
from .columns import Column, Table, numeric_columns
from .numbers import is_missing, is_number

# Headings, folded. Of the patterns for words, an earlier one wins.
_WORDS = (
    r"(word|mot|palavra|palabra|wort|parola|woord|слово|слова|ortho|ortografia|spelling)s?",
    r"(word ?form|form|forme|forma|token|term|terme|termo|entry|graphie|worter)s?",
    r"(lemma|lemme|lema|headword|лемма)s?",
)
FREQUENCY = (
    r".*(fre[qck]|count\b|occ?ur|ocorr|haufig|частот|zipf|anzahl|contag|conteo|effectif).*"
    r"|n|nb|f|cnt|counts|nombre|total|ipm"
)
RANK = r"rank|rang|rango|ranking|ранг|(freq\w*|word) rank"
_TOP = 20  # the header is among this many rows


def headings(header: list[str], pattern: str) -> list[int]:
    """The places of the cells whose letters, folded, match `pattern`."""
    names = (re.sub(r"[\W\d_]+", " ", fold(cell[:100])).strip() for cell in header)
    return [place for place, name in enumerate(names) if re.fullmatch(pattern, name)]


def word_headings(header: list[str]) -> list[int]:
    """The places of the cells that could head a column of words, such as "word" or "mot"."""
    for pattern in _WORDS:
        if places := headings(header, pattern):
            return places
    return []


def find_header(rows: Table, column: Column) -> tuple[list[str], int]:
    """The header, or [] if there is none, and the place of the first row of data.

    >>> find_header([["My list"], ["mot", "n"], ["lion", "3"], ["pion", "1"]], None)
    (['mot', 'n'], 2)
    """
    if _is_from_r(rows):
        return ["", *rows[0]], 1
    numeric = numeric_columns(rows)
    width = mode(map(len, rows[len(rows) // 2 :]))
    titles = 0
    while len(rows[titles]) < width and not any(map(is_number, rows[titles])):
        titles += 1

    place = _row_that_names(column, rows[:_TOP], numeric)
    if place is None and _is_from_pandas(rows, numeric, width):
        place = 0
    if place is None and numeric:
        place = _row_over_numbers(rows[:_TOP], numeric)
    if place is None and not numeric:
        place = _row_over_text(rows[:_TOP], width)
    return ([], titles) if place is None else (rows[place], place + 1)


def _is_from_r(rows: Table) -> bool:
    """R numbers the rows from 1, and leaves that column out of the header."""
    if len(rows) < 2 or rows[1][0] != "1" or len(rows[1]) != len(rows[0]) + 1:
        return False
    return rows[0] == ["x"] or bool(word_headings(rows[0]))  # x is its name for a nameless column


def _is_from_pandas(rows: Table, numeric: list[int], width: int) -> bool:
    """pandas leaves the first heading empty, and calls a nameless column 0."""
    top = rows[0]
    if len(rows) < 2 or top[0] or len(top) != width or not any(map(is_number, rows[1])):
        return False
    return top == ["", "0"] or not any(map(is_number, _over(numeric, top)))


def _row_that_names(column: Column, rows: Table, numeric: list[int]) -> int | None:
    """The row that holds the name given as `column=`, and no number where the data have them."""
    for place, row in enumerate(rows):
        holds_name = isinstance(column, str) and fold(column) in map(fold, row)
        if holds_name and not any(map(is_number, _over(numeric, row))):
            return place
    return None


def _row_over_numbers(rows: Table, numeric: list[int]) -> int | None:
    """A header has text where the data have numbers. So may a title, which comes before it."""
    last_above_data, in_data = None, False
    for place, row in enumerate(rows):
        over = _over(numeric, row)
        if any(map(is_number, over)):
            in_data = True  # or a title such as "Vocabulary;2024", so the search goes on
        elif over and set(word_headings(row)) - set(numeric):
            return place
        elif over and _filled(row) > 1 and not in_data:
            last_above_data = place  # a header in a language that we do not know
    return last_above_data


def _row_over_text(rows: Table, width: int) -> int | None:
    """With no numbers to go by, a header must name the words, no later than the first full row."""
    for place, row in enumerate(rows):
        if _filled(row) > 1 and word_headings(row):
            return place
        if _filled(row) > 1 and len(row) >= width:
            break
    return None


def _over(numeric: list[int], row: list[str]) -> list[str]:
    """What `row` has in the columns of numbers."""
    return [cell for place, cell in enumerate(row) if place in numeric and not is_missing(cell)]


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))
