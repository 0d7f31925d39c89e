"""Keeps the words and vectors that many games share safe from a slip in a cell or in a bot."""

from types import MappingProxyType
from typing import Any

import numpy as np

from .errors import WordlabError
from .i18n import _


class Sealed:
    """An object whose attributes are set once. The public ones cannot be changed inside either."""

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            self.__delattr__(name)  # which refuses
        super().__setattr__(name, value if name.startswith("_") else read_only(value))

    def __delattr__(self, name: str) -> None:
        facts = {"kind": type(self).__name__, "name": name}
        raise AttributeError(_("A {kind}'s {name} cannot be changed. Make a new {kind}.", **facts))


def read_only(value: Any) -> Any:
    """An array, a dict or a list, in a form that refuses changes. Anything else, as it is."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif isinstance(value, dict):
        return MappingProxyType(value)
    elif type(value) is list:
        return _ReadOnlyList(value)
    return value


class _ReadOnlyList(list[Any]):
    """Unlike a tuple's, its slices are plain lists, which can be sorted or shuffled."""

    def _refuse(self, *arguments: Any, **options: Any) -> Any:
        raise WordlabError(_("This list cannot be changed. Change a copy: list(vectors.words)."))

    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
    __delitem__ = __iadd__ = __imul__ = __setitem__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return _ReadOnlyList, (list(self),)
