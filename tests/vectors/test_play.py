"""The vectors for play: what a newcomer types is understood, and natural clues work."""

import numpy as np
import pytest

import wordlab as wl
from wordlab import bundled

every_language = pytest.mark.parametrize("language", ["fr", "pt", "en"])


def load(language):
    return wl.Vectors.load(language, play=True)


def table(language, name):
    return [line.split("\t") for line in bundled.lines(language, name)]


def finds(vectors, rows):
    """For each row, do its three clues bring its target among the ten nearest?"""
    rankings = vectors.nearest_many([clues for _, *clues in rows])
    return [target in dict(ranking) for (target, *_), ranking in zip(rows, rankings)]


@pytest.mark.parametrize(("language", "least"), [("fr", 0.70), ("pt", 0.65)])
def test_natural_clues_usually_work_at_the_first_try(language, least):
    rows = table(language, "held_out_triples.tsv")
    assert len(rows) >= 150 and np.mean(finds(load(language), rows)) >= least


def test_a_whale_is_a_whale():
    assert finds(load("fr"), [["dauphin", "baleine", "orque", "phoque"]]) == [True]
    for language, word, kin in [
        ("fr", "girafe", "zèbre"),
        ("fr", "concombre", "laitue"),
        ("pt", "baleia", "golfinho"),
        ("pt", "padeiro", "padaria"),
    ]:
        assert load(language).rank(kin, word) <= 5


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("fr", "arc-en-ciel week-end requin girafe concombre tournevis chauve-souris"),
        ("pt", "guarda-chuva pinguim baleia pepino alicate beija-flor"),
        ("en", "t-shirt x-ray hedgehog cucumber screwdriver"),
    ],
)
def test_everyday_words_are_targets(language, words):
    assert set(words.split()) <= set(load(language).targets)


@pytest.mark.parametrize(
    ("language", "form", "base"),
    [
        ("fr", "chevaux", "cheval"),
        ("fr", "avions", "avion"),
        ("pt", "animais", "animal"),
        ("pt", "tubarões", "tubarão"),
        ("en", "cats", "cat"),
    ],
)
def test_a_form_takes_its_base_words_vector_and_is_no_answer(language, form, base):
    vectors = load(language)
    assert vectors.key(form) == base and vectors.stand_in(form) is None
    assert not vectors.can_answer(form)


@every_language
def test_every_target_is_found_by_its_clues(language):
    rows = table(language, "play_targets.tsv")
    assert len({wl.fold(row[0]) for row in rows}) == len(rows) > 600
    assert all(finds(load(language), rows))


@every_language
def test_no_word_to_avoid_is_an_answer_or_a_stand_in(language):
    vectors, avoid = load(language), set(bundled.lines(language, "avoid.txt"))
    assert avoid.isdisjoint(map(wl.fold, vectors.words))
    assert {key for _, key in table(language, "play_stand_ins.tsv.gz")} <= set(vectors.words)


@every_language
def test_nearly_every_word_known_for_study_is_known_for_play(language):
    study, play = wl.Vectors.load(language).vocabulary, load(language)
    assert {base for _, base in table(language, "play_forms.tsv.gz")} <= set(play.vocabulary.keys)
    assert np.mean([word in play for word in [*study.keys, *study.stand_ins]]) > 0.99


def test_size():
    files = bundled.locate("data").glob("*/play_*")
    assert sum(path.stat().st_size for path in files) < 14_000_000
