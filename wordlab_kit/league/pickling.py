"""A referee as bytes, for another process."""

import functools
import io
import pickle
import sys
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import cloudpickle

from wordlab.errors import WordlabError
from wordlab.i18n import _

from .referee import Bot, Referee, Settings


class Pickled(NamedTuple):
    """The words or vectors are apart from the bots, so that all the bots share one copy."""

    data: bytes
    bots: dict[str, bytes]
    settings: Settings


def pickle_referee(referee: Referee) -> Pickled:
    class Pickler(cloudpickle.Pickler):  # which sends the code of a function from a cell
        def persistent_id(self, thing: object) -> str | None:
            return "data" if thing is referee.data else None

        def reducer_override(self, thing: Any) -> Any:
            # Pickle sends a function under @cache by name, which a worker could not import.
            if isinstance(thing, type(_pickle_data)) and (
                thing.__module__ == "__main__" or thing.__module__ not in sys.modules
            ):
                return _cached, (thing.__wrapped__, thing.cache_parameters())
            return super().reducer_override(thing)

    bots = {}
    for name, bot in referee.bots.items():
        try:
            Pickler(file := io.BytesIO()).dump(bot)
        except Exception as error:
            raise WordlabError(
                _(
                    "The bot {name!r} cannot be sent to a worker ({error}). Keep open files, locks "
                    "and widgets out of what it uses, or leave out executor=, time_limit= and "
                    "clock=.",
                    name=name,
                    error=error,
                )
            ) from error
        bots[name] = file.getvalue()
    return Pickled(_pickle_data(referee.data), bots, referee.settings)


def unpickle_referee(pickled: Pickled, kind: type[Referee] = Referee) -> Referee:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: str) -> Any:
            return data

    data = _unpickle_data(pickled.data)
    bots: dict[str, Bot] = {}
    for name, bot in pickled.bots.items():
        try:
            bots[name] = Unpickler(io.BytesIO(bot)).load()
        except Exception as error:
            raise WordlabError(
                _(
                    "A worker cannot load the bot {name!r} ({error}). Install what it imports "
                    "wherever the workers run.",
                    name=name,
                    error=error,
                )
            ) from error
    return kind(data, bots, pickled.settings)


# The next league is likely to use the same words, so both sides keep the last ones.
@functools.lru_cache(maxsize=1)
def _pickle_data(data: object) -> bytes:
    return zlib.compress(pickle.dumps(data), 1)


@functools.lru_cache(maxsize=1)
def _unpickle_data(data: bytes) -> Any:
    return pickle.loads(zlib.decompress(data))


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Callable[..., Any]:
    return functools.lru_cache(**options)(function)
