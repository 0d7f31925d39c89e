"""Tables of letter values: `2 points: D, G`, `D 2`, `D=2`, CSV and JSON."""

import re
import unicodedata
from collections.abc import Iterator
from os import PathLike
from typing import Any

from .. import limits
from ..text import fold, kept_letters
from . import cells
from .json_tables import from_json, json_rows
from .report import Report
from .source import Source

_MOST_POINTS = 1_000_000
_LONGEST_LINE = 2_000
_FORMS = 'Write each line as "D 2" or as "2 points: D, G"'
_POINTS = re.compile(r"p(?:oi|o|u)nk?t\w*|pts?\.?|val(?:ue|eur|or)\w*|score|wert|очк\w+|балл\w*")
# "2 pontos: D, G", with any name for the points.
_GROUP = re.compile(
    rf"(?i)(?:{_POINTS.pattern})?\W{{0,3}}?(-?\d[\d.,]*+)\s*+"
    r"(?:[^\W\d](?:[^\d:=,;]+?|(?=[:：])))?(?:[:：=–→]|-\s)(\D*)"
)
_COPIES = re.compile(r"\(?×\s*\d+\)?|(?<=\w) \(?x\d+\)?")  # "E ×15": how many tiles a bag holds
_TOKEN = re.compile(
    r"(?:(?<!\w)[-−])?\d+(?:\.\d+)?(?:[eE][-+]\d+)?|[^\d\s,，、;:=|\"'()\[\]>→–—-]+"
)
# "K et W". A one-letter "and" is told from a tile by its case, or by the commas before it.
_AND = re.compile(r"(?i:,? (?:and|et|und|&) )|(?<=[A-Z]) [eyи] (?=[A-Z])|(?<=, \w) [eyи] (?=\w)")
_NO_TILE = re.compile(r'(?:"")?[,;\t]"?[0x]"?')  # the header of pandas or R, or a nameless blank
_COUNTS = re.compile(r"\b(count|freq|quantit|quantidade|cantidad|anzahl)")
_BLANK = re.compile(r"[?*_]|blan[kc][oe]?s?|brancos?|jokers?|c[ou]ringas?|comodin(es)?")

Entry = tuple[int | None, str, str]  # a line, a tile and its points, as written


def read_values(path: str | PathLike[str], *, keep: str = "") -> tuple[dict[str, int], Report]:
    """The points of each folded letter, and a report."""
    keep, source = kept_letters(keep), Source(path)
    text = unicodedata.normalize("NFC", source.text())
    if len(text) > limits.VALUES_LENGTH:
        cause = f"it is past the limit of {limits.VALUES_LENGTH:,} characters for letter values"
        raise source.bad(cause, "Check that it is the right file")
    data = from_json(source, text)
    lines = enumerate(cells.lines_of(text), 1) if data is None else _json_lines(data)
    tiles: dict[str, int] = {}  # with their accents
    places: dict[str, int | None] = {}
    for line, written, number in _entries(source, lines):
        points = _whole(source, number, line)
        tile = written.lower() if len(written.lower()) == len(written) else fold(written)
        if _BLANK.fullmatch(fold(tile)) and not points:
            source.set_aside("a blank, which always scores 0", written)
        elif len(tile) != 1 or not tile.isalpha():
            cause = f"the tile {written!r:.40} is not one letter"
            raise source.bad(cause, "Leave it out, or put commas between its letters", line)
        elif tile not in tiles:
            tiles[tile], places[tile] = points, line
        elif tiles[tile] == points:
            source.set_aside("given twice", written)
        else:
            cause = f"{written!r} is given two values, {tiles[tile]} and {points}"
            raise source.bad(cause, "Keep one of them", line)
    if not tiles:
        raise source.bad("it gives no letter a value", _FORMS)
    values = _folded(source, tiles, places, keep)
    return values, source.report(len(values))


def _folded(
    source: Source, tiles: dict[str, int], places: dict[str, int | None], keep: str
) -> dict[str, int]:
    """Merge É into E, unless the table values them apart."""
    values: dict[str, int] = {}
    apart = []
    for tile in sorted(tiles, key=lambda tile: fold(tile, keep=keep) != tile):
        letter = fold(tile, keep=keep)
        if (
            len(letter) != 1
            or not letter.isalpha()
            or values.get(letter, tiles[tile]) != tiles[tile]
        ):
            apart.append(tile)
        elif letter in values:
            source.set_aside("same as another letter once folded", tile)
        else:
            values[letter] = tiles[tile]
    if apart:
        tile = apart[0]
        raise source.bad(
            f"{tile.upper() if tile != 'ß' else tile!r} has a value of its own, {tiles[tile]}, "
            f"but the games read it as {fold(tile).upper()!r}",
            f'Load both this table and the word list with keep="{keep}{"".join(apart)}"',
            places[tile],
        )
    return values


