"""A cap on what a student's code prints, since a loop that prints can freeze the page."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TextIO

from wordlab.i18n import _

LINES, CHARACTERS = 500, 50_000


@dataclass
class _Allowance:
    """What may still be printed."""

    lines: int = LINES
    characters: int = CHARACTERS
    exceeded: bool = False

    def take(self, text: str) -> str:
        """The part of `text` that fits, and a notice the first time that some does not."""
        if self.exceeded:
            return ""
        fits = "".join(text[: self.characters].splitlines(keepends=True)[: self.lines])
        self.lines -= fits.count("\n")
        self.characters -= len(fits)
        if fits == text:
            return text
        self.exceeded = True
        return f"{fits}\n{_('[Your code prints too much. The rest is not shown.]')}\n"


class _CappedStream:
    def __init__(self, stream: TextIO, allowance: _Allowance) -> None:
        self.stream = stream
        self.allowance: _Allowance | None = allowance

    def write(self, text: str) -> int:
        if shown := self.allowance.take(text) if self.allowance else text:
            self.stream.write(shown)
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def flush(self) -> None:
        if not (self.allowance and self.allowance.exceeded):  # in a kernel, a flush is slow
            self.stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def capped_output() -> Iterator[None]:
    """Cap `print`. In a notebook the cap is the cell's, however many times a check calls this."""
    if isinstance(sys.stdout, _CappedStream) and sys.stdout.allowance:
        yield
        return
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    allowance = _allowance_of_cell(shell.execution_count) if shell else _Allowance()
    output: Any = _CappedStream(sys.stdout, allowance)
    errors: Any = _CappedStream(sys.stderr, allowance)
    try:
        with redirect_stdout(output), redirect_stderr(errors):
            yield
    finally:
        output.allowance = errors.allowance = None  # a logger may have kept them


@lru_cache(maxsize=1)
def _allowance_of_cell(execution_count: int) -> _Allowance:
    return _Allowance()
