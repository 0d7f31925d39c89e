"""Tables for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """A text that a spreadsheet would take for a formula gets an apostrophe. None is a gap."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_as_text, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", "replace")


def _as_text(cell: object) -> object:
    return re.sub(r"^(?=\s*[=+@-])", "'", cell) if isinstance(cell, str) else cell
