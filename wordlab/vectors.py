"""Word vectors: look-ups, nearest words and analogies."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any

import numpy as np

from . import bundled
from .errors import UnknownWord, WordlabError, check_choice, check_int, check_type
from .readers.report import Report
from .readers.vectors import read_vectors
from .text import closest, fold

METRICS = ("cosine", "euclidean")
COMBINES = ("mean", "sum")
Ranking = list[tuple[str, float]]

_TAGGED = re.compile(r"(.+)_([A-Za-z]{1,5})")
_SCORES_AT_ONCE = 2**23  # nearest_many works through its queries in batches of this many scores


class Vectors:
    """Words as points in space. Row i of `matrix` is the vector of `words[i]`.

    >>> plane = Vectors(["cat", "dog", "car"], [[1, 0.1], [1, 0.2], [0, 1]])
    >>> [word for word, similarity in plane.nearest("cat")]
    ['dog', 'car']

    `words` are the possible answers. The bundled vectors also accept as clues some names and newer
    words, and rarer words for which a near neighbour stands in.
    """

    def __init__(self, words: Iterable[str], matrix: Any, *, language: str | None = None) -> None:
        self.words = [unicodedata.normalize("NFC", w) if isinstance(w, str) else w for w in words]
        self.matrix = _checked(self.words, matrix)
        self.language = language
        self.report = Report("the vectors given", read=len(self.words), kept=len(self.words))
        self._rows = {word: row for row, word in enumerate(self.words)}
        if len(self._rows) < len(self.words):
            twice = next(w for row, w in enumerate(self.words) if self._rows[w] != row)
            raise WordlabError(f"{twice!r} is given twice. Keep one row for each word.")
        self._keys, self._all = self.words, self.matrix  # the answers, then any clue-only words
        self._stand_ins: dict[str, str] = {}
        self._targets: list[str] | None = None
        self._bare = _without_tags(self.words)
        for key, word in self._bare.items():
            self._rows.setdefault(word, self._rows[key])

    @classmethod
    def load(
        cls,
        source: str | PathLike[str],
        *,
        limit: int | None = 200_000,
        language: str | None = None,
    ) -> "Vectors":
        """Load "fr", "pt", "en" or a file, keeping the first `limit` words (None for all)."""
        if limit is not None:
            check_int("limit", limit, 1)
        if isinstance(source, str) and source in bundled.LANGUAGES:
            return _bundled(source, limit)
        words, matrix, report = read_vectors(source, limit=limit)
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

    def __iter__(self) -> Any:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._find(word) is not None

    def __getitem__(self, word: str) -> np.ndarray:
        return self._all[self._row(word)]

    def __repr__(self) -> str:
        language = f" ({self.language})" if self.language else ""
        return f"<Vectors of {len(self):,} words in {self.matrix.shape[1]} dimensions{language}>"

    def key(self, word: str) -> str:
        """The word whose vector `word` gets: itself, another spelling of it, or its stand-in."""
        return self._keys[self._row(word)]

    def stand_in(self, word: str) -> str | None:
        """The word that stands in for `word`, or None if it has a vector of its own."""
        found = self._find(word) or self._unknown(word)
        return self._stand_ins.get(found)

    def bare(self, key: str) -> str:
        """A key as a player says it: "chat" for "chat_n" in a file of tagged keys."""
        return self._bare.get(key, key)

    @property
    def targets(self) -> list[str]:
        """Words fit to be guessed: everyday nouns, or for a file frequent lower-case words."""
        if self._targets is None:
            avoid = set()
            if self.language in bundled.LANGUAGES:
                avoid = set(bundled.lines(self.language, "avoid.txt"))
            said = dict.fromkeys(map(self.bare, self.words[:20_000]))
            words = [w for w in said if w.isalpha() and w == w.lower() and fold(w) not in avoid]
            # The very most frequent words are "the", "of" and their kind, and so are short ones.
            skipped = min(300, len(words) // 3) if len(words) > 30 else 0
            self._targets = [w for w in words[skipped:] if len(w) > 3][:3000] or words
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
        lists = [_word_list(query) for query in queries]
        banned = [self._own_rows(words) if exclude_inputs else [] for words in lists]
        return self._search(self._points(lists, combine, unit), banned, k, metric, unit)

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
        scores = self._scores(self._points([words], combine, unit), metric, unit)[0]
        scores[self._own_rows(words)] = -np.inf
        if not (rows := self._own_rows([target])):
            raise WordlabError(f"{self.key(target)!r} is never an answer. Pick from vectors.words.")
        ahead = [(scores[:r] >= scores[r]).sum() + (scores[r:] > scores[r]).sum() for r in rows]
        return 1 + int(min(ahead))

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
        point = self._sum(plus, True) - self._sum(minus, True)
        banned = self._own_rows(plus + minus) if exclude_inputs else []
        return self._search(point[None], [banned], k, "cosine", True)[0]

    def _find(self, word: str) -> str | None:
        """The known spelling of `word`: as given, in lower case, or with other accents."""
        check_type("A word", word, str, '"chat"')
        if word in self._rows:
            return word
        word = unicodedata.normalize("NFC", word.strip())
        for known in (self._rows, self._stand_ins):
            for form in (word, word.lower()):
                if form in known:
                    return form
        return self._by_folding.get(fold(word))

    def _unknown(self, word: str) -> str:
        raise UnknownWord(word, closest(word.lower(), [self.bare(w) for w in self.words]))

    def _row(self, word: str) -> int:
        found = self._find(word) or self._unknown(word)
        return self._rows[self._stand_ins.get(found, found)]

    def _own_rows(self, words: list[str]) -> list[int]:
        """The answers that are these very words. One that only stands in for them is not."""
        rows = [self._rows.get(self._find(word) or "", len(self)) for word in words]
        rows = [row for row in rows if row < len(self)]
        return [twin for row in rows for twin in self._twins.get(self.bare(self.words[row]), [row])]

    def _points(self, lists: list[list[str]], combine: str, unit: bool) -> np.ndarray:
        check_choice("combine", combine, COMBINES)
        if not all(lists):
            raise WordlabError("A query needs at least one word.")
        points = np.empty((len(lists), self.matrix.shape[1]), np.float32)
        for point, words in zip(points, lists):
            point[:] = self._sum(words, unit) / (len(words) if combine == "mean" else 1)
        return points

    def _sum(self, words: list[str], unit: bool) -> np.ndarray:
        vectors = self._all[[self._row(word) for word in words]]
        return (_unit(vectors) if unit else vectors).sum(axis=0)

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
    def _lengths(self) -> np.ndarray:
        return np.sqrt(np.einsum("ij,ij->i", self.matrix, self.matrix))

    def _scores(self, points: np.ndarray, metric: str, unit: bool) -> np.ndarray:
        """For each point, a score for each answer: the higher, the nearer."""
        check_choice("metric", metric, METRICS)
        scores = (_unit(points) if metric == "cosine" else points) @ self.matrix.T
        if metric == "cosine" or unit:
            scores /= self._lengths
        else:
            scores -= self._lengths**2 / 2  # |v - p|² = |p|² - 2 (v·p - |v|²/2)
        return scores

    def _search(
        self, points: np.ndarray, banned: list[list[int]], k: int, metric: str, unit: bool
    ) -> list[Ranking]:
        k = min(check_int("k", k, 1), len(self))
        batch = max(1, _SCORES_AT_ONCE // len(self))
        rankings = []
        for start in range(0, len(points), batch):
            scores = self._scores(points[start : start + batch], metric, unit)
            for line, point, skip in zip(scores, points[start:], banned[start:]):
                line[skip] = -np.inf
                rows = _best(line, k)
                values = line[rows]
                if metric == "euclidean":  # measured afresh, as the scores lose digits near zero
                    found = _unit(self.matrix[rows]) if unit else self.matrix[rows]
                    values = np.linalg.norm(found - point, axis=1)
                    order = np.argsort(values, kind="stable")
                    rows, values = rows[order], values[order]
                rankings.append(list(zip([self.words[r] for r in rows.tolist()], values.tolist())))
        return rankings


def _best(scores: np.ndarray, k: int) -> np.ndarray:
    """The places of the `k` highest finite scores, highest first.

    Cut the scores into groups: at least k scores reach the k-th highest of the groups' maxima, so
    only those that reach it need sorting.
    """
    groups = min(len(scores), max(512, k))
    maxima = scores[: len(scores) // groups * groups].reshape(-1, groups).max(axis=0)
    floor = max(np.partition(maxima, -k)[-k], np.finfo(np.float32).min)
    rows = np.flatnonzero(scores >= floor)
    return rows[np.argsort(-scores[rows], kind="stable")[:k]]


def _unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def _word_list(words: str | Sequence[str]) -> list[str]:
    return list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]


def _checked(words: list[str], matrix: Any) -> np.ndarray:
    """`matrix` as a read-only float32 array with one usable row for each word."""
    for word in words:
        check_type("Each word", word, str, '"chat"')
    try:
        array = np.ascontiguousarray(matrix, np.float32).view()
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


def _without_tags(keys: list[str]) -> dict[str, str]:
    """Each key without its part-of-speech tag, if most keys carry one of a few such tags."""
    sample = [_TAGGED.fullmatch(key) for key in keys[:2000]]
    tags = [match[2] for match in sample if match]
    if 2 * len(tags) <= len(sample) or len(set(tags)) > 50:
        return {}
    return {key: match[1] for key in keys if (match := _TAGGED.fullmatch(key))}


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
    vectors._targets = [word for word in targets if vectors._rows[word] < answers] or None
    note = (
        f"{len(keys) - answers:,} more words are clues only, "
        f"and {len(vectors._stand_ins):,} have a stand-in"
    )
    vectors.report = Report(
        f"the bundled {language} vectors", read=len(keys), kept=answers, notes=(note,)
    )
    return vectors
