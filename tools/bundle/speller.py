"""What the speller adds to the list for play, and what it takes away.

Most of it rests on one question: is a string too frequent to be only a slip for some other word?
"""

import gzip
import math
import re
from collections import defaultdict
from itertools import islice
from pathlib import Path

from wordlab.bundled import WordList
from wordlab.lexicon import Lexicon
from wordlab.spelling.bigrams import Bigrams
from wordlab.spelling.candidates import NearWords
from wordlab.spelling.channel import Channel
from wordlab.spelling.dictionary import Dictionary, Extras
from wordlab.spelling.slips import CHANGE, DOUBLING, slip_cost
from wordlab.spelling.speller import CLEAR, CLEAR_LETTER, WEAK_HINT
from wordlab.spelling.tokens import plain
from wordlab.text import fold, fold_all

from . import dictionaries, forms
from .files import write_lines
from .play import Judge, reformed
from .sources import Sources

NAMES_FROM_KEYS = 50_000  # names from this far down the model's keys may be suggested
RARE_NAMES_FROM_KEYS = 200_000  # and from this far down, they are left alone
MEANT = 40_000  # how many of the commonest words a string may be a slip for
# Frequencies are wordfreq's: the log10 of the uses in 10**9 words.
SEEN = 1.8  # a rarer string is never accepted
SEEN_SHORT = 3.3  # the same up to four letters
SHORT_WORD = 3.6  # so frequent a short string is an abbreviation or a foreign word: "av", "del"
TRUSTED = 2.0  # a dictionary word that is this frequent is never taken for a slip
FREQUENT = 2.7  # nor is an abbreviation
UNSEEN = 0.7  # the frequency of a word that wordfreq lacks
VARIANT_LEAD = 0.3  # other accents are a variant, if the list's are at most twice as frequent
QUOTED = 3.0  # an English word this frequent turns up in other languages' texts
QUOTED_LEAD = 1.5  # if much rarer there, "the" is English; if not, "experience" lacks an accent
# A string's excess is how many times as frequent it is as slips explain, as a natural logarithm.
ACCEPT_ABOVE = 9.0
TOLERATE_ABOVE = 6.0
REJECT_BELOW = 2.5  # for a rare word of the list
CONTEXT = 4.0  # how much cheaper the word before may make a reading


class SlipFinder:
    """Tells how far slips for the commoner words explain how frequent a string is."""

    def __init__(self, ranked: list[str], judge: Judge) -> None:
        self._judge = judge
        self._spelling = {fold(word): word for word in reversed(ranked[:MEANT])}
        self._near = NearWords(self._spelling)

    def excess(self, typed: str, edits: int) -> float:
        """The excess over the likeliest slip, up to ACCEPT_ABOVE."""
        frequency, least = self._judge.frequency, ACCEPT_ABOVE
        for near, steps in self._near.within(fold(typed), edits).items():
            meant = self._spelling[near]
            lead = math.log(10) * (frequency.get(typed, UNSEEN) - frequency.get(meant, UNSEEN))
            if steps > 0 and lead + DOUBLING * steps < least:
                least = min(least, lead + self._slip_cost(typed, meant))
        return least

    def _slip_cost(self, typed: str, meant: str) -> float:
        """Two slips that make a frequent long string are one habit, as in "greatful"."""
        cost = slip_cost(meant, typed, self._judge.language)
        return min(cost, CHANGE) if len(typed) > 5 else cost


def read_pairs(path: Path) -> list[tuple[str, str, int]]:
    _header, *lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    rows = (line.split("\t") for line in lines)
    return [(before, word, int(count)) for before, word, count in rows]


