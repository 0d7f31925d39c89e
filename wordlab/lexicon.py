"""A word list: folded words in order of frequency, with their real spellings."""

import unicodedata
import warnings
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any

from . import bundled, limits
from .arguments import check_choice, check_flag, check_int
from .errors import UnknownWord, WordlabError
from .files.frequencies import by_frequency
from .files.losses import DAMAGED, NOT_LETTERS, REPEAT, check_losses
from .files.report import Entries, Log
from .files.source import File, Source
from .files.words import WordSource, read_option, read_words
from .i18n import N_, _, ngettext
from .languages import language_code
from .letter_index import LetterIndex
from .sealed import Sealed
from .text import closest, fold, fold_all, is_letters, kept_letters, lower


class Lexicon(Sealed):
    """The distinct folded words of a list, most frequent first, or else in the order given.

    >>> lex = Lexicon(["Été", "chou", "ete", "abat-jour"])
    >>> list(lex), "ÉTÉ" in lex, lex.spelling("ete")
    (['ete', 'chou'], True, 'été')

    `keep` spares letters from folding. `punctuation="strip"` makes "abat-jour" into "abatjour"
    instead of setting it aside. The words in `avoid` (a list or a file), and the offensive words
    of a bundled `language`, stay playable, but no puzzle, hint or bot offers them. `frequencies`
    orders the words: it is a bundled language, a file, a Counter, or words, most frequent first.
    """

    def __init__(
        self,
        words: Iterable[str] | Entries,
        *,
        keep: str = "",
        punctuation: str = "skip",
        language: str | None = None,
        avoid: WordSource | None = None,
        frequencies: WordSource | None = None,
    ) -> None:
        if isinstance(words, str | bytes | PathLike) or not isinstance(words, Iterable):
            message = _(
                'Lexicon takes a list of words, such as ["lion", "pion"], not {words!r}. '
                "For a language or a file, use Lexicon.load.",
                words=words,
            )
            raise WordlabError(message)
        check_choice("punctuation", punctuation, ("skip", "strip"))
        self.keep = kept_letters(keep)
        self.language = language_code(language, warn=avoid is None)
        if not isinstance(words, Entries):
            words = Entries([], list(words), Log(_("the words given")))
        ranked, unranked, log = words
        if frequencies is not None:
            order = read_option("frequencies", _frequency_order(frequencies), log)
            ranked, unranked = by_frequency(ranked + unranked, order, keep, log)
        self._avoid = words_to_avoid(avoid, keep, log)
        self._spelling: dict[str, str] = {}
        self._other_spellings: dict[str, list[str]] = {}
        self._add(ranked, punctuation == "strip", log)
        self.ranked = len(self._spelling)  # how many of the first words are in order of frequency
        self._add(unranked, punctuation == "strip", log)
        self.words = tuple(self._spelling)
        self.report = log.report(len(self.words))

    def _add(self, entries: list[str], strip: bool, log: Log) -> None:
        spelling = self._spelling
        for entry, word in zip(entries, fold_all(entries, keep=self.keep)):
            if not word.isalpha():
                entry, word = entry.strip(), word.strip()
                if strip:
                    word = "".join(c for c in word if unicodedata.category(c)[0] not in "PZ")
                if not is_letters(word):
                    reason = NOT_LETTERS if entry else N_("empty")
                    log.set_aside(DAMAGED if "\ufffd" in word else reason, entry)
                    continue
            shown = word if entry == word else lower(entry, keep=self.keep)
            if len(word) > limits.WORD_LENGTH:
                log.set_aside(N_("too long to be a word"), entry)
            elif word not in spelling:
                spelling[word] = shown
            else:
                log.set_aside(REPEAT, entry)
                if shown != spelling[word]:
                    self._other_spellings.setdefault(word, []).append(shown)

    @classmethod
    def load(
        cls,
        source: File,
        *,
        keep: str = "",
        punctuation: str = "skip",
        language: str | None = None,
        avoid: WordSource | None = None,
        frequencies: WordSource | None = None,
        play: bool = True,
        column: str | int | None = None,
        rank_by: str | int | None = None,
        separator: str | None = None,
        encoding: str | None = None,
    ) -> "Lexicon":
        """Load "fr", "pt", "en" or a file.

        A language gives its list made for play or, with `play=False`, the source dictionary.

        In a table, `column` holds the words and `rank_by` their frequencies: each is a name, or a
        place from 0. `separator` stands between cells. `encoding` is guessed if not given.
        """
        check_flag("play", play)
        options: dict[str, Any] = {"keep": keep, "avoid": avoid, "frequencies": frequencies}
        if isinstance(source, str) and source in bundled.LANGUAGES:
            check_choice("punctuation", punctuation, ("skip", "strip"))
            if avoid is None and frequencies is None:
                return _shared(source, play, kept_letters(keep))
            return cls(_bundled(source, play), language=source, **options)
        file = Source(source, encoding)
        entries = read_words(file, column, rank_by, separator)
        lexicon = cls(entries, punctuation=punctuation, language=language, **options)
        check_losses(file, len(lexicon))
        return lexicon

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.fold(word) in self._spelling

    def __repr__(self) -> str:
        words = ngettext("{n:,} word", "{n:,} words", len(self))
        language = f" ({self.language})" if self.language else ""
        return _("<Lexicon of {words}>", words=words + language)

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
        self._check_ranked(count)
        ranked = self._entries(self.words[: min(count, self.ranked)])
        log = Log(_("the first words of {source}", source=self.report.source), self.report.files)
        part = Entries(ranked, self._entries(self.words[self.ranked : count]), log)
        return Lexicon(
            part, keep=self.keep, punctuation="strip", language=self.language, avoid=self._avoid
        )

    def _entries(self, words: Iterable[str]) -> list[str]:
        """Every spelling of each of `words`."""
        return [s for w in words for s in (self._spelling[w], *self._other_spellings.get(w, ()))]

    def familiar(self, count: int) -> list[str]:
        """Words fit for a puzzle: the `count` most frequent, or all if the list has no frequencies.

        Words to avoid are left out, and so are a bundled language's abbreviations, such as "mph".
        """
        self._check_ranked(count)
        words = self.words[: min(count, self.ranked)] if self.ranked else self.words
        unfit = self.avoid | bundled.word_set("unfamiliar.txt", self.language)
        return [word for word in words if word not in unfit]

    def _check_ranked(self, count: int) -> None:
        if check_int("count", count, 0) < len(self) and not self.ranked:
            message = _(
                "No frequencies came with {source}, so its first words may not be the commonest, "
                'and puzzles may use rare ones. Add frequencies="counts.txt", where that is any '
                "list with counts, or with the commonest words first.",
                source=self.report.source,
            )
            warnings.warn(message, stacklevel=1)  # one place for every caller, so it shows once

    def has_prefix(self, prefix: str) -> bool:
        """Does some word start with `prefix`?"""
        prefix = self.fold(prefix)
        place = bisect_left(self._sorted, prefix)
        return place < len(self) and self._sorted[place].startswith(prefix)

    @cached_property
    def avoid(self) -> frozenset[str]:
        """The folded words that no puzzle, hint or bot offers."""
        listed = bundled.word_set("avoid.txt", self.language)
        if self.keep and listed:
            listed |= {word for word in self.words if fold(word) in listed}
        return listed | self._avoid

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


def _bundled(language: str, play: bool) -> Entries:
    log = Log(_("the bundled {language} list", language=language))
    return Entries(*bundled.word_list(language, play=play), log)


@lru_cache(maxsize=8)
def _shared(language: str, play: bool, keep: str) -> Lexicon:
    return Lexicon(_bundled(language, play), keep=keep, language=language)


def words_to_avoid(
    avoid: WordSource | None, keep: str = "", log: Log | None = None
) -> frozenset[str]:
    """The folded words of an `avoid=` argument."""
    words = [] if avoid is None else read_option("avoid", avoid, log or Log("avoid"))
    return frozenset(map(str.strip, fold_all(words, keep=keep)))


def _frequency_order(given: Any) -> WordSource:
    """A `frequencies=` argument as a file, or as words with the most frequent first."""
    if isinstance(given, str) and given in bundled.LANGUAGES:
        return bundled.word_list(given, play=True).ranked
    if isinstance(given, Lexicon):
        return given._entries(given.words[: given.ranked or None])
    if isinstance(given, Mapping):
        return [word for word, count in Counter(given).most_common()]
    return given
