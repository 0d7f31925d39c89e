"""Find the words of a text, and pass over what no list holds: numbers, addresses, cut words."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from .. import bundled
from ..text import lower

_ELISIONS = " ".join(bundled.setting(code, "elisions") for code in bundled.LANGUAGES).split()
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1AB0)) if unicodedata.category(c)[0] == "M")
_UNSEEN = "\u00ad\u200b\u200c\u200d\u2060"  # the soft hyphen, and signs of no width
_LETTERS = rf"(?:[^\W\d_ʼ][{_MARKS}{_UNSEEN}]*)+"
_HYPHENS = "‐‑-"
_JOINS = {*_HYPHENS, "/"}
_APOSTROPHE = "['’´`ʼ]"
_TOKEN = re.compile(
    rf"""(?<![\w.-]) [\w.-]*? (?: [\d_@\\] | :/ | \.[a-z][a-z] ) \S*    # 3rd, me@home, notes.txt
    | {_LETTERS} [\u00ad{_HYPHENS}] [ \t\r]* \n \s* {_LETTERS}          # cut at the end of a line
    | {_LETTERS} (?: [·•‧⋅∙] \w+ | \( \w+ \) \w* )+                     # ami·e·s, ami(e)s
    | \( \w+ \) (?=\w)                                                  # the (re) of (re)faire
    | (?P<word> (?i:{"|".join(_ELISIONS)}) {_APOSTROPHE} (?![sS]\b)(?=\w)   # the l' of l'école
      | {_LETTERS} (?: {_APOSTROPHE} (?![sS]\b) {_LETTERS} )*           # cat, doesn't
      | (?<=\w) {_APOSTROPHE} [sS]\b )                                  # the 's of cat's
    | [^\s{_HYPHENS}]                                                   # punctuation""",
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    {"œ": "oe", "æ": "ae", **dict.fromkeys("’´`ʼ", "'"), **dict.fromkeys(_UNSEEN, "")}
)


class Token(NamedTuple):
    start: int
    word: str
    before: str  # the word before, or "" after punctuation or a number
    opens_sentence: bool
    joined: bool  # to another word, by a hyphen or a slash


def tokens(text: str) -> Iterator[Token]:
    before, opens_sentence = "", True
    for match in _TOKEN.finditer(text):
        if word := match["word"]:
            start, end = match.span()
            joined = text[start - 1 : start] in _JOINS or text[end : end + 1] in _JOINS
            yield Token(start, word, before, opens_sentence, joined)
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
    if word.isascii() and word.isalpha() and not keep:  # most words, so it pays to be quick
        return word.lower()
    return lower(word, keep=keep).translate(_PLAIN)


def cased_like(model: str, word: str, keep: str = "") -> str:
    """`word` with the capitals of `model`. Keeping "ı" means Turkish, where i becomes İ."""
    count = len(word) if model.isupper() and len(model) > 1 else int(model[0].isupper())
    capitals = word[:count].replace("i", "İ") if "ı" in keep else word[:count]
    return capitals.upper() + word[count:]


def rules(written: str) -> list[tuple[re.Pattern[str], str]]:
    """The rules of a `spelling.toml`, such as "ph>f ies$>y", as patterns and replacements."""
    pairs = (rule.split(">") for rule in written.split())
    return [(re.compile(pattern, re.MULTILINE), replacement) for pattern, replacement in pairs]
