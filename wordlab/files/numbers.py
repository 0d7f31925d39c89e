"""Numbers as people write them: 1200, 1,200, 1 200, 12,5 or 3%."""

import re

from ..i18n import _
from .report import Log

is_number = re.compile(r"[-+]?[.,]?\d[\d.,' ]{0,40}(?:[eE][-+]?\d{1,3})?(?: ?%|\))?").fullmatch
SPREADSHEET_ERROR = re.compile(r"#(?:N/[AD]\b|[A-ZÚ/0]{3,8}[!?])")  # #N/A, #DIV/0!, #NOM?
_MISSING = {"", "-", "?", "na", "n/a", "nan", "null", "none"}
_PYTHON_NUMBER = re.compile(r"[-+]?(\d++\.?\d*+|\.\d++)([eE][-+]?\d++)?")


def is_missing(cell: str) -> bool:
    """Does this cell say that it has no number?"""
    return cell.lower() in _MISSING or SPREADSHEET_ERROR.fullmatch(cell) is not None


def to_numbers(cells: list[str], log: Log) -> list[float | None]:
    """A column's numbers, with None for a cell that is not one.

    >>> to_numbers(["1,250", "12,000"], Log("")), to_numbers(["1,250", "0,5", "many"], Log(""))
    ([1250.0, 12000.0], [1.25, 0.5, None])
    """
    if all(map(str.isdecimal, cells)):
        return list(map(float, cells))
    decimal = _decimal_mark([cell for cell in cells if "," in cell or "." in cell], log)
    other = "," if decimal == "." else "."
    padding = re.compile(rf"(?<=\d)[{other}' ](?=\d{{3}}(?!\d))| ?%$")  # between thousands, or a %
    plain = (padding.sub("", cell).replace(decimal, ".") for cell in cells)
    return [float(cell) if _PYTHON_NUMBER.fullmatch(cell) else None for cell in plain]


def _decimal_mark(cells: list[str], log: Log) -> str:
    """Is 1,234 more than 2, or less? All the cells with a comma or a point decide together."""
    for mark, decimal in (",", "."), (".", ","):
        thousands = re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+")
        if cells and all(map(thousands.fullmatch, cells)):
            log.detected.append(_("{mark!r} between thousands", mark=mark))
            return decimal
    # A decimal mark comes last, and only once.
    commas = sum(cell.rfind(",") > cell.rfind(".") and cell.count(",") == 1 for cell in cells)
    points = sum(cell.rfind(".") > cell.rfind(",") and cell.count(".") == 1 for cell in cells)
    if commas > points:
        log.detected.append(_("decimal commas"))
        return ","
    return "."
