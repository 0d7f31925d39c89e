"""The lexicon and the bots as bytes, for another process."""

import functools
import io
import pickle
import sys
import zlib
from collections.abc import Callable, Mapping
from typing import Any

import cloudpickle

from ..errors import WordlabError
from ..lexicon import Lexicon
from ..pot.game import Bot

_CACHED = type(functools.cache(len))


def pack_lexicon(lexicon: Lexicon) -> bytes:
    return zlib.compress(pickle.dumps(lexicon), 1)


def unpack_lexicon(parcel: bytes) -> Lexicon:
    return pickle.loads(zlib.decompress(parcel))


def pack_bots(bots: Mapping[str, Bot], lexicon: Lexicon) -> dict[str, bytes]:
    """Each bot with its code, if it comes from a cell or a loose file, but without `lexicon`."""

    class Packer(cloudpickle.Pickler):
        def persistent_id(self, thing: object) -> str | None:
            return "lexicon" if thing is lexicon else None

        def reducer_override(self, thing: Any) -> Any:
            # Pickle sends a function under @cache by name, which a worker could not import.
            if isinstance(thing, _CACHED) and (
                thing.__module__ == "__main__" or thing.__module__ not in sys.modules
            ):
                return _cached, (thing.__wrapped__, thing.cache_parameters())
            return super().reducer_override(thing)

    parcels = {}
    for name, bot in bots.items():
        try:
            Packer(file := io.BytesIO()).dump(bot)
        except Exception as error:
            raise WordlabError(
                f"The bot {name!r} cannot be sent to a worker ({error}). Keep open files, locks "
                "and widgets out of what it uses, or leave out executor= and time_limit=."
            ) from error
        parcels[name] = file.getvalue()
    return parcels


def unpack_bots(parcels: Mapping[str, bytes], lexicon: Lexicon) -> dict[str, Bot]:
    class Unpacker(pickle.Unpickler):
        def persistent_load(self, name: str) -> Lexicon:
            return lexicon

    bots = {}
    for name, parcel in parcels.items():
        try:
            bots[name] = Unpacker(io.BytesIO(parcel)).load()
        except Exception as error:
            raise WordlabError(
                f"A worker cannot load the bot {name!r} ({error}). Install what it imports "
                "wherever the workers run."
            ) from error
    return bots


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Callable[..., Any]:
    return functools.lru_cache(**options)(function)
