"""`wordlab lab`, `students`, `solutions` and `update`. Each speaks its folder's language."""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from wordlab.errors import WordlabError
from wordlab.i18n import LANGUAGE_NAMES, _, ngettext, speaking

from ..editions import NOTEBOOKS, updates
from ..editions.finding import is_source, named_folder, own_folder, unwrapped
from ..editions.folders import SOLUTIONS, Copied, Folder, copy_course, first_solution, hand_out
from ..editions.handouts import read_handout
from ..editions.origins import course_names
from .options import Parser

_WITH_VALUE = ("port", "ip", "browser")


def lab(argv: list[str]) -> int:
    parser = Parser(
        "lab",
        _("Open your own copy of the course in JupyterLab. Your work is kept."),
        epilog=_("Other options go to JupyterLab, written as --name=value or --no-browser."),
    )
    _add_folder(parser, _("is opened as it is; a new one gets the student edition"), nargs="?")
    _add_language(parser)
    parser.add_argument(
        "--solutions", action="store_true", help=_("add the worked edition, in a folder of its own")
    )
    for name in _WITH_VALUE:  # or the 8890 of "--port 8890" would pass for DIR
        parser.add_argument(f"--{name}", help=_("for JupyterLab"))
    args, options = parser.parse_known_args(parser.as_flags(argv))
    options += [f"--{name}={value}" for name in _WITH_VALUE if (value := getattr(args, name))]

    folder = named_folder(args.folder) if args.folder else own_folder(args.language)
    with speaking(folder.language or args.language or "en"):
        language = _language(folder, args.language)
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
    _start_jupyterlab(folder, options)
    return 0


def _made_ready(folder: Folder, language: str) -> Folder:
    """Write the course where there is none, and mend a write that was cut. Add nothing else."""
    if not folder.holds_course and not folder.inner_courses():
        _report(copy_course(folder.path, students=True, language=language), folder.path)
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
    elif not _is_master(folder) and (count := len(list(updates.outdated(folder)))):
        yield ngettext(
            "{n} notebook has a new version. To take it, and keep your work: {command}",
            "{n} notebooks have a new version. To take them, and keep your work: {command}",
            count,
            command=_command("update", folder.path),
        )


def _start_jupyterlab(folder: Folder, options: list[str]) -> None:
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # as in a container, where there is no other user
    # The kernel is started as "python", which must be the one that has wordlab.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])

    from jupyterlab.labapp import main as jupyterlab

    first = folder.copies[0].path.relative_to(folder.path).as_posix() if folder.copies else ""
    page = f"/lab/tree/{quote(first)}" if first else "/lab"
    jupyterlab([f"--ServerApp.root_dir={folder.path}", f"--LabApp.default_url={page}", *options])


def students(argv: list[str]) -> int:
    parser = Parser(
        "students",
        _(
            "Write the course into DIR with stubs for the solutions and with no outputs. "
            "Notebooks that are there already are kept."
        ),
    )
    _add_folder(parser, _("the folder to hand out"))
    _add_language(parser)
    _add_source(parser, _("your own notebook, or a folder of them, with nbgrader's markers"))
    args = parser.read(argv)
    folder = Folder(args.folder)
    with speaking(folder.language or args.language or "en"):
        language = _language(folder, args.language)
        if solution := first_solution(folder.path):
            raise WordlabError(
                _("{path} holds solutions. Choose another folder to hand out.", path=solution)
            )
        if args.source:
            copied = hand_out(args.source, folder.path, args.language)
            language = Folder(folder.path).edition.language
        else:
            copied = copy_course(folder.path, students=True, language=language)
    with speaking(language):
        _report(copied, folder.path)
        if args.source and copied.kept:
            command = _command("update", folder.path, "--from", args.source)
            print(_("To bring those up to date: {command}", command=command))
    return 0


def solutions(argv: list[str]) -> int:
    parser = Parser(
        "solutions",
        _("Write the worked edition into DIR. Notebooks that are there already are kept."),
    )
    _add_folder(parser, _("a folder that students do not get"))
    _add_language(parser)
    args = parser.read(argv)
    folder = Folder(args.folder)
    with speaking(folder.language or args.language or "en"):
        language = _language(folder, args.language)
        if folder.holds_course and folder.students:
            raise WordlabError(
                _(
                    "{folder} holds the student edition. Choose another folder, or add the "
                    "solutions beside your work: {command}",
                    folder=folder.path,
                    command=_command("lab", folder.path, "--solutions"),
                )
            )
        _report(copy_course(folder.path, language=language), folder.path, students=False)
    return 0


