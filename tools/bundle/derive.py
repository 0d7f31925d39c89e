"""The arithmetic behind the vectors for play: join a word's vector to that of its translations."""

import numpy as np

from .spacy_model import Model
from .translations import Votes
from .vectors import unit

# These were chosen on fr/player_triples.tsv and on 75 Portuguese triples of the same kind.
OWN_SHARE = 0.35  # of the joined vector. The English model is much the larger
AGREEMENT = 2.0  # how much a translation gains by lying where the word's own vector expects it
EVENING_OUT = 0.25  # 0 leaves the directions' weights as they are, and 0.5 makes them all equal
DIMENSIONS = 300


def centred(model: Model, words: list[str]) -> np.ndarray:
    """The unit vectors of `words`, seen from the centre of the frequent words."""
    frequent = list(model.rows.values())[:30_000]
    centre = model.matrix[frequent].mean(axis=0, dtype=np.float64)
    return unit(model.matrix[[model.rows[word] for word in words]] - centre)


def ridge(inputs: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """The matrix that best turns `inputs` into `outputs`, with a penalty on its size."""
    return np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1]), inputs.T @ outputs)


def _english_half(
    words: list[str], votes: Votes, english: Model, expected: np.ndarray
) -> np.ndarray:
    """The weighted mean of each word's translations, or zeros if it has none."""
    translations = sorted({other for word in words for other in votes.get(word, {})})
    vector_of = dict(zip(translations, centred(english, translations)))
    half = np.zeros_like(expected)
    for row, word in enumerate(words):
        if word in votes:
            vectors = np.array([vector_of[other] for other in votes[word]])
            weights = np.array(list(votes[word].values())) ** 1.5  # the favourite pulls ahead
            weights *= np.exp(AGREEMENT * vectors @ expected[row])
            half[row] = unit(weights @ vectors)
    return half


def joined(
    words: list[str], owners: set[str], model: Model, votes: Votes, english: Model
) -> np.ndarray:
    """For each word, a half in its own language and a half in English, side by side.

    `owners` have a vector of their own in `model`. Any other word must have a translation.
    """
    in_model = np.array([word in model.rows for word in words])
    is_owner = np.array([word in owners for word in words])
    translated = np.array([word in votes for word in words])
    both = is_owner & translated
    own = np.zeros((len(words), model.matrix.shape[1]))
    own[in_model] = centred(model, [word for word in words if word in model.rows])

    # A first pass teaches a map into English, which then helps to choose among the translations.
    half = _english_half(words, votes, english, np.zeros_like(own))
    expected = np.zeros_like(own)
    expected[in_model] = unit(own[in_model] @ ridge(own[both], half[both]))
    half = _english_half(words, votes, english, expected)

    # The fewer dictionaries know a word, the more its own vector has to say.
    support = np.array([sum(votes.get(word, {}).values()) for word in words])
    half = unit(support[:, None] * half + is_owner[:, None] * expected)
    half = unit(half - half.mean(axis=0))

    # A borrowed vector is rough, so it is mixed with what the map back from English expects.
    back = unit(half @ ridge(half[both], own[both]))
    own[~is_owner] = unit(own[~is_owner] + back[~is_owner])
    return np.hstack([OWN_SHARE**0.5 * own, (1 - OWN_SHARE) ** 0.5 * half])


def reduced(matrix: np.ndarray) -> np.ndarray:
    """Unit vectors along the main directions of `matrix` (its SVD), partly evened out.

    The strongest directions tell nouns from verbs more than one topic from another. Weakening
    them lets "bark" lead to "dog".
    """
    matrix = matrix - matrix.mean(axis=0)
    _, strengths, directions = np.linalg.svd(matrix.T @ matrix, hermitian=True)
    directions, strengths = directions[:DIMENSIONS], strengths[:DIMENSIONS]
    signs = np.sign(directions.sum(axis=1))  # libraries differ on which way a direction points
    return unit(matrix @ directions.T * signs / strengths**EVENING_OUT)
