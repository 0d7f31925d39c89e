"""The one family of errors."""

import errno
from collections.abc import Sequence
from os import PathLike
from typing import Any

from .i18n import N_, Message, _

# Python has the system's reasons in English only.
_SYSTEM_REASONS = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EEXIST: N_("File exists"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EROFS: N_("Read-only file system"),
    errno.ENAMETOOLONG: N_("File name too long"),
}


class WordlabError(ValueError):
    """Something wordlab was asked cannot be done. The message names the cause and the remedy.

    For a program, `code` says which error it is, and `details` holds the facts of the message.
    """

    def __init__(self, message: str, code: str = "bad_argument", **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.details = message.facts | details if isinstance(message, Message) else details

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses take other arguments than the message, so unpickling must skip __init__.
        return type(self).__new__, (type(self), *self.args), self.__dict__


class UnknownWord(WordlabError):
    """A word that the list or the vectors do not hold. `suggestions` are the closest that are."""

    def __init__(self, word: str, suggestions: Sequence[str] = (), *, cause: str = "") -> None:
        self.word = word
        self.suggestions = tuple(suggestions)
        cause = cause or _("{word!r} is not a known word.", word=word)
        if suggestions:
            remedy = _("Did you mean {suggestions}?", suggestions=self.suggestions)
        else:
            remedy = _("Try another word.")
        details = {"word": word, "suggestions": self.suggestions}
        super().__init__(f"{cause} {remedy}", "unknown_word", **details)


class IllegalMove(WordlabError):
    """A move that the rules refuse. The game is left exactly as it was."""


class BadFile(WordlabError):
    """A file that cannot be read without guessing. `line` counts from 1, or is None."""

    def __init__(
        self, file: str | PathLike[str], cause: str, remedy: str, *, line: int | None = None
    ) -> None:
        self.file, self.line, self.cause, self.remedy = str(file), line, cause, remedy
        facts = {"file": self.file, "line": line, "cause": cause, "remedy": remedy}
        if line is None:
            message = _("{file}: {cause}. {remedy}.", **facts)
        else:
            message = _("{file}, line {line}: {cause}. {remedy}.", **facts)
        super().__init__(message, "bad_file")


def reason_of(error: Exception) -> str:
    """Why a file could not be used, in the user's language if the reason is a usual one."""
    if not isinstance(error, OSError):
        return str(error)
    if error.errno in _SYSTEM_REASONS:
        return _(_SYSTEM_REASONS[error.errno])
    return error.strerror or str(error)
