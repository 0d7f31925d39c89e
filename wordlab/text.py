"""Small things done to words, above all folding: how the games ignore case and accents."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from .arguments import check_type
from .errors import WordlabError
from .i18n import _

_LIGATURES = {"œ": "oe", "æ": "ae"}
# Scripts with no accents to drop: those of India and South-East Asia, where a mark on a letter is
# a vowel or a tone; Japanese kana, where it makes another sound; and Korean syllables.
_has_no_accents = re.compile("[\u0900-\u1aaf\u1b00-\u1c4f\u3040-\u30ff\ua800-\ud7ff]").match


class _FoldingTable(dict[int, str]):
    """A table for `str.translate` that works out each character the first time it is met."""

    def __init__(self, keep: str) -> None:
        self.keep = kept_letters(keep)

    def __missing__(self, code: int) -> str:
        folded = lower(chr(code), keep=self.keep)
        if folded not in self.keep and not _has_no_accents(folded):
            # NFKD can bring out a capital (№ gives No) or a ligature (ǽ gives æ), so it goes first.
            parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", folded).casefold())
            folded = "".join(_LIGATURES.get(c, c) for c in parts if not _is_accent(c))
        self[code] = folded
        return folded


_folding_table = lru_cache(maxsize=32)(_FoldingTable)


def _is_accent(c: str) -> bool:
    return bool(unicodedata.combining(c)) and not _has_no_accents(c)


def _is_sign(c: str) -> bool:
    return unicodedata.category(c)[0] == "M" and bool(_has_no_accents(c))


def is_letters(text: str) -> bool:
    """Like `str.isalpha`, but true also of the vowel signs of scripts such as Hindi and Thai."""
    return text.isalpha() or (bool(text) and all(c.isalpha() or _is_sign(c) for c in text))


def lower(text: str, *, keep: str = "") -> str:
    """`text` in lower case. To keep "ı" is to follow Turkish, where I and İ are two letters."""
    text = unicodedata.normalize("NFC", text).replace("İ", "i")
    return text.replace("I", "ı").lower() if "ı" in keep else text.lower()


def kept_letters(keep: str) -> str:
    """The letters of a `keep=` argument in one form: composed, lower case, sorted."""
    check_type("keep", keep, str, '"ñ"')
    letters = unicodedata.normalize("NFC", keep).replace("İ", "ı").lower()
    if letters and not is_letters(letters):
        raise WordlabError(
            _('keep must hold letters only, such as "ñ" or "äöü", not {keep!r}.', keep=keep)
        )
    return "".join(sorted(set(letters)))


def fold(text: str, *, keep: str = "") -> str:
    """Lower-case `text` and drop its accents, except on the letters in `keep`.

    >>> fold("Cœur d'ÉTÉ"), fold("Añejo", keep="ñ"), fold("KIZ KİR", keep="ı")
    ("coeur d'ete", 'añejo', 'kız kir')
    """
    check_type("word", text, str, '"lion"')
    if keep == "" and text.isascii():
        return text.lower()
    check_type("keep", keep, str, '"ñ"')
    folded = unicodedata.normalize("NFC", text).translate(_folding_table(keep))
    return unicodedata.normalize("NFC", folded)  # half-width kana write the mark apart: ｶﾞ is ガ


def fold_all(words: Sequence[str], *, keep: str = "") -> list[str]:
    """`fold` of each word. Folding them as one text is several times as fast."""
    try:
        text = unicodedata.normalize("NFC", "\n".join(words))
    except TypeError:
        text = ""
    letters = set(text)
    if text.count("\n") != len(words) - 1 or not text or len(letters) > 200:
        return [fold(word, keep=keep) for word in words]
    table = _folding_table(keep)
    for letter in letters:  # in any order, since what a letter folds to is folded already
        if table[ord(letter)] != letter:
            text = text.replace(letter, table[ord(letter)])
    return unicodedata.normalize("NFC", text).split("\n")


def differences(a: str, b: str) -> int:
    """The number of places where two words of one length differ."""
    return sum(x != y for x, y in zip(a, b))


def without(letters: str, taken: str) -> str:
    """`letters` less the earliest copy of each letter of `taken`."""
    for letter in taken:
        letters = letters.replace(letter, "", 1)
    return letters


def closest(word: str, words: Iterable[str], *, avoid: Container[str] = ()) -> list[str]:
    """Up to three `words` for "did you mean": fewest edits, then the same letters, then earliest.

    >>> closest("dgo", ["do", "go", "ago", "dig", "dog"])
    ['dog', 'do', 'go']
    """
    from rapidfuzz.distance import OSA  # chapter 3's edit distance

    most = 2 if len(word) > 4 else 1
    lengths = range(max(1, len(word) - most), len(word) + most + 1)
    letters = set(word)
    edits = {}
    for other in words:
        # Two cheap tests first, since rapidfuzz is slow in a browser.
        if len(other) in lengths and len(letters.difference(other)) <= most:
            edits[other] = OSA.distance(word, other)
    near = [other for other in edits if edits[other] <= most and other not in avoid]
    near.sort(key=lambda other: (edits[other], sorted(other) != sorted(word)))
    return near[:3]