def _whole(source: Source, number: str, line: int | None) -> int:
    if re.fullmatch(r"\d+([.,]0{1,2}|(\.\d+)?[eE][-+]\d+)?", number):
        points = float(number.replace(",", "."))
        if points <= _MOST_POINTS and points.is_integer():
            return int(points)
    cause = f"the value {number!r:.40} is not a whole number from 0 to {_MOST_POINTS:,}"
    raise source.bad(cause, "Correct it", line)


def _json_lines(data: Any) -> Iterator[tuple[None, str]]:
    """JSON as the lines of a table: {"D": 2}, {"2": ["D", "G"]}, or an array of rows."""

    def flat(item: Any) -> Any:
        if isinstance(item, list) and all(isinstance(cell, str) for cell in item):
            return " ".join(item)
        return item

    if isinstance(data, tuple):
        data = [[key, flat(value)] for key, value in data]
    else:
        data = [tuple((k, flat(v)) for k, v in r) if isinstance(r, tuple) else r for r in data]
    for row in json_rows(data):
        yield None, "\t".join(row)


def _entries(source: Source, lines: Iterator[tuple[int | None, str]]) -> Iterator[Entry]:
    header: list[str] = []
    started = False
    for line, text in lines:
        if len(text := text.strip(" ")) > _LONGEST_LINE:
            raise source.bad("this line is far too long for letter values", _FORMS, line)
        text = _COPIES.sub("", text)
        if re.fullmatch(r"[^,]*\D\d+,\d+[^,]*", text) and re.search(r'[;\t"=:]', text):
            text = text.replace(",", ".")  # a decimal comma
        text = _AND.sub(", ", text)
        if not (tokens := _TOKEN.findall(text)) or _NO_TILE.fullmatch(text):
            continue
        if group := _GROUP.fullmatch(text):
            found = [(tile, group[1]) for tile in _TOKEN.findall(group[2].rstrip(". "))]
        elif not started and _is_heading(tokens):
            header = re.split(r"[,;|\t]", text) if re.search(r"[,;|\t]", text) else tokens
            if len(source.notes) < 5:
                source.notes.append(f"skipped the heading {text.strip()!r:.60}")
            continue
        else:
            found = _by_header(text, header) or _pairs(tokens)
        if not found:
            remedy = f'{_FORMS}; in a wider table, head the right column "points"'
            raise source.bad(f"{text.strip()!r:.60} is not letters with one value", remedy, line)
        names = fold(" ".join(header))
        if not started and _COUNTS.search(names) and not _POINTS.search(names):
            cause = "its header speaks of how many tiles there are, not of their points"
            raise source.bad(cause, 'Head the column of values "points"', line)
        started = True
        yield from ((line, tile, number) for tile, number in found)


def _is_number(token: str) -> bool:
    return token[-1].isdecimal()


def _is_heading(tokens: list[str]) -> bool:
    """Is this a title or a header? "CH 5" and "AEIOU 1" are not: they must be refused."""
    words = [token for token in tokens if not _is_number(token)]
    values = [token for token in tokens if _is_number(token) and len(token) < 4]
    if len(tokens[0]) == 1 and len(tokens) <= 3:  # a letter whose value is wrong: "A, n/a"
        return False
    if not values:
        return any(len(token) > 1 for token in tokens)
    long = [word for word in words if len(word) > 3 and not _POINTS.fullmatch(fold(word))]
    dated = len(values) > 1 and len(values) < len(tokens) - len(words)
    return len(long) + dated > max(1, sum(len(word) == 1 for word in words))


def _pairs(tokens: list[str]) -> list[tuple[str, str]]:
    """Letters with one number, or letters and numbers by turns: "A=1, B=3"."""
    values = [token for token in tokens if _is_number(token)]
    tiles = [t for t in tokens if not _is_number(t) and not _POINTS.fullmatch(fold(t))]
    if len(values) == 1 and not (_is_number(tokens[0]) or _is_number(tokens[-1])):
        after = tokens[tokens.index(values[0]) + 1 :]
        return [] if set(after) & set(tiles) else [(tile, values[0]) for tile in tiles]
    if len(values) == 1:
        return [(tile, values[0]) for tile in tiles]
    by_turns = len(tiles) == len(values) and values in (tokens[::2], tokens[1::2])
    return list(zip(tiles, values)) if by_turns else []


def _by_header(text: str, header: list[str]) -> list[tuple[str, str]]:
    """A row of a wider table, such as one that also counts the tiles."""
    row = re.split(r"[,;|\t]", text) if re.search(r"[,;|\t]", text) else text.split()
    row = [cell.strip(' "') for cell in row]
    places = [p for p, name in enumerate(header) if _POINTS.search(fold(name))]
    tiles = [cell for cell in row if cell and not cells.NUMBER.fullmatch(cell)]
    letters = [tile for tile in tiles if len(tile) == 1] or tiles[:1]
    if len(places) != 1 or not 2 < len(row) == len(header) or len(letters) != 1:
        return []
    return [(tile, row[places[0]]) for tile in letters[0].split()]
