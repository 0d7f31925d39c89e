"""Chapter 5's figures, and the claims that its text makes about them."""

import math
import re
import sys
from itertools import product

import numpy as np
import pytest

import wordlab as wl
from wordlab.i18n import speaking

from . import assert_sturdy, chapter
from .test_rack import moved


@pytest.fixture(scope="module")
def vectors():
    """Runs the chapter, with its study of 3,000 riddles, once for all the tests."""
    return chapter(5)


def numbers(caption):
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d[\d,]*(?:\.\d+)?", caption)]


@pytest.mark.parametrize("number", range(4))
def test_the_figures_are_sturdy(vectors, number):
    assert_sturdy(vectors.figures[number])


def winners(caption):
    return re.findall(r"picks (\w+)", caption)


def test_the_sum_changes_only_the_guess_by_distance(vectors):
    figure = vectors.figures[0]
    assert winners(figure.caption) == ["horse", "donkey"]
    with moved(figure, scale=2) as caption:
        assert winners(caption) == ["horse", "horse"]
    with moved(figure, unit=True) as caption:
        assert winners(caption) == ["horse", "horse"]


def test_a_territory_holds_the_points_at_which_its_word_wins(vectors):
    def angle(u, v):
        return abs(math.atan2(u[1], u[0]) - math.atan2(v[1], v[0]))

    for unit, plane in vectors.names["planes"].items():
        for point in np.random.RandomState(0).uniform(0.1, 2.3, (200, 2)):
            for parts, gap in [
                (plane.by_angle, angle),
                (plane.by_distance, angle if unit else math.dist),  # the same map
            ]:
                best, second = sorted((gap(v, point), word) for word, v in plane.words.items())[:2]
                if second[0] - best[0] > 0.03:  # not on a border
                    assert [w for w in parts if parts[w].contains_point(point)] == [best[1]]


def test_a_dragged_arrow_does_not_pick_up_the_one_that_it_passes(vectors):
    figure = vectors.figures[0]
    with moved(figure, x1=0.3, y1=1.4):
        for place in [(0.3, 1.3), (1.4, 0.45), (2, 0.5)]:
            pixel = figure.figure.axes[1].transData.transform(place)
            figure.picture.pointer = [*figure.figure.transFigure.inverted().transform(pixel), 1]
        assert [figure.controls[n].value for n in ("x1", "y1", "x2", "y2")] == [2, 0.5, 1.4, 0.4]


def test_the_map_draws_every_family_and_finds_a_word_on_the_wrong_line(vectors):
    figure, english = vectors.figures[1], wl.Vectors.load("en")
    assert figure.caption.endswith("none.")
    text = figure.controls["text"].value + "\njoy anger fear\nred green blue kitten"
    with moved(figure, text=text) as caption:
        assert "kitten → cat" in caption
        assert [label.get_text() for label in figure.figure.axes[0].texts] == text.split()
        cloud = np.array([english[word] / np.linalg.norm(english[word]) for word in text.split()])
        variances = np.linalg.eigvalsh(np.cov(cloud.T))
        assert numbers(caption) == [round(100 * variances[-2:].sum() / variances.sum())]
    with moved(figure, text="cat dog car\n" * 8):
        assert isinstance(figure.error, wl.WordlabError)


@pytest.mark.parametrize("stranger", ["philosophy", "philosophy\nvolcano"])
def test_a_word_far_from_all_the_others_stays_on_the_map(vectors, stranger):
    figure = vectors.figures[1]
    with moved(figure, text=f"cat dog horse rabbit wolf cow pig sheep\n{stranger}"):
        (axes,) = figure.figure.axes
        points = np.vstack([line.get_xydata() for line in axes.lines])
        assert len(points) == 8 + len(stranger.split())
        assert all(axes.viewLim.contains(*point) for point in points)


def test_an_analogy_hides_its_inputs_however_they_are_typed(vectors):
    arithmetic, french = vectors.names["arithmetic"], vectors.names["french"]
    assert arithmetic(french, "Mère", "fille", "FILS")[0] == "père"


@pytest.mark.parametrize("clues", [2, 3])
def test_the_study_ranks_as_the_engine_does(vectors, clues):
    french, triples = vectors.names["tests"]["French"]
    triples = [(target, given[:clues]) for target, given in triples[:20]]
    table = vectors.names["all_ranks"](french.words, french.matrix, triples)
    for (target, given), ours in zip(triples, table.values):
        ways = product(["cosine", "euclidean"], ["mean", "sum"])
        theirs = [french.rank(target, given, metric=m, combine=c) for m, c in ways]
        assert ours == pytest.approx(theirs, abs=2)  # rounding may swap words that almost tie


def test_distance_from_the_mean_is_last_whatever_k(vectors):
    for table, k in product(vectors.names["ranks"].values(), [1, 3, 10, 30, 100]):
        assert (table <= k).mean().idxmin() == "Distance, mean"


