"""Telling a student's code from a library's, and quoting the line at fault."""

import linecache
import sys
from functools import cache
from types import FrameType

from wordlab.i18n import _

_OURS = {"wordlab", "wordlab_kit"}


def is_students(frame: FrameType) -> bool:
    return not _is_library(frame.f_globals.get("__name__"), frame.f_code.co_filename)


def count_as_ours(module: str) -> None:
    """A teacher's file of checks lies among the student's files, and is not their code."""
    _OURS.add(module)
    _is_library.cache_clear()


def place(frame: FrameType, line: int) -> str:
    """The function, the number and the code of a line, indented."""
    name, code = frame.f_code.co_name, linecache.getline(frame.f_code.co_filename, line).strip()
    if name == "<module>":
        return "  " + _("in the cell, line {line}: {code}", line=line, code=code)
    return "  " + _("in {function}, line {line}: {code}", function=name, line=line, code=code)


def loop_line(frame: FrameType) -> int:
    """The outermost `while` round the line that is running, or else that line."""
    running = frame.f_lineno or frame.f_code.co_firstlineno  # some instructions have no line
    found, indent = running, sys.maxsize
    for number in range(running, frame.f_code.co_firstlineno - 1, -1):
        line = linecache.getline(frame.f_code.co_filename, number)
        code = line.lstrip()
        if code and not code.startswith("#") and len(line) - len(code) < indent:
            indent = len(line) - len(code)
            if code.startswith("while "):
                found = number
    return found


@cache
def _is_library(module: str | None, file: str) -> bool:
    package = str(module).partition(".")[0]
    installed = "site-packages" in file or "dist-packages" in file
    generated = package.startswith("namedtuple_")  # the constructor of a NamedTuple
    ours = package in _OURS or module in _OURS
    return installed or generated or ours or package in sys.stdlib_module_names
