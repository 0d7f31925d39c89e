"""English translations of French and Portuguese words, by a vote among small dictionaries.

No free dictionary is both large and clean. So each one shares a vote among the translations that
it gives for a word, and a translation that several agree on comes out on top.
"""

import gzip
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .sources import Sources

Weights = dict[str, float]
Votes = dict[str, Weights]  # for each word, the weight of each of its translations


class Language(NamedTuple):
    iso_code: str
    wordnets: tuple[str, ...]  # tables among NLTK's corpora
    pivots: dict[str, tuple[str, ...]]  # a third language, and the dictionaries that reach it


LANGUAGES = {
    "fr": Language(
        "fra",
        ("extended_omw/wikt/wn-wikt-fra.tab",),
        {"fin": ("fra-fin", "fin-fra"), "pol": ("fra-pol", "pol-fra")},
    ),
    "pt": Language(
        "por",
        ("extended_omw/wikt/wn-wikt-por.tab", "omw-1.4/por/wn-data-por.tab"),
        {"fin": ("fin-por",), "pol": ("pol-por",)},
    ),
}
PIVOT_VOTE = 0.7  # going through a third language mixes meanings up
_NOTE = re.compile(r"\(.*?\)|\[.*?\]|<.*?>|^\d+\. | \d+\.$")
_HEADWORD = re.compile(r"(.+?) /.*/(?: <.*>)*")


def _no_votes() -> Votes:
    return defaultdict(lambda: defaultdict(float))


def _tidy(word: str) -> str:
    """One spelling for all the sources: composed accents, and œ where French has it."""
    return re.sub("oe(?=u|il)", "œ", unicodedata.normalize("NFC", word.strip()))


def _freedict(sources: Sources, pair: str) -> Iterator[tuple[str, str]]:
    """Each headword with each of its translations.

    An entry is a headword with its /sound/, then a line of translations, or numbered lines of
    them. Any other line is a definition or an example.
    """
    path = sources.debian(f"dict-freedict-{pair}") / f"usr/share/dictd/freedict-{pair}.dict.dz"
    headwords: list[str] = []
    first_line = False
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        if match := _HEADWORD.fullmatch(line):
            headwords, first_line = match[1].split(", "), True
        elif first_line or re.match(r"\d+\. ", line):
            first_line = False
            for translation in re.split("[,;]", _NOTE.sub("", line)):
                yield from ((_tidy(headword), _tidy(translation)) for headword in headwords)


def _dictionary(sources: Sources, language: str, pairs: tuple[str, ...]) -> Votes:
    """The translations of the words of `language`, from dictionaries in either direction."""
    votes = _no_votes()
    for pair in pairs:
        for word, translation in _freedict(sources, pair):
            if not pair.startswith(language):
                word, translation = translation, word
            if word and translation:
                votes[word][translation] += 1
    return votes


def _through(first: Votes, second: Votes) -> Votes:
    votes = _no_votes()
    for word, middles in first.items():
        for middle, weight in middles.items():
            for translation, share in _shares(second.get(middle, {})).items():
                votes[word][translation] += weight * share
    return votes


def _meanings(wordnet: Path) -> Votes:
    """The English words for each meaning in WordNet, weighted by how often they have that meaning.

    "bat" is a poor word for the animal, since its vector is mostly about sport.
    """
    senses = _no_votes()
    for line in (wordnet / "index.sense").read_text("utf-8").splitlines():
        key, offset, place, count = line.split()
        word, _, kind = key.partition("%")
        meaning = f"{offset}-{'nvara'[int(kind[0]) - 1]}"
        senses[word.replace("_", " ")][meaning] += int(count) + 1 / int(place)
    votes = _no_votes()
    for word, meanings in senses.items():
        for meaning, share in _shares(meanings).items():
            votes[meaning][word] = share
    return votes


def _wordnet(table: Path, meanings: Votes) -> Votes:
    """Translations from a table that gives WordNet's meanings their words in another language."""
    votes = _no_votes()
    for line in table.read_text("utf-8").splitlines():
        meaning, kind, word, *_ = line.split("\t")
        if kind.endswith("lemma"):
            for translation, weight in meanings.get(meaning, {}).items():
                votes[_tidy(word)][translation] += weight
    return votes


def _shares(weights: Weights) -> dict[str, float]:
    total = math.fsum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def read_translations(code: str, sources: Sources, english: dict[str, int]) -> Votes:
    """Each word's translations, among the `english` words (given with their frequency ranks)."""
    language = LANGUAGES[code]
    iso = language.iso_code
    corpora = sources.conda("nltk_data") / "lib/nltk_data/corpora"
    meanings = _meanings(corpora / "wordnet")
    voters = [(_dictionary(sources, iso, (f"{iso}-eng", f"eng-{iso}")), 1.0)]
    voters += [(_wordnet(corpora / table, meanings), 1.0) for table in language.wordnets]
    for pivot, pairs in language.pivots.items():
        onward = _dictionary(sources, pivot, (f"{pivot}-eng",))
        voters.append((_through(_dictionary(sources, iso, pairs), onward), PIVOT_VOTE))

    votes = _no_votes()
    for voter, vote in voters:
        for word, translations in voter.items():
            for translation, share in _shares(_favour_common(translations, english)).items():
                votes[word][translation] += vote * share
    return {word: dict(weights) for word, weights in votes.items()}


def _favour_common(translations: Weights, english: dict[str, int]) -> Weights:
    """A rare word has a poor vector, so it counts for a little less."""
    return {
        word: weight / (english[word] + 3000) ** 0.25
        for word, weight in translations.items()
        if word in english
    }
