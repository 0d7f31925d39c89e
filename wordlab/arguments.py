"""Checks of what a caller passes, whose errors name the argument and say what would do."""

from collections.abc import Collection
from numbers import Integral

from .errors import WordlabError
from .i18n import _


def check_int(name: str, value: object, low: int, high: int | None = None) -> int:
    """Return `value` as an int, or raise an error that names the argument and its range."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    facts = {"name": name, "value": value, "low": low, "high": high}
    if high is None:
        message = _("{name} must be a whole number of at least {low:,}, not {value!r}.", **facts)
        raise WordlabError(message, "too_small")
    message = _("{name} must be a whole number from {low:,} to {high:,}, not {value!r}.", **facts)
    raise WordlabError(message, "out_of_range")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Raise an error that lists the choices unless `value` is one of them."""
    if value not in list(choices):
        facts = {"name": name, "value": value, "choices": tuple(map(repr, choices))}
        raise WordlabError(_("{name} must be one of {choices}, not {value!r}.", **facts))


def check_flag(name: str, value: object) -> None:
    """Refuse anything but True and False, since Python would take "no" for True."""
    if value not in (True, False):
        message = _("{name} must be True or False, not {value!r:.60}.", name=name, value=value)
        raise WordlabError(message)


def check_type(name: str, value: object, kind: type, example: str) -> None:
    """Raise an error that shows a valid `example` unless `value` is a `kind`."""
    if not isinstance(value, kind):
        message = _(
            "{name} must be a {kind}, such as {example}, not {other_kind} {value!r:.60}.",
            name=name,
            kind=kind.__name__,
            example=example,
            other_kind=type(value).__name__,
            value=value,
        )
        raise WordlabError(message)
