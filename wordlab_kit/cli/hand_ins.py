"""What `wordlab mark` and `wordlab league` have in common."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

from wordlab.errors import WordlabError, reason_of
from wordlab.i18n import _

from ..child import MEGABYTES
from .options import Parser


def class_parser(command: str, description: str) -> Parser:
    warning = _(
        "The files are run with all your rights: this guards against accidents, not malice."
    )
    return Parser(command, description, epilog=warning)


def run(parser: Parser, argv: list[str], command: Callable[[argparse.Namespace], int]) -> int:
    """Add the arguments that both take, read them, and run `command`."""
    hand_ins = _("a folder, a zip as Moodle or Canvas gives it, or one file")
    parser.add_argument("hand_ins", type=Path, metavar="HAND-INS", help=hand_ins)
    parser.number("--jobs", _cores(), 1, 1000, help=_("processes at once; all cores by default"))
    memory = _("megabytes that the code in a process may fill ({size})", size=MEGABYTES)
    parser.number("--memory", MEGABYTES, 100, help=memory)
    parser.language(help=_("of the messages; the system's by default"))
    options = parser.read(argv)
    try:
        return command(options)
    except OSError as error:
        if error.filename is None:  # such as a closed pipe
            raise
        message = _("Cannot use {path}: {why}.", path=error.filename, why=reason_of(error))
        raise WordlabError(message) from None


def _cores() -> int:
    """Those that we may use, which on a shared server are fewer than it has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
