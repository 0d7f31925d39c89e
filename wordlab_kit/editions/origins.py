"""What a notebook was when it was handed out.

Each notebook says so in its metadata. Those of the first two releases do not, and are known by
their cells, whose fingerprints `tools.released` has put in released.json.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath

from wordlab.errors import BadFile
from wordlab.i18n import LANGUAGE_NAMES

from . import NOTEBOOKS
from .notebooks import (
    Notebook,
    digest,
    fingerprint,
    fingerprints,
    is_answer,
    read_notebook,
    text_of,
)
from .students import student_edition

RELEASED = Path(__file__).with_name("released.json")
_FEWEST_SHARED = 3  # cells, to know a notebook that has no record and another name


@dataclass(frozen=True)
class Origin:
    name: str  # such as "projects/ladder.ipynb"
    language: str
    # By cell id: the fingerprint in the student edition, then in the worked one if that differs.
    cells: dict[str, list[str]]
    students: bool | None = None  # None if nothing tells, as in a notebook with no exercise
    teacher: bool = False  # a teacher's own notebook, or their version of the course's

    def handed_out(self, students: bool) -> list[str]:
        """The fingerprints of an edition's cells that were not blank, in order."""
        found = (versions[0 if students else -1] for versions in self.cells.values())
        return list(filter(None, found))

    def known(self) -> set[str]:
        """The fingerprints of both editions."""
        return {*self.handed_out(True), *self.handed_out(False)}

    def shared_with(self, notebook: Notebook) -> int:
        return len(self.known().intersection(fingerprints(notebook)))

    def is_most_of(self, notebook: Notebook) -> bool:
        """False for a copy that served only as the template of something else."""
        return 2 * self.shared_with(notebook) > len(self.handed_out(True))


def stamped(
    notebook: Notebook, name: str, language: str, *, students: bool, teacher: bool = False
) -> Notebook:
    """`notebook`, with the record of what it now is. docs/architecture.md lists the keys."""
    notebook = _with_ids(notebook)
    editions = [notebook] if students else [student_edition(notebook, name), notebook]
    record = {
        "notebook": name,
        "language": language,
        "students": students,
        "teacher": teacher,
        "revision": digest(json.dumps([cell["source"] for cell in notebook["cells"]]).encode()),
        "cells": listing(*editions),
    }
    return {**notebook, "metadata": notebook["metadata"] | {"wordlab": record}}


def listing(*editions: Notebook) -> str:
    """The cells as "id:fingerprint id:fingerprint:fingerprint ...", to take up one line."""
    entries = []
    for versions in zip(*(notebook["cells"] for notebook in editions), strict=True):
        entries.append(":".join([versions[0]["id"], *dict.fromkeys(map(fingerprint, versions))]))
    return " ".join(entries)


def origin_of(notebook: Notebook, file_name: str = "") -> Origin | None:
    """What `notebook` was handed out as, or None if wordlab does not know it."""
    origin = _recorded(notebook) or _recognised(notebook, file_name)
    answers = [text_of(cell) for cell in notebook["cells"] if is_answer(cell)]
    if origin and answers and not origin.students:
        # nbgrader leaves the worked edition's record in what it hands out, so the cells decide.
        solved = sum("BEGIN SOLUTION" in answer for answer in answers)
        return replace(origin, students=2 * solved <= len(answers))
    return origin


def top_of(path: Path, origin: Origin | None) -> Path:
    """The top of the course folder that the notebook at `path` is in. A project is one down."""
    below = PurePosixPath(origin.name).parent.parts if origin else ()
    if below and path.parent.parts[-len(below) :] == below:
        return path.parents[len(below)]
    return path.parent


def course_names() -> list[str]:
    paths = [*sorted(NOTEBOOKS.glob("*.ipynb")), *sorted(NOTEBOOKS.glob("projects/*.ipynb"))]
    return [path.relative_to(NOTEBOOKS).as_posix() for path in paths]


def released_pictures() -> list[str]:
    """The digests of the pictures that the first two releases wrote."""
    return json.loads(RELEASED.read_bytes())["pictures"].split()


def _recorded(notebook: Notebook) -> Origin | None:
    with suppress(LookupError, TypeError, AttributeError):
        record = notebook["metadata"]["wordlab"]
        if record["language"] in LANGUAGE_NAMES:
            name, cells = str(record["notebook"]), _cells(record["cells"])
            students, teacher = bool(record["students"]), bool(record["teacher"])
            return Origin(name, record["language"], cells, students, teacher)
    return None


def _recognised(notebook: Notebook, file_name: str) -> Origin | None:
    own = set(fingerprints(notebook))

    def likeness(origin: Origin) -> tuple[int, int]:
        return len(origin.known() & own), -len(origin.cells)

    best = max(_unrecorded(), key=likeness)
    shared = best.shared_with(notebook)
    if PurePosixPath(best.name).name == file_name:
        return best if shared else None
    return best if shared >= _FEWEST_SHARED and best.is_most_of(notebook) else None


@cache
def _unrecorded() -> list[Origin]:
    """The first two releases, and today's sources, which people also copy by hand."""
    origins = []
    for languages in json.loads(RELEASED.read_bytes())["notebooks"].values():
        for language, listings in languages.items():
            origins += [Origin(name, language, _cells(cells)) for name, cells in listings.items()]
    for name in course_names():
        with suppress(BadFile):  # someone may have worked in the sources, as 7d740c1 had them do
            worked = _with_ids(read_notebook(NOTEBOOKS / name))
            cells = _cells(listing(student_edition(worked, name), worked))
            origins.append(Origin(name, "en", cells))
    return origins


def _cells(listed: str) -> dict[str, list[str]]:
    entries = (entry.partition(":") for entry in listed.split())
    return {cell_id: versions.split(":") for cell_id, _colon, versions in entries}


def _with_ids(notebook: Notebook) -> Notebook:
    """Before version 4.5 of the format, cells had no id. Some editors repeat one."""
    cells, taken = [], set()
    for number, cell in enumerate(notebook["cells"]):
        if not cell.get("id") or cell["id"] in taken:
            cell = {**cell, "id": f"{fingerprint(cell)}-{number}"}
        taken.add(cell["id"])
        cells.append(cell)
    return {**notebook, "cells": cells, "nbformat": 4, "nbformat_minor": 5}
