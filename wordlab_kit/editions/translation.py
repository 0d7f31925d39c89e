"""A notebook in another language: each paragraph, string and comment is looked up in turn."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from pathlib import Path

from wordlab.i18n import catalogue

from . import LOCALES
from .notebooks import Notebook

Translate = Callable[[str], str]
# A paragraph runs to the next empty line that is not inside a fenced block.
PARAGRAPH = re.compile(r"^(?:```.*?^```[^\n]*\n?|[^\n]+\n?)+", re.M | re.S)
_THOUSANDS = re.compile(r"(?<=:)([<>^]?\d*),(?=[.\dfd]*\})")  # the comma in f"{count:,}"


def translated(notebook: Notebook, name: str, language: str) -> Notebook:
    """The course's notebook `name` in `language`, without the outputs, which were in English."""
    translate = catalogue(LOCALES / language / Path(name).with_suffix(".po")).gettext
    cells = []
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            source = PARAGRAPH.sub(lambda match: _keeping_end(match[0], translate), source)
        else:
            source = translated_code(source, translate)
            source = _THOUSANDS.sub(r"\1", source)  # elsewhere, 1,923 is less than 2
            source = source.replace('use_language("en")', f'use_language("{language}")')
            source = re.sub(r'(?m)^LANGUAGE = "en"', f'LANGUAGE = "{language}"', source)
            cell = {**cell, "outputs": [], "execution_count": None}
        cells.append({**cell, "source": source.splitlines(keepends=True)})
    return {**notebook, "cells": cells}


def translated_code(code: str, translate: Translate) -> str:
    """`code` with each string and comment replaced. They are looked up with their quotes or #."""
    lines = code.encode().splitlines(keepends=True)  # in bytes, as `ast` counts columns
    for node in sorted(strings(ast.parse(code)), key=lambda n: (-n.lineno, -n.col_offset)):
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        new = translate(ast.get_source_segment(code, node) or "").encode()
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + new + after]
    code = b"".join(lines).decode()
    for comment in comments(code):
        code = re.sub(f"{re.escape(comment)}$", lambda old: translate(old[0]), code, flags=re.M)
    return code


def strings(node: ast.AST) -> Iterator[ast.expr]:
    """The string literals under `node`. An f-string counts as one."""
    if isinstance(node, ast.JoinedStr) or (
        isinstance(node, ast.Constant) and type(node.value) is str
    ):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def comments(code: str) -> list[str]:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return [token.string for token in tokens if token.type == tokenize.COMMENT]


def _keeping_end(paragraph: str, translate: Translate) -> str:
    text = paragraph.rstrip()
    return (text and translate(text)) + paragraph[len(text) :]
