"""One run of a check: it calls the student's function, and words what is wrong with the answers."""

import copy
import math
import random
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from wordlab.i18n import _, ngettext

from .. import watchdog
from .borrowing import Loans, full_name
from .mistakes import brief, stub_advice
from .work import LINES, STEPS, Budget, Meter, counting

_SLOWEST_STEPS = 50_000  # a second. A budget brings so much time that it runs out first
_GROWTH = 2.5  # how many times as much work a large input may take, for its size: a logarithm fits


class NotRight(AssertionError):
    """A wrong answer."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback, which would be mostly the check's code."""
        return str(self).splitlines()


class NotDone(Exception):
    """A stub. Its arguments are lines of advice."""


class TooCostly(Exception):
    """A right answer has overspent. That ends the check, with the marks that were awarded."""


class _Overspent(Exception):
    """Its argument says how, if it was not by the count of steps."""


class Trial:
    """The student's function, as a check sees it: call it, then `expect` things of the answer.

    `rng` is fixed, unless the cases are `hidden`. `lines` is how many of the student's lines the
    last call ran.
    """

    def __init__(
        self, name: str, function: Callable[..., Any], marks: int, seed: str | None, module: str
    ) -> None:
        self.name, self.function = name, function
        self.hidden = seed is not None
        self.rng = random.Random(f"{name} hidden {seed}" if self.hidden else f"{name} ")
        self.seconds: float = watchdog.SECONDS
        self.cases = self.calls = self.lines = 0
        self.notes: list[str] = []
        self.most = self.marks = self.marks_with_luck = marks
        self.loans = Loans(module)
        self._borrowed: str | None = None
        self._budget: Budget | None = None
        self._last_call: tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]
        self._last_call = (function, (), {})
        self._answer: Any = None
        self._yielded: list[Any] = []  # the last value, if the answer was a generator
        self._answered: set[str] = set()  # the functions that have returned more than None

    # Calling the student's code

    def __call__(self, *args: Any, **options: Any) -> Any:
        self.cases += 1
        # Copies, so that a function which changes its arguments cannot change the verdict.
        return self._answer_of(self.function, args, options, _copied)

    def call(self, function: Callable[..., Any], *args: Any, **options: Any) -> Any:
        """Run other code of the student's, such as a function that they returned."""
        return self._answer_of(function, args, options, lambda value: value)

    def method(self, thing: Any, name: str, *args: Any, **options: Any) -> Any:
        """Call the method `name` of an object of the student's."""
        if not callable(method := getattr(thing, name, None)):
            if callable(getattr(type(thing), name, None)):
                hides = _(
                    "`self.{name} = …` hides the method `{name}`. Rename that attribute.", name=name
                )
                self.fail(hides)
            self.fail(_("It has no method called `{name}`.", name=name))
        return self.call(method, *args, **options)

    def extra(self, count: int) -> range:
        """So many more cases if they are hidden, and else none: `for _case in trial.extra(20)`."""
        return range(count if self.hidden else 0)

    # Verdicts

    def expect(self, holds: object, complaint: str) -> None:
        """Fail on the last call unless `holds`. Say what is wrong, not what the answer is."""
        if not holds:
            self.fail("\n  ".join([complaint, self._shown(), *self._outcome()]))

    def fail(self, complaint: str) -> NoReturn:
        raise NotRight(_("{name}: not right yet.", name=self.name) + f" {complaint}") from None

    def note(self, text: str) -> None:
        """Something to print with the verdict."""
        self.notes.append(text)

    def award(self, marks: int, advice: str = "", *, with_luck: int = 0) -> None:
        """Give at most `marks`, and say what more would take.

        `with_luck` is what a measure that depends on the draw might have given on a kinder one.
        Hidden cases give that much too, if the notebook's own cases do.
        """
        if advice:
            self.note(advice)
        self.marks = min(self.marks, marks)
        self.marks_with_luck = min(self.marks_with_luck, max(marks, with_luck))

    # What may be used

    def forbid(self, *libraries: Any, advice: str = "") -> None:
        """From now on, fail if the answer uses a module, a class or a function, or one so named."""
        self.loans.forbid(libraries, advice)

    def allow(self, *libraries: Any) -> None:
        """Lift the usual ban on some of the solvers, or on a helper in the check's own file."""
        self.loans.allowed.update(map(full_name, libraries))

    # Work

    @contextmanager
    def limit_work(
        self, steps: float, advice: str, *, marks: int = 1, unit: str = STEPS
    ) -> Iterator[Budget]:
        """If the calls in this block take over so many `steps`, end the check with part `marks`.

        Those marks are for the cases before it, so put small ones first. See `work` for the steps.
        """
        marks = marks if self.calls else 0
        self._budget = Budget(steps, unit)
        try:
            with counting(unit):
                yield self._budget
        except _Overspent as overspent:
            right = _("It is right on small cases, but does too much work on large ones.")
            self.award(min(marks, self.most - 1), right if marks else _("It does too much work."))
            self.notes += [str(overspent) or _over(self._budget), advice, self._shown(most=40)]
            raise TooCostly from None
        finally:
            self._budget = None

    def limit_growth(
        self, run: Callable[[int], object], small: int, large: int, advice: str, **options: Any
    ) -> None:
        """Like `limit_work`, if `run(size)` takes far more work for its size when it is large.

        That holds answers of every style to the same standard, however many lines they spend.
        """
        with self.limit_work(math.inf, advice, **options) as first:
            run(small)
        allowed = round(_GROWTH * max(first.spent, small) * large / small)
        with self.limit_work(allowed, advice, **options):
            run(large)

    # Under the watchdog

    def _answer_of(
        self,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        options: dict[str, Any],
        copied: Callable[[Any], Any],
    ) -> Any:
        self.calls += 1
        self._last_call, self._yielded, self.lines = (function, args, options), [], 0
        self.loans.before_call(function, [*args, *options.values()])
        args, options = tuple(map(copied, args)), {k: copied(v) for k, v in options.items()}
        if self._budget:
            args = self._budget.counted(args)
            options = {key: self._budget.counted(value) for key, value in options.items()}
        self._answer = answer = self._watched(lambda: function(*args, **options))
        if answer is not None:
            self._answered.add(self._called())
        return self._stepped(answer) if isinstance(answer, Iterator) else answer

    def _watched(self, action: Callable[[], Any]) -> Any:
        budget, watch = self._budget, watchdog.Watchdog(self.seconds)
        if budget:
            more_time = 0 if budget.allowed == math.inf else budget.allowed / _SLOWEST_STEPS
            watch = Meter(self.seconds + more_time, budget)
        try:
            with watch:
                answer = action()
        except (Exception, SystemExit, watchdog.EndlessLoop) as error:
            self._review(watch)
            self._blame(error)
        self._review(watch)
        return answer

    def _review(self, watch: watchdog.Watchdog) -> None:
        self.lines += watch.lines
        self._borrowed = self._borrowed or self.loans.borrowed(watch)
        if library := self._borrowed:
            advice = self.loans.forbidden.get(library)
            self.fail(advice or _("Write it yourself, without {library}.", library=library))
        if self._budget and self._budget.spent > self._budget.allowed:
            raise _Overspent

    def _blame(self, error: BaseException) -> NoReturn:
        if isinstance(error, NotImplementedError):
            advice = stub_advice(error, self.name)
            if advice is not None:
                raise NotDone(*advice)
        if self._budget and isinstance(error, watchdog.EndlessLoop | RecursionError | MemoryError):
            raise _Overspent(watchdog.explain(error))
        if isinstance(error, SystemExit):
            error.args = (_("exit() would end Python itself. To leave a function, use `return`."),)
        self.fail(f"{watchdog.explain(error)}\n  {_('during {call}', call=self._shown())}")

    def _stepped(self, iterator: Iterator[Any]) -> Generator[Any, None, Any]:
        """A generator's code runs only when it is asked for a value, so that is watched too."""
        for _step in range(100_000):
            ended, value = self._watched(lambda: _advance(iterator))
            self._answer = value if ended else None
            if ended:
                return value
            self._yielded = [value]
            yield value
        self.fail(_("It goes on yielding values without end.") + f"\n  {self._shown()}")

    # The last call, in words

    def _called(self) -> str:
        function = self._last_call[0]
        return self.name if function is self.function else getattr(function, "__name__", self.name)

    def _shown(self, most: int = 300) -> str:
        _function, args, options = self._last_call
        shown = [brief(value, most) for value in args]
        shown += [f"{key}={brief(value, most)}" for key, value in options.items()]
        return f"{self._called()}({', '.join(shown)})"

    def _outcome(self) -> list[str]:
        lines: list[str] = [
            _("last yielded {value}", value=brief(value)) for value in self._yielded
        ]
        if self._answer is not None or not lines:
            lines.append(_("returned {answer}", answer=brief(self._answer)))
        docstring = self._last_call[0].__doc__ or ""
        may_be_none = self._called() in self._answered and "None" in docstring
        if self._answer is None and not self._yielded and not may_be_none:
            lines.append(_("Is a `return` missing?"))
        return lines


def _over(budget: Budget) -> str:
    n = int(budget.allowed)
    if budget.unit == STEPS:
        return ngettext(
            "It took over {n:,} step: lines run, words compared or looked up, and items copied.",
            "It took over {n:,} steps: lines run, words compared or looked up, and items copied.",
            n,
        )
    if budget.unit == LINES:
        return ngettext("It ran over {n:,} line.", "It ran over {n:,} lines.", n)
    return ngettext("It made over {n:,} comparison.", "It made over {n:,} comparisons.", n)


def _advance(iterator: Iterator[Any]) -> tuple[bool, Any]:
    try:
        return False, next(iterator)
    except StopIteration as end:
        return True, end.value


def _copied(value: Any) -> Any:
    plain = isinstance(value, list | dict | set) or type(value).__module__ == "numpy"
    return copy.deepcopy(value) if plain else value
