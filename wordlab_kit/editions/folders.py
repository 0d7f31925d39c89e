"""A folder that holds someone's copy of the course. Nothing in it is ever overwritten."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from wordlab import bundled
from wordlab.errors import BadFile, WordlabError

from . import LOCALES
from .notebooks import is_answer, notebook_bytes, read_notebook, text_of
from .origins import origin_of, stamped
from .students import student_edition
from .translation import translated

SOLUTIONS = "solutions"  # in a learner's own folder, the worked edition
_MARK = ".wordlab.json"  # a folder's edition and language
_PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".svg"}


class Edition(NamedTuple):
    students: bool = False
    language: str = "en"


@dataclass(frozen=True)
class Copied:
    """The notebooks that were written, and those that were there already and were left alone."""

    written: list[str]
    kept: list[str]


def copy_course(
    folder: Path, *, students: bool = False, language: str = "en", source: Path | None = None
) -> Copied:
    """Write into `folder` the notebooks and pictures that it lacks: the course's, or `source`'s."""
    source = source or bundled.locate("notebooks")
    root = source if source.is_dir() else source.parent
    edition = Edition(students, language)
    # All are made before any is written, so that a bad one leaves no half copy.
    names = [path.relative_to(root).as_posix() for path in _course_files(source)]
    files = {name: _content(root, name, edition) for name in names}
    if not any(name.endswith(".ipynb") for name in files):
        raise BadFile(source, "there is no notebook here", "Name a notebook, or a folder of them")
    if students and (
        folder.resolve() == root.resolve() or source.resolve() in folder.resolve().parents
    ):
        raise WordlabError(f"{folder} would hold the solutions too. Choose a folder elsewhere.")
    if edition != Edition():
        files[_MARK] = json.dumps(edition._asdict()).encode()
    try:
        is_new = {name: _create(folder / name, content) for name, content in files.items()}
    except OSError as error:
        raise WordlabError(
            f"Cannot write to {folder} ({error.strerror}). Choose a folder that you can write to."
        ) from None
    notebooks = [name for name in files if name.endswith(".ipynb")]
    written = [name for name in notebooks if is_new[name]]
    return Copied(written, kept=[name for name in notebooks if name not in written])


def edition_of(folder: Path) -> Edition | None:
    """What `folder` holds, if anything. Where there is no mark, its notebooks tell."""
    with suppress(OSError, ValueError, TypeError):
        return Edition(**json.loads((folder / _MARK).read_bytes()))
    notebooks = list(folder.glob("*.ipynb"))
    for path in notebooks:
        with suppress(BadFile):
            answers = filter(is_answer, read_notebook(path)["cells"])
            if any("BEGIN SOLUTION" not in text_of(cell) for cell in answers):
                return Edition(students=True)
    return Edition() if notebooks else None


def _content(root: Path, name: str, edition: Edition) -> bytes:
    if not name.endswith(".ipynb"):
        own_picture = LOCALES / edition.language / name
        return (own_picture if own_picture.exists() else root / name).read_bytes()
    notebook = read_notebook(root / name)
    origin = origin_of(notebook)
    language = origin.language if origin and edition.language == "en" else edition.language
    if edition.language != "en":
        notebook = translated(notebook, name, edition.language)
    if edition.students:
        notebook = student_edition(notebook, str(root / name))
    return notebook_bytes(stamped(notebook, name, language, students=edition.students))


def _course_files(source: Path) -> list[Path]:
    if source.is_file():
        return [source]
    found = []
    for path in sorted(source.rglob("*")):
        parts = path.relative_to(source).parts
        hidden = any(part.startswith(".") or part == SOLUTIONS for part in parts)
        hidden = hidden or path.is_relative_to(source / "locales")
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
