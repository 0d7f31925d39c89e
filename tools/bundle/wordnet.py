"""WordNet: the meanings of English words, each with its definition and its links to others."""

import math
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .sources import Sources

Weights = dict[str, float]

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_BROADER = ("@", "@i")
_NARROWER = ("~",)
# Of the same family, a part or a whole, a topic, a similar meaning, a quality.
_RELATED = ("+", "\\", "#p", "%p", "#m", "%m", "#s", "%s", ";c", "&", "=")


class Meaning(NamedTuple):
    words: list[str]
    definition: str
    examples: str
    broader: list[str]  # these three name other meanings, as in "02084071-n"
    narrower: list[str]
    related: list[str]


class WordNet(NamedTuple):
    meanings: dict[str, Meaning]
    senses: dict[str, Weights]  # for each word, the share of its uses that each meaning has


def corpora(sources: Sources) -> Path:
    return sources.conda("nltk_data") / "lib/nltk_data/corpora"


def shares(weights: Weights) -> Weights:
    total = math.fsum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def meaning_name(offset: str, kind: str) -> str:
    return f"{offset}-{kind.replace('s', 'a')}"  # "s" is a kind of adjective


def _meaning(line: str) -> Meaning:
    """Read a line of a data file, which WordNet's page wndb(5) describes."""
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    words = [word.partition("(")[0].replace("_", " ") for word in fields[4:end:2]]
    places = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    links = [(fields[at], meaning_name(fields[at + 1], fields[at + 2])) for at in places]

    def linked(symbols: tuple[str, ...]) -> list[str]:
        return [name for symbol, name in links if symbol in symbols]

    definition, _, examples = gloss.partition('"')
    return Meaning(
        words, definition, examples, linked(_BROADER), linked(_NARROWER), linked(_RELATED)
    )


@cache
def read_wordnet(sources: Sources) -> WordNet:
    folder = corpora(sources) / "wordnet"
    meanings = {}
    for kind, name in _FILES.items():
        for line in (folder / f"data.{name}").read_text("utf-8").splitlines():
            if offset := re.match(r"\d+", line):  # the other lines are the licence
                meanings[meaning_name(offset[0], kind)] = _meaning(line)

    uses: dict[str, Weights] = defaultdict(dict)
    for line in (folder / "index.sense").read_text("utf-8").splitlines():
        key, start, place, count = line.split()
        word, _, code = key.partition("%")
        name = meaning_name(start, "nvars"[int(code[0]) - 1])
        # Most counts are 0, and then the order of the senses is all that is known.
        uses[word.replace("_", " ")][name] = int(count) + 1 / int(place)
    return WordNet(meanings, {word: shares(counts) for word, counts in uses.items()})
