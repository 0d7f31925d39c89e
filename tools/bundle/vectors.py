"""Choose the rows to ship, quantise them, and give the other list words a stand-in."""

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
    stand_ins: dict[str, str]

    @property
    def matrix(self) -> np.ndarray:
        return self.codes * self.scales[:, None]

    def save(self, path: Path) -> None:
        keys, answers = np.array(self.answers + self.clue_only), np.int64(len(self.answers))
        np.savez_compressed(path, keys=keys, codes=self.codes, scales=self.scales, answers=answers)


def unit(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.linalg.norm(matrix, axis=-1, keepdims=True)


def _table(
    model: Model, rows: dict[str, int], answers: list[str], stand_ins: dict[str, str]
) -> Table:
    chosen = set(answers)
    clue_only = [key for key in rows if key not in chosen]
    matrix = model.matrix[[rows[key] for key in answers + clue_only]]
    scales = (np.abs(matrix).max(axis=1) / 127).astype(np.float32)
    return Table(
        answers, clue_only, np.rint(matrix / scales[:, None]).astype(np.int8), scales, stand_ins
    )


def from_pruned(model: Model, ranked: list[str], avoid: set[str]) -> Table:
    """From an `md` model, where a row belongs to its first key and rarer keys borrow it."""
    listed = set(ranked)
    tied = {untie(word): word for word in ranked if "œ" in word}
    rows: dict[str, int] = {}
    by_folding: dict[str, str] = {}
    key_of_row: dict[int, str] = {}
    for row, owner in model.owners.items():
        key = tied.get(owner, owner)
        if key not in listed:
            if not is_word(key):
                continue
            # A rarer variant (Chat, etre, france) gives way to the usual spelling.
            key = key.lower() if key.lower() in rows else by_folding.get(fold(key), key)
        rows.setdefault(key, row)
        by_folding.setdefault(fold(key), key)
        key_of_row[row] = key
    answers = [word for word in ranked if word in rows and fold(word) not in avoid]
    stand_ins = {
        word: lender
        for word in ranked
        if tied.get(word, word) not in rows
        and (lender := key_of_row.get(model.rows.get(word, -1)))
        and fold(lender) not in avoid
    }
    return _table(model, rows, answers, stand_ins)


def from_full(model: Model, ranked: list[str], extras: list[str], avoid: set[str]) -> Table:
    """From an `lg` model, where every word has a real vector, shared by its case variants."""
    kept = {*ranked[:FULL_MODEL_WORDS], *extras[:FULL_MODEL_EXTRAS]}
    rows = {key: row for key, row in model.rows.items() if key in kept}
    answers = [word for word in ranked[:FULL_MODEL_WORDS] if fold(word) not in avoid]
    lenders = unit(model.matrix[[rows[word] for word in answers]])
    stand_ins: dict[str, str] = {}
    for start in range(FULL_MODEL_WORDS, len(ranked), 2000):
        words = ranked[start : start + 2000]
        nearest = (model.matrix[[model.rows[word] for word in words]] @ lenders.T).argmax(axis=1)
        stand_ins |= {word: answers[row] for word, row in zip(words, nearest)}
    return _table(model, rows, answers, stand_ins)