def test_pairing_settles_what_the_same_triples_left_open(vectors):
    figure = vectors.figures[2]
    size, lead, _, low, high = numbers(figure.caption)[:5]
    assert low < 0
    found = 100 * (vectors.names["ranks"]["French"][: int(size)] <= 10)
    a, b = found["Cosine, mean"], found["Distance, mean"]
    assert lead == pytest.approx(a.mean() - b.mean(), abs=0.05)
    assert high - low == pytest.approx(2 * 1.96 * math.hypot(a.sem(), b.sem()), rel=0.1)
    with moved(figure, paired=True) as caption:
        low, high = numbers(caption)[3:5]
        assert low > 0 and high - low == pytest.approx(2 * 1.96 * (a - b).sem(), rel=0.1)


def test_the_verdicts_on_all_the_triples(vectors):
    unsettled = []
    for name, table in vectors.names["ranks"].items():
        found = (table <= 10).values.T
        for rival in (2, 3):
            if np.percentile(vectors.names["bootstrap"](found[0], found[rival], True), 2.5) <= 0:
                unsettled.append((name, table.columns[rival]))
    assert unsettled == [("English", "Distance, sum"), ("Associations", "Distance, sum")]


def assert_distance_has_a_favourite_length(edition):
    figure, words = edition.figures[3], edition.names["vectors"]
    clues, target = edition.names["hard_clues"].split(), edition.names["hard_target"]
    by_cosine, by_distance, usual, short = numbers(figure.caption)
    assert by_cosine == words.rank(target, clues) <= 10
    assert by_distance == pytest.approx(words.rank(target, clues, metric="euclidean"), abs=2)
    with moved(figure, scale=3) as caption:
        by_sum = words.rank(target, clues, metric="euclidean", combine="sum")
        assert numbers(caption)[1] == by_sum <= 10 < by_distance
    with moved(figure, scale=8) as caption:
        assert short < usual == numbers(caption)[2] < numbers(caption)[3]


def test_distance_has_a_favourite_length(vectors):
    assert_distance_has_a_favourite_length(vectors)
    dots, curve = (line.get_xydata() for line in vectors.figures[3].figure.axes[0].lines[:2])
    assert np.sum(dots[:, 1] > np.interp(dots[:, 0], *curve.T) - 1e-4) == 10


def test_a_riddle_may_have_two_clues_or_a_stand_in(vectors):
    figure, english = vectors.figures[3], wl.Vectors.load("en")
    with moved(figure, clue_text="Spanner, hammer", target_text="tool") as caption:
        ranks = [english.rank("tool", ["spanner", "hammer"], metric=m) for m in wl.vectors.METRICS]
        assert numbers(caption)[:2] == ranks and "spanner is read as wrench" in caption
    with moved(figure, target_text="spanner") as caption:
        assert "can only be a clue" in caption


def test_other_shuffles_of_the_lengths_do_as_much_harm(vectors):
    words, triples = vectors.names["tests"]["French"]
    own = np.linalg.norm(words.matrix, axis=1)

    def loss(lengths):
        matrix = words.matrix * (lengths / own)[:, None]
        found = (vectors.names["all_ranks"](words.words, matrix, triples[:500]) <= 10).mean()
        return found["Cosine, mean"] - found["Distance, mean"]

    shuffles = [np.random.RandomState(seed).permutation(own) for seed in (1, 2, 3)]
    assert min(map(loss, shuffles)) > loss(own) > 0.05
    assert loss(own**0) == 0


def test_training_repeats_and_its_printed_words_are_no_near_ties(vectors):
    gensim = pytest.importorskip("gensim")
    names = vectors.names
    again = gensim.models.Word2Vec(
        names["stories"], **names["skip_gram"], epochs=10, workers=1, seed=0
    )
    assert np.array_equal(again.wv.vectors, names["model"].wv.vectors)
    for word in names["news_words"].split():
        (_, best), (_, second) = names["news"].nearest(word, k=2)
        assert best - second > 0.005  # so that another processor prints the same word
    assert "money" in names["news"] and "cat" not in names["news"]


def test_the_chapter_runs_on_without_gensim(monkeypatch):
    """It runs the chapter a second time, as Python 3.14 and a browser would."""
    monkeypatch.setitem(sys.modules, "gensim", None)
    names, figures = chapter(5)
    assert names["gensim"] is None and "news" not in names and "remove_direction" in names
    assert len(figures) == 4 and all(figure.picture.png and not figure.error for figure in figures)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "pt"])
def test_the_other_editions(language):
    edition = chapter(5, language)
    names = edition.names
    for figure in edition.figures:
        with speaking(language):
            assert_sturdy(figure)
        figure.redraw()  # in English, whose numbers are read below
    assert_distance_has_a_favourite_length(edition)
    assert "→" not in edition.figures[1].caption
    assert names["vectors"].stand_in(names["rare_word"])
    assert names["nearest_fast"](names["clues"])[0] in ("ordinateur", "computador")
