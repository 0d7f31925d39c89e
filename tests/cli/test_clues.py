"""`wordlab clues`, as a player meets it."""

import io
import re

import pytest

import wordlab as wl
from tests.needs_gensim import datapath
from wordlab_kit.cli import clues as cli

CLASSIC = "nbJoueur=2 nbTry=3 kRespond=10 nbCase=24 deMagi=false cos=true pass=false"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(options, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert cli.main(options.split() if isinstance(options, str) else options) == 0
        return capsys.readouterr().out

    return run


def rules(line):
    return cli.read_rules(cli.parser().read(line.split()))


def test_the_classic_line_gives_the_classic_rules():
    assert rules(CLASSIC) == rules("") == wl.ClueRules()


def test_every_option_reaches_the_rules():
    line = "nbtry=2 kRespond=7 nbCase=30 deMagi=True cos=false pass=true combine=sum w2v=a=b.bin"
    assert rules(line) == wl.ClueRules(
        tries=2, k=7, squares=30, magic_die=True, metric="euclidean", passes=5, combine="sum"
    )
    assert rules("party=true") == wl.ClueRules.party()
    loose = rules("party=true wordsPerTurn=3 banRelatives=false pass=2 hints=0")
    assert loose == wl.ClueRules(words_per_turn=3, passes=2, hints=0)


def test_bots_take_the_last_seats(run):
    assert "A, B, C, easy-bot" in run("nbJoueur=4 bots=easy lang=en", "A B C\n")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nbCase=23", "nbCase.* from 24 to 1,000"),
        ("nbJoueur=1", "nbJoueur.* from 2 to 100"),
        ("nbJoueur=2 bots=easy,easy,hard", "nbJoueur.* from 3"),
        ("nbTry=three", "nbTry.* at least 1"),
        ("kRespond=-1", "kRespond.* at least 1"),
        ("deMagi=oui", "deMagi.* true or false"),
        ("pass=maybe", "pass must be true, false or"),
        ("lang=de", "lang.* fr.*pt.*en"),
        ("bots=genius", "bots.* 'easy', 'medium', 'hard'"),
        ("nbJoueurs=2", "Did you mean nbJoueur"),
        ("nbTry", "nbTry needs a value"),
        ("cos=true cos=false", "cos is given twice"),
        ("w2v=no-such-file.bin", "no-such-file.bin"),
    ],
)
def test_a_bad_option_is_named_with_what_it_allows(line, message):
    with pytest.raises(wl.WordlabError, match=message):
        cli.main(line.split())


def test_a_file_with_no_word_to_guess_is_refused_before_any_question():
    with pytest.raises(wl.WordlabError, match="no plain word"):
        cli.main([f"w2v={datapath('poincare_vectors.bin')}"])


def test_help(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    assert CLASSIC in " ".join(capsys.readouterr().out.split())


def test_flags_say_the_same_as_keys():
    assert rules("--nbTry 2 --cos=false") == rules("nbTry=2 cos=false") != rules("")


@pytest.mark.parametrize("typed", ["", "Ana Bob\n", "Ana Bob\nquit\nhint\n"])
def test_end_of_input_and_quit_exit_cleanly(run, typed):
    out = run(CLASSIC, typed)
    assert out.endswith("Goodbye.\n") and "Try " not in out


def test_an_interrupt_leaves_no_traceback(monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert cli.main([]) == 130


def test_bad_entries_are_asked_for_again_and_cost_no_try(run, monkeypatch, french_vectors):
    monkeypatch.setattr(wl.Vectors, "load", lambda *_, **__: french_vectors)  # rich in stand-ins
    typed = "Ana\nAna Ana\nAna Bob\nun deux\nmaisonn lit mur\nhint\npass\npass\n"
    out = run("seed=1 pass=1 kRespond=1", typed + "bicyclette lit mur\n" * 2)
    expected = [
        "Names wanted: 2",
        "called 'Ana'",
        "Settings",
        "exactly three",
        "Did you mean maison",
    ]
    expected += ["Try ", "Ana passes", "no pass left", "read as vélo", "Ana misses"]
    places = [out.index(text) for text in expected]
    assert places == sorted(places)
    assert re.findall(r"tries left: (\d)", out) == list("33333332")


@pytest.mark.parametrize(
    ("options", "measure"),
    [
        ("", "cosine similarity to the mean"),
        ("cos=false combine=sum", "Euclidean distance from the sum"),
    ],
)
def test_the_answers_name_their_measure(run, options, measure):
    out = run(f"lang=en seed=1 {options}", "Ana Bob\nalthough very much\n")
    assert re.search(rf"with their {measure} of the clues:\n +\w+ \d+\.\d\d, ", out)


def test_a_whole_game_and_a_rematch(run):
    # With so many answers every clue finds the word, so the first player runs to the end.
    path = datapath("lee_fasttext.vec")
    typed = "Ana Bob\n" + "the of and\n" * 20 + "yes\n" + "the of and\n" * 20 + "no\nyes\n"
    out = run([f"w2v={path}", "kRespond=5000", "seed=3"], typed)
    assert out.count("Ana wins!") == 2 and "Type yes or no" in out and "misses" not in out
    assert re.findall(r"seed=(\d)", out) == ["3", "4"]


def test_bots_play_the_same_game_as_in_the_engine(run):
    out = run("lang=en nbJoueur=2 bots=hard,hard party=true seed=5", "no\n")
    game = wl.ClueGame(wl.Vectors.load("en", play=True), ["A", "B"], seed=5)
    assert re.search(r"rolls (\d)", out)[1] == str(game.roll())
    assert re.search(r"hard-bot-\d wins!", out) and "Names" not in out
    assert out == run("lang=en nbJoueur=2 bots=hard,hard party=true seed=5", "no\n")
