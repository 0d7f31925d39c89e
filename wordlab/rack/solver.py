"""The word with the most points that a rack can make."""

import os
import re
import warnings
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import Any

import numpy as np

from .. import limits
from ..arguments import check_flag, check_int, check_type
from ..errors import BadFile, IllegalMove, WordlabError, reason_of
from ..files.writing import is_vacant, write_atomically
from ..i18n import _, ngettext
from ..letter_index import code_points
from ..lexicon import Lexicon
from ..text import is_letters, kept_letters, without
from .block import Block, Merit
from .ranking import saved_rank
from .values import LetterValues

_BLOCK = 2**14  # words searched at once: smaller blocks skip more, but each has a fixed cost
_NOTABLE_SHARE = 0.01  # of a list's letters with no value, from which the solver warns
_EXPORTED_ROW = re.compile(rb'\{"word": "[^"]*", "points": -?\d+\},?')


@dataclass(frozen=True)
class RackWord:
    """A play: the folded word (None if the rack makes none), its points and the unused tiles."""

    word: str | None
    points: int
    leftover: str


class RackSolver:
    """Finds the best plays: most points, then the shorter word, then alphabetical order.

    >>> solver = RackSolver(Lexicon(["folga", "uva"]), LetterValues.load("monta"))
    >>> solver.best("folgauv", bonus_at=2)
    RackWord(word='uva', points=12, leftover='folg')

    `bonus_at=n` doubles the word's n-th letter. A blank stands for any letter and scores 0; an
    unused one is not listed in `leftover`. `polite=True` leaves out the lexicon's words to avoid.
    `unvalued` holds the letters of the lexicon that the table lacks, and that therefore score 0.
    """

    def __init__(self, lexicon: Lexicon, values: LetterValues) -> None:
        check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
        check_type("values", values, LetterValues, 'LetterValues.load("fr")')
        if lexicon.keep != values.keep:
            message = _(
                "The words were loaded with keep={lexicon!r} and the values with keep={values!r}, "
                "so they disagree on what a letter is. Load both with keep={both!r}.",
                lexicon=lexicon.keep,
                values=values.keep,
                both=kept_letters(lexicon.keep + values.keep),
            )
            raise WordlabError(message, "keep_differs")
        self.lexicon, self.values = lexicon, values
        self.unvalued = _unvalued(lexicon, values)
        self._worth = dict(values)  # a plain dict is quicker to look up
        rows = saved_rank(lexicon.words, values)
        starts = range(0, len(rows), _BLOCK)
        self._blocks = [Block(lexicon, values, rows[start : start + _BLOCK]) for start in starts]

    def __repr__(self) -> str:
        words = ngettext("{n:,} word", "{n:,} words", len(self.lexicon))
        if letters := " ".join(self.unvalued):
            return _(
                "<RackSolver of {words}, no value for {letters}>", words=words, letters=letters
            )
        return _("<RackSolver of {words}>", words=words)

    def __reduce__(self) -> tuple[Any, ...]:
        """The indexes are quicker to rebuild than to send."""
        return type(self), (self.lexicon, self.values)

    def best(
        self, rack: str, *, bonus_at: int = 0, blanks: int = 0, polite: bool = False
    ) -> RackWord:
        """The best play. No word is a normal answer."""
        plays = self.top(rack, 1, bonus_at=bonus_at, blanks=blanks, polite=polite)
        return plays[0] if plays else RackWord(None, 0, self.tiles(rack))

    def top(
        self, rack: str, n: int = 10, *, bonus_at: int = 0, blanks: int = 0, polite: bool = False
    ) -> list[RackWord]:
        """The `n` best plays, best first."""
        tiles = self._checked(rack, bonus_at, blanks, polite)
        found = self._search(tiles, check_int("n", n, 1), int(bonus_at), int(blanks), polite)
        return [RackWord(word, -negated, without(tiles, word)) for negated, length, word in found]

    def playable(
        self, rack: str, *, bonus_at: int = 0, blanks: int = 0, polite: bool = False
    ) -> list[str]:
        """Every word that the rack can make, best first."""
        tiles = self._checked(rack, bonus_at, blanks, polite)
        found = self._search(tiles, len(self.lexicon), int(bonus_at), int(blanks), polite)
        return [word for negated, length, word in found]

    def left_out(self, rack: str, n: int = 1, *, bonus_at: int = 0, blanks: int = 0) -> bool:
        """Does `polite=True` leave out one of the `n` best plays?"""
        plays = self.top(rack, n, bonus_at=bonus_at, blanks=blanks)
        return any(play.word in self.lexicon.avoid for play in plays)

    def anagrams(self, rack: str, *, blanks: int = 0, polite: bool = False) -> list[str]:
        """The words that use every letter and every blank, in alphabetical order."""
        letters = "".join(filter(is_letters, self._checked(rack, 0, blanks, polite)))
        index, avoid = self.lexicon.index, self.lexicon.avoid if polite else ()
        rows = index.within(letters, blanks)
        rows = rows[index.lengths[rows] == len(letters) + int(blanks)]
        return sorted(index.words[row] for row in rows.tolist() if index.words[row] not in avoid)

    def play(self, word: str, rack: str, *, bonus_at: int = 0, blanks: int = 0) -> RackWord:
        """Score one word on this rack, or explain why it cannot be played."""
        tiles = self._checked(rack, bonus_at, blanks)
        folded = self.lexicon.fold(word)
        if not is_letters(folded):
            self.lexicon.require(word)  # not even a blank can stand for a digit or a hyphen
        missing = Counter(folded) - Counter(tiles)
        if missing.total() > blanks:
            raise _missing_tiles(word, " ".join(missing.elements()).upper(), blanks)
        self.lexicon.require(word)
        points = sum(self.values[letter] for letter in (Counter(folded) - missing).elements())
        if 0 < bonus_at <= len(folded) and folded[bonus_at - 1] in tiles:
            points += self.values[folded[bonus_at - 1]]
        return RackWord(folded, points, without(tiles, folded))

    def ranking(self) -> list[tuple[str, int]]:
        """Every word with its points, best first, when there is no bonus and no blank."""
        return [pair for block in self._blocks for pair in block.scored()]

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the ranking as a JSON array of `{"word": ..., "points": ...}`, atomically.

        It replaces no file but an earlier export, and not one that the words came from.
        """
        if not isinstance(path, str | os.PathLike):
            raise WordlabError(
                _('path must name a file, such as "ranking.json", not {path!r}.', path=path)
            )
        lines = (f'{{"word": "{word}", "points": {points}}}' for word, points in self.ranking())
        content = ("[\n" + ",\n".join(lines) + "\n]\n").encode()
        file = Path(os.path.expanduser(path))
        try:
            inputs = filter(Path.is_file, self.lexicon.report.files + self.values.report.files)
            if file.exists() and any(map(file.samefile, inputs)):
                raise BadFile(path, _("the ranking is made from it"), _("Export to another file"))
            if file.is_file() and not is_vacant(file) and not _is_export(file):
                cause = _("it holds something other than an exported ranking")
                raise BadFile(path, cause, _("Export to another file"))
            if not file.exists() or (file.is_file() and os.access(file, os.W_OK)):
                write_atomically(Path(os.path.realpath(file)), content)
            else:  # a pipe, such as /dev/stdout; a folder or a read-only file refuses
                file.write_bytes(content)
        except OSError as error:
            cause = _("it cannot be written ({why})", why=reason_of(error))
            remedy = _("Name a file in a folder that exists and that you may write to")
            raise BadFile(path, cause, remedy) from None

    def tiles(self, rack: str) -> str:
        """`rack` folded, without white space."""
        check_type("rack", rack, str, '"folgauv"')
        return "".join(self.lexicon.fold(rack).split())

    def _search(self, tiles: str, n: int, bonus_at: int, blanks: int, polite: bool) -> list[Merit]:
        """Walk down the ranking, from the first block that could fit to the last that could win.

        With no bonus and no blank, the first fits are the best. Otherwise the ranking is a bound:
        a blank only lowers a word's points, and the bonus adds at most the highest-scoring tile.
        """
        worth = [self._worth.get(tile, 0) for tile in tiles]
        affordable = sum(worth)  # no word that is ranked with more points can fit
        if blanks:
            affordable += blanks * max(self._worth.values(), default=0)
        most_bonus = max(worth, default=0) if bonus_at else 0
        avoid = self.lexicon.avoid if polite else frozenset()
        plain = not bonus_at and not blanks
        found: list[Merit] = []
        for block in self._blocks:
            if len(found) == n and (plain or block.highest + most_bonus < -found[-1][0]):
                break
            if block.lowest <= affordable:
                found = sorted(found + block.best(tiles, n, bonus_at, blanks, avoid))[:n]
        return found

    def _checked(self, rack: str, bonus_at: int, blanks: int, polite: bool = False) -> str:
        check_int("bonus_at", bonus_at, 0)
        check_int("blanks", blanks, 0, limits.WORD_LENGTH)
        check_flag("polite", polite)
        tiles = self.tiles(rack)
        if len(tiles) > limits.RACK_LENGTH:
            message = _(
                "A rack holds at most {most:,} tiles, not {count:,}. Give fewer letters.",
                most=limits.RACK_LENGTH,
                count=len(tiles),
            )
            raise WordlabError(message, "rack_too_long")
        return tiles


def _missing_tiles(word: str, letters: str, blanks: int) -> IllegalMove:
    facts = {"word": word, "letters": letters, "blanks": blanks}
    if blanks:
        message = _(
            "The rack lacks {letters} for {word!r}, and blanks cover only {blanks}. "
            "Each tile is used once.",
            **facts,
        )
    else:
        message = _("The rack lacks {letters} for {word!r}. Each tile is used once.", **facts)
    return IllegalMove(message, "missing_tiles")


def _unvalued(lexicon: Lexicon, values: LetterValues) -> str:
    """The lexicon's letters that `values` lacks. Warns if they are common, or kept on purpose."""
    totals = np.bincount(code_points(lexicon.words).astype(np.intp))
    lacking = [code for code in np.flatnonzero(totals).tolist() if chr(code) not in values]
    letters = "".join(map(chr, lacking))
    notable = totals[lacking].sum() > _NOTABLE_SHARE * totals.sum()
    if notable or any(letter in lexicon.keep for letter in letters):
        message = _(
            "No value is given for {letters}, {lacking:,} of the word list's {total:,} letters. "
            "They score 0: add them to the table, or choose the table of this language.",
            letters=shorten(" ".join(letters), 80, placeholder=" …"),
            lacking=totals[lacking].sum(),
            total=totals.sum(),
        )
        warnings.warn(message, stacklevel=3)
    return letters


def _is_export(file: Path) -> bool:
    """Is it, line for line, what `export` writes?"""
    with file.open("rb") as stream:
        if stream.readline(3).rstrip() != b"[":
            return False
        lines = stream.read().splitlines()
    return lines[-1:] == [b"]"] and all(map(_EXPORTED_ROW.fullmatch, filter(None, lines[:-1])))
