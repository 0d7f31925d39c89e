"""JSON, and the many ways in which it holds a table, as rows of cells."""

import json
import re
from typing import Any

from ..text import fold
from .columns import Column, Table, names_words
from .source import Source

Object = tuple  # a JSON object, as (key, value) pairs: a dict would hide a key that is given twice
_MOST_FIELDS = 20  # of a record. With more, its keys are likelier to be the words


def parse_json(source: Source, text: str) -> Any:
    """What `text` holds if it is JSON, else None. Numbers stay text, as in any other table."""
    if comments := re.match(r"(?:\s*+(?:#|//).*+)++", text):
        text = "\n" * comments[0].count("\n") + text[comments.end() :]
    if not re.match(r"""\s*(\[\s*(["'\[\]{]|null|\d+\s*,)|\{\s*["'}])""", text):
        return None
    try:
        data = json.loads(text, object_pairs_hook=Object, parse_int=str, parse_float=str)
    except (json.JSONDecodeError, RecursionError) as error:
        why = getattr(error, "msg", "nested too deeply")
        raise source.error("json", getattr(error, "lineno", None), why=why) from None
    source.detected.append("JSON")
    if len(nested := _nested(data)) == 1:  # the data under one name: {"title": "…", "words": […]}
        name, inner = nested[0]
        if len(name) > 1 and not name.isdigit():
            source.detected.append(f"under {name!r:.40}")
            return inner
    return data


def _nested(data: Any) -> list[tuple[str, Any]]:
    members = data if isinstance(data, Object) else ()
    return [(name, value) for name, value in members if isinstance(value, list | Object)]


def json_rows(data: Any) -> Table:
    """A JSON array or object as rows. An array of objects gets their keys as a header."""
    if isinstance(data, Object):
        data = [list(pair) for pair in data]
    if data and all(isinstance(item, Object) for item in data):
        names = list(dict.fromkeys(key for item in data[:100] for key, _ in item))[:100]
        data = [names, *([record.get(name) for name in names] for record in map(dict, data))]
    rows = (item if isinstance(item, list) else [item] for item in data)
    return [[cell.strip() if isinstance(cell, str) else "" for cell in row or [""]] for row in rows]


def as_array(source: Source, data: Any, column: Column) -> Any:
    """`data` as an array, if it is an object of several columns or records, as pandas writes."""
    if len(nested := _nested(data)) < 2:
        return data
    lists = {}
    for name, value in nested:
        if isinstance(value, list):
            lists[name] = value
        elif value and all(key.isdecimal() for key, _ in value):  # {"0": "lion", "1": "pion"}
            lists[name] = [cell for _, cell in value]
    if {"columns", "data"} <= lists.keys():
        return [lists["columns"], *lists["data"]]
    if not lists:  # a record under each key: {"lion": {"count": 3}, …}
        fields = [field for field, _ in nested[0][1]]
        if len(fields) > max(_MOST_FIELDS, len(nested)):
            raise source.error("outer_or_inner")
        heading = "" if names_words(fields) else "word"
        return [((heading, key), *(v if isinstance(v, Object) else ())) for key, v in data]
    names = list(lists)
    found = [names[place] for place in names_words(names) if len(names) <= _MOST_FIELDS]
    if column is not None:
        found = [name for name in names if fold(name) == fold(str(column))]
    if len(lists) > 1 and len(found) != 1:
        choices = ", ".join(f"column={name!r:.30}" for name in names[:12])
        raise source.error("several_lists", choices=choices)
    words = lists[(found or names)[0]]
    beside = {name: cells for name, cells in lists.items() if len(cells) == len(words)}
    if len(lists) == 1 or (len(beside) == 1 and column is None):
        return words
    return [list(beside), *map(list, zip(*beside.values()))]
