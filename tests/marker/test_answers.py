"""An answer gets the statements that it needs, and no others."""

import pytest

from wordlab_kit.editions.course import Edition, course_notebook
from wordlab_kit.editions.origins import course_names
from wordlab_kit.hand_ins.code import statements
from wordlab_kit.marker.answers import Program
from wordlab_kit.marker.assignment import find_assignment

F = "def f():\n    return X"
STUB = 'def f():\n    """Doc."""\n    # YOUR CODE HERE\n    raise NotImplementedError()'
NEVER = "assert False"
# In each notebook, f() gives 1, and no statement with NEVER in it may run.
NOTEBOOKS = {
    "other statements": [f"name = input()\nX = 1\n{NEVER}", F, f"while f(): {NEVER}"],
    "on one line": [f"{NEVER}; X = 1; {NEVER}", F],
    "only the last value": [f"for X in [2]: {NEVER}", "X = 1", F],
    "a loop's counter": [f"for n in [2]: {NEVER}", "for n in [1]: X = n", F],
    "a name reused after the check": ["X = 1", F, 'check("f", f)', "X = 2"],
    "a name reused by the next answer": ["X = 1", F, "X = 2\ndef g(): pass"],
    "a comprehension's name": ["X = 1", "Y = [X for X in [2]]", F],
    "two parts of a package": ["import xml.dom", "import xml.sax", "def f(): return bool(xml.dom)"],
    "a helper below": [F, 'check("f", f)', "X = 1"],
    "a stub's copy below": ["X = 1", F, STUB],
    "a helper's stub below": ["def g(): return 1", STUB.replace("f(", "g("), "def f(): return g()"],
    "added to": ["X = 0", "X += 1", F],
    "filled in a loop": ["T = {}", "for n in [1]:\n    T[0] = n", "def f(): return T[0]"],
    "filled by a method": ["T = {}", "T.setdefault(0, []).append(1)", "def f(): return T[0][0]"],
    "filled by a call": ["T = []", "def add(t): t += [1]", "add(T)", "def f(): return T[0]"],
    "set by a function": ["def go():\n    global X\n    X = 1", "def up(): go()", "a = up()", F],
    "trained": [
        "class M:\n    def fit(self): self.x = 1",
        "m = M()\nloss = m.fit()\ndef f(): return m.x",
    ],
    "given a method": ["class C: pass", "C.x = 1", "def f(): return C.x"],
    "only shown": ["X = 1", f"if X:\n    print(X)\n    {NEVER}", F],
    "a star": ["from math import *", "def f(): return floor(1.5)"],
    "decorated": ["from functools import cache", "X = 1", f"@cache\n{F}"],
    "under try": ["try:\n    import no_such\nexcept ImportError:\n    X = 1", F],
    "magics": ["%pip install x\n!ls\nX = 1\nX?", f"# mine\n%%time\n{F}", f"%%bash\n{F} + 1"],
    "a timed line": ["%time X = 1", F],
    "exported": [f"get_ipython().run_cell_magic('time', '', {F!r})\nX = 1"],
    "a browser's install": ["import piplite\nawait piplite.install('x')\nX = 1", F],
    "a browser's annotations": ["def f() -> NotYetDefined: return 1"],
    "bad syntax beside it": ['pip install x\nX = 1\nS = """\nX = 2\n"""', f"{F}\nprint(f("],
}


def program(cells):
    return Program([s for n, cell in enumerate(cells) for s in statements(cell, f"cell {n}")])


@pytest.mark.parametrize("case", NOTEBOOKS)
def test_an_answer_works_as_in_its_notebook(case):
    (answer,) = program(NOTEBOOKS[case]).answers("f", ["f", "g"])
    names = {}
    for statement in answer.needed:
        statement.run(names)
    assert names["f"]() == 1


def test_each_definition_is_an_answer_and_a_bad_one_has_its_line():
    broken, wrapped, first = program([F, "f = id(f)", "\n\ndef f(:\n    1"]).answers("f", ["f"])
    assert broken.definition.error.endswith("(cell 2, line 3)")
    assert (len(wrapped.needed), len(first.needed)) == (2, 1)


@pytest.mark.parametrize("name", [n for n in course_names() if n[:2] not in ("00", "pl")])
def test_the_course_defines_each_answer_once_and_none_needs_a_study(name):
    """A second definition, in a later cell, would give its marks to a blank notebook."""
    assignment = find_assignment(name.removeprefix("projects/"), None)
    blank = course_notebook(name, Edition(True, "en"))["cells"]
    blank = ["".join(cell["source"]) for cell in blank if cell["cell_type"] == "code"]
    for cells in (blank, assignment.worked):
        whole = program(cells)
        for stage in assignment.marks:
            (answer,) = whole.answers(stage, assignment.marks)
            assert not [s for s in answer.needed if "wl.guard" in s.source or "wl.live" in s.source]
