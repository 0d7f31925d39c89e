"""The vectors for play: which words are answers, clues, forms or stand-ins, and their files."""

import tomllib
from pathlib import Path

import numpy as np

from wordlab.text import fold

from . import corpora, derive
from .files import write_lines
from .play_vocabulary import Built, find_forms, read_vocabulary
from .senses import English
from .sources import Sources
from .spacy_model import Model, read_model
from .stand_ins import PROOFS, Lender
from .targets import witnesses
from .translations import Votes, read_definitions, read_meanings, read_translations
from .vectors import Table, centred
from .wordnet import read_wordnet

LABELS = Path(__file__).parent / "labels"
HUNSPELL = {  # a package, and the name of its files
    "fr": ("hunspell-fr-classical", "fr"),
    "pt": ("hunspell-pt-br", "pt_BR"),
    "en": ("hunspell-en-us", "en_US"),
}
ENGLISH_KEYS = 100_000  # that may serve as translations
ANSWERS = 15_000
ROWS = 35_000  # rarer words get no row, unless they are labelled or have a hyphen
LEVELS = 11  # a number is stored as one of -11 to 11, which compresses to half a byte
LABEL_VOTE = 4.0  # as much as all the dictionaries together
SURE_VOTES = 1.9  # with fewer, a headword may be only some odd sense of a plural or a verb
SHORT_FROM = 1000  # the rarer words of one or two letters are mostly abbreviations


def read_labels(code: str) -> dict[str, str]:
    return tomllib.loads((LABELS / f"{code}_vectors.toml").read_text("utf-8"))


def _labelled_translations(text: str, english: Model) -> Votes:
    """Read "word=translation,translation". They replace the dictionaries' votes."""
    entries = (entry.split("=") for entry in text.split())
    votes = {word: dict.fromkeys(others.split(","), LABEL_VOTE) for word, others in entries}
    if unknown := {other for others in votes.values() for other in others} - english.rows.keys():
        raise ValueError(f"These translations have no English vector: {' '.join(sorted(unknown))}")
    return votes


def _quantised(
    answers: list[str], clue_only: list[str], directions: np.ndarray, lengths: np.ndarray
) -> Table:
    codes = np.rint(LEVELS * directions / np.abs(directions).max(axis=1, keepdims=True))
    scales = lengths / np.linalg.norm(codes, axis=1)
    return Table(answers, clue_only, codes.astype(np.int8), scales.astype(np.float32))


def build(code: str, built: Built, sources: Sources, folder: Path) -> Lender:
    """Write the files for play, and return what chose their stand-ins."""
    labels = read_labels(code)
    package, name = HUNSPELL[code]
    dictionary = sources.debian(package) / "usr/share/hunspell" / name
    english = read_model(sources.conda("spacy-model-en_core_web_lg"))
    labelled = _labelled_translations(labels.get("translations", ""), english)
    dropped = labels.get("not_targets", "").split()
    targets = [word for word in built.targets + labels["targets"].split() if word not in dropped]
    everyday = dict.fromkeys([*targets, *labelled])
    wordnet = read_wordnet(sources)

    # 1. A vector for each word that has one of its own, or a translation.
    if code == "en":
        headwords = (wordnet.senses.keys() | everyday.keys()) & english.rows.keys()
        sure = headwords
        vocabulary = read_vocabulary(built, dictionary, headwords, [*everyday])
        words = [word for word in vocabulary.words + vocabulary.names if word in english.rows]
        matrix = centred(english, words)
    else:
        ranks = {key: rank for rank, key in enumerate(list(english.rows)[:ENGLISH_KEYS])}
        votes = read_translations(code, sources, ranks) | labelled
        headwords = set(votes)
        sure = {word for word in votes if sum(votes[word].values()) >= SURE_VOTES}
        vocabulary = read_vocabulary(built, dictionary, headwords, [*everyday])
        owners = {*built.table.answers, *built.table.clue_only} & built.model.rows.keys()
        words = [w for w in vocabulary.words + vocabulary.names if w in owners or w in votes]
        translator = English(english, wordnet, votes, read_meanings(code, sources))
        matrix, senses = derive.joined(words, owners, built.model, translator)
    vector_of = dict(zip(words, matrix))

    # 2. Only base words get a row, so that plurals and conjugations do not crowd the answers.
    forms = find_forms(vocabulary, vector_of, headwords, sure, set(everyday))
    if code == "en":  # every form has a real vector, better than a rare stem's: wives, not wive
        rare = set(vocabulary.words[ROWS:])
        forms = {word: base for word, base in forms.items() if word in rare or base not in rare}
    bases = [word for word in vocabulary.words if word in vector_of and word not in forms]
    rows = [w for place, w in enumerate(bases) if place < ROWS or w in everyday or "-" in w]

    # 3. The answers are the most frequent of them that are fit to be shown.
    polite = [w for w in rows if w in everyday or built.avoid.isdisjoint(fold(w).split("-"))]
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

    # 4. A direction and a length for each. The rarest bases have no row, but may get a stand-in.
    placed = list(dict.fromkeys(keys + bases))
    directions = derive.reduced(np.array([vector_of[word] for word in placed]), len(keys))
    if code != "en":
        definitions = read_definitions(code, sources)
        directions = derive.with_definitions(
            placed, directions, definitions, forms, senses, wordnet
        )
    lengths = derive.lengths(keys, built.model)
    table = _quantised(answers, clue_only, directions[: len(keys)], lengths)

    # 5. Any other word takes the row of its base word or of a synonym, or is unknown.
    entries = corpora.synonyms(built.thesaurus, vocabulary.words)
    thesaurus = {word: synonyms for word, *synonyms in entries}
    lender = Lender(built.model, forms, thesaurus, dict(zip(placed, directions)), PROOFS[code])
    has_row = set(keys)
    kept_forms = {w: base for w, base in forms.items() if w not in has_row and base in has_row}
    stand_ins = lender.stand_ins(vocabulary.words, [*keys, *kept_forms], answers)

    table.save(folder / "play_vectors.npz")
    write_lines(
        folder / "play_forms.tsv.gz",
        "A plural, feminine or conjugated word, and the base word whose vector it takes.",
        sorted(map("\t".join, kept_forms.items())),
    )
    write_lines(
        folder / "play_stand_ins.tsv.gz",
        "A word without a vector, and the synonym that stands in for it, if any.",
        sorted(map("\t".join, stand_ins.items())),
    )
    write_lines(
        folder / "play_targets.tsv",
        "A model-labelled target, and three clues from the vectors that find it.",
        map("\t".join, witnesses(table, targets)),
    )
    print(f"{code} for play: {len(answers):,} answers, {len(clue_only):,} clue-only words")
    return lender
