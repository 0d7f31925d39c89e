"""What a load read, and what it set aside."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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

    def __str__(self) -> str:
        lines = [f"{self.source}: {self.read:,} read, {self.kept:,} kept"]
        if self.detected:
            lines.append(f"  detected: {', '.join(self.detected)}")
        for reason, count in self.set_aside.items():
            shown = ", ".join(map(repr, self.examples.get(reason, ())))
            lines.append(f"  set aside, {reason}: {count:,}" + (f" ({shown})" if shown else ""))
        return "\n".join(lines + [f"  note: {note}" for note in self.notes])

    __repr__ = __str__
