"""Chapter 8's figures, against exact sums and plain replays."""

import math
import random
import re
from itertools import combinations

import pytest

import wordlab as wl
from wordlab import i18n

from . import assert_sturdy, chapter
from .test_pot import set_to


@pytest.fixture(scope="module")
def eight():
    return chapter(8)


def numbers(figure):
    found = re.findall(r"\b\d[\d,]*(?:\.\d)?", figure.caption)
    return [float(number.replace(",", "")) for number in found]


def test_the_figures_are_sturdy(eight):
    assert len(eight.figures) == 3
    for figure in eight.figures:
        assert_sturdy(figure)


def test_the_list_and_the_bag_each_change_the_winner(eight):
    figure, (usual, original, tidy) = eight.figures[0], eight.names["bags"].values()
    for size, rules, r2d2_wins in [
        (20_000, usual, True),
        (1000, usual, False),
        (20_000, original, False),
        (20_000, tidy, True),
    ]:
        with set_to(figure, size=size, rules=rules):
            shown, _, low, high = numbers(figure)
            assert shown == size and (low > 50 if r2d2_wins else high < 50)
            glados, r2d2 = (line.get_ydata() for line in figure.figure.axes[1].lines)
            assert r2d2[1] < glados[1] and r2d2[-1] > glados[-1]  # at 5 letters, and at 20


def test_r2d2_fails_on_five_letters_when_they_hold_no_word(eight):
    words, luck = eight.names["words"], random.Random(5)
    letters, weights = zip(*wl.PotRules().weights(words))
    held = {tuple(sorted(word)) for word in words if word not in words.avoid}
    pots = [sorted(luck.choices(letters, weights, k=5)) for _ in range(200)]
    empty = sum(all(held.isdisjoint(combinations(pot, n)) for n in (3, 4, 5)) for pot in pots)
    assert eight.figures[0].figure.axes[1].lines[1].get_ydata()[1] == pytest.approx(empty / 2)


def exact_coverage(rate, pairs, imaginary):
    """The chance that the interval catches `rate`, summed over every result of the pairs."""
    total = 0
    for won in range(pairs + 1):
        for split in range(pairs + 1 - won):
            lost, count = pairs - won - split, pairs + 2 * imaginary
            mean = (won + imaginary + split / 2) / count
            variance = (won + imaginary + split / 4 - count * mean**2) / (count - 1)
            if abs(mean - rate) <= 1.96 * math.sqrt(max(0, variance) / count):
                ways = math.comb(pairs, won) * math.comb(pairs - won, split) * 2**split
                total += ways * rate ** (2 * won + split) * (1 - rate) ** (2 * lost + split)
    return 100 * total


@pytest.mark.parametrize(
    "percent, games, cautious, least, most",
    [
        (60, 160, False, 93, 96),
        (60, 640, False, 93, 96),
        (95, 10, False, 35, 45),
        (95, 10, True, 90, 100),
    ],
)
def test_the_intervals_catch_the_truth_as_often_as_they_must(
    eight, percent, games, cautious, least, most
):
    exact = exact_coverage(percent / 100, games // 2, 2 * cautious)
    with set_to(eight.figures[1], percent=percent, games=games, cautious=cautious):
        assert least < exact < most
        assert numbers(eight.figures[1])[1] == pytest.approx(exact, abs=3.5)


def test_a_small_lead_takes_hundreds_of_games_and_four_times_as_many_halve_the_margin(eight):
    figure, rows = eight.figures[1], []
    for games in (160, 640):
        with set_to(figure, percent=55, games=games):
            rows.append(numbers(figure)[2:])
    (few, wide), (many, narrow) = rows
    assert few < 50 < many and wide / narrow == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(
    "scores, gaps",
    [
        ({"rounds": 0}, [5, 3]),  # A won 15 of 20, and 8 of 10 against C
        ({"ab": 5, "bc": 8, "ac": 8}, [0, 0]),  # strengths of 4, 4 and 1
        ({"ab": 9, "bc": 9, "ac": 1}, [0, 4]),  # a circle
    ],
)
def test_the_fit_explains_each_bots_wins_but_not_a_circle(eight, scores, gaps):
    with set_to(eight.figures[2], **scores):
        assert numbers(eight.figures[2]) == gaps


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "pt"])
def test_the_chapter_runs_in_each_language(language):
    figures = chapter(8, language).figures
    with i18n.speaking(language):
        for figure in figures:
            assert_sturdy(figure)
