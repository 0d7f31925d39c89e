"""Finds the English texts: in the notebooks, in the packages, and in the site's pages."""

import ast
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordlab_kit.editions.notebooks import Cell, Notebook, read_notebook, text_of
from wordlab_kit.editions.origins import course_names
from wordlab_kit.editions.translation import (
    PARAGRAPH,
    comments,
    examples,
    is_examples,
    is_text,
    strings,
)

ROOT = Path(__file__).resolve().parent.parent.parent
PACKAGES = ("wordlab", "wordlab_kit")


class Text(NamedTuple):
    english: str
    kind: str  # "markdown", "code" (a Python literal or comment), or "format" (for str.format)
    plural: str | None = None
    note: str = ""  # for the translator
    # Beside a cell that plays in the edition's language: the code's names, which are not words.
    names: frozenset[str] | None = None


def domains() -> list[str]:
    """The names of a language's catalogues."""
    return ["messages", "site", *(name.removesuffix(".ipynb") for name in course_names())]


@cache
def texts_of(domain: str) -> list[Text]:
    """The texts of a catalogue, in order, each once."""
    if domain == "messages":
        found = _marked_texts()
    elif domain == "site":
        site = tomllib.loads((ROOT / "tools" / "site" / "texts.toml").read_text("utf-8"))
        found = (Text(text, "format") for text in site.values())
    else:
        found = notebook_texts(read_notebook(ROOT / "notebooks" / f"{domain}.ipynb"))
    first: dict[str, Text] = {}
    for text in found:
        first.setdefault(text.english, text)
    return list(first.values())


def modules() -> list[Path]:
    return sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))


def marked_calls(tree: ast.AST) -> Iterator[tuple[ast.Call, list[ast.expr]]]:
    """The calls of `_`, `N_` and `ngettext`, each with the arguments that are its English."""
    counts = {"_": 1, "N_": 1, "ngettext": 2}
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if count := counts.get(ast.unparse(call.func).removeprefix("i18n.")):
            yield call, call.args[:count]


def _marked_texts() -> Iterator[Text]:
    """From the syntax tree: extractors that read tokens miss a call in an f-string."""
    for path in modules():
        for _call, arguments in marked_calls(ast.parse(path.read_bytes())):
            forms = [str(node.value) for node in arguments if isinstance(node, ast.Constant)]
            if forms:
                plural = forms[1] if len(forms) == 2 else None
                yield Text(forms[0], "format", plural, note=path.relative_to(ROOT).as_posix())


def notebook_texts(notebook: Notebook) -> Iterator[Text]:
    cells, data = notebook["cells"], examples(notebook)
    names = frozenset(name for cell in cells if _is_code(cell) for name in _names(cell))
    for place, cell in enumerate(cells):
        if _is_code(cell):
            yield from _code_texts(cell, data)
            continue
        before = [*filter(_is_code, cells[:place])][-1:]
        after = [*filter(_is_code, cells[place:])][:1]
        for paragraph in _paragraphs(cell):
            if any(map(has_own_words, before + after)):
                note = "Beside a cell that uses the edition's words: name those, if it names some."
                yield Text(paragraph, "markdown", note=note, names=names)
            else:
                yield Text(paragraph, "markdown")


def has_own_words(cell: Cell) -> bool:
    return is_examples(cell) or "own-words" in cell["metadata"].get("tags", [])


def _is_code(cell: Cell) -> bool:
    return cell["cell_type"] == "code"


def _names(cell: Cell) -> Iterator[str]:
    for node in ast.walk(ast.parse(text_of(cell))):
        for field in ("id", "name", "attr", "arg"):
            if name := getattr(node, field, None):
                yield name


def _paragraphs(cell: Cell) -> Iterator[str]:
    for paragraph in PARAGRAPH.findall(text_of(cell)):
        prose = re.sub(r"<.*?>|\$\$.*?\$\$", "", paragraph, flags=re.S)
        if re.search("[a-zA-Z]{2}", prose) or r"\text{" in paragraph:
            yield paragraph.rstrip()


def _code_texts(cell: Cell, data: set[str]) -> Iterator[Text]:
    code = text_of(cell)
    for node in [] if is_examples(cell) else strings(ast.parse(code)):
        if is_text(node, code, data):
            literal = ast.get_source_segment(code, node) or ""
            line = code.splitlines()[node.lineno - 1].strip()
            yield Text(literal, "code", note="" if literal.startswith(line) else line)
    for comment in comments(code):
        yield Text(comment.string, "code")
