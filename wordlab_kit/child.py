"""A child process for students' code, which is ended if it computes, waits or grows for too long.

The parent looks at it through psutil, which works alike on Linux, macOS and Windows, and sees
inside compiled code. Time in which the child is only waiting for a processor is never counted,
so a busy machine ends nothing. This guards against accidents, not against malice.

It is a plain subprocess, because `multiprocessing` would run the user's script again and cannot
start from inside a Dask worker.
"""

import math
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import weakref
from contextlib import suppress
from typing import IO, Any

from wordlab.i18n import N_

OUT_OF_TIME, OUT_OF_MEMORY, CRASHED = N_("out of time"), N_("out of memory"), N_("crashed")
MEGABYTES = 2000  # that a child may add to what it holds at its first message
_PERIOD = 0.05  # seconds between two looks at the child
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that code which loops over a set does the same in every child
    "OMP_NUM_THREADS": "1",  # idle threads would be charged as processor time
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "PIP_NO_INDEX": "1",  # a student's `pip install` finds nothing to add to the teacher's Python
    "UV_OFFLINE": "1",
    "WORDLAB_SEED": "",
}


class Ended(Exception):
    """The child is gone. The argument says why: OUT_OF_TIME, OUT_OF_MEMORY or CRASHED."""


class Child:
    """The parent's end. The child runs `serve(parent)` of the named module."""

    def __init__(self, module: str, megabytes: float, folder: str | None = None) -> None:
        import psutil  # here, since a browser lacks it

        code = f"from {__name__} import Parent; from {module} import serve; serve(Parent())"
        path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-Xutf8", "-c", code],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env={**os.environ, **_ENVIRONMENT, "PYTHONPATH": path},
            # Out of reach of Ctrl-C, which would look like a crash.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.close = weakref.finalize(self, _kill, self._process)
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        reading = (self._process.stdout, self._inbox)
        threading.Thread(target=_read_all, args=reading, daemon=True).start()
        self._allowance, self._most_megabytes = megabytes, math.inf
        self._watched: psutil.Process | None = None
        self._next_look = self._used = 0.0
        self.megabytes = 0.0  # in use, at the last message or look
        self.waited = 0.0  # the seconds that it has slept during `receive`, in all

    def send(self, message: object) -> None:
        with suppress(OSError):  # if it is dead, `receive` will say so
            _write(self._process.stdin, message)

    def receive(self, seconds: float, waiting: float, stop: threading.Event | None = None) -> Any:
        """The next message. Until then the child may compute for `seconds` and sleep for `waiting`.

        Setting `stop` does here what Ctrl-C does in the main thread.
        """
        began, most_waited = None, self.waited + waiting
        while not (stop and stop.is_set()):
            if self._watched and time.monotonic() >= self._next_look:
                self._look()
                began = self._used if began is None else began
            if self.megabytes > self._most_megabytes:
                raise self._end(OUT_OF_MEMORY)
            with suppress(queue.Empty):
                return self._open(self._inbox.get(timeout=_PERIOD))
            if began is not None and (self._used - began > seconds or self.waited > most_waited):
                raise self._end(OUT_OF_TIME)
        raise KeyboardInterrupt

    def _open(self, letter: Any) -> Any:
        import psutil

        if letter is None:
            raise self._end(CRASHED)
        pid, self.megabytes, message = letter
        if not self._watched:  # on Windows, the process that we started may only be a launcher
            self._most_megabytes = self.megabytes + self._allowance
            with suppress(psutil.Error):
                self._watched = psutil.Process(pid)
        return message

    def _look(self) -> None:
        import psutil

        assert self._watched
        self._next_look = time.monotonic() + _PERIOD
        with suppress(psutil.Error), self._watched.oneshot():
            used = sum(self._watched.cpu_times()[:2])
            # Only Linux tells a sleeper from a process that is ready to run, but has no processor.
            # Elsewhere the doubt buys five times as long.
            asleep = self._watched.status() == psutil.STATUS_SLEEPING or not psutil.LINUX
            if asleep and used == self._used:
                self.waited += _PERIOD if psutil.LINUX else _PERIOD / 5
            self._used, self.megabytes = used, self._watched.memory_info().rss / 1e6

    def _end(self, reason: str) -> Ended:
        self.close()
        return Ended(reason)


class Parent:
    """The child's end. From now on, `input()` finds nothing, and `print()` goes nowhere."""

    def __init__(self) -> None:
        import psutil

        self._own = psutil.Process()
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1):
            os.dup2(nowhere, stream)
        if hasattr(os, "fork"):  # a student's own processes must not keep the parent waiting
            os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, self._replies.fileno()))
        # If the parent is killed outright, as when a terminal is closed, nothing else would end us.
        threading.Thread(target=_end_with, args=[self._own.parent()], daemon=True).start()

    def receive(self) -> Any:
        """The parent's next message, or None if it has gone."""
        return pickle.load(self._requests) if self._requests.peek(1) else None

    def send(self, message: object) -> None:
        _write(self._replies, (os.getpid(), self._own.memory_info().rss / 1e6, message))


def _write(pipe: Any, message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _read_all(pipe: IO[bytes], inbox: "queue.SimpleQueue[Any]") -> None:
    """In a thread, since no portable read of a pipe has a timeout. None marks the end."""
    try:
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                inbox.put(pickle.load(pipe))
    finally:
        inbox.put(None)


def _end_with(parent: Any) -> None:
    while parent.is_running():
        time.sleep(1)
    os._exit(1)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError):
        if hasattr(os, "killpg"):  # and whatever it started
            os.killpg(process.pid, signal.SIGKILL)
    with suppress(OSError):
        assert process.stdin
        process.stdin.close()
    process.wait()
