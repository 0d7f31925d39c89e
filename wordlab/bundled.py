"""Where the bundled data and notebooks are, in a checkout or in an installed wheel."""

import gzip
import tomllib
from functools import cache
from itertools import dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from . import remote
from .errors import BadFile
from .i18n import _


def locate(*parts: str) -> Path:
    """The path of a bundled file or folder, such as `locate("data", "fr", "words.txt.gz")`."""
    package = Path(__file__).resolve().parent
    remote.fetch_if_listed(package.joinpath(*parts))
    for root in (package, package.parent):
        if (path := root.joinpath(*parts)).exists():
            return path
    raise BadFile(
        "/".join(parts),
        _("this bundled file is missing"),
        _("Install wordlab again, or restore the file with git"),
    )


# A language is a folder of data/ with a word list. Menus show the course's own three first.
_FOLDERS = sorted(path.parent.name for path in locate("data").glob("*/words.txt*"))
LANGUAGES = tuple(dict.fromkeys(["fr", "pt", "en", *_FOLDERS]))


def lines(language: str, name: str) -> list[str]:
    """The lines of one of a language's text files, without its leading # comments."""
    raw = locate("data", language, name).read_bytes()
    found = (gzip.decompress(raw) if name.endswith(".gz") else raw).decode().splitlines()
    return list(dropwhile(lambda line: line.startswith("#"), found))


def optional_lines(language: str | None, name: str) -> list[str]:
    """`lines`, or none if the language is not bundled or does without that file."""
    try:
        return lines(language, name) if language in LANGUAGES else []
    except BadFile:
        return []


@cache
def word_set(name: str, *languages: str | None) -> frozenset[str]:
    """The words of a list such as "avoid.txt", for those of `languages` that have it."""
    return frozenset(word for code in languages for word in optional_lines(code, name))


@cache
def setting(language: str | None, name: str) -> str:
    """An entry of a language's spelling.toml, or "" if it has none."""
    return tomllib.loads("\n".join(optional_lines(language, "spelling.toml"))).get(name, "")


class WordList(NamedTuple):
    ranked: list[str]  # most frequent first
    unranked: list[str]  # of no known frequency

    @classmethod
    def parse(cls, entries: list[str]) -> "WordList":
        """In a file, an empty line ends the ranked words."""
        gap = entries.index("") if "" in entries else len(entries)
        return cls(entries[:gap], entries[gap + 1 :])


def word_list(language: str, *, play: bool) -> WordList:
    """A language's spellings: the source dictionary's, or the list made for play."""
    entries = lines(language, "words.txt.gz")
    if play and (changes := optional_lines(language, "play.txt.gz")):
        source, entries = iter(entries), []
        for change in changes:
            if change.startswith("="):  # "=3" keeps the next three words of the source
                entries += islice(source, int(change[1:]))
            elif change.startswith("-"):  # "-2" drops the next two
                list(islice(source, int(change[1:])))
            else:
                entries.append(change)
    return WordList.parse(entries)
