"""`wordlab lab` and `wordlab students`."""

import argparse
import os
import sys
from pathlib import Path

from .. import bundled
from ..course.editions import copy_course

_TOUR = "00_tour.ipynb"
_WITH_VALUE = ("port", "ip", "browser")


def lab(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="wordlab lab",
        description="Copy the notebooks into DIR, keeping any that are there, and open JupyterLab.",
        epilog="Other options go to JupyterLab, written as --name=value or --no-browser.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help="by default a checkout's own notebooks, or else ./wordlab-course",
    )
    for name in _WITH_VALUE:  # or the 8890 of "--port 8890" would pass for DIR
        parser.add_argument(f"--{name}", help="for JupyterLab")
    args, options = parser.parse_known_args(argv)
    options += [f"--{name}={value}" for name in _WITH_VALUE if (value := getattr(args, name))]
    folder = bundled.locate("notebooks")
    if args.folder or not (folder.parent / "pyproject.toml").exists():
        folder = (args.folder or Path("wordlab-course")).expanduser().resolve()
        _copy(folder, students=False)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # as in a container, where there is no other user
    # The kernel is started as "python", which must be the one that has wordlab.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])

    from jupyterlab.labapp import main as jupyterlab

    jupyterlab([f"--ServerApp.root_dir={folder}", *options, str(folder / _TOUR)])
    return 0


def students(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="wordlab students",
        description="Write the course into DIR with stubs for the solutions and with no outputs. "
        "Notebooks that are there already are kept.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    _copy(parser.parse_args(argv).folder.expanduser(), students=True)
    return 0


def _copy(folder: Path, *, students: bool) -> None:
    copied = copy_course(folder, students=students)
    print(f"Notebooks written to {folder}: {len(copied.written)}", flush=True)
    if copied.kept:
        print(f"Already there, and kept as they are: {', '.join(copied.kept)}", flush=True)
