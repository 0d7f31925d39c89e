"""Games in a child process, which ends if a bot will not stop.

It is a plain subprocess, because `multiprocessing` would run the user's script again and cannot
start from inside a Dask worker. It guards against accidents, not against malice.
"""

import faulthandler
import math
import os
import pickle
import random
import signal
import subprocess
import sys
import weakref
from contextlib import suppress
from typing import Any

from wordlab.errors import WordlabError

from .pickling import Pickled, unpickle_referee
from .referee import Fixture, OutOfTime, Record, Referee

GRACE = 0.5  # seconds between asking a bot to stop and ending its process


class RefereeProcess:
    """The parent's end. It plays like a Referee, and replaces the child whenever that dies."""

    def __init__(self, pickled: Pickled) -> None:
        self._pickled = pickled
        self._child: Any = None

    def play(self, fixture: Fixture) -> Record:
        for _ in range(2):  # a crash may not be the bot's fault, so it must happen twice
            record = None
            with suppress(EOFError, OSError, pickle.UnpicklingError):
                self._child = self._child or self._start()
                _send(self._child.stdin, fixture)
                while self._child.stdout.peek(1).startswith(pickle.PROTO):
                    record = pickle.load(self._child.stdout)
                    if isinstance(record, WordlabError):
                        raise record
                    if record.stage == "over":
                        return record
            # The child is gone, perhaps saying "Timeout". Its last record says who was thinking.
            timed_out = record and self._child.stdout.peek(1).startswith(b"T")
            self.close()
            if record and timed_out:
                return record.forfeit("out of time", "ran out of time")
        if record:
            return record.forfeit("crashed", "crashed the process that it ran in")
        raise WordlabError(
            "The process that plays timed games ended before any bot had moved. Check that "
            f"{sys.executable} can import wordlab, and that there is memory to spare."
        )

    def close(self) -> None:
        if self._child:
            self._kill()
            self._child = None

    def _start(self) -> "subprocess.Popen[bytes]":
        # With one hash seed, a bot that loops over a set plays the same game in every child.
        defaults = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}
        child = subprocess.Popen(
            [sys.executable, "-P", "-Xutf8", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**defaults, **os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # out of reach of Ctrl-C, which would look like a crash
        )
        self._kill = weakref.finalize(self, _kill, child)
        with suppress(OSError):  # if it is dead already, `play` will notice
            _send(child.stdin, self._pickled)
        return child


def serve() -> None:
    """The child's end: read fixtures and answer with records, until the input closes."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # a bot's input() and print() must not touch the messages
        os.dup2(nowhere, stream)
    if hasattr(os, "fork"):  # nor may its own processes keep the parent waiting for them
        os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, replies.fileno()))

    class TimedReferee(Referee):
        def report(self, record: Record) -> None:
            _send(replies, record)

        def set_timer(self, seconds: float) -> None:
            seconds = 0 if seconds == math.inf else max(seconds, 0.001)  # 0 turns an alarm off
            if hasattr(signal, "setitimer"):  # not on Windows; an exception saves a restart
                signal.signal(signal.SIGALRM, _raise_out_of_time)
                signal.setitimer(signal.ITIMER_REAL, seconds)
            faulthandler.cancel_dump_traceback_later()
            if seconds:  # this writes "Timeout" and exits, even if the bot is stuck in C code
                faulthandler.dump_traceback_later(seconds + GRACE, exit=True, file=replies)

    try:
        referee = unpickle_referee(pickle.load(requests), TimedReferee)
        while requests.peek(1):
            fixture = pickle.load(requests)
            random.seed(fixture.seed)  # for the bots that ignore their `rng`
            referee.report(referee.play(fixture))
    except WordlabError as error:
        _send(replies, error)
        requests.read()  # stay until the parent has heard


def _raise_out_of_time(*_: object) -> None:
    raise OutOfTime


def _send(pipe: Any, message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _kill(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), child:  # leaving the block closes the pipes and waits
        child.kill()
        if hasattr(os, "killpg"):  # and whatever its bots started
            os.killpg(child.pid, signal.SIGKILL)
