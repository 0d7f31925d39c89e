import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlab as wl
from wordlab.text import fold_all

LETTERS = st.text("aeéÈœÆßçÑñ\u0301\u0303йЙёΣςάﬁİ -'\n1", max_size=8)


def plain_fold(text):
    text = text.casefold().replace("œ", "oe").replace("æ", "ae")
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@given(st.lists(LETTERS, max_size=6))
def test_folding_follows_the_rule(words):
    assert [wl.fold(word) for word in words] == fold_all(words) == list(map(plain_fold, words))
    assert fold_all(words, keep="ñй") == [wl.fold(word, keep="ñй") for word in words]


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


def test_punctuation_is_set_aside_or_stripped():
    entries = ["abat-jour", "aujourd’hui", "r2d2", "chou"]
    assert list(wl.Lexicon(entries)) == ["chou"]
    stripped = wl.Lexicon(entries, punctuation="strip")
    assert list(stripped) == ["abatjour", "aujourdhui", "chou"]
    assert stripped.spelling("abatjour") == "abat-jour"


def test_the_bundled_list(french):
    assert (len(french), french.language, french.spelling("ETE")) == (325_313, "fr", "été")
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
    lexicon = wl.Lexicon.load(language)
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
