"""Where the bundled data and notebooks are, in a checkout or in an installed wheel."""

import gzip
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .errors import BadFile

LANGUAGES = ("fr", "pt", "en")


def locate(*parts: str) -> Path:
    """The path of a bundled file or folder, such as `locate("data", "fr", "words.txt.gz")`."""
    package = Path(__file__).resolve().parent
    for root in (package, package.parent):
        if (path := root.joinpath(*parts)).exists():
            return path
    raise BadFile(
        "/".join(parts),
        "this bundled file is missing",
        "Install wordlab again, or restore the file with git",
    )


def lines(language: str, name: str) -> list[str]:
    """The lines of one of a language's text files, without its leading # comments."""
    raw = locate("data", language, name).read_bytes()
    found = (gzip.decompress(raw) if name.endswith(".gz") else raw).decode().splitlines()
    return found[next(i for i, line in enumerate(found) if not line.startswith("#")) :]


@cache
def word_set(name: str, *languages: str | None) -> frozenset[str]:
    """The words of a list such as "avoid.txt", for those of `languages` that are bundled."""
    return frozenset(word for code in languages if code in LANGUAGES for word in lines(code, name))


class WordList(NamedTuple):
    ranked: list[str]  # most frequent first
    unranked: list[str]  # of no known frequency


def word_list(language: str, *, play: bool = False) -> WordList:
    """A language's spellings: those that the chapters study, or the list made for play."""
    entries = lines(language, "words.txt.gz")
    gap = entries.index("")
    return WordList(entries[:gap], entries[gap + 1 :])
