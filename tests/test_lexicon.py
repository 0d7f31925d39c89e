import pickle
import random
import unicodedata
import warnings
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

import wordlab as wl
from wordlab.text import closest, fold_all

LETTERS = st.text("aeéÈœÆßçÑñ\u0301\u0303йЙёΣςάﬁİIı -'\n1", max_size=8)


def plain_fold(text):
    text = text.casefold().replace("œ", "oe").replace("æ", "ae")
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@given(st.lists(LETTERS, max_size=6))
def test_folding_follows_the_rule(words):
    assert [wl.fold(word) for word in words] == fold_all(words) == list(map(plain_fold, words))
    assert fold_all(words, keep="ñйı") == [wl.fold(word, keep="ñйı") for word in words]


@given(st.lists(LETTERS, max_size=12))
def test_a_lexicon_is_the_distinct_folded_words_in_order(entries):
    lexicon = wl.Lexicon(iter(entries))
    folded = [plain_fold(entry).strip() for entry in entries]
    assert list(lexicon) == list(dict.fromkeys(word for word in folded if word.isalpha()))
    assert (
        lexicon.report.read == len(entries) == len(lexicon) + sum(lexicon.report.set_aside.values())
    )


def test_a_kept_letter_stays_in_any_case_and_form():
    lexicon = wl.Lexicon(["AÑO", "ano", "cancio\u0301n", "nin\u0303o"], keep="Ñ")
    assert list(lexicon) == ["año", "ano", "cancion", "niño"]
    assert "NIÑO" in lexicon and "nino" not in lexicon
    assert lexicon.spelling("cancion") == "canción"


@pytest.mark.parametrize("keep", ["ı", "İ"])
def test_turkish_capitals(keep):
    lexicon = wl.Lexicon(["KIZ", "KİR", "I\u0307p"], keep=keep)
    assert list(lexicon) == [lexicon.spelling(word) for word in lexicon] == ["kız", "kir", "ip"]
    assert "KIZ" in lexicon and "kiz" not in lexicon
    assert wl.Lexicon(["KİR"]).spelling("kir") == "kir"


def test_vowel_signs_are_letters_and_vowel_points_are_accents():
    words = ["किताब", "कुल", "कल", "हिन्दी", "น้ำ", "ดู", "ดี", "கொடி"]
    lexicon = wl.Lexicon(unicodedata.normalize("NFD", word) for word in words)
    assert list(lexicon) == words
    assert wl.LadderGraph(lexicon).neighbors("ดู") == ["ดี"]
    assert wl.fold("שָׁלוֹם") == "שלום"


def test_words_to_avoid_stay_playable_but_are_not_offered(tmp_path):
    (path := tmp_path / "avoid.txt").write_text("COÑO\n", "utf-8")
    words = "coño cono caño paño pato".split()
    for avoid in path, str(path), iter(["Coño "]):
        lexicon = wl.Lexicon(words, keep="ñ", language="es", avoid=avoid)
        assert "coño" in lexicon and lexicon.familiar(9) == words[1:]
        assert pickle.loads(pickle.dumps(lexicon.common(5))).avoid == {"coño"}
    with pytest.raises(wl.UnknownWord) as refusal:
        lexicon.require("coñi")
    assert not refusal.value.suggestions
    assert wl.Lexicon(words, avoid=path).report.files == (path.resolve(),)
    assert {"merde", "chou"} <= wl.Lexicon(["chou"], language="fr", avoid=["chou"]).avoid


def test_frequencies_rank_a_list(tmp_path):
    (path := tmp_path / "counts.txt").write_text("esta 5\nzona 7\nthe 99\nestá 9\n", "utf-8")
    counts = Counter({"esta": 5, "zona": 7, "está": 9})
    for frequencies in path, wl.Lexicon.load(path), counts, ["está", "zona"]:
        lexicon = wl.Lexicon(["aba", "esta", "está", "rafe", "Zona"], frequencies=frequencies)
        assert (list(lexicon), lexicon.ranked) == (["esta", "zona", "aba", "rafe"], 2)
        assert lexicon.spellings("esta") == ["está", "esta"]
        assert lexicon.familiar(9) == ["esta", "zona"] and lexicon.common(3).ranked == 2
    assert list(wl.Lexicon(["chou", "zzz", "de"], frequencies="fr")) == ["de", "chou", "zzz"]


def test_a_second_file_takes_its_options_through_a_lexicon(tmp_path):
    (path := tmp_path / "counts.csv").write_text("cat,chat,3\ndog,chien,9\n")
    with pytest.raises(wl.BadFile, match=r"frequencies=Lexicon.load\(file"):
        wl.Lexicon(["cat", "dog"], frequencies=path)
    assert wl.Lexicon(["cat", "dog"], frequencies=wl.Lexicon.load(path, column=0)).rank("dog") == 0


def test_asking_an_unranked_list_for_its_commonest_words_warns():
    words = ["aba", "casa", "rafe"]
    for ask in wl.Lexicon.common, wl.Lexicon.familiar:
        with pytest.warns(UserWarning, match="frequencies="):
            ask(wl.Lexicon(words), 2)
        with warnings.catch_warnings(action="error"):
            ask(wl.Lexicon(words), 3)
            assert list(ask(wl.Lexicon(words, frequencies=["casa", "aba"]), 2)) == ["casa", "aba"]


@pytest.mark.parametrize("language", ["FR", "french", "Français", "fr-CA", "fr_FR"])
def test_a_language_may_be_named_in_other_ways(language):
    lexicon = wl.Lexicon(["merde", "chou"], language=language)
    assert (lexicon.language, lexicon.familiar(2)) == ("fr", ["chou"])


