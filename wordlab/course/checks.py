"""`wl.check`: try a reader's function on an exercise's cases."""

import copy
import os
import pkgutil
import random
import re
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ..clues import ClueView
from ..errors import WordlabError, check_choice
from . import exercises


class Trial:
    """The reader's function, as a check sees it: call it, then `expect` things of the answer."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self.function = name, function
        self.cases = 0
        self._call = self._answer = ""

    def __call__(self, *args: Any, **options: Any) -> Any:
        self.cases += 1
        shown = [*map(_brief, args), *(f"{key}={_brief(value)}" for key, value in options.items())]
        self._call = f"{self.name}({', '.join(shown)})"
        try:
            # Copies, so that a function which changes its arguments cannot change the verdict.
            answer = self.function(*map(_copied, args), **options)
        except NotImplementedError:
            raise
        except Exception as error:
            raise AssertionError(f"{self._call}\n  raised {_described(error)}") from error
        self._answer = _brief(answer)
        return answer

    def expect(self, holds: object, complaint: str) -> None:
        """Fail on the last call unless `holds`. Say what is wrong, not what the answer is."""
        if not holds:
            raise AssertionError(f"{self._call}\n  returned {self._answer}\n  {complaint}")


Check = Callable[[Trial], None]
_CHECKS: dict[str, Check] = {}


def exercise(function: Check) -> Check:
    """Register a check under its function's name."""
    if _CHECKS.setdefault(function.__name__, function).__module__ != function.__module__:
        raise WordlabError(f"Two exercises are called {function.__name__!r}. Rename one.")
    return function


def all_checks() -> dict[str, Check]:
    for module in pkgutil.iter_modules(exercises.__path__):
        import_module(f"{exercises.__name__}.{module.name}")
    return _CHECKS


def check(name: str, function: Callable[..., Any]) -> None:
    """Try `function` as the answer to the exercise `name`.

    A wrong answer raises AssertionError with one failing input. A stub prints "not done yet",
    so that the notebook runs on, except under nbgrader, where only an error withholds marks.
    """
    check_choice("The exercise's name", name, sorted(all_checks()))
    if not callable(function):
        raise WordlabError(f'Pass the function itself, without calling it: check("{name}", {name})')
    trial = Trial(name, function)
    try:
        try:
            _CHECKS[name](trial)
        except (TypeError, ValueError, LookupError, AttributeError):
            if not trial.cases:
                raise
            trial.expect(False, "That is not the kind of value that the docstring asks for.")
    except NotImplementedError:
        if os.environ.get("NBGRADER_EXECUTION"):
            raise AssertionError(f"{name}: not done yet") from None
        print(f"{name}: not done yet")
    except AssertionError as failure:
        # Raised afresh, so that the traceback shows the reader's code and none of the check's.
        raise AssertionError(f"not right yet:\n{failure}") from failure.__cause__
    else:
        print(f"{name}: correct on all {trial.cases} cases")


def _copied(value: Any) -> Any:
    plain = isinstance(value, list | dict | set) or type(value).__module__ == "numpy"
    return copy.deepcopy(value) if plain else value


def _brief(value: Any) -> str:
    if isinstance(value, random.Random):
        return "rng"
    if isinstance(value, ClueView):
        return f"<view with target={value.target!r}, tried={value.tried}>"
    text = getattr(value, "__name__", None) or " ".join(repr(value).split())
    text = re.sub(r"np\.(?:float|int)\d+\((.*?)\)", r"\1", text)
    return text if len(text) <= 300 else f"{text[:300]} …"


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
