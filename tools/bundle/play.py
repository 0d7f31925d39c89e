"""The list for play: the source dictionary less its strays, plus the real words that it lacks."""

import math
import re
from collections.abc import Iterator
from itertools import groupby

from wordlab.bundled import WordList
from wordlab.text import fold

from . import dictionaries
from .sources import Sources
from .spacy_model import Model
from .words import untie

# Frequencies are powers of ten, so a difference of 0.7 is five times as frequent.
FOREIGN_LEAD = 0.7  # a word that is this much more frequent in English is English
ACCENT_LEAD = 0.7  # a spelling this much rarer than one with accents is that one, typed in haste
NAME_LEAD = 5  # a word that ranks this many times further down than with a capital is a name
SHORT = 3  # up to this length, most dictionary entries that the source lacks are abbreviations

_LETTERS = re.compile(r"[a-z]*[aeiouy][a-z]*")
_NUMERAL = re.compile(r"(?=..)(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_BEFORE_2009 = {"ü": "u", "éi": "ei", "ói": "oi", "ôo": "oo", "êe": "ee"}


def reformed(word: str) -> str:
    """A Portuguese word without the accents that the reform of 2009 took from some words."""
    return re.sub("|".join(_BEFORE_2009), lambda old: _BEFORE_2009[old[0]], word)


class Judge:
    """Decides which words are fit for play, from the sources and the model-labelled lists."""

    def __init__(
        self,
        language: str,
        sources: Sources,
        model: Model,
        source: list[str],
        labels: dict[str, str],
    ) -> None:
        self.language = language
        self.source = set(source)
        self.short, self.strays, self.newer = (
            set(labels[name].split()) for name in ("short", "strays", "newer")
        )
        self.strays |= dictionaries.unit_symbols(sources, language) - self.source - self.short
        self.rank = {key: place for place, key in enumerate(model.rows)}
        self.frequency = dictionaries.frequencies(sources, language)
        self.wordfreq_rank = {word: place for place, word in enumerate(self.frequency)}
        self.english = dictionaries.english_words(sources)
        self.english_frequency = dictionaries.frequencies(sources, "en")
        candidates = {*source, *self.frequency, *filter(str.islower, model.rows)}
        if language == "pt":
            candidates.update(map(reformed, source))
        self.real = dictionaries.in_dictionary(sources, language, candidates)
        self.top_frequency: dict[str, float] = {}  # of the real words with accents, by folding
        for word, frequency in self.frequency.items():
            if word in self.real and not word.isascii():
                self.top_frequency.setdefault(fold(word), frequency)

    def is_fit(self, word: str) -> bool:
        if word in self.short or word in self.newer:
            return True
        folded = fold(word)
        if word in self.strays or len(folded) < SHORT or not word.islower():
            return False
        if not _LETTERS.fullmatch(folded) or _NUMERAL.fullmatch(word):
            return False
        if word in self.source:
            return word in self.real or self._dictionary_missed(word)
        suspect = self._is_name(word) or self._is_english(word) or self._lacks_accents(word)
        return word in self.real and len(folded) > SHORT and not suspect

    def place(self, word: str) -> float:
        """Where `word` goes in the ranking, or infinity if it has no rank."""
        by_model = self.rank.get(word, math.inf)
        if word in self.source:
            return by_model
        by_wordfreq = self.wordfreq_rank.get(word, math.inf)
        if word in self.newer:
            return by_wordfreq
        if self.rank.get(word.title(), math.inf) < by_model:
            return math.inf  # wordfreq ignores case, so its rank is that of the name
        return max(by_model, by_wordfreq)  # a word is familiar only if both sources say so

    def _dictionary_missed(self, word: str) -> bool:
        """Is this word of the source real, although the large dictionary does not have it?"""
        if self.language == "pt":
            before_a_pronoun = word.endswith("mo")  # the "fizemo" of "fizemo-lo"
            if before_a_pronoun or reformed(word) != word or fold(word) in self.real:
                return False
        return word in self.frequency and not self._is_name(word) and not self._is_english(word)

    def _is_name(self, word: str) -> bool:
        as_a_name = self.rank.get(word.title(), math.inf)
        return as_a_name * NAME_LEAD < self.rank.get(word, len(self.rank))

    def _is_english(self, word: str) -> bool:
        lead = self.english_frequency.get(word, 0) - self.frequency.get(word, 0)
        return word in self.english and lead > FOREIGN_LEAD

    def _lacks_accents(self, word: str) -> bool:
        return self.top_frequency.get(word, 0) - self.frequency.get(word, 0) > ACCENT_LEAD


def play_list(source: WordList, judge: Judge) -> WordList:
    """The fit words. Those of the source keep their order, and the others go between them."""
    places: dict[str, float] = {}
    for word in source.ranked:
        # The ranking is the model's, but for "cœur", which was put just before "coeur".
        places[word] = min(judge.place(word), judge.place(untie(word)))
    places |= dict.fromkeys(source.unranked, math.inf)
    for word in sorted({*judge.real, *judge.short, *judge.newer} - judge.source):
        places[word] = judge.place(word)
    if judge.language == "pt":
        for word in source.ranked:
            if (new := reformed(word)) in places and not judge.is_fit(word):
                places[new] = min(places[new], places[word])
    fit = [word for word in places if judge.is_fit(word)]
    ranked = sorted((word for word in fit if places[word] < math.inf), key=places.__getitem__)
    unranked = sorted(set(fit).difference(ranked), key=lambda word: (fold(word), word))
    return WordList(ranked, unranked)


def difference(old: list[str], new: list[str]) -> Iterator[str]:
    """The lines that make `new` from `old`: "=3" keeps three, "-2" drops two, a word is added."""
    for step, run in groupby(_steps(old, new)):
        yield f"{step}{len(list(run))}" if step in ("=", "-") else step


def _steps(old: list[str], new: list[str]) -> Iterator[str]:
    old_places = {word: place for place, word in enumerate(old)}
    done = 0
    for word in new:
        place = old_places.get(word, -1)
        if done <= place < done + 1000:  # a word that has moved far is simply added again
            yield from ["-"] * (place - done)
            yield "="
            done = place + 1
        else:
            yield word