def test_an_unknown_language_warns_that_nothing_is_filtered():
    with pytest.warns(UserWarning, match="'frnch'.*avoid="):
        assert wl.Lexicon(["merde"], language="frnch").language == "frnch"


def test_closest_agrees_with_a_plain_scan():
    rng = random.Random(0)
    words = list(
        dict.fromkeys("".join(rng.choices("abé𝔸", k=rng.randint(1, 8))) for _ in range(400))
    )
    avoid = set(words[::3])
    for _ in range(150):
        word = "".join(rng.choices("abé𝔸z", k=rng.randint(0, 9)))
        ranked = sorted(
            (OSA.distance(word, w), Counter(w) != Counter(word), i) for i, w in enumerate(words)
        )
        near = [words[i] for edits, _, i in ranked if edits <= (2 if len(word) > 4 else 1)]
        assert closest(word, words, avoid=avoid) == [w for w in near if w not in avoid][:3]


def test_swapped_letters_are_the_first_suggestion():
    with pytest.raises(wl.UnknownWord, match="Did you mean dog"):
        wl.Lexicon.load("en").require("dgo")


def test_punctuation_is_set_aside_or_stripped():
    entries = ["abat-jour", "aujourd’hui", "r2d2", "chou"]
    assert list(wl.Lexicon(entries)) == ["chou"]
    stripped = wl.Lexicon(entries, punctuation="strip")
    assert list(stripped) == ["abatjour", "aujourdhui", "chou"]
    assert stripped.spelling("abatjour") == "abat-jour"


def test_the_bundled_list(french):
    assert (len(french), french.language, french.spelling("ETE")) == (333_862, "fr", "été")
    source = wl.Lexicon.load("fr", play=False)
    assert len(source) == 325_313 and "quelqúun" in source and "quelqúun" not in french
    assert "vontade" in wl.Lexicon.load("pt") and "colour" in wl.Lexicon.load("en")
    assert {"élève", "élevé"} <= set(french.spellings("eleve"))
    assert french.rank("de") < french.rank("maison") < french.rank("pian") < french.ranked
    common = french.common(1000)
    assert list(common) == list(french)[:1000] and "pian" not in common
    assert "merde" in french and "merde" not in french.familiar(len(french))


@pytest.mark.parametrize(
    ("language", "odd", "plain"),
    [("en", "mph etc xii", "gym cat mix"), ("fr", "and qqn", "the pot"), ("pt", "etc del", "sol")],
)
def test_abbreviations_are_words_but_not_familiar_ones(language, odd, plain):
    lexicon = wl.Lexicon.load(language, play=False)
    familiar = set(lexicon.familiar(len(lexicon)))
    assert all(word in lexicon for word in odd.split())
    assert familiar.isdisjoint(odd.split()) and familiar.issuperset(plain.split())
    assert wl.Lexicon(odd.split()).familiar(9) == odd.split()


def test_an_unknown_word_comes_with_inoffensive_suggestions(french):
    with pytest.raises(wl.UnknownWord, match="Did you mean .*maison"):
        french.spelling("maisn")
    with pytest.raises(wl.UnknownWord) as refusal:
        french.spelling("merdde")
    assert "merde" not in refusal.value.suggestions


@pytest.mark.parametrize("name", ["words", "avoid", "keep", "fold"])
def test_a_lexicon_cannot_be_changed(french, name):
    with pytest.raises(AttributeError, match="new Lexicon"):
        setattr(french, name, ())


def test_a_lexicon_is_sent_without_its_index():
    lexicon = wl.Lexicon(["Été", "chou"])
    assert lexicon.index.within("tee").tolist() == [0]
    copy = pickle.loads(pickle.dumps(lexicon))
    assert "index" not in vars(copy) and copy.spelling("ete") == "été"


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        (lambda: wl.Lexicon("fr"), "Lexicon.load"),
        (lambda: wl.Lexicon(["a", None]), "must be a str"),
        (lambda: wl.Lexicon(["a"], punctuation="drop"), "'strip'"),
        (lambda: wl.Lexicon(["a"], keep="ñ,"), "letters only"),
        (lambda: wl.Lexicon(["a"], keep=["ñ"]), 'keep must be a str, such as "ñ"'),
        (lambda: wl.fold("a", keep=["ñ"]), "keep must be a str"),
        (lambda: wl.Lexicon.load("fr", keep=["ñ"]), "keep must be a str"),
        (lambda: wl.Lexicon.load("fr", play="no"), "play must be"),
        (lambda: wl.Lexicon(["a"], avoid=3), "avoid must be"),
        (lambda: wl.Lexicon(["a"], frequencies=["b"]), "none of these words"),
        (
            lambda: wl.Lexicon(
                ["a"], frequencies="a b c d e f g h i j k l m n o p q r s t u".split()
            ),
            "alphabetical",
        ),
        (lambda: wl.Lexicon(["a"]).common(-1), "at least 0"),
        (lambda: wl.Lexicon.load("de"), '"fr"'),
    ],
)
def test_a_mistake_names_its_remedy(mistake, remedy):
    with pytest.raises(wl.WordlabError, match=remedy):
        mistake()


@pytest.mark.parametrize(
    "error",
    [
        wl.WordlabError("no", "code", a=1),
        wl.UnknownWord("chta", ["chat"]),
        wl.IllegalMove("no", "too_short", least=3),
        wl.BadFile("list.txt", "it is cut", "Fetch it again", line=3),
    ],
)
def test_errors_survive_pickling(error):
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, ValueError)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
