"""Bringing a course folder up to date. Each step yields the sentences that say what it did."""

import os
from collections.abc import Iterator
from pathlib import Path

from wordlab.errors import BadFile
from wordlab.files.writing import is_vacant, write_atomically
from wordlab.i18n import _, ngettext

from .course import Edition, course_notebook, course_pictures
from .folders import Copy, Folder, Mark, write_file, writing_to
from .handouts import Handout
from .merging import Merged, merge
from .notebooks import (
    Notebook,
    digest,
    fingerprint,
    fingerprints,
    is_answer,
    notebook_bytes,
    spare_path,
    text_of,
)
from .origins import Origin, course_names, released_pictures


def outdated(folder: Folder) -> Iterator[tuple[Copy, Notebook]]:
    """Each of the course's notebooks in `folder` that has a new version, with that version."""
    for name in course_names():
        copy = folder.copy_of(name)
        if copy and copy.origin and not copy.origin.teacher:
            students = folder.students if copy.origin.students is None else copy.origin.students
            new = course_notebook(name, Edition(students, copy.origin.language))
            if fingerprints(new) != copy.origin.handed_out(students):
                yield copy, new


def emptied(folder: Folder) -> list[str]:
    """The course's notebooks of which only an empty file is left."""
    paths = {name: folder.path / name for name in course_names()}
    return [name for name, path in paths.items() if os.path.exists(path) and is_vacant(path)]


def update(folder: Folder) -> Iterator[str]:
    """Update the course's notebooks that `folder` has. It may be a hand-out, so none is added."""
    with writing_to(folder.path):
        for name in emptied(folder):
            yield from _add(folder, name, notebook_bytes(course_notebook(name, folder.edition)))
        for copy, new in outdated(folder):
            yield from _replace(folder, copy, new)
        ours = [c for c in Folder(folder.path).copies if c.origin and not c.origin.teacher]
        text = "".join(text_of(cell) for copy in ours for cell in copy.notebook["cells"])
        pictures = course_pictures(folder.edition.language)
        yield from _update_files(
            folder, {name: pictures[name] for name in pictures if name in text}
        )


def not_updated(folder: Folder) -> Iterator[str]:
    """Why `update` leaves some notebooks as they are."""
    theirs = [copy.path for copy in folder.copies if copy.origin and copy.origin.teacher]
    if theirs:
        yield _(
            "From your teacher: {names}. To update these, add --from and the new hand-out.",
            names=tuple(_name(folder, path) for path in theirs),
        )
    for name in course_names():
        path = folder.path / name
        if not is_vacant(path) and not folder.copy_of(name) and path not in theirs:
            yield _unknown(name)


def update_from(folder: Folder, handout: Handout) -> Iterator[str]:
    """Take a teacher's new hand-out: its corrections, and all that `folder` lacks."""
    with writing_to(folder.path):
        for name, new in handout.notebooks.items():
            try:
                copy = _earlier_copy(folder, name, new, handout)
            except BadFile:
                yield _unknown(name)
                continue
            if not copy and is_vacant(folder.path / name):
                yield from _add(folder, name, notebook_bytes(new))
            elif not copy:
                yield _unknown(name)
            elif copy.is_worked:
                yield _("{name}: left as it is, since it holds the solutions.", name=name)
            elif not _are_related(copy.notebook, new):
                yield _unknown(name)
            elif not copy.origin or fingerprints(new) != copy.origin.handed_out(students=True):
                yield from _replace(folder, copy, new)
        yield from _update_files(folder, handout.files)


def _earlier_copy(folder: Folder, name: str, new: Notebook, handout: Handout) -> Copy | None:
    path = folder.path / name
    if not is_vacant(path) and path != handout.source:  # which may have been put in the folder
        return Copy.read(path)
    renamed = folder.copy_of(new["metadata"]["wordlab"]["notebook"])
    others = handout.notebooks.keys() - {name}
    return renamed if renamed and _name(folder, renamed.path) not in others else None


