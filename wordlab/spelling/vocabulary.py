"""Which words the speller leaves alone, and which it may suggest."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .. import bundled
from ..lexicon import Lexicon
from .tokens import plain

COMMON = 20_000  # how many words of the list are searched first
ATTESTED = 3  # a word that the counts hold this often is real, even if no list has it


class Extras(NamedTuple):
    names: Sequence[str] = ()  # to suggest too, most frequent first: "don't", "no one", "London"
    accepted: Sequence[str] = ()  # to leave alone, but never suggest: "numpy"
    rejected: Sequence[str] = ()  # in the list, but more often a slip: "pomes"


class Vocabulary:
    def __init__(self, lexicon: Lexicon, counts: Counter[str], extras: Extras) -> None:
        self._lexicon, self._counts = lexicon, counts
        self._accepted, self._rejected = set(extras.accepted), set(extras.rejected)
        self._names: dict[str, dict[str, int]] = {}  # by folded letters: each name, and its rank
        for place, name in enumerate(extras.names):
            rank = 5_000 + 8 * place if name.isalpha() else 300  # about one word in eight is a name
            self._names.setdefault(re.sub("[' ]", "", lexicon.fold(name)), {})[name] = rank
        # The common words, folded, with their best rank: as a name, in the list or in the counts.
        self.common = {word: min(ranks.values()) for word, ranks in self._names.items()}
        self.common.update(zip(lexicon.words, range(min(COMMON, lexicon.ranked))))
        for rank, (word, _) in enumerate(counts.most_common()):
            word = lexicon.fold(word)
            self.common[word] = min(self.common.get(word, COMMON), 3 * rank)

    def spellings(self, folded: str) -> dict[str, int]:
        """The words and names that fold to `folded` and may be suggested, each with its rank."""
        lexicon = self._lexicon
        ranks: dict[str, int] = {}
        if folded in lexicon.avoid or folded in self._rejected:
            return {}
        if folded in lexicon:
            rank = lexicon.rank(folded)
            if rank >= lexicon.ranked:
                rank = len(lexicon) + 2 * lexicon.ranked  # too rare to have a rank
            for spelling in lexicon.spellings(folded):
                # A rank belongs to the first spelling. The others are taken as half as likely.
                ranks[spelling] = 2 * rank + 10 if ranks else rank
        return ranks | self._names.get(folded, {})

    def knows(self, word: str) -> bool:
        """Is `word` right as it stands? Initials, "don't" and "iPhone" are taken on trust."""
        lexicon = self._lexicon
        typed, folded = plain(word, lexicon.keep), lexicon.fold(word)
        letters = bundled.setting(lexicon.language, "letters")
        foreign = letters and not set(typed) <= set(letters)  # such as "résumé" in English
        if foreign or len(typed) == 1 or "'" in typed or re.search("[a-z][A-Z]", word):
            return True
        listed = lexicon.spellings(word) if word in lexicon and folded not in self._rejected else []
        # A name in lower case has to compete: "media" is "média" more often than "Media".
        names = {} if word.islower() else self._names.get(folded, {})
        if typed in self._accepted or (word[0].isupper() and word.title() in self._accepted):
            return True
        if any(typed == plain(spelling, lexicon.keep) for spelling in (*listed, *names)):
            return True
        lacks_accents = listed and typed == folded  # "Etat" is frequent, and still wrong
        return self._counts[typed] >= ATTESTED and not lacks_accents
