"""Sharing games among an executor's workers, each of which gets the lexicon only when it asks."""

import threading
import uuid
from collections import deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass, replace
from functools import cache
from weakref import WeakKeyDictionary

from ..errors import WordlabError
from ..lexicon import Lexicon
from ..pot.moves import PotRules
from .parcels import pack_bots, pack_lexicon, unpack_bots, unpack_lexicon
from .referee import Fixture, Record, Referee
from .stoppable import StoppableReferee

_labels: WeakKeyDictionary[Lexicon, str] = WeakKeyDictionary()
_worker = threading.local()  # what a worker keeps from one batch to the next


@dataclass(frozen=True)
class Batch:
    """Some games, the labels of what they need, and the things themselves if a worker asked."""

    fixtures: list[Fixture]
    rules: PotRules
    time_limit: float | None
    lexicon_label: str
    bots_label: str
    lexicon: bytes | None = None
    bots: dict[str, bytes] | None = None


def share_out(
    referee: Referee, fixtures: list[Fixture], executor: Executor, time_limit: float | None
) -> Generator[list[Record], None, None]:
    """Play the games on `executor`, and yield their records as they come back."""
    bots = pack_bots(referee.bots, referee.lexicon)
    lexicon = cache(lambda: pack_lexicon(referee.lexicon))
    labels = _labels.setdefault(referee.lexicon, uuid.uuid4().hex), uuid.uuid4().hex
    size = 2 * min(1 + len(fixtures) // 200, 5)
    waiting = deque(
        Batch(fixtures[start : start + size], referee.rules, time_limit, *labels)
        for start in range(0, len(fixtures), size)
    )
    running: dict[Future[list[Record] | str], Batch] = {}
    # An executor does not say how many workers it has. Sending every batch at once would have them
    # all ask for the lexicon, so start with two, and allow one more for each that is played.
    window = 2
    try:
        while waiting or running:
            while waiting and len(running) < window:
                batch = waiting.popleft()
                running[executor.submit(play_batch, batch)] = batch
            # The timeout lets Ctrl-C through on Windows.
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                batch, answer = running.pop(future), future.result()
                if isinstance(answer, str):
                    words = lexicon() if answer == "lexicon" else None
                    waiting.appendleft(replace(batch, lexicon=words, bots=bots))
                else:
                    window = min(window + 1, 1024)
                    yield answer
    except BrokenExecutor as error:
        raise WordlabError(
            "A worker died. If a bot crashed it, use a new executor and time_limit=, under which "
            'that bot forfeits. In a script, start a pool under `if __name__ == "__main__":`.'
        ) from error
    finally:
        for future in running:
            future.cancel()


def play_batch(batch: Batch) -> list[Record] | str:
    """In a worker: play the games, or name what is missing, "lexicon" or "bots"."""
    kept = vars(_worker)
    if kept.get("lexicon_label") != batch.lexicon_label:
        if batch.lexicon is None:
            return "lexicon"
        kept.clear()
        kept.update(lexicon_label=batch.lexicon_label, parcel=batch.lexicon)
    if kept.get("bots_label") != batch.bots_label:
        if batch.bots is None:
            return "bots"
        if batch.time_limit is not None:
            kept["referee"] = StoppableReferee(
                kept["parcel"], batch.bots, batch.rules, batch.time_limit
            )
        else:
            if "lexicon" not in kept:
                kept["lexicon"] = unpack_lexicon(kept["parcel"])
            lexicon = kept["lexicon"]
            kept["referee"] = Referee(lexicon, unpack_bots(batch.bots, lexicon), batch.rules)
        kept["bots_label"] = batch.bots_label
    return [kept["referee"].play(fixture) for fixture in batch.fixtures]
