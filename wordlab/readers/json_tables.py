"""JSON, and the many ways in which it holds a table, as rows of cells."""

import json
import re
from typing import Any

from ..text import fold
from .source import Source
from .table import names_words

_MOST_FIELDS = 20  # of a record. With more, its keys are likelier to be the words


def from_json(source: Source, text: str) -> Any:
    """What `text` holds if it is JSON, else None. An object is a tuple of (key, value) pairs."""
    if comments := re.match(r"(?:\s*+(?:#|//).*+)++", text):
        text = "\n" * comments[0].count("\n") + text[comments.end() :]
    if not re.match(r"""\s*(\[\s*(["'\[\]{]|null|\d+\s*,)|\{\s*["'}])""", text):
        return None
    try:
        # Pairs show a key that is given twice. Numbers stay text, as they are in any other table.
        data = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
    except (json.JSONDecodeError, RecursionError) as error:
        raise source.bad(
            f"it is not valid JSON ({getattr(error, 'msg', 'nested too deeply')})",
            "Check its double quotes, commas and brackets",
            getattr(error, "lineno", None),
        ) from None
    source.detected.append("JSON")
    if isinstance(data, tuple):  # the data may sit under one name: {"title": "…", "words": […]}
        inner = [(key, value) for key, value in data if isinstance(value, list | tuple)]
        if len(inner) == 1 and len(inner[0][0]) > 1 and not inner[0][0].isdigit():
            source.detected.append(f"under {inner[0][0]!r:.40}")
            return inner[0][1]
    return data


def json_rows(data: list[Any] | tuple[Any, ...]) -> list[list[str]]:
    """A JSON array or object as rows. An array of objects gets their keys as a header."""
    if isinstance(data, tuple):
        data = [list(pair) for pair in data]
    if data and all(isinstance(item, tuple) for item in data):
        names = list(dict.fromkeys(key for item in data[:100] for key, _ in item))[:100]
        data = [names, *([record.get(name) for name in names] for record in map(dict, data))]
    rows = (item if isinstance(item, list) else [item] for item in data)
    return [[cell.strip() if isinstance(cell, str) else "" for cell in row or [""]] for row in rows]


def word_table(source: Source, data: Any, column: str | int | None) -> Any:
    """`data` as an array, if it is an object of several columns or records, as pandas writes."""
    members = data if isinstance(data, tuple) else ()
    nested = {name: value for name, value in members if isinstance(value, list | tuple)}
    if len(nested) < 2:
        return data
    lists = {
        name: value if isinstance(value, list) else [cell for _, cell in value]
        for name, value in nested.items()
        if isinstance(value, list) or (value and all(key.isdecimal() for key, _ in value))
    }
    if {"columns", "data"} <= lists.keys():
        return [lists["columns"], *lists["data"]]
    if len(lists) == 1:
        return next(iter(lists.values()))
    if lists:
        return _by_columns(source, lists, column)
    first: Any = next(iter(nested.values()))
    if len(first) > max(_MOST_FIELDS, len(nested)):
        cause = "either its outer or its inner keys could be the words"
        raise source.bad(cause, "Save it as an array of words, or as CSV")
    key = "" if names_words([field for field, _ in first]) else "word"
    return [((key, name), *(v if isinstance(v, tuple) else ())) for name, v in members]


def _by_columns(source: Source, lists: dict[str, list[Any]], column: str | int | None) -> list[Any]:
    names = list(lists)
    found = names_words(names) if len(names) <= _MOST_FIELDS else []
    if column is not None:
        found = [place for place, name in enumerate(names) if fold(name) == fold(str(column))]
    if len(found) != 1:
        choices = ", ".join(f"column={name!r:.30}" for name in names[:12])
        remedy = f"Choose one ({choices}), or put the words in one array"
        raise source.bad("it holds several lists", remedy)
    words = lists[names[found[0]]]
    beside = {name: cells for name, cells in lists.items() if len(cells) == len(words)}
    if len(beside) == 1 and column is None:
        return words
    return [list(beside), *map(list, zip(*beside.values()))]
