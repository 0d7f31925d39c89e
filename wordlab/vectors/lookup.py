"""From a word as someone types it to a row of the matrix."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NoReturn

from .. import bundled
from ..arguments import check_type
from ..errors import UnknownWord
from ..i18n import _
from ..text import closest, fold, is_letters

_TAGGED = re.compile(r"(.+)_([A-Za-z]{1,5})")


@dataclass(frozen=True)
class Vocabulary:
    """The words that some vectors know. Only the bundled ones have the fields after `avoid`."""

    answers: list[str]  # the keys of the first rows
    language: str | None
    avoid: frozenset[str]  # folded, besides the language's own
    clue_only: Sequence[str] = ()  # the keys of the other rows
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # autocar: autobus
    forms: Mapping[str, str] = field(default_factory=dict)  # chevaux: cheval
    targets: Sequence[str] = ()
    unknown: frozenset[str] = frozenset()  # not to be read with other accents: romã is not Roma

    @cached_property
    def keys(self) -> list[str]:
        return [*self.answers, *self.clue_only]

    @cached_property
    def untagged(self) -> dict[str, str]:
        """Such as {"chat_n": "chat"}, if most keys end in one of a few part-of-speech tags."""
        sample = self.answers[:2000]
        tags = [match[2] for key in sample if (match := _TAGGED.fullmatch(key))]
        if 2 * len(tags) <= len(sample) or len(set(tags)) > 50:
            return {}
        return {key: match[1] for key in self.answers if (match := _TAGGED.fullmatch(key))}

    @cached_property
    def hidden(self) -> list[int]:
        """The rows that are never given as answers. With no language, only those of `avoid`."""
        avoid = self.avoid | bundled.word_set("avoid.txt", self.language)
        words = map(self.bare, self.answers) if avoid else ()
        return [row for row, word in enumerate(words) if fold(word) in avoid]

    @property
    def languages(self) -> Sequence[str]:
        """The bundled language of these words. Failing that, they might be in any."""
        return [self.language] if self.language in bundled.LANGUAGES else bundled.LANGUAGES

    def is_polite(self, word: str) -> bool:
        """May wordlab offer `word` unasked, as a target, a clue or a correction?"""
        parts = {fold(word), *fold(word).split("-")}
        offensive = bundled.word_set("avoid.txt", *self.languages)
        return parts.isdisjoint(offensive) and parts.isdisjoint(self.avoid)

    def bare(self, key: str) -> str:
        return self.untagged.get(key, key)

    def find(self, word: str) -> str | None:
        """The known spelling of `word`: as given, in lower case, or with other accents."""
        check_type("word", word, str, '"chat"')
        word = unicodedata.normalize("NFC", word.strip())
        for known in (self._rows, self.forms, self.stand_ins):
            for spelling in (word, word.lower()):
                if spelling in known:
                    return spelling
        return None if word.lower() in self.unknown else self._by_folding.get(fold(word))

    def spelling(self, word: str) -> str:
        """Like `find`, but an unknown word is an error."""
        if isinstance(word, str) and word in self._rows:
            return word
        return self.find(word) or self._refuse(word)

    def row(self, word: str) -> int:
        """The row of `word`, or of the word whose vector it takes."""
        word = self.spelling(word)
        return self._rows[self.forms.get(word) or self.stand_ins.get(word, word)]

    def own_rows(self, words: Sequence[str]) -> list[int]:
        """The answers that are these very words, under any tag. A stand-in for one is not."""
        rows = [self._rows[word] for word in map(self.spelling, words) if word in self._rows]
        rows = [row for row in rows if row < len(self.answers)]
        if not self.untagged:
            return rows
        return [same for row in rows for same in self._rows_by_word[self.bare(self.keys[row])]]

    def _refuse(self, word: str) -> NoReturn:
        words = list(dict.fromkeys(map(self.bare, self.answers)))
        if suggestions := list(filter(self.is_polite, closest(word.lower(), words))):
            raise UnknownWord(word, suggestions)
        sample = words[:: max(1, len(words) // 20)]
        odd = [key for key in sample if not is_letters(key.replace("-", ""))]
        if 2 * len(odd) > len(sample):
            cause = _(
                "{word!r} is not among these keys, which look like {keys}.", word=word, keys=odd[:3]
            )
            raise UnknownWord(word, cause=cause)
        raise UnknownWord(word)

    @cached_property
    def _rows(self) -> dict[str, int]:
        rows = {key: row for row, key in enumerate(self.keys)}
        for key, word in self.untagged.items():
            rows.setdefault(word, rows[key])
        return rows

    @cached_property
    def _rows_by_word(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, key in enumerate(self.answers):
            rows.setdefault(self.bare(key), []).append(row)
        return rows

    @cached_property
    def _by_folding(self) -> dict[str, str]:
        """Each folded word's most frequent spelling."""
        return {fold(word): word for word in reversed([*self._rows, *self.forms, *self.stand_ins])}
