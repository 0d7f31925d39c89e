"""Word lists."""

from os import PathLike
from pathlib import Path

from .report import Report


def read_words(
    path: str | PathLike[str], *, column: str | int | None = None
) -> tuple[list[str], bool, Report]:
    text = Path(path).read_text("utf-8-sig").replace('"', "").replace(",", "\n")
    return [w for line in text.split("\n") if (w := line.strip())], False, Report(str(path))
