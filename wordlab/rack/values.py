"""What each letter is worth."""

from collections.abc import Iterator, Mapping
from os import PathLike

from .. import bundled
from ..errors import WordlabError, check_int, check_type
from ..readers.report import Report
from ..readers.values import read_values
from ..text import fold, kept_letters

TABLES = ("monta", *bundled.LANGUAGES)


class LetterValues(Mapping[str, int]):
    """Points by folded letter. A letter that the table lacks scores 0.

    >>> LetterValues({"É": 1, "t": 2}).score("Été !")
    4
    """

    def __init__(self, values: Mapping[str, int], *, keep: str = "") -> None:
        check_type("values", values, Mapping, '{"a": 1, "z": 10}')
        self.keep = kept_letters(keep)
        self._points: dict[str, int] = {}
        for tile, points in values.items():
            letter = fold(tile, keep=self.keep)
            if len(letter) != 1 or not letter.isalpha():
                raise WordlabError(f"The tile {tile!r} is not one letter. Leave it out.")
            points = check_int(f"The value of {tile!r}", points, 0, 1_000_000)
            if self._points.setdefault(letter, points) != points:
                raise WordlabError(
                    f"{letter!r} is given two values, {self._points[letter]} and {points}. "
                    "Keep one, or tell accented letters apart with keep=."
                )
        self.report = Report("the values given", read=len(values), kept=len(self._points))

    @classmethod
    def load(cls, source: str | PathLike[str], *, keep: str = "") -> "LetterValues":
        """Load "monta", the Scrabble values of "fr", "pt" or "en", or a file."""
        if source == "monta":
            source = bundled.locate("data", "pt", "monta.txt")
        elif source in TABLES:
            source = bundled.locate("data", str(source), "values.txt")
        points, report = read_values(source, keep=keep)
        values = cls(points, keep=keep)
        values.report = report
        return values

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
