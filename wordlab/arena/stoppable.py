"""Games in a process of their own, which ends if a bot will not stop.

It is a plain subprocess, because `multiprocessing` would run the user's script again and cannot
start from inside a Dask worker. It guards against accidents, not against malice.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from ..errors import WordlabError
from ..pot.moves import PotRules
from .parcels import unpack_bots, unpack_lexicon
from .referee import Fixture, Overrun, Record, Referee

GRACE = 0.5  # seconds between asking a bot to stop and ending its process


class StoppableReferee:
    """Plays like a Referee, but a bot that takes over `time_limit` seconds on a move forfeits."""

    def __init__(
        self, lexicon: bytes, bots: dict[str, bytes], rules: PotRules, time_limit: float
    ) -> None:
        self._setup = (lexicon, bots, rules, time_limit)
        self._stop: Any = None

    def play(self, fixture: Fixture) -> Record:
        record = None
        try:
            if not self._stop:
                self._start()
            _send(self._orders, fixture)
            final = False
            while not final:
                final, record = pickle.load(self._replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()  # the last record that it sent names the bot that was thinking
        if isinstance(record, Record):
            return record
        raise record or WordlabError(
            "The process that plays timed games ended before any bot had moved. Check that "
            f"{sys.executable} can import wordlab, and that there is memory to spare."
        )

    def close(self) -> None:
        if self._stop:
            self._stop()
            self._stop = None

    def _start(self) -> None:
        process = subprocess.Popen(
            [sys.executable, "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # out of reach of Ctrl-C, which would look like a crash
        )
        self._stop = weakref.finalize(self, _kill, process)
        assert process.stdin and process.stdout
        self._orders, self._replies = process.stdin, process.stdout
        _send(self._orders, self._setup)


def serve() -> None:
    """The other end: read fixtures and answer with records until the input closes."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # a bot's input() and print() must not touch the messages
        os.dup2(nowhere, stream)
    words, bots, rules, time_limit = pickle.load(orders)

    @contextmanager
    def watch(if_stopped: Record) -> Iterator[None]:
        _send(replies, (False, if_stopped))
        # This timer needs no help from Python, so it ends even a bot that is stuck inside C code.
        faulthandler.dump_traceback_later(time_limit + GRACE, exit=True, file=nowhere)
        start = time.perf_counter()
        with ExitStack() as timers:  # it stops both, even if the alarm rings between the two
            timers.callback(faulthandler.cancel_dump_traceback_later)
            timers.callback(_alarm, 0)
            _alarm(time_limit)
            yield
        if time.perf_counter() - start > time_limit:
            raise Overrun

    lexicon = unpack_lexicon(words)
    referee = None
    while orders.peek(1):
        fixture = pickle.load(orders)
        try:
            referee = referee or Referee(lexicon, unpack_bots(bots, lexicon), rules)
            _send(replies, (True, referee.play(fixture, watch)))
        except WordlabError as error:
            _send(replies, (True, error))


def _alarm(seconds: float) -> None:
    """Where there are alarms, stop a bot with an exception: that saves starting a new process."""

    def ring(*_: object) -> None:
        raise Overrun

    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, ring)
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _kill(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:  # leaving the block closes the pipes and waits
        process.kill()
