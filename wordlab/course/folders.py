"""A folder that holds someone's copy of the course. Nothing in it is ever overwritten."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .. import bundled
from ..errors import BadFile, WordlabError
from .editions import is_student_edition, notebook_bytes, read_notebook, student_edition

SOLUTIONS = "solutions"  # in a learner's own folder, the worked edition
_STUDENT_MARK = ".wordlab-student"
_PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".svg"}


@dataclass(frozen=True)
class Copied:
    """The notebooks that were written, and those that were there already and were left alone."""

    written: list[str]
    kept: list[str]


def copy_course(folder: Path, *, students: bool = False, source: Path | None = None) -> Copied:
    """Write into `folder` the notebooks and pictures that it lacks: the course's, or `source`'s."""
    source = source or bundled.locate("notebooks")
    root = source if source.is_dir() else source.parent
    files = {}  # all are made before any is written, so that a bad one leaves no half copy
    for path in _course_files(source):
        content = path.read_bytes()
        if students and path.suffix == ".ipynb":
            content = notebook_bytes(student_edition(read_notebook(path), str(path)))
        files[path.relative_to(root).as_posix()] = content
    if not any(name.endswith(".ipynb") for name in files):
        raise BadFile(source, "there is no notebook here", "Name a notebook, or a folder of them")
    if students:
        if folder.resolve().is_relative_to(source.resolve()) or folder.resolve() == root.resolve():
            raise WordlabError(f"{folder} would hold the solutions too. Choose a folder elsewhere.")
        files[_STUDENT_MARK] = b"wordlab writes only the student edition into this folder.\n"
    try:
        is_new = {name: _create(folder / name, content) for name, content in files.items()}
    except OSError as error:
        raise WordlabError(
            f"Cannot write to {folder} ({error.strerror}). Choose a folder that you can write to."
        ) from None
    notebooks = [name for name in files if name.endswith(".ipynb")]
    written = [name for name in notebooks if is_new[name]]
    return Copied(written, kept=[name for name in notebooks if name not in written])


def holds_student_edition(folder: Path) -> bool:
    """The folder's mark says so. In a folder from before there were marks, its notebooks do."""
    if (folder / _STUDENT_MARK).exists():
        return True
    for path in folder.glob("*.ipynb"):
        with suppress(BadFile):
            if is_student_edition(read_notebook(path)):
                return True
    return False


def _course_files(source: Path) -> list[Path]:
    if source.is_file():
        return [source]
    found = []
    for path in sorted(source.rglob("*")):
        parts = path.relative_to(source).parts
        hidden = any(part.startswith(".") or part == SOLUTIONS for part in parts)
        if path.is_file() and not hidden and path.suffix.lower() in {".ipynb", *_PICTURES}:
            found.append(path)
    return found


def _create(path: Path, content: bytes) -> bool:
    """Write a new file. False if there is one of that name."""
    path.parent.mkdir(parents=True, exist_ok=True)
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
