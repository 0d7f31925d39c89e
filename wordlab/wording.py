"""Every text that a player reads, in each language that has a translation.

A game's refusals are in the refusals.toml of its folder, and those that the games share are in the
one beside this file. Labels and game events are in panels/wording.toml. An entry lists its texts
in the order of LANGUAGE_NAMES.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGE_NAMES = {"en": "English", "fr": "Français", "pt": "Português"}


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """The texts of each "section.name", by language. The files are read on first use."""
    package = Path(__file__).parent
    entries = {}
    for path in [*package.rglob("refusals.toml"), package / "panels" / "wording.toml"]:
        for section, names in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for name, texts in names.items():
                entries[f"{section}.{name}"] = dict(zip(LANGUAGE_NAMES, texts))
    return entries


def text(key: str, language: str = "en") -> str:
    """The one look-up: the text of `key`, in English if it has no translation, or "" if unknown."""
    texts = catalogue().get(key, {})
    return texts.get(language) or texts.get("en", "")


def refusal(code: str, details: Mapping[str, Any], language: str = "en") -> str:
    """The sentence for an error's `code` and `details`. KeyError if the two do not make one.

    An entry named CODE_with_DETAIL is preferred whenever that detail is not empty or zero.

    >>> refusal("unknown_word", {"word": "dgo", "suggestions": ("dog", "do")})
    "'dgo' is not a known word. Did you mean dog, do?"
    """
    keys = [f"refusal.{code}_with_{name}" for name, value in details.items() if value]
    for key in [*keys, f"refusal.{code}"]:
        if template := text(key, language):
            return template.format_map({name: _listed(value) for name, value in details.items()})
    raise KeyError(f"No refusals.toml has an entry {code!r}.")


def _listed(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else value
