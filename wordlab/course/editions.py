"""Copies of the course: as it is, or as the student edition with the solutions taken out."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import bundled
from ..errors import WordlabError

_SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION$.*?^ *### END SOLUTION$", re.M | re.S)
_HIDDEN = re.compile(r"^ *### BEGIN HIDDEN TESTS$.*?^ *### END HIDDEN TESTS$\n?", re.M | re.S)


@dataclass(frozen=True)
class Copied:
    """The notebooks that were written, and those that were there already and were left alone."""

    written: list[str]
    kept: list[str]


def copy_course(folder: Path, *, students: bool = False) -> Copied:
    """Write the notebooks and their pictures into `folder`. No existing file is touched."""
    source = bundled.locate("notebooks")
    copied = Copied([], [])
    try:
        (folder / "pictures").mkdir(parents=True, exist_ok=True)
        for picture in sorted(source.glob("pictures/*.png")):
            _create(folder / "pictures" / picture.name, picture.read_bytes())
        for path in sorted(source.glob("*.ipynb")):
            content = path.read_bytes()
            if students:
                notebook = student_edition(json.loads(content))
                content = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
            new = _create(folder / path.name, content)
            (copied.written if new else copied.kept).append(path.name)
    except OSError as error:
        raise WordlabError(
            f"Cannot write to {folder} ({error.strerror}). Choose a folder that you can write to."
        ) from None
    return copied


def student_edition(notebook: dict[str, Any]) -> dict[str, Any]:
    """`notebook` with stubs for its solutions, and with no output."""
    cells = []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            code = _HIDDEN.sub("", "".join(cell["source"]))
            code = _SOLUTION.sub(r"\1# YOUR CODE HERE\n\1raise NotImplementedError()", code)
            lines = code.splitlines(keepends=True)
            cell = {**cell, "source": lines, "outputs": [], "execution_count": None}
        cells.append(cell)
    metadata = {key: value for key, value in notebook["metadata"].items() if key != "widgets"}
    return {**notebook, "cells": cells, "metadata": metadata}


def _create(path: Path, content: bytes) -> bool:
    """Write a new file. False if there is one of that name."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # or the next run would keep half a notebook as if it were a student's
        raise
    return True
