"""The checks of the clues project."""

import math
import random
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Any

import numpy as np
from numpy import linalg

from wordlab.clues import related
from wordlab.errors import WordlabError
from wordlab.i18n import _, ngettext
from wordlab.vectors import Vectors

from ..checks import exercise
from ..trial import Trial
from ._tiers import award_share


@exercise(project="clues", marks=2)
def count_contexts(trial: Trial) -> None:
    rng, names = trial.rng, ["", *"we you eat drink tea rice the of".split()]
    for size in (1, 2, 3, 5, 8):
        words, contexts = rng.sample(names[1:], size), rng.sample(names, rng.randint(2, 4))
        counts = {pair: rng.randint(1, 9) for pair in product(names, names[1:]) if rng.randrange(3)}
        pairs = [(a, b, n) for (a, b), n in counts.items() if a in words or b in words]
        answer = _matrix(trial, trial(pairs, words, contexts), size, 2 * len(contexts))
        before, after = np.hsplit(answer, 2)
        for (i, word), (j, context) in product(enumerate(words), enumerate(contexts)):
            cell = {"word": word, "context": context}
            wrong = _("Check the count of {context!r} before the word {word!r}.", **cell)
            trial.expect(before[i, j] == counts.get((context, word), 0), wrong)
            wrong = _("Check the count of {context!r} after the word {word!r}.", **cell)
            trial.expect(after[i, j] == counts.get((word, context), 0), wrong)

    def more_words(size: int) -> None:
        words = [f"w{number}" for number in range(size)]
        pairs = [(context, word, 1) for word in words for context in ("", "the")]
        answer = _matrix(trial, trial(pairs, words, ["", "the"]), size, 4)
        trial.expect((answer == [1, 1, 0, 0]).all(), _("A count is wrong."))

    advice = _("Its work for each pair grows with the words. `in` and `index` read a whole list.")
    trial.limit_growth(more_words, 30, 600, advice)


@exercise(project="clues", marks=3)
def ppmi(trial: Trial) -> None:
    rng = np.random.default_rng(trial.rng.getrandbits(32))
    for rows, columns, zeros in [(2, 2, 0), (2, 3, 0), (4, 4, 0.4), (3, 5, 0.6), (100, 80, 0.7)]:
        counts = rng.integers(1, 30, (rows, columns)) * (rng.random((rows, columns)) >= zeros)
        if zeros > 0.5:  # a word, and a context, that are never seen
            counts[0, 0], counts[1], counts[:, 2] = 5, 0, 0
        with np.errstate(divide="raise", invalid="raise"):  # a warning would cost nbgrader's marks
            answer = _matrix(trial, trial(counts), rows, columns)
        of_word, of_context, total = counts.sum(axis=1), counts.sum(axis=0), int(counts.sum())
        for (i, j), count in np.ndenumerate(counts):
            ratio = count and float(count) * total / (float(of_word[i]) * float(of_context[j]))
            right = math.log2(max(ratio, 1))
            if not abs(answer[i, j] - right) < 1e-4:
                natural = math.isclose(answer[i, j], right * math.log(2))
                trial.expect(not natural, _("Use the logarithm in base 2."))
                trial.expect(False, _("Row {row}, column {column} is wrong.", row=i, column=j))
    if trial.lines > 50:
        trial.note(_("Lines run on 8,000 cells: {lines:,}.", lines=trial.lines))
        trial.award(2, _("3 marks need 50 or fewer."))


@exercise(project="clues", marks=4)
def top_directions(trial: Trial) -> None:
    trial.forbid(linalg.svd, linalg.svdvals, "scipy", "sklearn")
    trial.forbid(linalg.eig, linalg.eigh, linalg.eigvals, linalg.eigvalsh)
    rng, worst = np.random.default_rng(trial.rng.getrandbits(32)), 1.0
    for rows, columns, k, fall in [
        (3, 2, 1, 0.5),
        (4, 6, 2, 0.6),
        (40, 30, 5, 0.7),
        (90, 70, 9, 0.95),
    ]:
        size = min(rows, columns)
        left, right = (np.linalg.qr(rng.normal(size=(n, size)))[0] for n in (rows, columns))
        singular = 50 * fall ** np.arange(size)
        matrix = left * singular @ right.T
        answer = _matrix(trial, trial(matrix, k, rng), columns, k)
        square = answer.T @ answer
        trial.expect(np.allclose(np.diag(square), 1, atol=1e-4), _("Each column needs length 1."))
        perpendicular = np.allclose(square, np.eye(k), atol=1e-4)
        trial.expect(perpendicular, _("The columns are not perpendicular."))
        kept = np.square(matrix @ answer).sum() / np.square(singular[:k]).sum()
        trial.expect(kept > 0.9, _("These directions keep only {kept:.0%} of the best.", kept=kept))
        worst = min(worst, kept)
    if worst < 0.999:
        trial.award(2, _("It keeps {kept:.2%} of the best. 4 marks need 99.9%.", kept=worst))


