"""Chapter 3's figures, and the claims that its text makes about them."""

import math
import re
from functools import partial
from pathlib import Path

import pytest
from rapidfuzz.distance import OSA, Levenshtein

from wordlab import bundled, i18n

from . import assert_sturdy, chapter
from .test_rack import moved, numbers

NORVIG = Path(__file__).parents[3] / "shared" / "reference" / "spelling" / "spell-testset1.txt"


@pytest.fixture(scope="module")
def spelling():
    """Runs the chapter once for all the tests."""
    return chapter(3)


@pytest.mark.parametrize("number", range(3))
def test_each_figure_is_sturdy(spelling, number):
    assert_sturdy(spelling.figures[number])


@pytest.mark.parametrize(("swaps", "oracle"), [(True, OSA), (False, Levenshtein)])
@pytest.mark.parametrize(("meant", "typed"), [("which", "wihc"), ("act", "coat"), ("", "ab")])
def test_each_cell_is_the_distance_between_two_prefixes(spelling, meant, typed, swaps, oracle):
    figure = spelling.figures[0]
    with moved(figure, meant=meant, typed=typed, swaps=swaps):
        grid, side = figure.figure.axes
        shown = {t.get_position(): int(t.get_text()) for t in grid.texts if t.get_text().isdigit()}
        columns = [t.get_text().split("\n") for t in side.texts if "\n" in t.get_text()]
    assert shown == {
        (j, i): oracle.distance(meant[:i], typed[:j])
        for i in range(len(meant) + 1)
        for j in range(len(typed) + 1)
    }
    assert ["".join(line).replace("–", "") for line in zip(*columns)] == [meant, typed]
    assert sum(old != new for old, new in columns) == oracle.distance(meant, typed)


def test_a_press_picks_the_cell(spelling):
    figure = spelling.figures[0]
    to_shares = figure.figure.axes[0].transData + figure.figure.transFigure.inverted()
    with moved(figure, i=5, j=4):
        figure.point(*to_shares.transform((1.2, 3.8)))
        assert numbers(figure.caption) == [OSA.distance("whic", "w"), 2]


def test_the_held_out_words_are_not_tuning_words(spelling):
    tuning, held_out = (spelling.names[name] for name in ("tuning", "held_out"))
    assert not {case[2] for case in tuning} & {case[2] for case in held_out}
    assert not [case for case in tuning + held_out if case[1] in spelling.names["english"].rank]


def test_with_equal_prices_the_score_is_that_of_edits_and_rank(spelling):
    names, scores = spelling.names, []

    def answer(typo):
        rank = names["english"].rank
        near = names["shortlist"](typo)
        totals = {word: 9 * OSA.distance(word, typo) + math.log(rank[word] + 10) for word in near}
        return min(totals, key=totals.get, default=None)

    for cases in (names["tuning"], names["held_out"]):
        scores.append(round(100 * sum(answer(typo) == word for _, typo, word in cases) / 70))
    with moved(spelling.figures[1], reveal=True) as caption:
        assert numbers(caption)[1::2] == scores


def test_tuning_passes_ninety_and_flatters(spelling):
    with moved(spelling.figures[1], drop=4, add=15, double=3, reveal=True) as caption:
        tuning_before, tuning, held_out_before, held_out = numbers(caption)
    assert tuning > 90 and tuning > held_out > held_out_before == tuning_before


def test_a_cheaper_drop_alone_helps_both_lists(spelling):
    with moved(spelling.figures[1], drop=5, reveal=True) as caption:
        tuning_before, tuning, held_out_before, held_out = numbers(caption)
    assert tuning > tuning_before + 5 and held_out > held_out_before + 5


def test_the_counts_gain_more_than_the_word_before_does(spelling):
    scores = spelling.names["results"]["Generated"]
    assert scores["Neighbours, then context"] == scores["Neighbours, no context"]
    by_counts = scores["Counts, no context"] - scores["Prices for slips"]
    by_context = scores["Counts and context"] - scores["Counts, no context"]
    assert by_counts >= 3 * by_context > 0
    assert scores["wl.Speller"] <= scores["Counts and context"]


@pytest.mark.skipif(not NORVIG.exists(), reason="Norvig's test set is not here")
def test_the_quoted_scores_on_norvigs_misspellings(spelling):
    names = spelling.names
    rows = [line.split(":") for line in NORVIG.read_text().splitlines()]
    cases = [(None, typo, word) for word, typos in rows for typo in typos.split()]
    priced = partial(names["noisy_channel"], prices=names["PRICES"])
    assert [round(names["score"](c, cases)) for c in (names["most_frequent"], priced)] == [78, 85]


def test_with_no_smoothing_the_cost_is_the_slip_and_the_share_of_the_pairs(spelling):
    rows = [line.split("\t") for line in bundled.lines("en", "pairs.tsv.gz")]
    after_more = {word: int(count) for before, word, count in rows if before == "more"}
    cost = 8 - math.log(after_more["money"] / sum(after_more.values()))
    with moved(spelling.figures[2], smoothing=0) as caption:
        assert f"money, at a cost of {cost:.1f}." in caption
        with moved(spelling.figures[2], typo="choclate") as caption:
            assert "no answer" in caption


def assert_context_decides(edition):
    """The word before changes the answer, unless it is drowned. A ladder cannot reach the first."""
    figure, names = edition.figures[2], edition.names

    def answer(**values):
        with moved(figure, **values) as caption:
            words = re.findall(r"\w+", caption)
        return max(names["shortlist"](names["slip"], names["own"]), key=words.count)

    first, second = answer(), answer(before=names["another_before"])
    neighbours = names["neighbors"](names["slip"], names["own"])
    assert first not in neighbours and second in neighbours
    assert second == names["ladder_corrector"](names["slip"], names["another_before"], names["own"])
    assert answer(smoothing=10000) == second


def test_the_word_before_decides(spelling):
    assert_context_decides(spelling)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "pt"])
def test_the_other_editions(language):
    edition = chapter(3, language)
    with i18n.speaking(language):
        for figure in edition.figures:
            assert_sturdy(figure)
    assert_context_decides(edition)
    assert numbers(edition.figures[0].caption) == [2, 2]
