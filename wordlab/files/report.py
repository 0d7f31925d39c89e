"""What a load read, what it set aside, and why it failed."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..errors import BadFile

REPEAT = "same as an earlier word once folded"


@dataclass(frozen=True)
class Report:
    """What was read from `source`. Print it to see all of it in words."""

    source: str
    detected: tuple[str, ...] = ()  # the packing, the encoding, the layout
    read: int = 0  # entries met
    kept: int = 0
    set_aside: Mapping[str, int] = field(default_factory=dict)  # reason -> how many entries
    examples: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # reason -> a few of them
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()  # those that were read, which no export may overwrite

    def __str__(self) -> str:
        lines = [f"{self.source}: {self.read:,} read, {self.kept:,} kept"]
        if self.detected:
            lines.append(f"  detected: {', '.join(self.detected)}")
        for reason, count in self.set_aside.items():
            shown = ", ".join(map(repr, self.examples.get(reason, ())))
            lines.append(f"  set aside, {reason}: {count:,}" + (f" ({shown})" if shown else ""))
        return "\n".join(lines + [f"  note: {note}" for note in self.notes])

    __repr__ = __str__


class Log:
    """What a load has found so far. It ends as a Report."""

    def __init__(self, name: str, files: tuple[Path, ...] = ()) -> None:
        self.name, self.files = name, files
        self.detected: list[str] = []
        self.notes: list[str] = []
        self.aside: dict[str, int] = {}
        self.examples: dict[str, tuple[str, ...]] = {}

    def set_aside(self, reason: str, entry: str, count: int = 1) -> None:
        self.aside[reason] = self.aside.get(reason, 0) + count
        if len(examples := self.examples.get(reason, ())) < 3:
            self.examples[reason] = (*examples, entry[:30])

    def error(self, code: str, line: int | None = None, **details: object) -> BadFile:
        """The refusal that bad_files.toml words under `code`."""
        cause, remedy = (text.format(**details) for text in _refusals()[code])
        return BadFile(self.name, cause, remedy, line=line)

    def report(self, kept: int) -> Report:
        read = kept + sum(self.aside.values())
        detected, notes = tuple(self.detected), tuple(self.notes)
        return Report(self.name, detected, read, kept, self.aside, self.examples, notes, self.files)


@cache
def _refusals() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("bad_files.toml").read_text("utf-8"))


class Entries(NamedTuple):
    """The entries of a list, as written."""

    ranked: list[str]  # most frequent first
    unranked: list[str]  # those with no known frequency
    log: Log
