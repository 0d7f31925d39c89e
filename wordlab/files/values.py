"""Letter values: from the tiles that a file lists to the points of each folded letter."""

import re
import unicodedata

from .. import limits
from ..i18n import N_, _
from ..text import fold, is_letters, kept_letters, lower
from .decoding import WESTERN
from .json_rows import parse_json
from .report import Report
from .rows import lines_of
from .source import File, Source
from .tiles import Tile, tiles_of_json, tiles_of_lines

_MOST_POINTS = 1_000_000


def read_values(
    path: File, *, keep: str = "", encoding: str | None = None
) -> tuple[dict[str, int], Report]:
    """The points of each folded letter, and a report."""
    keep, source = kept_letters(keep), Source(path, encoding)
    text = source.text(WESTERN)  # an accent or two are too little to tell other encodings apart
    if len(text) > limits.VALUES_LENGTH:
        cause = _("it is past the limit of {most:,} characters", most=limits.VALUES_LENGTH)
        raise source.error(cause, _("Check that it is the right file"))
    text = unicodedata.normalize("NFC", text)
    data = parse_json(source, text)
    if data is None:
        tiles = list(tiles_of_lines(source, lines_of(text)))
    else:
        tiles = list(tiles_of_json(source, data))

    values = _by_letter(source, [tile for tile in tiles if _is_letter(source, tile, keep)], keep)
    if not values:
        as_json = _('Write it as {{"D": 2, "G": 2}}')
        as_lines = _('Write each line as "D 2" or as "2 points: D, G"')
        raise source.error(_("it gives no letter a value"), as_json if source.is_json else as_lines)
    return values, source.report(len(values))


def _points(source: Source, tile: Tile) -> int:
    if re.fullmatch(r"\d+([.,]0{1,2}|(\.\d+)?[eE][-+]\d+)?", tile.value):  # 2, 2.0 or 2.0e+00
        points = float(tile.value.replace(",", "."))
        if points <= _MOST_POINTS and points.is_integer():
            return int(points)
    cause = _(
        "the value {value!r:.40} is not a whole number from 0 to {most:,}",
        value=tile.value,
        most=_MOST_POINTS,
    )
    raise source.error(cause, _("Correct it"), tile.line)


def _is_letter(source: Source, tile: Tile, keep: str) -> bool:
    """What is not one letter is a blank if it is worth nothing, whatever its name."""
    points, letter = _points(source, tile), lower(tile.name, keep=keep)
    if len(letter) == 1 and is_letters(letter):
        return True
    if points == 0:
        source.set_aside(N_("a blank, which always scores 0"), tile.name)
        return False
    cause = _("the tile {tile!r:.40} is not one letter", tile=tile.name)
    raise source.error(cause, _("Leave it out, or put commas between its letters"), tile.line)


def _by_letter(source: Source, tiles: list[Tile], keep: str) -> dict[str, int]:
    """The points of each folded letter. Folding must not give a letter two values."""
    values: dict[str, int] = {}
    spoilt = []  # tiles such as Ñ, when N has another value
    for tile in sorted(tiles, key=lambda tile: _is_accented(tile, keep)):  # E comes before É
        letter, points = fold(tile.name, keep=keep), _points(source, tile)
        if len(letter) == 1 and letter not in values:
            values[letter] = points
        elif values.get(letter) == points:
            source.set_aside(N_("given twice"), tile.name)
        elif _is_accented(tile, keep):
            spoilt.append(tile)
        else:
            facts = {"tile": tile.name, "first": values[letter], "second": points}
            cause = _("{tile!r} is given two values, {first} and {second}", **facts)
            raise source.error(cause, _("Keep one of them"), tile.line)
    if spoilt:
        tile = spoilt[0]
        facts = {"tile": tile.name, "value": tile.value, "folded": fold(tile.name).upper()}
        cause = _(
            "{tile!r} has a value of its own, {value}, but the games read it as {folded!r}", **facts
        )
        keep += "".join(dict.fromkeys(kept_letters(tile.name) for tile in spoilt))
        remedy = _('Load both this table and the word list with keep="{keep}"', keep=keep)
        if not source.is_unicode:
            remedy = _(
                "{remedy} or, if the file has no such letter, name its encoding, such as "
                'encoding="cp1251"',
                remedy=remedy,
            )
        raise source.error(cause, remedy, tile.line)
    return values


def _is_accented(tile: Tile, keep: str) -> bool:
    """Does folding change more than its case?"""
    if tile.name == "İ":
        return "ı" not in keep  # only Turkish has it as the capital of i
    return fold(tile.name, keep=keep) != lower(tile.name, keep=keep)
