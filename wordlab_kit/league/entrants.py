"""The bots that a class has handed in: one for each student."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from wordlab.errors import WordlabError
from wordlab.i18n import _

from ..hand_ins.archives import File
from ..hand_ins.code import Statement, code_cells, notebook_of, statements
from ..hand_ins.students import HandIn, full_name
from .submissions import BOT_NAMES, Submission, no_bot

_NAMES_A_BOT = re.compile(rf"\b({'|'.join(BOT_NAMES)})\b")
_MARK = re.compile(r"\s*(%%.*\s*)?# league[ \t]*(\n|$)")
_STARS = "Altair Antares Atria Capella Castor Deneb Electra Mira Mizar Rigel Sirius Spica Vega"


class Entrant(NamedTuple):
    id: str  # the platform's
    submission: Submission
    note: str = ""  # for the teacher


def entrants_of(hand_ins: list[HandIn], taken: list[str], saved: set[str]) -> dict[str, Entrant]:
    """Each is named after its student. Where names would clash, they get the id or the file too.

    `saved` has the names in the saved games. A file that has played under its path goes on so.
    """
    uses = Counter([*taken, *(hand_in.student.name for hand_in in hand_ins)])
    entrants: dict[str, Entrant] = {}
    for hand_in in hand_ins:
        student, files = hand_in.student, list(hand_in.files.values())
        if apart := [file for file in files if file.path in saved]:
            entrants |= {file.path: _entrant(student.id, [file]) for file in apart}
        else:
            entrant = _entrant(student.id, files)
            name = student.name if uses[student.name] == 1 else full_name(student)
            entrants[entrant.submission.file if name in [*taken, *entrants] else name] = entrant
    return entrants


def pseudonyms(names: Iterable[str], secret: str) -> dict[str, str]:
    """Such as "Vega 417". A student keeps theirs when others hand in late."""
    stars, found = _STARS.split(), {}
    for name in names:
        number = int(hashlib.sha256(f"{secret} {name}".encode()).hexdigest(), 16)
        while (chosen := f"{stars[number % len(stars)]} {100 + number % 900}") in found:
            number += 1
        found[chosen] = name
    return {name: chosen for chosen, name in found.items()}


def _entrant(number: str, files: list[File]) -> Entrant:
    files = [file for file in files if file.is_code] or files
    found = {file: _submission(file) for file in files}

    def merit(file: File) -> tuple[Any, ...]:
        """A file that works, is the student's own, is finished, and is the latest copy."""
        code = "\n".join(statement.source for statement in found[file].statements)
        copy = re.search(r"[(-](\d{1,2})\)?\.\w+$", file.path)
        own, stubs = b"BEGIN SOLUTION" not in file.content, code.count("NotImplementedError")
        return not found[file].problem, own, -stubs, int(copy[1]) if copy else 0, file.path

    chosen = found[max(files, key=merit)]
    note = ""
    if sum(not submission.problem for submission in found.values()) > 1:
        note = _("Several files hold a bot. This one plays: {file}", file=chosen.file)
    return Entrant(number, chosen, note)


def _submission(file: File) -> Submission:
    try:
        return Submission(file.path, file.content, _league_code(file))
    except WordlabError as error:
        return Submission(file.path, file.content, problem=str(error))


def _league_code(file: File) -> list[Statement]:
    """The whole of a Python file, or the cells of a notebook that are marked for the league."""
    if not file.is_code:
        raise WordlabError(file.problem or _("There is no notebook or .py file."))
    cells = code_cells(notebook_of(file), file.path)
    marked = [(place, cell) for place, cell in cells if not file.is_notebook or _is_marked(cell)]
    if not marked:
        raise WordlabError(_('No cell has the tag "league". Start the bot\'s cells with # league.'))
    found = [part for place, cell in marked for part in statements(cell["source"], place)]
    for statement in found:
        if statement.error:
            raise WordlabError(statement.error)
    if not any(_NAMES_A_BOT.search(statement.source) for statement in found):  # so run nothing
        raise WordlabError(no_bot())
    return found


def _is_marked(cell: dict[str, Any]) -> bool:
    tags = cell["metadata"].get("tags")
    return bool(_MARK.match(cell["source"])) or (isinstance(tags, list) and "league" in tags)
