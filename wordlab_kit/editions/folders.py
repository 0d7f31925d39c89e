"""A folder that holds someone's copy of the course: what it is, and how one is written."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from glob import glob
from pathlib import Path
from typing import Self

from wordlab.errors import BadFile, WordlabError, reason_of
from wordlab.files.writing import is_vacant, write_atomically
from wordlab.i18n import LANGUAGE_NAMES, _

from .course import Edition, course_notebook, course_pictures
from .handouts import read_handout
from .notebooks import Notebook, digest, is_answer, is_spare, notebook_bytes, read_notebook, text_of
from .origins import Origin, course_names, origin_of, top_of
from .students import has_marker

SOLUTIONS = "solutions"  # the worked edition, in the folder of a learner who asked for it
_MARK = ".wordlab.json"


@dataclass
class Mark:
    """What a folder notes about itself. Copies often lose it, so nothing much may depend on it."""

    students: bool
    language: str
    files: dict[str, str] = field(default_factory=dict)  # the digest of each picture or data file
    unfinished: bool = False  # the writing of the course was cut short

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        with suppress(OSError, ValueError, TypeError):
            mark = cls(**json.loads((folder / _MARK).read_bytes()))
            if mark.language in LANGUAGE_NAMES and isinstance(mark.files, dict):
                return mark
        return None

    def write(self, folder: Path) -> None:
        write_file(folder / _MARK, json.dumps(asdict(self)).encode())


@dataclass(frozen=True)
class Copy:
    """A notebook in a folder."""

    path: Path
    notebook: Notebook
    origin: Origin | None

    @classmethod
    def read(cls, path: Path) -> Self:
        notebook = read_notebook(path)
        return cls(path, notebook, origin_of(notebook, path.name))

    @property
    def top(self) -> Path:
        return top_of(self.path, self.origin)

    @property
    def is_coursework(self) -> bool:
        """Is it wordlab's, or a teacher's exercise that uses it?"""
        cells = self.notebook["cells"]
        uses_wordlab = any("wordlab" in text_of(cell) for cell in cells)
        return bool(self.origin) or (uses_wordlab and any(map(is_answer, cells)))

    @property
    def is_worked(self) -> bool:
        """A solution that a student has pasted in does not count."""
        if self.origin and self.origin.students:
            return False
        return any(has_marker(text_of(cell)) for cell in self.notebook["cells"])


class Folder:
    """A folder, as it is now."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.mark = Mark.read(path)
        self.nearby = [copy for copy in _copies(path) if copy.is_coursework]
        self.copies = [copy for copy in self.nearby if copy.top == path]

    @property
    def holds_course(self) -> bool:
        return bool(self.copies or (self.mark and any(self.path.rglob("*.ipynb"))))

    @property
    def language(self) -> str | None:
        """That of its first chapter. A classmate's notebook under another name does not count."""
        known = [(copy.path, copy.origin) for copy in self.copies if copy.origin]
        spoken = [origin.language for path, origin in known if path == self.path / origin.name]
        spoken += [self.mark.language] if self.mark else []
        spoken += [origin.language for _path, origin in known]
        return spoken[0] if spoken else None

    @property
    def students(self) -> bool:
        """It is the worked edition only if nothing says otherwise."""
        said = [copy.origin.students for copy in self.copies if copy.origin]
        said += [self.mark.students] if self.mark else []
        return True in said or False not in said

    @property
    def edition(self) -> Edition:
        return Edition(self.students, self.language or "en")

    def copy_of(self, name: str) -> Copy | None:
        """The course's notebook `name`: the file of that name, or else the one renamed from it."""
        for copy in self.copies:
            if copy.path == self.path / name and copy.origin and copy.origin.name == name:
                return copy
        renamed = [
            copy
            for copy in self.copies
            if copy.origin and copy.origin.name == name and copy.origin.is_most_of(copy.notebook)
        ]
        return renamed[0] if len(renamed) == 1 else None

    def inner_courses(self) -> list[Path]:
        marked = {(self.path / name).parent for name in glob(f"*/{_MARK}", root_dir=self.path)}
        return sorted(marked | {copy.top for copy in self.nearby if self.path in copy.top.parents})

    def outer_course(self) -> Path | None:
        """The course that this is a part of, as its `projects` is."""
        return next((copy.top for copy in self.nearby if copy.top in self.path.parents), None)


