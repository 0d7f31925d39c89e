"""`wordlab students --from`: all that students need, and no answer."""

import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_notebook, new_output, new_raw_cell

from wordlab import BadFile
from wordlab_kit.editions.origins import stamped
from wordlab_kit.editions.students import student_edition

from .toy import (
    CHAPTER,
    PROJECT,
    code,
    edit,
    exercise,
    graded,
    leaks,
    listed,
    read,
    sources,
    text,
    write,
)

ANSWER = graded("f", solution=True)
STUB = "# YOUR CODE HERE\nraise NotImplementedError()"


def cleared(*cells):
    return student_edition(new_notebook(cells=list(cells)))["cells"]


@pytest.mark.parametrize(
    "cell",
    [
        code("def f():\r\n\t# BEGIN SOLUTION  \r\n\treturn 'secret'\r\n\t# END SOLUTION\r\n"),
        code("### BEGIN SOLUTIONS\nsecret\n### END SOLUTIONS"),
        code("1", outputs=[new_output("stream", text="secret")]),
        code("def f():\n    # YOUR CODE HERE\n    return 'secret'", metadata=ANSWER),
        code(f"{STUB}\nsecret", metadata=ANSWER),
        code("### Begin Solution\nsecret\n### End Solution", metadata=ANSWER),
        text("Why?\n=== BEGIN SOLUTION ===\nsecret\n=== END SOLUTION ==="),
        text("![](attachment:a.png)", metadata=ANSWER, attachments={"a.png": {"x/y": "secret"}}),
        text("Draw.", attachments={"deleted.png": {"image/png": "secret"}}),
    ],
)
def test_an_answer_is_cleared(cell):
    assert "secret" not in json.dumps(cleared(cell))


def test_a_mark_schemes_picture_goes_and_the_questions_stays():
    source = (
        "![](attachment:the%20graph.png)\n"
        "=== BEGIN MARK SCHEME ===\n![](attachment:graph.png)\n=== END MARK SCHEME ==="
    )
    pictures = {name: {"image/png": "AAAA"} for name in ("the graph.png", "graph.png")}
    assert list(cleared(text(source, attachments=pictures))[0]["attachments"]) == ["the graph.png"]


@pytest.mark.parametrize(
    "line",
    [
        "### BEGIN SOLUTION",
        "### END SOLUTION",
        "### Begin Solution",
        "    # begin solution (2 points)",
        "### BEGIN HIDDEN TEST",
        "### BEGIN  SOLUTION",
        "### BEGIN\u00a0SOLUTION",
        "### BEGIN_SOLUTION",
        "### BEGINSOLUTION",
        "### BEGIN SOLTUION",
        "### SOLUTION BEGIN",
        "=== Begin marking scheme ===",
        "**Start of the answer**",
        "<!-- begin solution -->",
        "### DÉBUT DE LA SOLUTION",
        "# início da solução",
        "x = 42  # SOLUTION",
    ],
)
def test_whatever_else_looks_like_a_marker_is_refused(line):
    with pytest.raises(BadFile, match="in cell 2, .*BEGIN and END in pairs"):
        cleared(code("1"), code(f"{line}\nsecret"))


@pytest.mark.parametrize(
    "line",
    [
        "end = solution[0]",
        "start, answer = 1, 2",
        "end_solution = 3",
        "In the end, solutions differ.",
        "## Solution",
        "# the end of the word",
        "Start the answer with a capital letter.",
    ],
)
def test_plain_code_and_prose_are_not_markers(line):
    assert cleared(code(line))[0]["source"] == [line]


REGIONS = ["SOLUTION", "SOLUTIONS", "HIDDEN TESTS", "MARK SCHEME"]
LINES = st.sampled_from(["a", "  b", "# YOUR CODE HERE", "  ### BEGIN SOLUTION", "# END SOLUTION"])
BLOCKS = st.recursive(
    LINES,
    lambda inner: st.builds(
        lambda region, lines: "\n".join([f"  # BEGIN {region}", *lines, f"# END {region}"]),
        st.sampled_from(REGIONS),
        st.lists(inner, max_size=2),
    ),
    max_leaves=4,
)
ROLES = st.fixed_dictionaries({role: st.booleans() for role in ("solution", "grade", "locked")})


@given(st.sampled_from([code, text]), st.lists(BLOCKS, max_size=3), ROLES)
def test_a_cell_is_cleared_and_locked_as_by_nbgrader_or_else_refused(kind, blocks, roles):
    from nbgrader import preprocessors as steps

    cell = kind("\n".join(blocks), metadata=graded("f", **roles))
    try:
        (ours,) = cleared(cell)
    except BadFile:
        balanced = not any(block in ("  ### BEGIN SOLUTION", "# END SOLUTION") for block in blocks)
        assert not (balanced and all(block.count("\n") < 2 for block in blocks))
        return
    theirs = new_notebook(cells=[copy.deepcopy(cell)])
    theirs, _ = steps.LockCells().preprocess(theirs, {})
    for step in (steps.ClearSolutions, steps.ClearHiddenTests, steps.ClearMarkScheme):
        theirs, _ = step(enforce_metadata=False).preprocess(theirs, {})
    assert "".join(ours["source"]) == theirs.cells[0].source
    assert ours["metadata"] == theirs.cells[0].metadata


