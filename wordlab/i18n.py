"""Messages in the user's language, by gettext.

Each message is written in English where it is used, and locales/ holds its translations:

>>> with speaking("fr"):
...     print(_("Roll the die first."))
Lancez d’abord le dé.
"""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from numbers import Real
from pathlib import Path
from string import Formatter
from typing import Any, Self

LANGUAGE_NAMES = {"en": "English", "fr": "Français", "pt": "Português"}
LOCALES = Path(__file__).with_name("locales")
# How the marks of 1,234.5% are written.
_NUMBER_MARKS = {
    "fr": str.maketrans({",": "\u00a0", ".": ",", "%": "\u00a0%"}),
    "pt": str.maketrans({",": ".", ".": ","}),
}

language = "en"  # of every message


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Change the language for a while, as a panel does for its own labels."""
    global language
    before, language = language, code
    try:
        yield
    finally:
        language = before


@cache
def catalogue(path: Path) -> gettext.NullTranslations:
    """The translations of a PO file. A stale entry gives the English, as a broken file does."""
    if path.exists():
        import polib

        with suppress(OSError, ValueError, LookupError):
            return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(path)).to_binary()))
    return gettext.NullTranslations()


@cache
def _messages(code: str) -> gettext.NullTranslations:
    return catalogue(LOCALES / f"{code}.po")


@dataclass
class local:
    """A number that an f-string writes as the user's language does.

    >>> with speaking("pt"):
    ...     print(f"{local(1234.5):,.2f}")
    1.234,50
    """

    number: Any

    def __format__(self, format_spec: str) -> str:
        return LocalFormatter().format_field(self.number, format_spec)


class LocalFormatter(Formatter):
    """`str.format`, with numbers as the language writes them, and tuples as plain lists."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, tuple):
            return ", ".join(map(str, value))
        if isinstance(value, Real):
            return format(value, format_spec).translate(_NUMBER_MARKS.get(language, {}))
        return format(value, format_spec)


class Message(str):
    """A finished text, which remembers the `template` and the `facts` that it was made from."""

    template: str
    facts: dict[str, Any]

    @classmethod
    def of(cls, template: str, facts: dict[str, Any]) -> Self:
        message = cls(LocalFormatter().vformat(template, (), facts))
        message.template, message.facts = template, facts
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)  # another process needs only the text


def _(english: str, /, **facts: Any) -> Message:
    """`english`, translated, with the `facts` in its braces. `_` is the usual name."""
    return _filled(_messages(language).gettext(english), english, facts)


def ngettext(singular: str, plural: str, n: int, /, **facts: Any) -> Message:
    """Like `_`, in the form that suits the number `n`, which is one of the facts."""
    translation = _messages(language).ngettext(singular, plural, n)
    return _filled(translation, singular if n == 1 else plural, {"n": n, **facts})


def N_(english: str) -> str:
    """Marks a text for the translators. It is given to `_` later, when it is shown."""
    return english


def _filled(translation: str, english: str, facts: dict[str, Any]) -> Message:
    """The translation with its facts, or the English if the translator has spoilt a field."""
    with suppress(ValueError, LookupError, TypeError):
        if translation != english and fields(translation) - {"n"} == fields(english) - {"n"}:
            return Message.of(translation, facts)
    return Message.of(english, facts)


def fields(template: str) -> set[str]:
    """The names in its braces."""
    return {name for _text, name, *_rest in Formatter().parse(template) if name is not None}
