"""From words to rows and back: spellings, stand-ins, and the queries put to the search."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, islice
from os import PathLike
from typing import Any

import numpy as np

from .. import bundled
from ..errors import UnknownWord, WordlabError, check_choice, check_int, check_type
from ..readers.report import Report
from ..readers.vectors import read_vectors
from ..text import closest, fold
from .keys import Words, pick_targets, to_avoid, without_tags
from .search import Search, Space, to_unit

COMBINES = ("mean", "sum")
_SUMMED_AT_ONCE = 64  # queries: their vectors stay in the processor's cache
Ranking = list[tuple[str, float]]


class Vectors:
    """Words as points in space. Row i of `matrix` is the vector of `words[i]`.

    >>> plane = Vectors(["cat", "dog", "car"], [[1, 0.1], [1, 0.2], [0, 1]])
    >>> [word for word, similarity in plane.nearest("cat")]
    ['dog', 'car']

    `words` are the possible answers. The bundled vectors also accept as clues some names and newer
    words, and rarer words for which a near neighbour stands in. Given a bundled `language`, your
    own vectors never answer with one of its words to avoid.
    """

    def __init__(self, words: Iterable[str], matrix: Any, *, language: str | None = None) -> None:
        if isinstance(words, str | bytes | PathLike) or not isinstance(words, Iterable):
            raise WordlabError(
                f'Vectors takes a list of words, such as ["cat", "dog"], not {words!r}. '
                "For a language or a file, use Vectors.load."
            )
        if language is not None:
            check_type("language", language, str, '"fr"')
        self.words = Words(
            unicodedata.normalize("NFC", w) if isinstance(w, str) else w for w in words
        )
        self.matrix = _checked(self.words, matrix)
        self.language = language
        self.report = Report("the vectors given", read=len(self.words), kept=len(self.words))
        self._rows = {word: row for row, word in enumerate(self.words)}
        if len(self._rows) < len(self.words):
            twice = next(w for row, w in enumerate(self.words) if self._rows[w] != row)
            raise WordlabError(f"{twice!r} is given twice. Keep one row for each word.")
        self._keys: list[str] = self.words  # the answers, then any clue-only words
        self._all = self.matrix
        self._stand_ins: dict[str, str] = {}
        self._targets: list[str] | None = None
        self._bare = without_tags(self.words)
        for key, word in self._bare.items():
            self._rows.setdefault(word, self._rows[key])

    @classmethod
    def load(
        cls,
        source: str | PathLike[str],
        *,
        limit: int | None = 200_000,
        language: str | None = None,
        play: bool = False,
    ) -> "Vectors":
        """Load "fr", "pt", "en" or a file, keeping the first `limit` words (None for all).

        `play=True` gives a bundled language's vectors for play, and changes nothing for a file.
        """
        check_type("play", play, bool, "True")
        if limit is not None:
            check_int("limit", limit, 1)
        if isinstance(source, str) and source in bundled.LANGUAGES:
            return _bundled(source, limit)
        words, matrix, report = read_vectors(source, limit=limit)
        matrix.flags.writeable = False  # so that it need not be copied
        vectors = cls(words, matrix, language=language)
        vectors.report = report
        return vectors

    @classmethod
    def from_gensim(cls, keyed_vectors: Any, *, language: str | None = None) -> "Vectors":
        """Take the vectors of a gensim `KeyedVectors`, or of a trained model."""
        source = getattr(keyed_vectors, "wv", keyed_vectors)
        if not hasattr(source, "index_to_key"):
            raise WordlabError("from_gensim takes a KeyedVectors. For a file, use Vectors.load.")
        rows = np.flatnonzero(source.vectors.any(axis=1))  # padding keys have a row of zeros
        words = [str(source.index_to_key[row]) for row in rows]
        return cls(words, source.vectors[rows], language=language)

    def to_gensim(self) -> Any:
        """A gensim `KeyedVectors` with a copy of `words` and `matrix`."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.matrix.shape[1])
        keyed.add_vectors(self.words, self.matrix)
        return keyed

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._find(word) is not None

    def __getitem__(self, word: str) -> np.ndarray:
        return self._all[self._row(word)]

    def __repr__(self) -> str:
        language = f" ({self.language})" if self.language else ""
        return f"<Vectors of {len(self):,} words in {self.matrix.shape[1]} dimensions{language}>"

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the search's tables: they are quicker to rebuild than to send."""
        return {name: value for name, value in vars(self).items() if name != "_space"}

    def key(self, word: str) -> str:
        """The word whose vector `word` gets: itself, another spelling of it, or its stand-in."""
        return self._keys[self._row(word)]

    def stand_in(self, word: str) -> str | None:
        """The word that stands in for `word`, or None if it has a vector of its own."""
        found = self._find(word) or self._unknown(word)
        return self._stand_ins.get(found)

    def can_answer(self, word: str) -> bool:
        """Can `nearest` ever return `word`? Not if it has a stand-in, or is a clue only."""
        self._row(word)  # an unknown word has an error of its own
        return any(row not in self._hidden for row in self._own_rows([word]))

    def bare(self, key: str) -> str:
        """A key as a player says it: "chat" for "chat_n" in a file of tagged keys."""
        return self._bare.get(key, key)

    @property
    def targets(self) -> list[str]:
        """Words fit to be guessed: everyday nouns, or for a file frequent lower-case words."""
        if self._targets is None:
            self._targets = Words(pick_targets(self.words, self._bare, self.language))
        return self._targets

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
            raise WordlabError(
                f'nearest_many takes a list of queries, such as [["chat", "os"], ["mer"]], '
                f"not {queries!r}. For one query, use nearest."
            )
        lists = [_word_list(query) for query in queries]
        banned = [self._own_rows(words) if exclude_inputs else [] for words in lists]
        return self._rankings(self._points(lists, combine, unit), banned, k, metric, unit)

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
        banned = self._own_rows(words) + self._hidden
        rows = [row for row in self._own_rows([target]) if row not in banned]
        if not self.can_answer(target) or not rows:
            raise WordlabError(
                f"{target!r} cannot be an answer here, so it has no rank. "
                "Pick a word of vectors.words that is not one of the clues."
            )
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
            raise WordlabError("An analogy needs at least one word.")
        point = self._sums([plus], True) - self._sums([minus], True)
        banned = self._own_rows(plus + minus) if exclude_inputs else []
        return self._rankings(point, [banned], k, "cosine", True)[0]

    def _find(self, word: str) -> str | None:
        """The known spelling of `word`: as given, in lower case, or with other accents."""
        if isinstance(word, str) and word in self._rows:
            return word
        check_type("A word", word, str, '"chat"')
        word = unicodedata.normalize("NFC", word.strip())
        for known in (self._rows, self._stand_ins):
            for form in (word, word.lower()):
                if form in known:
                    return form
        return self._by_folding.get(fold(word))

    def _unknown(self, word: str) -> str:
        said = list(dict.fromkeys(map(self.bare, self.words)))
        avoid = to_avoid(self.language)
        raise UnknownWord(word, [w for w in closest(word.lower(), said) if fold(w) not in avoid])

    def _row(self, word: str) -> int:
        found = self._find(word) or self._unknown(word)
        return self._rows[self._stand_ins.get(found, found)]

    def _own_rows(self, words: list[str]) -> list[int]:
        """The answers that are these very words. One that only stands in for them is not."""
        rows = [self._rows[found] for found in map(self._find, words) if found in self._rows]
        rows = [row for row in rows if row < len(self.words)]
        if not self._bare:
            return rows
        return [twin for row in rows for twin in self._twins.get(self.bare(self.words[row]), [row])]

    def _points(self, lists: list[list[str]], combine: str, unit: bool) -> np.ndarray:
        check_choice("combine", combine, COMBINES)
        if not all(lists):
            raise WordlabError("A query needs at least one word.")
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
        rows = [[self._row(word) for word in words] for words in lists]
        vectors = self._all.take(rows, axis=0).astype(np.float64)
        return (to_unit(vectors) if unit else vectors).sum(axis=1)

    @cached_property
    def _by_folding(self) -> dict[str, str]:
        return {fold(word): word for word in reversed([*self._rows, *self._stand_ins])}

    @cached_property
    def _twins(self) -> dict[str, list[int]]:
        """The rows of each word that a tagged file holds under several tags."""
        twins: dict[str, list[int]] = {}
        for key, word in self._bare.items():
            twins.setdefault(word, []).append(self._rows[key])
        return twins

    @cached_property
    def _hidden(self) -> list[int]:
        """The rows of the words to avoid, when the language is known."""
        if self.language not in bundled.LANGUAGES:
            return []
        avoid = to_avoid(self.language)
        return [row for row, key in enumerate(self.words) if fold(self.bare(key)) in avoid]

    @cached_property
    def _space(self) -> Space:
        return Space(self.matrix)

    def _rankings(
        self, points: np.ndarray, banned: list[list[int]], k: int, metric: str, unit: bool
    ) -> list[Ranking]:
        k = min(check_int("k", k, 1), len(self))
        banned = [rows + self._hidden for rows in banned]
        found = Search(self._space, metric, unit).nearest(points, banned, k)
        return [list(zip(map(self.words.__getitem__, rows), values)) for rows, values in found]


