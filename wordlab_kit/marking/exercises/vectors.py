"""Checks for the chapters on word vectors and the clue board."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any
from unittest.mock import patch

import numpy as np

import wordlab.vectors
from wordlab.clues.game import ClueGame
from wordlab.clues.rules import ClueRules, checked_clues
from wordlab.errors import WordlabError
from wordlab.i18n import _, ngettext
from wordlab.vectors import Vectors

from ..checks import exercise
from ..trial import Trial


def _arrays(trial: Trial) -> np.random.RandomState:
    """Unlike numpy's newer generators, it gives the same numbers in every version."""
    return np.random.RandomState(trial.rng.getrandbits(32))


@exercise
def odd_one_out(trial: Trial) -> None:
    cases = [
        {"cat": [1, 3], "car": [3, 0], "dog": [2, 4]},
        {"tram": [5, 1], "cat": [0, 1], "car": [1, 0], "bus": [90, 9]},
        {"ant": [0, 1], "whale": [5, 90], "cat": [1, 3], "cart": [2, 1]},
    ]
    rng = _arrays(trial)
    for size in (4, 5, 6, 7, 8, 9, 10, 12):
        rows = rng.choice([-3, -2, -1, 1, 2, 3], (size, 3)) * rng.choice([1, 4, 20], (size, 1))
        cases.append(dict(zip("abcdefghijkl", rows.tolist())))
    for case in cases:
        matrix = np.array(list(case.values()), float)
        units = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
        totals = dict(zip(case, units @ units.sum(axis=0)))
        answer = trial(dict(zip(case, matrix)))
        trial.expect(
            isinstance(answer, str) and answer in case, _("Return one of the table's words.")
        )
        trial.expect(
            totals[answer] <= min(totals.values()) + 1e-9,
            _("Another word has a lower total cosine to the others."),
        )


@exercise
def top_rows(trial: Trial) -> None:
    trial.forbid(wordlab.vectors)
    rng = _arrays(trial)
    cases = [([0.1, 0.9, 0.5], 1), ([0.1, 0.9, 0.5], 2), ([-0.8, 0.2, -0.1, 0.4], 4)]
    cases += [((rng.permutation(n) / n - 0.7).tolist(), k) for n, k in [(20, 5), (5000, 600)]]
    for scores, k in cases:
        rows = list(trial(np.array(scores), k))
        trial.expect(
            len(rows) == k, ngettext("Return exactly {n} place.", "Return exactly {n} places.", k)
        )
        trial.expect(
            all(isinstance(row, int | np.integer) for row in rows),
            _("Return the places of the scores, not the scores."),
        )
        found, best = [scores[row] for row in rows], sorted(scores, reverse=True)[:k]
        trial.expect(sorted(found, reverse=True) == best, _("A higher score was left out."))
        trial.expect(
            found == best, _("Those are the right places, but the highest must come first.")
        )
    ranks = rng.permutation(5000)
    with _sorts() as sizes:
        rows = list(trial(ranks.astype(float), 5))
    trial.expect(rows == list(np.argsort(-ranks)[:5]), _("A higher score was left out."))
    trial.expect(max(sizes) <= 1000, _("This sorts all the scores. Sort only the k best."))


@contextmanager
def _sorts() -> Iterator[list[int]]:
    """The lengths of the lists and arrays that are sorted meanwhile."""
    sizes, plain_sorted, profile = [0], sorted, sys.getprofile()

    def noted_sorted(values: Any, **options: Any) -> list[Any]:
        sizes.append(len(values := list(values)))
        return plain_sorted(values, **options)

    def on_call(frame: Any, event: str, function: Any) -> None:
        if event == "c_call" and function.__name__ in ("sort", "argsort"):
            sizes.append(len(function.__self__))

    sys.setprofile(on_call)
    try:
        with patch("builtins.sorted", noted_sorted):
            yield sizes
    finally:
        sys.setprofile(profile)


@exercise
def duel_at_k(trial: Trial) -> None:
    rng = trial.rng
    cases = [([1], [50], 10), ([2, 30], [5, 90], 10), ([11, 10, 12], [10, 11, 3], 10)]
    for size, k in [(8, 3), (40, 1), (200, 12)]:
        a, b = ([rng.randint(1, 20) for _triple in range(size)] for _model in "ab")
        cases.append((a, b, k))
    for a, b, k in cases:
        hits_a, hits_b = ({i for i, rank in enumerate(ranks) if rank <= k} for ranks in (a, b))
        only_a, only_b = trial(a, b, k)
        for name, count, only in (("A", only_a, hits_a - hits_b), ("B", only_b, hits_b - hits_a)):
            trial.expect(
                count == len(only),
                _(
                    "That is not the number of triples that {name} alone has "
                    "at rank {k} or better.",
                    name=name,
                    k=k,
                ),
            )


