"""The one family of errors, and the checks that raise them."""

from collections.abc import Collection, Sequence
from numbers import Integral
from os import PathLike
from typing import Any, Self

from .wording import refusal


class WordlabError(ValueError):
    """Something wordlab was asked cannot be done. The message names the cause and the remedy.

    `code` and `details` say the same as data, so that a panel can word it in its own language.
    """

    def __init__(self, message: str, code: str = "bad_argument", **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.details = details

    @classmethod
    def of(cls, code: str, /, **details: Any) -> Self:
        """The error whose message is the entry `code` of a refusals.toml, filled with `details`."""
        return cls(refusal(code, details), code, **details)

    def __reduce__(self) -> tuple[Any, ...]:
        # Subclasses take other arguments than the message, so unpickling must skip __init__.
        return type(self).__new__, (type(self), *self.args), self.__dict__


class UnknownWord(WordlabError):
    """A word that the list or the vectors do not hold. `suggestions` are the closest that are."""

    def __init__(self, word: str, suggestions: Sequence[str] = (), *, why: str = "") -> None:
        self.word = word
        self.suggestions = tuple(suggestions)
        details = {"word": word, "suggestions": self.suggestions}
        message = refusal("unknown_word", details)
        if why:
            message = message.replace("is not a known word", why)
        super().__init__(message, "unknown_word", **details)


class IllegalMove(WordlabError):
    """A move that the rules refuse. The game is left exactly as it was."""


class BadFile(WordlabError):
    """A file that cannot be read without guessing. `line` counts from 1, or is None."""

    def __init__(
        self, file: str | PathLike[str], cause: str, remedy: str, *, line: int | None = None
    ) -> None:
        self.file, self.line, self.cause, self.remedy = str(file), line, cause, remedy
        place = self.file if line is None else f"{self.file}, line {line}"
        details = {"file": self.file, "line": line, "cause": cause, "remedy": remedy}
        super().__init__(f"{place}: {cause}. {remedy}.", "bad_file", **details)


class Sealed:
    """An object that many games share and that bots can see: an attribute is set once, for good."""

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            self.__delattr__(name)  # which refuses
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        kind = type(self).__name__
        raise AttributeError(f"A {kind}'s {name} cannot be changed. Make a new {kind}.")


def check_int(name: str, value: object, low: int, high: int | None = None) -> int:
    """Return `value` as an int, or raise an error that names the argument and its range."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    code = "too_small" if high is None else "out_of_range"
    raise WordlabError.of(code, name=name, value=value, low=low, high=high)


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Raise an error that lists the choices unless `value` is one of them."""
    if value not in list(choices):
        listed = ", ".join(map(repr, choices))
        raise WordlabError(f"{name} must be one of {listed}, not {value!r}.")


def check_flag(name: str, value: object) -> None:
    """Refuse anything but True and False, since Python would take "no" for True."""
    if value not in (True, False):
        raise WordlabError(f"{name} must be True or False, not {value!r:.60}.")


def check_type(name: str, value: object, kind: type, example: str) -> None:
    """Raise an error that shows a valid `example` unless `value` is a `kind`."""
    if not isinstance(value, kind):
        raise WordlabError(
            f"{name} must be a {kind.__name__}, such as {example}, "
            f"not {type(value).__name__} {value!r:.60}."
        )
