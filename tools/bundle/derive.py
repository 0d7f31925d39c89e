"""The arithmetic behind the vectors for play: a direction and a length for each word."""

import numpy as np
from scipy import sparse

from .senses import English
from .spacy_model import Model
from .translations import Votes
from .vectors import centred, unit
from .wordnet import WordNet

# These were chosen on held_out_triples.tsv and fr/player_triples.tsv.
OWN_SHARE = 0.18  # of the joined vector. The English model is much the larger
OWN_VOTE = 3.0  # what a word's own vector counts for in the English half, against the dictionaries
EVENING_OUT = 0.28  # 0 leaves the directions' weights as they are, and 0.5 makes them all equal
DEFINITION = 0.3  # the pull of the words that define a word, against that of those it defines
SURE_SENSE = 0.1  # a word's senses of less weight put it in no category
LENGTH_POWER = 0.25
DIMENSIONS = 300


def ridge(inputs: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """The matrix that best turns `inputs` into `outputs`, with a penalty on its size."""
    return np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1]), inputs.T @ outputs)


def joined(
    words: list[str], owners: set[str], model: Model, english: English
) -> tuple[np.ndarray, Votes]:
    """For each word, a half in its own language beside a half in English; and its senses.

    `owners` have a vector of their own in `model`. Any other word must have a translation.
    """
    in_model = np.array([word in model.rows for word in words])
    is_owner = np.array([word in owners for word in words])
    support = np.array([sum(english.translations.get(word, {}).values()) for word in words])
    own = np.zeros((len(words), model.matrix.shape[1]))
    own[in_model] = centred(model, [word for word in words if word in model.rows])

    # Literal translations teach a map into English, which then helps to choose among their senses.
    literal = np.array([english.literal(word) for word in words])
    both = is_owner & (support > 0)
    expected = unit(own @ ridge(own[both], literal[both]))
    meant, senses = zip(*map(english.meant, words, expected))

    # The fewer dictionaries know a word, the more its own vector has to say.
    half = unit(support[:, None] * np.array(meant) + OWN_VOTE * is_owner[:, None] * expected)
    half = unit(half - half.mean(axis=0))
    matrix = np.hstack([OWN_SHARE**0.5 * own, (1 - OWN_SHARE) ** 0.5 * half])
    return matrix, dict(zip(words, senses))


def reduced(matrix: np.ndarray, first: int) -> np.ndarray:
    """Unit vectors along the main directions of the `first` rows (an SVD), partly evened out.

    The strongest directions tell nouns from verbs more than one topic from another. Weakening
    them lets "bark" lead to "dog".
    """
    matrix = matrix - matrix[:first].mean(axis=0)
    _, strengths, directions = np.linalg.svd(matrix[:first].T @ matrix[:first], hermitian=True)
    directions, strengths = directions[:DIMENSIONS], strengths[:DIMENSIONS]
    signs = np.sign(directions.sum(axis=1))  # libraries differ on which way a direction points
    return unit(matrix @ directions.T * signs / strengths**EVENING_OUT)


def _sparse(weights: dict[tuple[int, int], float], shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((list(weights.values()), tuple(zip(*weights))), shape=shape)


def _mentions(
    words: list[str], definitions: dict[str, set[str]], forms: dict[str, str]
) -> sparse.csr_array:
    """Row i has the words in the definitions of word i. Frequent ones count for little."""
    rows = {word: row for row, word in enumerate(words)}
    weights = {}
    for word, row in rows.items():
        for other in definitions.get(word, ()):
            if (column := rows.get(forms.get(other, other))) is not None:
                weights[row, column] = column / (column + 500)
    return _sparse(weights, (len(words), len(words)))


def _categories(words: list[str], senses: Votes, wordnet: WordNet) -> sparse.csr_array:
    """Row i has the words whose meaning is one or two steps broader than that of word i."""
    index = {name: place for place, name in enumerate(wordnet.meanings)}
    steps = {
        (index[name], index[broader]): 1.0
        for name, meaning in wordnet.meanings.items()
        for broader in meaning.broader
    }
    sure = {
        (row, index[sense]): weight
        for row, word in enumerate(words)
        for sense, weight in senses[word].items()
        if weight > SURE_SENSE
    }
    up, means = _sparse(steps, (len(index), len(index))), _sparse(sure, (len(words), len(index)))
    return means @ (up + up @ up) @ means.T


def _pull(links: sparse.csr_array, matrix: np.ndarray, enough: float) -> np.ndarray:
    """For each row, the mean of the other rows that it links to: shorter, if there are few."""
    links = links - sparse.diags_array(links.diagonal())
    return links @ matrix / np.maximum(links.sum(axis=1), enough)[:, None]


def with_definitions(
    words: list[str],
    matrix: np.ndarray,
    definitions: dict[str, set[str]],
    forms: dict[str, str],
    senses: Votes,
    wordnet: WordNet,
) -> np.ndarray:
    """Move each word towards those that define it, and those that it defines or is the name for.

    Players give such clues: "rouge bleu vert" for "couleur". `words` are most frequent first.
    """
    mentions = _mentions(words, definitions, forms)
    familiar = sparse.diags_array((1000 / (1000 + np.arange(len(words)))) ** 0.5)
    defined = (mentions + _categories(words, senses, wordnet)).T @ familiar
    return unit(matrix + DEFINITION * _pull(mentions, matrix, 3) + _pull(defined, matrix, 4))


def lengths(words: list[str], model: Model) -> np.ndarray:
    """The lengths of the model's vectors, brought closer together. The median is 1.

    As they are, the shortest vectors would be the nearest to any mean by Euclidean distance.
    """
    known = np.array([word in model.rows for word in words])
    own = np.linalg.norm(model.matrix[[model.rows[w] for w in words if w in model.rows]], axis=1)
    result = np.ones(len(words))
    result[known] = (own / np.median(own)) ** LENGTH_POWER
    return result
