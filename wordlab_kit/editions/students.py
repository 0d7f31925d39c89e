"""The student edition of a notebook: the same, with the solutions and the outputs taken out.

Whatever nbgrader would clear is cleared. Whatever else looks like a marker is refused.
"""

import re
from collections.abc import Container
from urllib.parse import unquote

from wordlab.errors import BadFile, WordlabError
from wordlab.i18n import _

from .notebooks import (
    CODE_STUBS,
    TEXT_STUBS,
    Cell,
    Notebook,
    fingerprint,
    is_answer,
    is_check,
    text_of,
    with_english_stubs,
)

_REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")  # nbgrader finds them anywhere in a line

_EDGE = r"(?:begins?|starts?|ends?|d[ée]but|fin|in[íi]cio|fim)"
_GAP = r"[\s_:-]*(?:(?:of|the|de|du|des|la|da|do|dos)\s+)*"
_SECRET = (
    r"(?:solu[tcç]\w*|answers?|hidden(?:[\s_-]*tests?)?|mark(?:ing)?[\s_-]*schemes?"
    r"|corrig[ée]s?|r[ée]ponses?|respostas?|gabarito)"
)
_PHRASE = rf"(?i:{_EDGE}{_GAP}{_SECRET}|{_SECRET}{_GAP}{_EDGE})"
_LOOKALIKE = re.compile(
    rf"""
      ^\W* {_PHRASE} (?:\s+\w+)? \W*$                      # alone on its line
    | (?:\#|<!--) [\s=*-]* (?i:{_EDGE}{_GAP}{_SECRET}) \b  # at the start of a comment
    | \# \s* {_PHRASE} \W*$                                # after some code
    | (?:\#|==) \s* BEGIN [\s_-]+ [A-Z]{{3}}               # misspelt, or another tool's
    | \# \s* (?:SOLUTION|HIDDEN) (?:\s+[A-Z]+)* \W*$       # otter-grader's
    """,
    re.VERBOSE,
)


def student_edition(
    notebook: Notebook, name: str = "notebook", stubs: Container[str] = (), language: str = "en"
) -> Notebook:
    """`notebook` with stubs for its solutions, with its checks locked, and with no output.

    An answer cell with no marker is all answer, unless its fingerprint is one of `stubs`.
    """
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        try:
            cells.append(_student_cell(cell, stubs, language))
        except WordlabError as error:
            cause = _("in cell {number}, {fault}", number=number, fault=error)
            raise BadFile(name, cause, _remedy()) from None
    metadata = dict(notebook["metadata"])
    for key in ("widgets", "celltoolbar"):  # the first holds outputs
        metadata.pop(key, None)
    return {**notebook, "cells": cells, "metadata": metadata}


def student_module(code: str, name: str, language: str = "en") -> str:
    """A Python file with stubs for its solutions."""
    try:
        return _cleared(code, _stub("code", language))
    except WordlabError as error:
        raise BadFile(name, str(error), _remedy()) from None


def has_marker(text: str) -> bool:
    return any(f"BEGIN {region}" in text for region in _REGIONS)


def ends_in_stub(code: str) -> bool:
    ending = _stub("code", "en").split()
    return with_english_stubs(code).split()[-len(ending) :] == ending


def _stub(cell_type: str, language: str) -> str:
    if cell_type == "code":
        return f"{CODE_STUBS[language]}\nraise NotImplementedError()\n"
    return f"{TEXT_STUBS[language]}\n"


def _student_cell(cell: Cell, stubs: Container[str], language: str) -> Cell:
    stub = _stub(cell["cell_type"], language)
    text = text_of(cell)
    if is_answer(cell) and "BEGIN SOLUTION" not in text and fingerprint(cell) not in stubs:
        text = stub
    text = _cleared(text, stub).rstrip("\n")

    cell = {**cell, "source": text.splitlines(keepends=True)}
    if cell["cell_type"] == "code":
        cell |= {"outputs": [], "execution_count": None}
    if "attachments" in cell:
        shown = re.findall(r"attachment:([^\n)\"'>]*)", unquote(text))
        names = {name.strip() for name in shown}
        cell["attachments"] = {k: v for k, v in cell["attachments"].items() if k in names}
    if is_answer(cell):
        cell["metadata"] = cell["metadata"] | {"deletable": False}
    if is_check(cell):
        cell["metadata"] = cell["metadata"] | {"deletable": False, "editable": False}
    return cell


def _cleared(text: str, stub: str) -> str:
    lines = text.splitlines(keepends=True)
    for region in _REGIONS:
        lines = _without(lines, region, stub if region == "SOLUTION" else "")
    for line in lines:
        if _LOOKALIKE.search(line.rstrip()):
            raise WordlabError(_("{line!r} looks like a marker, but is not one", line=line.strip()))
    return "".join(lines)


def _without(lines: list[str], region: str, stub: str) -> list[str]:
    """`lines`, with `stub` in the place of each such region."""
    begin, end = f"BEGIN {region}", f"END {region}"
    kept, inside = [], False
    for line in lines:
        if begin in line and not inside:
            inside = True
            indent = line.removesuffix(line.lstrip())
            kept += [indent + stub_line for stub_line in stub.splitlines(keepends=True)]
        elif end in line and begin not in line and inside:
            inside = False
        elif begin in line or end in line:
            raise WordlabError(_("{line!r} is out of place", line=line.strip()))
        elif not inside:
            kept.append(line)
    if inside:
        raise WordlabError(_("{begin} has no {end}", begin=begin, end=end))
    return kept


def _remedy() -> str:
    return _(
        "An answer could be handed out. Write BEGIN and END in pairs, each followed by one of "
        "{regions}, or reword the line",
        regions=_REGIONS,
    )
