"""Whose each file is, by the names that Moodle, Canvas and nbgrader give."""

import os
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.text import fold

from .archives import File, read_files, stem_of

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_(?P<file>.*))?")
_CANVAS = re.compile(
    r"""(LATE_)? (?P<name>[^_\sA-Z]+) (_LATE|_late)? _(?P<id>\d+ | (?<=anon_)[A-Za-z0-9]+)
        _( (?P<attachment>\d+)_(?P<file>.+) | (text|link)\.html )""",
    re.VERBOSE,
)


class Student(NamedTuple):
    name: str
    id: str = ""  # the platform's
    platform: str = ""  # "moodle", "canvas", or neither


@dataclass
class HandIn:
    student: Student
    files: dict[str, File] = field(default_factory=dict)  # by the path that the student gave each
    labels: list[str] = field(default_factory=list)  # the platform's names for them, or the folder

    @property
    def is_late(self) -> bool:
        late = (re.match(r"([^_]+_)?LATE_", label, re.I) for label in self.labels)
        return self.student.platform == "canvas" and any(late)


def find_hand_ins(source: Path, leave_out: Path | None = None) -> list[HandIn]:
    """One hand-in for each student, in order of name. `leave_out` is a file of the teacher's."""
    files = read_files(source)
    if leave_out:
        own = (leave_out.name, leave_out.read_bytes())
        files = [file for file in files if (file.parts[-1], file.content) != own]
    if not any(file.is_code for file in files):
        raise WordlabError(
            _("There is no .py or .ipynb file in {path}. Give the hand-ins' folder.", path=source)
        )
    top = _top(files)
    files = [file for file in files if file.parts[:-1][: len(top)] == top or _in_moodle(file)]
    canvas = _canvas_names({file.parts[len(top)] for file in files if not _in_moodle(file)})
    found: dict[Student, HandIn] = {}
    for file in files:
        if owner := _owner(file, len(top), canvas):
            student, label, path = owner
            student = student._replace(name=_clean(student.name))
            hand_in = found.setdefault(student, HandIn(student))
            hand_in.files[file.path if path in hand_in.files else path] = file
            if label not in hand_in.labels:
                hand_in.labels.append(label)
    return [found[student] for student in sorted(found, key=lambda s: (fold(s.name), s))]


def full_name(student: Student) -> str:
    """A name that no namesake shares."""
    return f"{student.name} ({student.id})" if student.id else student.name


def _top(files: list[File]) -> tuple[str, ...]:
    """The folder that holds the class, since a zip often wraps it in one more."""
    paths = [file.parts for file in files if file.is_code]
    for parts in paths:
        if "submitted" in parts[:2] and not _in_moodle(File(parts)):  # nbgrader's course folder
            top = parts[: parts.index("submitted") + 1]
            if all(path[: len(top) - 1] == top[:-1] for path in paths):
                return top
    shared = os.path.commonprefix([parts[:-1] for parts in paths])
    # All that one student handed in may well share a folder too: their own.
    if len(paths) == 1 or any(_CANVAS.fullmatch(name) for name in shared):
        return ()
    return tuple(shared)


def _canvas_names(names: set[str]) -> dict[str, re.Match[str]]:
    """Canvas numbers each file. So tp_1_2_ana.py and tp_1_2_bob.py are not its names."""
    by_number = defaultdict(list)
    for match in filter(None, map(_CANVAS.fullmatch, names)):
        by_number[match["name"], match["attachment"] or match[0]].append(match)
    return {match[0]: match for match, *others in by_number.values() if not others}


def _owner(
    file: File, depth: int, canvas: dict[str, re.Match[str]]
) -> tuple[Student, str, str] | None:
    """The student, the name that told so, and the file's own path. None for a stray file."""
    for place, label in enumerate(file.parts):
        if match := _MOODLE.fullmatch(label):
            path = "/".join(filter(None, [match["file"], *file.parts[place + 1 :]]))
            return Student(match["name"], match["id"] or "", "moodle"), label, path or label
    label, *below = file.parts[depth:]
    if match := canvas.get(label):
        path = "/".join([match["file"] or label, *below])
        return Student(match["name"], match["id"], "canvas"), label, path
    is_zip = label.lower().endswith(".zip")
    if below and not is_zip:
        return Student(label), label, "/".join(below)
    if is_zip or file.is_code:
        return Student(stem_of(label).strip() or label), label, "/".join([label, *below])
    return None


def _in_moodle(file: File) -> bool:
    return any(map(_MOODLE.fullmatch, file.parts))


def _clean(name: str) -> str:
    text = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return " ".join(text.split()) or repr(name)
