import pytest

from wordlab_kit.cli import main

from . import unpack


@pytest.mark.parametrize(
    ("name", "game", "played"), [("pot", "pot", 30), ("clue", "clues", 12), ("moodle", "pot", 56)]
)
def test_a_league_resumes_with_every_game(name, game, played, tmp_path, capsys):
    folder = unpack(f"{name}-league-3ceed00", tmp_path)
    journal = (folder / "league-games.jsonl").read_bytes()
    assert main(["league", str(folder), "--game", game, "--games", "2"]) == 0
    assert f"{played} games were already played, and 0 are left." in capsys.readouterr().out
    assert (folder / "league-games.jsonl").read_bytes().startswith(journal)
