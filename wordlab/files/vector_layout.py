"""How a line of text holds a key and its numbers: word2vec's way, or as a row of a table."""

import re
from itertools import takewhile
from statistics import mode
from typing import NamedTuple

from ..i18n import _
from .headers import headings, word_headings
from .source import Source

NUMBER = re.compile(rb"(?i)[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf|infinity)")
_TO_SPACES = bytes.maketrans(b",;[]\r\n", b" " * 6)
_NO_KEY = re.compile(
    rb"(?i)\s*[-+]?(\d*\.|\d+e)[-+e\d]*\d[\s,;][-+.e\d\s,;]*"
)  # a decimal comes first
_ENDS_IN_NUMBER = re.compile(rb"[\s,;\[][-+]?[\d.]+$|\.\d+$")  # a key with part of a vector


class Layout(NamedTuple):
    separator: bytes | None = None  # None for word2vec's and GloVe's plain lines
    numbered: bool = False  # does a row's number come before its key?

    def split(self, line: bytes) -> tuple[bytes, bytes]:
        """A line's key, and its numbers with only spaces between them.

        >>> Layout(b",", numbered=True).split(b'7,cat,"[0.1, 0.2]"')
        (b'cat', b' 0.1  0.2 ')
        """
        key, *numbers = self.cells(line)[self.numbered :] or [b""]
        text = b" ".join(numbers)
        if self.separator is None:
            return key, text
        if len(numbers) > 1 and b"," in text:  # the commas left inside cells are decimal commas
            text = re.sub(rb",(?=\d)", b".", text)
        return key.strip(), text.translate(_TO_SPACES)

    def cells(self, line: bytes) -> list[bytes]:
        if self.separator is None:
            return line.split(None, 1)
        line = line.strip(b" \r\n")
        if b'"' not in line:
            return line.split(self.separator)
        # A cell is quoted as in CSV, or else runs to the next separator: a lone " is a word.
        cell = rb'%b(?: *"((?:[^"]|"")*+)"(?=%b|$)|([^%b]*))' % (3 * (self.separator,))
        found = re.findall(cell, self.separator + line)
        return [quoted.replace(b'""', b'"') or bare for quoted, bare in found]

    def width(self, line: bytes) -> int:
        """How many numbers `line` has in this layout, or 0 if it does not fit."""
        if self.numbered and not self.cells(line)[0].isdigit():
            return 0
        key, text = self.split(line)
        numbers = text.split()
        if _ENDS_IN_NUMBER.search(key) or not all(map(NUMBER.fullmatch, numbers)):
            return 0
        return len(numbers)


PLAIN = Layout()
_LAYOUTS = [Layout(s, numbered) for numbered in (False, True) for s in (b";", b",", b"\t", b" ")]


def find_layout(source: Source, sample: list[bytes]) -> tuple[Layout, int]:
    """The layout that most lines of `sample` fit, and their usual count of numbers."""
    # Whole numbers can be keys, as for the nodes of a graph. Decimals on most lines are not.
    if 2 * sum(bool(_NO_KEY.fullmatch(line)) for line in sample) > len(sample):
        cause = _("its lines hold numbers but no words, as for the embedding projector")
        remedy = _(
            "The words are in the metadata file that goes with it: put each before its numbers, "
            "or call Vectors(words, numpy.loadtxt(path))"
        )
        raise source.error(cause, remedy, 1)

    def widths(layout: Layout) -> list[int]:
        """Of the lines that fit, the last first: in a tie they win, since titles come first."""
        return [width for width in map(layout.width, reversed(sample)) if width > 1]

    best = max(_LAYOUTS, key=lambda layout: len(widths(layout)))
    plain_width = mode([_last_numbers(line) for line in reversed(sample)] or [0])
    if not sample or 3 * len(widths(best)) < len(sample):
        return PLAIN, plain_width  # keys with spaces in them, or no vectors at all
    if best == Layout(b" ") and plain_width > 1:
        return PLAIN, plain_width  # the same, but faster
    return best, mode(widths(best))


def _last_numbers(line: bytes) -> int:
    """How many plain numbers end `line`, after its first word."""
    return len(list(takewhile(NUMBER.fullmatch, reversed(line.split()[1:]))))


def is_heading(line: bytes, below: bytes, layout: Layout) -> bool:
    """Is this a title or a header? It has no number, or its numbers only count the columns."""
    cells = re.findall(rb'[^\s,;"\[\]()]+', line)
    if not any(map(NUMBER.fullmatch, cells[1:])) and cells != [b"0"]:
        return True
    numbers = [cell for cell in cells if NUMBER.fullmatch(cell)]
    names = [cell.decode(errors="replace") for cell in cells if not NUMBER.fullmatch(cell)]
    counting = [b"%d" % number for number in range(len(numbers) + 1)]
    if numbers not in (counting[:-1], counting[1:]):
        return False
    # "cat 1 2 3" could be a small example. Many such numbers, over rows of decimals, could not.
    over_decimals = b"." in layout.split(below)[1]
    if word_headings(names) or headings(names, "label|key|name|index|id|vocab|text"):
        return over_decimals or numbers[0] == b"0"
    return over_decimals and (len(numbers) > 3 or not names)
