"""`wordlab students` and `wordlab solutions`, and what `lab` and `update` share with them."""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from wordlab.errors import WordlabError
from wordlab.i18n import _, ngettext

from ..editions.folders import Copied, Folder, copy_course, first_solution, hand_out
from .options import Parser


def students(argv: list[str]) -> int:
    parser = Parser(
        "students",
        _(
            "Write the course into DIR with stubs for the solutions and with no outputs. "
            "Notebooks that are there already are kept."
        ),
    )
    add_folder(parser, _("the folder to hand out"))
    add_language(parser)
    add_source(parser, _("your own notebook, or a folder of them, with nbgrader's markers"))
    args = parser.read(argv)
    folder = Folder(args.folder)
    language = language_for(folder, args.language)
    if solution := first_solution(folder.path):
        raise WordlabError(
            _("{path} holds solutions. Choose another folder to hand out.", path=solution)
        )
    if args.source:
        copied = hand_out(args.source, folder.path, args.language)
    else:
        copied = copy_course(folder.path, students=True, language=language)
    report(copied, folder.path)
    if args.source and copied.kept:
        command = command_line("update", folder.path, "--from", args.source)
        print(_("To bring those up to date: {command}", command=command))
    return 0


def solutions(argv: list[str]) -> int:
    parser = Parser(
        "solutions",
        _("Write the worked edition into DIR. Notebooks that are there already are kept."),
    )
    add_folder(parser, _("a folder that students do not get"))
    add_language(parser)
    args = parser.read(argv)
    folder = Folder(args.folder)
    language = language_for(folder, args.language)
    if folder.holds_course and folder.students:
        raise WordlabError(
            _(
                "{folder} holds the student edition. Choose another folder, or add the "
                "solutions beside your work: {command}",
                folder=folder.path,
                command=command_line("lab", folder.path, "--solutions"),
            )
        )
    report(copy_course(folder.path, language=language), folder.path, students=False)
    return 0


def _path(name: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(name)))


def add_folder(parser: argparse.ArgumentParser, help: str, nargs: str | None = None) -> None:
    parser.add_argument("folder", metavar="DIR", nargs=nargs, type=_path, help=help)


def add_source(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("--from", dest="source", metavar="PATH", type=_path, help=help)


def add_language(parser: Parser) -> None:
    parser.language(help=_("of a new copy; en by default"))


def language_for(folder: Folder, asked: str | None) -> str:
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


def report(copied: Copied, folder: Path, students: bool = True) -> None:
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
    for sentence in left_out(copied.left_out):
        print(sentence)
    if copied.kept:
        print(_("Already there, and kept as they are: {names}", names=tuple(copied.kept)))


def left_out(reasons: dict[str, str]) -> Iterator[str]:
    for name, reason in reasons.items():
        yield _("{name}: left out, since {reason}.", name=name, reason=reason)


def command_line(*arguments: str | Path) -> str:
    """A command to type. After `make lab`, wordlab is not on the PATH."""
    words = ["wordlab"] if shutil.which("wordlab") else [sys.executable, "-m", "wordlab"]
    words += map(str, arguments)
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
