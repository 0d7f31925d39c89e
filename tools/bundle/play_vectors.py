"""The vectors for play: which words are answers, clues, forms or stand-ins, and their files."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordlab.text import fold

from . import derive
from .files import write_lines
from .play_vocabulary import find_forms, read_vocabulary
from .sources import Sources
from .spacy_model import Model, read_model
from .targets import witnesses
from .translations import Votes, read_translations
from .vectors import Table

LABELS = Path(__file__).parent / "labels"
HUNSPELL = {  # a package, and the name of its files
    "fr": ("hunspell-fr-classical", "fr"),
    "pt": ("hunspell-pt-br", "pt_BR"),
    "en": ("hunspell-en-us", "en_US"),
}
ENGLISH_KEYS = 100_000  # that may serve as translations
ANSWERS = 15_000
ROWS = 20_000  # rarer words get a stand-in, unless they are labelled or have a hyphen
LEVELS = 11  # a number is stored as one of -11 to 11, which compresses to half a byte
LABEL_VOTE = 4.0  # as much as all the dictionaries together
SURE_VOTES = 1.9  # with fewer, a headword may be only some odd sense of a plural or a verb
SHORT_FROM = 1000  # the rarer words of one or two letters are mostly abbreviations


class Study(NamedTuple):
    """What the build has made of a language so far."""

    model: Model
    table: Table
    avoid: set[str]
    targets: list[str]


def read_labels(code: str) -> dict[str, str]:
    return tomllib.loads((LABELS / f"{code}_vectors.toml").read_text("utf-8"))


def _english_headwords(sources: Sources) -> set[str]:
    index = sources.conda("nltk_data") / "lib/nltk_data/corpora/wordnet/index.sense"
    return {line.partition("%")[0] for line in index.read_text("utf-8").splitlines()}


def _labelled_translations(text: str, english: Model) -> Votes:
    """Read "word=translation,translation". They replace the dictionaries' votes."""
    entries = (entry.split("=") for entry in text.split())
    votes = {word: dict.fromkeys(others.split(","), LABEL_VOTE) for word, others in entries}
    if unknown := {other for others in votes.values() for other in others} - english.rows.keys():
        raise ValueError(f"These translations have no English vector: {' '.join(sorted(unknown))}")
    return votes


def _quantised(answers: list[str], clue_only: list[str], matrix: np.ndarray) -> Table:
    codes = np.rint(LEVELS * matrix / np.abs(matrix).max(axis=1, keepdims=True))
    scales = 1 / np.linalg.norm(codes, axis=1)
    return Table(answers, clue_only, codes.astype(np.int8), scales.astype(np.float32), {})


def _stand_ins(
    words: list[str], vector_of: dict[str, np.ndarray], answers: list[str], study: Study
) -> dict[str, str]:
    """For each of `words`, the answer that is nearest to its vector, or else to its lender's."""
    lenders = np.array([vector_of[answer] for answer in answers], np.float32)
    model, source_of = study.model, {}
    for word in words:
        lender = study.table.stand_ins.get(word) or model.owners.get(model.rows.get(word, -1), "")
        sources = [key for key in (word, lender, lender.lower()) if key in vector_of]
        if sources:
            source_of[word] = sources[0]
    nearest: dict[str, str] = {}
    needed = sorted(set(source_of.values()))
    for start in range(0, len(needed), 2000):
        some = needed[start : start + 2000]
        scores = np.array([vector_of[word] for word in some], np.float32) @ lenders.T
        nearest |= {word: answers[row] for word, row in zip(some, scores.argmax(axis=1))}
    return {word: nearest[source] for word, source in source_of.items()}


def build(code: str, study: Study, sources: Sources, folder: Path) -> None:
    labels = read_labels(code)
    package, name = HUNSPELL[code]
    dictionary = sources.debian(package) / "usr/share/hunspell" / name
    english = read_model(sources.conda("spacy-model-en_core_web_lg"))
    labelled = _labelled_translations(labels.get("translations", ""), english)
    dropped = labels.get("not_targets", "").split()
    targets = [word for word in study.targets + labels["targets"].split() if word not in dropped]
    everyday = dict.fromkeys([*targets, *labelled])

    # 1. A vector for each word that has one of its own, or a translation.
    if code == "en":
        headwords = (_english_headwords(sources) | everyday.keys()) & english.rows.keys()
        sure = headwords
        vocabulary = read_vocabulary(english, study.table, dictionary, headwords, [*everyday])
        words = [word for word in vocabulary.words + vocabulary.names if word in english.rows]
        matrix = derive.centred(english, words)
    else:
        ranks = {key: rank for rank, key in enumerate(list(english.rows)[:ENGLISH_KEYS])}
        votes = read_translations(code, sources, ranks) | labelled
        headwords = set(votes)
        sure = {word for word in votes if sum(votes[word].values()) >= SURE_VOTES}
        vocabulary = read_vocabulary(study.model, study.table, dictionary, headwords, [*everyday])
        owners = {*study.table.answers, *study.table.clue_only} & study.model.rows.keys()
        words = [w for w in vocabulary.words + vocabulary.names if w in owners or w in votes]
        matrix = derive.joined(words, owners, study.model, votes, english)
    vector_of = dict(zip(words, matrix))

    # 2. Only base words get a row, so that plurals and conjugations do not crowd the answers.
    forms = find_forms(vocabulary, vector_of, headwords, sure, set(everyday))
    bases = [word for word in vocabulary.words if word in vector_of and word not in forms]
    rows = [w for place, w in enumerate(bases) if place < ROWS or w in everyday or "-" in w]

    # 3. The answers are the most frequent of them that are fit to be shown.
    polite = [w for w in rows if w in everyday or study.avoid.isdisjoint(fold(w).split("-"))]
    fit = [
        word
        for place, word in enumerate(polite)
        if word in headwords and word in vocabulary.spelt_right
        if len(word) > 2 or (len(word) == 2 and place < SHORT_FROM)
    ]
    chosen = {*fit[:ANSWERS], *everyday}
    answers = [word for word in polite if word in chosen]
    clue_only = sorted(set(rows + vocabulary.names).intersection(vector_of).difference(answers))
    keys = answers + clue_only
    table = _quantised(answers, clue_only, derive.reduced(np.array([vector_of[k] for k in keys])))

    # 4. Every other word borrows a row.
    has_row = set(keys)
    others = [word for word in vocabulary.words if word not in has_row]
    strays = [word for word in others if forms.get(word) not in has_row]
    strays = [word for word in strays if word.title() not in has_row]  # "japon" will find "Japon"
    stand_ins = _stand_ins([forms.get(word, word) for word in strays], vector_of, answers, study)

    table.save(folder / "play_vectors.npz")
    write_lines(
        folder / "play_forms.tsv.gz",
        "A plural, feminine or conjugated word, and the base word whose vector it takes.",
        sorted(f"{word}\t{forms[word]}" for word in others if forms.get(word) in has_row),
    )
    write_lines(
        folder / "play_stand_ins.tsv.gz",
        "A word without a vector, and the answer that stands in for it.",
        sorted(f"{w}\t{lender}" for w in strays if (lender := stand_ins.get(forms.get(w, w)))),
    )
    write_lines(
        folder / "play_targets.tsv",
        "A model-labelled target, and three clues from the vectors that find it.",
        map("\t".join, witnesses(table, targets)),
    )
    print(f"{code} for play: {len(answers):,} answers, {len(clue_only):,} clue-only words")
