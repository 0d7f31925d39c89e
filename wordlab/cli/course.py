"""`wordlab lab` and `wordlab students`."""

import argparse
import os
import sys
from pathlib import Path

from .. import bundled
from ..course.folders import SOLUTIONS, copy_course, holds_student_edition

_OWN_FOLDER = "wordlab-course"
_WITH_VALUE = ("port", "ip", "browser")


def lab(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="wordlab lab",
        description="Open your own copy of the course in JupyterLab: the student edition, in "
        f"{_OWN_FOLDER}, with the worked one in {_OWN_FOLDER}/{SOLUTIONS}. Your work is kept.",
        epilog="Other options go to JupyterLab, written as --name=value or --no-browser.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help="another folder. It keeps the edition that it has; a new one gets the worked edition",
    )
    for name in _WITH_VALUE:  # or the 8890 of "--port 8890" would pass for DIR
        parser.add_argument(f"--{name}", help="for JupyterLab")
    args, options = parser.parse_known_args(argv)
    options += [f"--{name}={value}" for name in _WITH_VALUE if (value := getattr(args, name))]

    folder = (args.folder or _own_folder()).expanduser().resolve()
    is_new_learner = not args.folder and not any(folder.glob("*.ipynb"))
    for_student = is_new_learner or holds_student_edition(folder)
    _copy(folder, students=for_student)
    if for_student and not args.folder:
        copy_course(folder / SOLUTIONS)
        print(f"The worked edition is in its folder {SOLUTIONS}.", flush=True)

    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # as in a container, where there is no other user
    # The kernel is started as "python", which must be the one that has wordlab.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])

    from jupyterlab.labapp import main as jupyterlab

    tour = "--LabApp.default_url=/lab/tree/00_tour.ipynb"
    jupyterlab([f"--ServerApp.root_dir={folder}", tour, *options])
    return 0


def _own_folder() -> Path:
    """Where this user's work is, or will be: here, or at the top of the checkout."""
    notebooks = bundled.locate("notebooks")
    if Path(_OWN_FOLDER).is_dir() or not (notebooks.parent / "pyproject.toml").exists():
        return Path(_OWN_FOLDER)
    folder = notebooks.parent / _OWN_FOLDER
    if (notebooks / ".ipynb_checkpoints").is_dir() and not folder.exists():
        print(f"You have worked in {notebooks} before, so that is opened again.")
        print(f"To start on a copy without the solutions: wordlab students {folder}")
        return notebooks
    return folder


def students(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="wordlab students",
        description="Write the course into DIR with stubs for the solutions and with no outputs. "
        "Notebooks that are there already are kept.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument(
        "--from",
        dest="source",
        metavar="PATH",
        type=lambda name: Path(name).expanduser(),
        help="your own notebook, or a folder of them, with nbgrader's markers",
    )
    args = parser.parse_args(argv)
    _copy(args.folder.expanduser(), students=True, source=args.source)
    return 0


def _copy(folder: Path, *, students: bool, source: Path | None = None) -> None:
    copied = copy_course(folder, students=students, source=source)
    edition = "student" if students else "worked"
    print(f"Notebooks of the {edition} edition written to {folder}: {len(copied.written)}")
    if copied.kept:
        print(f"Already there, and kept as they are: {', '.join(copied.kept)}")
    sys.stdout.flush()
