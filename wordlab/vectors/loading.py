"""Words and matrices from a caller, from gensim and from data/. Files are read by `readers`."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from .. import bundled
from ..errors import WordlabError, check_type
from ..readers.report import Report
from ..text import fold
from .lookup import Vocabulary, Words


def checked_words(given: Iterable[str]) -> Words:
    """The caller's words, each once, with their accents composed."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        example = 'a list of words, such as ["cat", "dog"]'
        raise WordlabError(f"Vectors takes {example}. For {given!r}, use Vectors.load.")
    words = []
    for word in given:
        check_type("Each word", word, str, '"chat"')
        words.append(unicodedata.normalize("NFC", word))
    if len(set(words)) < len(words):
        twice, _ = Counter(words).most_common(1)[0]
        raise WordlabError(f"{twice!r} is given twice. Keep one row for each word.")
    return Words(words)


def checked_matrix(words: list[str], matrix: Any) -> np.ndarray:
    """`matrix` as a read-only float32 array with one usable row for each word."""
    try:
        # A copy, unless nobody can change the original.
        frozen = isinstance(matrix, np.ndarray) and not matrix.flags.writeable
        with np.errstate(over="ignore"):
            array = np.array(matrix, np.float32, order="C", copy=None if frozen else True)
    except (TypeError, ValueError) as error:
        raise WordlabError(f"matrix must be a table of numbers, a row a word ({error}).") from None
    if array.ndim != 2 or len(array) != len(words) or not array.size:
        needed = f"one row for each of the {len(words):,} words, and at least one"
        raise WordlabError(f"matrix must have {needed}, but its shape is {array.shape}.")
    if not (usable := _has_direction(array)).all():
        word = words[usable.argmin()]
        raise WordlabError(f"The vector of {word!r} is zero or not finite. Leave that word out.")
    array.flags.writeable = False
    return array


def _has_direction(matrix: np.ndarray) -> np.ndarray:
    squares = np.einsum("ij,ij->i", matrix, matrix)
    return np.isfinite(squares) & (squares > 0)


def read_gensim(model: Any) -> tuple[list[str], np.ndarray, Report]:
    """As from a file: rows of zeros are set aside, and so is the second way to write an "é"."""
    keyed = getattr(model, "wv", model)
    if not hasattr(keyed, "index_to_key"):
        raise WordlabError("from_gensim takes a KeyedVectors. For a file, use Vectors.load.")
    rows: dict[str, int] = {}
    for row in np.flatnonzero(_has_direction(keyed.vectors)).tolist():
        rows.setdefault(unicodedata.normalize("NFC", str(keyed.index_to_key[row])), row)
    lost = len(keyed.vectors) - len(rows)
    set_aside = {"duplicate, all zero or not finite": lost} if lost else {}
    report = Report("gensim's vectors", (), len(keyed.vectors), len(rows), set_aside)
    return list(rows), keyed.vectors[list(rows.values())], report


def read_bundled(
    language: str, limit: int | None, avoid: frozenset[str], play: bool
) -> tuple[Vocabulary, np.ndarray, Report]:
    """The files that data/README.md describes. Answers past `limit` become clues only."""
    # In a browser, the file is there as NAME.remote until it is fetched.
    play = play and any(bundled.locate("data", language).glob("play_vectors.npz*"))
    prefix = "play_" if play else ""

    def table(name: str) -> dict[str, str]:
        lines = bundled.optional_lines(language, prefix + name)
        return dict(line.split("\t")[:2] for line in lines)

    with np.load(bundled.locate("data", language, f"{prefix}vectors.npz")) as file:
        keys = file["keys"].tolist()
        answers = Words(keys[: int(file["answers"])][:limit])
        matrix = file["codes"] * file["scales"].reshape(-1, 1)
    matrix.flags.writeable = False
    clue_only = keys[len(answers) :]
    stand_ins, forms = table("stand_ins.tsv.gz"), table("forms.tsv.gz")
    allowed = set(answers)
    targets = [word for word in table("targets.tsv") if word in allowed and fold(word) not in avoid]
    vocabulary = Vocabulary(answers, language, avoid, clue_only, stand_ins, forms, targets)
    source = f"the bundled {language} vectors" + (", derived for play" if play else "")
    note = f"{len(clue_only):,} more words are clues only, and {len(stand_ins):,} have a stand-in"
    return vocabulary, matrix, Report(source, read=len(keys), kept=len(answers), notes=(note,))
