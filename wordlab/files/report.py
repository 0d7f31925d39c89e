"""What a load read, and what it set aside."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..i18n import _


@dataclass(frozen=True)
class Report:
    """What was read from `source`. Print it to see all of it in words.

    The reasons that are the keys of `set_aside` and `examples` stay in English, so that a program
    can look them up. They are translated when the report is printed.
    """

    source: str
    detected: tuple[str, ...] = ()  # the packing, the encoding, the layout
    read: int = 0  # entries met
    kept: int = 0
    set_aside: Mapping[str, int] = field(default_factory=dict)  # reason -> how many entries
    examples: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # reason -> a few of them
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()  # those that were read, which no export may overwrite

    def __str__(self) -> str:
        lines: list[str] = [_("{source}: {read:,} read, {kept:,} kept", **vars(self))]
        if self.detected:
            lines.append(_("detected: {facts}", facts=self.detected))
        for reason, count in self.set_aside.items():
            line: str = _("set aside, {reason}: {count:,}", reason=_(reason), count=count)
            if examples := self.examples.get(reason):
                line += f" ({', '.join(map(repr, examples))})"
            lines.append(line)
        lines += [_("note: {note}", note=note) for note in self.notes]
        return "\n  ".join(lines)

    __repr__ = __str__


class Log:
    """What a load has found so far. It ends as a Report."""

    def __init__(self, name: str, files: tuple[Path, ...] = ()) -> None:
        self.name, self.files = name, files
        self.detected: list[str] = []
        self.notes: list[str] = []
        self.aside: dict[str, int] = {}
        self.examples: dict[str, tuple[str, ...]] = {}

    def set_aside(self, reason: str, entry: str) -> None:
        """Count an entry that is left out. `reason` is in English, marked by `N_`."""
        self.aside[reason] = self.aside.get(reason, 0) + 1
        if len(examples := self.examples.get(reason, ())) < 3:
            self.examples[reason] = (*examples, entry[:30])

    def summary(self, reasons: list[str]) -> str:
        """For a warning: how many entries were set aside for each of `reasons`, and the first."""
        parts = []
        for reason in reasons:
            facts = {"count": self.aside[reason], "example": self.examples[reason][0]}
            parts.append(_("{reason}: {count:,}, such as {example!r}", reason=_(reason), **facts))
        return "; ".join(parts)

    def report(self, kept: int) -> Report:
        read = kept + sum(self.aside.values())
        detected, notes = tuple(self.detected), tuple(self.notes)
        return Report(self.name, detected, read, kept, self.aside, self.examples, notes, self.files)


class Entries(NamedTuple):
    """The entries of a list, as written."""

    ranked: list[str]  # most frequent first
    unranked: list[str]  # those with no known frequency
    log: Log
