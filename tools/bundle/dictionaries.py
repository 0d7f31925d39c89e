"""What the sources say about a word: how frequent it is, and whether a dictionary has it."""

import gzip
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

import msgpack

from .sources import Sources
from .words import untie

HUNSPELL = {"fr": ("hunspell-fr-comprehensive", "fr"), "pt": ("hunspell-pt-br", "pt_BR")}
LONG = 7  # a shorter rare word is more often a name or a slip than itself
IN_USE = 1.5  # about 30 uses in 10**9 words


def frequencies(sources: Sources, language: str) -> dict[str, float]:
    """wordfreq's words, most frequent first, each with the log10 of its uses per 10**9 words."""
    path = sources.pypi("wordfreq") / "wordfreq/data" / f"large_{language}.msgpack.gz"
    _header, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))
    return {word: 9 - place / 100 for place, band in enumerate(bands) for word in band}


def english_words(sources: Sources) -> set[str]:
    """The large American and British lists, and the long words of the huge one that are in use."""

    def entries(package: str, name: str) -> set[str]:
        return set((sources.debian(package) / "usr/share/dict" / name).read_text("utf-8").split())

    words = entries("wamerican-large", "american-english-large")
    words |= entries("wbritish-large", "british-english-large")
    frequency = frequencies(sources, "en")
    rare = entries("wamerican-huge", "american-english-huge")
    return words | {w for w in rare if len(w) >= LONG and frequency.get(w, 0) >= IN_USE}


def in_dictionary(sources: Sources, language: str, words: Iterable[str]) -> set[str]:
    """Those of `words` that the language's dictionary accepts, with `oe` standing for `œ` too."""
    words = {word for word in words if word.isalpha()}
    if language not in HUNSPELL:
        return words & english_words(sources)
    package, name = HUNSPELL[language]
    tied = {word.replace("oe", "œ") for word in words} if language == "fr" else set()
    found = _hunspell(sources.debian(package) / "usr/share/hunspell" / name, words | tied)
    return words & (found | set(map(untie, found)))


def unit_symbols(sources: Sources, language: str) -> set[str]:
    """The entries that the French dictionary flags as symbols, such as `kcal`."""
    if language != "fr":
        return set()
    package, name = HUNSPELL[language]
    entries = (sources.debian(package) / "usr/share/hunspell" / f"{name}.dic").read_text("utf-8")
    return {entry.partition("/")[0] for entry in entries.splitlines() if "||" in entry}


def _hunspell(dictionary: Path, words: Iterable[str]) -> set[str]:
    command = ["hunspell", "-G", "-i", "utf-8", "-d", str(dictionary)]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    typed = "\n".join(words)
    return set(
        subprocess.check_output(command, input=typed, encoding="utf-8", env=environment).split()
    )
