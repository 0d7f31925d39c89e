"""`wordlab lab` and `wordlab students`."""

import argparse
import os
import sys
from pathlib import Path

from wordlab import bundled
from wordlab.errors import WordlabError
from wordlab.i18n import LANGUAGE_NAMES, _

from ..editions.folders import SOLUTIONS, Edition, copy_course, edition_of
from .options import Parser

_OWN_FOLDER = "wordlab-course"
_WITH_VALUE = ("port", "ip", "browser")


def lab(argv: list[str]) -> int:
    parser = Parser(
        "lab",
        _("Open your own copy of the course in JupyterLab. Your work is kept."),
        epilog=_("Other options go to JupyterLab, written as --name=value or --no-browser."),
    )
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help="another folder. It keeps the edition that it has; a new one gets the worked edition",
    )
    _add_language(parser)
    for name in _WITH_VALUE:  # or the 8890 of "--port 8890" would pass for DIR
        parser.add_argument(f"--{name}", help="for JupyterLab")
    args, options = parser.parse_known_args(parser.as_flags(argv))
    options += [f"--{name}={value}" for name in _WITH_VALUE if (value := getattr(args, name))]

    folder = (args.folder or _own_folder(args.language)).expanduser().resolve()
    found = edition_of(folder)
    for_student = found.students if found else not args.folder
    edition = Edition(for_student, _language(folder, found, args.language))
    _copy(folder, edition)
    if edition.students and not args.folder:
        copy_course(folder / SOLUTIONS, language=edition.language)
        print(f"The worked edition is in its folder {SOLUTIONS}.", flush=True)

    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # as in a container, where there is no other user
    # The kernel is started as "python", which must be the one that has wordlab.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])

    from jupyterlab.labapp import main as jupyterlab

    tour = "--LabApp.default_url=/lab/tree/00_tour.ipynb"
    jupyterlab([f"--ServerApp.root_dir={folder}", tour, *options])
    return 0


def _own_folder(language: str | None) -> Path:
    """Where this user's work is, or will be: here, or at the top of the checkout."""
    notebooks = bundled.locate("notebooks")
    in_checkout = (notebooks.parent / "pyproject.toml").exists()
    places = [Path(), notebooks.parent] if in_checkout else [Path()]
    codes = [language] if language else LANGUAGE_NAMES
    names = [_OWN_FOLDER if code == "en" else f"{_OWN_FOLDER}-{code}" for code in codes]
    for folder in (place / name for place in places for name in names):
        if folder.is_dir():
            return folder
    return places[-1] / names[0]


def _add_language(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--language", choices=LANGUAGE_NAMES, help="of a new copy; en by default")


def _language(folder: Path, found: Edition | None, asked: str | None) -> str:
    """A folder keeps the language of the edition `found` in it."""
    if found and asked and asked != found.language:
        raise WordlabError(
            f"{folder} holds the course in {found.language}. Choose another folder for {asked}."
        )
    return found.language if found else asked or "en"


def students(argv: list[str]) -> int:
    parser = Parser(
        "students",
        _(
            "Write the course into DIR with stubs for the solutions and with no outputs. "
            "Notebooks that are there already are kept."
        ),
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    either = parser.add_mutually_exclusive_group()
    _add_language(either)
    either.add_argument(
        "--from",
        dest="source",
        metavar="PATH",
        type=lambda name: Path(name).expanduser(),
        help="your own notebook, or a folder of them, with nbgrader's markers",
    )
    args = parser.read(argv)
    folder = args.folder.expanduser()
    language = _language(folder, edition_of(folder), args.language)
    _copy(folder, Edition(True, language), args.source)
    return 0


def _copy(folder: Path, edition: Edition, source: Path | None = None) -> None:
    copied = copy_course(
        folder, students=edition.students, language=edition.language, source=source
    )
    kind = "student" if edition.students else "worked"
    print(f"Notebooks of the {kind} edition written to {folder}: {len(copied.written)}")
    if copied.kept:
        print(f"Already there, and kept as they are: {', '.join(copied.kept)}")
    sys.stdout.flush()
