"""What a command has finished and written, as a file with one JSON value a line."""

import hashlib
import json
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from wordlab.errors import WordlabError
from wordlab.files.writing import is_vacant, write_atomically
from wordlab.i18n import _

MARKS_LEDGER, FEEDBACK = "marking.jsonl", "feedback.zip"  # of `wordlab mark`, and no hand-ins


class Ledger:
    """It stays locked until `close`, so that a second run of the command cannot spoil it."""

    def __init__(self, path: Path, header: bytes) -> None:
        self.entries: list[tuple[str, Any]] = []
        self._file = path.open("a+b")
        try:
            self._read(path, header)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._file.close()

    def add(self, key: str, value: object) -> None:
        self._file.write(b"\n" + json.dumps([key, value]).encode())
        self._file.flush()
        self.entries.append((key, value))

    def secret(self) -> str:
        """A random text, drawn the first time and then kept."""
        if "secret" not in dict(self.entries):
            self.add("secret", secrets.token_hex(8))
        return str(dict(self.entries)["secret"])

    def check_outputs(self, paths: list[Path]) -> None:
        """Refuse, before the work and not after it, the files that `write` could not write."""
        resolved = [path.resolve() for path in paths]
        for path in resolved:
            if not is_vacant(path) and ("wrote", digest(path.read_bytes())) not in self.entries:
                raise _not_ours(path)
            own = path == Path(self._file.name).resolve()
            if own or resolved.count(path) > 1 or not path.parent.is_dir():
                raise WordlabError(
                    _(
                        "Cannot write {path}. Choose another name, in a folder that exists.",
                        path=path,
                    )
                )

    def write(self, path: Path, content: bytes) -> None:
        """Replace a file only if it is just as an earlier `write` left it."""
        self.check_outputs([path])
        self.add("wrote", digest(content))
        write_atomically(path, content)

    def _read(self, path: Path, header: bytes) -> None:
        self._file.seek(0)
        if not _lock(self._file):
            raise WordlabError(
                _("Another run is using {path}. Wait until it ends, or stop it.", path=path)
            )
        first, *lines = self._file.read().splitlines() or [None]  # type: ignore[list-item]
        if first is None:
            self._file.write(header)
            self._file.flush()
        elif first != header:
            raise _not_ours(path)
        for line in lines:
            with suppress(ValueError, TypeError):  # cut short
                key, value = json.loads(line)
                self.entries.append((str(key), value))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _lock(file: IO[bytes]) -> bool:
    """False if another process holds the lock. The system frees it however that one ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # any other error is that of a network drive with no locks
        return not isinstance(error, BlockingIOError | PermissionError)
    return True


def _not_ours(path: Path) -> WordlabError:
    return WordlabError(
        _(
            "{path} was not written by this command, or has been edited. Move or rename it, then "
            "run the command again.",
            path=path,
        )
    )