def _copies(folder: Path) -> Iterator[Copy]:
    """The readable notebooks in `folder` and one level down, and the projects of a course there."""
    for pattern in ("*.ipynb", "*/*.ipynb", "*/projects/*.ipynb"):
        for name in sorted(glob(pattern, root_dir=folder)):  # which skips hidden names
            path = folder / name
            if os.path.isfile(path) and not is_spare(path):
                with suppress(BadFile):
                    yield Copy.read(path)


@dataclass
class Copied:
    written: list[str] = field(default_factory=list)  # notebooks
    kept: list[str] = field(default_factory=list)  # were there already, and were left alone
    files: list[str] = field(default_factory=list)  # a teacher's other files, written too
    left_out: dict[str, str] = field(default_factory=dict)  # a teacher's, with the reason


def copy_course(
    folder: Path, *, students: bool = False, language: str = "en", names: list[str] | None = None
) -> Copied:
    """Write into `folder` the course's notebooks that it lacks, or those of `names`."""
    edition = Edition(students, language)
    wanted = course_names() if names is None else names
    lacking = [name for name in wanted if is_vacant(folder / name)]
    notebooks = {name: course_notebook(name, edition) for name in lacking}
    _add(folder, edition, notebooks, course_pictures(language), resumable=names is None)
    return Copied(lacking, kept=[name for name in wanted if name not in lacking])


def hand_out(source: Path, folder: Path, language: str | None = None) -> Copied:
    """Write into `folder` what it lacks of the student edition of a teacher's files."""
    source = source.resolve()
    check_apart(source, folder)
    before = Folder(folder).language
    handout = read_handout(source, language, default=before or "en")
    edition = Edition(True, before or handout.language)
    added = _add(folder, edition, handout.notebooks, handout.files)
    return Copied(
        written=[name for name in added if name in handout.notebooks],
        kept=[name for name in [*handout.notebooks, *handout.files] if name not in added],
        files=[name for name in added if name in handout.files],
        left_out=handout.left_out,
    )


def check_apart(source: Path, folder: Path) -> None:
    if source.is_relative_to(folder.resolve()) or folder.resolve().is_relative_to(source):
        raise WordlabError(
            _("{folder} would hold the solutions too. Choose a folder elsewhere.", folder=folder)
        )


def first_solution(folder: Path) -> Path | None:
    """A notebook of the worked edition, anywhere under `folder`: a zip would take them all."""
    for path in folder.rglob("*.ipynb") if os.path.isdir(folder) else []:
        with suppress(BadFile):
            if os.path.isfile(path) and Copy.read(path).is_worked:
                return path
    return None


def _add(
    folder: Path,
    edition: Edition,
    notebooks: dict[str, Notebook],
    files: dict[str, bytes],
    *,
    resumable: bool = False,
) -> list[str]:
    """Write what `folder` lacks, and name it. All is made by now, so no fault leaves half."""
    contents = files | {name: notebook_bytes(notebook) for name, notebook in notebooks.items()}
    lacking = [name for name in contents if _lacks(folder / name, contents[name])]
    mark = Mark.read(folder) or Mark(*edition)
    if not lacking and not mark.unfinished:
        return []
    mark.students, mark.language = edition
    mark.files |= {name: digest(files[name]) for name in lacking if name in files}
    with writing_to(folder):
        mark.unfinished = resumable
        mark.write(folder)
        for name in lacking:
            write_file(folder / name, contents[name])
        mark.unfinished = False
        mark.write(folder)
    return lacking


def _lacks(path: Path, content: bytes) -> bool:
    return is_vacant(path) if content else not os.path.lexists(path)


def write_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WordlabError(
            _(
                "Cannot write to {folder} ({why}). Choose a folder that you can write to.",
                folder=folder,
                why=reason_of(error),
            )
        ) from None
