"""Noticing an answer that a library, the engine or the check itself has worked out."""

import dis
import inspect
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from wordlab import letter_index, spelling
from wordlab.clues import bots as clue_bots
from wordlab.ladder import edges, game, graph, puzzles, search
from wordlab.pot import bots, levels, odds, planner
from wordlab.rack import block, ranking, solver

from ..watchdog import Watchdog
from . import exercises, projects

# wordlab's own are given as themselves, so that moving one cannot lift the ban unnoticed.
SOLVERS = (
    *(edges, game, graph, puzzles, search, spelling, letter_index, block, ranking, solver),
    *(clue_bots, bots, levels, odds, planner),
    *("networkx", "igraph", "rustworkx", "scipy.sparse.csgraph", "gensim", "faiss"),
    *("rapidfuzz", "Levenshtein", "editdistance", "jellyfish", "nltk.metrics", "symspellpy"),
)


class Loans:
    """The library code that an answer has used, and the rules on what it may use.

    What a check forbids by name comes first, then what it allows or hands in, then the usual bans.
    """

    def __init__(self, check_module: str) -> None:
        self.forbidden: dict[str, str] = {}  # each with its advice, if it has its own
        self.allowed: set[str] = set()
        self.names: set[str] = set()  # every global and attribute that the answer's code mentions
        self._solvers = set(map(full_name, SOLVERS))
        self._checks = {exercises.__name__, projects.__name__, check_module} - {"__main__"}
        self._callee: set[str] = set()
        self._seen: set[str | CodeType] = set()

    def forbid(self, libraries: Iterable[Any], advice: str) -> None:
        self.forbidden |= dict.fromkeys(map(full_name, libraries), advice)
        self._seen.clear()  # what was let through may now be forbidden

    def before_call(self, function: Any, arguments: Iterable[Any]) -> None:
        self._callee = {full_name(function)} - self._seen  # it may be a library's, renamed
        self.allowed.update(full_name(value) for value in arguments if not isinstance(value, str))

    def borrowed(self, watch: Watchdog) -> str | None:
        """The name of something that the watched code has used, and may not."""
        mentioned, self._callee = self._callee, set()
        # A call into compiled code is not seen, so we also read what the student's code names.
        for code, names in watch.code.values():
            if code not in self._seen:
                self._seen.add(code)
                self.names.update(code.co_names)
                mentioned.update(_mentions(code, names))
        called = watch.calls - self._seen
        self._seen |= called | mentioned
        for name in sorted(called | mentioned):
            if library := _holder(name, self.forbidden):
                return library
            if _holder(name, self.allowed):
                continue
            if library := _holder(name, self._solvers):
                return library
            # A check's methods and inner functions are reached through what it hands in.
            is_global = name in mentioned or name.rpartition(".")[0] in sys.modules
            if is_global and _holder(name, self._checks):
                return name
        return None


def full_name(value: Any) -> str:
    """Where a module, a class or a function is defined. For anything else, where its class is."""
    while isinstance(value, partial):
        value = value.func
    if isinstance(value, str):
        return value
    if isinstance(value, ModuleType):
        return value.__name__
    if not (callable(value) and isinstance(getattr(value, "__qualname__", None), str)):
        value = type(value)
    if inspect.isfunction(inner := value if isinstance(value, type) else inspect.unwrap(value)):
        # numpy's are wrapped, and give another module as their own.
        return f"{inner.__globals__.get('__name__')}.{inner.__qualname__}"
    return f"{getattr(value, '__module__', '')}.{value.__qualname__}"


def _holder(name: str, libraries: Iterable[str]) -> str | None:
    return min((one for one in libraries if f"{name}.".startswith(f"{one}.")), default=None)


def _mentions(code: CodeType, names: dict[str, Any]) -> Iterator[str]:
    """The modules that `code` imports, and the functions and classes that it reads from globals."""
    value, module = None, ""
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            yield (module := step.argval)
        elif step.opname == "IMPORT_FROM":
            yield f"{module}.{step.argval}"
        elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            value = names.get(step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
            value = vars(value).get(step.argval)
        elif step.opname != "EXTENDED_ARG":
            value = None
        if callable(value):
            yield full_name(value)
