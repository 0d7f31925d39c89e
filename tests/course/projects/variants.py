"""A project's own solutions, as they are or with a planted change, and the marks that they get."""

import json
import re

import pytest

import wordlab as wl
from wordlab import bundled
from wordlab.course.checks import all_checks


def solutions(project, *changes):
    """The names that the first code cell and the solution cells define, after `changes`."""
    path = bundled.locate("notebooks", "projects", f"{project}.ipynb")
    cells = [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]
    kept = [cells[0], *(c for c in cells if c["metadata"].get("nbgrader", {}).get("solution"))]
    code = "\n".join("".join(cell["source"]) for cell in kept)
    for old, new in changes:
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    names = {"__name__": "student"}
    exec(compile(code, "<student>", "exec", dont_inherit=True), names)
    return names


def marks(name, answer, hidden=False):
    wl.check(name, answer, hidden=hidden)
    return all_checks()[name].earned


def refused(name, answer, complaint):
    with pytest.raises(AssertionError, match=re.escape(complaint)):
        wl.check(name, answer)


def full_marks_on_ten_seeds(project, monkeypatch):
    solved = solutions(project)
    for seed in range(10):
        monkeypatch.setenv("WORDLAB_SEED", str(seed))
        stages = [name for name, check in all_checks().items() if check.project == project]
        assert sum(marks(name, solved[name], hidden=True) for name in stages) == 20
