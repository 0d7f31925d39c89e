"""A user's file as a stream of bytes: opened, unpacked, and checked for being something else."""

import bz2
import gzip
import lzma
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Generator
from contextlib import ExitStack, closing
from os import PathLike
from pathlib import Path
from typing import Any

from .. import limits
from ..errors import BadFile, WordlabError
from . import decoding
from .report import Report

BLOCK = 2**20

_PACKINGS: dict[str, tuple[bytes, Any]] = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh\d(1AY&SY|\x17rE8P)", bz2.open),
    "xz": (rb"\xfd7zXZ", lzma.open),
}
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError)
_EXPORT = "Save it as plain text or CSV, in UTF-8"
_FASTTEXT = "Load the .vec file that is published with it"
# How a file starts, what it is then, and what to do about it.
_STRANGERS = [
    (rb"\xba\x16O/", "a fastText model, not a file of vectors", _FASTTEXT),
    (rb"(?s)(?:[^\0].\0\0){2}(?:..\0\0){4}([\1-\3]\0\0\0){2}", "an old fastText model", _FASTTEXT),
    (
        rb"\x80[\x02-\x05]|\([dl]p\d+\n|ccopy_reg\n",
        "a Python pickle, which wordlab never opens because it can run code",
        "If it is a gensim model that you trust, load it with gensim and call Vectors.from_gensim",
    ),
    (
        rb"version https://git-lfs",
        "a Git LFS pointer, which only stands for the real file",
        'Run "git lfs pull", or use the download button of the page that it came from',
    ),
    (
        rb"(?is)\s*(<!--.{0,2000}?-->\s*)?<(!doctype|html|head|body|\?xml)[\s>]",
        "an HTML or XML page",
        'Download the file itself, with the "Raw" or download link of that page',
    ),
    (rb"\x93NUMPY", "a numpy array, which has no words", "Call Vectors(words, numpy.load(path))"),
    (rb"%PDF-|\{\\rtf|\xd0\xcf\x11\xe0", "a PDF, RTF or Office document", _EXPORT),
    (
        rb"(?s)7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar(\0| +\0)",
        "a tar, 7z, rar or zstd archive",
        "Unpack it, and load the file inside",
    ),
]


