"""Chapter 7's figures, against plain scans of the word list."""

import re
from collections import Counter
from contextlib import contextmanager
from math import perm

import pytest

from wordlab import i18n

from . import assert_sturdy, chapter


@pytest.fixture(scope="module")
def seven():
    return chapter(7)


@contextmanager
def set_to(figure, **values):
    opening = {name: control.value for name, control in figure.controls.items()}
    for name, value in values.items():
        figure.controls[name].value = value
    yield figure.caption
    for name, value in opening.items():
        figure.controls[name].value = value


def numbers(sentence):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", sentence)]


def texts(figure):
    return {text.get_text() for axes in figure.figure.axes for text in axes.texts}


def within(pot, lexicon):
    short = (w for w in lexicon if 3 <= len(w) <= len(pot) and set(w) <= set(pot))
    return {w for w in short if Counter(w) <= Counter(pot)} - lexicon.avoid


def test_the_figures_are_sturdy(seven):
    assert len(seven.figures) == 2
    for figure in seven.figures:
        assert_sturdy(figure)


@pytest.mark.parametrize(
    "size, verdict, shown",
    [
        (0, "CHOU", "xylophone?"),
        (3, "CHOU", "✓ CHOU"),
        (4, "nothing", "cholestérol?"),
        (5, "nothing", "czar?"),
    ],
)
def test_a_longer_list_loses_chou(seven, size, verdict, shown):
    figure = seven.figures[0]
    with set_to(figure, size=size) as caption:
        words = within("xczholum", seven.names["lists"]["fr"][size])
        assert caption == f"Glados finds {verdict}. Words in the pot: {len(words)}."
        assert {shown, *map(str.upper, words)} <= texts(figure)


def test_the_tree_has_a_branch_for_each_prefix_that_the_pot_can_spell(seven):
    figure, known = seven.figures[0], seven.names["lists"]["en"][2]
    with set_to(figure, language="en", size=2, typed="t e É s h"):
        prefixes = {word[:size] for word in known for size in range(1, 6)}
        spelt = [prefix for prefix in prefixes if Counter(prefix) <= Counter("teesh")]
        assert len(figure.figure.axes[1].collections[1].get_segments()) == len(spelt) > 20


def test_a_click_on_the_h_swaps_it_with_the_o_and_chou_is_lost(seven):
    figure = seven.figures[0]
    with set_to(figure):
        pixel = figure.figure.axes[0].transData.transform((3, -1.3))
        figure.point(*figure.figure.transFigure.inverted().transform(pixel))
        assert figure.controls["typed"].value == "XCZOHLUM"
        assert figure.caption == "Glados finds nothing. Words in the pot: 1."


def test_r2d2_finds_a_word_when_its_letters_hold_one(seven):
    figure, lexicon = seven.figures[1], seven.names["lexicon"]
    short = [Counter(word) for word in lexicon if 3 <= len(word) <= 4 and word not in lexicon.avoid]
    by_letters = {"".join(sorted(counts.elements())) for counts in short}
    empty = 0
    for letters, word, lookups in seven.names["tries"][8][4]:
        kept = "".join(sorted(letters))
        holds = bool(by_letters & {kept, *(kept[:n] + kept[n + 1 :] for n in range(4))})
        assert holds == bool(word) and (holds or lookups == perm(4, 4) + perm(4, 3))
        empty += not holds
    with set_to(figure, cap=4) as caption:
        assert numbers(caption.removeprefix("R2D2"))[:2] == [round(empty / 4), 400]


def assert_the_cap_has_its_price(names):
    def empty(size, cap):
        return sum(word is None for _, word, _ in names["tries"][size][cap]) / 400

    work = [sum(lookups for *_, lookups in names["tries"][8][cap]) for cap in range(3, 8)]
    assert all(more > 4 * less for less, more in zip(work, work[1:]))
    assert empty(8, 3) > empty(8, 4) > empty(8, 5) > empty(8, 7) and empty(8, 5) < 0.2
    assert abs(empty(12, 5) - empty(5, 5)) < 0.05


def test_the_cap_has_its_price_and_a_larger_pot_does_not_help(seven):
    assert_the_cap_has_its_price(seven.names)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "pt"])
def test_the_chapter_plays_in_each_language(language):
    names, figures = chapter(7, language)
    assert {row[0] for row in names["rows"]} == {"Make", "Extend", "Steal", "Join"}
    assert (
        max(map(len, names["file_by_signature"](m.word for m in names["moves"][:12]).values())) > 1
    )
    assert_the_cap_has_its_price(names)
    with i18n.speaking(language):
        for figure in figures:
            assert_sturdy(figure)
