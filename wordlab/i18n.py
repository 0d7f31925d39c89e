"""Translations. English is the source, and other languages have gettext catalogues in locales."""

from functools import cache
from pathlib import Path
from typing import Any

LANGUAGE_NAMES = {"en": "English", "fr": "Français", "pt": "Português"}
LOCALES = Path(__file__).with_name("locales")
language = "en"  # of the checks' messages, and of a new panel's labels


@cache
def translations(code: str, domain: str) -> dict[str, str]:
    """One catalogue, by English text, or by key for the entries that have one."""
    path = LOCALES / code / f"{domain}.po"
    if not path.exists():
        return {}
    import polib

    entries = polib.pofile(str(path)).translated_entries()
    return {entry.msgctxt or entry.msgid: entry.msgstr for entry in entries}


def _(english: str, /, **facts: Any) -> str:
    """A message in the current language, filled in by str.format. `_` is its usual name."""
    return translations(language, "checks").get(english, english).format(**facts)
