"""The entries of the bank, and the notebooks' own solutions, as they are or with a change."""

import ast
import io
import json
from contextlib import redirect_stdout, suppress
from typing import Any, NamedTuple

from wordlab import bundled
from wordlab_kit.marking.checks import all_checks, run_check

NOTEBOOKS = bundled.locate("notebooks", "projects").parent
_DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef


def code_cells(path):
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def solutions(project, *changes, folder=NOTEBOOKS):
    """The names that a project's set-up, given types and solutions define, after `changes`."""
    first, *others = code_cells(folder / "projects" / f"{project}.ipynb")
    needed = ("BEGIN SOLUTION", "namedtuple", "@dataclass(")
    code = "\n".join([first, *(cell for cell in others if any(text in cell for text in needed))])
    for old, new in changes:
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    names = {"__name__": "__main__"}
    with redirect_stdout(io.StringIO()):
        exec(compile(code, "<student>", "exec", dont_inherit=True), names)
    return names


def solution(name, *changes, folder=NOTEBOOKS):
    """The worked answer to a check. Of a chapter, only the imports and definitions are run."""
    if project := all_checks()[name].project:
        return solutions(project, *changes, folder=folder)[name]
    chapters = map(code_cells, sorted(folder.glob("0*.ipynb")))
    cells = next(cells for cells in chapters if any(f'check("{name}"' in cell for cell in cells))
    names = {"__name__": "__main__"}
    for cell in cells:
        if f'check("{name}"' in cell:
            return names[name]
        for statement in ast.parse(cell).body:
            if isinstance(statement, _DEFINITIONS):
                with suppress(NameError):  # a default value that the chapter works out
                    exec(compile(ast.Module([statement], []), "<student>", "exec"), names)


class Changed:
    """The worked solution, after some replacements in its text: old, new, old, new..."""

    def __init__(self, *texts):
        self.changes = list(zip(texts[::2], texts[1::2], strict=True))
        self.__name__ = texts[-1][:30] if texts else "worked"


class Answer(NamedTuple):
    name: str
    function: Any
    earns: int
    says: str  # a part of the message
    slow: bool

    def run(self, seed=None):
        if isinstance(self.function, Changed):
            return run_check(self.name, solution(self.name, *self.function.changes), seed)
        return run_check(self.name, self.function, seed)

    def label(self):
        return f"{self.name}-{self.earns}-{self.says or getattr(self.function, '__name__', '')}"


def right(name, function):
    return costly(name, function, all_checks()[name].marks)


def costly(name, function, earns, says=""):
    """A stage that earns marks reaches the large cases, which take a second or more."""
    return Answer(name, function, earns, says, bool(all_checks()[name].project))


def wrong(name, function, says="", *, slow=False):
    return Answer(name, function, 0, says, slow)


def slips(table):
    """From each stage's list of (old text, new text, what the check says of that)."""
    return [
        wrong(name, Changed(old, new), says) for name in table for old, new, says in table[name]
    ]
