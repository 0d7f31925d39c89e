"""A word list: folded words in order of frequency, with their real spellings."""

import unicodedata
import warnings
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any

from . import bundled, limits
from .errors import BadFile, UnknownWord, WordlabError, check_choice, check_int, check_type
from .letter_index import LetterIndex
from .readers.report import Report
from .readers.words import read_words
from .text import closest, fold, fold_all, kept_letters

_REPEAT = "same as an earlier word once folded"
_NOT_LETTERS = "not all letters"
_DAMAGED = "damaged, holds U+FFFD"
_TOO_LONG = f"longer than {limits.WORD_LENGTH} letters"
_NOTABLE_LOSS = 0.05  # the share of entries set aside from which a load warns


class Lexicon:
    """The distinct folded words of a list, most frequent first, or else in the order given.

    >>> lex = Lexicon(["Été", "chou", "ete", "abat-jour"])
    >>> list(lex), "ÉTÉ" in lex, lex.spelling("ete")
    (['ete', 'chou'], True, 'été')

    `keep` spares letters from folding. `punctuation="strip"` makes "abat-jour" into "abatjour"
    instead of setting it aside. With a bundled `language`, `avoid` holds that language's offensive
    words, which stay playable but which no puzzle, hint or bot offers.
    """

    def __init__(
        self,
        words: Iterable[str],
        *,
        keep: str = "",
        punctuation: str = "skip",
        language: str | None = None,
    ) -> None:
        if isinstance(words, str | bytes | PathLike) or not isinstance(words, Iterable):
            raise WordlabError(
                f'Lexicon takes a list of words, such as ["lion", "pion"], not {words!r}. '
                "For a language or a file, use Lexicon.load."
            )
        check_choice("punctuation", punctuation, ("skip", "strip"))
        if language is not None:
            check_type("language", language, str, '"fr"')
        self.keep = kept_letters(keep)
        self.language = language
        self.ranked = 0  # how many of the first words are known to be in order of frequency
        self._spelling: dict[str, str] = {}
        self._other_spellings: dict[str, list[str]] = {}
        self.report = self._fill(list(words), punctuation == "strip")
        self.words = tuple(self._spelling)
        self._sealed = True

    def __setattr__(self, name: str, value: object) -> None:
        """One Lexicon serves many games, and bots see it, so once made it cannot be changed."""
        if "_sealed" in vars(self):
            raise AttributeError(f"A Lexicon's {name} cannot be changed. Make a new Lexicon.")
        super().__setattr__(name, value)

    def _fill(self, entries: list[str], strip: bool) -> Report:
        spelling = self._spelling
        aside: dict[str, list[str]] = {}
        for entry, word in zip(entries, fold_all(entries, keep=self.keep)):
            if not word.isalpha():
                entry, word = entry.strip(), word.strip()
                if strip and "\ufffd" not in word:
                    word = "".join(c for c in word if unicodedata.category(c)[0] not in "PZ")
                if not word.isalpha():
                    aside.setdefault(_DAMAGED if "\ufffd" in word else _NOT_LETTERS, []).append(
                        entry
                    )
                    continue
            shown = word if entry == word else unicodedata.normalize("NFC", entry.lower())
            if len(word) > limits.WORD_LENGTH:
                aside.setdefault(_TOO_LONG, []).append(entry)
            elif word in spelling:
                aside.setdefault(_REPEAT, []).append(entry)
                if shown != spelling[word]:
                    self._other_spellings.setdefault(word, []).append(shown)
            else:
                spelling[word] = shown
        return Report(
            "the words given",
            read=len(spelling) + sum(map(len, aside.values())),
            kept=len(spelling),
            set_aside={reason: len(found) for reason, found in aside.items()},
            examples={reason: tuple(e[:30] for e in found[:3]) for reason, found in aside.items()},
        )

    @classmethod
    def load(
        cls,
        source: str | PathLike[str],
        *,
        keep: str = "",
        punctuation: str = "skip",
        language: str | None = None,
        column: str | int | None = None,
        play: bool = False,
    ) -> "Lexicon":
        """Load "fr", "pt", "en" or a file. In a table, `column` says which one holds the words.

        `play=True` gives a bundled language's list for play, and changes nothing for a file.
        """
        check_type("play", play, bool, "True")
        if isinstance(source, str) and source in bundled.LANGUAGES:
            check_choice("punctuation", punctuation, ("skip", "strip"))
            return _bundled(source, kept_letters(keep), play)
        entries, ranked, read = read_words(source, column=column)
        lexicon = cls(entries, keep=keep, punctuation=punctuation, language=language)
        own = lexicon.report
        report = replace(
            read,
            read=own.read + sum(read.set_aside.values()),
            kept=own.kept,
            set_aside={**read.set_aside, **own.set_aside},
            examples={**read.examples, **own.examples},
        )
        _judge(report)
        vars(lexicon).update(ranked=len(lexicon) if ranked else 0, report=report)
        return lexicon

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.fold(word) in self._spelling

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words{f' ({self.language})' if self.language else ''}>"

    def __getstate__(self) -> dict[str, Any]:
        """Leave out what is worked out on demand: it is quicker to rebuild than to send."""
        return {name: value for name, value in vars(self).items() if not hasattr(Lexicon, name)}

    def fold(self, text: str) -> str:
        """Fold `text` the way this list's words were."""
        return fold(text, keep=self.keep).strip()

    def require(self, word: str) -> str:
        """The folded `word`, or UnknownWord with the closest words if it is not in the list."""
        folded = self.fold(word)
        if folded not in self._spelling:
            near = closest(folded, self.words, avoid=self.avoid)
            raise UnknownWord(word, [self._spelling[w] for w in near])
        return folded

    def spelling(self, word: str) -> str:
        """How `word` is really written; its most frequent spelling if it has several."""
        return self._spelling[self.require(word)]

    def spellings(self, word: str) -> list[str]:
        """Every spelling that folds to `word`, most frequent first."""
        word = self.require(word)
        return [self._spelling[word], *dict.fromkeys(self._other_spellings.get(word, ()))]

    def rank(self, word: str) -> int:
        """The place of `word` in the list, from 0."""
        return self._ranks[self.require(word)]

    def common(self, count: int) -> "Lexicon":
        """A Lexicon of the first `count` words."""
        return self._subset(self.words[: check_int("count", count, 0)])

    def familiar(self, count: int) -> list[str]:
        """Words fit for a puzzle: the `count` most frequent, or all if the list has no frequencies.

        Words to avoid are left out, and so are a bundled language's abbreviations, such as "mph".
        """
        check_int("count", count, 0)
        words = self.words[: min(count, self.ranked)] if self.ranked else self.words
        unfit = self.avoid | bundled.word_set("unfamiliar.txt", self.language)
        return [word for word in words if word not in unfit]

    def has_prefix(self, prefix: str) -> bool:
        """Does some word start with `prefix`?"""
        prefix = self.fold(prefix)
        place = bisect_left(self._sorted, prefix)
        return place < len(self) and self._sorted[place].startswith(prefix)

    @cached_property
    def avoid(self) -> frozenset[str]:
        """The folded words that no puzzle, hint or bot offers."""
        listed = bundled.word_set("avoid.txt", self.language)
        if not self.keep or not listed:
            return listed
        return listed | {word for word in self.words if fold(word) in listed}

    @cached_property
    def index(self) -> LetterIndex:
        """The words by the letters that they hold."""
        return LetterIndex(self.words)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.words)

    def _subset(self, words: tuple[str, ...]) -> "Lexicon":
        part = Lexicon((), keep=self.keep, language=self.language)
        source = f"the first words of {self.report.source}"
        vars(part).update(
            words=words,
            ranked=min(self.ranked, len(words)),
            report=Report(source, read=len(words), kept=len(words)),
            _spelling={word: self._spelling[word] for word in words},
            _other_spellings=self._other_spellings,
        )
        return part


