"""A stand-in for a word without a row: another form of that word, a near-synonym, or none."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordlab.text import fold

from .spacy_model import Model


class Proof(NamedTuple):
    """What a thesaurus's synonym must show, since some are loose or belong to a rare sense."""

    cosine: float
    shared: int  # other synonyms that the two words have in common


# The French and Portuguese thesauri mix in broader words, and those vectors lie closer together.
PROOFS = {"fr": Proof(0.7, 2), "pt": Proof(0.7, 2), "en": Proof(0.55, 0)}


@dataclass(frozen=True)
class Lender:
    model: Model
    forms: dict[str, str]  # chevaux: cheval
    thesaurus: dict[str, list[str]]
    directions: dict[str, np.ndarray]  # the unit vectors for play, of base words
    proof: Proof

    def stand_ins(self, words: list[str], known: list[str], offered: list[str]) -> dict[str, str]:
        """Stand-ins among the `offered` keys, for those of `words` that are not `known`.

        An empty one marks a word that would be misread without its accents: "romã" is not "Roma".
        """
        key_of = {self._base(key): key for key in reversed(offered)}  # its most frequent form
        key_of |= {key: key for key in offered if key not in self.forms}
        allowed, exact, any_case = set(offered), set(known), set(map(str.lower, known))
        found = {}
        for word in words:
            base, lent = self._base(word), self._lent(word)
            if word in exact:
                continue
            if lent in allowed and self._base(lent) == base:
                found[word] = lent
            elif base in key_of:
                found[word] = key_of[base]
            elif word not in any_case:  # "japon" will find "Japon"
                found[word] = self._synonym(base, allowed)
        foldings = set(map(fold, [*known, *filter(found.get, found)]))
        return {w: key for w, key in found.items() if key or (w != fold(w) and fold(w) in foldings)}

    def _base(self, word: str) -> str:
        return self.forms.get(word, word)

    def _lent(self, word: str) -> str:
        """The word whose row a pruned model lends to `word`: near it, but seldom a synonym."""
        return self.model.owners.get(self.model.rows.get(word, -1), "")

    def _synonym(self, base: str, allowed: set[str]) -> str:
        """The nearest proven synonym, or ""."""
        if base not in self.directions:
            return ""
        listed = self.thesaurus.get(base, [])
        cosines = {
            other: self.directions[other] @ self.directions[base]
            for other in listed
            if other in allowed and other in self.directions
            if len(set(listed).intersection(self.thesaurus.get(other, []))) >= self.proof.shared
        }
        close = [other for other in cosines if cosines[other] >= self.proof.cosine]
        return max(close, key=cosines.__getitem__, default="")
