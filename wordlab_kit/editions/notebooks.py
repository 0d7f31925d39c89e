"""Notebook files, as plain JSON."""

import hashlib
import json
import os
import re
from itertools import chain, count
from pathlib import Path
from typing import Any

from wordlab.errors import BadFile
from wordlab.i18n import _

Notebook = dict[str, Any]
Cell = dict[str, Any]

# What stands in the place of an answer. Students' files hold these, so they must never change.
CODE_STUBS = {"en": "# YOUR CODE HERE", "fr": "# VOTRE CODE ICI", "pt": "# SEU CÓDIGO AQUI"}
TEXT_STUBS = {"en": "YOUR ANSWER HERE", "fr": "VOTRE RÉPONSE ICI", "pt": "SUA RESPOSTA AQUI"}


def read_notebook(path: Path) -> Notebook:
    """The notebook at `path`, with each cell's source as a list of lines."""
    try:
        notebook = json.loads(path.read_bytes())
        notebook["metadata"] = dict(notebook.get("metadata", {}))
        for cell in notebook["cells"]:
            cell["cell_type"] = str(cell["cell_type"])
            cell["metadata"] = dict(cell.get("metadata", {}))
            cell["source"] = text_of(cell).splitlines(keepends=True)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        cause = _("it cannot be read as a notebook ({why})", why=error)
        raise BadFile(
            path, cause, _("Save it again from JupyterLab, or use an earlier copy")
        ) from None
    return notebook


def notebook_bytes(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")  # half an emoji stays the JSON escape that it was


def text_of(cell: Cell) -> str:
    return "".join(cell["source"])


def with_english_stubs(text: str) -> str:
    """A stub is the same in any language: nbgrader, and the first releases, write the English."""
    for stubs in (CODE_STUBS, TEXT_STUBS):
        for stub in stubs.values():
            text = text.replace(stub, stubs["en"])
    return text


def grading(cell: Cell) -> dict[str, Any]:
    """What nbgrader notes on a cell, such as its `grade_id`."""
    found = cell["metadata"].get("nbgrader")
    return found if isinstance(found, dict) else {}


def is_answer(cell: Cell) -> bool:
    return bool(grading(cell).get("solution"))


def is_check(cell: Cell) -> bool:
    """Is it a check, or another cell that nbgrader would lock?"""
    return not is_answer(cell) and any(map(grading(cell).get, ("grade", "locked", "task")))


def fingerprint(cell: Cell) -> str:
    """A hash of what a person can write in a cell, or "" if it is blank. Outputs do not count.

    Notebooks store these, so the method must never change.
    """
    lines = [line.rstrip() for line in with_english_stubs(text_of(cell)).rstrip().splitlines()]
    written = [cell["cell_type"], cell["metadata"].get("tags") or [], lines]
    return digest(json.dumps(written).encode())[:8] if lines else ""


def fingerprints(notebook: Notebook) -> list[str]:
    """Those of the cells that are not blank, in order."""
    return list(filter(None, map(fingerprint, notebook["cells"])))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def spare_path(path: Path, label: str) -> Path:
    """A free name beside `path`: with the label "old", a.old.ipynb, then a.old-2.ipynb."""
    labels = chain([label], (f"{label}-{number}" for number in count(2)))
    paths = (path.with_name(f"{path.stem}.{label}{path.suffix}") for label in labels)
    return next(path for path in paths if not os.path.lexists(path))


def is_spare(path: Path) -> bool:
    """Is it an old version that an update kept?"""
    return bool(re.search(r"\.old(-\d+)?\.ipynb$", path.name))