def update(argv: list[str]) -> int:
    parser = Parser(
        "update",
        _(
            "Take the new version of each notebook. Your answers and cells are carried into it, "
            "and your old file is kept beside it. Close JupyterLab first."
        ),
    )
    _add_folder(parser, _("by default, the one that wordlab lab opens"), nargs="?")
    _add_source(parser, _("your teacher's new hand-out: a notebook, or a folder"))
    args = parser.read(argv)
    folder = named_folder(args.folder) if args.folder else own_folder(None)
    with speaking(folder.language or "en"):
        _check_updatable(folder, args.source)
        print(_("Updating {folder}.", folder=folder.path))
        steps = _from_teacher(folder, args.source) if args.source else _from_course(folder)
        said = 0
        for sentence in steps:
            print(sentence, flush=True)
            said += 1
        if said:
            print(_("If JupyterLab has one of these open, use File > Reload Notebook from Disk."))
        else:
            print(_("There is nothing new."))
        if not args.source:
            _say_what_is_left(folder)
    return 0


def _check_updatable(folder: Folder, source: Path | None) -> None:
    if not folder.holds_course:
        message = _(
            "There is no course in {folder}. Name your course's folder.", folder=folder.path
        )
    elif _is_master(folder):
        message = _("{folder} is what the copies are made from. Name a copy.", folder=folder.path)
    elif not os.access(folder.path, os.W_OK):
        message = _("{folder} is read-only. Update a copy of it.", folder=folder.path)
    elif source and folder.path.is_relative_to(source):
        message = _("Put the new hand-out in a folder of its own, and name that after --from.")
    else:
        return
    raise WordlabError(message)


def _from_teacher(folder: Folder, source: Path) -> Iterator[str]:
    source = unwrapped(source, folder)
    handout = read_handout(source, default=folder.edition.language, trust_stubs=True)
    yield from updates.update_from(folder, handout)
    yield from _left_out(handout.left_out)


def _from_course(folder: Folder) -> Iterator[str]:
    yield from updates.update(folder)
    worked = Folder(folder.path / SOLUTIONS)
    if worked.copies and (sentences := list(updates.update(worked))):
        yield _("In {folder}:", folder=worked.path)
        yield from sentences


def _say_what_is_left(folder: Folder) -> None:
    for sentence in updates.not_updated(folder):
        print(sentence)
    held = [name for name in course_names() if folder.copy_of(name)]
    others = [name for name in course_names() if name not in held]
    lacking = tuple(name for name in others if not (folder.path / name).exists())
    if held and lacking:
        command = _command("students" if folder.students else "solutions", folder.path)
        print(
            _("The course also has {names}. To add them: {command}", names=lacking, command=command)
        )


def _is_master(folder: Folder) -> bool:
    return folder.path == NOTEBOOKS or is_source(folder.path)


def _path(name: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(name)))


def _add_folder(parser: argparse.ArgumentParser, help: str, nargs: str | None = None) -> None:
    parser.add_argument("folder", metavar="DIR", nargs=nargs, type=_path, help=help)


def _add_source(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("--from", dest="source", metavar="PATH", type=_path, help=help)


def _add_language(parser: Parser) -> None:
    parser.choice("--language", None, list(LANGUAGE_NAMES), help=_("of a new copy; en by default"))


def _language(folder: Folder, asked: str | None) -> str:
    """A folder keeps its language."""
    if asked and folder.language not in (None, asked):
        raise WordlabError(
            _(
                "{folder} holds the course in {found}. Choose another folder for {asked}.",
                folder=folder.path,
                found=folder.language,
                asked=asked,
            )
        )
    return folder.language or asked or "en"


def _report(copied: Copied, folder: Path, students: bool = True) -> None:
    count = len(copied.written)
    if students:
        said = ngettext(
            "Wrote {n} notebook of the student edition to {folder}.",
            "Wrote {n} notebooks of the student edition to {folder}.",
            count,
            folder=folder,
        )
    else:
        said = ngettext(
            "Wrote {n} notebook with its solutions to {folder}.",
            "Wrote {n} notebooks with their solutions to {folder}.",
            count,
            folder=folder,
        )
    print(said)
    if copied.files:
        print(_("Handed out with them: {names}", names=tuple(copied.files)))
    for sentence in _left_out(copied.left_out):
        print(sentence)
    if copied.kept:
        print(_("Already there, and kept as they are: {names}", names=tuple(copied.kept)))


def _left_out(reasons: dict[str, str]) -> Iterator[str]:
    for name, reason in reasons.items():
        yield _("{name}: left out, since {reason}.", name=name, reason=reason)


def _command(*arguments: str | Path) -> str:
    """A command to type. After `make lab`, wordlab is not on the PATH."""
    words = ["wordlab"] if shutil.which("wordlab") else [sys.executable, "-m", "wordlab"]
    words += map(str, arguments)
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
