"""`wordlab lab` and `wordlab students`: which folder, which edition, and nothing overwritten."""

import os
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from wordlab import bundled
from wordlab_kit.cli import main

CHAPTER = "01_ladder_graphs.ipynb"


def solved(path):
    return "BEGIN SOLUTION" in path.read_text("utf-8")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A small checkout, with the working folder elsewhere."""
    root = tmp_path.resolve() / "checkout"
    (root / "notebooks").mkdir(parents=True)
    (root / "pyproject.toml").touch()
    for name in ("00_tour.ipynb", CHAPTER, "02_ladder_paths.ipynb"):
        shutil.copy(bundled.locate("notebooks", name), root / "notebooks")
    monkeypatch.setattr(bundled, "locate", root.joinpath)
    monkeypatch.chdir(tmp_path)
    return root


@pytest.fixture
def lab(monkeypatch):
    """Runs the command, and gives the options that JupyterLab would get."""
    started = []
    monkeypatch.setattr("jupyterlab.labapp.main", started.append)
    monkeypatch.setenv("PATH", os.environ["PATH"])  # so that it is put back

    def run(*arguments):
        assert main(["lab", *arguments]) == 0
        return dict(option.partition("=")[::2] for option in started.pop())

    return run


def test_a_learner_starts_in_a_student_edition_with_the_solutions_a_step_away(checkout, lab):
    options, own = lab("--port", "8890", "--no-browser"), checkout / "wordlab-course"
    assert options["--ServerApp.root_dir"] == str(own) and options["--port"] == "8890"
    assert options["--LabApp.default_url"].endswith("00_tour.ipynb") and "--no-browser" in options
    assert not solved(own / CHAPTER) and solved(own / "solutions" / CHAPTER)
    (own / CHAPTER).write_text("my work")
    assert lab()["--ServerApp.root_dir"] == str(own)
    assert (own / CHAPTER).read_text() == "my work"


def test_an_installed_package_uses_the_working_folder(checkout, lab):
    (checkout / "pyproject.toml").unlink()
    assert lab()["--ServerApp.root_dir"] == str(checkout.parent / "wordlab-course")


def test_what_a_user_already_has_is_opened_again(checkout, lab):
    lab("wordlab-course")
    earlier = checkout.parent / "wordlab-course"
    (earlier / CHAPTER).unlink()
    assert lab()["--ServerApp.root_dir"] == str(earlier)
    assert solved(earlier / CHAPTER) and not (earlier / "solutions").exists()


@pytest.mark.parametrize("marked", [True, False], ids=["today's folder", "a folder of version 1"])
def test_a_folder_keeps_its_edition(checkout, lab, tmp_path, marked):
    main(["students", "c"])
    (tmp_path / "c" / CHAPTER).rename(tmp_path / "c" / "mine.ipynb")
    if marked:
        for path in tmp_path.glob("c/*.ipynb"):
            path.unlink()
    else:
        (tmp_path / "c" / ".wordlab.json").unlink()
    lab("c")
    assert (tmp_path / "c" / CHAPTER).exists()
    assert not any(map(solved, tmp_path.glob("c/**/*.ipynb")))


def test_a_folder_keeps_its_language(checkout, lab, capsys):
    own = checkout / "wordlab-course-fr"
    assert lab("--language", "fr")["--ServerApp.root_dir"] == str(own)
    (own / CHAPTER).unlink()
    assert lab()["--ServerApp.root_dir"] == str(own)
    for path in (own / CHAPTER, own / "solutions" / CHAPTER):
        assert 'use_language(\\"fr\\")' in path.read_text("utf-8")
    assert not solved(own / CHAPTER) and solved(own / "solutions" / CHAPTER)
    assert main(["students", str(own), "--language", "pt"]) == 2
    assert "Choose another folder" in capsys.readouterr().err


def test_a_students_work_is_never_overwritten(checkout, tmp_path, capsys):
    (tmp_path / "c").mkdir()
    (tmp_path / "c" / CHAPTER).write_text("my work")
    main(["students", "c"])
    assert (tmp_path / "c" / CHAPTER).read_text() == "my work"
    assert f"kept as they are: {CHAPTER}\n" in capsys.readouterr().out
    assert main(["students", f"c/{CHAPTER}"]) == 2
    assert "Choose a folder" in capsys.readouterr().err


def teacher(tmp_path, *cells):
    (tmp_path / "mine" / "week1").mkdir(parents=True)
    (tmp_path / "mine" / "answers.py").write_text("secret")
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine" / "week1" / "a.ipynb")
    return main(["students", str(tmp_path / "out"), "--from", str(tmp_path / "mine")])


def test_a_teachers_own_notebooks_are_stripped(tmp_path):
    code = "def f():\r\n\t# BEGIN SOLUTION  \r\n\treturn 'secret'\r\n\t# END SOLUTION\r\n"
    tests = "assert f()\n### BEGIN HIDDEN TESTS\nassert f() == 'secret'\n### END HIDDEN TESTS"
    assert not teacher(
        tmp_path,
        new_code_cell(code, outputs=[new_output("stream", text="secret")]),
        new_code_cell(tests),
        new_code_cell("'secret'", metadata={"nbgrader": {"solution": True}}),
        new_markdown_cell("Why?\n=== BEGIN SOLUTION ===\nsecret\n=== END SOLUTION ==="),
    )
    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert not any("secret" in path.read_text() for path in files)
    cells = nbformat.read(tmp_path / "out" / "week1" / "a.ipynb", 4).cells
    assert cells[0].source.endswith("\t# YOUR CODE HERE\n\traise NotImplementedError()")
    assert [cells[1].source, cells[3].source] == ["assert f()", "Why?\nYOUR ANSWER HERE"]


@pytest.mark.parametrize("code", ["### BEGIN SOLUTION\nsecret", "secret\n### END SOLUTION"])
def test_an_unpaired_marker_is_refused_and_nothing_is_written(tmp_path, capsys, code):
    assert teacher(tmp_path, new_code_cell("1"), new_code_cell(code)) == 2
    assert "a.ipynb: in cell 2" in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_other_bad_sources_are_refused(tmp_path, capsys):
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    course = bundled.locate("notebooks")
    for folder, source, cause in [
        (tmp_path / "out", tmp_path / "nowhere", "no notebook here"),
        (tmp_path / "out", tmp_path / "cut.ipynb", "cannot be read as a notebook"),
        (course, course / CHAPTER, "would hold the solutions"),
    ]:
        assert main(["students", str(folder), "--from", str(source)]) == 2
        assert cause in capsys.readouterr().err
