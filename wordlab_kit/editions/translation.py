"""A notebook in another language: each paragraph, comment and text in its code is looked up.

An edition changes nothing else but the line `LANGUAGE = "en"`, and how f-strings write numbers.
"""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from pathlib import Path

from wordlab.i18n import catalogue

from . import LOCALES
from .notebooks import Cell, Notebook, text_of

Translate = Callable[[str], str]
# A paragraph runs to the next empty line that is not inside a fenced block.
PARAGRAPH = re.compile(r"^(?:```.*?^```[^\n]*\n?|[^\n]+\n?)+", re.M | re.S)
_FOR_PROGRAMS = re.compile(r"###|# (noqa|fmt:|NBVAL)")  # comments
_OPTIONS = ("loc", "cmap")  # of matplotlib, which takes "upper left" and "Blues"
# A field whose format has a thousands mark, decimals or a per cent sign, such as {count:9,}.
_NUMBER_FIELD = re.compile(
    r"\{\{|\{([^{}]*[^{}=])(?<!![rsa]):([<>^+z\d]*(?:,|\.[1-9]|\.0%)[.\dfd%]*)\}"
)


def translated(notebook: Notebook, name: str, language: str) -> Notebook:
    """The course's notebook `name` in `language`, without the outputs, which were in English."""
    path = LOCALES / language / Path(name).with_suffix(".po")
    return translated_by(catalogue(path).gettext, notebook, language)


def translated_by(translate: Translate, notebook: Notebook, language: str) -> Notebook:
    data = examples(notebook)
    cells = []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            source = PARAGRAPH.sub(lambda found: _keeping_end(found[0], translate), text_of(cell))
        else:
            source = _translated_code(cell, data, translate)
            source = re.sub(r'(?m)^LANGUAGE = "en"', f'LANGUAGE = "{language}"', source)
            source = source.replace('use_language("en")', f'use_language("{language}")')
            cell = {**cell, "outputs": [], "execution_count": None}
        cells.append({**cell, "source": source.splitlines(keepends=True)})
    return {**notebook, "cells": cells}


def examples(notebook: Notebook) -> set[str]:
    """The strings of the cells tagged `examples`. They are data, in any other cell too."""
    cells = filter(is_examples, notebook["cells"])
    return {wording(node) for cell in cells for node in strings(ast.parse(text_of(cell)))}


def is_examples(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and "examples" in cell["metadata"].get("tags", [])


def is_text(node: ast.expr, code: str, data: set[str]) -> bool:
    """The one rule: a string is text if it has a small letter, and a space or a capital.

    So "fr", "C0", "CHOU" and ", " are data. So are the notebook's examples, and a raw string.
    """
    words = wording(node)
    is_raw = re.match("f?r", ast.get_source_segment(code, node) or "")
    is_worded = words != words.upper() and (" " in words or words != words.lower())
    return is_worded and not is_raw and words not in data


def strings(node: ast.AST) -> Iterator[ast.expr]:
    """The string literals under `node`, but for options and checks' names. An f-string is one."""
    if isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and type(node.value) is str
    ):
        yield node
    elif not (isinstance(node, ast.keyword) and node.arg in _OPTIONS or _is_check(node)):
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def _is_check(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) == "wl.check"


def wording(node: ast.expr) -> str:
    """What a string says outside its fields, which stand as {}."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)


def comments(code: str) -> list[tokenize.TokenInfo]:
    """Those that are for people."""
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return [t for t in tokens if t.type == tokenize.COMMENT and not _FOR_PROGRAMS.match(t.string)]


def does_the_same(english: str, translation: str) -> bool:
    """Is it still one comment, or one string with the same code in its fields?"""
    if english.startswith("#"):
        return translation.startswith("#") and len(translation.splitlines()) == 1
    try:
        return _fields(english) == _fields(translation)
    except (SyntaxError, ValueError):
        return False


def _fields(literal: str) -> list[str]:
    code = f"({literal})"  # so that it may take several lines
    node = ast.parse(code, mode="eval").body
    if node not in strings(node) or ast.get_source_segment(code, node) != literal:
        raise ValueError("It is not one string.")
    parts = [part for part in ast.walk(node) if isinstance(part, ast.FormattedValue)]
    return sorted(ast.dump(part.value) for part in parts)


def _translated_code(cell: Cell, data: set[str], translate: Translate) -> str:
    """Strings and comments are looked up with their quotes or their #."""

    def safely(english: str) -> str:
        translation = translate(english)
        return translation if does_the_same(english, translation) else english

    code = text_of(cell)
    lines = code.encode().splitlines(keepends=True)  # in bytes, as `ast` counts columns
    nodes = [] if is_examples(cell) else strings(ast.parse(code))
    for node in sorted(nodes, key=lambda node: (-node.lineno, -node.col_offset)):
        literal = ast.get_source_segment(code, node) or ""
        if is_text(node, code, data):
            literal = safely(literal)
        if isinstance(node, ast.JoinedStr):
            literal = _NUMBER_FIELD.sub(_in_local_form, literal)
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = (before + literal.encode() + after).splitlines(keepends=True)

    code = b"".join(lines).decode()
    rows = code.split("\n")
    for comment in comments(code):
        row, column = comment.start
        rows[row - 1] = rows[row - 1][:column] + safely(comment.string)
    return "\n".join(rows)


def _in_local_form(field: re.Match[str]) -> str:
    return f"{{wl.local({field[1]}):{field[2]}}}" if field[1] else field[0]


def _keeping_end(paragraph: str, translate: Translate) -> str:
    text = paragraph.rstrip()
    return (text and translate(text)) + paragraph[len(text) :]
