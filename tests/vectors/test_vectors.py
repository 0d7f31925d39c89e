"""The vectors against a plain oracle and against gensim."""

import math
import pickle
import random
import sys
import tracemalloc
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordlab as wl
from tests.needs_gensim import datapath, keyed_vectors
from wordlab import bundled
from wordlab.text import is_letters
from wordlab.vectors import search

WAYS = [
    {"metric": metric, "combine": combine, "unit": unit}
    for metric, combine, unit in product(("cosine", "euclidean"), ("mean", "sum"), (False, True))
]


def oracle(vectors, clues, metric, combine, unit, exclude_inputs=True):
    """The whole ranking, in plain Python."""
    table = dict(zip(vectors.words, vectors.matrix.tolist()))
    if unit:
        table = {word: [x / math.hypot(*row) for x in row] for word, row in table.items()}
    divisor = len(clues) if combine == "mean" else 1
    point = [math.fsum(column) / divisor for column in zip(*(table[clue] for clue in clues))]

    def measure(row):
        if metric == "euclidean":
            return math.dist(row, point)
        dot = math.fsum(x * y for x, y in zip(row, point))
        return dot / (math.hypot(*row) * math.hypot(*point) or 1)

    pairs = [(w, measure(row)) for w, row in table.items() if not exclude_inputs or w not in clues]
    return sorted(pairs, key=lambda pair: pair[1], reverse=metric == "cosine")


def cloud(rows, dimensions, seed=0, offset=0.0):
    rng = np.random.default_rng(seed)
    matrix = rng.normal(size=(rows, dimensions)) * rng.uniform(0.2, 5, (rows, 1)) + offset
    return wl.Vectors([f"w{row}" for row in range(rows)], matrix)


def words_of(ranking):
    return [word for word, _ in ranking]


def assert_same(ours, theirs, tolerance=1e-9):
    assert words_of(ours) == words_of(theirs)
    assert [v for _, v in ours] == pytest.approx([v for _, v in theirs], abs=tolerance)


@settings(max_examples=60)
@given(st.integers(4, 1300), st.integers(1, 200), st.sampled_from(WAYS), st.booleans())
def test_nearest_and_rank_agree_with_the_oracle(rows, k, way, exclude):
    vectors, rng = cloud(rows, 5, seed=rows), random.Random(k)
    clues = rng.sample(vectors.words, 3)
    expected = oracle(vectors, clues, **way, exclude_inputs=exclude)
    assert_same(vectors.nearest(clues, k=k, exclude_inputs=exclude, **way), expected[:k])
    others = [word for word, _ in expected if word not in clues]
    target = rng.choice(others)
    assert vectors.rank(target, clues, **way) == others.index(target) + 1


@pytest.mark.parametrize("way", WAYS)
def test_points_far_from_the_origin_keep_their_order(way):
    vectors = cloud(700, 20, offset=3000.0)  # float32 scores can hardly tell these apart
    expected = oracle(vectors, ["w1", "w2"], **way)
    assert_same(vectors.nearest(["w1", "w2"], **way), expected[:10], 1e-6)
    assert vectors.rank(expected[40][0], ["w1", "w2"], **way) == 41


@pytest.mark.parametrize("way", WAYS)
def test_many_queries_in_batches_equal_one_at_a_time(way, monkeypatch):
    monkeypatch.setattr(search, "_SCORES_AT_ONCE", 7 * 900)
    vectors, rng = cloud(900, 30), random.Random(1)
    queries = [rng.sample(vectors.words, rng.randint(1, 4)) for _ in range(30)] + ["w5"]
    assert vectors.nearest_many(queries, **way) == [vectors.nearest(q, **way) for q in queries]


