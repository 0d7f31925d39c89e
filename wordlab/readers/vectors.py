"""Vector files."""

from os import PathLike
from pathlib import Path

import numpy as np

from .report import Report


def read_vectors(
    path: str | PathLike[str], *, limit: int | None = 200_000
) -> tuple[list[str], np.ndarray, Report]:
    rows = [line.split() for line in Path(path).read_text("utf-8").split("\n")]
    rows = [row for row in rows if len(row) > 2][:limit]
    matrix = np.array([row[1:] for row in rows], np.float32)
    return [row[0] for row in rows], matrix, Report(str(path), read=len(rows), kept=len(rows))
