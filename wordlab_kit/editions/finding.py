"""Which folder a command means."""

import os
from glob import glob
from pathlib import Path

from wordlab.errors import WordlabError
from wordlab.i18n import LANGUAGE_NAMES, _

from . import NOTEBOOKS
from .folders import Folder, Mark

_OWN_FOLDER = "wordlab-course"


def named_folder(path: Path) -> Folder:
    """`path`, unless it is a part of a course or lies round one, as unzipping leaves it."""
    if os.path.isfile(path):
        raise WordlabError(_("{path} is a file. Name its folder.", path=path))
    folder = Folder(path)
    if folder.copies or folder.mark:
        return folder
    if outer := folder.outer_course():
        return Folder(outer)
    inner = [course for course in folder.inner_courses() if not is_source(course)]
    return Folder(inner[0]) if len(inner) == 1 else folder


def own_folder(language: str | None) -> Folder:
    """Where this user's work is, or else where it will be."""
    here = Folder(Path.cwd().resolve())
    if around := _course_around(here):
        return around

    checkout = [NOTEBOOKS.parent] if is_source(NOTEBOOKS) else []
    codes = [language] if language else LANGUAGE_NAMES
    names = [_OWN_FOLDER if code == "en" else f"{_OWN_FOLDER}-{code}" for code in codes]
    for path in (place / name for place in [here.path, *checkout] for name in names):
        if os.path.isdir(path):
            return Folder(path)

    # A hand-out of one notebook, or one unzipped here. Beside other courses, it may be a teacher's.
    near = [here.path if here.copies else here.outer_course(), *here.inner_courses()]
    folders = [Folder(path) for path in near if path and not is_source(path)]
    if len(folders) == 1 and _is_handout(folders[0], language) and here.path not in checkout:
        return folders[0]
    return Folder([here.path, *checkout][-1] / names[0])


def unwrapped(handout: Path, folder: Folder) -> Path:
    """A new hand-out for `folder`, without the folder that unzipping may have put round it."""
    inside = [name for name in glob("*", root_dir=handout) if name != "__MACOSX"]
    if len(inside) == 1 and (handout / inside[0]).is_dir():
        return handout if (folder.path / inside[0]).exists() else handout / inside[0]
    return handout


def is_source(path: Path) -> bool:
    """Is it the `notebooks` of a checkout, from which all the copies are made?"""
    return path.name == "notebooks" and os.path.exists(path.parent / "wordlab" / "__init__.py")


def is_master(path: Path) -> bool:
    """Is it that, or the same in an installed wordlab?"""
    return is_source(path) or path == NOTEBOOKS


def _course_around(here: Folder) -> Folder | None:
    """The course that we are in. One stray notebook does not make a course of a home folder."""
    if any(map(is_source, [here.path, here.path.parent])):
        return None
    if here.mark or len(here.copies) > 1:
        return here
    for parent in here.path.parents:
        if Mark.read(parent):
            return Folder(parent)
    if (outer := here.outer_course()) or os.path.exists(here.path.parent / "00_tour.ipynb"):
        folder = Folder(outer or here.path.parent)
        return folder if len(folder.copies) > 1 else None
    return None


def _is_handout(folder: Folder, language: str | None) -> bool:
    is_worked = any(copy.is_worked for copy in folder.copies)
    return not is_worked and language in (None, folder.language)
