"""A panel's texts as HTML."""

from typing import Any

from markupsafe import Markup, escape

from ..errors import WordlabError
from ..wording import refusal, text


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
        details = dict(error.details)
        if "low" in details and (label := self._template(details["name"])):
            details["name"] = f"“{label}”"  # the setting's label, not the argument's name
        try:
            return escape(refusal(error.code, details, self.language))
        except KeyError:
            return escape(error)

    def _template(self, key: str) -> str:
        texts = (text(full, self.language) for full in (key, f"{self.section}.{key}", f"all.{key}"))
        return next(filter(None, texts), "")
