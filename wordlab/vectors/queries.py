"""Words as points in space, and the questions that can be put to them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, islice
from os import PathLike
from typing import Any

import numpy as np

from .. import bundled
from ..arguments import check_choice, check_flag, check_int
from ..errors import WordlabError
from ..files.report import Report
from ..files.vectors import read_vectors
from ..i18n import _, ngettext
from ..languages import language_code
from ..lexicon import words_to_avoid
from ..sealed import Sealed, read_only
from .loading import checked_matrix, checked_words, read_bundled, read_gensim
from .lookup import Vocabulary
from .search import Search, Space, to_unit
from .targets import pick_targets

COMBINES = ("mean", "sum")
_SUMMED_AT_ONCE = 64  # queries: their vectors stay in the processor's cache
Avoid = Iterable[str] | PathLike[str] | None  # some words, or a file of them
Ranking = list[tuple[str, float]]


class Vectors(Sealed):
    """Words as points in space. Row i of `matrix` is the vector of `words[i]`.

    >>> plane = Vectors(["cat", "dog", "car"], [[1, 0.1], [1, 0.2], [0, 1]])
    >>> [word for word, similarity in plane.nearest("cat")]
    ['dog', 'car']

    `words` are the possible answers. The bundled vectors accept many more as clues. No answer is in
    `avoid`, or offensive in a bundled `language`.
    """

    def __init__(
        self,
        words: Iterable[str] | Vocabulary,
        matrix: Any,
        *,
        language: str | None = None,
        avoid: Avoid = None,
        report: Report | None = None,
    ) -> None:
        if not isinstance(words, Vocabulary):
            language = language_code(language, warn=avoid is None)
            words = Vocabulary(checked_words(words), language, words_to_avoid(avoid))
        self.vocabulary = words
        self.words, self.language = words.answers, words.language
        self._all_rows = checked_matrix(words.keys, matrix)
        self.matrix = self._all_rows[: len(self)]
        self.report = report or Report(_("the vectors given"), read=len(self), kept=len(self))

    @classmethod
    def load(
        cls,
        source: str | PathLike[str],
        *,
        limit: int | None = 200_000,
        language: str | None = None,
        avoid: Avoid = None,
        encoding: str | None = None,
        play: bool = False,
    ) -> "Vectors":
        """Load "fr", "pt", "en" or a file, keeping the first `limit` words (None for all).

        `play=True` gives a bundled language's vectors for play, and changes nothing for a file.
        """
        check_flag("play", play)
        if limit is not None:
            check_int("limit", limit, 1)
        if isinstance(source, str) and source in bundled.LANGUAGES:
            return _bundled(source, limit, words_to_avoid(avoid), play)
        words, matrix, report = read_vectors(source, limit=limit, encoding=encoding)
        matrix = read_only(matrix)  # so that it need not be copied
        return cls(words, matrix, language=language, avoid=avoid, report=report)

    @classmethod
    def from_gensim(
        cls, keyed_vectors: Any, *, language: str | None = None, avoid: Avoid = None
    ) -> "Vectors":
        """Take the vectors of a gensim `KeyedVectors`, or of a trained model."""
        words, matrix, report = read_gensim(keyed_vectors)
        return cls(words, matrix, language=language, avoid=avoid, report=report)

    def to_gensim(self) -> Any:
        """A gensim `KeyedVectors` with a copy of `words` and `matrix`."""
        try:
            from gensim.models import KeyedVectors
        except ImportError as error:
            message = _(
                "to_gensim needs gensim ({why}). Install it, which a browser cannot do, or use "
                "vectors.words and .matrix.",
                why=str(error),
            )
            raise WordlabError(message) from error
        keyed = KeyedVectors(self.matrix.shape[1])
        keyed.add_vectors(self.words, self.matrix)
        return keyed

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.vocabulary.find(word) is not None

    def __getitem__(self, word: str) -> np.ndarray:
        return self._all_rows[self.vocabulary.row(word)]

    def __repr__(self) -> str:
        words = ngettext("{n:,} word", "{n:,} words", len(self))
        dimensions = ngettext("{n} dimension", "{n} dimensions", self.matrix.shape[1])
        language = f" ({self.language})" if self.language else ""
        return _(
            "<Vectors of {words} in {dimensions}>", words=words, dimensions=dimensions + language
        )

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the search's tables: they are quicker to rebuild than to send."""
        return {name: value for name, value in vars(self).items() if name != "_space"}

    def key(self, word: str) -> str:
        """The word whose vector `word` gets: itself, another spelling or form, or a stand-in."""
        return self.vocabulary.keys[self.vocabulary.row(word)]

    def stand_in(self, word: str) -> str | None:
        """The word that stands in for `word`, or None if it or its base form has a vector."""
        return self.vocabulary.stand_ins.get(self.vocabulary.spelling(word))

    def can_answer(self, word: str) -> bool:
        """Can `nearest` ever return `word`? Not if it has a stand-in, or is a clue only."""
        return any(row not in self.vocabulary.hidden for row in self.vocabulary.own_rows([word]))

    def bare(self, key: str) -> str:
        """A key as a player says it: "chat" for "chat_n" in a file of tagged keys."""
        return self.vocabulary.bare(key)

    @cached_property
    def targets(self) -> list[str]:
        """Words fit to be guessed: everyday nouns, or for a file frequent lower-case words."""
        return read_only(self.vocabulary.targets or pick_targets(self.vocabulary))

    def nearest(
        self,
        words: str | Sequence[str],
        *,
        k: int = 10,
        metric: str = "cosine",
        combine: str = "mean",
        unit: bool = False,
        exclude_inputs: bool = True,
    ) -> Ranking:
        """The `k` words nearest to the mean or sum of `words`, with their similarity or distance.

        `unit=True` first scales every vector to length 1. Equal scores go to the earlier word.
        """
        return self.nearest_many(
            [words], k=k, metric=metric, combine=combine, unit=unit, exclude_inputs=exclude_inputs
        )[0]

    def nearest_many(
        self,
        queries: Iterable[str | Sequence[str]],
        *,
        k: int = 10,
        metric: str = "cosine",
        combine: str = "mean",
        unit: bool = False,
        exclude_inputs: bool = True,
    ) -> list[Ranking]:
        """`nearest` for each query, several times as fast as a loop."""
        if isinstance(queries, str) or not isinstance(queries, Iterable):
            message = _(
                'nearest_many takes a list of queries, such as [["chat", "os"], ["mer"]]. '
                "For {queries!r}, use nearest.",
                queries=queries,
            )
            raise WordlabError(message)
        lists = [_word_list(query) for query in queries]
        points = self._points(lists, combine, unit)
        return self._rankings(points, lists, exclude_inputs, k, Search(self._space, metric, unit))

    def rank(
        self,
        target: str,
        words: str | Sequence[str],
        *,
        metric: str = "cosine",
        combine: str = "mean",
        unit: bool = False,
    ) -> int:
        """The place of `target`, from 1, in the full ranking that `nearest(words)` begins."""
        words = _word_list(words)
        point = self._points([words], combine, unit)[0]
        banned = self.vocabulary.own_rows(words) + self.vocabulary.hidden
        rows = [row for row in self.vocabulary.own_rows([target]) if row not in banned]
        if not rows:
            message = _(
                "{target!r} is no answer here, so it has no rank. Pick a word of vectors.words "
                "that is not one of the clues.",
                target=target,
            )
            raise WordlabError(message)
        return min(Search(self._space, metric, unit).rank(point, banned, row) for row in rows)

    def analogy(
        self,
        positive: str | Sequence[str],
        negative: str | Sequence[str] = (),
        *,
        k: int = 5,
        exclude_inputs: bool = True,
    ) -> Ranking:
        """The words nearest, by cosine, to the unit vectors of `positive` minus `negative`."""
        plus, minus = _word_list(positive), _word_list(negative)
        if not plus + minus:
            raise WordlabError(_("An analogy needs at least one word."))
        point = self._sums([plus], True) - self._sums([minus], True)
        search = Search(self._space, "cosine", unit=True)
        return self._rankings(point, [plus + minus], exclude_inputs, k, search)[0]

    def _points(self, lists: list[list[str]], combine: str, unit: bool) -> np.ndarray:
        """The mean or the sum of each list of words."""
        check_choice("combine", combine, COMBINES)
        if not all(lists):
            raise WordlabError(_("A query needs at least one word."))
        points = np.empty((len(lists), self.matrix.shape[1]))
        start = 0
        for size, run in groupby(lists, len):
            while some := list(islice(run, _SUMMED_AT_ONCE)):
                sums = self._sums(some, unit)
                points[start : start + len(some)] = sums / size if combine == "mean" else sums
                start += len(some)
        return points

    def _sums(self, lists: list[list[str]], unit: bool) -> np.ndarray:
        """The sum of the vectors of each of some lists of one length."""
        rows = [[self.vocabulary.row(word) for word in words] for words in lists]
        vectors = self._all_rows.take(rows, axis=0).astype(np.float64)
        return (to_unit(vectors) if unit else vectors).sum(axis=1)

    @cached_property
    def _space(self) -> Space:
        return Space(self.matrix)

    def _rankings(
        self, points: np.ndarray, inputs: list[list[str]], exclude: bool, k: int, search: Search
    ) -> list[Ranking]:
        check_flag("exclude_inputs", exclude)
        k = min(check_int("k", k, 1), len(self))
        own_rows, hidden = self.vocabulary.own_rows, self.vocabulary.hidden
        banned = [own_rows(words) + hidden if exclude else hidden for words in inputs]
        found = search.nearest(points, banned, k)
        return [list(zip(map(self.words.__getitem__, rows), values)) for rows, values in found]


def _word_list(words: str | Sequence[str]) -> list[str]:
    return list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]


@lru_cache(maxsize=6)
def _bundled(language: str, limit: int | None, avoid: frozenset[str], play: bool) -> Vectors:
    vocabulary, matrix, report = read_bundled(language, limit, avoid, play)
    return Vectors(vocabulary, matrix, report=report)
