"""The ways to write tiles and their values: `2 points: D, G`, `D 2`, `D=2`, CSV and JSON."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..i18n import N_, _
from ..text import fold
from .json_rows import Object
from .numbers import is_number
from .source import Source

# Words and headings, folded.
_POINTS = re.compile(r"p(?:oi|o|u)nk?t\w*|pts?\.?|val(?:ue|eur|or)\w*|score|wert|очк\w+|балл\w*")
_COUNTS = re.compile(r"\b(count|freq|quantit|quantidade|cantidad|anzahl)")
_TOTAL = re.compile(r"tota(l|is|ls|ux)|sum|somme|soma|suma|summe|gesamt")

_GROUP = re.compile(  # "2 pontos: D, G", with any name for the points
    rf"""(?: {_POINTS.pattern} )? \W{{0,3}}?            # a name before the number, as in "Valeur 2"
    (?P<value> -?\d[\d.,]*+ ) \s*+
    (?: [^\W\d] (?: [^\d:=,;]+? | (?=[:：]) ) )?        # a name after it
    (?: [:：=–→] | -\s )
    (?P<tiles> \D* )""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = r"(?:(?<!\w)[-−])?\d+(?:\.\d+)?(?:[eE][-+]\d+)?"
_NAME = r"[^\d\s,，、;:=|\"'()\[\]{}>→–—-]+"
_TOKEN = re.compile(f"{_NUMBER}|{_NAME}")
_TIMES = re.compile(r"(?<=\w) \(?x\d+\)?")  # "E x15": how many tiles a bag holds, or else X's value
_SHORT_AND = re.compile(r"(?:(?<=[A-Z])|(?<=, \w)) ([eyи])(?= \w\W*$)", re.MULTILINE)  # "D y G"
_POINT_IN = {"y": "punto", "e": "ponto", "и": "очк"}  # the languages in which those mean "and"

Pairs = list[tuple[str, str]]  # tiles and their values


class Tile(NamedTuple):
    """A tile and its value, both as written."""

    name: str
    value: str
    line: int | None


def tiles_of_lines(source: Source, lines: list[str]) -> Iterator[Tile]:
    """The tiles of a text file, below any titles and header."""
    header: list[str] = []
    started = False
    for number, (written, line) in enumerate(zip(lines, _without_asides(lines)), 1):
        tokens, cells = _TOKEN.findall(line), _cells(line)
        if not tokens:
            continue
        if group := _GROUP.fullmatch(line):
            pairs = [(name, group["value"]) for name in _TOKEN.findall(group["tiles"].rstrip(". "))]
        elif not started and _is_heading(tokens, cells):
            header = cells
            source.notes[4:] = [_("skipped the heading {text!r:.60}", text=written.strip())]
            continue
        elif _TOTAL.fullmatch(fold(tokens[0])):
            source.set_aside(N_("the sum of the other rows"), written.strip())
            continue
        else:
            pairs = _row(source, cells, header, number)
        if not pairs:
            cause = _("{text!r:.60} is not letters with one value", text=written.strip())
            remedy = _(
                'Write each line as "D 2" or as "2 points: D, G". In a wider table, add a first '
                'line with a name for each column, and call the right column "points"'
            )
            raise source.error(cause, remedy, number)
        started = True
        yield from (Tile(name, value, number) for name, value in pairs)


def tiles_of_json(source: Source, data: Any) -> Iterator[Tile]:
    """The tiles of {"D": 2}, {"2": ["D", "G"]}, {"D": {"points": 2}}, or an array of rows."""
    header: list[str] = []
    for place, item in enumerate(data):
        if isinstance(data, Object):
            key, value = item
            item = (("", key), *value) if isinstance(value, Object) else [key, value]
        if isinstance(item, Object):
            header = [name for name, value in item]
            item = [value for name, value in item]
        cells = list(map(_json_cell, item if isinstance(item, list) else [item]))
        tokens = _TOKEN.findall(" ".join(cells))
        if place == 0 and tokens and not header and _is_heading(tokens, cells):
            header = cells
        elif tokens and _TOTAL.fullmatch(fold(tokens[0])):
            source.set_aside(N_("the sum of the other rows"), tokens[0])
        elif pairs := _row(source, cells, header, None):
            yield from (Tile(name, value, None) for name, value in pairs)
        elif tokens:
            cause = _("the entry with {text!r:.40} is not letters with one value", text=tokens[0])
            remedy = _('Write it as {{"D": 2, "G": 2}}, or call the right field "points"')
            raise source.error(cause, remedy)


