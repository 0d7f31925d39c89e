"""JSON, and the ways in which it holds a table, as rows of cells."""

import json
import re
from typing import Any

from ..i18n import _
from ..text import fold
from .columns import Column, Table
from .headers import word_headings
from .source import Source

Object = tuple  # a JSON object, as (key, value) pairs: a dict would hide a key that is given twice
_START = re.compile(r"""\s*(\[\s*(["'\[\]{]|null|\d+\s*,)|\{\s*["'}])""")
_MOST_FIELDS = 20  # of a record. With more, its keys are likelier to be the words


def parse_json(source: Source, text: str) -> Any:
    """What `text` holds if it is JSON, else None. Numbers stay text, as in any other table."""
    if comments := re.match(r"(?:\s*+(?:#|//).*+)++", text):
        text = "\n" * comments[0].count("\n") + text[comments.end() :]
    if not _START.match(text):
        return None
    try:
        data = json.loads(text, object_pairs_hook=Object, parse_int=str, parse_float=str)
    except (json.JSONDecodeError, RecursionError) as error:
        cause = _("it is not valid JSON ({why})", why=getattr(error, "msg", str(error)))
        remedy = _("Check its double quotes, commas and brackets")
        raise source.error(cause, remedy, getattr(error, "lineno", None)) from None
    source.is_json = True
    source.detected.append("JSON")
    if len(nested := _nested(data)) == 1:  # the data under one name: {"title": "…", "words": […]}
        name, inner = nested[0]
        if len(name) > 1 and not name.isdigit():
            source.detected.append(_("under {name!r:.40}", name=name))
            return inner
    return data


def _nested(data: Any) -> list[tuple[str, Any]]:
    """The members of an object that are themselves arrays or objects."""
    members = data if isinstance(data, Object) else ()
    return [(name, value) for name, value in members if isinstance(value, list | Object)]


def json_table(source: Source, data: Any, column: Column) -> Table:
    """The words of `data`, and what goes with them, as a table."""
    if isinstance(data, list):
        return _rows(data)
    nested = _nested(data)
    if len(nested) < 2:  # {"lion": 3, "pion": 1}
        return _rows([[key, value] for key, value in data])
    columns = _columns(nested)
    if "columns" in columns and "data" in columns:  # pandas' "split"
        return _rows([columns["columns"], *columns["data"]])
    if columns:  # {"word": ["lion", "pion"], "count": [3, 1]}
        return _rows(_side_by_side(source, columns, column))
    return _rows(_records(source, nested))  # {"lion": {"count": 3}, "pion": {"count": 1}}


def _rows(array: list[Any]) -> Table:
    """An array of words, of rows or of records. Records get their keys as a header."""
    if array and all(isinstance(item, Object) for item in array):
        header = list(dict.fromkeys(key for item in array[:100] for key, value in item))[:100]
        array = [header] + [[record.get(key) for key in header] for record in map(dict, array)]
    rows = (item if item and isinstance(item, list) else [item] for item in array)
    return [[cell.strip() if isinstance(cell, str) else "" for cell in row] for row in rows]


def _columns(nested: list[tuple[str, Any]]) -> dict[str, list[Any]]:
    """The members that are arrays, or that pandas has written as {"0": "lion", "1": "pion"}."""
    columns = {}
    for name, member in nested:
        if isinstance(member, list):
            columns[name] = member
        elif member and all(key.isdecimal() for key, cell in member):
            columns[name] = [cell for key, cell in member]
    return columns


def _side_by_side(source: Source, columns: dict[str, list[Any]], column: Column) -> list[Any]:
    """The column of words, with any others of its length, as an array of rows."""
    names = list(columns)
    if len(names) == 1:
        return columns[names[0]]
    if column is not None:
        found = [name for name in names if fold(name) == fold(str(column))]
    else:
        found = [names[place] for place in word_headings(names) if len(names) <= _MOST_FIELDS]
    if len(found) != 1:
        choices = tuple(f"column={name!r:.30}" for name in names[:12])
        remedy = _("Choose one ({choices}), or put the words in one array", choices=choices)
        raise source.error(_("it holds several lists"), remedy)
    words = columns[found[0]]
    beside = {name: cells for name, cells in columns.items() if len(cells) == len(words)}
    if len(beside) == 1 and column is None:
        return words
    return [list(beside)] + [list(row) for row in zip(*beside.values())]


def _records(source: Source, nested: list[tuple[str, Any]]) -> list[Any]:
    """Each record with its key as a first field, which is the word unless another field is."""
    fields = [field for field, value in nested[0][1]]
    if len(fields) > max(_MOST_FIELDS, len(nested)):
        cause = _("either its outer or its inner keys could be the words")
        raise source.error(cause, _("Save it as an array of words, or as CSV"))
    heading = "" if word_headings(fields) else "word"
    return [((heading, key), *record) for key, record in nested]
