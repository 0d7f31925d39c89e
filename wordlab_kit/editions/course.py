"""The files of the bundled course, in one edition."""

from typing import NamedTuple

from . import LOCALES, NOTEBOOKS
from .notebooks import Notebook, read_notebook
from .origins import stamped
from .students import student_edition
from .translation import translated


class Edition(NamedTuple):
    students: bool
    language: str


def course_notebook(name: str, edition: Edition) -> Notebook:
    notebook = read_notebook(NOTEBOOKS / name)
    if edition.language != "en":
        notebook = translated(notebook, name, edition.language)
    if edition.students:
        notebook = student_edition(notebook, name, language=edition.language)
    return stamped(notebook, name, edition.language, students=edition.students)


def course_pictures(language: str) -> dict[str, bytes]:
    """Each picture, in `language` if it has one of its own."""
    paths = [*NOTEBOOKS.glob("pictures/*.*"), *(LOCALES / language).glob("pictures/*.*")]
    return {f"pictures/{path.name}": path.read_bytes() for path in paths}
