"""A league's results as a page for the class, and as CSV."""

import csv
from pathlib import Path

import jinja2
import pandas as pd

from .results import Results
from .submissions import Submission


def page_bytes(**facts: object) -> bytes:
    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    return jinja2.Template(template, autoescape=True).render(facts).encode(errors="replace")


def csv_bytes(result: Results, entrants: dict[str, Submission]) -> bytes:
    """The standings, then the dropped bots, with each one's file."""
    table = result.standings.round(3).astype(object)  # so that a gap turns no count into a float
    table = table.reindex([*table.index, *result.dropped])
    table["dropped"] = pd.Series(result.dropped)
    table["file"] = pd.Series({name: entrant.file for name, entrant in entrants.items()})
    # A spreadsheet would take these for formulas, unless an apostrophe comes first.
    table = table.reset_index().replace(r"^(\s*[=+@-])", r"'\1", regex=True)
    return table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).encode("utf-8-sig", "replace")
