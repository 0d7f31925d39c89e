"""`wordlab update`."""

import os
from collections.abc import Iterator
from pathlib import Path

from wordlab.errors import WordlabError
from wordlab.i18n import _

from ..editions import updates
from ..editions.finding import is_master, named_folder, own_folder, unwrapped
from ..editions.folders import SOLUTIONS, Folder
from ..editions.handouts import read_handout
from ..editions.origins import course_names
from .course import add_folder, add_source, command_line, left_out
from .options import Parser


def update(argv: list[str]) -> int:
    parser = Parser(
        "update",
        _(
            "Take the new version of each notebook. Your answers and cells are carried into it, "
            "and your old file is kept beside it. Close JupyterLab first."
        ),
    )
    add_folder(parser, _("by default, the one that wordlab lab opens"), nargs="?")
    add_source(parser, _("your teacher's new hand-out: a notebook, or a folder"))
    parser.language(help=_("of the messages; the folder's by default"))
    args = parser.read(argv)
    folder = named_folder(args.folder) if args.folder else own_folder(None)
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
    elif is_master(folder.path):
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
    yield from left_out(handout.left_out)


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
        command = command_line("students" if folder.students else "solutions", folder.path)
        print(
            _("The course also has {names}. To add them: {command}", names=lacking, command=command)
        )
