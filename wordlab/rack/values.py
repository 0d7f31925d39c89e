"""What each letter is worth."""

import math
from collections.abc import Iterator, Mapping
from typing import Self

from .. import bundled
from ..arguments import check_int, check_type
from ..errors import WordlabError
from ..files.report import Report
from ..files.source import File
from ..files.values import read_values
from ..i18n import _
from ..lexicon import Lexicon
from ..text import fold, is_letters, kept_letters, lower

TABLES = ("monta", *bundled.LANGUAGES)


class LetterValues(Mapping[str, int]):
    """Points by folded letter. A letter that the table lacks scores 0.

    >>> LetterValues({"É": 1, "t": 2}).score("Été !")
    4

    `keep` spares letters from folding, for a table that values Ç or Ñ apart. The lexicon must be
    loaded with the same `keep`.
    """

    def __init__(self, values: Mapping[str, int], *, keep: str = "") -> None:
        check_type("values", values, Mapping, '{"a": 1, "z": 10}')
        self.keep = kept_letters(keep)
        self._points: dict[str, int] = {}
        first: dict[str, str] = {}  # how each letter was first written
        for tile, points in values.items():
            check_type("tile", tile, str, '"a"')
            letter = fold(tile, keep=self.keep)
            if len(letter) != 1 or not is_letters(letter):
                message = _(
                    "The tile {tile!r} is not one letter once folded. Leave it out.", tile=tile
                )
                raise WordlabError(message + _keep_advice(self.keep, tile))
            points = check_int(_("The value of {tile!r}", tile=tile), points, 0, 1_000_000)
            earlier = first.setdefault(letter, tile)
            if self._points.setdefault(letter, points) != points:
                message = _(
                    "{earlier!r} and {tile!r} are the same letter once folded, but are worth "
                    "{first} and {second}. Give it one value.",
                    earlier=earlier,
                    tile=tile,
                    first=self._points[letter],
                    second=points,
                )
                raise WordlabError(message + _keep_advice(self.keep, earlier, tile))
        self.report = Report(_("the values given"), read=len(values), kept=len(self._points))

    @classmethod
    def load(cls, source: File, *, keep: str = "", encoding: str | None = None) -> Self:
        """Load "monta", the Scrabble values of "fr", "pt" or "en", or a file."""
        if source == "monta":
            source, encoding = bundled.locate("data", "pt", "monta.txt"), "utf-8"
        elif isinstance(source, str) and source in TABLES:
            source, encoding = bundled.locate("data", source, "values.txt"), "utf-8"
        points, report = read_values(source, keep=keep, encoding=encoding)
        values = cls(points, keep=keep)
        values.report = report
        return values

    @classmethod
    def by_rarity(cls, lexicon: Lexicon) -> Self:
        """For a list that comes with no values: a letter half as common is worth a point more."""
        totals = lexicon.index.totals
        most = max(totals.values(), default=1)
        points = {letter: min(10, 1 + int(math.log2(most / totals[letter]))) for letter in totals}
        return cls(points, keep=lexicon.keep)

    def __getitem__(self, letter: str) -> int:
        return self._points.get(fold(letter, keep=self.keep), 0)

    def __contains__(self, letter: object) -> bool:
        return isinstance(letter, str) and fold(letter, keep=self.keep) in self._points

    def __iter__(self) -> Iterator[str]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)

    def __repr__(self) -> str:
        groups: dict[int, str] = {}
        for letter, points in sorted(self._points.items()):
            groups[points] = groups.get(points, "") + letter
        return f"<LetterValues {', '.join(f'{p}: {groups[p]}' for p in sorted(groups))}>"

    def score(self, word: str) -> int:
        """The points of `word`, with no bonus and no blank."""
        return sum(self._points.get(letter, 0) for letter in fold(word, keep=self.keep))


def _keep_advice(keep: str, *tiles: str) -> str:
    """Another remedy: the `keep=` that would spare these tiles, if there is one."""
    spared = ""
    for tile in tiles:
        letter = "ı" if tile == "İ" else lower(tile, keep=keep)  # to keep ı is to follow Turkish
        if len(letter) == 1 and is_letters(letter) and fold(tile, keep=keep) != letter:
            spared += letter
    return " " + _("Or pass keep={keep!r}.", keep=kept_letters(keep + spared)) if spared else ""
