"""What a reader calls: `check` an answer, see a project's `marks`, `guard` a cell."""

import os
import pkgutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Self

from .. import watchdog
from ..errors import WordlabError, check_choice, check_int
from . import exercises, projects
from .trial import NotRight, Trial

Test = Callable[[Trial], None]


@dataclass
class Check:
    """A chapter's exercise, or a stage of a `project`, with what its last run `earned`."""

    test: Test
    project: str | None = None
    marks: int = 1
    earned: int = 0
    state: str = "not checked yet"


_CHECKS: dict[str, Check] = {}


def exercise(test: Test) -> Test:
    """Register the check of an exercise, under its function's name."""
    return _register(Check(test))


def stage(*, marks: int) -> Callable[[Test], Test]:
    """Register the check of a stage. Its module is named after the project."""
    return lambda test: _register(Check(test, test.__module__.rpartition(".")[2], marks))


def _register(new: Check) -> Test:
    if _CHECKS.setdefault(new.test.__name__, new).test.__module__ != new.test.__module__:
        raise WordlabError(f"Two exercises are called {new.test.__name__!r}. Rename one.")
    return new.test


def all_checks() -> dict[str, Check]:
    for package in (exercises, projects):
        for module in pkgutil.iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")
    return _CHECKS


def check(name: str, function: Callable[..., Any], *, hidden: bool = False) -> int | None:
    """Try `function` as the answer to the exercise or the stage `name`.

    A wrong answer raises AssertionError with one failing input. A stub prints "not done yet",
    so that the notebook runs on, except under nbgrader, where only an error withholds marks.
    There a stage also returns its marks, since nbgrader reads a cell's value as part marks.
    `hidden=True` draws other cases, from the seed in the environment variable WORDLAB_SEED.
    """
    check_choice("The exercise's name", name, sorted(all_checks()))
    if not callable(function):
        raise WordlabError(f'Pass the function itself, without calling it: check("{name}", {name})')
    this, grading = _CHECKS[name], bool(os.environ.get("NBGRADER_EXECUTION"))
    trial = Trial(name, function, f"hidden {os.environ.get('WORDLAB_SEED', '')}" if hidden else "")
    this.earned, this.state = 0, "not right yet"
    try:
        _run(this.test, trial)
    except NotImplementedError:
        this.state = "not done yet"
        if grading:
            raise NotRight(f"{name}: not done yet") from None
        print(f"{name}: not done yet")
        return None
    this.earned = min(trial.marks or this.marks, this.marks)
    this.state = "done" if this.earned == this.marks else "right, and could earn more"
    verdict = f"correct on all {trial.cases} {'hidden ' if hidden else ''}cases"
    if this.project:
        verdict = f"{this.earned} of {this.marks} marks{' on the hidden cases' if hidden else ''}"
    print(f"{name}: {verdict}", *trial.notes, sep="\n  ")
    return this.earned if grading and this.project else None


def _run(test: Test, trial: Trial) -> None:
    try:
        test(trial)
    except (TypeError, ValueError, LookupError, AttributeError):
        if not trial.cases:
            raise
        trial.expect(False, "That is not the kind of value that the docstring asks for.")


def marks(project: str) -> None:
    """Print what each stage of `project` earned when its check last ran."""
    known = {check.project for check in all_checks().values() if check.project}
    check_choice("The project", project, sorted(known))
    stages = {name: check for name, check in _CHECKS.items() if check.project == project}
    width = max(map(len, stages))
    for name, check in stages.items():
        print(f"{name:{width}}  {check.earned:2} / {check.marks:<2}  {check.state}")
    earned = sum(check.earned for check in stages.values())
    print(f"{'Total':{width}}  {earned:2} / {sum(check.marks for check in stages.values())}")


class guard(watchdog.Watchdog):
    """`with guard():` round your own code stops it if it loops, and lets a stub pass quietly."""

    def __init__(self, *, seconds: int = 10) -> None:
        super().__init__(check_int("seconds", seconds, 1))

    def __enter__(self) -> Self:
        super().__enter__()
        self.trace(sys._getframe(1))
        return self

    def __exit__(self, *raised: Any) -> bool:
        super().__exit__()
        error = raised[1]
        if isinstance(error, watchdog.EndlessLoop):
            raise NotRight(f"{error}\nIf it is only slow, give wl.guard more seconds=.") from None
        if isinstance(error, NotImplementedError):
            print("This cell needs code that is not done yet.")
        return isinstance(error, NotImplementedError)
