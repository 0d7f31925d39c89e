"""Wording that leads a student to a mistake: their values, their stubs, and ways out of Python."""

import ast
import inspect
import random
import re
import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from textwrap import dedent
from types import CodeType, MappingProxyType
from typing import Any, NoReturn
from unittest.mock import patch

from wordlab.clues import ClueView
from wordlab.i18n import _
from wordlab.pot import PotView

from ..blame import is_students, place


def brief(value: Any, most: int = 300) -> str:
    """`value` as a student should see it in a message."""
    if isinstance(value, random.Random):
        return "rng"
    if isinstance(value, Generator):
        return _("a generator, since the function has `yield` in it")
    if isinstance(value, MappingProxyType):
        return _("<a large dictionary>")
    if isinstance(value, ClueView):
        fields = f"target={value.target!r}, tried={value.tried}"
        return _("<view with {fields}>", fields=fields)
    if isinstance(value, PotView):
        fields = f"pot={value.pot!r}, hands={value.hands}, seat={value.seat}"
        return _("<view with {fields}>", fields=fields)
    text = getattr(value, "__name__", None) or " ".join(repr(value).split())
    text = re.sub(r"np\.(?:float|int)\d+\((.*?)\)", r"\1", text)
    return text if len(text) <= most else f"{text[:most]} …"


def stub_advice(error: NotImplementedError, name: str) -> list[str] | None:
    """What to add to "not done yet", or None if it is a library that raised the error."""
    *_outer, (frame, line) = traceback.walk_tb(error.__traceback__)
    if not is_students(frame):
        return None
    if _statements_in(frame.f_code) > 1:
        advice = _("If your code is written, delete this line. Does it `return` its answer?")
        return [advice, place(frame, line)]
    if frame.f_code.co_qualname not in (name, f"{name}.__init__"):
        return [_("It needs this, which is not written yet:"), place(frame, line)]
    return []


def _statements_in(code: CodeType) -> int:
    """Without the docstring. The source is read, since Python drops the code below a `raise`."""
    try:
        function = ast.parse(dedent(inspect.getsource(code))).body[0]
    except (OSError, SyntaxError, IndexError):
        return 0
    statements = sum(isinstance(node, ast.stmt) for node in ast.walk(function)) - 1
    return statements - bool(isinstance(function, ast.FunctionDef) and ast.get_docstring(function))


@contextmanager
def no_exit_or_input() -> Iterator[None]:
    """`exit()` only raises SystemExit, and `input()` an error. Both would outlast the check."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    with ExitStack() as patches:
        patches.enter_context(patch("builtins.input", _no_input))
        patches.enter_context(patch("builtins.exit", sys.exit, create=True))
        patches.enter_context(patch("builtins.quit", sys.exit, create=True))
        if shell:  # a notebook has its own `exit`, which asks this to end the kernel
            patches.enter_context(patch.object(shell, "ask_exit", sys.exit, create=True))
        yield


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError(_("A check cannot answer input(). All that you need is in the arguments."))
