"""Lets a figure go on seeing the notebook's names as they were when its cell ran.

A function looks its globals up each time that it is called. By the time that a slider moves, a
later cell may have given `words` or `graph` another meaning.
"""

from functools import lru_cache, partial
from types import FunctionType
from typing import Any


class Snapshot:
    """A copy of a notebook's `namespace`, in which its functions look their names up."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._notebook = namespace
        self._copy = dict(namespace)
        for name, value in list(self._copy.items()):
            self._copy[name] = self.bind(value)

    def bind(self, value: Any) -> Any:
        """`value`, with the notebook's functions in it tied to the copy. Data is shared."""
        if self._is_notebooks(value):
            bound = FunctionType(
                value.__code__, self._copy, value.__name__, value.__defaults__, value.__closure__
            )
            bound.__kwdefaults__ = value.__kwdefaults__
            vars(bound).update(vars(value))
            return bound
        if isinstance(value, _CACHED) and self._is_notebooks(value.__wrapped__):
            return lru_cache(**value.cache_parameters())(self.bind(value.__wrapped__))
        if isinstance(value, partial):
            return partial(self.bind(value.func), *value.args, **value.keywords)
        if type(value) is dict and callable(next(iter(value.values()), None)):  # a menu of methods
            return {key: self.bind(entry) for key, entry in value.items()}
        return value

    def _is_notebooks(self, value: Any) -> bool:
        return isinstance(value, FunctionType) and value.__globals__ is self._notebook


_CACHED: Any = type(lru_cache(len))