class Source:
    """One file being read, and what has been found out about it so far."""

    def __init__(self, path: str | PathLike[str]) -> None:
        if not isinstance(path, str | PathLike):
            raise WordlabError(f'Give a path, such as "words.txt", not {path!r:.60}.')
        self.name = str(path)
        self.unpacked = 0  # bytes read so far
        self.detected: list[str] = []
        self.notes: list[str] = []
        self.aside: Counter[str] = Counter()
        self._examples: dict[str, tuple[str, ...]] = {}

    def bad(self, cause: str, remedy: str, line: int | None = None) -> BadFile:
        return BadFile(self.name, cause, remedy, line=line)

    def set_aside(self, reason: str, entry: str) -> None:
        self.aside[reason] += 1
        if self.aside[reason] <= 3:
            self._examples[reason] = (*self._examples.get(reason, ()), entry[:30])

    def report(self, kept: int) -> Report:
        return Report(
            self.name,
            detected=tuple(self.detected),
            read=kept + self.aside.total(),
            kept=kept,
            set_aside=dict(self.aside),
            examples=self._examples,
            notes=tuple(self.notes),
        )

    def blocks(self) -> Generator[bytes, None, None]:
        """The unpacked content, a block at a time, with no BOM and with UTF-16 made UTF-8."""
        try:
            with ExitStack() as stack:
                stream = self._unpack(stack)
                block = stream.read(BLOCK)
                recode = decoding.recoder(block, self.detected)
                first = recode(block)
                if not first:
                    raise self.bad("it is empty", "Check that it was saved or downloaded in full")
                for start, kind, remedy in _STRANGERS:
                    if re.match(start, first[:4096]):
                        raise self.bad(f"it is {kind}", remedy)
                yield first
                while block:
                    self.unpacked += len(block)
                    block = stream.read(BLOCK)
                    yield recode(block)
        except BadFile:
            raise
        except (zipfile.BadZipFile, *_DAMAGE) as error:
            raise self.bad(f"it is cut short or damaged ({error})", "Get a fresh copy") from None

    def decode(self, pieces: list[bytes]) -> list[str]:
        """Lines or keys as text. One that cannot be read holds U+FFFD."""
        return decoding.decode(pieces, self.name, self.detected)

    def text(self) -> str:
        """The whole of a text file, with plain line ends and no invisible characters."""
        raw = bytearray()
        with closing(self.blocks()) as blocks:
            for block in blocks:
                raw += block
                if len(raw) > limits.UNPACKED_BYTES:
                    raise self._too_big(f"{limits.UNPACKED_BYTES // 2**20} MB")
        if sum(map(raw.count, b"\n,;|\t ")) + raw.count(b"\r") - raw.count(b"\r\n") > limits.CELLS:
            raise self._too_big(f"{limits.CELLS:,} lines and cells")
        data = bytes(raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n").removesuffix(b"\x1a"))
        del raw
        if control := decoding.CONTROL.search(data):
            raise self.bad(
                f"it is binary or damaged, not text (it holds the byte {control[0][0]:#04x})",
                _EXPORT,
                data.count(b"\n", 0, control.start()) + 1,
            )
        try:
            text = self.decode([data])[0] if data.decode() else ""
        except UnicodeDecodeError:
            text = "\n".join(self.decode(data.split(b"\n")))
        text = decoding.tidy(text, self.detected)
        if (damage := text.find("\ufffd")) >= 0:
            line = text.count("\n", 0, damage) + 1
            self.notes.append(f"the first character that cannot be read is on line {line}")
        return text

    def _too_big(self, limit: str) -> BadFile:
        cause = f"once unpacked it is past the limit of {limit}"
        return self.bad(cause, "Check that it is the right file, or keep only its first part")

    def _unpack(self, stack: ExitStack) -> Any:
        try:
            path = Path(self.name).expanduser()
            if path.is_dir():
                raise IsADirectoryError(0, "it is a folder")
            stream: Any = stack.enter_context(path.open("rb"))
        except (OSError, ValueError, RuntimeError) as error:
            remedy = f"Give the path of a file on this computer; the current folder is {Path.cwd()}"
            if self.name.isalpha():
                remedy += '. The bundled languages are "fr", "pt" and "en"'
            cause = f"it cannot be opened ({getattr(error, 'strerror', error)})"
            raise self.bad(cause, remedy) from None
        if stream.peek(4).startswith((b"PK\3\4", b"PK\5\6")):
            stream = stack.enter_context(self._only_member(zipfile.ZipFile(stream)))
            self.detected.append("zip")
        for _ in range(2):  # a download is sometimes compressed twice
            for name, (start, opener) in _PACKINGS.items():
                if re.match(start, stream.peek(10)):
                    stream = stack.enter_context(opener(stream))
                    self.detected.append(name)
                    break
        return stream

    def _only_member(self, archive: zipfile.ZipFile) -> Any:
        names = [n for n in archive.namelist() if not re.search(r"/$|__MACOSX/|\.DS_Store$", n)]
        if {"[Content_Types].xml", "mimetype"} & set(names):
            raise self.bad("it is a spreadsheet or a document (xlsx, docx, ods)", _EXPORT)
        remedy = "Unzip it, and load the file that you want"
        if len(names) != 1:
            raise self.bad(f"this zip holds {len(names)} files, not one: {names[:5]}", remedy)
        member = archive.getinfo(names[0])
        # zipfile unpacks the other methods in one go, however large the result.
        plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if member.flag_bits & 1 or not plain:
            raise self.bad("this zip has a password or an unusual compression", remedy)
        return archive.open(member)
