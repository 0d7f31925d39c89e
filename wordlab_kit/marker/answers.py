"""Finding an answer by its name, with the statements that it needs and no others.

So a statement that fails, waits or loops costs nothing unless an answer depends on it, and no
figure or study is run. An answer sees each name as it was when its check came: a helper that a
later stage redefines stays the earlier one.
"""

import ast
import re
from collections.abc import Collection
from typing import NamedTuple

from ..hand_ins.code import Statement
from .steps import Step, steps_of


class Answer(NamedTuple):
    definition: Statement
    needed: tuple[Statement, ...]  # in order, the definition among them


class Program:
    """The statements of one file."""

    def __init__(self, statements: list[Statement]) -> None:
        steps = [step for step in steps_of(statements) if not _is_a_check(step.node)]
        self._steps = [step for step in steps if not _is_leftover_stub(step, steps)]

    def answers(self, name: str, stages: Collection[str]) -> list[Answer]:
        """Each definition of `name`, the last one first."""
        places = [at for at, step in enumerate(self._steps) if name in step.defines]
        return [self._answer(name, at, stages) for at in reversed(places)]

    def _answer(self, name: str, defined_at: int, stages: Collection[str]) -> Answer:
        steps, end = self._steps, self._checked_at(name, defined_at, stages)
        usable = [at for at, step in enumerate(steps) if at <= defined_at or name not in step.binds]
        chosen = {at for at in usable if at < end and _is_setting(steps[at].node)}
        wanted, seen = [(name, end)], set()  # names, each as it is just before a place
        while wanted:
            if (want := wanted.pop()) not in seen:
                seen.add(want)
                for at in self._writers(*want, usable, may_be_later=want[1] == end):
                    chosen.add(at)
                    # A statement reads its names when it runs, and a function when it is called.
                    wanted += [(read, when) for read in steps[at].reads for when in (at, want[1])]
        needed = tuple(steps[at].statement for at in sorted(chosen))
        return Answer(steps[defined_at].statement, needed)

    def _writers(self, name: str, end: int, usable: list[int], may_be_later: bool) -> list[int]:
        """The statements that give `name` the value that it has at `end`."""
        found = []
        for at in reversed(usable):
            if at < end and name in self._steps[at].writes:
                found.append(at)
                if name in self._steps[at].defines and self._steps[at].replaces:
                    break
        if not found and may_be_later:  # a helper that stands below, and was run first
            return [at for at in usable if name in self._steps[at].defines][:1]
        return found

    def _checked_at(self, name: str, defined_at: int, stages: Collection[str]) -> int:
        """Where the answer is complete: at its check or, if that has gone, at the next answer."""
        check = re.compile(rf"""\bcheck\(\s*["']{name}["']""")
        own_cell = self._steps[defined_at].statement.place
        others = {*stages} - {name}
        cells = {step.statement.place for step in self._steps if step.defines & others} - {own_cell}
        for at, step in enumerate(self._steps[defined_at + 1 :], defined_at + 1):
            if step.statement.place in cells or check.search(step.statement.source):
                return at
        return len(self._steps)


def _is_setting(node: ast.AST) -> bool:
    """Might any answer need it, though it binds no name that we can see?"""
    match node:
        case ast.ImportFrom(names=[ast.alias("*")]):
            return True
        case ast.Expr(ast.Call(called)):
            return ast.unparse(called).endswith("setrecursionlimit")
    return False


def _is_a_check(node: ast.AST) -> bool:
    """A teacher's check has the answer's name, and comes back in a zipped folder."""
    decorators = map(ast.unparse, getattr(node, "decorator_list", []))
    return any(re.match(r"(\w+\.)?exercise\b", decorator) for decorator in decorators)


def _is_leftover_stub(step: Step, steps: list[Step]) -> bool:
    """Is it an unfinished copy, as a duplicated cell leaves, of what is defined elsewhere too?"""
    if not (stubs := _stubs_in(step)):
        return False
    return any(other.defines & step.defines and _stubs_in(other) < stubs for other in steps)


def _stubs_in(step: Step) -> int:
    """How many of its functions do nothing but raise NotImplementedError."""
    count = 0
    for part in ast.walk(step.node):
        match part:
            case ast.FunctionDef(
                body=[ast.Raise(error)] | [ast.Expr(ast.Constant()), ast.Raise(error)]
            ):
                count += bool(error and "NotImplementedError" in ast.unparse(error))
    return count
