"""Small things done to words, above all folding: how the games ignore case and accents."""

import unicodedata
from collections.abc import Container, Sequence
from functools import lru_cache

from .errors import WordlabError, check_type

_LIGATURES = {"œ": "oe", "æ": "ae"}


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character the first time it is met."""

    def __init__(self, keep: str) -> None:
        self.keep = keep

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if letter.lower() in self.keep:
            folded = letter.lower()
        else:
            # NFKD can bring out a capital (№ gives No) or a ligature (ǽ gives æ), so it goes first.
            parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", letter).casefold())
            folded = "".join(_LIGATURES.get(c, c) for c in parts if not unicodedata.combining(c))
        self[code] = folded
        return folded


@lru_cache(maxsize=32)
def _table(keep: str) -> _Folding:
    return _Folding(kept_letters(keep))


def kept_letters(keep: str) -> str:
    """The letters of a `keep=` argument in one form: composed, lower case, sorted."""
    check_type("keep", keep, str, '"ñ"')
    letters = unicodedata.normalize("NFC", keep).lower()
    if letters and not letters.isalpha():
        raise WordlabError(f'keep must hold letters only, such as "ñ" or "äöü", not {keep!r}.')
    return "".join(sorted(set(letters)))


def fold(text: str, *, keep: str = "") -> str:
    """Lower-case `text` and drop its accents, except on the letters in `keep`.

    >>> fold("Cœur d'ÉTÉ"), fold("Añejo", keep="ñ")
    ("coeur d'ete", 'añejo')
    """
    check_type("A word", text, str, '"lion"')
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", text).translate(_table(keep))


def fold_all(words: Sequence[str], *, keep: str = "") -> list[str]:
    """`fold` of each word. Folding them as one text is several times as fast."""
    try:
        text = unicodedata.normalize("NFC", "\n".join(words))
    except TypeError:
        text = ""
    letters = set(text)
    if text.count("\n") != len(words) - 1 or not text or len(letters) > 200:
        return [fold(word, keep=keep) for word in words]
    table = _table(keep)
    for letter in letters:  # in any order, since what a letter folds to is folded already
        if table[ord(letter)] != letter:
            text = text.replace(letter, table[ord(letter)])
    return text.split("\n")


def differences(a: str, b: str) -> int:
    """The number of places where two words of one length differ."""
    return sum(x != y for x, y in zip(a, b))


def without(letters: str, taken: str) -> str:
    """`letters` less the earliest copy of each letter of `taken`."""
    for letter in taken:
        letters = letters.replace(letter, "", 1)
    return letters


def closest(word: str, words: Sequence[str], *, avoid: Container[str] = ()) -> list[str]:
    """Up to three `words` that are few edits from `word`, earliest first, for "did you mean"."""
    from rapidfuzz import distance, process

    found = process.extract(
        word, words, scorer=distance.OSA.distance, score_cutoff=1 + (len(word) > 4), limit=10
    )
    return [match for match, _, _ in found if match not in avoid][:3]
