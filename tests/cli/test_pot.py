"""`wordlab pot`, as a player meets it."""

import io
import random
import re

import pytest

import wordlab as wl
from wordlab_kit.cli import main


@pytest.fixture
def play(monkeypatch, capsys):
    def play(line, typed):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(["pot", *line.split()]), "".join(capsys.readouterr())

    return play


def test_people_make_steal_and_win_with_their_own_spelling(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "w.txt").write_text("pâte\npâté\ntape\nhint\n", "cp850")
    typed = "Ana Bob\nzz\n/what\npâté\n\n/hint\ntape\nhint\nno\n"
    status, out = play("words=w.txt encoding=cp850 turnDraw=60 wordsToWin=2 seed=1", typed)
    expected = ["too short", "makes pâté.", "(1/2): pâté", "steals from", "pâté = tape", "wins!"]
    places = [out.index(text) for text in expected]
    assert status == 0 and places == sorted(places) and out.count("/hint or /quit") == 2
    assert re.search("Take pâté|Try hint", out)


def test_bots_play_the_same_game_as_in_the_engine(play):
    _, out = play("lang=en players=2 bots=greedy,easy seed=5", "no\n")
    game = wl.PotGame(wl.Lexicon.load("en", play=True), ["greedy-bot", "easy-bot"], seed=5)
    rng = random.Random("bots 5")
    while not game.over:
        game.play_turn([wl.pot.BOTS["greedy"], wl.pot.LEVELS["easy"]][game.seat], rng)
    assert f"greedy-bot (10/10): {' '.join(map(game.lexicon.spelling, game.hands[0]))}" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("players=7", "players.* from 2 to 6"),
        ("bots=" + ",".join(["easy"] * 7), "number of bots .* 0 to 6"),
        ("bots=genius", "'planner'"),
        ("wordToWin=3", "Did you mean wordsToWin"),
        ("words=no-such-file.txt", "no-such-file.txt"),
    ],
)
def test_a_bad_option_is_named_with_what_it_allows(play, line, message):
    status, out = play(line, "")
    assert status == 2 and re.search(message, out)


def test_help_and_quitting(play, capsys):
    with pytest.raises(SystemExit):
        play("--help", "")
    assert "wordsToWin=" in capsys.readouterr().out
    assert play("lang=en", "Ana Bob\n/quit\n\n")[1].count("a word: ") == 1
