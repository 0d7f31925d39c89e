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


def finds(vectors, rows, **measure):
    """For each row, do its three clues bring its target among the ten nearest?"""
    rankings = vectors.nearest_many([clues for _, *clues in rows], **measure)
    return [target in dict(ranking) for (target, *_), ranking in zip(rows, rankings)]


def playable_triples(language):
    rows = table(language, "test_triples.tsv")
    assert len(rows) == 200
    return [row for row in rows if all(word in load(language) for word in row)]


def cosine(vectors, a, b):
    return vectors[a] @ vectors[b] / np.linalg.norm(vectors[a]) / np.linalg.norm(vectors[b])


@every_language
@pytest.mark.parametrize(
    ("metric", "combine", "least"),
    [("cosine", "mean", 160), ("euclidean", "sum", 150), ("euclidean", "mean", 130)],
)
def test_natural_clues_usually_work_at_the_first_try(language, metric, combine, least):
    rows = playable_triples(language)
    assert sum(finds(load(language), rows, metric=metric, combine=combine)) >= least


@every_language
def test_the_measure_matters_and_the_sum_differs_from_the_mean_only_by_distance(language):
    clues = [row[1:] for row in playable_triples(language)]

    def shown(metric, combine):
        rankings = load(language).nearest_many(clues, metric=metric, combine=combine)
        return np.array([[word for word, _ in ranking] for ranking in rankings])

    usual = shown("cosine", "mean")
    by_mean, by_sum = shown("euclidean", "mean"), shown("euclidean", "sum")
    assert (usual == shown("cosine", "sum")).all()
    for first, second in [(usual, by_mean), (usual, by_sum), (by_mean, by_sum)]:
        assert (first != second).any(axis=1).mean() > 0.4


@every_language
def test_lengths_are_the_fourth_root_of_the_models_own(language):
    model, play = wl.Vectors.load(language), load(language)
    words = sorted(set(model.words) & set(play.words))
    own, derived = (np.linalg.norm([v[word] for word in words], axis=1) for v in (model, play))
    assert derived == pytest.approx((own / own[0]) ** 0.25 * derived[0], rel=0.01)


@pytest.mark.parametrize("language", ["fr", "pt"])
def test_words_that_only_english_confuses_lie_apart(language):
    vectors = load(language)
    pairs = [(a, b) for a, b, _ in table(language, "homonyms.tsv") if a in vectors and b in vectors]
    assert len(pairs) > 45 and np.mean([cosine(vectors, *pair) for pair in pairs]) < 0.2


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("fr", "avion/platane voler/braguette ampoule/ciboule date/datte allumette/léger"),
        ("pt", "caneta/aprisco clube/paus chifre/buzina data/tâmara"),
    ],
)
def test_a_translations_other_meaning_is_no_neighbour(language, pairs):
    vectors = load(language)
    for word, other in (pair.split("/") for pair in pairs.split()):
        assert cosine(vectors, word, other) < 0.4
        assert other not in dict(vectors.nearest(word, k=30))


def test_members_find_their_category():
    assert finds(load("fr"), [["couleur", "rouge", "bleu", "vert"]]) == [True]
    assert finds(load("pt"), [["cor", "vermelho", "azul", "verde"]]) == [True]


@pytest.mark.parametrize(
    ("language", "play", "word", "key"),
    [
        ("fr", False, "requin", "requins"),
        ("fr", False, "autocar", "autobus"),
        ("fr", False, "escargot", None),
        ("fr", False, "phoque", None),
        ("fr", True, "blouson", "blouson"),
        ("fr", True, "négativement", None),
        ("pt", False, "aeroplano", "avião"),
        ("pt", False, "romã", None),  # a pomegranate, not Roma
        ("pt", False, "roma", "Roma"),
        ("en", False, "gemstone", "gem"),
    ],
)
def test_a_word_is_read_as_one_that_means_the_same_or_is_unknown(language, play, word, key):
    vectors = wl.Vectors.load(language, play=play)
    if key:
        assert vectors.key(word) == key
    else:
        with pytest.raises(wl.UnknownWord):
            vectors.key(word)


def test_a_whale_is_a_whale():
    assert finds(load("fr"), [["dauphin", "baleine", "orque", "phoque"]]) == [True]
    for language, word, kin in [
        ("fr", "girafe", "zèbre"),
        ("fr", "concombre", "tomate"),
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
    assert set(vectors.vocabulary.stand_ins.values()) <= set(vectors.words)


@every_language
def test_nearly_every_word_known_for_study_is_known_for_play(language):
    model, play = wl.Vectors.load(language).vocabulary, load(language)
    assert {base for _, base in table(language, "play_forms.tsv.gz")} <= set(play.vocabulary.keys)
    assert np.mean([word in play for word in [*model.keys, *model.stand_ins]]) > 0.99


def test_size():
    files = bundled.locate("data").glob("*/play_*")
    assert sum(path.stat().st_size for path in files) < 16_000_000
