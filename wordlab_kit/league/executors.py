"""Sharing games among an executor's workers, each of which gets the referee only when it asks."""

import threading
import uuid
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice

from .pickling import Pickled, unpickle_referee
from .process import RefereeProcess
from .referee import Fixture, Record

_worker = threading.local()  # what a worker keeps from one batch to the next


def play_on(
    executor: Executor,
    pickled: Pickled,
    fixtures: Iterator[Fixture],
    batch_size: int,
    is_wanted: Callable[[Fixture], bool],
) -> Generator[Record, None, None]:
    """Yield the records as they come back. A batch that is no longer wanted is called off."""
    league_id = uuid.uuid4().hex
    running: dict[Future[list[Record] | None], list[Fixture]] = {}
    # An executor does not say how many workers it has. Sending every batch at once would have them
    # all ask for the referee, so start with two, and allow one more for each that is played.
    window = 2
    try:
        while True:
            while len(running) < window and (batch := list(islice(fixtures, batch_size))):
                running[executor.submit(_play_batch, batch, league_id)] = batch
            if not running:
                return
            # The timeout lets Ctrl-C through on Windows.
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                batch = running.pop(future)
                if (records := future.result()) is None:
                    running[executor.submit(_play_batch, batch, league_id, pickled)] = batch
                else:
                    window = min(window + 1, 1024)
                    yield from records
            for future, batch in list(running.items()):
                if not any(map(is_wanted, batch)) and future.cancel():
                    del running[future]
    finally:
        for future in running:
            future.cancel()


def _play_batch(
    batch: list[Fixture], league_id: str, pickled: Pickled | None = None
) -> list[Record] | None:
    """In a worker: play the games, or return None to ask for the referee."""
    if getattr(_worker, "league_id", None) != league_id:
        if pickled is None:
            return None
        _worker.referee = (RefereeProcess if pickled.settings.timed else unpickle_referee)(pickled)
        _worker.league_id = league_id
    return [_worker.referee.play(fixture) for fixture in batch]
