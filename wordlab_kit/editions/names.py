"""The names that a cell's code defines and uses."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

from .notebooks import Cell, text_of

_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)


@dataclass
class Names:
    defined: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)  # but for those that it defines, and Python's own
    imports: dict[str, str] = field(default_factory=dict)  # the line that imports each name alone


def names_in(cell: Cell) -> Names:
    """There are none in text, or in code that is not yet valid."""
    if cell["cell_type"] != "code":
        return Names()
    code = _MAGIC.sub(r"\1pass", text_of(cell))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree, table = ast.parse(code), symtable.symtable(code, "cell", "exec")
    except (SyntaxError, ValueError):
        return Names()
    symbols = table.get_symbols()
    defined = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    used = set(_globals_read(table)) - defined - set(dir(builtins))
    return Names(defined, used, dict(_imports(tree)))


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from _globals_read(inner)


def _imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                yield name, f"{start}import {ast.unparse(alias)}"
