"""Try a notebook before it is translated: python -m tools.translations.pseudo NOTEBOOK LANGUAGE

It is run with an accent on each vowel of each text and message. In fr or pt, any English that is
left has escaped the catalogues. In en, every number must stay, or a text is also used as data.
"""

import gettext
import re
import sys
from pathlib import Path
from typing import Any

from wordlab import i18n
from wordlab_kit.editions.notebooks import Notebook, read_notebook
from wordlab_kit.editions.translation import translated_by

from .compare import CODE
from .editions import other_results, watched
from .english import english_in

# Fields, code spans, formulas, tags, links, escapes and the f of an f-string are left alone.
_VOWEL = re.compile(
    CODE.pattern + r"|\{[^{}]*\}|\$[^$]+\$|</?\w+>|\]\([^)]*\)|\\.|([aeiouy])", re.S | re.I
)
_ACCENTED = str.maketrans("aeiouyAEIOUY", "àéîöüÿÀÉÎÖÜŸ")


def accented(text: str) -> str:
    return _VOWEL.sub(lambda found: found[1].translate(_ACCENTED) if found[1] else found[0], text)


class Accents(gettext.NullTranslations):
    def gettext(self, message: str) -> str:
        return accented(message)

    def ngettext(self, singular: str, plural: str, n: int) -> str:
        return accented(singular if n == 1 else plural)


def load_ipython_extension(shell: Any) -> None:
    vars(i18n)["_messages"] = lambda code: Accents()
    i18n._NUMBER_MARKS["en"] = i18n._NUMBER_MARKS["fr"]


def faults_of(source: Notebook, language: str) -> list[str]:
    edition = watched(translated_by(accented, source, language), "tools.translations.pseudo")
    if language == "en":
        return list(other_results(source, edition, same_words=True))
    return [*other_results(source, edition), *english_in(edition, language, [])]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit("\n".join(faults_of(read_notebook(Path(sys.argv[1])), sys.argv[2])) or 0)
