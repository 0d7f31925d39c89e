"""The language that a command speaks. It is chosen before its parser is built, for the help."""

import os
import re
from collections.abc import Iterator
from glob import glob
from pathlib import Path

from wordlab import i18n

_FOLDER_COMMANDS = ("lab", "update", "students", "solutions")


def language_of(argv: list[str]) -> str:
    """The first that wordlab speaks of: the one asked for, the course folder's, the system's."""
    for source in (_asked, _of_folders, _of_system):
        for code in source(argv):
            if code in i18n.LANGUAGE_NAMES:
                return code
    return i18n.language


def _asked(argv: list[str]) -> Iterator[str]:
    for key in ("language", "ui", "lang"):
        for before, argument in zip(["", *argv], argv):
            typed, _equals, value = argument.lower().partition("=")
            if before == f"--{key}":
                yield typed
            elif typed in (key, f"--{key}"):
                yield value


def _of_folders(argv: list[str]) -> Iterator[str]:
    """A game may be played anywhere, so it does not search far for a course."""
    command = argv[0] if argv else ""
    names = argv[1:] if command in _FOLDER_COMMANDS else []
    names += ["."] if glob("*.ipynb") else []
    if not names and command not in _FOLDER_COMMANDS:
        return
    from ..editions.finding import named_folder, own_folder  # which the games need not load

    for path in map(os.path.expanduser, names):
        if os.path.isdir(path):
            yield named_folder(Path(path).resolve()).language or ""
    if command in ("lab", "update"):
        yield own_folder(None).language or ""


def _of_system(argv: list[str]) -> list[str]:
    """The variables that gettext reads: the first that is set counts, such as fr_CA.UTF-8."""
    values = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return re.findall(r"(?:^|:)([a-z]+)", next(filter(None, values), ""))