class Lists:
    """Works out the lists of `wordlab.spelling.dictionary.Extras`."""

    def __init__(self, play: WordList, judge: Judge, labels: dict[str, str], pairs: Path) -> None:
        self._play, self._judge, self._pairs = play, judge, read_pairs(pairs)
        self._labels = {name: words.split() for name, words in labels.items()}
        self.listed = {*play.ranked, *play.unranked}
        self._spellings = defaultdict(list)
        for word in self.listed:
            self._spellings[fold(word)].append(word)
        self._folded = set(self._spellings)
        self._best_place = {fold(word): judge.place(word) for word in reversed(play.ranked)}
        self._finder = SlipFinder(play.ranked, judge)
        self.names = [phrase.replace("_", " ") for phrase in self._labels["phrases"]]
        self.mistakes = [mistake.replace("_", " ") for mistake in self._labels["mistakes"]]
        self.accepted = set(self._labels["accepted"])
        self.tolerated = set(self._labels["tolerated"])

    def add_names(self, sources: Sources, avoid: set[str]) -> None:
        """The model's keys with a capital: trusted if a dictionary has them, or else tolerated."""
        rank = self._judge.rank
        keys = [key for key in islice(rank, RARE_NAMES_FROM_KEYS) if key.istitle()]
        keys = [key for key in keys if key.isalpha() and key.lower() not in self.listed]
        # "Etat" is a slip for the commoner "état", but "Londres" is no slip for the rare "londrès".
        keys = [key for key in keys if rank[key] < self._best_place.get(key.lower(), math.inf)]
        real = dictionaries.in_dictionary(sources, self._judge.language, keys)
        for key in keys:
            if key not in real:
                if rank[key] < rank.get(key.lower(), math.inf):
                    self.tolerated.add(key)
            elif rank[key] < NAMES_FROM_KEYS and fold(key) not in avoid and len(key) > 2:
                self.names.append(key)
            else:
                self.accepted.add(key)

    def add_dictionary_words(self, rare: set[str]) -> None:
        """Those that are in use, and other standard spellings of the list's words."""
        judge = self._judge
        for word in rare | (judge.real - self.listed):
            frequency = judge.frequency.get(word, 0)
            if fold(word) in self._folded:
                # In Portuguese, a missing accent often makes a rare verb, such as "politica".
                if judge.language != "pt" or not word.isascii():
                    self.accepted.add(word)
            elif frequency >= (FREQUENT if word in judge.source else SEEN_SHORT):
                labelled_wrong = word in judge.strays and word not in judge.source and len(word) > 4
                if not labelled_wrong:
                    is_slip = self._finder.excess(word, 1) < REJECT_BELOW
                    (self.tolerated if is_slip else self.accepted).add(word)

    def add_variants(self) -> None:
        """Spellings of the list's words that no dictionary has, but that writers choose."""
        judge = self._judge
        in_use = {*judge.frequency, *judge.source} - self.listed
        for word in in_use:
            rivals = self._spellings.get(fold(word), [])
            usual = max((judge.frequency.get(rival, 0) for rival in rivals), default=math.inf)
            if not word.isascii() and judge.frequency.get(word, 0) > usual - VARIANT_LEAD:
                self.tolerated.add(word)
        if judge.language == "en":
            self.accepted |= self._folded - self.listed  # "cafe"
            self.tolerated |= {word[:-1] for word in self.listed if word.endswith("ing")}  # "goin"
        if judge.language == "pt":  # the spellings of before 2009
            self.tolerated |= {word for word in in_use if reformed(word) in self.listed}

    def add_frequent_strings(self) -> None:
        """What wordfreq finds too often to be a slip: loans, jargon, abbreviations, English."""
        judge = self._judge
        run_together = [*self.names, *(before + word for before, word, _ in self._pairs if before)]
        wrong = self._folded | {re.sub("[' ]", "", word) for word in fold_all(run_together)}
        phrases = NearWords(fold(name).replace(" ", "") for name in self.names if " " in name)
        for word, frequency in judge.frequency.items():
            garbled_phrase = len(word) > 7 and phrases.within(fold(word), 1)  # "derrepente"
            if word.isalpha() and fold(word) not in wrong and not garbled_phrase:
                excess = self._finder.excess(word, 2)
                often = frequency >= (SEEN if len(word) > 4 else SEEN_SHORT)
                if excess >= ACCEPT_ABOVE and often and word not in judge.strays:
                    self.accepted.add(word)
                elif excess >= TOLERATE_ABOVE or (len(word) <= 4 and frequency >= SHORT_WORD):
                    self.tolerated.add(word)
        for word in judge.english - self.listed:
            in_english = judge.english_frequency.get(word, 0)
            if in_english >= QUOTED:
                lead = in_english - judge.frequency.get(word, 0)
                lacks_accents = word in wrong and lead < QUOTED_LEAD
                self.tolerated.add(word.title() if lacks_accents else word)  # "General Motors"

    def at_risk(self, words: set[str]) -> set[str]:
        """Those of `words` that the speller might change. The others need no place in the file."""
        bigrams = Bigrams(self._pairs)
        ranked, unranked = self._play
        lexicon = Lexicon(ranked + unranked, language=self._judge.language, frequencies=ranked)
        channel = Channel(Dictionary(lexicon, bigrams.counts, Extras(self.names)), bigrams)
        found = set()
        for word in words:
            hint = 0 if word.islower() else WEAK_HINT
            limit = CLEAR + CLEAR_LETTER * len(word) - hint + CONTEXT
            if channel.readings(plain(word), None, 1, limit):
                found.add(word)
        return found

    def rejected(self) -> set[str]:
        """The list's very rare words that slips explain."""
        judge = self._judge
        trusted = set(fold_all([*judge.source, *judge.newer, *judge.short]))
        trusted.update(fold(w) for w in self.listed if judge.frequency.get(w, 0) >= TRUSTED)
        trusted.update([word + "s" for word in trusted])
        doubtful = (word for word in self.listed if fold(word) not in trusted)
        return {fold(word) for word in doubtful if self._finder.excess(word, 1) < REJECT_BELOW}


def write(
    folder: Path,
    play: WordList,
    judge: Judge,
    sources: Sources,
    labels: dict[str, str],
    avoid: set[str],
) -> None:
    lists = Lists(play, judge, labels, folder / "pairs.tsv.gz")
    endings = forms.rare_forms(sources, judge.language, lists.listed)
    for part in labels["parts"].split():
        endings[part].add("-")
    write_lines(
        folder / "speller_forms.tsv.gz",
        "Rare words: some endings, a tab, and the stems that take them.",
        forms.lines(endings),
    )
    rare = {stem + ending for stem in endings for ending in endings[stem] if "-" not in ending}
    lists.add_names(sources, avoid)
    lists.add_dictionary_words(rare - lists.listed)
    lists.add_variants()
    lists.add_frequent_strings()
    wrong = {mistake.partition(">")[0] for mistake in lists.mistakes}
    accepted = lists.accepted - wrong
    tolerated = lists.at_risk(lists.tolerated - accepted - wrong)
    # With a capital, a mistake may be a name or a title in English: "Hazard", "Language".
    quoted = wrong & judge.english if judge.language != "en" else set()
    tolerated |= {w.title() for w in wrong if w.title() in lists.tolerated or w in quoted}
    rows = [lists.names, lists.mistakes, *map(sorted, [accepted, tolerated, lists.rejected()])]
    write_lines(
        folder / "speller.tsv.gz",
        "Five lines: names to suggest, mistakes, and accepted, tolerated and rejected words.",
        map("\t".join, rows),
    )
