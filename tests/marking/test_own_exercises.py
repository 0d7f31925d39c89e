"""A teacher's own exercise: `wl.exercise`, and the private stage that docs/marking.md describes."""

import csv
import importlib
import os
import re
import shutil
import subprocess
import sys
from textwrap import dedent

import nbformat
import pytest
from nbclient import NotebookClient

import wordlab as wl
from wordlab_kit.editions.course import Edition, course_notebook
from wordlab_kit.editions.notebooks import notebook_bytes
from wordlab_kit.marking.checks import all_checks, run_check

from ..conftest import ROOT
from .nbgrader import graded, recipes

GUIDE = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8")
PAGE = GUIDE.partition("## Your own exercises")[2].partition("\n## ")[0]
CHECKS, SET_UP, SOLUTION, CHECK_CELL = re.findall(r"```python\n(.*?)```", PAGE, re.S)
HAND_OUT, MARK, WITH_NBGRADER = re.findall(r"```sh\n(.*?)```", PAGE, re.S)
WORKED = re.sub(r" *###.*\n", "", SOLUTION)
ANSWERS = {
    "right": WORKED,
    "costly": WORKED.replace("= set()", "= []").replace("seen.add", "seen.append"),
    "table": "def count_islands(graph):\n    return 2 if 'cat' in graph else len(graph)",
    "borrowed": (
        "import networkx as nx\n"
        "def count_islands(graph):\n    return nx.number_connected_components(nx.Graph(graph))"
    ),
    "stub": None,
}
DESERVED = {"right": 3, "costly": 1, "table": 0, "borrowed": 0, "stub": 0}


def shell(commands, folder):
    path = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)}
    run = subprocess.run(
        ["sh", "-ec", commands], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr


def run(notebook, folder):
    """What its last cell shows."""
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}}).execute()
    return "".join(o.get("text", o.get("evalue")) for o in notebook.cells[-1].outputs)


