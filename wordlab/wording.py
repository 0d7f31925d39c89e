"""Every text that a player reads, in each language that has a translation.

A game's refusals are in the refusals.toml of its folder, and those that the games share are in the
one beside this file. Labels and game events are in panels/wording.toml. Those files hold the
English, and locales/*/games.po the translations.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from .i18n import translations


@cache
def catalogue() -> dict[str, str]:
    """The English text of each "section.name". The files are read on first use."""
    package = Path(__file__).parent
    entries: dict[str, str] = {}
    for path in [*sorted(package.rglob("refusals.toml")), package / "panels" / "wording.toml"]:
        for section, names in tomllib.loads(path.read_text(encoding="utf-8")).items():
            entries |= {f"{section}.{name}": english for name, english in names.items()}
    return entries


def text(key: str, language: str = "en") -> str:
    """The one look-up: the text of `key`, in English if it has no translation, or "" if unknown."""
    return translations(language, "games").get(key) or catalogue().get(key, "")


def refusal(code: str, details: Mapping[str, Any], language: str = "en") -> str:
    """The sentence for an error's `code` and `details`. KeyError if the two do not make one.

    An entry named CODE_with_DETAIL is preferred whenever that detail is not empty or zero.

    >>> refusal("unknown_word", {"word": "dgo", "suggestions": ("dog", "do")})
    "'dgo' is not a known word. Did you mean dog, do?"
    """
    keys = [f"refusal.{code}_with_{name}" for name, value in details.items() if value]
    for key in [*keys, f"refusal.{code}"]:
        if template := text(key, language):
            return template.format_map(listed(details))
    raise KeyError(f"No refusals.toml has an entry {code!r}.")


def listed(facts: Mapping[str, Any]) -> dict[str, Any]:
    """`facts`, with each tuple written as a list with commas."""
    return {k: ", ".join(map(str, v)) if isinstance(v, tuple) else v for k, v in facts.items()}


class Wording:
    """The texts of one section, such as "pot", in one language and without their HTML tags."""

    def __init__(self, section: str, language: str = "en") -> None:
        self.section, self.language = section, language

    def __call__(self, key: str, /, **facts: Any) -> Any:
        return self.plain(key, **facts)

    def plain(self, key: str, /, **facts: Any) -> str:
        return re.sub(r"</?\w.*?>", "", self.template(key)).format_map(listed(facts))

    def template(self, key: str) -> str:
        """The text of "section.name", or of a name in this section, or else in "all"."""
        keys = (key, f"{self.section}.{key}", f"all.{key}")
        return next(filter(None, (text(full, self.language) for full in keys)), "")

    def why(self, code: str, message: str, **details: Any) -> str:
        """Why something was refused. An error that only code can cause keeps its `message`."""
        if "low" in details and (label := self.plain(details["name"])):
            details["name"] = f"“{label}”"  # the setting's label, not the argument's name
        try:
            return refusal(code, details, self.language)
        except KeyError:
            return message

    def player(self, game: Any, seat: int) -> Any:
        return game.players[seat]
