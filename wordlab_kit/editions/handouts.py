"""A hand-out made from a teacher's own files. They are cleared of answers, and never translated."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from glob import glob
from pathlib import Path
from typing import NoReturn
from urllib.parse import unquote

from wordlab.errors import BadFile, reason_of
from wordlab.i18n import LANGUAGE_NAMES, _

from .notebooks import (
    Notebook,
    fingerprint,
    fingerprints,
    is_answer,
    is_spare,
    read_notebook,
    text_of,
)
from .origins import origin_of, stamped, top_of
from .students import ends_in_stub, has_marker, student_edition, student_module

_PRIVATE_NAME = re.compile(
    r"""(?<![a-z])(
      solutions? | solved | worked | answers? | answer.?keys? | mark(ing)?.?schemes?
    | hidden.?(tests?|cases) | private | secrets? | marks | grades | league-games
    | gradebook | submitted | autograded | feedback
    | corrig[ée]s? | r[ée]ponses | bar[èe]mes? | gabaritos? | respostas | solu[çc]([ãa]o|[õo]es)
    )(?![a-z])""",
    re.VERBOSE | re.IGNORECASE,
)
_LANGUAGE = re.compile(rf"""(?:use_language\(|LANGUAGE = )["']({"|".join(LANGUAGE_NAMES)})["']""")


@dataclass
class Handout:
    """Everything is named by its path in the hand-out."""

    source: Path
    notebooks: dict[str, Notebook] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)  # with the reason

    @property
    def language(self) -> str:
        """That of its first notebook."""
        return next(iter(self.notebooks.values()))["metadata"]["wordlab"]["language"]


def read_handout(
    source: Path, language: str | None = None, *, default: str = "en", trust_stubs: bool = False
) -> Handout:
    """The student edition of a folder, or of one notebook and the files that it names.

    Its language is `language`, or else each notebook's own, or else `default`. With `trust_stubs`,
    `source` may be a hand-out already, and an answer cell that ends in a stub is kept.
    """
    handout = Handout(source)
    folder = source if os.path.isdir(source) else source.parent
    paths = _files_under(source, handout) if folder == source else [source]
    originals = {}
    for path in paths:
        if path.suffix == ".ipynb" and os.path.exists(path):
            notebook = read_notebook(path)
            if path == source or _can_be_cleared(notebook) or not _is_private(path.name):
                originals[path] = notebook
            else:
                handout.left_out[_relative(path, folder)] = _("its name suggests answers")
    if not originals:
        remedy = _("Name a notebook, or a folder of them that is not zipped")
        raise BadFile(source, _("there is no notebook here"), remedy)

    tops = [top_of(path, origin_of(notebook, path.name)) for path, notebook in originals.items()]
    top = min([folder, *tops], key=lambda path: len(path.parts))  # so that projects/ stays
    for path, notebook in originals.items():
        name = _relative(path, top)
        spoken = _language_of(notebook, path, language) or default
        handout.notebooks[name] = _handed_out(notebook, path, name, spoken, trust_stubs)

    written = "\n".join(map(_text, originals.values()))
    shown = "\n".join(map(_text, handout.notebooks.values()))
    for path in sorted({*paths, *_files_named(written, folder)}):
        if path.suffix == ".ipynb":
            continue
        if not path.is_relative_to(top):
            handout.left_out[_relative(path, top)] = _("it is outside the folder")
        elif not any(map(_is_private, path.parent.relative_to(top).parts)):
            _add_file(handout, path, _relative(path, top), written, shown)
        else:
            handout.left_out[_relative(path, top)] = _("its folder's name suggests answers")
    return handout


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def _can_be_cleared(notebook: Notebook) -> bool:
    """Then "tp1_solutions.ipynb" is a master copy, and not a sheet of answers."""
    return has_marker(_text(notebook)) or any(map(is_answer, notebook["cells"]))


def _files_named(text: str, folder: Path) -> list[Path]:
    """The files that a notebook in `folder` links to, quotes or imports."""
    names = re.findall(r"""(?<=["'`(])[^"'`()\n]+(?=["'`)])|[\w./-]+""", text)
    for module in re.findall(r"^\s*(?:from|import)\s+(\w+)", text, re.MULTILINE):
        names += [f"{module}.py", *glob(f"{module}/**/*.py", root_dir=folder, recursive=True)]
    relative = {name for name in names if not os.path.isabs(name)}
    paths = {Path(os.path.normpath(folder / name)) for name in relative}
    return [path for path in paths if os.path.isfile(path) and not path.name.startswith(".")]


def _files_under(folder: Path, handout: Handout) -> list[Path]:
    """All but what is hidden, or what programs make. Private folders are noted in `handout`."""
    found = []
    for parent, folders, files in os.walk(folder, onerror=_refuse):
        for path in [Path(parent, name) for name in folders]:
            name = _relative(path, folder) + "/"
            if _is_private(path.name):
                handout.left_out[name] = _("its name suggests answers")
            elif path.is_symlink():
                handout.left_out[name] = _("it is a link to another folder")
            if name in handout.left_out or _is_machinery(path):
                folders.remove(path.name)
        found += [Path(parent, name) for name in files if not name.startswith(".")]
    return sorted(path for path in found if os.path.isfile(path) and not is_spare(path))


def _refuse(error: OSError) -> NoReturn:
    cause = _("it cannot be read ({why})", why=reason_of(error))
    raise BadFile(error.filename, cause, _("Make it readable, or move it away")) from None


def _is_machinery(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in ("__pycache__", "__MACOSX"):
        return True
    is_catalogues = folder.name == "locales" and any(folder.glob("*/00_tour.po"))
    return is_catalogues or os.path.exists(folder / "pyvenv.cfg")


def _language_of(notebook: Notebook, path: Path, asked: str | None) -> str | None:
    origin = origin_of(notebook, path.name)
    if not origin or not origin.is_most_of(notebook):
        chosen = _LANGUAGE.search(_text(notebook))
        return asked or (chosen[1] if chosen else None)
    if asked and asked != origin.language and not origin.teacher:
        cause = _("it is in {code}, and your files are not translated", code=origin.language)
        remedy = _("Start from what wordlab solutions DIR --language {code} writes", code=asked)
        raise BadFile(path, cause, remedy)
    return asked or origin.language


def _handed_out(
    original: Notebook, path: Path, name: str, language: str, trust_stubs: bool
) -> Notebook:
    origin = origin_of(original, path.name)
    stubs = origin.handed_out(students=True) if origin else []
    if trust_stubs and not has_marker(_text(original)):
        stubs += [fingerprint(cell) for cell in original["cells"] if ends_in_stub(text_of(cell))]
    notebook = student_edition(original, str(path), stubs, language)

    teacher = True
    if origin and origin.is_most_of(notebook):
        name = origin.name
        teacher = origin.teacher or fingerprints(notebook) != origin.handed_out(students=True)
    return stamped(notebook, name, language, students=True, teacher=teacher)


def _add_file(handout: Handout, path: Path, name: str, written: str, shown: str) -> None:
    """`written` is the notebooks' text, and `shown` is what students get of it."""
    try:
        content = path.read_bytes()
    except OSError as error:
        _refuse(error)
    text = content.decode(errors="surrogateescape")  # which gives the same bytes back
    if _names(written, path) and not _names(shown, path):
        handout.left_out[name] = _("only a solution, a hidden test or a mark scheme names it")
    elif _is_private(path.name) and not _names(shown, path):
        handout.left_out[name] = _("its name suggests answers")
    elif path.suffix == ".py":
        cleared = student_module(text, str(path), handout.language)
        handout.files[name] = cleared.encode(errors="surrogateescape")
    elif has_marker(text):
        handout.left_out[name] = _("it holds a solution's markers")
    else:
        handout.files[name] = content


def _names(text: str, path: Path) -> bool:
    """Does `text` name this file, or import it?"""
    pattern = rf"(?<![\w.-]){re.escape(_composed(path.name))}(?![\w-])"
    if path.suffix == ".py":
        pattern += rf"|^\s*(from|import)\s(.*[\s.,])?{re.escape(path.stem)}\b"
    return bool(re.search(pattern, text, re.MULTILINE))


def _is_private(name: str) -> bool:
    return bool(_PRIVATE_NAME.search(_composed(name)))


def _text(notebook: Notebook) -> str:
    return _composed(unquote("\n".join(map(text_of, notebook["cells"]))))  # links have %20


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)  # macOS spells é in a file's name as two characters