@lru_cache(maxsize=8)
def _bundled(language: str, keep: str, play: bool) -> Lexicon:
    ranked, unranked = bundled.word_list(language, play=play)
    lexicon = Lexicon(ranked + unranked, keep=keep, language=language)
    vars(lexicon).update(
        ranked=len(set(fold_all(ranked, keep=keep))),
        report=replace(lexicon.report, source=f"the bundled {language} list"),
    )
    return lexicon


def _judge(report: Report) -> None:
    """Refuse a file that gave no word, and warn about one that lost a notable share."""
    lost = {reason: count for reason, count in report.set_aside.items() if reason != _REPEAT}
    why = "; ".join(
        f"{count:,} {reason}" + "".join(f", such as {e!r}" for e in report.examples[reason][:1])
        for reason, count in lost.items()
        if reason in report.examples
    )
    if _DAMAGED in lost:
        remedy = "Their accents are lost, or encoded unlike the rest: mend them, or get a new copy"
    else:
        remedy = "The letter games take single words, of letters only"
        if any(" " not in entry for entry in report.examples.get(_NOT_LETTERS, ())):
            remedy += '; punctuation="strip" keeps words like abat-jour'
    if not report.kept:
        raise BadFile(report.source, f"it holds no usable word ({why or 'no entry'})", remedy)
    if _DAMAGED in lost or sum(lost.values()) > _NOTABLE_LOSS * report.read:
        warnings.warn(
            f"{report.source}: {sum(lost.values()):,} of {report.read:,} entries were set aside "
            f"({why}). {remedy}.",
            stacklevel=3,
        )