def _word_list(words: str | Sequence[str]) -> list[str]:
    return list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]


def _checked(words: list[str], matrix: Any) -> np.ndarray:
    """`matrix` as a read-only float32 array with one usable row for each word."""
    for word in words:
        check_type("Each word", word, str, '"chat"')
    try:
        # A copy, unless nobody can change the original.
        frozen = isinstance(matrix, np.ndarray) and not matrix.flags.writeable
        with np.errstate(over="ignore"):
            array = np.array(matrix, np.float32, order="C", copy=None if frozen else True)
    except (TypeError, ValueError) as error:
        raise WordlabError(f"matrix must be a table of numbers, a row a word ({error}).") from None
    if array.ndim != 2 or len(array) != len(words) or not array.size:
        raise WordlabError(
            f"matrix must have one row for each of the {len(words):,} words, and at least one, "
            f"but its shape is {array.shape}."
        )
    squares = np.einsum("ij,ij->i", array, array)
    if len(bad := np.flatnonzero(~np.isfinite(squares) | (squares == 0))):
        raise WordlabError(
            f"The vector of {words[bad[0]]!r} is zero or not finite, so it has no direction. "
            "Leave that word out."
        )
    array.flags.writeable = False
    return array


@lru_cache(maxsize=4)
def _bundled(language: str, limit: int | None) -> Vectors:
    with np.load(bundled.locate("data", language, "vectors.npz")) as file:
        keys, answers = file["keys"].tolist(), int(file["answers"])
        matrix = file["codes"] * file["scales"].reshape(-1, 1)
    matrix.flags.writeable = False
    answers = min(answers, limit or answers)
    vectors = Vectors(keys[:answers], matrix[:answers], language=language)
    vectors._keys, vectors._all = keys, matrix
    vectors._rows = {key: row for row, key in enumerate(keys)}
    pairs = (line.partition("\t") for line in bundled.lines(language, "stand_ins.tsv.gz"))
    vectors._stand_ins = {word: key for word, _, key in pairs if word not in vectors._rows}
    targets = [line.partition("\t")[0] for line in bundled.lines(language, "targets.tsv")]
    vectors._targets = Words(word for word in targets if vectors._rows[word] < answers) or None
    note = (
        f"{len(keys) - answers:,} more words are clues only, "
        f"and {len(vectors._stand_ins):,} have a stand-in"
    )
    vectors.report = Report(
        f"the bundled {language} vectors", read=len(keys), kept=answers, notes=(note,)
    )
    return vectors
