"""A user's file as a stream of bytes: opened, unpacked, and checked for being something else."""

import re
import zipfile
from collections.abc import Generator
from contextlib import ExitStack, closing
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from .. import limits
from ..errors import BadFile, WordlabError
from . import decoding
from .report import REPEAT, Log

BLOCK = 2**20
File = str | PathLike[str]

# How a packed file starts, by the module that unpacks it. Not every Python has all three.
_PACKINGS = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh\d(1AY&SY|\x17rE8P)", "lzma": rb"\xfd7zXZ"}
# How files of other kinds start.
_OTHER_FORMATS = {
    "fasttext": rb"\xba\x16O/|(?:[^\0].\0\0){2}(?:..\0\0){4}([\1-\3]\0\0\0){2}",
    "pickle": rb"\x80[\x02-\x05]|\([dl]p\d+\n|ccopy_reg\n",
    "git_lfs": rb"version https://git-lfs",
    "html": rb"(?i)\s*(<!--.{0,2000}?-->\s*)?<(!doctype|html|head|body|\?xml)[\s>]",
    "numpy": rb"\x93NUMPY",
    "document": rb"%PDF-|\{\\rtf|\xd0\xcf\x11\xe0",
    "archive": rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar *\0",
}


class Source(Log):
    """One file being read. `encoding` is what it is written in, if that is not UTF-8."""

    def __init__(self, path: File, encoding: str | None = None) -> None:
        if not isinstance(path, str | PathLike):
            raise WordlabError(f'Give a path, such as "words.txt", not {path!r:.60}.')
        super().__init__(str(path))
        self.encoding = decoding.checked(encoding)
        self.size = self.unpacked = 0  # in bytes: on disk, and read so far

    def blocks(self) -> Generator[bytes, None, None]:
        """The unpacked content, a block at a time, with no BOM and with UTF-16 made UTF-8."""
        try:
            with ExitStack() as stack:
                stream = self._open(stack)
                block = stream.read(BLOCK)
                recode = decoding.recoder(block, self)
                if not (first := recode(block)):
                    raise self.error("empty")
                for kind, start in _OTHER_FORMATS.items():
                    if re.match(start, first[:4096], re.DOTALL):
                        raise self.error(kind)
                yield first
                while block:
                    self.unpacked += len(block)
                    block = stream.read(BLOCK)
                    yield recode(block)
        except (BadFile, MemoryError):
            raise
        except Exception as error:  # each unpacker has errors of its own
            code = "no_unpacker" if isinstance(error, ImportError) else "damaged"
            raise self.error(code, why=error) from None

    def text(self) -> str:
        """The whole of a text file, with plain line ends and no invisible characters."""
        raw, quoted = bytearray(), False
        with closing(self.blocks()) as blocks:
            for block in blocks:
                quoted = quoted or b'"' in block  # with quotes, a line may be only part of a row
                raw += block if quoted or not self.unpacked else self._without_repeats(block)
                if self.unpacked > limits.UNPACKED_BYTES:
                    raise self.error("past_limit", most=limits.UNPACKED_BYTES >> 20, unit="MB")
                if self.size and len(raw) > 4 * BLOCK + limits.EXPANSION * self.size:
                    raise self.error("expands", most=limits.EXPANSION)
        data = bytes(raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n").removesuffix(b"\x1a"))
        del raw
        if sum(map(data.count, b"\n,;|\t ")) > limits.CELLS:
            raise self.error("past_limit", most=limits.CELLS, unit="lines and cells")
        if control := decoding.CONTROL.search(data):
            line = data.count(b"\n", 0, control.start()) + 1
            raise self.error("binary", line, byte=control[0][0])
        return decoding.decode_text(data, self, self.encoding)

    def _without_repeats(self, block: bytes) -> bytes:
        """Each line of `block` once, if most are repeats. The first and the last may be cut."""
        if len(block) < BLOCK or 5 * len(set(start := block[:30_000].splitlines())) > len(start):
            return block
        lines = block.splitlines(keepends=True)
        kept = [lines[0], *dict.fromkeys(lines[1:-1]), lines[-1]]
        self.set_aside(REPEAT, lines[1].decode(errors="replace").strip(), len(lines) - len(kept))
        return b"".join(kept)

    def _open(self, stack: ExitStack) -> Any:
        try:
            path = Path(self.name).expanduser()
            stream: Any = stack.enter_context(path.open("rb"))
        except (OSError, ValueError, RuntimeError) as error:
            why = getattr(error, "strerror", error)
            raise self.error("unopened", why=why, folder=Path.cwd()) from None
        self.files, self.size = (path.resolve(),), path.stat().st_size
        if stream.peek(4).startswith((b"PK\3\4", b"PK\5\6")):
            stream = stack.enter_context(self._only_member(zipfile.ZipFile(stream)))
            self.detected.append("zip")
        for module, start in 2 * list(_PACKINGS.items()):  # a download may be packed twice
            if re.match(start, stream.peek(10)):
                stream = stack.enter_context(import_module(module).open(stream))
                self.detected.append({"bz2": "bzip2", "lzma": "xz"}.get(module, module))
        return stream

    def _only_member(self, archive: zipfile.ZipFile) -> Any:
        names = [n for n in archive.namelist() if not re.search(r"/$|__MACOSX/|\.DS_Store$", n)]
        if {"[Content_Types].xml", "mimetype"} & set(names):
            raise self.error("spreadsheet")
        if len(names) != 1:
            raise self.error("several_files", count=len(names), names=names[:5])
        member = archive.getinfo(names[0])
        # zipfile unpacks the other methods in one go, however large the result.
        plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if member.flag_bits & 1 or not plain:
            raise self.error("unusual_zip")
        return archive.open(member)
