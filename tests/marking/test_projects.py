"""What all projects have in common: their form, their student edition, and their marks."""

import inspect
import re
import sys

import nbformat
import pytest
from nbclient import NotebookClient

import wordlab as wl
from wordlab import bundled
from wordlab_kit.editions.folders import copy_course
from wordlab_kit.marking.checks import all_checks

from .bank.answers import solution
from .bank.ladder_project import by_letters
from .nbgrader import answering, graded, scores

FOLDER = bundled.locate("notebooks", "projects")
PROJECTS = ["ladder", "spelling", "rack", "clues", "pot"]


def cells(path, role=None):
    found = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    return [cell for cell in found if not role or cell.metadata.get("nbgrader", {}).get(role)]


@pytest.mark.parametrize("project", PROJECTS)
def test_each_stage_has_a_test_cell_with_its_marks_and_hidden_cases(project):
    path, points = FOLDER / f"{project}.ipynb", {}
    for cell in cells(path, "grade"):
        visible, hidden = cell.source.split("### BEGIN HIDDEN TESTS")
        name = re.search(r'wl.check\("(\w+)"', visible)[1]
        assert f'wl.check("{name}"' in hidden and "hidden=True" in hidden
        points[name] = cell.metadata.nbgrader.points
    stages = {name: c.marks for name, c in all_checks().items() if c.project == project}
    assert points == stages and len(stages) >= 5 and sum(stages.values()) == 20
    assert re.search(r"Total +20 / 20", cells(path)[-1].outputs[0].text)


@pytest.mark.parametrize("project", PROJECTS)
def test_it_imports_only_what_a_browser_has(project):
    code = "\n".join(cell.source for cell in cells(FOLDER / f"{project}.ipynb"))
    imported = set(re.findall(r"^ *(?:import|from) (\w+)", code, re.M))
    assert "wordlab" in imported
    assert imported <= {*sys.stdlib_module_names, "numpy", "wordlab", "wordlab_kit", "IPython"}


@pytest.mark.slow
@pytest.mark.parametrize("project", PROJECTS)
def test_the_student_edition_runs_to_its_last_cell_and_earns_nothing(project, tmp_path):
    copy_course(tmp_path, students=True)
    notebook = nbformat.read(tmp_path / "projects" / f"{project}.ipynb", 4)
    assert not re.search("SOLUTION|HIDDEN|hidden=", nbformat.writes(notebook))
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, resources=resources, coalesce_streams=True).execute()
    *stages, total = notebook.cells[-1].outputs[0].text.splitlines()
    assert all(line.endswith("not done yet") for line in stages) and total.endswith(" 0 / 20")


def test_a_table_of_the_visible_answers_fails_the_hidden_cases(monkeypatch, capsys):
    table, worked = {}, solution("edit_graph")

    def learning(words):
        table[tuple(words)] = worked(words)
        return table[tuple(words)]

    def reciting(words):
        return table[tuple(words)]

    wl.check("edit_graph", by_letters)
    wl.marks("ladder")
    assert re.search(r"edit_graph +1 / 3 +right, and could earn more", capsys.readouterr().out)
    wl.check("edit_graph", learning)
    wl.check("edit_graph", reciting)
    with pytest.raises(AssertionError, match="KeyError"):
        wl.check("edit_graph", reciting, hidden=True)
    wl.check("edit_graph", learning, hidden=True)
    monkeypatch.setenv("WORDLAB_SEED", "the teacher's secret")
    with pytest.raises(AssertionError, match="KeyError"):
        wl.check("edit_graph", reciting, hidden=True)


@pytest.mark.slow
@pytest.mark.parametrize("project", PROJECTS)
def test_nbgrader_gives_the_worked_solutions_twenty_and_a_slow_answer_part_marks(project, tmp_path):
    master = nbformat.read(FOLDER / f"{project}.ipynb", 4)

    def from_the_site(notebook):
        answering(*(cell.source for cell in graded(master, "solution")))(notebook)
        notebook.metadata.kernelspec.name = "python"

    students, expected = {"right": from_the_site}, {"right": 20}
    if project == "ladder":
        slow = inspect.getsource(by_letters).replace("by_letters", "edit_graph")
        students |= {"slow": answering(slow), "idle": answering()}
        expected |= {"slow": 1, "idle": 0}
    assert scores(tmp_path, master, students) == expected
