"""What a student calls, `check` and `marks`, and how a teacher writes an `exercise`."""

import inspect
import os
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from wordlab.arguments import check_choice, check_int
from wordlab.errors import WordlabError
from wordlab.i18n import N_, _, ngettext

from ..blame import count_as_ours
from . import exercises, projects
from .mistakes import no_exit_or_input
from .trial import NotDone, NotRight, TooCostly, Trial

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
    """An exercise, which may be a stage of a `project`, with what its last run `earned`."""

    test: Test
    project: str | None = None
    marks: int = 1
    earned: int = 0
    state: str = ""  # until its check has run


_CHECKS: dict[str, Check] = {}


def exercise(test: Test | None = None, *, marks: int = 1, project: str | None = None) -> Any:
    """Make a function of a `trial` the check of the exercise that has the function's name.

    Write `@exercise` above it, or `@exercise(marks=3)`. `wl.marks(project)` adds up a project.
    """
    check_int("marks", marks, 1)
    if test is None:
        return partial(exercise, marks=marks, project=project)
    if not inspect.isfunction(test):
        raise WordlabError(_("Write @exercise, or @exercise(marks=3), above a function."))
    name, module = test.__name__, test.__module__
    known = _CHECKS if module.startswith(f"{__package__}.") else all_checks()
    if name in known and known[name].test.__module__ != module:
        raise WordlabError(_("Two exercises are called {name!r}. Rename yours.", name=name))
    if module != "__main__":
        count_as_ours(module)
    _CHECKS[name] = Check(test, project, marks)
    return test


def all_checks() -> dict[str, Check]:
    for package in (exercises, projects):
        for module in pkgutil.iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")
    return _CHECKS


def check(name: str, function: Callable[..., Any], *, hidden: bool = False) -> int | None:
    """Try `function` as the answer to the exercise or the stage `name`.

    A wrong answer raises AssertionError with one failing input. A stub prints "not done yet",
    so that the notebook runs on, except under nbgrader, where only an error withholds marks.
    There it also returns a stage's marks, since nbgrader reads a cell's value as part marks.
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
    return result.earned if grading and this.marks > 1 else None


def run_check(name: str, function: Callable[..., Any], seed: str | None = None) -> Result:
    """Try `function` on the visible cases of the check `name`, or on those of a secret `seed`.

    It prints nothing of its own, and remembers nothing.
    """
    this = all_checks()[name]
    trial = Trial(name, function, this.marks, seed, this.test.__module__)
    try:
        _run(this.test, trial)
        earned = _allowing_for_luck(trial)
        if earned < 1:
            trial.fail("\n  ".join(trial.notes))
    except NotDone as stub:
        heading = _("{name}: {note}", name=name, note=_(STUB))
        return Result(0, this.marks, STUB, "\n  ".join([heading, *stub.args]))
    except NotRight as error:
        return Result(0, this.marks, WRONG, str(error))
    lines = [_("{name}: {note}", name=name, note=_verdict(trial, earned)), *trial.notes]
    return Result(earned, this.marks, DONE if earned == this.marks else COSTLY, "\n  ".join(lines))


def _run(test: Test, trial: Trial) -> None:
    try:
        with no_exit_or_input(), suppress(TooCostly):
            test(trial)
    except NotRight:
        raise
    except AssertionError as error:
        trial.expect(False, str(error) or _("That is not the right answer."))
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        if not trial.calls:
            raise
        wrong_kind: str = _("That is not the kind of value that the docstring asks for.")
        if not test.__module__.startswith(__package__):  # the fault may be in a teacher's check
            wrong_kind += f" ({type(error).__name__}: {error})"
        trial.expect(False, wrong_kind)
    if not trial.calls:
        raise WordlabError(_("The check of {name} never calls trial(...).", name=trial.name))


def _allowing_for_luck(trial: Trial) -> int:
    """A near miss on hidden cases keeps the marks that the student saw in their notebook."""
    if not trial.hidden or trial.marks_with_luck == trial.marks:
        return trial.marks
    seen = run_check(trial.name, trial.function).earned
    if seen <= trial.marks:
        return trial.marks
    trial.note(_("That may be bad luck, since it does better on the notebook's own cases."))
    return min(seen, trial.marks_with_luck)


def _verdict(trial: Trial, earned: int) -> str:
    if trial.most > 1 and trial.hidden:
        return ngettext(
            "{earned} of {n} mark on the hidden cases",
            "{earned} of {n} marks on the hidden cases",
            trial.most,
            earned=earned,
        )
    if trial.most > 1:
        return ngettext("{earned} of {n} mark", "{earned} of {n} marks", trial.most, earned=earned)
    cases = trial.cases or trial.calls
    if trial.hidden:
        return ngettext("correct on {n} hidden case", "correct on all {n} hidden cases", cases)
    return ngettext("correct on {n} case", "correct on all {n} cases", cases)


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
