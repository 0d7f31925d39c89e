"""Win rates and ratings, with 95% intervals that respect the pairing of the games.

Two games on one seed are not independent: their luck is opposite, or the same bot has it twice.
So an interval is worked out from whole pairs of games. Every pair of bots meets the same seeds,
so it is also worked out from whole seeds, and the wider of the two is kept.
"""

import math

import numpy as np

Z = 1.96
POINTS = 400 / math.log(10)  # Elo's scale: a lead of 400 points means odds of 10 to 1


def win_interval(scores: np.ndarray, pairs: np.ndarray, seeds: np.ndarray) -> tuple[float, float]:
    """The interval for the mean of `scores`. `pairs` and `seeds` number each game's groups.

    As Agresti and Coull do, it adds about two pairs won and two lost, so that a clean sweep of a
    few games does not pass for certainty.
    """
    points, extra = np.asarray(scores, float), Z**2 / 2
    count = len(points) + 4 * extra
    centre = (points.sum() + 2 * extra) / count
    spread = np.square(np.bincount(pairs, points - centre)).sum()
    spread += 4 * extra * (centre**2 + (1 - centre) ** 2)
    if len(points):
        spread = max(spread, np.square(np.bincount(seeds, points - points.mean())).sum())
    margin = Z * math.sqrt(spread) / count
    return max(0.0, float(centre - margin)), min(1.0, float(centre + margin))


def bradley_terry(
    bots: int,
    a: np.ndarray,
    b: np.ndarray,
    scores: np.ndarray,
    pairs: np.ndarray,
    seeds: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The ratings, averaging 0, that best explain bot `a`'s `scores` against `b`; their margins.

    Each bot is given one imaginary draw, shared among its opponents. Without it the rating of an
    unbeaten bot would be infinite.
    """
    imaginary = (1 - np.eye(bots)) / (2 * max(1, bots - 1))
    wins = imaginary.copy()
    np.add.at(wins, (a, b), scores)
    np.add.at(wins, (b, a), 1 - scores)
    met = wins + wins.T
    strength = np.zeros(bots)
    for _ in range(200):  # Newton's method, in steps short enough not to overshoot
        expected = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        inverse = np.linalg.inv(_laplacian(met * expected * expected.T) + 1 / bots) - 1 / bots
        step = inverse @ (wins - met * expected).sum(axis=1)
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break

    # Each group of games pulls the ratings its own way; the variance is the sum of squared pulls.
    surprise = scores - expected[a, b]
    variances = []
    for group in (pairs, seeds):
        pulls = np.zeros((group.max(initial=0) + 1, bots))
        np.add.at(pulls, (group, a), surprise)
        np.add.at(pulls, (group, b), -surprise)
        spread = pulls.T @ pulls + _laplacian(imaginary * (expected**2 + expected.T**2))
        variances.append(np.diag(inverse @ spread @ inverse))
    return POINTS * strength, POINTS * Z * np.sqrt(np.maximum(*variances))


def _laplacian(weights: np.ndarray) -> np.ndarray:
    return np.diag(weights.sum(axis=1)) - weights
