"""Runs a student's code so that an endless loop is stopped, and says where things went wrong.

Python calls a trace function before each line that it runs, which is how debuggers work. Ours
looks at the clock. That needs no signal, thread or process, so it suits Windows and browsers too.
"""

import linecache
import sys
import time
import traceback
from functools import cache
from types import CodeType, FrameType
from typing import Any, Self

from wordlab.i18n import _

SECONDS = 5  # of processor time, so that a busy machine stops no correct program
_OURS = ("wordlab", "wordlab_kit")
_MOST_WAITING = 6  # a program that sleeps is stopped after this many times as long


class EndlessLoop(BaseException):
    """The code ran for too long. Like KeyboardInterrupt, it gets past `except Exception`."""

    def __init__(self, message: str, watchdog: "Watchdog") -> None:
        super().__init__(message)
        self._watchdog = watchdog

    def __del__(self) -> None:
        """A bare `except:` has swallowed this error, and Python has stopped tracing: resume."""
        if self._watchdog.running:
            self._watchdog.trace(sys._getframe(1))


class Watchdog:
    """Inside `with Watchdog():`, the student's code raises EndlessLoop once its time is up.

    `lines` counts the student's lines that ran, `code` holds their functions, and `calls` names the
    library functions that they called.
    """

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds, self.running = seconds or SECONDS, False
        self.lines = 0
        self.code: dict[int, CodeType] = {}
        self.calls: set[str] = set()

    def __enter__(self) -> Self:
        self._outer, self.running = sys.gettrace(), True
        self._began, self._processor_began = time.monotonic(), time.process_time()
        self._next_look = self._began + self.seconds / 2
        self._halfway: list[FrameType] = []
        self.trace(sys._getframe(1))
        return self

    def __exit__(self, *error: Any) -> Any:
        self.running, self._halfway = False, []
        sys.settrace(self._outer)

    def trace(self, frame: FrameType) -> None:
        """Watch `frame`, which is running already, and every call from now on."""
        if _is_students(frame):
            frame.f_trace = self._on_line
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not _is_library(frame.f_globals.get("__name__"), frame.f_code.co_filename):
            self.code[id(frame.f_code)] = frame.f_code
            return self._on_line
        if frame.f_back and frame.f_back.f_trace:
            self.calls.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}")
        return None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line" and self.running:
            self.lines += 1
            if time.monotonic() > self._next_look:
                self._look(frame)
        return self._on_line

    def _look(self, frame: FrameType) -> None:
        stack = [caller for caller, _line in traceback.walk_stack(frame) if _is_students(caller)]
        self._halfway = self._halfway or stack
        used, waited = time.process_time() - self._processor_began, time.monotonic() - self._began
        if used < self.seconds and waited < self.seconds * _MOST_WAITING:
            self._next_look = time.monotonic() + min(0.1, self.seconds)
            return
        # The loop is in the innermost call that has been running since halfway.
        stuck = next((caller for caller in stack if caller in self._halfway), frame)
        stopped = _("Stopped after {seconds:g} seconds. It was looping", seconds=self.seconds)
        raise EndlessLoop(f"{stopped}\n{_place(stuck, _loop_line(stuck))}", self)


def explain(error: BaseException) -> str:
    """The whole error, then the student's lines that led to it, the innermost first."""
    if isinstance(error, EndlessLoop):
        return str(error)
    calls = traceback.walk_tb(error.__traceback__)
    places = [_place(frame, line) for frame, line in calls if _is_students(frame)]
    distinct = dict.fromkeys(reversed(places))  # a recursion repeats its lines
    return "\n".join([f"{type(error).__name__}: {error}", *distinct])


def _place(frame: FrameType, line: int) -> str:
    name, code = frame.f_code.co_name, linecache.getline(frame.f_code.co_filename, line).strip()
    if name == "<module>":
        return "  " + _("in the cell, line {line}: {code}", line=line, code=code)
    return "  " + _("in {function}, line {line}: {code}", function=name, line=line, code=code)


def _loop_line(frame: FrameType) -> int:
    """The outermost `while` round the line that is running, or else that line."""
    found, indent = frame.f_lineno, sys.maxsize
    for number in range(frame.f_lineno, frame.f_code.co_firstlineno - 1, -1):
        line = linecache.getline(frame.f_code.co_filename, number)
        code = line.lstrip()
        if code and not code.startswith("#") and len(line) - len(code) < indent:
            indent = len(line) - len(code)
            if code.startswith("while "):
                found = number
    return found


def _is_students(frame: FrameType) -> bool:
    return not _is_library(frame.f_globals.get("__name__"), frame.f_code.co_filename)


@cache
def _is_library(module: str | None, file: str) -> bool:
    package = str(module).partition(".")[0]
    installed = "site-packages" in file or "dist-packages" in file
    generated = package.startswith("namedtuple_")  # the constructor of a NamedTuple
    return installed or generated or package in _OURS or package in sys.stdlib_module_names
