"""Words and matrices from a caller, from gensim and from data/. Files are read in files/."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from .. import bundled
from ..arguments import check_type
from ..errors import WordlabError
from ..files.report import Report
from ..i18n import N_, _
from ..sealed import read_only
from ..text import fold
from .lookup import Vocabulary


def checked_words(given: Iterable[str]) -> list[str]:
    """The caller's words, each once, with their accents composed."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        message = _(
            'Vectors takes a list of words, such as ["cat", "dog"]. '
            "For {given!r}, use Vectors.load.",
            given=given,
        )
        raise WordlabError(message)
    words = []
    for word in given:
        check_type("word", word, str, '"chat"')
        words.append(unicodedata.normalize("NFC", word))
    if len(set(words)) < len(words):
        twice, count = Counter(words).most_common(1)[0]
        raise WordlabError(_("{word!r} is given twice. Keep one row for each word.", word=twice))
    return words


def checked_matrix(words: list[str], matrix: Any) -> np.ndarray:
    """`matrix` as a read-only float32 array with one usable row for each word."""
    try:
        # A copy, unless nobody can change the original.
        frozen = isinstance(matrix, np.ndarray) and not matrix.flags.writeable
        with np.errstate(over="ignore"):
            array = np.array(matrix, np.float32, order="C", copy=None if frozen else True)
    except (TypeError, ValueError) as error:
        message = _("matrix must be a table of numbers, a row a word ({why}).", why=str(error))
        raise WordlabError(message) from None
    if array.ndim != 2 or len(array) != len(words) or not array.size:
        message = _(
            "matrix must have one row for each of the {count:,} words, and at least one, but its "
            "shape is {shape}.",
            count=len(words),
            shape=str(array.shape),
        )
        raise WordlabError(message)
    if not (usable := _has_direction(array)).all():
        word = words[usable.argmin()]
        raise WordlabError(
            _("The vector of {word!r} is zero or not finite. Leave that word out.", word=word)
        )
    return read_only(array)


def _has_direction(matrix: np.ndarray) -> np.ndarray:
    squares = np.einsum("ij,ij->i", matrix, matrix)
    return np.isfinite(squares) & (squares > 0)


def read_gensim(model: Any) -> tuple[list[str], np.ndarray, Report]:
    """As from a file: rows of zeros are set aside, and so is the second way to write an "é"."""
    keyed = getattr(model, "wv", model)
    if not hasattr(keyed, "index_to_key"):
        raise WordlabError(_("from_gensim takes a KeyedVectors. For a file, use Vectors.load."))
    rows: dict[str, int] = {}
    for row in np.flatnonzero(_has_direction(keyed.vectors)).tolist():
        rows.setdefault(unicodedata.normalize("NFC", str(keyed.index_to_key[row])), row)
    lost = len(keyed.vectors) - len(rows)
    set_aside = {N_("duplicate, all zero or not finite"): lost} if lost else {}
    report = Report(_("gensim's vectors"), (), len(keyed.vectors), len(rows), set_aside)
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
        answers = keys[: int(file["answers"])][:limit]
        matrix = read_only(file["codes"] * file["scales"].reshape(-1, 1))
    clue_only = keys[len(answers) :]
    stand_ins, forms = table("stand_ins.tsv.gz"), table("forms.tsv.gz")
    unknown = frozenset(word for word, key in stand_ins.items() if not key)
    stand_ins = {word: key for word, key in stand_ins.items() if key}
    allowed = set(answers)
    targets = [word for word in table("targets.tsv") if word in allowed and fold(word) not in avoid]
    vocabulary = Vocabulary(answers, language, avoid, clue_only, stand_ins, forms, targets, unknown)
    if play:
        source = _("the bundled {language} vectors, derived for play", language=language)
    else:
        source = _("the bundled {language} vectors", language=language)
    note = _(
        "{clues:,} more words are clues only, and {stand_ins:,} have a stand-in",
        clues=len(clue_only),
        stand_ins=len(stand_ins),
    )
    return vocabulary, matrix, Report(source, read=len(keys), kept=len(answers), notes=(note,))
