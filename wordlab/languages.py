"""Naming a language: that of some words, and that of the messages."""

import re
import warnings

from . import bundled, i18n
from .arguments import check_choice, check_type
from .i18n import _
from .text import fold

_OTHER_NAMES = {
    "fr": "fra fre french francais frances",
    "pt": "por portuguese portugais portugues",
    "en": "eng english anglais ingles",
}


def use_language(code: str) -> None:
    """From now on, every message is in this language, and new panels start in it."""
    check_choice(_("The language"), code, i18n.LANGUAGE_NAMES)
    i18n.language = code


def language_code(language: str | None, *, warn: bool = True) -> str | None:
    """The bundled language that "FR", "fr-CA" or "french" means. Any other comes back as it is."""
    if language is None:
        return None
    check_type("language", language, str, '"fr"')
    name = re.split(r"[-_ ]", fold(language).strip())[0]
    for code in bundled.LANGUAGES:
        if name == code or name in _OTHER_NAMES.get(code, "").split():
            return code
    if warn:
        message = _(
            "wordlab knows offensive words in {known}, not in {language!r}, so none is filtered. "
            "Give your own list, as avoid=.",
            known=bundled.LANGUAGES,
            language=language,
        )
        warnings.warn(message, stacklevel=3)
    return language
