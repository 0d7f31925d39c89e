"""The words that the speller accepts although the word list lacks them."""

import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from wordlab.text import fold

from .spacy_model import Model
from .words import is_word

ACCEPTED_FROM_KEYS = 200_000  # a rarer word is more often a slip that happens to be a word
SHORT_FROM_KEYS = 30_000  # the same, for four letters. Shorter ones are mostly abbreviations
_REFORMED = {"ü": "u", "éi": "ei", "ói": "oi", "ôo": "oo", "êe": "ee", "î": "i", "û": "u"}


def in_dictionary(dictionary: Path, words: Iterable[str]) -> set[str]:
    """Those of `words` that a hunspell dictionary accepts."""
    command = ["hunspell", "-G", "-i", "utf-8", "-d", str(dictionary)]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    typed = "\n".join(words)
    return set(
        subprocess.check_output(command, input=typed, encoding="utf-8", env=environment).split()
    )


def _reformed(word: str) -> str:
    """The spelling since the French reform of 1990, or the Portuguese one of 2009."""
    return re.sub("|".join(_REFORMED), lambda old: _REFORMED[old[0]], word)


def speller_words(
    model: Model, listed: list[str], extras: list[str], newer: list[str], dictionary: Path
) -> tuple[list[str], list[str]]:
    """The words that it may suggest, most frequent first, and those that it only leaves alone."""
    keys = [key for key in list(model.rows)[:ACCEPTED_FROM_KEYS] if key.isalpha() and is_word(key)]
    real = in_dictionary(dictionary, (key for key in keys if key.islower() or key.istitle()))
    frequent = set(list(model.rows)[:SHORT_FROM_KEYS])
    reformed = set(map(_reformed, listed))
    accented = {fold(word) for word in listed if not word.isascii()}
    joined = [word for word in newer if "'" in word]
    run_together = {word.lower().replace("'", "") for word in joined}

    def is_slip(word: str) -> bool:
        """Is it likelier to be a word with an accent or an apostrophe missed than itself?"""
        plain = word.lower()
        return plain in run_together or (fold(word) in accented and plain not in reformed)

    offered = joined + [
        word
        for word in extras
        if not (word.islower() and word.isascii() and is_slip(word) and word not in real)
        and word.lower() not in run_together
    ]
    accepted = {
        word
        for word in real
        if (word.islower() or word.lower() not in real)
        and not is_slip(word)
        and (len(word) > 4 or not word.isascii() or (len(word) == 4 and word in frequent))
    }
    known = {*listed, *offered}
    return offered, sorted(
        word for word in {*accepted, *newer} if known.isdisjoint({word, word.lower()})
    )
