"""Published prose, on which the speller should change nothing but misprints.

The speller's prices were not set on these works. None of them ships.
"""

import gettext
import html
import re
from pathlib import Path

from tools.bundle.sources import Sources

LENGTH = 200_000  # characters of each work: about 35,000 words


def web_pages(folder: Path) -> str:
    """The paragraphs of a manual, less what is marked as code."""
    pages = "".join(path.read_text("utf-8") for path in sorted(folder.rglob("*.html")))
    paragraphs = "\n".join(re.findall(r"(?s)<p>(.*?)</p>", pages))
    return html.unescape(re.sub(r"(?s)<code.*?</code>|<.*?>", " ", paragraphs))


def dialogue(folder: Path, locale: str) -> str:
    """The story of a game, from its catalogue of translations."""
    with next(folder.rglob(f"{locale}/LC_MESSAGES/*.mo")).open("rb") as file:
        catalogue = vars(gettext.GNUTranslations(file))["_catalog"]
    return re.sub("<.*?>", "", "\n".join(text for key, text in catalogue.items() if key))


def treebank(path: Path) -> str:
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines() if line)
    return " ".join(row[1] for row in rows).replace("' ", "'").replace(" - ", "-")


def brown(paths: list[Path]) -> str:
    return re.sub(r"/\S+", "", "".join(path.read_text("ascii") for path in paths))


def works(sources: Sources, language: str) -> dict[str, str]:
    """A stretch of a few works of different kinds, by name."""
    nltk = sources.conda("nltk_data") / "lib/nltk_data/corpora"
    treebanks = nltk / "universal_treebanks_v20/std"
    game = sources.debian("wesnoth-1.16-utbs")
    if language == "en":
        texts = {
            "Edgeworth": (nltk / "gutenberg/edgeworth-parents.txt").read_text("latin-1"),
            "Brown corpus": brown(sorted(nltk.glob("brown/c[a-r]06"))),
            "Reuters": "".join(p.read_text("latin-1") for p in sorted(nltk.glob("reuters/test/*"))),
            "Wesnoth": dialogue(game, "en_GB"),
            "Debian Reference": web_pages(sources.debian("debian-reference-en")),
        }
    elif language == "fr":
        texts = {
            "treebank": treebank(treebanks / "fr/fr-universal-train.conll")[-LENGTH:],
            "Wesnoth": dialogue(game, "fr"),
            "Maintainers' Guide": web_pages(sources.debian("maint-guide-fr")),
            "Debian Reference": web_pages(sources.debian("debian-reference-fr")),
        }
    else:
        texts = {
            "Machado": (nltk / "machado/romance/marm09.txt").read_text("latin-1"),
            "Genesis": (nltk / "genesis/portuguese.txt").read_text("utf-8"),
            "treebank": treebank(treebanks / "pt-br/pt-br-universal-test.conll"),
            "Wesnoth": dialogue(game, "pt_BR"),
            "Debian Reference": web_pages(sources.debian("debian-reference-pt-br")),
        }
    return {name: text[:LENGTH] for name, text in texts.items()}