@exercise(project="clues", marks=6)
def Index(trial: Trial) -> None:
    rows = trial.rng.sample(range(10_000), 5300)
    trial.allow("networkx", "igraph")
    # Mirroring some axes changes no cosine, but a query can no longer be found among the words.
    points = _unit(Vectors.load("en").matrix[rows])
    points *= trial.rng.choices([-1, 1], k=points.shape[1])
    matrix, queries, budget, found = points[:5000], points[5000:], 250, 0
    trial.seconds = 120  # a browser multiplies matrices slowly
    index = trial(matrix)
    trial.seconds = 5

    def score(rows: Iterable[int]) -> np.ndarray:
        asked.extend(rows := list(rows))
        if len(asked) > budget:
            raise WordlabError(
                ngettext(
                    "That is {n:,} dot product, on a budget of 250.",
                    "That is {n:,} dot products, on a budget of 250.",
                    len(asked),
                )
            )
        return cosines[rows]

    for cosines in queries @ matrix.T:
        asked: list[int] = []
        answer = list(trial.method(index, "nearest", score, 10, budget))
        trial.expect(len(answer) == len(set(answer)) == 10, _("Return 10 different row numbers."))
        trial.expect(set(answer) <= set(asked), _("Return only rows that were scored."))
        trial.expect((np.diff(cosines[answer]) < 1e-9).all(), _("Put the highest score first."))
        found += len(set(answer) & set(np.argpartition(-cosines, 10)[:10]))
    recall = found / len(queries) / 10
    trial.note(_("Recall: {percent}%.", percent=found * 10 // len(queries)))
    award_share(trial, recall, [0.15, 0.3, 0.45, 0.65, 0.78, 0.86], luck=0.05)


@exercise(project="clues", marks=5)
def taboo_clues(trial: Trial) -> None:
    english = Vectors.load("en")
    words, unit = english.words[:10_000], _unit(english.matrix[:10_000])
    common = Vectors(words, english.matrix[:10_000])
    known = np.sort(trial.rng.sample(range(10_000), 5000))
    answers, won = unit[known], 0

    def guess(clues: Iterable[str]) -> list[str]:
        tries.append(clues := list(clues))
        if len(clues) != 3 or len(set(clues) & set(choices)) != 3:
            raise WordlabError(_("Give three different words of `choices`."))
        if len(tries) > 4:
            raise WordlabError(_("There are only three rehearsals."))
        cosines = answers @ unit[[words.index(clue) for clue in clues]].sum(axis=0)
        best = [words[row] for row in known[np.argsort(-cosines)[:13]]]
        return [word for word in best if word not in clues][:10]

    cards = _cards(trial.rng, english, unit, {words[row] for row in known})
    for target, forbidden, choices in islice(cards, 100):
        tries: list[list[str]] = [[]]  # one is kept for the answer
        clues = list(trial(target, forbidden, choices, common, guess))
        legal = len(clues) == len(set(clues) & set(choices)) == 3
        trial.expect(legal, _("Return three different words of `choices`."))
        tries.clear()
        heard = guess(clues)
        won += target in heard and not set(forbidden) & set(heard)
    trial.note(_("Cards won: {percent}%.", percent=won))
    award_share(trial, won / 100, [0.45, 0.55, 0.65, 0.74, 0.83], luck=0.18)


def _cards(
    rng: random.Random, english: Vectors, unit: np.ndarray, known: set[str]
) -> Iterator[tuple[str, list[str], list[str]]]:
    """Targets, each with the five known words nearest to it, and the next 40 legal clues."""
    targets = [word for word in english.targets if word in known]
    for target in rng.sample(targets, len(targets)):
        rows = np.argsort(-(unit @ english[target]))[:200]
        near = [english.words[row] for row in rows if not related(english.words[row], target)]
        forbidden = [word for word in near if word in known][:5]
        legal = (word for word in near if not any(related(word, other) for other in forbidden))
        yield target, forbidden, sorted(islice(legal, 40))


def _matrix(trial: Trial, answer: Any, *shape: int) -> np.ndarray:
    trial.expect(np.shape(answer) == shape, _("Return an array of shape {shape}.", shape=shape))
    return np.asarray(answer, float)


def _unit(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.linalg.norm(matrix.astype(float), axis=1, keepdims=True)
