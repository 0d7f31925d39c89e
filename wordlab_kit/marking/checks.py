"""What a student calls: `check` an answer, and see a project's `marks`."""

import os
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple

from wordlab.arguments import check_choice
from wordlab.errors import WordlabError
from wordlab.i18n import N_, _

from . import exercises, projects
from .trial import NotRight, Trial

Test = Callable[[Trial], None]
DONE, COSTLY = N_("done"), N_("right, and could earn more")
WRONG, STUB = N_("not right yet"), N_("not done yet")


class Result(NamedTuple):
    """What one answer earned on one run of its check."""

    earned: int
    marks: int  # the most that it could earn
    state: str  # DONE, COSTLY, WRONG or STUB
    message: str  # for the student, in the current language


@dataclass
class Check:
    """A chapter's exercise, or a stage of a `project`, with what its last run `earned`."""

    test: Test
    project: str | None = None
    marks: int = 1
    earned: int = 0
    state: str = ""  # until its check has run


_CHECKS: dict[str, Check] = {}


def exercise(test: Test) -> Test:
    """Register the check of an exercise, under its function's name."""
    return _register(Check(test))


def stage(*, marks: int) -> Callable[[Test], Test]:
    """Register the check of a stage. Its module is named after the project."""
    return lambda test: _register(Check(test, test.__module__.rpartition(".")[2], marks))


def _register(new: Check) -> Test:
    if _CHECKS.setdefault(new.test.__name__, new).test.__module__ != new.test.__module__:
        raise WordlabError(
            _("Two exercises are called {name!r}. Rename one.", name=new.test.__name__)
        )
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
    check_choice(_("The exercise's name"), name, sorted(all_checks()))
    if not callable(function):
        raise WordlabError(
            _('Pass the function itself, without calling it: check("{name}", {name})', name=name)
        )
    this, grading = _CHECKS[name], bool(os.environ.get("NBGRADER_EXECUTION"))
    this.earned, this.state = 0, _(WRONG)  # in case it is interrupted
    result = run_check(name, function, os.environ.get("WORDLAB_SEED", "") if hidden else None)
    this.earned, this.state = result.earned, _(result.state)
    if result.state == WRONG or (result.state == STUB and grading):
        raise NotRight(result.message)
    print(result.message)
    return result.earned if grading and this.project else None


def run_check(name: str, function: Callable[..., Any], seed: str | None = None) -> Result:
    """Try `function` on the visible cases of the check `name`, or on those of a secret `seed`.

    It prints nothing of its own, and remembers nothing.
    """
    this, hidden = all_checks()[name], seed is not None
    trial = Trial(name, function, f"hidden {seed}" if hidden else "")
    try:
        _run(this.test, trial)
    except NotImplementedError:
        return Result(0, this.marks, STUB, f"{name}: {_(STUB)}")
    except NotRight as error:
        return Result(0, this.marks, WRONG, str(error))
    earned = min(trial.marks or this.marks, this.marks)
    lines = [f"{name}: {_verdict(this, earned, trial.cases, hidden)}", *trial.notes]
    return Result(earned, this.marks, DONE if earned == this.marks else COSTLY, "\n  ".join(lines))


def _verdict(this: Check, earned: int, cases: int, hidden: bool) -> str:
    if this.project and hidden:
        return _("{earned} of {most} marks on the hidden cases", earned=earned, most=this.marks)
    if this.project:
        return _("{earned} of {most} marks", earned=earned, most=this.marks)
    if hidden:
        return _("correct on all {cases} hidden cases", cases=cases)
    return _("correct on all {cases} cases", cases=cases)


def _run(test: Test, trial: Trial) -> None:
    try:
        test(trial)
    except (TypeError, ValueError, LookupError, AttributeError):
        if not trial.cases:
            raise
        trial.expect(False, _("That is not the kind of value that the docstring asks for."))


def marks(project: str) -> None:
    """Print what each stage of `project` earned when its check last ran."""
    known = {check.project for check in all_checks().values() if check.project}
    check_choice(_("The project"), project, sorted(known))
    stages = {name: check for name, check in _CHECKS.items() if check.project == project}
    width = max(map(len, stages))
    for name, check in stages.items():
        state = check.state or _("not checked yet")
        print(f"{name:{width}}  {check.earned:2} / {check.marks:<2}  {state}")
    earned = sum(check.earned for check in stages.values())
    most = sum(check.marks for check in stages.values())
    print(_("Total").ljust(width), f" {earned:2} / {most}")