def _json_cell(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    return " ".join(part for part in parts if isinstance(part, str)).strip()


def _without_asides(lines: list[str]) -> Iterator[str]:
    """Each line without its counts of tiles ("E ×15") and its "and"."""
    text = "\n".join(lines)
    counts_tiles = len(_TIMES.findall(text)) > 1  # X has only one value
    listed = set(_TOKEN.findall(_SHORT_AND.sub("", text).lower()))
    for line in lines:
        line = re.sub(r"\(?×\s*\d+\)?", "", line.strip(" "))
        if counts_tiles or _GROUP.fullmatch(_TIMES.sub("", line)):
            line = _TIMES.sub("", line)
        # A lone "y" is a tile, unless the line is in Spanish or the table has another Y.
        short = _SHORT_AND.search(line)
        if short and (short[1] in listed or _POINT_IN[short[1]] in line.lower()):
            line = _SHORT_AND.sub("", line)
        yield re.sub(r"(?i),? (?:and|et|und|&) ", ", ", line)


def _cells(line: str) -> list[str]:
    separator = next((mark for mark in ("\t", ";", "|", '","', ",") if mark in line), None)
    return [cell.strip(' "') for cell in line.split(separator)]


def _is_heading(tokens: list[str], cells: list[str]) -> bool:
    """Is this a title or a header? "CH 5", "AEIOU 1" and "A, n/a" are not: they must be refused."""
    names = [token for token in tokens if not token[-1].isdecimal()]
    values = [token for token in tokens if token[-1].isdecimal() and len(token) < 4]  # not years
    if not values and cells[0] == "":
        return True  # R and pandas leave the first heading empty
    if len(tokens[0]) == 1 and len(tokens) <= 3:  # a tile whose value is at fault?
        return not values and any(map(_POINTS.match, names))
    if not values:
        return any(len(token) > 1 for token in tokens)
    # With a small number in it, a title has more long words than single letters, or is dated.
    long = [name for name in names if len(name) > 3 and not _POINTS.fullmatch(fold(name))]
    letters = [name for name in names if len(name) == 1]
    dated = 1 < len(values) < len(tokens) - len(names)  # a day, a month and a year
    return len(long) + dated > max(1, len(letters))


def _row(source: Source, cells: list[str], header: list[str], line: int | None) -> Pairs:
    """The tiles of one row, or [] if it cannot be understood."""
    header = [fold(name) for name in header]
    points = [place for place, name in enumerate(header) if _POINTS.fullmatch(name)]
    points = points or [place for place, name in enumerate(header) if _POINTS.search(name)]
    counts = any(map(_COUNTS.search, header)) or header[:2] == ["", "tiles"]
    if counts and not points:
        cause = _("it gives how many tiles there are, not their points")
        raise source.error(cause, _('Call the values "points"'), line)

    texts = [cell for cell in cells if cell and not is_number(cell)]
    if not texts and "0" in cells:
        return [("", "0")]  # a blank, written as a space or as nothing
    fits_header = len(points) == 1 and len(cells) == len(header)
    if texts and fits_header and is_number(cells[points[0]]):
        letters = [text for text in texts if len(text) == 1] or texts
        return [(name, cells[points[0]]) for name in _TOKEN.findall(letters[0])]
    if counts or (fits_header and len(header) > 2):
        return []  # its points are missing, and no other number may pass for them
    if len(cells) == 2 and texts == cells[:1] and is_number(cells[1]) and "," in cells[1]:
        return [(name, cells[1]) for name in _TOKEN.findall(cells[0])]  # a decimal comma
    return _pairs(_TOKEN.findall(" ".join(cells)))


def _pairs(tokens: list[str]) -> Pairs:
    """Letters with one number, or letters and numbers by turns: "A=1, B=3"."""
    tokens = [token for token in tokens if not _POINTS.fullmatch(fold(token))]
    values = [token for token in tokens if token[-1].isdecimal()]
    names = [token for token in tokens if not token[-1].isdecimal()]
    if len(values) == 1 and values[0] in (tokens[0], tokens[-1]):
        return [(name, values[0]) for name in names]
    by_turns = len(names) == len(values) and values in (tokens[::2], tokens[1::2])
    return list(zip(names, values)) if by_turns else []
