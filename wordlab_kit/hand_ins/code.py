"""The Python in a notebook or a .py file, as statements that can be run one by one."""

import __future__

import ast
import json
import linecache
import re
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from wordlab.errors import WordlabError
from wordlab.files.decoding import WESTERN, guess_encoding
from wordlab.i18n import _

from .archives import File

_RUNS_ITS_CODE = ("time", "capture", "prun")  # of IPython's magics. The others are left out
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}\"']")


class Statement(NamedTuple):
    """A statement at the top level of a cell."""

    source: str
    place: str  # such as "ladder.ipynb, cell 4"
    line: int  # in that cell
    error: str = ""  # why it is not Python

    def run(self, names: dict[str, Any]) -> None:
        # For the messages that quote a line:
        cell = linecache.cache.setdefault(self.place, (0, None, [], self.place))[2]  # type: ignore[misc]
        lines, above = [f"{line}\n" for line in self.source.split("\n")], self.line - 1
        cell += ["\n"] * (above - len(cell))
        cell[above : above + len(lines)] = lines
        names.setdefault("display", _Nothing())
        names.setdefault("get_ipython", _Nothing())
        # Python 3.14, which a browser has, does not evaluate annotations. So neither do we.
        flags = __future__.annotations.compiler_flag
        exec(compile("\n" * above + self.source, self.place, "exec", flags, True), names)


class _Nothing:
    """Stands in for IPython: whatever is asked of it does nothing."""

    def __call__(self, *args: Any, **options: Any) -> Self:
        return self

    def __getattr__(self, name: str) -> Self:
        return self


def notebook_of(file: File) -> dict[str, Any]:
    """The file as a notebook that has only its metadata and its cells' text. A .py is one cell."""
    if file.problem:
        raise WordlabError(file.problem)
    try:
        if file.is_notebook or file.content.startswith(b"{"):  # a notebook may be renamed .py
            notebook = json.loads(file.content)
        else:
            text = file.content.decode(guess_encoding(file.content, WESTERN) or "utf-8", "replace")
            notebook = {"cells": [{"cell_type": "code", "source": text}]}
        cells = [
            {
                "cell_type": cell["cell_type"],
                "source": re.sub(r"\r\n?", "\n", "".join(cell["source"])),
                "metadata": dict(cell.get("metadata") or {}),
            }
            for cell in notebook["cells"]
        ]
        return {"cells": cells, "metadata": dict(notebook.get("metadata") or {})}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise WordlabError(
            _("This notebook is damaged or cut short. Save it again from Jupyter.")
        ) from None


def code_cells(notebook: dict[str, Any], name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each code cell, with its place."""
    for number, cell in enumerate(notebook["cells"], start=1):
        if cell["cell_type"] == "code":
            place = _("{file}, cell {number}", file=name, number=number)
            yield (name if name.lower().endswith(".py") else str(place)), cell


def statements(source: str, place: str) -> list[Statement]:
    """The statements of a cell. A mistake in the syntax of one spoils no other."""
    try:
        return list(_parsed(source, place, 1))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return list(_salvaged(source.split("\n"), place))


def parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # such as those on "\d"
        return ast.parse(source)


def _parsed(source: str, place: str, first_line: int) -> Iterator[Statement]:
    try:
        tree = parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import

        # A cell magic must come first, so a line such as `# league` cannot stay above it.
        skipped = re.match(r"(?:[ \t]*\n)*(?:(?:#.*\n\s*)+(?=%%))?", source)[0]  # type: ignore[index]
        first_line += skipped.count("\n")
        tree = parse(source := TransformerManager().transform_cell(source.removeprefix(skipped)))
    lines = source.split("\n")
    last_line = 0
    for node in tree.body:
        start = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        end = node.end_lineno or start
        shares_a_line = node.col_offset or start == last_line or ";" in lines[end - 1]
        text = "\n".join(lines[start - 1 : end])
        if shares_a_line and not hasattr(node, "body"):
            text = ast.unparse(node)
        last_line = end
        if magic := _magic(node):
            yield from _parsed(magic[0], place, first_line + start - 1 + magic[1])
        else:
            yield Statement(text, place, first_line + start - 1)


def _magic(node: ast.stmt) -> tuple[str, int] | None:
    """The code under a magic such as `%%time`, and how many lines further down it starts."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(_, method), [ast.Constant(name), *_, last])):
            is_magic = method in ("run_cell_magic", "run_line_magic") and name in _RUNS_ITS_CODE
            if is_magic and isinstance(last, ast.Constant):
                return str(last.value), method == "run_cell_magic"
    return None


def _salvaged(lines: list[str], place: str) -> Iterator[Statement]:
    """Cut the cell before each line that seems to start a statement, and parse the pieces."""
    starts = [n for n, line in enumerate(lines) if n == 0 or _STARTS_STATEMENT.match(line)]
    cuts = [*starts, len(lines)]
    at = 0
    while at < len(starts):
        first_error = ""
        for end in range(at + 1, min(at + 50, len(cuts))):  # a cut may have fallen in a long string
            piece = "\n".join(lines[cuts[at] : cuts[end]])
            try:
                yield from list(_parsed(piece, place, cuts[at] + 1))
                at = end
                break
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                first_error = first_error or _described(error, place, cuts[at])
        else:
            piece = "\n".join(lines[cuts[at] : cuts[at + 1]])
            yield Statement(piece, place, cuts[at] + 1, first_error)
            at += 1


def _described(error: Exception, place: str, lines_above: int) -> str:
    line = lines_above + (getattr(error, "lineno", None) or 1)
    where = _("{place}, line {line}", place=place, line=line)
    return f"{type(error).__name__}: {getattr(error, 'msg', error)} ({where})"
