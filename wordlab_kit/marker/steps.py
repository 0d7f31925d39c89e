"""What each statement of a file does with the global names, as far as its text tells."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..hand_ins.code import Statement, parse

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass
class Step:
    statement: Statement
    node: ast.AST
    defines: set[str] = field(default_factory=set)  # as a function or class, or by `=` or import
    binds: set[str] = field(default_factory=set)  # in any way, such as in a loop
    reads: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # as `table[key] = 1` does, in a function too
    writes: set[str] = field(default_factory=set)  # all that running it may bind or change

    @property
    def replaces(self) -> bool:
        """Does what it defines owe nothing to earlier statements? `import a.b` adds to `a`."""
        return isinstance(self.node, (*_DEFINITIONS, ast.Assign))


def steps_of(statements: list[Statement]) -> list[Step]:
    steps = [_step(statement) for statement in statements]
    functions = [step for step in steps if isinstance(step.node, _DEFINITIONS)]
    others = [step for step in steps if not isinstance(step.node, _DEFINITIONS + _IMPORTS)]
    methods = {name for step in functions for name in _defined_in(step.node)}
    variables = {name for step in others for name in step.binds}
    for step in steps:
        step.changes |= step.reads & _changed_in(step.node, variables, methods)
        step.writes = step.binds
    for step in others:
        step.writes = _written_by(step, functions)
    return steps


def _step(statement: Statement) -> Step:
    try:
        (node,) = parse(statement.source).body
        with warnings.catch_warnings(action="ignore"):
            table = symtable.symtable(statement.source, statement.place, "exec")
    except (SyntaxError, ValueError, RecursionError):
        names = set(re.findall(r"^(?:def +|class +|(?=\w+ *=))(\w+)", statement.source))
        return Step(statement, ast.Pass(), defines=names, binds=names)
    step = Step(statement, node)
    step.binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    step.defines = step.binds & (_defined_in(node) | _assigned_by(node))
    for symbol in _globals_in(table):
        if symbol.is_referenced() or isinstance(node, ast.AugAssign):
            step.reads.add(symbol.get_name())
        if symbol.is_declared_global() and symbol.is_assigned():
            step.changes.add(symbol.get_name())
    loops = [part.target for part in ast.walk(node) if isinstance(part, ast.For)]
    step.reads -= _names_in(loops) & step.binds
    return step


def _globals_in(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from _globals_in(inner)


def _defined_in(node: ast.AST) -> set[str]:
    return {part.name for part in ast.walk(node) if isinstance(part, _DEFINITIONS)}


def _assigned_by(node: ast.AST) -> set[str]:
    match node:
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            return {alias.asname or alias.name.partition(".")[0] for alias in aliases}
        case ast.Assign(targets):
            return _names_in(targets)
        case ast.AnnAssign(target):
            return _names_in([target])
    return set()


def _names_in(targets: list[ast.expr]) -> set[str]:
    return {
        part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)
    }


def _changed_in(node: ast.AST, variables: set[str], methods: set[str]) -> set[str]:
    """The names whose values it may change. A call whose result is dropped is there to do that."""
    changed = set()
    for part in ast.walk(node):
        match part:
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                changed.add(_root(part))
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                changed.add(_root(part))
            case ast.Expr(ast.Call(ast.Name("setattr"), [target, *_])):
                changed.add(_root(target))
            case ast.Expr(ast.Call(ast.Name(called), arguments)):
                if called not in ("print", "display"):
                    changed |= variables & {a.id for a in arguments if isinstance(a, ast.Name)}
            case ast.Expr(ast.Call(method)):
                changed |= variables & {_root(method)}
            case ast.Call(ast.Attribute(owner, called)) if called in methods:
                changed |= variables & {_root(owner)}
    return changed


def _root(node: ast.AST) -> str:
    """The `table` of `table[key].setdefault(a, []).append`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _written_by(step: Step, functions: list[Step]) -> set[str]:
    """A statement also changes what the functions that it uses do."""
    written, reached, left = step.binds | step.changes, set(step.reads), functions
    while used := [function for function in left if function.binds & reached]:
        left = [function for function in left if not function.binds & reached]
        for function in used:
            written |= function.changes
            reached |= function.reads
    return written
