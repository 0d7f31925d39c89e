"""Chapter 4's figures, and the claims that its text makes about them."""

import re
from collections import Counter
from contextlib import contextmanager
from itertools import combinations

import pytest
from matplotlib.figure import Figure

import wordlab as wl
from wordlab import i18n
from wordlab_kit.figures.rack import draw_scan

from . import assert_sturdy, chapter

MONTA = wl.LetterValues.load("monta")


@pytest.fixture(scope="module")
def rack():
    """Runs the chapter, on 300,000 words, once for all the tests."""
    return chapter(4)


@contextmanager
def moved(figure, **values):
    before = {name: figure.controls[name].value for name in values}
    for name, value in values.items():
        figure.controls[name].value = value
    try:
        yield figure.caption
    finally:
        for name, value in before.items():
            figure.controls[name].value = value


def numbers(caption):
    return [int(number) for number in re.findall(r"\d+", caption)]


@pytest.mark.parametrize("number", range(3))
def test_each_figure_is_sturdy(rack, number):
    assert_sturdy(rack.figures[number])


def test_the_text_files_hold_monta_palavras_and_are_left_as_they_were(rack):
    assert rack.names["read_values"]() == dict(MONTA)
    assert set(rack.names["words"]) == set(wl.Lexicon.load("pt"))
    assert rack.names["ranking"] == [word for word, points in rack.names["solver"].ranking()]


@pytest.mark.parametrize("k", [0, 3, 10])
def test_the_crossings_are_the_pairs_that_the_weight_gets_wrong(rack, k):
    figure = rack.figures[0]
    words = [(MONTA.score(word), len(word), word) for word in figure.controls["text"].value.split()]
    wrong = sum(
        ((-p, n, a) < (-q, m, b)) != ((n - k * p, a) < (m - k * q, b))
        for (p, n, a), (q, m, b) in combinations(words, 2)
    )
    with moved(figure, k=k) as caption:
        assert numbers(caption) == [wrong]


def test_a_weight_that_suffices_fails_on_longer_words_or_without_the_first_sort(rack):
    figure = rack.figures[0]
    with moved(figure, k=12) as caption:
        assert caption.startswith("No lines cross")
        with moved(figure, text="quiz interdisciplinariedade") as caption:
            assert numbers(caption) == [1]
        with moved(figure, alphabet_first=False) as caption:
            assert numbers(caption) == [2]


def test_the_figure_shows_the_weights_of_an_edited_function(rack, monkeypatch):
    def labels():
        rack.names["compare"](figure := Figure(), "pato uva", 10, True)
        return {text.get_text() for text in figure.axes[0].texts}

    assert "10 × 7 − 3 = 67   uva" in labels()
    monkeypatch.setitem(rack.names, "weight", lambda word, values, k: len(word))
    assert {"3   uva", "4   pato"} <= labels()


def test_a_bound_that_a_word_exceeds_does_not_stop_the_scan():
    caption = draw_scan(Figure(), ["fraca", "fica"], [11, 10], [17], [16, 15])
    assert caption.endswith("not a bound.")


def test_the_scan_draws_no_offensive_word(rack):
    english = wl.Lexicon.load("en")
    with moved(rack.figures[1], game="Scrabble (en)", text="this"):
        shown = {text.get_text() for text in rack.figures[1].figure.axes[0].texts}
    assert "shit" in english.avoid and "this" in shown and shown.isdisjoint(english.avoid)


def test_the_best_word_turns_up_long_before_the_scan_may_stop(rack):
    for read, word, verdict in [
        (3, "ficara", "read on."),
        (4, "fraca", "read on."),
        (12, "fraca", "read on."),
        (13, "fraca", "stop."),
    ]:
        with moved(rack.figures[1], read=read) as caption:
            assert f": {word}," in caption and caption.endswith(verdict)
    with moved(rack.figures[1], read=1, bonus_at=0) as caption:
        assert caption.endswith("stop.")


@pytest.mark.parametrize("tiles", ["utiliza", "folgauv"])
def test_the_scan_stops_only_on_the_solvers_word(rack, tiles):
    figure, stops = rack.figures[1], 0
    best = rack.names["solver"].best(tiles, bonus_at=2)
    with moved(figure, text=tiles, bonus_at=2):
        for read in (1, 4, 5, 23):
            with moved(figure, read=read) as caption:
                if caption.endswith("stop."):
                    assert f"{best.word}, with a score of {best.points}." in caption
                    stops += 1
    assert 0 < stops < 4


def test_a_press_on_the_bars_moves_the_line(rack):
    figure = rack.figures[1]
    to_shares = figure.figure.axes[0].transData + figure.figure.transFigure.inverted()
    with moved(figure, read=1):
        figure.point(*to_shares.transform((9.5, 5)))
        assert figure.controls["read"].value == 9


def assert_trie_counts(figure):
    words, opening = figure.controls["text"].value.split(), figure.controls["rack"].value
    prefixes = {word[:n] for word in words for n in range(len(word) + 1)}
    found = []
    for tiles in (opening, opening + "p", opening + "pd"):
        reached = {prefix for prefix in prefixes if Counter(prefix) <= Counter(tiles)}
        cuts = [prefix for prefix in prefixes - reached if prefix[:-1] in reached]
        lost = len(set(words) - reached)
        with moved(figure, rack=tiles, step=len(reached)) as caption:
            assert numbers(caption) == [len(reached), len(prefixes), len(cuts), lost]
        found.append(len(words) - lost)
    assert found[0] + 2 <= found[1] == found[2] - 1


def test_the_trie_search_visits_the_prefixes_that_fit(rack):
    assert_trie_counts(rack.figures[2])


def test_the_trie_wins_on_seven_tiles_and_the_scan_on_thirty(rack):
    work = rack.names["work"]
    assert 1000 * work.Trie[7] < work.Scan[7] and work.Trie[30] > work.Scan[30]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "pt"])
def test_the_other_editions(language):
    edition = chapter(4, language)
    assert all(word in wl.Lexicon.load(language) for word in edition.names["some_words"].split())
    with i18n.speaking(language):
        for figure in edition.figures:
            assert_sturdy(figure)
    assert_trie_counts(edition.figures[2])
