"""From bytes to text. chardet says which encoding they are in, unless the user has."""

import re

from ..errors import WordlabError
from ..i18n import _

# What chardet may answer. With rarer encodings to choose from, it misreads more short lists.
WESTERN = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()
USUAL = [
    *WESTERN,
    *"mac-roman cp850 cp1250 iso8859-2 cp1251 koi8-r cp1253 cp1254 cp1255 cp1256".split(),
]

_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\xad"
_LINE_ENDS = ["\r\n", *"\r\x0b\x0c\x85\u2028\u2029"]
_SPACES = "\xa0\u2009\u202f"


def guess_encoding(data: bytes, among: list[str]) -> str | None:
    """The likeliest encoding of `data`, or None if it is not text."""
    import chardet  # here, since it is slow to import and the bundled data does not need it

    return chardet.detect(data, max_bytes=len(data) or 1, include_encodings=among)["encoding"]


def check_encoding(encoding: str) -> None:
    """Refuse an `encoding=` that Python does not know."""
    try:
        b"a".decode(encoding, "replace")
    except (LookupError, TypeError, ValueError):
        message = _('encoding must be a name like "cp1251", not {encoding!r}.', encoding=encoding)
        raise WordlabError(message) from None


def plain_text(text: str) -> str:
    """`text` with one kind of line end, one kind of space, and nothing invisible."""
    for character in _INVISIBLE:
        text = text.replace(character, "")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    for space in _SPACES:
        if space in text:
            text = re.sub(rf"{space}(?<=\d.)(?=\d{{3}})", "", text)  # 12 345 is one number
            text = text.replace(space, " ")
    if "```" in text:  # pasted from a web page or a chat
        text = re.sub(r"(?m)^```\w*$", "", text)
    return text.removesuffix("\x1a")  # how DOS ended a file
