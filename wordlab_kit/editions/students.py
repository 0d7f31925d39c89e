"""The student edition of a notebook: the same, with the solutions and the outputs taken out."""

import json
import re
from pathlib import Path
from typing import Any

from wordlab.errors import BadFile

Notebook = dict[str, Any]

# nbgrader's markers, which it finds anywhere in a line.
_MARKER = re.compile(r"\b(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)\b")
_STUBS = {
    "code": ["# YOUR CODE HERE\n", "raise NotImplementedError()\n"],
    "markdown": ["YOUR ANSWER HERE\n"],
}


def read_notebook(path: Path) -> Notebook:
    try:
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"]).splitlines(keepends=True)
    except (OSError, ValueError, LookupError, TypeError) as error:
        cause = f"it cannot be read as a notebook ({error})"
        raise BadFile(path, cause, "Open it in JupyterLab, and save it again") from None
    return notebook


def notebook_bytes(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def student_edition(notebook: Notebook, name: str = "The notebook") -> Notebook:
    """`notebook` with stubs for its solutions, and with no hidden test and no output."""
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        try:
            cell = {**cell, "source": _student_lines(cell)}
        except ValueError as error:
            remedy = "Pair each BEGIN with its END, or the answer would be handed out"
            raise BadFile(name, f"in cell {number}, {error}", remedy) from None
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
        cells.append(cell)
    metadata = {key: value for key, value in notebook["metadata"].items() if key != "widgets"}
    return {**notebook, "cells": cells, "metadata": metadata}


def is_student_edition(notebook: Notebook) -> bool:
    """Has it an answer cell with no marked solution in it?"""
    return any(map(_is_unmarked_answer, notebook["cells"]))


def _is_unmarked_answer(cell: dict[str, Any]) -> bool:
    is_answer = cell.get("metadata", {}).get("nbgrader", {}).get("solution")
    return bool(is_answer) and "BEGIN SOLUTION" not in "".join(cell["source"])


def _student_lines(cell: dict[str, Any]) -> list[str]:
    stub = _STUBS.get(cell["cell_type"], [])
    lines = "".join(cell["source"]).splitlines(keepends=True)
    if _is_unmarked_answer(cell) and not any("YOUR CODE HERE" in line for line in lines):
        lines = ["BEGIN SOLUTION", "END SOLUTION"]  # as in nbgrader, all of it is the answer
    kept, inside = [], None
    for line in lines:
        marker = _MARKER.search(line)
        if not marker:
            if not inside:
                kept.append(line)
        elif marker[1] == "BEGIN" and not inside:
            inside = marker[2]
            if inside == "SOLUTION":
                indent = line.removesuffix(line.lstrip())
                kept += [indent + stub_line for stub_line in stub]
        elif marker[0] == f"END {inside}":
            inside = None
        else:
            raise ValueError(f"{marker[0]} is out of place")
    if inside:
        raise ValueError(f"BEGIN {inside} has no END")
    return "".join(kept).rstrip("\n").splitlines(keepends=True)
