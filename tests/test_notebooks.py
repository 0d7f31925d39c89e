"""The notebooks as a course: their form, the student edition, and real nbgrader."""

import re
import subprocess
import sys

import nbformat
import pytest

from wordlab import bundled
from wordlab_kit.cli import main
from wordlab_kit.marking.checks import all_checks

from .marking.nbgrader import answering, graded, recipes, scores

FOLDER = bundled.locate("notebooks")
NAMES = sorted(
    path.relative_to(FOLDER).as_posix()
    for path in [*FOLDER.glob("*.ipynb"), *FOLDER.glob("projects/*.ipynb")]
)
CHAPTERS = [name for name in NAMES if re.match("0[1-9]", name)]
SOLUTION = re.compile(r"### BEGIN SOLUTION(.*?)### END SOLUTION", re.S)


def read(path):
    return nbformat.read(path, as_version=4)


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("name", NAMES)
def test_nbval_really_compares_the_notebook(name):
    """nbval passes any output of a cell with no execution count, and of an exempt one."""
    cells = code(read(FOLDER / name))
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    exempt = [c for c in cells if "nbval" in f"{c.metadata.get('tags')} {c.source}".lower()]
    assert 10 * len(exempt) < len(cells)
    outputs = [output for cell in cells for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]


def test_a_changed_output_fails_the_tests(tmp_path, pytestconfig):
    notebook = read(FOLDER / "play.ipynb")
    notebook.cells = code(notebook)[:1]
    notebook.cells[0].outputs[0].data["text/plain"] += "!"
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    command = [sys.executable, "-m", "pytest", "-c", pytestconfig.inipath, "changed.ipynb"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 1 and "Cell outputs differ" in run.stdout


@pytest.mark.parametrize("name", NAMES)
def test_links_and_pictures_lead_somewhere(name):
    text = "\n".join(c.source for c in read(FOLDER / name).cells if c.cell_type == "markdown")
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        path = ((FOLDER / name).parent / target).resolve()
        assert path.is_file() and path.is_relative_to(FOLDER), target


def test_each_chapter_has_three_exercises_and_each_check_has_an_exercise():
    checked = []
    assert len(CHAPTERS) == 9
    for name in CHAPTERS:
        notebook = read(FOLDER / name)
        answers = [cell for cell in code(notebook) if SOLUTION.search(cell.source)]
        assert answers == graded(notebook, "solution")
        assert len(answers) == len(graded(notebook, "grade")) >= 3, name
        checked += [re.search(r'wl.check\("(\w+)"', c.source)[1] for c in graded(notebook, "grade")]
    exercises = {name for name, check in all_checks().items() if not check.project}
    assert sorted(checked) == sorted(exercises)


def test_the_student_edition_shows_no_answer(tmp_path):
    assert main(["students", str(tmp_path)]) == 0
    for name in NAMES:
        student = read(tmp_path / name)
        nbformat.validate(student)
        assert not any(cell.outputs or cell.execution_count for cell in code(student))
        assert set(student.metadata) == {"kernelspec", "language_info", "wordlab"}
        text = " ".join(" ".join(cell.source for cell in student.cells).split())
        assert "SOLUTION" not in text
        for cell in graded(read(FOLDER / name), "solution"):
            assert " ".join(SOLUTION.search(cell.source)[1].split()) not in text


@pytest.mark.slow
def test_nbgrader_gives_marks_to_right_answers_alone(tmp_path):
    """The steps of docs/marking.md, with its private exercise added to the first chapter."""
    master = read(FOLDER / CHAPTERS[0])
    for source, role in zip(recipes()[1:], ["solution", "grade"], strict=True):
        marks = {**graded(master, role)[0].metadata.nbgrader, "grade_id": f"private_{role}"}
        master.cells.append(nbformat.v4.new_code_cell(source, metadata={"nbgrader": marks}))

    def wrong(notebook):
        for cell in graded(notebook, "solution"):
            cell.source = cell.source.replace("raise NotImplementedError()", "return []")

    right = [cell.source for cell in graded(master, "solution")]
    students = {"right": answering(*right), "stub": answering(), "wrong": wrong}
    assert scores(tmp_path, master, students) == {"right": len(right), "stub": 0, "wrong": 0}
