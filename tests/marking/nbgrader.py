"""Real nbgrader, as docs/marking.md sets it up."""

import csv
import os
import re
import subprocess
import sys

import nbformat

from ..conftest import ROOT


def recipes():
    """The blocks of Python in the guide's part on nbgrader: its configuration, then an exercise."""
    guide = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", guide.partition("## With nbgrader")[2], re.S)


def scores(folder, master, students):
    """Hand out `master`, let each of `students` edit their copy, and mark them all."""
    path = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    environment = os.environ | {"PATH": path, "WORDLAB_SEED": "autumn"}

    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr

    def save(notebook, *parts):
        folder.joinpath(*parts, "work").mkdir(parents=True)
        nbformat.write(notebook, folder.joinpath(*parts, "work", "work.ipynb"))

    (folder / "nbgrader_config.py").write_text(recipes()[0], encoding="utf-8")
    save(master, "source")
    nbgrader("generate_assignment", "work")
    for student, edit in students.items():
        notebook = nbformat.read(folder / "release" / "work" / "work.ipynb", 4)
        assert "HIDDEN" not in nbformat.writes(notebook)
        for check in graded(notebook, "grade"):
            assert check.metadata.editable is check.metadata.deletable is False
        edit(notebook)
        save(notebook, "submitted", student)
    nbgrader("autograde", "work")
    nbgrader("export")
    with (folder / "grades.csv").open() as file:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}


def graded(notebook, role):
    return [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get(role)]


def answering(*sources):
    """A student who writes these in the first answer cells."""

    def edit(notebook):
        for cell, source in zip(graded(notebook, "solution"), sources):
            cell.source = source

    return edit
