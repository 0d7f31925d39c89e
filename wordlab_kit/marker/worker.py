"""Marking one answer, in a process of its own."""

import json
import math
import random
import sys
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

import wordlab
from wordlab import i18n
from wordlab.errors import WordlabError
from wordlab.i18n import N_, _

from .. import watchdog
from ..child import CRASHED, OUT_OF_MEMORY, OUT_OF_TIME, Child, Ended, Parent
from ..hand_ins.code import Statement
from ..hand_ins.ledger import digest
from ..marking.checks import STUB, WRONG, run_check
from .assignment import load_checks, stand_in_for_copy

WAITING = 10  # the seconds for which a statement or a check may sleep
SYNTAX, NO_MODULE = N_("a mistake of syntax"), N_("it imports what is not installed here")
CHECK_FAILED = N_("the check itself failed on this answer")
_ENDINGS = {
    OUT_OF_TIME: N_("It was stopped: it ran or waited for too long."),
    OUT_OF_MEMORY: N_("It was stopped: it used too much memory."),
    CRASHED: N_("It ended the Python that ran it."),
}


class Rules(NamedTuple):
    """What is the same for the whole class."""

    seed: str
    seconds: int  # of processor time, for a statement or a check
    megabytes: int
    checks_file: Path | None
    version: str


class Job(NamedTuple):
    stage: str
    statements: tuple[Statement, ...]
    language: str
    files: tuple[tuple[str, bytes], ...]  # those beside it, which it may import or read

    def key(self, rules: Rules) -> str:
        """A hash of all that the outcome depends on."""
        files = [(name, digest(content)) for name, content in self.files]
        facts = [self._replace(files=()), files, rules._replace(checks_file=None)]
        return digest(json.dumps(facts).encode())


class Outcome(NamedTuple):
    earned: int
    state: str
    message: str  # for the student, in their language
    doubt: str = ""  # why the teacher should look: an English label, translated when it is shown

    @property
    def is_final(self) -> bool:
        """False if the teacher may mend the cause, and run the command again."""
        return self.doubt not in (NO_MODULE, CHECK_FAILED, CRASHED)


def mark(job: Job, rules: Rules, stop: threading.Event) -> Outcome:
    """The parent's end. A statement that ends the child is left out, and the rest is run again."""
    endings: dict[int, str] = {}  # by the place of the statement. The check comes after the last
    while True:
        at = None
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            closing(Child(__name__, rules.megabytes, scratch)) as child,
        ):
            child.send((job, rules, endings))
            try:
                while not isinstance(news := child.receive(rules.seconds, WAITING, stop), Outcome):
                    at = news
                return news
            except Ended as ended:
                if at is None or at in endings:
                    message = _("A process could not start. Is there memory to spare?")
                    raise WordlabError(message) from None
                endings[at] = str(ended)


def serve(parent: Parent) -> None:
    """The child's end. It reports before each step, so that the parent knows what was running."""
    job, rules, endings = parent.receive()
    i18n.language = job.language
    if rules.checks_file:
        load_checks(rules.checks_file)
        stand_in_for_copy(rules.checks_file, dict(job.files))
    names = _prepared(job, rules.seed)
    failures = []
    for at, statement in enumerate(job.statements):
        parent.send(at)
        with i18n.speaking(job.language):
            failures.append(_run(statement, names, endings.get(at)))

    at = len(job.statements)
    if at in endings:
        outcome = Outcome(0, WRONG, _(_ENDINGS[endings[at]]), endings[at])
    else:
        # The notebook's own cases come first, since the student can see such a failure again.
        parent.send(at)
        outcome = _checked(job.stage, names.get(job.stage), None)
        if outcome.earned:
            parent.send(at)
            outcome = _checked(job.stage, names[job.stage], rules.seed)
    for failure in filter(None, failures if not outcome.earned else []):
        message = f"{outcome.message}\n{failure.message}".strip()
        outcome = outcome._replace(message=message, doubt=outcome.doubt or failure.doubt)
    parent.send(outcome)


def _prepared(job: Job, seed: str) -> dict[str, Any]:
    """A notebook's empty namespace, in a folder with the student's other files."""
    here = Path.cwd()
    for name, content in job.files:
        with suppress(OSError, ValueError):
            if (path := (here / name).resolve()).is_relative_to(here.resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
    sys.path.append(str(here))
    for name in ("check", "marks", "live", "play", "replay", "explore"):
        setattr(wordlab, name, lambda *args, **options: None)
    # The parent knows a wait from a busy machine, and the watchdog does not.
    watchdog._MOST_WAITING = math.inf  # type: ignore[assignment]
    random.seed(seed)  # an answer that draws on chance gets the same mark each time
    np.random.seed(random.getrandbits(32))
    sys.modules["__main__"] = ModuleType("__main__")
    return vars(sys.modules["__main__"])


def _run(statement: Statement, names: dict[str, Any], ending: str | None) -> Outcome | None:
    """Run it, and return what went wrong."""
    failed = _("This failed: {place}, line {line}.", place=statement.place, line=statement.line)
    if statement.error:
        return Outcome(0, WRONG, statement.error, SYNTAX)
    if ending:
        return Outcome(0, WRONG, f"{failed} {_(_ENDINGS[ending])}", ending)
    try:
        statement.run(names)
    except NotImplementedError:
        pass
    except BaseException as error:  # sys.exit() too
        doubt = NO_MODULE if isinstance(error, ImportError) else ""
        return Outcome(0, WRONG, f"{failed} {watchdog.explain(error)[:2000]}", doubt)
    return None


def _checked(stage: str, answer: Any, seed: str | None) -> Outcome:
    if not callable(answer):
        return Outcome(0, WRONG, _("No function or class called {name} was made.", name=stage))
    try:
        result = run_check(stage, answer, seed)
    except (SystemExit, KeyboardInterrupt) as error:
        return Outcome(0, WRONG, watchdog.explain(error))
    except Exception as error:
        return Outcome(0, WRONG, watchdog.explain(error)[:2000], CHECK_FAILED)
    message = result.message[:5000]
    if seed is not None and result.state in (WRONG, STUB):
        message = _("It passes the notebook's cases, but not these others.") + f"\n{message}"
    doubt = NO_MODULE if not result.earned and "ModuleNotFoundError" in message else ""
    return Outcome(result.earned, result.state, message, doubt)
