"""From bytes to characters: which encoding a file is in, decided by its content."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress

from ..errors import WordlabError
from .report import Log

CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")

_BOMS = {
    "UTF-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "UTF-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
# Windows-1252 is Latin-1 with other characters from 0x80 to 0x9f.
_WINDOWS = "".join(bytes([b]).decode("cp1252", "ignore") or chr(b) for b in range(256))
_SIGN = rb"[\x81-\x84\x86-\x89\x8b\x8d-\x90\x98\x9b\x9d\xa2\xa4-\xa6\xa8\xb1\xb3\xb6\xb9\xbc\xbe]"
_NOT_WESTERN = re.compile(
    rb"[\x80-\xff]{4,}|(?<![A-Za-z])[\xc0-\xff]{3}(?![A-Za-z])"  # runs of accented letters
    rb"|(?<=[a-z])%b|%b(?=[a-z])|(?<=[A-Za-z])[\x8a\x9f](?=[a-z])" % (_SIGN, _SIGN)  # ‡ or Š inside
)
# The start of a UTF-8 character, at the very end. No Western word ends that way: "cafÃ".
_CUT = re.compile(rb"(?:[^A-Z\xc0-\xde][\xc2-\xde]|[\xe0-\xf4][\x80-\xbf]{1,2})\Z")
_PLAIN = {
    "": "\ufeff\u200b\u200e\u200f\u2060\xad",
    "\n": "\x0b\x0c\x85\u2028\u2029",
    " ": "\xa0\u2009\u202f",
}


def checked(encoding: str | None) -> str | None:
    """The `encoding=` argument, if Python knows it."""
    try:
        b"a".decode("ascii" if encoding is None else encoding, "replace")
    except (LookupError, TypeError, ValueError):
        raise WordlabError(f'encoding must be a name like "cp1251", not {encoding!r}.') from None
    return encoding


def recoder(head: bytes, log: Log) -> Callable[[bytes], bytes]:
    """A function that drops the BOM from a file's blocks, and turns UTF-16 or UTF-32 into UTF-8."""
    wide = next((name for name, marks in _BOMS.items() if head.startswith(marks)), None)
    if wide := wide or _unmarked_utf16(head[:2000]):
        log.detected.append(wide)
        decoder = codecs.getincrementaldecoder(wide)()
        return lambda block: decoder.decode(block, final=not block).encode()
    if head.startswith(codecs.BOM_UTF8):
        log.detected.append("BOM")
    return lambda block: block.removeprefix(codecs.BOM_UTF8) if block is head else block


def _unmarked_utf16(head: bytes) -> str | None:
    name = "UTF-16-LE" if head[1::2].count(0) > head[::2].count(0) else "UTF-16-BE"
    with suppress(UnicodeDecodeError):
        text = head.decode(name)
        has_lines = b"\0" in head and text.count("\n") + text.count("\r") > 1
        if (text.isascii() or has_lines) and "".join(text.split()).isprintable():
            return name
    return None


def decode(pieces: list[bytes], log: Log, encoding: str | None) -> list[str]:
    """Lines or keys as UTF-8 or, failing that, as `encoding` or Windows-1252. Damage is U+FFFD."""
    texts = [piece.decode(errors="replace") for piece in pieces]
    broken = [i for i, text in enumerate(texts) if "\ufffd" in text and text.encode() != pieces[i]]
    if broken and encoding:
        log.detected.append(encoding)
        return [piece.decode(encoding, "replace") for piece in pieces]
    sound = len(pieces) - len(broken) - sum(map(bytes.isascii, pieces))  # with accents, in UTF-8
    if sum(not _CUT.search(pieces[i][-3:]) for i in broken) <= sound:
        _note_utf8(log)
        return texts
    sample = b"\n".join(pieces[i] for i in broken[:5000])[: 2**20]
    if 5 * sum(map(len, _NOT_WESTERN.findall(sample))) > sum(byte > 127 for byte in sample):
        raise log.error("encoding")
    log.detected.append("Windows-1252 mixed with UTF-8" if sound else "Windows-1252")
    for i in broken:
        texts[i] = codecs.charmap_decode(pieces[i], "strict", _WINDOWS)[0]
    return texts


def _note_utf8(log: Log) -> None:
    if not any(name.startswith("UTF") for name in log.detected):  # UTF-16 is UTF-8 by now
        log.detected.append("UTF-8")


def decode_text(data: bytes, log: Log, encoding: str | None) -> str:
    """Decode, and undo what editors do: "Ã©" for "é", invisible characters, unusual spaces."""
    try:
        text = data.decode()
        _note_utf8(log)
    except UnicodeDecodeError:  # line by line, so that one stray byte costs one word
        text = "\n".join(decode(data.split(b"\n"), log, encoding))
    if "Ã" in text:
        with suppress(UnicodeError):
            text = codecs.charmap_encode(text, "strict", codecs.charmap_build(_WINDOWS))[0].decode()
            log.detected.append("encoded twice")
    if any(space in text for space in _PLAIN[" "]):
        text = re.sub(r"[\xa0\u2009\u202f](?<=\d.)(?=\d{3})", "", text)  # 12 345 is one number
    for plain, unusual in _PLAIN.items():
        for character in unusual:
            text = text.replace(character, plain)
    if "```" in text:  # pasted from a web page or a chat
        text = re.sub(r"(?m)^```\w*$", "", text)
    if (damage := text.find("\ufffd")) >= 0:
        line = text.count("\n", 0, damage) + 1
        log.notes.append(f"the first character that cannot be read is on line {line}")
    return text
