"""Chapter 8 as a student uses it."""

import ast

import nbformat
import pytest

from wordlab import bundled


@pytest.fixture(scope="module")
def sources():
    notebook = nbformat.read(bundled.locate("notebooks") / "08_ai_benchmark.ipynb", as_version=4)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.fixture(scope="module")
def chapter(sources):
    """What the opening cell makes, and every function."""
    names = {}
    exec(sources[0], names)
    functions = [n for n in ast.parse("\n".join(sources)).body if isinstance(n, ast.FunctionDef)]
    exec(compile(ast.Module(functions, []), "chapter", "exec"), names)
    return names


def test_stop_ends_the_cell_and_so_run_all(chapter, sources):
    def stopped(view, rng):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        chapter["match"](stopped, chapter["greedy"])
    assert "".join(sources).count("wl.tournament(") == 1  # no match goes round that check


def test_a_clean_bot_is_told_so(chapter, sources, capsys):
    cell = next(source for source in sources if "def entrant" in source)
    clean = cell.replace("view.legal_moves()[-1]", "league_bot(view, rng)")
    exec(clean, chapter | {"planner": chapter["greedy"]})
    assert capsys.readouterr().out.endswith("No errors and no illegal moves.\n")