def test_checks_are_locked_and_answers_cannot_be_deleted(home, run):
    run("students", "c")
    cells = {cell.id: cell.metadata for cell in read(home / "c" / CHAPTER).cells}
    locks = {id: (m.get("editable", True), m.get("deletable", True)) for id, m in cells.items()}
    assert [locks[id] for id in ("size", "double", "double-check")] == [
        (True, True),
        (True, False),
        (False, False),
    ]


@pytest.fixture
def mine(home):
    scheme = "=== BEGIN MARK SCHEME ===\n![](tree.png)\n=== END MARK SCHEME ==="
    cells = [
        code("%matplotlib inline\nimport helpers\nopen('data/my words.csv')"),
        new_raw_cell("{raw"),
        text(f"![](../graph.png)\n{scheme}"),
        *exercise("f"),
    ]
    write(home / "mine" / "week1" / "tp.ipynb", cells)
    write(home / "mine" / "corrigé.ipynb", [code("'secret'")])
    files = {
        "week1/helpers.py": exercise("g")[0].source,
        "week1/data/my words.csv": "a,b",
        "week1/tree.png": "secret",
        "graph.png": "a graph",
        "sujet.pdf": "%PDF",
        "answers.py": "secret",
        "TP1_Solution.pdf": "secret",
        "solutions/f.txt": "secret",
        "tp.html": "<span>### BEGIN SOLUTION</span> secret",
        ".git/HEAD": "secret",
        "week1/__pycache__/helpers.pyc": "secret",
    }
    for name, content in files.items():
        (home / "mine" / name).parent.mkdir(exist_ok=True)
        (home / "mine" / name).write_text(content)
    return home / "mine"


def test_a_teachers_files_go_with_their_notebooks_and_what_does_not_is_named(home, mine, run):
    said = run("students", "out", "--from", mine)
    assert not leaks(home / "out")
    assert listed(home / "out") == [
        ".wordlab.json",
        "graph.png",
        "sujet.pdf",
        "week1/data/my words.csv",
        "week1/helpers.py",
        "week1/tp.ipynb",
    ]
    assert "raise NotImplementedError" in (home / "out" / "week1" / "helpers.py").read_text()
    held = ["answers.py", "corrigé.ipynb", "solutions/", "TP1_Solution.pdf", "tp.html", "tree.png"]
    assert all(f"{name}: left out, since" in said for name in held) and "sujet.pdf" in said


def test_one_notebook_takes_the_files_that_it_names(home, mine, run):
    said = run("students", "out", "--from", mine / "week1" / "tp.ipynb")
    assert listed(home / "out") == [".wordlab.json", "data/my words.csv", "helpers.py", "tp.ipynb"]
    assert "graph.png: left out" in said and not leaks(home / "out")


def test_a_teachers_notebook_takes_the_language_and_is_not_translated(home, mine, run):
    run("students", "new", "--from", mine, "--language", "pt")
    run("students", "french", "--language", "fr")
    run("students", "french", "--from", mine)
    for folder, language in [("new", "pt"), ("french", "fr")]:
        path = home / folder / "week1" / "tp.ipynb"
        assert read(path).metadata.wordlab.language == language
        assert sources(path)[:2] == sources(mine / "week1" / "tp.ipynb")[:2]


@pytest.mark.parametrize("source", [PROJECT, "projects"])
def test_a_project_keeps_its_place_and_its_language(home, run, lab, source):
    run("solutions", "worked", "--language", "fr")
    run("students", "out", "--from", f"worked/{source}")
    assert listed(home / "out") == [".wordlab.json", PROJECT]
    record = read(home / "out" / PROJECT).metadata.wordlab
    assert (record.notebook, record.language, record.students) == (PROJECT, "fr", True)
    assert lab("out")["--LabApp.default_url"] == f"/lab/tree/{PROJECT}"
    run("students", "other", "--from", f"worked/{source}", "--language", "pt", status=2)


def test_a_student_edition_keeps_its_stubs_and_loses_its_answers(home, run):
    run("students", "tried")
    stubs = sources(home / "tried" / CHAPTER)
    edit(home / "tried" / CHAPTER, double="def double(n):\n    # YOUR CODE HERE\n    'secret'")
    run("students", "out", "--from", "tried")
    assert sources(home / "out" / CHAPTER) == [*stubs[:3], STUB, *stubs[4:]]


def test_a_bad_source_is_refused_and_nothing_is_written(home, mine, run):
    (home / "cut.ipynb").write_text('{"cells": [')
    write(mine / "z.ipynb", [code("### Begin Solution")])
    for folder, source, cause in [
        ("out", "nowhere", "no notebook here"),
        ("out", mine / "sujet.pdf", "no notebook here"),
        ("out", "cut.ipynb", "cannot be read as a notebook"),
        ("out", mine, "z.ipynb: in cell 1"),
        (mine / "out", mine, "would hold the solutions"),
    ]:
        assert cause in run("students", folder, "--from", source, status=2)
        assert not (home / folder).exists()


def test_the_hashes_that_notebooks_have_stored_keep_their_meaning():
    notebook = {"cells": [text(["# é\n", "a"]), code(["1"])], "metadata": {}}
    record = stamped(notebook, CHAPTER, "en", students=True)["metadata"]["wordlab"]
    assert record["revision"] == "fcc55fca394d"
    assert record["cells"].split()[1].endswith(":2486bb08")
