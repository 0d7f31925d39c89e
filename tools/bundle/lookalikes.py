"""Words that their endings take for relatives, and their meanings part: corn and corner."""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from wordlab.clues.relatives import look_related
from wordlab.text import fold

from .files import write_lines
from .play_vectors import read_labels
from .vectors import unit

COMMON = 8000  # one word of a pair is among this many answers, or is a target
STRANGERS = 0.2  # the cosine below which two words are not of one family


def _table(path: Path) -> list[list[str]]:
    raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    _header, *lines = raw.decode().splitlines()
    return [line.split("\t") for line in lines]


def _closeness(folder: Path, languages: list[str]) -> Iterator[tuple[str, float]]:
    """Each pair of folded words that look related, and the cosine of their vectors for play."""
    with np.load(folder / "play_vectors.npz") as file:
        keys, matrix = file["keys"].tolist(), unit(file["codes"].astype(np.float32))
    rows = {key: row for row, key in enumerate(keys) if key.islower()}
    rows |= {form: rows[base] for form, base in _table(folder / "play_forms.tsv.gz")}
    spellings = defaultdict(set)  # "côte" and "côté" fold alike
    for word, row in rows.items():
        spellings[fold(word)].add(row)
    by_start = defaultdict(list)
    for word in spellings:
        by_start[word[:3]].append(word)

    targets = [target for target, *_ in _table(folder / "play_targets.tsv")]
    for word in set(map(fold, keys[:COMMON] + targets)):
        for other in by_start[word[:3]]:
            if other != word and look_related(word, other, *languages):
                cosine = max(
                    matrix[a] @ matrix[b] for a, b in product(spellings[word], spellings[other])
                )
                yield "/".join(sorted((word, other))), cosine


def write_lookalikes(data: Path, languages: list[str]) -> None:
    """A pair that is related in any language is in no file, so that the files can be merged."""
    strangers: dict[str, set[str]] = {}
    relatives: set[str] = set()
    for code in languages:
        cosines = dict(_closeness(data / code, languages))
        labels = read_labels(code)
        cosines |= dict.fromkeys(labels["relatives"].split(), 1.0)
        cosines |= dict.fromkeys(labels["strangers"].split(), 0.0)
        strangers[code] = {pair for pair, cosine in cosines.items() if cosine < STRANGERS}
        relatives |= cosines.keys() - strangers[code]
    for code in languages:  # a label outweighs another language's vectors: table, tableau
        relatives -= set(read_labels(code)["strangers"].split())
    for code in languages:
        write_lines(
            data / code / "lookalikes.txt.gz",
            "Two folded words that look related, but whose vectors for play are far apart.",
            sorted(strangers[code] - relatives),
        )
