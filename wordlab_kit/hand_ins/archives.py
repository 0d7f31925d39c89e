"""The files of a folder or a zip. A zip is read in memory, so none of its paths is ever opened."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from wordlab.errors import WordlabError, reason_of
from wordlab.i18n import _

from .ledger import FEEDBACK, MARKS_LEDGER

FILE_MB = 50  # of one file, and of all that is in one student's own zip
TOTAL_MB = 2000
FILES = 50_000
_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "venv", "node_modules"}
_NOTEBOOK = re.compile(r"\.ipynb( ?\(\d+\))?(\.json|\.txt)?$", re.I)  # as browsers save them


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its path. A zip within is like a folder
    content: bytes = b""
    problem: str = ""  # why it cannot be read

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return bool(_NOTEBOOK.search(self.parts[-1]))

    @property
    def is_code(self) -> bool:
        return self.is_notebook or self.parts[-1].lower().endswith(".py")


def read_files(source: Path) -> list[File]:
    """All the files of a folder or a zip, or the one file that `source` is."""
    if source.is_dir():
        found = _in_folder(source)
    elif not source.exists():
        raise WordlabError(_("There is no folder or zip called {path}.", path=source))
    elif _is_zip(source.name):
        found = _in_download(source)
    else:
        found = iter([_read((source.name,), partial(_open, source))])
    files = _within(TOTAL_MB, (inner for file in found for inner in _unpacked(file)))
    return sorted(files, key=lambda file: file.parts)


def stem_of(name: str) -> str:
    """A file's name without its ending, which for a notebook may be a double one."""
    return _NOTEBOOK.sub("", name) if _NOTEBOOK.search(name) else os.path.splitext(name)[0]


def _in_folder(top: Path) -> Iterator[File]:
    walked: set[str] = set()
    for folder, folders, names in os.walk(top, onerror=_raise, followlinks=True):
        real = os.path.realpath(folder)
        if real in walked or (MARKS_LEDGER in names and walked):  # a loop of links, or our output
            folders.clear()
            continue
        walked.add(real)
        names = [name for name in names if name != FEEDBACK or MARKS_LEDGER not in names]
        folders[:] = [name for name in folders if not _is_clutter(name)]
        for path in (Path(folder, name) for name in names if not _is_clutter(name)):
            yield _read(path.relative_to(top).parts, partial(_open, path))


def _in_download(path: Path) -> Iterator[File]:
    try:
        with path.open("rb") as stream:
            yield from _in_zip(stream)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
        raise WordlabError(_("{path} is not a whole zip. Download it again.", path=path)) from None


def _in_zip(stream: IO[bytes]) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(stream, metadata_encoding="utf-8")  # macOS does not say so
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(stream)
    for member in archive.infolist():
        parts = tuple(part for part in re.split(r"[/\\]", member.filename) if part.strip("."))
        if parts and not member.filename.endswith(("/", "\\")) and not any(map(_is_clutter, parts)):
            yield _read(parts, partial(archive.open, member))


def _unpacked(file: File) -> list[File]:
    """What is in a student's own zip. If that is bad, it costs only that student."""
    if file.problem or not _is_zip(file.parts[-1]):
        return [file]
    try:
        members = _within(FILE_MB, _in_zip(io.BytesIO(file.content)))
    except WordlabError:
        return [File(file.parts, problem=_too_large())]
    except Exception:  # zipfile has many errors
        return [File(file.parts, problem=_("It is not a whole zip."))]
    return [replace(member, parts=file.parts + member.parts) for member in members] or [file]


def _read(parts: tuple[str, ...], opened: Callable[[], IO[bytes]]) -> File:
    try:
        with opened() as stream:
            content = stream.read(FILE_MB * 10**6 + 1)
    except Exception as error:  # each way of packing has errors of its own
        return File(parts, problem=_("It cannot be read ({why}).", why=reason_of(error)))
    if len(content) > FILE_MB * 10**6:
        return File(parts, problem=_too_large())
    return File(parts, content)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _within(megabytes: int, files: Iterator[File]) -> list[File]:
    kept, size = [], 0
    for file in files:
        kept.append(file)
        size += FILE_MB * 10**6 if file.problem == _too_large() else len(file.content)
        if size > megabytes * 10**6 or len(kept) > FILES:
            raise WordlabError(
                _(
                    "The hand-ins hold over {size:,} MB or {count:,} files. Take the others out.",
                    size=megabytes,
                    count=FILES,
                )
            )
    return kept


def _too_large() -> str:
    return _("It is over {size} MB.", size=FILE_MB)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _raise(error: OSError) -> None:
    raise error
