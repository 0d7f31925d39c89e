"""Games in a child process, which ends if a bot will not stop, or fills the memory."""

import gc
import math
import random
import signal
import sys
import time
from typing import Any

from wordlab import i18n
from wordlab.errors import WordlabError
from wordlab.i18n import _

from ..child import OUT_OF_MEMORY, OUT_OF_TIME, Child, Ended, Parent
from .pickling import Pickled, unpickle_referee
from .referee import Fixture, OutOfTime, Record, Referee

GRACE = 0.5  # seconds between asking a bot to stop and ending its process


class RefereeProcess:
    """The parent's end. It plays like a Referee, and replaces the child whenever that dies."""

    def __init__(self, pickled: Pickled) -> None:
        self._pickled = pickled
        self._child: Child | None = None

    def play(self, fixture: Fixture) -> Record:
        record, reason = self._attempt(fixture)
        if reason and reason != OUT_OF_TIME:
            # A bot of an earlier game may have left the process in a bad way, so try a fresh one.
            record, reason = self._attempt(fixture)
        if not record:
            raise WordlabError(
                _(
                    "The process that plays timed games ended before any bot had moved. Check that "
                    "{python} can import wordlab, and that there is memory to spare.",
                    python=sys.executable,
                )
            )
        return record.forfeit(reason) if reason else record

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def _attempt(self, fixture: Fixture) -> tuple[Record | None, str]:
        """The game's last record, and why the child ended, if it did. Its `seat` is to blame."""
        settings = self._pickled.settings
        if not self._child:
            self._child = Child(__name__, settings.megabytes)
            self._child.send((self._pickled, i18n.language))
        record: Record | None = None
        child, seconds = self._child, math.inf
        grown, slept = [0.0, 0.0], [0.0, 0.0]  # each seat's megabytes and seconds

        def hear() -> Any:
            """The next message. Until it comes, all is charged to the seat of the last record."""
            if not record:
                return child.receive(math.inf, math.inf)
            megabytes, waited = child.megabytes, child.waited
            sleep = settings.clock - slept[record.seat] if record.stage == "playing" else seconds
            try:
                return child.receive(seconds + GRACE, min(seconds, sleep) + GRACE)
            finally:
                grown[record.seat] += child.megabytes - megabytes
                slept[record.seat] += child.waited - waited

        child.send(fixture)
        try:
            while not (record and record.stage == "over"):
                news = hear()
                if isinstance(news, Exception):
                    raise news
                record, seconds = (news, seconds) if isinstance(news, Record) else (record, news)
        except Ended as ended:
            self.close()
            reason = str(ended)
            hog = grown.index(max(grown))
            if record and reason != OUT_OF_TIME and grown[hog] > settings.megabytes / 4:
                record.seat, reason = hog, OUT_OF_MEMORY  # whoever asked for the last byte
            return record, reason
        return record, ""


def serve(parent: Parent) -> None:
    """The child's end: read fixtures and answer with records, until the parent goes."""

    class TimedReferee(Referee):
        now = staticmethod(time.process_time)
        fatal = (MemoryError,)

        def report(self, record: Record) -> None:
            parent.send(record)

        def set_timer(self, seconds: float) -> None:
            if seconds < math.inf:
                parent.send(seconds)
            if hasattr(signal, "setitimer"):  # not on Windows; an exception saves a restart
                signal.signal(signal.SIGPROF, _raise_out_of_time)
                alarm = 0 if seconds == math.inf else max(seconds, 0.001)  # 0 turns it off
                signal.setitimer(signal.ITIMER_PROF, alarm)

    try:
        pickled, i18n.language = parent.receive()
        referee = unpickle_referee(pickled, TimedReferee)
        while fixture := parent.receive():
            gc.collect()
            gc.freeze()  # or a bot would be charged for sweeping what the others have piled up
            random.seed(fixture.seed)  # for the bots that ignore their `rng`
            referee.report(referee.play(fixture))
    except (WordlabError, MemoryError) as error:
        parent.send(error if isinstance(error, WordlabError) else Ended(OUT_OF_MEMORY))
        parent.receive()  # stay until the parent has heard


def _raise_out_of_time(*_arguments: object) -> None:
    raise OutOfTime
