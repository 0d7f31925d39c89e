"""One student's script: the answers found in their files, and the marks that these earn."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from wordlab.errors import WordlabError
from wordlab.i18n import LANGUAGE_NAMES, _, speaking

from ..editions.origins import course_names, origin_of
from ..hand_ins.archives import File
from ..hand_ins.code import code_cells, notebook_of, statements
from ..hand_ins.students import HandIn
from ..marking.checks import STUB
from .answers import Answer, Program
from .assignment import Assignment
from .worker import CHECK_FAILED, Job, Outcome

MOST_VERSIONS = 6  # of one answer, that are tried
_LANGUAGE = re.compile(rf"""(?:use_language\(|LANGUAGE = )["']({"|".join(LANGUAGE_NAMES)})["']""")


class Version(NamedTuple):
    """One definition of an answer."""

    source: str
    job: Job


class _Work(NamedTuple):
    """A file that holds answers."""

    name: str
    language: str
    versions: dict[str, list[Version]]
    is_worked: bool  # it has the markers of the worked edition
    is_other: bool  # it is another notebook of the course


@dataclass
class Script:
    hand_in: HandIn
    language: str
    versions: dict[str, list[Version]] = field(default_factory=dict)  # none, if there is no answer
    unread: dict[str, File] = field(default_factory=dict)
    review: list[str] = field(default_factory=list)  # for the teacher
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)  # of the answers that counted

    @property
    def total(self) -> int | None:
        """None if a person must give the mark. A 0 is never for want of reading."""
        total = sum(outcome.earned for outcome in self.outcomes.values())
        undecided = any(outcome.doubt == CHECK_FAILED for outcome in self.outcomes.values())
        return None if undecided or not self.outcomes or (self.unread and not total) else total

    def earned(self, stage: str) -> int | None:
        """With no total, a 0 may only mean that the answer was not read."""
        earned = self.outcomes[stage].earned if self.outcomes else None
        return earned if earned or self.total is not None else None

    def problems(self) -> list[str]:
        """Why some or all of it cannot be marked, in the current language."""
        found: list[str] = [
            _("{name}: {note}", name=name, note=_why_unread(file))
            for name, file in self.unread.items()
        ]
        if not (self.versions or self.unread):
            names = tuple(self.hand_in.files)[:5]
            found.append(_("None of this assignment's answers is in {files}.", files=names))
        return found

    def settle(self, outcomes: Mapping[Job, Outcome]) -> None:
        """Keep the best version of each answer."""
        for stage, versions in self.versions.items():
            if not versions:
                with speaking(self.language):
                    self.outcomes[stage] = Outcome(0, STUB, _missing(stage))
                self.review.append(_missing(stage))
                continue
            tried = [v for v in versions if outcomes[v.job].state != STUB] or versions
            best = max(tried, key=lambda version: outcomes[version.job].earned)
            self.outcomes[stage] = outcome = outcomes[best.job]
            if outcome.state != STUB:
                self.sources[stage] = best.source
            if outcome.doubt:
                self.review.append(f"{stage}: {_(outcome.doubt)}.")
            if any(outcomes[version.job].earned < outcome.earned for version in tried):
                self.review.append(_("{name} has several versions. The best counts.", name=stage))


def read_script(hand_in: HandIn, assignment: Assignment, language: str) -> Script:
    """`language` is for a student whose files do not show theirs."""
    script, works = Script(hand_in, language), []
    for name, file in hand_in.files.items():
        if file.is_code or name.lower().endswith(".zip"):
            try:
                works.append(_work(name, hand_in, assignment, language))
            except WordlabError:
                script.unread[name] = file
    works = [work for work in works if any(work.versions.values())]
    # A zipped course folder has other notebooks, and may have the worked edition too.
    works = [work for work in works if not work.is_other] or works
    if worked := tuple(work.name for work in works if work.is_worked):
        script.review.append(_("{files} has the markers of the worked edition.", files=worked))
    works = [work for work in works if not work.is_worked] or works

    if len(works) > 1:
        names = tuple(work.name for work in works)
        script.review.append(_("Several files: {files}. Each best answer counts.", files=names))
    if works:
        script.language = works[0].language
        for stage in assignment.marks:
            found = [version for work in works for version in work.versions[stage]]
            script.versions[stage] = found[:MOST_VERSIONS]
            if len(found) > MOST_VERSIONS:
                script.review.append(_("{name} has too many versions to try all.", name=stage))
    if hand_in.is_late:
        script.review.append(_("Handed in late."))
    script.review += script.problems()
    return script


def _work(name: str, hand_in: HandIn, assignment: Assignment, language: str) -> _Work:
    path, notebook = PurePosixPath(name), notebook_of(hand_in.files[name])
    origin = origin_of(notebook, path.name)
    language = origin.language if origin else _language_in(notebook) or language
    with speaking(language):
        cells = list(code_cells(notebook, path.name))
        program = Program([s for place, cell in cells for s in statements(cell["source"], place)])
    beside = tuple(
        (PurePosixPath(other).relative_to(path.parent).as_posix(), file.content)
        for other, file in hand_in.files.items()
        if other != name and not file.is_notebook and path.parent in PurePosixPath(other).parents
    )

    def version(stage: str, answer: Answer) -> Version:
        return Version(answer.definition.source, Job(stage, answer.needed, language, beside))

    versions = {
        stage: [version(stage, answer) for answer in program.answers(stage, assignment.marks)]
        for stage in assignment.marks
    }
    is_worked = any("BEGIN SOLUTION" in cell["source"] for _place, cell in cells)
    others = {other for other in course_names() if PurePosixPath(other).stem != assignment.name}
    is_other = origin is not None and origin.name in others
    return _Work(name, language, versions, is_worked, is_other)


def _language_in(notebook: dict[str, Any]) -> str | None:
    found = _LANGUAGE.search("\n".join(cell["source"] for cell in notebook["cells"]))
    return found[1] if found else None


def _why_unread(file: File) -> str:
    try:
        notebook_of(file)
    except WordlabError as error:
        return str(error)
    return ""


def _missing(stage: str) -> str:
    return _("Nothing is called {name}.", name=stage)
