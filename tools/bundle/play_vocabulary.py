"""The words that the vectors for play know, and which of them are forms of another."""

import os
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .spacy_model import Model
from .vectors import Table
from .words import is_word

KEYS = 200_000  # of a model. Further down, few are words that anyone would type
SAME_MEANING = 0.5  # the cosine from which "cats" is only a form of "cat", unlike "arms" of "arm"
PLURALS = [("s", ""), ("x", ""), ("es", ""), ("ões", "ão"), ("is", "l"), ("ns", "m")]
SOME_LINK = 0.1  # below this cosine, a stem is far-fetched


class Built(NamedTuple):
    """What the build has made of a language so far."""

    model: Model
    table: Table
    ranked: list[str]
    avoid: set[str]
    targets: list[str]
    thesaurus: Path


class Vocabulary(NamedTuple):
    words: list[str]  # in lower case, most frequent first
    names: list[str]
    spelt_right: set[str]
    stems: dict[str, list[str]]  # hunspell's, which include far-fetched ones


def _stems(dictionary: Path, words: list[str]) -> dict[str, list[str]]:
    """The stems of those of `words` that a hunspell dictionary accepts."""
    command = ["hunspell", "-s", "-i", "utf-8", "-d", str(dictionary)]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    typed = "\n".join(words)
    answer = subprocess.check_output(command, input=typed, encoding="utf-8", env=environment)
    stems = defaultdict(list)
    for line in answer.splitlines():
        word, _, stem = line.partition(" ")
        if stem:
            stems[word].append(stem)
    return dict(stems)


def read_vocabulary(
    built: Built, dictionary: Path, headwords: set[str], labelled: list[str]
) -> Vocabulary:
    """The words built so far, the other real words of the model, and the headwords."""
    known = {*built.table.answers, *built.table.clue_only, *built.ranked}
    keys = [*list(built.model.rows)[:KEYS], *sorted(known | headwords), *labelled]
    keys = [key for key in dict.fromkeys(keys) if key.islower() and is_word(key)]
    stems = _stems(dictionary, sorted({part for key in keys for part in (key, *key.split("-"))}))

    def is_real(key: str) -> bool:
        if "-" in key and key in headwords:  # hunspell judges most of these part by part
            return all(part in stems for part in key.split("-"))
        return key in stems and "'" not in key

    real = set(filter(is_real, keys)).union(labelled)
    words = [key for key in keys if key in real or key in known]
    names = [key for key in built.table.clue_only if not key.islower()]
    return Vocabulary(words, names, real, stems)


def _singulars(word: str) -> list[str]:
    """What `word` may be the plural of. hunspell misses some."""
    return [word.removesuffix(end) + single for end, single in PLURALS if word.endswith(end)]


def _with_prefix(word: str, stem: str) -> str:
    """hunspell's stem with the word's prefix put back, as "unhappy" is no form of "happy"."""
    start = 0 if word[0] == stem[0] else max(0, word.find(stem[:3]))
    return word[:start] + stem


def find_forms(
    vocabulary: Vocabulary,
    vector_of: dict[str, np.ndarray],
    headwords: set[str],
    sure: set[str],
    labelled: set[str],
) -> dict[str, str]:
    """Each plural, feminine or conjugated word, and the headword whose vector it takes.

    `sure` headwords are forms only if they are plurals, and `labelled` ones never are.
    """
    rank = {word: place for place, word in enumerate(vocabulary.words)}

    def is_form(word: str, base: str) -> bool:
        if word in labelled or base not in headwords or base not in vector_of:
            return False
        if base == word or len(base) < 3:
            return False
        if word not in vector_of:
            return True
        similarity = vector_of[word] @ vector_of[base]
        if word in sure:
            return base in _singulars(word) and similarity > SAME_MEANING
        return similarity > SOME_LINK

    forms = {}
    for word in vocabulary.words:
        stems = [_with_prefix(word, stem) for stem in vocabulary.stems.get(word, [])]
        stems.sort(key=lambda stem: rank.get(stem, 0))
        # "avions" is the plural of "avion" before it is a form of "avoir".
        if bases := [base for base in _singulars(word) + stems if is_form(word, base)]:
            forms[word] = bases[0]
    return {word: forms.get(base, base) for word, base in forms.items()}