def test_many_queries_take_bounded_memory(monkeypatch):
    monkeypatch.setattr(search, "_SCORES_AT_ONCE", 2**18)
    vectors = cloud(10_000, 4)
    tracemalloc.start()
    vectors.nearest_many(vectors.words[:1000], k=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000 * 1000 * 4 / 8


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_ties_go_to_the_earlier_word(metric):
    row = np.random.default_rng(0).normal(size=300)
    vectors = wl.Vectors([f"w{n}" for n in range(1001)], np.tile(row, (1001, 1)))
    assert words_of(vectors.nearest("w1", k=3, metric=metric)) == ["w0", "w2", "w3"]
    assert vectors.rank("w1000", "w1", metric=metric) == 1000


def test_edge_cases():
    line = wl.Vectors(["left", "right", "up"], [[-1, 0], [1, 0], [0, 1]])
    assert line.nearest(["left", "right"]) == [("up", 0.0)]  # the clues cancel out
    assert line.nearest(["left", "right", "up"]) == []
    assert line.nearest("up", k=1, metric="euclidean", exclude_inputs=False) == [("up", 0.0)]
    assert line.nearest_many([]) == []


def test_the_callers_array_is_neither_shared_nor_frozen():
    matrix = np.eye(2, dtype=np.float32)
    vectors = wl.Vectors(["a", "b"], matrix)
    matrix[0] = 5
    assert vectors["a"].tolist() == [1, 0]
    with pytest.raises(ValueError, match="read-only"):
        vectors["a"][0] = 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda v: wl.Vectors("fr", [[1]]), "Vectors.load"),
        (lambda v: wl.Vectors(["a", "a"], [[1], [2]]), "twice"),
        (lambda v: wl.Vectors(["a", "b"], [[1]]), "one row for each"),
        (lambda v: wl.Vectors(["a", "b"], [[1], [1, 2]]), "table of numbers"),
        (lambda v: wl.Vectors(["a", "b"], [[1], [0]]), "'b' is zero"),
        (lambda v: wl.Vectors(["a"], [[math.nan]]), "not finite"),
        (lambda v: wl.Vectors([1], [[1]]), "word must be"),
        (lambda v: wl.Vectors.from_gensim("file.bin"), "KeyedVectors"),
        (lambda v: wl.Vectors.load("fr", limit=0), "limit"),
        (lambda v: v.nearest("w1", k=0), "k must"),
        (lambda v: v.nearest("w1", metric="manhattan"), "'cosine', 'euclidean'"),
        (lambda v: v.nearest("w1", combine="max"), "'mean', 'sum'"),
        (lambda v: v.nearest("w1", unit="no"), "True or False"),
        (lambda v: v.nearest("w1", exclude_inputs="no"), "True or False"),
        (lambda v: wl.Vectors.load("fr", play="no"), "True or False"),
        (lambda v: v.nearest([]), "at least one"),
        (lambda v: v.nearest([3]), "must be a str"),
        (lambda v: v.nearest_many("w1"), "use nearest"),
        (lambda v: v.analogy([], []), "at least one"),
        (lambda v: v.rank("w1", ["w1", "w2"]), "no rank"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(wl.WordlabError, match=message):
        call(cloud(5, 2))


def test_look_up_tries_exact_then_lower_case_then_folding():
    vectors = wl.Vectors(["côté", "côte", "Pierre", "pierre", "cœur"], np.eye(5))
    typed = ["côte", "CÔTE", "co\u0302te", "cote", "Pierre", "PIERRE", " coeur "]
    keys = ["côte", "côte", "côte", "côté", "Pierre", "pierre", "cœur"]
    assert [vectors.key(word) for word in typed] == keys
    assert "caillou" not in vectors and 3 not in vectors
    with pytest.raises(wl.UnknownWord) as caught:
        vectors["piere"]
    assert caught.value.suggestions[0] == "pierre"


def test_tagged_keys_are_reached_without_their_tag():
    keys = ["</s>", "ferme_n", "ferme_a", "vache_n", "dur_a"]
    vectors = wl.Vectors(keys, [[1, 1], [1, 0], [0, 1], [1, 0.1], [0.1, 1]])
    assert vectors.words == keys and vectors.key("Ferme") == "ferme_n"
    assert words_of(vectors.nearest("ferme")) == ["vache_n", "</s>", "dur_a"]
    assert vectors.rank("ferme", "dur") == 1  # its better row counts
    assert vectors.targets == ["ferme", "vache", "dur"]


def test_phrases_are_not_taken_for_tags():
    vectors = wl.Vectors(["new_york", "cat", "dog"], np.eye(3))
    assert "new" not in vectors and vectors.bare("new_york") == "new_york"


@pytest.mark.parametrize(
    "name", ["lee_fasttext.vec", "test_glove.txt", "euclidean_vectors.bin", "word2vec_pre_kv_c"]
)
def test_targets_from_a_file_are_real_words(name):
    vectors = wl.Vectors.load(datapath(name))
    assert "the" in vectors.words and len(vectors.targets) >= 5
    assert all(is_letters(word) and word in vectors.words for word in vectors.targets)
    assert not {"</s>", "the", "and", "which", "would", "their"} & set(vectors.targets)


def test_a_language_keeps_targets_to_its_word_list():
    vectors = wl.Vectors.load(datapath("euclidean_vectors.bin"), language="en")
    assert "arafat" in wl.Vectors.load(datapath("euclidean_vectors.bin")).words
    assert all(word in wl.Lexicon.load("en") for word in vectors.targets)


def test_words_to_avoid_are_not_offered_from_a_users_vectors():
    rude = max(bundled.lines("en", "avoid.txt"), key=len)
    words, matrix = ["cat", rude, "dog"], [[1, 0], [1, 0.1], [1, 0.5]]
    unknown, english = wl.Vectors(words, matrix), wl.Vectors(words, matrix, language="en")
    assert words_of(unknown.nearest("cat")) == [rude, "dog"]  # as gensim would
    assert words_of(english.nearest("cat")) == words_of(english.analogy("cat")) == ["dog"]
    assert english.rank("dog", "cat") == 1 and not english.can_answer(rude)
    for vectors in (unknown, english):
        assert vectors.targets == ["cat", "dog"]
        with pytest.raises(wl.UnknownWord) as caught:
            vectors[rude + "q"]
        assert not caught.value.suggestions


@pytest.mark.parametrize("language", bundled.LANGUAGES)
def test_bundled_vectors_offer_no_word_to_avoid(language):
    vectors, avoid = wl.Vectors.load(language), set(bundled.lines(language, "avoid.txt"))
    pairs = [line.split("\t") for line in bundled.lines(language, "stand_ins.tsv.gz")]
    shown = {*vectors.words, *(key for _, key in pairs)}
    assert not avoid & set(map(wl.fold, shown))
    assert len(vectors.targets) > 200 and set(vectors.targets) <= set(vectors.words)


def test_the_classic_queries(french_vectors):
    assert french_vectors.nearest(["calcul", "portable", "écran"])[0][0] == "ordinateur"
    assert french_vectors.analogy(["mère", "fils"], ["fille"])[0][0] == "père"
    assert french_vectors.analogy(["fille", "fils"], ["mère"])[0][0] != "père"


def test_stand_ins_and_clue_only_words(french_vectors):
    assert french_vectors.stand_in("bicyclette") == "vélo"
    assert french_vectors.stand_in("vélo") is None
    assert french_vectors.nearest("bicyclette")[0] == ("vélo", pytest.approx(1))
    assert "Paris" in french_vectors and "Paris" not in french_vectors.words
    assert not french_vectors.can_answer("Paris") and not french_vectors.can_answer("bicyclette")


def test_a_limit_keeps_the_first_answers(french_vectors):
    few = wl.Vectors.load("fr", limit=3000)
    assert few.words == french_vectors.words[:3000]
    assert set(few.targets) <= set(few.words)
    assert set(words_of(few.nearest(french_vectors.words[-1]))) <= set(few.words)


def test_agrees_with_gensim(french_vectors):
    pytest.importorskip("gensim")
    keyed, rng = french_vectors.to_gensim(), random.Random(0)
    for _ in range(40):
        a, b, c = rng.sample(french_vectors.words, 3)
        assert_same(
            french_vectors.nearest([a, b, c], unit=True), keyed.most_similar([a, b, c]), 1e-5
        )
        assert_same(
            french_vectors.analogy([a, b], [c], k=10), keyed.most_similar([a, b], [c]), 1e-5
        )


def test_round_trips_through_gensim_and_pickle():
    keyed = keyed_vectors().load_word2vec_format(datapath("lee_fasttext.vec"))
    vectors = wl.Vectors.from_gensim(keyed)
    assert vectors.to_gensim().index_to_key == keyed.index_to_key
    assert np.array_equal(vectors.to_gensim().vectors, keyed.vectors)
    ranking = vectors.nearest("police")
    assert pickle.loads(pickle.dumps(vectors)).nearest("police") == ranking


def test_the_shared_words_cannot_be_reordered(french_vectors):
    for words in french_vectors.words, french_vectors.targets:
        before = list(words)
        for change in words.sort, words.pop, lambda words=words: random.Random(0).shuffle(words):
            with pytest.raises(wl.WordlabError, match="copy"):
                change()
        assert words == before == pickle.loads(pickle.dumps(words))
        words[:9].sort()


def test_shared_vectors_cannot_be_given_other_words(french_vectors):
    with pytest.raises(AttributeError, match="cannot be changed"):
        french_vectors.words = []


def test_a_teachers_words_to_avoid_are_clues_but_never_offered(tmp_path):
    pytest.importorskip("gensim")
    words, matrix = ["gato", "Maldición", "perro"], [[1, 0], [1, 0.1], [1, 0.5]]
    (listed := tmp_path / "avoid.txt").write_text("MALDICION\n")
    (file := tmp_path / "es.vec").write_text("gato 1 0\nMaldición 1 0.1\nperro 1 0.5\n", "utf-8")
    for vectors in (
        wl.Vectors(words, matrix, language="es", avoid=["maldición"]),
        wl.Vectors.load(file, avoid=listed),
        wl.Vectors.from_gensim(wl.Vectors(words, matrix).to_gensim(), avoid=["maldición"]),
    ):
        assert words_of(vectors.nearest("gato")) == ["perro"]
        assert vectors.targets == ["gato", "perro"] == words_of(vectors.nearest("maldición"))
        with pytest.raises(wl.UnknownWord) as caught:
            vectors["Maldicióm"]
        assert not caught.value.suggestions
    tame = wl.Vectors.load("fr", avoid=["chien"])
    assert "chien" not in tame.targets + words_of(tame.nearest("chiot"))


def test_a_language_is_understood_or_warned_about():
    rude = max(bundled.lines("fr", "avoid.txt"), key=len)
    for name in ("FR", "french", "fr-CA"):
        vectors = wl.Vectors(["chat", rude], np.eye(2), language=name)
        assert vectors.language == "fr" and vectors.nearest("chat") == []
    with pytest.warns(UserWarning, match="avoid="):
        wl.Vectors(["gato"], [[1]], language="es")


def test_an_unknown_word_shows_keys_that_are_not_plain_words():
    with pytest.raises(wl.UnknownWord, match="/c/en/cat"):
        wl.Vectors(["/c/en/cat", "/c/en/dog"], np.eye(2))["cat"]
    with pytest.raises(wl.UnknownWord, match="is not a known word"):
        wl.Vectors(["cat", "dog"], np.eye(2))["zebra"]


def test_a_gensim_model_loads_as_its_file_would(tmp_path):
    keyed = keyed_vectors()(2)
    keys = ["été", "e\u0301te\u0301", "pad", "bad", "mer"]
    keyed.add_vectors(keys, np.array([[1, 0], [0, 1], [0, 0], [math.nan, 1], [1, 1]]))
    keyed.save_word2vec_format(str(tmp_path / "model.vec"))
    with pytest.warns(UserWarning, match="set aside"):
        from_file = wl.Vectors.load(tmp_path / "model.vec")
    vectors = wl.Vectors.from_gensim(keyed)
    assert vectors.words == from_file.words == ["été", "mer"]
    assert np.array_equal(vectors.matrix, from_file.matrix)
    assert sum(vectors.report.set_aside.values()) == 3


def test_to_gensim_says_when_gensim_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(wl.WordlabError, match="needs gensim"):
        cloud(3, 2).to_gensim()


def test_a_file_may_name_its_encoding(tmp_path):
    (path := tmp_path / "ru.vec").write_bytes("кот 1 0\nпёс 1 1\n".encode("koi8-r"))
    assert wl.Vectors.load(path, encoding="koi8-r").words == ["кот", "пёс"]