@exercise
def remove_direction(trial: Trial) -> None:
    rng = _arrays(trial)
    cases = [
        (np.array([[3.0, 4.0]]), np.array([1.0, 0.0])),
        (np.array([[3.0, 4.0], [-1.0, 2.0]]), np.array([0.0, 2.0])),
        (rng.normal(size=(3, 3)).round(1), np.array([1.0, -2.0, 0.5])),
        (rng.normal(size=(20, 6)), rng.normal(size=6)),
    ]
    for matrix, direction in cases:
        answer = np.array(trial(matrix, direction), float)
        trial.expect(
            answer.shape == matrix.shape, _("Return a matrix of shape {shape}.", shape=matrix.shape)
        )
        trial.expect(
            np.allclose(answer @ direction, 0, atol=1e-5),
            _("A row still has a part along the direction: its dot product with it is not 0."),
        )
        across = np.linalg.svd(direction[None])[2][1:]
        trial.expect(
            np.allclose(answer @ across.T, matrix @ across.T, atol=1e-5),
            _("A row lost or gained something that does not lie along the direction."),
        )


@exercise
def words_in_turn(trial: Trial) -> None:
    cases = [("nnn", 3, 9), ("ynnn", 3, 9), ("nyyyy", 1, 9), ("yyyy", 3, 2), ("nynynyyy", 3, 9)]
    for tries, limit in product((1, 2, 4), (1, 3, 9)):
        cases.append(("".join(trial.rng.choices("yn", (2, 1), k=13)), tries, limit))
    for text, tries, limit in cases:
        before_the_last_miss = "".join(text.split("n")[:tries])
        trial.expect(
            trial([letter == "y" for letter in text], tries, limit)
            == min(limit, len(before_the_last_miss)),
            _(
                "The turn ends at its last allowed miss or at its last allowed word. "
                "Does a success give a try back?"
            ),
        )


@exercise
def seat_chances(trial: Trial) -> None:
    cases = [([1.0], 2), ([0.5, 0.5], 2), ([0.5, 0.5], 3), ([0.0, 0.2, 0.5, 0.3], 4)]
    cases.append(([0.1, 0.3, 0.0, 0.4, 0.2], 5))
    for _case in trial.extra(5):
        weights = trial.rng.choices(range(1, 10), k=trial.rng.randint(2, 5))
        cases.append(([weight / sum(weights) for weight in weights], trial.rng.randint(2, 4)))
    for finish, players in cases:
        chances = [0.0] * players
        for turns in product(range(len(finish)), repeat=players):
            chances[turns.index(min(turns))] += float(np.prod([finish[turn] for turn in turns]))
        answer = [float(chance) for chance in trial(np.array(finish), players)]
        trial.expect(
            len(answer) == players,
            _("Return one chance for each seat."),
        )
        trial.expect(abs(sum(answer) - 1) < 1e-6, _("Somebody wins, so the chances add up to 1."))
        trial.expect(
            np.allclose(answer, chances, atol=1e-6),
            _("Those are not the chances. Who wins when several players need equally many turns?"),
        )


@exercise
def my_clue_giver(trial: Trial) -> None:
    vectors, rng = Vectors.load("en"), trial.rng if trial.hidden else random.Random(0)
    allowed = set(vectors.words[:2000])
    # The most frequent targets come with their plurals in the bot's reach, so they go first.
    frequent = [word for word in vectors.targets if {word, word + "s"} <= allowed][:10]
    targets, found = frequent + rng.sample(vectors.targets, 40), 0
    for target in targets:
        game = ClueGame(vectors, ["you", "me"], rules=ClueRules.party(), targets=[target], seed=0)
        while game.target is None:
            game.roll()
        while game.target and (clues := trial(view := game.view(), rng)) is not None:
            try:
                words = checked_clues(clues, target, vectors, game.rules)
            except WordlabError as error:
                trial.expect(
                    False,
                    _("The game refuses that for {target!r}: {error}", target=target, error=error),
                )
            trial.expect(allowed.issuperset(words), _("A clue is not among the first 2,000 words."))
            trial.expect(
                sorted(words) not in map(sorted, view.tried),
                _("Those clues have already missed {target!r}. Look at view.tried.", target=target),
            )
            found += game.give(words).found
    trial.note(
        ngettext(
            "It found {found} of {n} target.",
            "It found {found} of {n} targets.",
            len(targets),
            found=found,
        )
    )
    if found < 0.6 * len(targets):
        trial.award(0, _("It needs 60% of them."), with_luck=found >= 0.35 * len(targets))
