"""The commands of release 7d740c1 take the same options, and what it stored still opens."""

import hashlib
import io
import json

import pytest

import wordlab as wl
from wordlab.cli import main
from wordlab.rack import ranking


def test_every_option_of_rack_and_the_exported_ranking(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("año\nano\nno\n", "utf-8")
    (tmp_path / "values.txt").write_text("1: A, N, O\n8: Ñ\n", "utf-8")
    line = "rack ño --words words.txt --values values.txt --keep ñ --bonus-at 2 --blanks 1 --top 2"
    assert main([*line.split(), "--export", "out.json"]) == 0
    assert "año, 17 points" in capsys.readouterr().out
    assert json.loads((tmp_path / "out.json").read_bytes()) == [
        {"word": "año", "points": 10},
        {"word": "ano", "points": 3},
        {"word": "no", "points": 2},
    ]


@pytest.mark.parametrize(
    "line",
    [
        "nbJoueur=2 nbTry=3 kRespond=10 nbCase=24 deMagi=false cos=true pass=false",
        "lang=en nbJoueur=3 bots=easy party=true wordsPerTurn=1 banRelatives=true combine=sum",
        "w2v=vectors.txt limit=all pass=2 deMagi=true cos=false",
    ],
)
def test_every_option_of_clues(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "vectors.txt").write_text("chat 1 0\nchien 1 1\nloup 0 1\nours 2 1\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("Ana Bob\n"))
    assert main(["clues", "seed=1", *line.split()]) == 0
    assert "Ana" in capsys.readouterr().out


def test_a_saved_ranking_is_still_found_and_read(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path))
    words, values = wl.Lexicon.load("en").words, wl.LetterValues.load("en")
    rows = ranking.saved_rank(words, values)
    saved = (
        tmp_path / "ranking-97bd31373c96c5bcb6c7cc680d1d679002544a9d197d3c0d5862ec6305a849a3.bin"
    )
    released = "1898292b9388fc5883792e5f0282f7ff8a2be27b81798bb9cfe1ba1d6146b0bf"
    assert hashlib.sha256(saved.read_bytes()).hexdigest() == released
    monkeypatch.setattr(ranking, "rank", None)  # so that only the file can give the answer
    assert ranking.saved_rank(words, values).tolist() == rows.tolist()
