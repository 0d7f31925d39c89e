"""From bytes to characters: which encoding a file is in, decided by its content."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from ..errors import BadFile

CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")

_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
# Windows-1252 is Latin-1 with other characters from 0x80 to 0x9f.
_WINDOWS = "".join(bytes([b]).decode("cp1252", "ignore") or chr(b) for b in range(256))
# Western text has no long runs of accented letters, nor words made of them, and no signs such as
# ‡, ³ or a capital Š inside words.
_SIGN = rb"[\x81-\x84\x86-\x89\x8b\x8d-\x90\x98\x9b\x9d\xa2\xa4-\xa8\xb1\xb3\xb6\xb9\xbc\xbe]"
_NOT_WESTERN = re.compile(
    rb"[\x80-\xff]{4,}|(?<=[a-z])%b|%b(?=[a-z])" % (_SIGN, _SIGN)
    + rb"|(?<![A-Za-z])[\xc0-\xff]{3}(?![A-Za-z])|(?<=[A-Za-z])[\x8a\x9f](?=[a-z])"
)
# The start of a UTF-8 character, at the very end. No Western word ends that way: "cafÃ".
_CUT = re.compile(rb"(?:[^A-Z\xc0-\xde][\xc2-\xde]|[\xe0-\xf4][\x80-\xbf]{1,2})\Z")
_TIDY = {
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad", ""),
    **dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\xa0\u2009\u202f", " "),
}


def recoder(head: bytes, detected: list[str]) -> Callable[[bytes], bytes]:
    """A function that drops the BOM from a file's blocks, and turns UTF-16 or UTF-32 into UTF-8."""
    wide = next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)
    if wide := wide or _unmarked_utf16(head[:2000]):
        detected.append(wide)
        decoder = codecs.getincrementaldecoder(wide)()
        return lambda block: decoder.decode(block, final=not block).encode()
    if head.startswith(codecs.BOM_UTF8):
        detected.append("BOM")
    return lambda block: block.removeprefix(codecs.BOM_UTF8) if block is head else block


def _unmarked_utf16(head: bytes) -> str | None:
    name = "UTF-16-LE" if head[1::2].count(0) > head[::2].count(0) else "UTF-16-BE"
    with suppress(UnicodeDecodeError):
        text = head.decode(name)
        lines = text.isascii() or (b"\0" in head and text.count("\n") + text.count("\r") > 1)
        if lines and "".join(text.split()).isprintable():
            return name
    return None


def decode(pieces: list[bytes], file: str, detected: list[str]) -> list[str]:
    """Decode lines or keys as UTF-8 or, if most of those with accents are not, as Windows-1252."""
    texts, broken, sound = [], [], 0
    for place, piece in enumerate(pieces):
        try:
            texts.append(piece.decode())
            sound += not piece.isascii()
        except UnicodeDecodeError:
            texts.append(piece.decode(errors="replace"))
            broken.append(place)
    if sum(not _CUT.search(pieces[place][-3:]) for place in broken) <= sound:
        if not any(name.startswith("UTF") for name in detected):
            detected.append("UTF-8")
        return texts
    sample = b"\n".join(pieces[place] for place in broken[:5000])[: 2**20]
    if 5 * sum(map(len, _NOT_WESTERN.findall(sample))) > sum(byte > 127 for byte in sample):
        raise BadFile(
            file,
            "it is in neither UTF-8 nor Windows-1252, but perhaps in a Cyrillic, Central European, "
            "DOS or old Mac encoding, or it is not text",
            "Open it in an editor that shows it correctly, and save it as UTF-8",
        )
    detected.append("Windows-1252 mixed with UTF-8" if sound else "Windows-1252")
    for place in broken:
        texts[place] = codecs.charmap_decode(pieces[place], "strict", _WINDOWS)[0]
    return texts


def tidy(text: str, detected: list[str]) -> str:
    """Undo what editors do to a text: "Ã©" for "é", invisible characters, unusual spaces."""
    if "Ã" in text:
        with suppress(UnicodeError):
            text = codecs.charmap_encode(text, "strict", codecs.charmap_build(_WINDOWS))[0].decode()
            detected.append("encoded twice")
    if not text.isascii():
        text = re.sub(r"[\xa0\u2009\u202f](?<=\d.)(?=\d{3})", "", text)  # 12 345 is one number
    for odd, plain in _TIDY.items():
        text = text.replace(odd, plain)
    return text
