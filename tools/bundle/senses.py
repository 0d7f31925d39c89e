"""The English half of a word's vector, made of the senses that its translations have for it.

French "ressort" is "spring", whose vector is mostly about the season. So WordNet's definitions give
each sense of "spring" a vector, the word picks among them, and the senses left over are taken out.
"""

import re
from collections import Counter

import numpy as np

from .spacy_model import Model
from .translations import Votes
from .vectors import centred, unit
from .wordnet import Weights, WordNet, shares

KEYS = 200_000  # of the English model
# These were chosen on held_out_triples.tsv and fr/player_triples.tsv.
HABIT = 0.25  # the power of a sense's share of the English word's uses, which says little here
LINKED = 3  # how fast a sense gains as more dictionaries give it to this very word
AGREEMENT = 10  # how much a sense gains by lying where the word's own vector expects it
FIT = 4  # the same, for the English word's vector
DOUBT = 3  # how fast a translation fades when it is mostly used in another sense
LEFT_OVER = 0.3  # how much of those other senses is taken out


def _at_most_one(vector: np.ndarray) -> np.ndarray:
    """Shortened to length 1 if longer, so that a sum of a few weak words stays weak."""
    return vector / max(1, float(np.linalg.norm(vector)))


def _without(vector: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The part of `vector` that is at right angles to `other`."""
    return vector - (vector @ unit(other)) * unit(other)


class English:
    """Vectors for English words and meanings, and which of them each foreign word may have."""

    def __init__(self, model: Model, wordnet: WordNet, translations: Votes, links: Votes) -> None:
        self.wordnet, self.translations, self.links = wordnet, translations, links
        used = sorted({word for words in translations.values() for word in words})
        keys = list(dict.fromkeys([*list(model.rows)[:KEYS], *used]))
        self._ranks = {key: rank for rank, key in enumerate(keys)}
        self._matrix = centred(model, keys)
        self._meanings = self._meaning_vectors()

    def literal(self, word: str) -> np.ndarray:
        """The weighted mean of the translations of `word`, in all their senses."""
        return unit(self._sum(self.translations.get(word, {})))

    def meant(self, word: str, expected: np.ndarray) -> tuple[np.ndarray, Weights]:
        """The same in the senses that suit `word`, and the weight of each of these senses.

        `expected` is a rough English vector for the word, from its own language's model alone.
        """
        links = self.links.get(word, {})
        vectors, senses_of, weights = {}, {}, {}
        for other, vote in self.translations.get(word, {}).items():
            vectors[other], senses_of[other] = self._in_sense(other, links, expected)
            # A translation gains if its senses are known to be the word's, and if it is expected.
            known = sum(chance * links.get(sense, 0) for sense, chance in senses_of[other].items())
            weights[other] = vote * (1 + known) * np.exp(unit(vectors[other]) @ expected)

        total = np.zeros_like(expected)
        senses: Weights = {}
        for other, share in shares(weights).items():
            total += share * vectors[other]
            for sense, chance in senses_of[other].items():
                senses[sense] = senses.get(sense, 0) + share * chance
        return unit(total), senses

    def _in_sense(
        self, translation: str, links: Weights, expected: np.ndarray
    ) -> tuple[np.ndarray, Weights]:
        literal = self._matrix[self._ranks[translation]]
        if not (senses := self._senses(translation.lower(), links)):
            return literal, {}
        meanings = np.array([self._meanings[sense] for sense in senses])
        habit = np.array(list(senses.values()))

        # 1. Which senses does the foreign word have?
        linked = np.array([links.get(sense, 0) for sense in senses])
        chances = (
            habit**HABIT * (1 + 3 * linked) ** LINKED * np.exp(AGREEMENT * meanings @ expected)
        )
        chances /= chances.sum()
        meant = chances @ meanings

        # 2. Which senses is the English vector about?
        weights = habit**0.5 * np.exp(FIT * meanings @ literal)
        usual = weights @ meanings / weights.sum()

        # 3. Trust that vector as far as the two agree, and take out what only it means.
        # Every sense resembles the word itself, so that part proves no agreement.
        agreement = unit(_without(meant, literal)) @ unit(_without(usual, literal))
        trust = max(0, agreement) ** DOUBT
        vector = meant + trust * literal - LEFT_OVER * _without(usual, meant)
        return vector, dict(zip(senses, chances.tolist()))

    def _senses(self, word: str, links: Weights) -> Weights:
        """The senses of an English word, with the linked ones of which it is short: plane tree."""
        senses = self.wordnet.senses.get(word) or self.wordnet.senses.get(
            word.removesuffix("s"), {}
        )
        meanings = {name: self.wordnet.meanings[name] for name in links if name in self._meanings}
        longer = [
            name
            for name, meaning in meanings.items()
            if any(word in phrase.lower().split() for phrase in meaning.words)
        ]
        return dict.fromkeys(longer, 0.01) | senses

    def _sum(self, weights: Weights) -> np.ndarray:
        known = [word for word in weights if word in self._ranks]
        rows = self._matrix[[self._ranks[word] for word in known]]
        return np.array([weights[word] for word in known]) @ rows

    def _meaning_vectors(self) -> dict[str, np.ndarray]:
        """A vector for each meaning, from its definition, words, examples and linked meanings."""
        meanings = self.wordnet.meanings
        texts = (f"{meaning.definition} {meaning.examples}" for meaning in meanings.values())
        uses = Counter(word for text in texts for word in set(re.findall("[A-Za-z]+", text)))

        def text_vector(text: str, but: list[str]) -> np.ndarray:
            """Words count for less if they are frequent in English, or in definitions."""
            words = [w for w in re.findall("[A-Za-z]+", text) if w in self._ranks and w not in but]
            rarity = {word: self._ranks[word] / (self._ranks[word] + 300) for word in words}
            return self._sum({word: rarity[word] / (1 + uses[word] / 1000) for word in words})

        def words_vector(name: str) -> np.ndarray:
            """Words count for as much of their uses as have this meaning."""
            weights: Weights = {}
            for phrase in meanings[name].words:
                parts, share = phrase.split(), self.wordnet.senses[phrase.lower()][name]
                for part in parts:
                    weights[part] = weights.get(part, 0) + share / len(parts) ** 2
            return _at_most_one(self._sum(weights))

        defined = {name: unit(text_vector(meanings[name].definition, [])) for name in meanings}
        worded = {name: words_vector(name) for name in meanings}

        def neighbours(names: list[str]) -> np.ndarray:
            vectors = (unit(defined[name] + worded[name]) for name in names)
            return sum(vectors, np.zeros(self._matrix.shape[1]))

        matrix = np.array(
            [
                defined[name]
                + 0.5 * worded[name]
                + 0.5 * _at_most_one(text_vector(meaning.examples, meaning.words))
                + 0.2 * _at_most_one(neighbours(meaning.broader))
                + 0.3 * _at_most_one(neighbours(meaning.narrower) / 2)
                + 0.4 * _at_most_one(neighbours(meaning.related) / 1.5)
                for name, meaning in meanings.items()
            ]
        )
        return dict(zip(meanings, unit(unit(matrix) - unit(matrix).mean(axis=0))))
