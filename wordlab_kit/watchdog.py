"""Runs a student's code so that an endless loop is stopped, and says where things went wrong.

Python calls a trace function before each line that it runs, which is how debuggers work. Ours
looks at the clock and at the memory in use. That needs no signal, thread or process, so it suits
Windows and browsers too. Where there are signals, an alarm also stops code that runs no line of the
student's: a wait, or a loop inside a library.
"""

import dis
import inspect
import queue
import signal
import sys
import threading
import time
import traceback
from contextlib import ExitStack
from types import CodeType, FrameType
from typing import Any, NoReturn, Self

from wordlab.i18n import _, ngettext

from .blame import is_students, loop_line, place
from .printing import capped_output

SECONDS = 5  # of processor time, so that a busy machine stops no correct program
MEGABYTES = 1000  # more than were in use at the start
_MOST_WAITING = 6  # a program that sleeps is stopped after this many times as long
_PERIOD = 0.1  # seconds between two looks at the clocks
_HAS_ALARM = hasattr(signal, "setitimer") and sys.platform != "emscripten"
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass`, in Python 3.11
# An error raised on one of these would skip an `__exit__`, or leave an old error in place.
_HANDLING = {dis.opmap[name] for name in ("PUSH_EXC_INFO", "POP_EXCEPT", "RERAISE")}
_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class EndlessLoop(BaseException):
    """The code ran for too long. Like KeyboardInterrupt, it gets past `except Exception`."""

    out_of_time = True  # and not out of memory


class Watchdog:
    """Inside `with Watchdog():`, the student's code raises EndlessLoop once its time is up.

    `lines` counts the student's lines that ran, `code` holds their functions, and `calls` names the
    library functions that they called. What they print is capped.
    """

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds, self.running = seconds or SECONDS, False
        self.lines = 0
        self.code: dict[int, tuple[CodeType, dict[str, Any]]] = {}  # each with its globals
        self.calls: set[str] = set()

    def __enter__(self) -> Self:
        self._owner = owner = sys._getframe(1)  # the frame of the `with` statement
        self._entered_at = owner.f_lasti
        self._began, self._processor_began = time.monotonic(), time.process_time()
        self._period = min(_PERIOD, self.seconds / 4)
        self._next_look = self._began + self._period
        self._first_seen: dict[FrameType, float] = {}  # the calls that ran at the last look
        self._least_memory = float("inf")
        self._lines_at_alarm = self._calls_to_probe = 0
        self._stop: EndlessLoop | None = None

        self._undo = ExitStack()
        self._undo.enter_context(capped_output())
        self._undo.callback(setattr, owner, "f_trace", owner.f_trace)
        self._undo.callback(sys.settrace, sys.gettrace())
        self._set_alarm()
        self.running = True
        self._trace(owner)
        return self

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> Any:
        stop = self._stop
        self._stand_down()
        if stop:
            traceback.clear_frames(trace)  # or the error would keep all that the loop piled up
            if not isinstance(error, EndlessLoop | KeyboardInterrupt):  # it was swallowed
                raise stop from None

    def _stand_down(self) -> None:
        self.running = False
        self._undo.close()
        self._first_seen = {}
        self._owner = self._stop = None  # type: ignore[assignment]

    # The trace functions

    def _trace(self, frame: FrameType) -> None:
        """Watch `frame`, which is running already, and every call from now on."""
        if is_students(frame):
            frame.f_trace = self._on_line
            frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if is_students(frame):
            self.code[id(code)] = code, frame.f_globals
            if _JUMP_TO_ITSELF in code.co_code:  # such a loop starts no new line
                frame.f_trace_opcodes = True
            self._calls_to_probe -= 1
            if self._calls_to_probe < 0:
                self._keep_room(frame)
            return self._on_line
        if frame.f_back and frame.f_back.f_trace:
            self.calls.add(f"{frame.f_globals.get('__name__')}.{code.co_qualname}")
            if code is queue.Queue.get.__code__:
                self._wait_for_queue(frame)
        return None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line" and self.running:
            self.lines += 1
        elif event != "opcode" or not self.running:
            return self._on_line
        if time.monotonic() > self._next_look and self._must_stop(frame):
            self._raise_in(frame, self._stop)
        return self._on_line

    def _raise_in(self, frame: FrameType, error: Any) -> NoReturn:
        """Raise from a trace function, and go on tracing, since a bare `except:` may swallow it."""
        frame.f_trace = _TraceAgain(self, frame)  # type: ignore[assignment]
        raise error.with_traceback(None) from None

    def _keep_room(self, frame: FrameType) -> None:
        """End a runaway recursion a little early. At Python's own limit no watchdog can run."""
        try:
            sys._getframe(sys.getrecursionlimit() // 5)
            _recurse(60)
        except ValueError:  # the calls are nowhere near that deep
            self._calls_to_probe = 100
        except RecursionError:
            self._raise_in(frame, RecursionError("maximum recursion depth exceeded"))
        else:
            self._calls_to_probe = 12

    def _wait_for_queue(self, get: FrameType) -> None:
        """Do the waiting for `Queue.get()`, the usual way in which a search blocks for ever."""
        arguments, deadline = get.f_locals, time.monotonic() + self.seconds
        while arguments["block"] and arguments["timeout"] is None and arguments["self"].empty():
            if time.monotonic() > deadline:
                cause = _("It was waiting on an empty queue")
                self._stop = _stopped(f"{_after(self.seconds)} {cause}", get.f_back, looping=False)
                self._raise_in(get, self._stop)
            time.sleep(self._period / 10)

    # The alarm

    def _set_alarm(self) -> None:
        if not _HAS_ALARM or threading.current_thread() is not threading.main_thread():
            return
        handler = signal.getsignal(signal.SIGALRM)
        if handler == signal.SIG_DFL or isinstance(getattr(handler, "__self__", None), Watchdog):
            signal.signal(signal.SIGALRM, self._on_alarm)
            timer = signal.setitimer(signal.ITIMER_REAL, 3 * self._period, 3 * self._period)
            self._undo.callback(signal.signal, signal.SIGALRM, handler)
            self._undo.callback(signal.setitimer, signal.ITIMER_REAL, *timer)

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        """Step in only if the trace function has had no chance since the last alarm."""
        silent = self.lines == self._lines_at_alarm
        self._lines_at_alarm = self.lines
        if not (self.running and silent and frame) or frame.f_globals is globals():
            return
        calls = self._calls_under_watch(frame)
        if any(call.f_code.co_filename.startswith("<frozen importlib") for call in calls):
            return  # an import that is cut short can spoil a library until the kernel restarts
        if self._must_stop(frame) and self._stop:
            raise self._stop.with_traceback(None) from None
        if self.running and sys.gettrace() is None:  # Ctrl-C was swallowed, and ended the tracing
            for call in calls:
                self._trace(call)

    # The verdict

    def _must_stop(self, frame: FrameType) -> bool:
        calls = self._calls_under_watch(frame)
        if self._is_left_behind(calls):
            self._stand_down()
            return False
        if frame.f_code.co_code[frame.f_lasti] in _HANDLING:
            return False
        if is_students(self._owner) and not _is_inside_with(self._owner, self._entered_at):
            return False
        if self._stop:
            return True  # it had a period in which to tidy up: now every line raises
        self._stop = self._look([call for call in calls if is_students(call)])
        self._next_look = time.monotonic() + self._period
        return self._stop is not None

    def _look(self, calls: list[FrameType]) -> EndlessLoop | None:
        """The reason to stop the student's `calls`, if there is one."""
        used, waited = time.process_time() - self._processor_began, time.monotonic() - self._began
        memory = _megabytes_in_use()
        self._least_memory = min(self._least_memory, memory)
        self._first_seen = {call: self._first_seen.get(call, waited) for call in calls}
        # The loop is in the innermost call that has been running since halfway.
        lasting = [call for call in calls if self._first_seen[call] <= waited / 2]
        stuck = next(iter(lasting + calls), None)

        if memory - self._least_memory > MEGABYTES:
            cause = _("Stopped when it had filled {size:,} MB of memory.", size=MEGABYTES)
            stop = _stopped(f"{cause} {_('It was looping')}", stuck)
            stop.out_of_time = False
            return stop
        if used > self.seconds:
            return _stopped(f"{_after(self.seconds)} {_('It was looping')}", stuck)
        if waited > self.seconds * _MOST_WAITING:
            cause = _("It was waiting, or the machine is very busy")
            return _stopped(f"{_after(self.seconds * _MOST_WAITING)} {cause}", stuck)
        return None

    def _calls_under_watch(self, frame: FrameType | None) -> list[FrameType]:
        """The calls in progress, from `frame` out to the `with` statement."""
        calls = []
        while frame:
            calls.append(frame)
            frame = None if frame is self._owner else frame.f_back
        return calls

    def _is_left_behind(self, calls: list[FrameType]) -> bool:
        """Ctrl-C on certain lines of the student's leaves their `with` without its `__exit__`."""
        may_be_asleep = self._owner.f_code.co_flags & _SUSPENDS
        return is_students(self._owner) and not may_be_asleep and calls[-1] is not self._owner


class _TraceAgain:
    """When a trace function raises, Python stops tracing, then drops the frame's `f_trace`."""

    def __init__(self, watchdog: Watchdog, frame: FrameType) -> None:
        self._watchdog, self._frame = watchdog, frame

    def __del__(self) -> None:
        if self._watchdog.running:
            self._watchdog._trace(self._frame)


def explain(error: BaseException) -> str:
    """The whole error, then the student's lines that led to it, the innermost first."""
    if isinstance(error, EndlessLoop):
        return str(error)
    calls = traceback.walk_tb(error.__traceback__)
    places = [place(frame, line) for frame, line in calls if is_students(frame)]
    distinct = dict.fromkeys(reversed(places))  # a recursion repeats its lines
    return "\n".join([f"{type(error).__name__}: {error}", *distinct])


def _is_inside_with(frame: FrameType, entered_at: int) -> bool:
    """Would an error raised now reach the `__exit__` of the `with` at that place in the bytecode?

    It would not on the way out of the block, nor on some `try:` lines.
    """
    table = dis.Bytecode(frame.f_code).exception_entries  # type: ignore[attr-defined]
    leave = next((entry.target for entry in table if entry.start > entered_at), None)
    at: int | None = frame.f_lasti
    while at is not None and at != leave:  # from handler to outer handler
        at = next((entry.target for entry in table if entry.start <= at < entry.end), None)
    return at == leave


def _stopped(reason: str, frame: FrameType | None, looping: bool = True) -> EndlessLoop:
    if frame is None:
        return EndlessLoop(reason)
    line = loop_line(frame) if looping else frame.f_lineno
    return EndlessLoop(f"{reason}\n{place(frame, line)}")


def _after(seconds: float) -> str:
    return ngettext(
        "Stopped after {seconds:g} second.",
        "Stopped after {seconds:g} seconds.",
        int(seconds),
        seconds=seconds,
    )


def _recurse(depth: int) -> None:
    if depth:
        _recurse(depth - 1)


def _megabytes_in_use() -> float:
    if sys.platform == "emscripten":
        import pyodide_js

        return pyodide_js._module.HEAPU8.length / 1e6
    import psutil

    return psutil.Process().memory_info().rss / 1e6
