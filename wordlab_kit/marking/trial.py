"""One run of a check: it calls the student's function, and words what is wrong with the answers."""

import copy
import inspect
import random
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from textwrap import shorten
from types import ModuleType
from typing import Any, NoReturn

from wordlab.clues import ClueView
from wordlab.i18n import _
from wordlab.pot import PotView

from .. import watchdog


class NotRight(AssertionError):
    """A wrong answer."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback, which would be mostly the check's code."""
        return str(self).splitlines()


class Trial:
    """The student's function, as a check sees it: call it, then `expect` things of the answer.

    After a call, `lines` is the number of the student's lines that ran: a count of its work.
    `calls` names the library functions that it has called, and `names` all that its code mentions.
    """

    def __init__(self, name: str, function: Callable[..., Any], seed: str = "") -> None:
        self.name, self.function = name, function
        self.rng = random.Random(f"{name} {seed}")
        self.seconds: float = watchdog.SECONDS
        self.cases = self.lines = 0
        self.notes: list[str] = []
        self.marks: int | None = None  # None for all of them
        self.names: set[str] = set()
        own_name = getattr(function, "__qualname__", type(function).__qualname__)
        self.calls = {f"{getattr(function, '__module__', '')}.{own_name}"}
        self._last_call: tuple[str, tuple[Any, ...], dict[str, Any]] = (name, (), {})
        self._answer: Any = None
        self._ever_answered = False

    def __call__(self, *args: Any, **options: Any) -> Any:
        self.cases += 1
        self._last_call = (self.name, args, options)
        # Copies, so that a function which changes its arguments cannot change the verdict.
        return self._answer_of(self.function, list(map(_copied, args)), options)

    def call(self, function: Callable[..., Any], *args: Any, **options: Any) -> Any:
        """Run other code of the student's, such as a method of the object that they returned."""
        self._last_call = (getattr(function, "__name__", self.name), args, options)
        return self._answer_of(function, list(args), options)

    def expect(self, holds: object, complaint: str) -> None:
        """Fail on the last call unless `holds`. Say what is wrong, not what the answer is."""
        if not holds:
            lines = [complaint, self._shown(), _("returned {answer}", answer=brief(self._answer))]
            if not self._ever_answered:
                lines.append(_("Is a `return` missing?"))
            self.fail("\n  ".join(lines))

    def forbid(self, libraries: Iterable[Any], complaint: str) -> None:
        """Fail if the student called into one of `libraries`: a module, a class or a function.

        wordlab's own are given as themselves, so that moving one cannot lift the ban unnoticed.
        Others, which need not be installed, are given by name.
        """
        banned = tuple(f"{_full_name(library)}." for library in libraries)
        self.expect(not any(f"{name}.".startswith(banned) for name in self.calls), complaint)

    def limit_work(self, allowed: int, advice: str) -> None:
        """Fail if the last call ran more than so many of the student's lines."""
        if self.lines > allowed:
            facts = {"used": self.lines, "allowed": allowed}
            self.too_slow(_("It ran {used:,} lines, and {allowed:,} are allowed.", **facts), advice)

    def too_slow(self, work: str, advice: str) -> NoReturn:
        call = shorten(self._shown(), 60, placeholder=" …)")  # the input is a large one
        self.fail("\n  ".join([_("It is right, but does too much work."), work, advice, call]))

    def fail(self, complaint: str) -> NoReturn:
        raise NotRight(_("{name}: not right yet.", name=self.name) + f" {complaint}") from None

    def note(self, text: str) -> None:
        """Something to print with the verdict."""
        self.notes.append(text)

    def award(self, marks: int, advice: str = "") -> None:
        """Give only some of a stage's marks, and say what more would take."""
        if advice:
            self.note(advice)
        if marks < 1:
            self.fail(" ".join(self.notes))
        self.marks = marks

    def _answer_of(self, function: Callable[..., Any], args: list[Any], options: Any) -> Any:
        self.lines = 0
        self._answer = answer = self._watched(lambda: function(*args, **options))
        self._ever_answered |= answer is not None
        return self._stepped(answer) if isinstance(answer, Iterator) else answer

    def _watched(self, action: Callable[[], Any]) -> Any:
        try:
            with watchdog.Watchdog(self.seconds) as watch:
                return action()
        except NotImplementedError:
            raise
        except (Exception, watchdog.EndlessLoop) as error:
            during = _("during {call}", call=self._shown())
            self.fail(f"{watchdog.explain(error)}\n  {during}")
        finally:
            self.lines += watch.lines
            self.calls |= watch.calls
            self.names.update(name for code in watch.code.values() for name in code.co_names)

    def _stepped(self, iterator: Iterator[Any]) -> Generator[Any, None, Any]:
        """A generator's code runs only when it is asked for a value, so that is watched too."""
        for _step in range(100_000):
            ended, value = self._watched(lambda: _advance(iterator))
            if ended:
                self._answer = value
                return value
            yield value
        self.fail(_("It goes on yielding values without end.") + f"\n  {self._shown()}")

    def _shown(self) -> str:
        name, args, options = self._last_call
        shown = [*map(brief, args), *(f"{key}={brief(value)}" for key, value in options.items())]
        return f"{name}({', '.join(shown)})"


def brief(value: Any) -> str:
    """`value` as a student should see it in a message."""
    if isinstance(value, random.Random):
        return "rng"
    if isinstance(value, Generator):
        return _("a generator, since the function has `yield` in it")
    if isinstance(value, ClueView):
        fields = f"target={value.target!r}, tried={value.tried}"
        return _("<view with {fields}>", fields=fields)
    if isinstance(value, PotView):
        fields = f"pot={value.pot!r}, hands={value.hands}, seat={value.seat}"
        return _("<view with {fields}>", fields=fields)
    text = getattr(value, "__name__", None) or " ".join(repr(value).split())
    text = re.sub(r"np\.(?:float|int)\d+\((.*?)\)", r"\1", text)
    return text if len(text) <= 300 else f"{text[:300]} …"


def _full_name(library: Any) -> str:
    if isinstance(library, str):
        return library
    if isinstance(library, ModuleType):
        return library.__name__
    if isinstance(library, type):
        return f"{library.__module__}.{library.__qualname__}"
    function = inspect.unwrap(library)  # numpy's are wrapped, and give another module as their own
    return f"{function.__globals__['__name__']}.{function.__qualname__}"


def _advance(iterator: Iterator[Any]) -> tuple[bool, Any]:
    try:
        return False, next(iterator)
    except StopIteration as end:
        return True, end.value


def _copied(value: Any) -> Any:
    plain = isinstance(value, list | dict | set) or type(value).__module__ == "numpy"
    return copy.deepcopy(value) if plain else value