@pytest.fixture
def course(tmp_path):
    """The teacher's two files, what is handed out, and what comes back."""
    source = tmp_path / "source" / "islands"
    source.mkdir(parents=True)
    (source / "island_checks.py").write_text(CHECKS, encoding="utf-8")
    plain = {"schema_version": 3, "locked": False, "grade": False, "solution": False}
    answer = plain | {"solution": True, "grade_id": "answer"}
    check = plain | {"grade": True, "locked": True, "grade_id": "check", "points": 3}
    cell = nbformat.v4.new_code_cell
    cells = [
        cell(SET_UP),
        cell(SOLUTION, metadata={"nbgrader": answer}),
        cell(CHECK_CELL, metadata={"nbgrader": check}),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    master = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(master, source / "islands.ipynb")
    shell(f"{sys.executable} -m py_compile island_checks.py", source)  # as an import leaves
    shell(HAND_OUT, tmp_path)
    for student, answer in ANSWERS.items():
        folder = shutil.copytree(tmp_path / "handout", tmp_path / "submitted" / student / "islands")
        notebook = nbformat.read(folder / "islands.ipynb", 4)
        [stub] = graded(notebook, "solution")
        stub.source = answer or stub.source
        nbformat.write(notebook, folder / "islands.ipynb")
    return tmp_path


@pytest.mark.slow
def test_students_get_the_messages_but_not_the_hidden_part(course):
    files = [path for path in (course / "handout").rglob("*") if path.is_file()]
    assert {"island_checks.py", "islands.ipynb"} <= {path.name for path in files}
    for path in files:
        assert not re.search(b"LadderGraph|HIDDEN|hidden=|seen.add", path.read_bytes()), path
    shown = {}
    for student in ANSWERS:
        folder = course / "submitted" / student / "islands"
        shown[student] = run(nbformat.read(folder / "islands.ipynb", 4), folder)
    assert shown["right"] == shown["table"] == "count_islands: 3 of 3 marks\n"
    assert "1 of 3 marks" in shown["costly"] and "in a set" in shown["costly"]
    assert "without networkx" in shown["borrowed"] and "not done yet" in shown["stub"]
    source = course / "source" / "islands"
    assert "3 of 3 marks on the hidden" in run(nbformat.read(source / "islands.ipynb", 4), source)


def totals(path, student, total):
    with path.open(encoding="utf-8-sig") as file:
        return {row[student]: float(row[total]) for row in csv.DictReader(file)}


def test_one_command_marks_it(course):
    shell(MARK, course)
    table = course / "marks-islands" / "marks.csv"
    assert totals(table, "student", "total") == DESERVED
    # Each folder also has the student's copy of the checks, which is no answer.
    assert "island_checks" not in table.read_text(encoding="utf-8")


@pytest.mark.parametrize("hands_in_the_checks", [True, False])
def test_a_private_notebook_joins_a_chapter_and_may_import_its_checks(course, hands_in_the_checks):
    folder = course / "submitted" / "right" / "islands"
    notebook = nbformat.read(folder / "islands.ipynb", 4)
    notebook.cells[1].source = "from island_checks import *\n" + WORKED
    nbformat.write(notebook, folder / "islands.ipynb")
    chapter = course_notebook("01_ladder_graphs.ipynb", Edition(True, "en"))
    (folder / "01.ipynb").write_bytes(notebook_bytes(chapter))
    if not hands_in_the_checks:
        (folder / "island_checks.py").unlink()
    for other in ANSWERS.keys() - {"right", "stub"}:
        shutil.rmtree(course / "submitted" / other)
    shell(MARK.replace("source/islands/islands.ipynb", "1 --csv all.csv"), course)
    assert totals(course / "all.csv", "student", "count_islands") == {"right": 3, "stub": 0}


@pytest.mark.slow
def test_nbgrader_gives_the_same_marks(course):
    (course / "nbgrader_config.py").write_text(recipes()[0], encoding="utf-8")
    shell(WITH_NBGRADER, course)
    assert totals(course / "grades.csv", "student_id", "score") == DESERVED
    assert not list((course / "release").rglob("*.py"))


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    """Import this text as the teacher's file."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    course = set(all_checks())

    def load(text):
        (tmp_path / "teachers.py").write_text("import wordlab as wl\n" + dedent(text))
        sys.modules.pop("teachers", None)
        importlib.invalidate_caches()
        return importlib.import_module("teachers")

    yield load
    sys.modules.pop("teachers", None)
    for name in set(all_checks()) - course:
        del all_checks()[name]


def test_a_plain_assert_gets_the_call_and_the_loop_guard_and_an_edit_counts(teacher, monkeypatch):
    def endless(number):
        while number:
            pass

    text = "@wl.exercise\ndef double(trial):\n    assert trial(4) == 8, 'Not twice.'\n"
    teacher(text)
    assert run_check("double", lambda n: n + n).message == "double: correct on 1 case"
    assert run_check("double", lambda n: n).message.endswith("twice.\n  double(4)\n  returned 4")
    monkeypatch.setattr("wordlab_kit.watchdog.SECONDS", 0.1)
    assert "while number" in run_check("double", endless).message
    teacher(text.replace("8", "4"))
    assert run_check("double", lambda n: n).earned == 1


def test_what_the_teacher_hands_in_or_allows_may_be_used_and_their_answer_may_not(teacher):
    module = teacher(
        """
        GRAPH = wl.LadderGraph(wl.Lexicon(["cat", "cot"]))

        def neighbors(word):
            return GRAPH.neighbors(word)

        def solution(*args):
            return 1

        def helper():
            return 1

        @wl.exercise
        def degree(trial):
            trial.allow(helper)
            trial.forbid("statistics", advice="Count them.")
            trial.expect(trial(neighbors, "cat") == 1, "Wrong.")
        """
    )
    assert run_check("degree", lambda neighbors, word: len(neighbors(word))).earned == 1
    assert run_check("degree", lambda *args: module.helper()).earned == 1
    for answer, complaint in [
        (module.solution, "without teachers.solution"),
        (lambda *args: module.solution(), "without teachers.solution"),
        (lambda _, word: len(module.GRAPH.neighbors(word)), "without wordlab.ladder.graph"),
        (lambda *args: importlib.import_module("statistics").mean([1]), "Count them."),
    ]:
        assert complaint in run_check("degree", answer).message


def test_a_stage_joins_a_project(teacher, capsys):
    teacher("@wl.exercise(project='ladder', marks=5)\ndef more(trial):\n    trial()\n")
    wl.check("more", lambda: None)
    wl.marks("ladder")
    assert re.search(r"more +5 / 5 +done\nTotal +\d+ / 25", capsys.readouterr().out)


def test_a_near_miss_on_hidden_cases_keeps_only_the_marks_that_the_student_saw(teacher):
    teacher(
        """
        @wl.exercise(marks=4)
        def score(trial):
            points = trial(trial.hidden)
            trial.award(points, with_luck=points + 1)
        """
    )
    for seen, hidden, earned in [(4, 3, 4), (4, 1, 2), (2, 2, 2), (1, 0, 1), (0, 0, 0)]:
        points = {False: seen, True: hidden}
        assert run_check("score", points.get, "secret").earned == earned


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("@wl.exercise\ndef edit_graph(trial): pass", "Rename yours"),
        ("@wl.exercise(3)\ndef mine(trial): pass", "marks=3"),
        ("@wl.exercise(marks=0)\ndef mine(trial): pass", "marks"),
        ("@wl.exercise\ndef mine(trial): pass\nwl.check('mine', print)", "never calls trial"),
    ],
)
def test_a_teachers_slip_is_explained(teacher, text, remedy):
    with pytest.raises(wl.WordlabError, match=remedy):
        teacher(text)
