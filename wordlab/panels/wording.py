"""Looks up the panels' labels, rules and messages in wording.toml."""

import tomllib
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from ..errors import WordlabError

_FILE = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))
LANGUAGE_NAMES: dict[str, str] = _FILE.pop("languages")
CATALOGUE: dict[str, list[str]] = {
    f"{section}.{key}": texts for section, keys in _FILE.items() for key, texts in keys.items()
}


class Wording:
    """One panel's wording in one language. A key is looked up in its section, then in "all"."""

    def __init__(self, section: str, language: str) -> None:
        self.section, self.language = section, language

    def __call__(self, key: str, /, **facts: Any) -> Markup:
        """The text as HTML, with `facts` escaped."""
        return Markup(self._template(key)).format(**facts)

    def plain(self, key: str, /, **facts: Any) -> str:
        """The text for a label, which is never read as HTML."""
        return self._template(key).format(**facts)

    def error(self, error: WordlabError) -> Markup:
        """Why a move was refused. An error that only code can cause keeps its own message."""
        key = "did_you_mean" if error.details.get("suggestions") else error.code
        if f"error.{key}" not in CATALOGUE:
            return escape(error)
        facts = {k: ", ".join(v) if isinstance(v, tuple) else v for k, v in error.details.items()}
        if key in ("too_small", "out_of_range") and f"{self.section}.{facts['name']}" in CATALOGUE:
            facts["name"] = self.plain(
                facts["name"]
            )  # the setting's label, not the argument's name
        return self(f"error.{key}", **facts)

    def _template(self, key: str) -> str:
        texts = CATALOGUE.get(key) or CATALOGUE.get(f"{self.section}.{key}")
        return (texts or CATALOGUE[f"all.{key}"])[list(LANGUAGE_NAMES).index(self.language)]
