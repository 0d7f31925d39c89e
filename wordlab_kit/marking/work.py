"""Counting a student's work in steps, with what one line can hide.

`word in words` is one line, whether `words` is a set or a list of thousands. So a step is any of:

- a line of the student's;
- one comparison, look-up, slice or sum of the words and numbers that the check handed in, which
  count such things themselves;
- 8 items that a line copies or makes, as `sorted`, `a | b` and numpy do;
- a character that a regular expression reads.

No clock is read, so a busy machine counts the same.
"""

import inspect
import re
import struct
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from types import FrameType
from typing import Any
from unittest.mock import patch

from ..blame import is_students
from ..watchdog import EndlessLoop, Watchdog

# What a budget counts: every step, or one kind alone. Lines are the quickest to count.
STEPS, LINES, COMPARISONS = "steps", "lines", "comparisons"
_STEP_BYTES = 8 * struct.calcsize("P")
_FEW_BYTES = 16 * _STEP_BYTES  # any line may take so many, for Python's own needs
_LINES_A_WEIGHING = 3
_HERE = globals()

_done = {STEPS: 0, COMPARISONS: 0}  # the steps of other kinds, and the comparisons by < or >


def _counting(method: Callable[..., Any], unit: str = STEPS) -> Any:
    def counted(*args: Any) -> Any:
        _done[unit] += 1
        return method(*args)

    return counted


def _passing_on(method: Callable[..., Any]) -> Any:
    """Like `_counting`, for a method whose result must go on counting."""

    def counted(self: Any, *args: Any) -> Any:
        _done[STEPS] += 1
        result = method(self, *args)
        return result if result is NotImplemented else type(self)(result)

    return counted


class Word(str):
    __slots__ = ()
    __eq__ = _counting(str.__eq__)
    __ne__ = _counting(str.__ne__)
    __hash__ = _counting(str.__hash__)
    __len__ = _counting(str.__len__)
    __lt__ = _counting(str.__lt__, COMPARISONS)
    __gt__ = _counting(str.__gt__, COMPARISONS)
    __le__ = _counting(str.__le__, COMPARISONS)
    __ge__ = _counting(str.__ge__, COMPARISONS)
    __getitem__ = _passing_on(str.__getitem__)
    lower = _passing_on(str.lower)
    strip = _passing_on(str.strip)
    startswith = _counting(str.startswith)
    endswith = _counting(str.endswith)

    def __iter__(self) -> Iterator[str]:
        return map(Word, str.__iter__(self))


class Number(int):
    __lt__ = _counting(int.__lt__, COMPARISONS)
    __gt__ = _counting(int.__gt__, COMPARISONS)
    __le__ = _counting(int.__le__, COMPARISONS)
    __ge__ = _counting(int.__ge__, COMPARISONS)
    __add__ = __radd__ = _passing_on(int.__add__)
    __mul__ = __rmul__ = _passing_on(int.__mul__)


class Budget:
    """The work that some calls may do together, in a `unit`."""

    def __init__(self, allowed: float, unit: str = STEPS) -> None:
        self.allowed, self.unit, self.spent = allowed, unit, 0
        self._words: dict[str, Word] = {}  # equal words stay one object, as they usually are

    def counted(self, value: Any) -> Any:
        """A copy of `value` whose words and whole numbers count what is done with them."""
        if self.unit == LINES:
            return value
        if type(value) is str:
            return self._words.setdefault(value, Word(value))
        if type(value) is int:
            return Number(value)
        if type(value) in (list, tuple, set, frozenset):
            return type(value)(map(self.counted, value))
        if type(value) is dict:
            return {self.counted(key): self.counted(item) for key, item in value.items()}
        if inspect.isfunction(value) or inspect.ismethod(value):
            return lambda *args, **options: self.counted(value(*map(_plain, args), **options))
        return value


def _plain(value: Any) -> Any:
    """What the check's own functions do with a word is not the student's work."""
    return str(value) if type(value) is Word else value


