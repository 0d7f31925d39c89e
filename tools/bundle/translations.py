"""What small dictionaries say of French and Portuguese words: translations and definitions.

No free dictionary is both large and clean. So each one shares a vote among the translations that
it gives for a word, and a translation that several agree on comes out on top.
"""

import gzip
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .sources import Sources
from .wordnet import Weights, corpora, meaning_name, read_wordnet, shares

Votes = dict[str, Weights]  # for each word, the weight of each of its translations or meanings


class Language(NamedTuple):
    iso_code: str
    wordnets: tuple[str, ...]  # tables among NLTK's corpora
    pivots: dict[str, tuple[str, ...]]  # a third language, and the dictionaries that reach it
    defining: tuple[str, ...]  # dictionaries that define their headwords in this language


WIKTIONARY = "extended_omw/wikt/wn-wikt-{}.tab"
LANGUAGES = {
    "fr": Language(
        "fra",
        (WIKTIONARY.format("fra"),),
        {
            "fin": ("fra-fin", "fin-fra"),
            "pol": ("fra-pol", "pol-fra"),
            "deu": ("fra-deu", "deu-fra"),
            "ita": ("fra-ita",),
            "spa": ("fra-spa",),
        },
        ("fra-deu", "fra-fin", "fra-ita", "fra-pol", "fra-spa"),
    ),
    "pt": Language(
        "por",
        (WIKTIONARY.format("por"), "omw-1.4/por/wn-data-por.tab"),
        {
            "fin": ("fin-por",),
            "pol": ("pol-por",),
            "fra": ("por-fra", "fra-por"),
            "spa": ("por-spa",),
        },
        ("por-fra", "por-spa"),
    ),
}
INTO_ENGLISH = ("deu", "fin", "pol")  # the pivots with a large dictionary. The rest use WordNet
PIVOT_LINK = 0.3  # the weight of a meaning that only a word's translation is known to have
PIVOT_VOTE = 0.7  # going through a third language mixes meanings up
_NOTE = re.compile(r"\(.*?\)|\[.*?\]|<.*?>|^\d+\. | \d+\.$")
_HEADWORD = re.compile(r"(.+?) /.*/(?: <.*>)*")


def _no_votes() -> Votes:
    return defaultdict(lambda: defaultdict(float))


def _tidy(word: str) -> str:
    """One spelling for all the sources: composed accents, and œ where French has it."""
    return re.sub("oe(?=u|il)", "œ", unicodedata.normalize("NFC", word.strip()))


def _entries(sources: Sources, pair: str) -> Iterator[tuple[str, str, bool]]:
    """Each headword with each line of its entry, and whether that line holds translations.

    An entry is a headword with its /sound/, then a line of translations, or numbered lines of
    them. Any other line is a definition or an example.
    """
    path = sources.debian(f"dict-freedict-{pair}") / f"usr/share/dictd/freedict-{pair}.dict.dz"
    headwords: list[str] = []
    first_line = False
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        if match := _HEADWORD.fullmatch(line):
            headwords, first_line = match[1].split(", "), True
        else:
            translates = first_line or bool(re.match(r"\d+\. ", line))
            first_line = False
            yield from ((_tidy(headword), line, translates) for headword in headwords)


def _freedict(sources: Sources, pair: str) -> Iterator[tuple[str, str]]:
    """Each headword with each of its translations."""
    for headword, line, translates in _entries(sources, pair):
        if translates:
            yield from ((headword, _tidy(word)) for word in re.split("[,;]", _NOTE.sub("", line)))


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
            for translation, share in shares(second.get(middle, {})).items():
                votes[word][translation] += weight * share
    return votes


def _english_words(sources: Sources) -> Votes:
    """The English words for each meaning in WordNet, weighted by how often they have that meaning.

    "bat" is a poor word for the animal, since its vector is mostly about sport.
    """
    votes = _no_votes()
    for word, senses in read_wordnet(sources).senses.items():
        for meaning, share in senses.items():
            votes[meaning][word] = share
    return votes


def _links(table: Path) -> Iterator[tuple[str, str]]:
    """Each word and meaning of a table that gives WordNet's meanings words in another language."""
    for line in table.read_text("utf-8").splitlines():
        meaning, kind, word, *_ = line.split("\t")
        if kind.endswith("lemma"):
            yield _tidy(word), meaning_name(*meaning.split("-"))


def _wordnet(table: Path, english_words: Votes) -> Votes:
    votes = _no_votes()
    for word, meaning in _links(table):
        for translation, weight in english_words.get(meaning, {}).items():
            votes[word][translation] += weight
    return votes


def read_meanings(code: str, sources: Sources) -> Votes:
    """The meanings in WordNet that each word, or its translation, is known to have."""
    language = LANGUAGES[code]
    votes = _no_votes()
    for table in language.wordnets:
        for word, meaning in _links(corpora(sources) / table):
            votes[word][meaning] += 1
    for pivot, pairs in language.pivots.items():
        onward = defaultdict(set)
        for word, meaning in _links(corpora(sources) / WIKTIONARY.format(pivot)):
            onward[word].add(meaning)
        for word, middles in _dictionary(sources, language.iso_code, pairs).items():
            for meaning in sorted({m for middle in middles for m in onward[middle]}):
                votes[word][meaning] += PIVOT_LINK
    return {word: dict(weights) for word, weights in votes.items()}


def read_definitions(code: str, sources: Sources) -> dict[str, set[str]]:
    """The words that occur in the definitions of each word."""
    words = defaultdict(set)
    for pair in LANGUAGES[code].defining:
        for headword, line, translates in _entries(sources, pair):
            if not translates:
                words[headword].update(re.findall(r"\w+", _tidy(line.lower())))
    return dict(words)


def read_translations(code: str, sources: Sources, english: dict[str, int]) -> Votes:
    """Each word's translations, among the `english` words (given with their frequency ranks)."""
    language = LANGUAGES[code]
    iso = language.iso_code
    english_words = _english_words(sources)
    voters = [(_dictionary(sources, iso, (f"{iso}-eng", f"eng-{iso}")), 1.0)]
    for table in language.wordnets:
        voters.append((_wordnet(corpora(sources) / table, english_words), 1.0))
    for pivot, pairs in language.pivots.items():
        if pivot in INTO_ENGLISH:
            onward = _dictionary(sources, pivot, (f"{pivot}-eng",))
        else:
            onward = _wordnet(corpora(sources) / WIKTIONARY.format(pivot), english_words)
        voters.append((_through(_dictionary(sources, iso, pairs), onward), PIVOT_VOTE))

    votes = _no_votes()
    for voter, vote in voters:
        for word, translations in voter.items():
            for translation, share in shares(_favour_common(translations, english)).items():
                votes[word][translation] += vote * share
    return {word: dict(weights) for word, weights in votes.items()}


def _favour_common(translations: Weights, english: dict[str, int]) -> Weights:
    """A rare word has a poor vector, so it counts for a little less."""
    return {
        word: weight / (english[word] + 3000) ** 0.25
        for word, weight in translations.items()
        if word in english
    }
