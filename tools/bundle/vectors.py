"""Choose the rows of a model to ship, and quantise them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordlab.text import fold

from .spacy_model import Model
from .words import is_word, untie

FULL_MODEL_WORDS = 30_000
FULL_MODEL_EXTRAS = 2_500


@dataclass(frozen=True)
class Table:
    answers: list[str]
    clue_only: list[str]
    codes: np.ndarray
    scales: np.ndarray

    @property
    def matrix(self) -> np.ndarray:
        return self.codes * self.scales[:, None]

    def save(self, path: Path) -> None:
        keys, answers = np.array(self.answers + self.clue_only), np.int64(len(self.answers))
        np.savez_compressed(path, keys=keys, codes=self.codes, scales=self.scales, answers=answers)


def unit(matrix: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return matrix / np.where(lengths == 0, 1, lengths)


def centred(model: Model, words: list[str]) -> np.ndarray:
    """The unit vectors of `words`, seen from the centre of the frequent words."""
    frequent = list(model.rows.values())[:30_000]
    centre = model.matrix[frequent].mean(axis=0, dtype=np.float64)
    return unit(model.matrix[[model.rows[word] for word in words]] - centre)


def _table(model: Model, rows: dict[str, int], answers: list[str]) -> Table:
    chosen = set(answers)
    clue_only = [key for key in rows if key not in chosen]
    matrix = model.matrix[[rows[key] for key in answers + clue_only]]
    scales = (np.abs(matrix).max(axis=1) / 127).astype(np.float32)
    return Table(answers, clue_only, np.rint(matrix / scales[:, None]).astype(np.int8), scales)


def from_pruned(model: Model, ranked: list[str], avoid: set[str]) -> Table:
    """From an `md` model, where a row belongs to its first key and rarer keys borrow it."""
    listed = set(ranked)
    tied = {untie(word): word for word in ranked if "œ" in word}
    rows: dict[str, int] = {}
    by_folding: dict[str, str] = {}
    for row, owner in model.owners.items():
        key = tied.get(owner, owner)
        if key not in listed:
            if not is_word(key):
                continue
            # A rarer variant (Chat, etre, france) gives way to the usual spelling.
            key = key.lower() if key.lower() in rows else by_folding.get(fold(key), key)
        rows.setdefault(key, row)
        by_folding.setdefault(fold(key), key)
    answers = [word for word in ranked if word in rows and fold(word) not in avoid]
    return _table(model, rows, answers)


def from_full(model: Model, ranked: list[str], extras: list[str], avoid: set[str]) -> Table:
    """From an `lg` model, where every word has a real vector, shared by its case variants."""
    kept = {*ranked[:FULL_MODEL_WORDS], *extras[:FULL_MODEL_EXTRAS]}
    rows = {key: row for key, row in model.rows.items() if key in kept}
    answers = [word for word in ranked[:FULL_MODEL_WORDS] if fold(word) not in avoid]
    return _table(model, rows, answers)
