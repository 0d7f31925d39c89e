"""Tables of letter values: `2 points: D, G`, `D 2`, `D=2`, CSV and JSON."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import limits
from ..text import fold, is_letters, kept_letters, lower
from .json_rows import Object, json_rows, parse_json
from .report import Report
from .rows import is_number, lines_of
from .source import File, Source

_MOST_POINTS = 1_000_000
_POINTS = re.compile(r"p(?:oi|o|u)nk?t\w*|pts?\.?|val(?:ue|eur|or)\w*|score|wert|очк\w+|балл\w*")
# "2 pontos: D, G", with any name for the points.
_GROUP = re.compile(
    rf"(?i)(?:{_POINTS.pattern})?\W{{0,3}}?(-?\d[\d.,]*+)\s*+"
    r"(?:[^\W\d](?:[^\d:=,;]+?|(?=[:：])))?(?:[:：=–→]|-\s)(\D*)"
)
_TOKEN = re.compile(  # a number, or a run of anything but digits and separators
    r"(?:(?<!\w)[-−])?\d+(?:\.\d+)?(?:[eE][-+]\d+)?|[^\d\s,，、;:=|\"'()\[\]>→–—-]+"
)
_TIMES = re.compile(r"(?<=\w) \(?x\d+\)?")  # "E x15": how many tiles a bag holds, or else X's value
_SHORT_AND = re.compile(r"(?:(?<=[A-Z])|(?<=, \w)) ([eyи])(?= \w\W*$)", re.MULTILINE)  # "D y G"
_POINT_IN = {"y": "punto", "e": "ponto", "и": "очк"}  # the languages in which those mean "and"
_NO_TILE = re.compile(r'(?:"")?[,;\t]"?[0x]"?')  # the header of pandas or R, or a nameless blank
_COUNTS = re.compile(r"\b(count|freq|quantit|quantidade|cantidad|anzahl)")
_BLANK = re.compile(r"[?*_]|blan[kc][oe]?s?|brancos?|jokers?|c[ou]ringas?|comodin(es)?")


class _Entry(NamedTuple):
    tile: str  # as written
    points: int
    line: int | None


def read_values(
    path: File, *, keep: str = "", encoding: str | None = None
) -> tuple[dict[str, int], Report]:
    """The points of each folded letter, and a report."""
    keep, source = kept_letters(keep), Source(path, encoding)
    text = unicodedata.normalize("NFC", source.text())
    if len(text) > limits.VALUES_LENGTH:
        raise source.error("past_limit", most=limits.VALUES_LENGTH, unit="characters")
    data = parse_json(source, text)
    lines = _plain(lines_of(text) if data is None else _json_lines(data))
    entries = _entries(source, ((None if data else n, line) for n, line in enumerate(lines, 1)))
    first: dict[str, _Entry] = {}  # of each folded letter
    apart = []  # the entries that folding would spoil
    plain_first = sorted(entries, key=lambda e: fold(e.tile, keep=keep) != e.tile.lower())  # E, É
    for entry in plain_first:
        tile, letter = lower(entry.tile, keep=keep), fold(entry.tile, keep=keep)
        if _BLANK.fullmatch(letter) and not entry.points:
            source.set_aside("a blank, which always scores 0", entry.tile)
        elif len(tile) != 1 or not is_letters(tile):
            raise source.error("long_tile", entry.line, tile=entry.tile)
        elif len(letter) == 1 and first.setdefault(letter, entry).points == entry.points:
            if first[letter] is not entry:
                source.set_aside("given twice", entry.tile)
        elif tile != letter or (entry.tile == "İ" and "ı" not in keep):
            apart.append(entry)
        else:
            values = {"first": first[letter].points, "second": entry.points}
            raise source.error("two_values", entry.line, tile=entry.tile, **values)
    if apart:
        tile, points, line = apart[0]
        keep += "".join(dict.fromkeys(kept_letters(entry.tile) for entry in apart))
        folded = fold(tile).upper()
        raise source.error("own_value", line, tile=tile, points=points, folded=folded, keep=keep)
    if not first:
        raise source.error("no_values")
    return {letter: entry.points for letter, entry in first.items()}, source.report(len(first))


def _json_lines(data: Any) -> list[str]:
    """JSON as the lines of a table: {"D": 2}, {"2": ["D", "G"]}, or an array of rows."""

    def joined(members: Any) -> Any:
        return Object((k, " ".join(map(str, v)) if isinstance(v, list) else v) for k, v in members)

    if isinstance(data, Object):
        data = joined(data)
    else:
        data = [joined(item) if isinstance(item, Object) else item for item in data]
    return ["\t".join(row) for row in json_rows(data)]


def _plain(lines: list[str]) -> Iterator[str]:
    """Each line without its counts of tiles, its "and" and its decimal comma."""
    text = "\n".join(lines)
    counted = len(_TIMES.findall(text)) > 1  # X has only one value
    listed = set(_TOKEN.findall(_SHORT_AND.sub("", text).lower()))
    for line in lines:
        line = re.sub(r"\(?×\s*\d+\)?", "", line.strip(" "))
        if counted or _GROUP.fullmatch(_TIMES.sub("", line)):
            line = _TIMES.sub("", line)
        # A lone "y" is a tile, unless the line is in Spanish or the table has another Y.
        short = _SHORT_AND.search(line)
        if short and (short[1] in listed or _POINT_IN[short[1]] in line.lower()):
            line = _SHORT_AND.sub("", line)
        if re.fullmatch(r"[^,]*\D\d++,\d[^,]*", line) and re.search(r'[;\t"=:]', line):
            line = line.replace(",", ".")
        yield re.sub(r"(?i),? (?:and|et|und|&) ", ", ", line)


def _entries(source: Source, lines: Iterator[tuple[int | None, str]]) -> Iterator[_Entry]:
    header: list[str] = []
    started = False
    for line, text in lines:
        if not (tokens := _TOKEN.findall(text)) or _NO_TILE.fullmatch(text):
            continue
        cells = re.split(r"[,;|\t]", text) if re.search(r"[,;|\t]", text) else text.split()
        if group := _GROUP.fullmatch(text):
            found = [(tile, group[1]) for tile in _TOKEN.findall(group[2].rstrip(". "))]
        elif not started and _is_heading(tokens):
            header = list(map(fold, cells))
            source.notes[4:] = [f"skipped the heading {text.strip()!r:.60}"]
            continue
        else:
            found = _by_header([cell.strip(' "') for cell in cells], header) or _pairs(tokens)
        if not found:
            raise source.error("not_values", line, text=text.strip())
        if any(map(_COUNTS.search, header)) and not any(map(_POINTS.search, header)):
            raise source.error("tile_counts", line)
        started = True
        yield from (_Entry(tile, _whole(source, number, line), line) for tile, number in found)


def _whole(source: Source, number: str, line: int | None) -> int:
    if re.fullmatch(r"\d+([.,]0{1,2}|(\.\d+)?[eE][-+]\d+)?", number):
        points = float(number.replace(",", "."))
        if points <= _MOST_POINTS and points.is_integer():
            return int(points)
    raise source.error("points", line, number=number, most=_MOST_POINTS)


def _is_heading(tokens: list[str]) -> bool:
    """Is this a title or a header? "CH 5", "AEIOU 1" and "A, n/a" are not: they must be refused."""
    words = [token for token in tokens if not token[-1].isdecimal()]
    values = [token for token in tokens if token[-1].isdecimal() and len(token) < 4]
    if len(tokens[0]) == 1 and len(tokens) <= 3 and (values or not any(map(_POINTS.match, words))):
        return False
    if not values:
        return any(len(token) > 1 for token in tokens)
    long = [word for word in words if len(word) > 3 and not _POINTS.fullmatch(fold(word))]
    dated = 1 < len(values) < len(tokens) - len(words)
    return len(long) + dated > max(1, sum(len(word) == 1 for word in words))


def _pairs(tokens: list[str]) -> list[tuple[str, str]]:
    """Letters with one number, or letters and numbers by turns: "A=1, B=3"."""
    tokens = [token for token in tokens if not _POINTS.fullmatch(fold(token))]
    values = [token for token in tokens if token[-1].isdecimal()]
    tiles = [token for token in tokens if not token[-1].isdecimal()]
    if len(values) == 1 and values[0] in (tokens[0], tokens[-1]):
        return [(tile, values[0]) for tile in tiles]
    by_turns = len(tiles) == len(values) and values in (tokens[::2], tokens[1::2])
    return list(zip(tiles, values)) if by_turns else []


def _by_header(row: list[str], header: list[str]) -> list[tuple[str, str]]:
    """A row of a wider table, such as one that counts the tiles. The first letter is the tile."""
    places = [place for place, name in enumerate(header) if _POINTS.search(name)]
    texts = [cell for cell in row if cell and not is_number(cell)]
    if len(places) != 1 or not 2 < len(row) == len(header) or not texts:
        return []
    letters = [text for text in texts if len(text) == 1] or texts
    return [(tile, row[places[0]]) for tile in letters[0].split()]
