"""Which words are real, and which the speller may suggest."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .. import bundled
from ..lexicon import Lexicon
from .tokens import plain, rules

ATTESTED = 3  # a word that the counts hold this often is real, even if no list has it
_INNER_CAPITAL = re.compile("[a-z][A-Z]")


class Extras(NamedTuple):
    """What a speller knows besides its word list."""

    names: Sequence[str] = ()  # to suggest too, most frequent first: "don't", "no one", "London"
    mistakes: Sequence[str] = ()  # well-known ones that the prices do not mend: "yatch>yacht"
    accepted: Sequence[str] = ()  # right, but never suggested: "numpy"
    tolerated: Sequence[str] = ()  # perhaps right, so doubted but never changed: "idéia"
    rejected: Sequence[str] = ()  # in the list, but too rare to suggest: "pomes"
    forms: Sequence[str] = ()  # rare words, as endings and their stems: "ou ava\tsapate chapinh"

    @classmethod
    def load(cls, language: str) -> "Extras":
        lists = [line.split("\t") for line in bundled.optional_lines(language, "speller.tsv.gz")]
        return cls(*lists)._replace(forms=bundled.optional_lines(language, "speller_forms.tsv.gz"))


class Spelling(NamedTuple):
    shown: str  # "London"
    plain: str  # "london"
    rank: int


class Dictionary:
    def __init__(self, lexicon: Lexicon, counts: Counter[str], extras: Extras) -> None:
        self.lexicon, self._counts = lexicon, counts
        self._letters = set(bundled.setting(lexicon.language, "letters"))
        self._affixes = rules(bundled.setting(lexicon.language, "affixes"))
        self._accepted, self._tolerated = set(extras.accepted), set(extras.tolerated)
        self._rejected = set(extras.rejected)
        self.mistakes = dict(mistake.split(">") for mistake in extras.mistakes)
        self._endings: dict[str, str] = {}  # that each stem takes: " ou ava ", smaller than a set
        for line in extras.forms:
            endings, stems = line.split("\t")
            self._endings.update(dict.fromkeys(stems.split(" "), f" {endings} "))
        self._names: dict[str, list[Spelling]] = {}  # by their folded letters
        for place, name in enumerate(extras.names):
            rank = 5_000 + 8 * place if name.isalpha() else 300  # about one word in eight is a name
            folded = re.sub("[' ]", "", lexicon.fold(name))
            self._names.setdefault(folded, []).append(Spelling(name, plain(name), rank))
        # Each folded word's rank in the list. One without is very rare, or average if none has one.
        unranked = len(lexicon) + 2 * lexicon.ranked if lexicon.ranked else len(lexicon) // 10
        self._list_ranks = dict.fromkeys(lexicon.words, unranked)
        self._list_ranks.update(zip(lexicon.words, range(lexicon.ranked)))
        # And its best rank: in the list, as a name, or in the counts.
        self.ranks = dict(self._list_ranks)
        others = [(folded, names[0].rank) for folded, names in self._names.items()]
        others += [(lexicon.fold(word), 3 * i) for i, (word, _) in enumerate(counts.most_common())]
        for folded, rank in others:
            self.ranks[folded] = min(rank, self.ranks.get(folded, rank))

    def spellings(self, folded: str) -> list[Spelling]:
        """The words and names that fold to `folded` and may be suggested."""
        if folded in self.lexicon.avoid or folded in self._rejected:
            return []
        found: list[Spelling] = []
        if folded in self._list_ranks:
            rank = self._list_ranks[folded]
            for shown in self.lexicon.spellings(folded):
                # A rank belongs to the first spelling. The others are taken as half as likely.
                found.append(Spelling(shown, plain(shown), 2 * rank + 10 if found else rank))
        return found + self._names.get(folded, [])

    def knows(self, word: str) -> bool:
        """Is `word` right as it stands? Initials, "don't" and "iPhone" are taken on trust."""
        typed = plain(word, self.lexicon.keep)
        folded = self.lexicon.fold(typed)
        foreign = self._letters and not self._letters.issuperset(typed)  # "résumé" in English
        if foreign or len(typed) == 1 or "'" in typed or _INNER_CAPITAL.search(word):
            return True
        if self._among(word, self._accepted):
            return True
        if typed in self._rejected or typed in self.mistakes:
            return False
        listed = self.lexicon.spellings(folded) if folded in self._list_ranks else []
        if typed in map(plain, listed):
            return True
        # A name in lower case has to compete: "media" is "média" more often than "Media".
        if not word.islower() and any(typed == name.plain for name in self._names.get(folded, [])):
            return True
        lacks_accents = listed and typed == folded  # "Etat" is frequent, and still wrong
        return self._counts[typed] >= ATTESTED and not lacks_accents

    def is_rare(self, typed: str) -> bool:
        """Is this unknown word real, although it is so seldom meant that it may be a slip?"""
        return typed in self._rejected or self._is_form(typed)

    def is_derived(self, typed: str) -> bool:
        """Is it a word of the list with a common prefix or suffix, as "unhooped" is?"""
        bases = (pattern.sub(ending, typed) for pattern, ending in self._affixes)
        return any(len(base) > 3 and base != typed and base in self.lexicon for base in bases)

    def tolerates(self, word: str) -> bool:
        return self._among(word, self._tolerated)

    def knows_part(self, word: str) -> bool:
        """Is `word` right beside a hyphen, as both halves of "fazê-las" are?"""
        return self._is_form(plain(word) + "-")

    def _among(self, word: str, words: set[str]) -> bool:
        """A name among `words` counts only for a `word` that has a capital."""
        typed = plain(word, self.lexicon.keep)
        return typed in words or (word[0].isupper() and typed.title() in words)

    def _is_form(self, typed: str) -> bool:
        for cut in range(len(typed) + 1):
            endings = self._endings.get(typed[:cut])
            if endings and f" {typed[cut:]} " in endings:
                return True
        return False
