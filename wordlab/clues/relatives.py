"""Is one word just another form of the other? Its ending says, but for some known look-alikes."""

import tomllib
from collections import defaultdict
from functools import cache
from os.path import commonprefix

from .. import bundled
from ..text import fold


def related(a: str, b: str, language: str | None = None) -> bool:
    """Are the two words forms of one word, or of one family? With no `language`, in any of ours.

    >>> related("cheval", "chevaux"), related("jardin", "jardinier"), related("corn", "corner")
    (True, True, False)
    """
    a, b = sorted((fold(a), fold(b)))
    languages = [language] if language in bundled.LANGUAGES else bundled.LANGUAGES
    if not look_related(a, b, *languages):
        return False
    return f"{a}/{b}" not in bundled.word_set("lookalikes.txt.gz", *languages)


def look_related(a: str, b: str, *languages: str) -> bool:
    """Do two folded words differ only by endings? data/fr/endings.toml explains each kind."""
    short, long = sorted((a, b), key=len)
    endings = _endings(*languages)
    if short == long or short in long.split("-") or f"{a}/{b}" in endings["irregular"]:
        return True
    if a[:1] != b[:1]:  # true of most pairs, so this saves time
        return False
    if len(short) >= 5 and long.startswith(short):
        return True
    for stem in range(len(commonprefix([a, b])), 0, -1):
        pair = f"{a[stem:]}/{b[stem:]}"  # for "cheval" and "chevaux": "l/ux", then "al/aux"
        if pair in endings["plurals"] and len(short) >= 3:
            return True
        if pair in endings["variants"] and stem >= 3:
            return True
        are_suffixes = {a[stem:], b[stem:]} - {""} <= endings["suffixes"]
        if are_suffixes and stem >= (3 if stem == len(short) else 4):
            return True
    doubled = len(short) >= 3 and long.startswith(short + short[-1])  # run, running
    return doubled and long[len(short) + 1 :] in endings["after_doubling"]


@cache
def _endings(*languages: str) -> dict[str, set[str]]:
    """The endings of each kind, with each pair both ways round."""
    endings: dict[str, set[str]] = defaultdict(set)
    for language in languages:
        kinds = tomllib.loads("\n".join(bundled.optional_lines(language, "endings.toml")))
        for kind, text in kinds.items():
            for entry in text.split():
                endings[kind] |= {entry, "/".join(reversed(entry.split("/")))}
    return endings
