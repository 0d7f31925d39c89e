"""Find the words of a text, and pass over its numbers, addresses and file names."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from .. import bundled
from ..text import lower

_ELISIONS = " ".join(bundled.setting(code, "elisions") for code in bundled.LANGUAGES).split()
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1AB0)) if unicodedata.category(c)[0] == "M")
_LETTERS = rf"(?:[^\W\d_ʼ][{_MARKS}]*)+"
_APOSTROPHE = "['’´`ʼ]"
_TOKEN = re.compile(
    rf"""(?<![\w.-]) [\w.-]*? (?: [\d_@\\] | :/ | \.[a-z][a-z] ) \S*    # 3rd, me@home, notes.txt
    | (?P<word> (?i:{"|".join(_ELISIONS)}) {_APOSTROPHE} (?![sS]\b)(?=\w)   # the l' of l'école
      | {_LETTERS} (?: {_APOSTROPHE} (?![sS]\b) {_LETTERS} )*           # cat, doesn't
      | (?<=\w) {_APOSTROPHE} [sS]\b )                                  # the 's of cat's
    | [^\s-]                                                            # punctuation""",
    re.VERBOSE,
)
_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", **dict.fromkeys("’´`ʼ", "'")})


class Token(NamedTuple):
    start: int
    word: str
    before: str  # the word before, or "" after punctuation or a number
    opens_sentence: bool


def tokens(text: str) -> Iterator[Token]:
    before, opens_sentence = "", True
    for match in _TOKEN.finditer(text):
        if word := match["word"]:
            yield Token(match.start(), word, before, opens_sentence)
            before, opens_sentence = word, False
        else:
            before, opens_sentence = "", opens_sentence or match[0][-1] in ".!?…"


def last_word(text: str) -> str:
    """What `text` leaves as the word before: "école" for "de l'école", "l'" for "de l'"."""
    gap = "" if plain(text).endswith("'") else " "
    found = list(tokens(f"{text}{gap}end"))
    return found[-1].before if found else ""


def plain(word: str, keep: str = "") -> str:
    """`word` in the one form that is compared: lower case, no ligature, a straight apostrophe."""
    return lower(word, keep=keep).translate(_PLAIN)


def cased_like(model: str, word: str, keep: str = "") -> str:
    """`word` with the capitals of `model`. Keeping "ı" means Turkish, where i becomes İ."""
    count = len(word) if model.isupper() and len(model) > 1 else int(model[0].isupper())
    capitals = word[:count].replace("i", "İ") if "ı" in keep else word[:count]
    return capitals.upper() + word[count:]