class Meter(Watchdog):
    """A watchdog that charges the work to a `budget`, and also stops the code once that is spent.

    It stops it a moment late. That changes no verdict, since the budget is then overspent anyway.
    """

    def __init__(self, seconds: float, budget: Budget) -> None:
        super().__init__(seconds)
        self._budget = budget
        self._charged = self._work()
        self._bytes_before, self._peak = sys.maxsize, 0  # until the first line

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> Any:
        self._weigh()
        self._charge()
        return super().__exit__(kind, error, trace)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        return None if frame.f_globals is _HERE else Watchdog._on_call(self, frame, event, argument)

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.lines % _LINES_A_WEIGHING == 0:
            self._weigh()
        return Watchdog._on_line(self, frame, event, argument)  # super() would take memory

    def _must_stop(self, frame: FrameType) -> bool:
        """The look at the clocks takes memory, at moments that depend on the machine."""
        before, peak = tracemalloc.get_traced_memory()
        try:
            return super()._must_stop(frame)
        finally:
            kept = tracemalloc.get_traced_memory()[0] - before
            self._bytes_before += kept
            self._peak = max(self._peak, peak) + kept
            tracemalloc.reset_peak()

    def _look(self, calls: list[FrameType]) -> EndlessLoop | None:
        self._charge()
        return EndlessLoop() if self._budget.spent > self._budget.allowed else super()._look(calls)

    def _weigh(self) -> None:
        """Count the memory that the last few lines took, even if they have given it back."""
        now, peak = tracemalloc.get_traced_memory()
        taken = max(peak, self._peak) - self._bytes_before
        if taken > _FEW_BYTES:
            _done[STEPS] += taken // _STEP_BYTES
        self._bytes_before, self._peak = now, 0
        tracemalloc.reset_peak()

    def _work(self) -> int:
        done = _done | {LINES: self.lines}
        return sum(done.values()) if self._budget.unit == STEPS else done[self._budget.unit]

    def _charge(self) -> None:
        work = self._work()
        self._budget.spent += work - self._charged
        self._charged = work


class _Pattern:
    """A compiled regular expression, which counts its own characters and those that it scans."""

    def __init__(self, compiled: re.Pattern[str]) -> None:
        self.compiled = compiled

    def __getattr__(self, name: str) -> Any:
        method = getattr(self.compiled, name)

        def counted(*args: Any, **options: Any) -> Any:
            texts = [] if name.endswith("match") else [a for a in args if isinstance(a, str)]
            _done[STEPS] += sum(map(len, [self.compiled.pattern, *texts]))
            return method(*args, **options)

        return counted if callable(method) else method


_compared = _counting(lambda item: item, COMPARISONS)


def _scanning(builtin: Callable[..., Any]) -> Callable[..., Any]:
    """`builtin`, counting a comparison for each item that it reads: floats count nothing."""

    def counted(*args: Any, **options: Any) -> Any:
        if len(args) == 1 and is_students(sys._getframe(1)):
            args = (map(_compared, args[0]),)  # one at a time, since they may be endless
        return builtin(*args, **options)

    return counted


def counting(unit: str) -> AbstractContextManager[Any]:
    """Let a `Meter` see the work of this `unit` that compiled code does."""
    if unit == COMPARISONS:  # not for steps, where the memory that these take would count too
        scans: dict[str, Any] = {scan.__name__: _scanning(scan) for scan in (min, max, sorted)}
        return patch.multiple("builtins", **scans)
    return _counting_memory_and_patterns() if unit == STEPS else nullcontext()


@contextmanager
def _counting_memory_and_patterns() -> Iterator[None]:
    plain_compile = re._compile  # type: ignore[attr-defined]  # all of `re` goes through it

    def compile_counted(pattern: Any, flags: int) -> Any:
        compiled = plain_compile(getattr(pattern, "compiled", pattern), flags)
        return _Pattern(compiled) if is_students(sys._getframe(2)) else compiled

    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        with patch("re._compile", compile_counted):
            yield
    finally:
        if not was_tracing:
            tracemalloc.stop()
