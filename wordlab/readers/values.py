"""Letter values."""

from os import PathLike
from pathlib import Path

from ..text import fold
from .report import Report


def read_values(path: str | PathLike[str], *, keep: str = "") -> tuple[dict[str, int], Report]:
    points = {}
    for line in Path(path).read_text("utf-8-sig").split("\n"):
        if line.strip() and not line.startswith("#"):
            value, letters = line.split(":")
            for letter in letters.split(","):
                points[fold(letter.strip(), keep=keep)] = int(value.split()[0])
    return points, Report(str(path), read=len(points), kept=len(points))
