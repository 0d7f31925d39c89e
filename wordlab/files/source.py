"""A user's file: opened, unpacked, and read as bytes or as text."""

import re
import zipfile
from collections.abc import Generator
from contextlib import ExitStack, closing
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from .. import limits
from ..errors import BadFile, WordlabError, reason_of
from ..i18n import _
from .decoding import USUAL, check_encoding, guess_encoding, plain_text
from .other_formats import other_format
from .report import Log

BLOCK = 2**20
File = str | PathLike[str]

# Each packing's name, the module that unpacks it, and how it starts. A Python may lack a module.
_PACKINGS = [
    ("gzip", "gzip", rb"\x1f\x8b"),
    ("bzip2", "bz2", rb"BZh\d(1AY&SY|\x17rE8P)"),
    ("xz", "lzma", rb"\xfd7zXZ"),
]


class Source(Log):
    """One file being read. `option` names the argument that gave it, if it is a second file."""

    def __init__(self, path: File, encoding: str | None = None, option: str = "") -> None:
        if not isinstance(path, str | PathLike):
            message = _('Give a path, such as "words.txt", not {path!r:.60}.', path=path)
            raise WordlabError(message)
        if encoding is not None:
            check_encoding(encoding)
        super().__init__(str(path))
        self.encoding, self.option = encoding, option
        self.size = self.unpacked = 0  # in bytes: on disk, and read so far
        self.is_json = False

    def error(self, cause: str, remedy: str, line: int | None = None) -> BadFile:
        if self.option:
            remedy = _(
                "{remedy}. To give this file options, pass {option}=Lexicon.load(file, ...)",
                remedy=remedy,
                option=self.option,
            )
        return BadFile(self.name, cause, remedy, line=line)

    def blocks(self) -> Generator[bytes, None, None]:
        """The unpacked content, a block at a time."""
        try:
            with ExitStack() as stack:
                stream = self._open(stack)
                block = stream.read(BLOCK)
                if not block:
                    raise self.error(_("it is empty"), _("Check that it was saved in full"))
                if refusal := other_format(block):
                    raise self.error(*refusal)
                while block:
                    self.unpacked += len(block)
                    yield block
                    block = stream.read(BLOCK)
        except (BadFile, MemoryError):
            raise
        except ImportError as error:
            cause = _("this Python cannot unpack it ({why})", why=str(error))
            raise self.error(cause, _("Unpack it, and load the file inside")) from None
        except Exception as error:  # each unpacker has errors of its own
            cause = _("it is cut short or damaged ({why})", why=str(error))
            raise self.error(cause, _("Get a fresh copy")) from None

    def encoding_of(self, data: bytes, among: list[str] = USUAL) -> str:
        """The encoding that the user named, or else the likeliest for `data`."""
        self.encoding = self.encoding or guess_encoding(data, among)
        if self.encoding is None:
            remedy = _('Save it as plain text or CSV, or name its encoding: encoding="utf-8"')
            raise self.error(_("it is binary or damaged, not text"), remedy)
        self.detected.append(self.encoding)
        return self.encoding

    @property
    def is_unicode(self) -> bool:
        """Was it read as Unicode? In the older encodings, a wrong guess gives wrong letters."""
        return str(self.encoding).lower().startswith(("utf", "ascii"))

    def text(self, among: list[str] = USUAL) -> str:
        """The whole of a text file. What cannot be decoded becomes U+FFFD."""
        data = self._content()
        text = plain_text(data.decode(self.encoding_of(data, among), "replace"))
        if refusal := other_format(text[:4096].encode(errors="replace")):  # a page in UTF-16
            raise self.error(*refusal)
        if sum(map(text.count, "\n,;|\t ")) > limits.CELLS:
            cause = _("it is past the limit of {most:,} lines and cells", most=limits.CELLS)
            raise self.error(cause, _("Check that it is the right file, or keep its first part"))
        if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
            cause = _("it is binary or damaged, not text (it holds {sign!r})", sign=control[0])
            line = text.count("\n", 0, control.start()) + 1
            raise self.error(cause, _("Save it as plain text or CSV, in UTF-8"), line)
        if (damage := text.find("\ufffd")) >= 0:
            line = text.count("\n", 0, damage) + 1
            self.notes.append(_("the first damaged character is on line {line}", line=line))
        return text

    def _content(self) -> bytes:
        """All the blocks, unless there are too many."""
        parts = []
        with closing(self.blocks()) as blocks:
            for block in blocks:
                parts.append(block)
                if self.unpacked > limits.UNPACKED_BYTES:
                    most = limits.UNPACKED_BYTES // 2**20
                    cause = _("it is past the limit of {most:,} MB", most=most)
                    remedy = _("Check that it is the right file, or keep its first part")
                    raise self.error(cause, remedy)
                if self.size and self.unpacked > 4 * BLOCK + limits.EXPANSION * self.size:
                    cause = _("it unpacks to over {most} times its size", most=limits.EXPANSION)
                    raise self.error(cause, _("If it is the right file, unpack it first"))
        return b"".join(parts)

    def _open(self, stack: ExitStack) -> Any:
        try:
            path = Path(self.name).expanduser()
            stream: Any = stack.enter_context(path.open("rb"))
        except (OSError, ValueError, RuntimeError) as error:
            cause = _("it cannot be opened ({why})", why=reason_of(error))
            remedy = _(
                "Give the path of a file on this computer (the current folder is {folder}). "
                'The bundled languages are "fr", "pt" and "en"',
                folder=str(Path.cwd()),
            )
            raise self.error(cause, remedy) from None
        self.files, self.size = (path.resolve(),), path.stat().st_size
        if stream.peek(4).startswith((b"PK\3\4", b"PK\5\6")):
            stream = stack.enter_context(self._only_member(zipfile.ZipFile(stream)))
            self.detected.append("zip")
        for name, module, start in 2 * _PACKINGS:  # a download may be packed twice
            if re.match(start, stream.peek(10)):
                stream = stack.enter_context(import_module(module).open(stream))
                self.detected.append(name)
        return stream

    def _only_member(self, archive: zipfile.ZipFile) -> Any:
        names = [n for n in archive.namelist() if not re.search(r"/$|__MACOSX/|\.DS_Store$", n)]
        if {"[Content_Types].xml", "mimetype"} & set(names):
            cause = _("it is a spreadsheet or a document (xlsx, docx, ods)")
            raise self.error(cause, _("Save it as plain text or CSV, in UTF-8"))
        if len(names) != 1:
            cause = _("this zip holds {n} files, not one: {names}", n=len(names), names=names[:5])
            raise self.error(cause, _("Unzip it, and load the file that you want"))
        member = archive.getinfo(names[0])
        has_password = member.flag_bits & 1
        # zipfile unpacks the other methods in one go, however large the result.
        if has_password or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            cause = _("this zip has a password or an unusual compression")
            raise self.error(cause, _("Unzip it, and load the file that you want"))
        return archive.open(member)
