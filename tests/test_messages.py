import pickle

import pytest

import wordlab as wl
from wordlab import i18n
from wordlab.i18n import _, ngettext, speaking
from wordlab_kit.markup import html


def test_an_error_has_its_code_and_its_facts_in_another_process_too():
    with pytest.raises(wl.WordlabError) as caught:
        wl.PotGame(wl.Lexicon(["tea"]), ["{Ana}", "{Ana}"])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.details) == ("player_twice", {"name": "{Ana}"})
    assert str(error) == "Two players are called '{Ana}'. Give each their own name."


def test_one_setting_chooses_the_language_of_an_engines_errors(monkeypatch):
    monkeypatch.setattr(i18n, "language", "en")  # so that it is put back
    wl.use_language("fr")
    with pytest.raises(wl.UnknownWord, match="«\u00a0lino\u00a0» n’est pas.* lion"):
        wl.Lexicon(["lion"]).spelling("lino")


def test_a_language_with_no_catalogue_gets_english():
    with speaking("es"):
        assert _("Roll the die first.") == "Roll the die first."
    assert i18n.language == "en"


@pytest.mark.parametrize(
    ("language", "points", "number"),
    [
        ("en", ["0 points", "1 point", "2 points"], "1,234.5"),
        ("fr", ["0 point", "1 point", "2 points"], "1\u00a0234,5"),
        ("pt", ["1 ponto", "2 pontos"], "1.234,5"),
    ],
)
def test_plurals_and_numbers_follow_the_language(language, points, number):
    with speaking(language):
        assert [ngettext("{n} point", "{n} points", int(text[0])) for text in points] == points
        assert _("{x:,}", x=1234.5) == number


def test_in_html_a_messages_tags_work_and_its_facts_stay_text():
    assert html(_("<b>{a}</b> {b!r}", a=("<i>", "&"), b="<")) == (
        "<b>&lt;i&gt;, &amp;</b> &#39;&lt;&#39;"
    )


HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: {}\\n"\n\n'
SOUND = HEADER.format("nplurals=2; plural=(n > 1);")


@pytest.fixture
def said_with(tmp_path, monkeypatch):
    def said(catalogue):
        (tmp_path / "xx.po").write_bytes(catalogue.encode("latin-1"))
        with speaking("xx"):
            return _("{word} has {count:,}", word="a", count=1000)

    monkeypatch.setattr(i18n, "LOCALES", tmp_path)
    yield said
    i18n._messages.cache_clear()


def entry(translation):
    return f'msgid "{{word}} has {{count:,}}"\nmsgstr "{translation}"\n'


def test_a_sound_catalogue_is_used(said_with):
    assert said_with(SOUND + entry("{count:,} pour {word}")) == "1,000 pour a"


@pytest.mark.parametrize(
    "catalogue",
    [
        SOUND + entry("{mot} a {count}"),
        SOUND + entry("{word} en a"),
        SOUND + entry("{word} a {count"),
        SOUND + entry("{word.x} a {count} {}"),
        SOUND + entry("{word:d} a {count!z}"),
        SOUND + entry('"{word}" a {count}'),
        SOUND + entry("{word} a déjà {count}"),  # not in UTF-8
        SOUND + "<<<<<<< HEAD\n" + entry("{word} a {count}"),
        HEADER.format("nplurals=2; plural=(n >);") + entry("{word} a {count}"),
        HEADER.format("two") + entry("{word} a {count}"),
    ],
)
def test_a_spoilt_catalogue_shows_the_english(said_with, catalogue):
    assert said_with(catalogue) == "a has 1,000"


def test_a_repr_counts_rightly():
    assert repr(wl.Lexicon(["cat"])) == "<Lexicon of 1 word>"
    assert repr(wl.LadderGraph(wl.Lexicon(["cat", "cot"]))) == "<LadderGraph of 2 words and 1 edge>"
