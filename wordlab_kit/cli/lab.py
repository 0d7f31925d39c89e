"""`wordlab lab`."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from wordlab.i18n import _, ngettext

from ..editions import updates
from ..editions.finding import is_master, named_folder, own_folder
from ..editions.folders import SOLUTIONS, Folder, copy_course
from ..editions.origins import course_names
from .course import add_folder, add_language, command_line, language_for, report
from .options import Parser

_WITH_VALUE = {"port": "N", "ip": "IP", "browser": "NAME"}
_LANGUAGE_PACKS = {"fr": "fr_FR", "pt": "pt_BR"}  # JupyterLab's own translations


def lab(argv: list[str]) -> int:
    parser = Parser(
        "lab",
        _("Open your own copy of the course in JupyterLab. Your work is kept."),
        epilog=_("Other options go to JupyterLab, written as --name=value or --no-browser."),
    )
    add_folder(parser, _("is opened as it is; a new one gets the student edition"), nargs="?")
    add_language(parser)
    parser.add_argument(
        "--solutions", action="store_true", help=_("add the worked edition, in a folder of its own")
    )
    for name, value in _WITH_VALUE.items():  # or the 8890 of "--port 8890" would pass for DIR
        parser.add_argument(f"--{name}", metavar=value, help=_("for JupyterLab"))
    args, options = parser.parse_known_args(parser.as_flags(argv))
    options += [f"--{name}={value}" for name in _WITH_VALUE if (value := getattr(args, name))]

    folder = named_folder(args.folder) if args.folder else own_folder(args.language)
    language = language_for(folder, args.language)
    folder = _made_ready(folder, language)
    if args.solutions:
        _add_solutions(folder, language)
    print(_("Opening {folder}.", folder=folder.path))
    notices = list(_notices(folder))
    for notice in notices:
        print(notice)
    sys.stdout.flush()
    if notices and not any("log" in option or "debug" in option for option in options):
        options.append("--ServerApp.log_level=WARN")  # or forty lines would push them out of sight
    with tempfile.TemporaryDirectory() as settings:
        _suggest_language(language, Path(settings))
        _start_jupyterlab(folder, options)
    return 0


def _made_ready(folder: Folder, language: str) -> Folder:
    """Write the course where there is none, and mend a write that was cut. Add nothing else."""
    if not folder.holds_course and not folder.inner_courses():
        report(copy_course(folder.path, students=True, language=language), folder.path)
    elif not os.access(folder.path, os.W_OK):
        return folder
    elif folder.mark and folder.mark.unfinished:
        copy_course(folder.path, students=folder.students, language=language)
    elif names := updates.emptied(folder):
        copy_course(folder.path, students=folder.students, language=language, names=names)
    else:
        return folder
    return Folder(folder.path)


def _add_solutions(folder: Folder, language: str) -> None:
    names = [name for name in course_names() if folder.copy_of(name)]
    if not folder.students:
        print(_("This is the worked edition already."))
    elif not names:
        print(_("No notebook here is the course's, so there is no solution to add."))
    else:
        copy_course(folder.path / SOLUTIONS, language=language, names=names)
        print(_("The solutions are in {folder}.", folder=folder.path / SOLUTIONS))


def _notices(folder: Folder) -> Iterator[str]:
    locked = [copy.path for copy in folder.copies if not os.access(copy.path, os.W_OK)]
    if not os.access(folder.path, os.W_OK) and len(locked) == len(folder.copies):
        yield _(
            "This folder is read-only, so nothing can be saved in it. To keep your work, use "
            "File > Download, or open a copy of the folder that you can write to."
        )
    elif locked:
        yield _(
            "These are read-only, so your work in them cannot be saved: {names}.",
            names=tuple(path.name for path in locked),
        )
    elif not is_master(folder.path) and (count := len(list(updates.outdated(folder)))):
        yield ngettext(
            "{n} notebook has a new version. To take it, and keep your work: {command}",
            "{n} notebooks have a new version. To take them, and keep your work: {command}",
            count,
            command=command_line("update", folder.path),
        )


def _suggest_language(language: str, settings: Path) -> None:
    """Change JupyterLab's default for this run alone. A choice in Settings > Language wins."""
    if locale := _LANGUAGE_PACKS.get(language):
        defaults = {"@jupyterlab/translation-extension:plugin": {"locale": locale}}
        (settings / "labconfig").mkdir()
        (settings / "labconfig" / "default_setting_overrides.json").write_text(json.dumps(defaults))
        paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(settings)]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))


def _start_jupyterlab(folder: Folder, options: list[str]) -> None:
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # as in a container, where there is no other user
    # The kernel is started as "python", which must be the one that has wordlab.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])

    from jupyterlab.labapp import main as jupyterlab

    first = folder.copies[0].path.relative_to(folder.path).as_posix() if folder.copies else ""
    page = f"/lab/tree/{quote(first)}" if first else "/lab"
    jupyterlab([f"--ServerApp.root_dir={folder.path}", f"--LabApp.default_url={page}", *options])
