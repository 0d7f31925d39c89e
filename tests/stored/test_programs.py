"""A program that follows the released docs keeps working."""

import doctest
import io
from pathlib import Path

import pytest

from wordlab_kit.cli import main


def test_the_examples_of_the_released_docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path(__file__).with_name("examples-3ceed00.txt")
    result = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert result.attempted > 20 and not result.failed


def test_the_names_that_the_released_notebooks_import():
    import matplotlib.style

    import wordlab as wl
    from wordlab import bundled
    from wordlab.clues import related
    from wordlab.spelling.candidates import NearWords

    assert bundled.lines("en", "pairs.tsv.gz")[0].count("\t") == 2
    assert NearWords(["cat", "dog"]).within("cot", 1) == {"cat": 1}
    assert related("chat", "chats")
    assert wl.Lexicon(["dado"]).index.totals["d"] == 2
    assert wl.Vectors(["cat", "dog"], [[1, 0], [0, 1]]).can_answer("cat")
    with matplotlib.style.context("wordlab.chapter"):
        assert not matplotlib.rcParams["axes.spines.top"]


def test_every_option_of_rack(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("año\nano\nno\n", "utf-8")
    (tmp_path / "values.txt").write_text("1: A, N, O\n8: Ñ\n", "utf-8")
    line = "rack ño --words words.txt --values values.txt --keep ñ --bonus-at 2 --blanks 1 --top 2"
    assert main([*line.split(), "--export", "out.json"]) == 0
    assert "año, 17 points" in capsys.readouterr().out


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
