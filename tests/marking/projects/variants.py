"""A project's own solutions, as they are or with a planted change, and the marks that they get."""

import json
import re

import pytest

import wordlab as wl
from wordlab import bundled
from wordlab_kit.marking.checks import all_checks


def solutions(project, *changes):
    """The names that the imports, the given types and the solutions define, after `changes`."""
    path = bundled.locate("notebooks", "projects", f"{project}.ipynb")
    cells = [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]
    first, *others = ("".join(cell["source"]) for cell in cells)
    needed = re.compile(r"BEGIN SOLUTION|namedtuple|@dataclass\(")
    code = "\n".join([first, *filter(needed.search, others)])
    for old, new in changes:
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    names = {"__name__": "__main__"}
    exec(compile(code, "<student>", "exec", dont_inherit=True), names)
    return names


def marks(name, answer, hidden=False):
    wl.check(name, answer, hidden=hidden)
    return all_checks()[name].earned


def refused(name, answer, complaint):
    with pytest.raises(AssertionError, match=re.escape(complaint)):
        wl.check(name, answer)


def full_marks_on_secret_seeds(project, monkeypatch, count):
    solved = solutions(project)
    for seed in range(count):
        monkeypatch.setenv("WORDLAB_SEED", str(seed))
        stages = [name for name, check in all_checks().items() if check.project == project]
        assert sum(marks(name, solved[name], hidden=True) for name in stages) == 20
