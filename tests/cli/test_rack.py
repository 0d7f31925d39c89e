"""`wordlab rack`."""

import io
import json
import os
import subprocess
import sys

import pytest

import wordlab as wl
from wordlab_kit.cli.rack import main


@pytest.fixture
def run(tmp_path, capsys):
    words = tmp_path / "words.txt"
    words.write_text("folga\nuva\npé\naño\n", encoding="utf-8")

    def run(*argv):
        assert main(["--words", str(words), *map(str, argv)]) == 0
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "argv, lines",
    [
        ("folgauv", ["folga, 10 points; leftover: uv"]),
        ("FOL --bonus-at 2 gauv", ["uva, 12 points; leftover: folg"]),
        ("ép", ["pe (pé), 4 points; no leftover"]),
        ("fola7 --blanks 2", ["folga, 8 points; blank for g; leftover: 7 and 1 blank"]),
        ("o", ["No word; leftover: o"]),
        ("uvape --top 5", ["uva, 7 points; leftover: pe", "pe (pé), 4 points; leftover: uva"]),
    ],
)
def test_it_prints_the_word_its_points_and_the_leftovers(run, argv, lines):
    out, err = run(*argv.split())
    assert (out.splitlines(), err) == (lines, "")


def test_the_default_is_the_portuguese_list_for_play_with_the_monta_values(capsys):
    assert main(["queijo"]) == 0
    assert capsys.readouterr() == ("joquei (jóquei), 25 points; no leftover\n", "")


def test_it_keeps_asking_after_a_bad_rack(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"\ufeffuva\n\n{'a' * 1001}\np\udce9\nxz"))
    out, err = run()
    assert out == "uva, 7 points; no leftover\nNo word; leftover: xz\n"
    assert "at most 1,000 tiles" in err and "not valid text" in err


def test_at_a_keyboard_an_empty_line_ends(run, monkeypatch):
    keyboard = io.StringIO("uva\n\nfolga\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    out = run().out
    assert "letters> uva, 7" in out and "folga" not in out


def test_keep_and_letters_with_no_value(run, tmp_path):
    table = tmp_path / "values.txt"
    table.write_text("1 punto: A, O, N, U, V, P, E, L\n8 puntos: Ñ\n", encoding="utf-8")
    with pytest.raises(wl.BadFile, match='keep="ñ"'):
        run("año", "--values", table)
    out, err = run("año", "--values", table, "keep=ñ")
    assert out == "año, 10 points; no leftover\n"
    assert err.count("No value is given for f g") == 1


def test_export_does_not_ask(run, tmp_path):
    assert "4 words" in run("--export", tmp_path / "r.json").out
    assert json.loads((tmp_path / "r.json").read_bytes())[0] == {"word": "folga", "points": 10}


@pytest.mark.parametrize(
    "option, value, named",
    [
        ("--blanks", -1, "--blanks"),
        ("--bonus-at", -1, "--bonus-at"),
        ("--top", 0, "--top"),
        ("--values", "nowhere.txt", "nowhere.txt"),
    ],
)
def test_a_bad_option_is_named(run, option, value, named):
    with pytest.raises(wl.WordlabError, match=named):
        run("uva", option, value)


@pytest.mark.parametrize("option", ["--words", "--values"])
def test_export_never_overwrites_an_input(run, tmp_path, option):
    mine, content = tmp_path / "mine.txt", "uva 1\n" if option == "--words" else "u 1\n"
    mine.write_text(content)
    with pytest.raises(wl.WordlabError, match="mine.txt"):
        run(option, mine, "--export", tmp_path / ".." / tmp_path.name / "mine.txt")
    assert mine.read_text() == content


@pytest.mark.parametrize(
    "content, remedy, flags",
    [
        (b"grape,uva\nfoot,pe\n", "column=1 for 'uva'", ["column=1"]),
        (b"en,pt\ngrape,uva\n", "column='en' if", ["--column", "pt"]),
        (b"u-va\n", 'punctuation="strip"', ["punctuation=strip"]),
        (b"uva a fruit\n", 'separator=" " and column=0', ["--separator", " ", "--column", "0"]),
    ],
)
def test_a_remedy_names_flags_that_work(run, tmp_path, content, remedy, flags):
    (path := tmp_path / "mine.txt").write_bytes(content)
    with pytest.raises(wl.BadFile, match=remedy):
        run("uva", "--words", path)
    assert "7 points" in run("uva", "--words", path, *flags).out


def test_output_survives_a_narrow_or_a_closed_pipe(tmp_path):
    (path := tmp_path / "mine.txt").write_text("uva\n")
    (racks := tmp_path / "racks.txt").write_text("uva\n" * 50_000)
    command = [sys.executable, "-m", "wordlab", "rack", "--words", path]
    narrow = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output([*command, "uvaж"], env=narrow).startswith(b"uva, 7 points")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with racks.open() as stdin, subprocess.Popen(command, stdin=stdin, **pipes) as process:
        assert process.stdout.readline().startswith(b"uva, 7 points")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_it_reads_the_reference_files_as_they_are(reference, capsys):
    folder = reference / "rack"
    files = ["--words", str(folder / "words.txt"), "--values", str(folder / "letters.txt")]
    cases = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for case in (case for case in cases if not case["extra_words"]):
        assert main([case["rack"], "--bonus-at", str(case["bonus_at"]), *files]) == 0
        out = capsys.readouterr().out
        assert out.startswith(case["word"] or "No word")
        assert not case["word"] or f", {case['points']} points;" in out
        assert out.endswith(f": {case['leftover']}\n" if case["leftover"] else "no leftover\n")