def _are_related(old: Notebook, new: Notebook) -> bool:
    """False for someone's own notebook that happens to have the name of a new one."""
    if "wordlab" in old["metadata"] or set(fingerprints(old)) & set(fingerprints(new)):
        return True
    ids = {cell["id"] for cell in new["cells"]}
    return any(cell.get("id") in ids for cell in old["cells"])


def _unknown(name: str) -> str:
    return _("{name}: left as it is, since it is damaged or is another notebook.", name=name)


def _add(folder: Folder, name: str, content: bytes) -> Iterator[str]:
    write_file(folder.path / name, content)
    yield _("{name}: added.", name=name)


def _replace(folder: Folder, copy: Copy, new: Notebook) -> Iterator[str]:
    name = _name(folder, copy.path)
    if not os.access(copy.path, os.W_OK):
        yield _("{name}: left as it is, since it is read-only.", name=name)
        return
    content = copy.path.read_bytes()
    copy = Copy.read(copy.path)  # JupyterLab may have saved it since the folder was read
    origin = copy.origin or _guessed_origin(copy.notebook, new)
    merged = merge(copy.notebook, origin, new)
    if fingerprints(copy.notebook) in (origin.handed_out(True), origin.handed_out(False)):
        write_atomically(copy.path, notebook_bytes(merged.notebook))
        yield _("{name}: replaced. You had not changed it.", name=name)
        return
    kept = spare_path(copy.path, "old")
    write_atomically(kept, content)
    write_atomically(copy.path, notebook_bytes(merged.notebook))
    yield _("{name}: updated. Your old file is kept as {kept}.", name=name, kept=kept.name)
    yield from (f"    {sentence}" for sentence in _account(merged))


def _guessed_origin(old: Notebook, new: Notebook) -> Origin:
    """For a teacher's notebook with no record: a cell with a new cell's id was handed out."""
    ids = {cell.get("id") for cell in old["cells"]}
    cells = [cell for cell in new["cells"] if cell["id"] in ids]
    # What it said then is unknown. A stub is taken to be the same, and any other cell to differ.
    return Origin("", "en", {c["id"]: [fingerprint(c) if is_answer(c) else ""] for c in cells})


def _account(merged: Merged) -> Iterator[str]:
    if n := merged.answers:
        yield ngettext("{n} answer is carried over.", "{n} answers are carried over.", n)
    if n := merged.cells:
        yield ngettext(
            "{n} cell that you added or edited is carried over.",
            "{n} cells that you added or edited are carried over.",
            n,
        )
    if n := merged.set_aside:
        yield ngettext(
            "{n} cell that you edited is set aside, under a note.",
            "{n} cells that you edited are set aside, each under a note.",
            n,
        )
    for name in merged.changed:
        yield _("The exercise {name} has changed: see the note under your answer.", name=name)
    for name in merged.retired:
        yield _("The exercise {name} is gone. Your answer is kept, under a note.", name=name)
    if merged.undefined:
        names = tuple(merged.undefined)
        yield _(
            "Your code uses {names}, which no cell defines any more. See the old file.", names=names
        )


def _update_files(folder: Folder, files: dict[str, bytes]) -> Iterator[str]:
    """Pictures and data cannot be merged, so one that was edited stays, beside the new one."""
    mark = Mark.read(folder.path) or Mark(*folder.edition)
    changed = False
    for name, content in files.items():
        path = folder.path / name
        found = None if is_vacant(path) else _digest_of(path)
        given = mark.files.get(name)
        if found == digest(content) or (given == digest(content) and os.path.lexists(path)):
            continue
        if found in (None, given, *released_pictures()):
            write_file(path, content)
            yield _("{name}: replaced.", name=name) if found else _("{name}: added.", name=name)
        else:
            write_file(beside := spare_path(path, "new"), content)
            yield _("{name}: yours is kept. The new one is {new}.", name=name, new=beside.name)
        mark.files[name] = digest(content)
        changed = True
    if changed:
        mark.write(folder.path)


def _digest_of(path: Path) -> str:
    return digest(path.read_bytes()) if path.is_file() else "not a file"


def _name(folder: Folder, path: Path) -> str:
    return path.relative_to(folder.path).as_posix()
