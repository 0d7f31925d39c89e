"""Answers that are nearly the worked solution, or a classmate's, whatever their names and comments.

It is a pointer for a person. Two students can write the same code from the same hint.
"""

import ast
import builtins
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from wordlab.i18n import _

from ..hand_ins.code import parse, statements
from ..hand_ins.students import full_name
from .answers import Program
from .assignment import Assignment
from .scripts import Script

ALIKE = 0.92  # the share of two answers' shapes that is the same
SMALLEST = 60  # nodes. A shorter answer can be written in too few ways
_BUILT_IN = {name for kind in (builtins, str, list, dict, set) for name in dir(kind)}


def note_copies(scripts: list[Script], assignment: Assignment) -> None:
    """Add to each script's review."""
    worked = Program([s for cell in assignment.worked for s in statements(cell, "")])
    solutions = {
        stage: shape(answer.definition.source)
        for stage in assignment.marks
        for answer in worked.answers(stage, assignment.marks)
    }
    own = []  # each student's shapes, but for those of the worked solutions
    for script in scripts:
        shapes = {stage: shape(source) for stage, source in script.sources.items()}
        public = tuple(stage for stage in shapes if alike(shapes[stage], solutions.get(stage, [])))
        if public:
            script.review.append(_("Nearly the worked solution: {stages}.", stages=public))
        own.append({stage: shapes[stage] for stage in shapes if stage not in public})

    for script, mine in zip(scripts, own):
        classmates: dict[tuple[str, ...], list[str]] = {}  # by the stages that they share
        for other, theirs in zip(scripts, own):
            same = tuple(stage for stage in mine if alike(mine[stage], theirs.get(stage, [])))
            if same and other is not script:
                classmates.setdefault(same, []).append(full_name(other.hand_in.student))
        for stages in sorted(classmates, key=len, reverse=True)[:3]:
            names = classmates[stages]
            shown = (*names[:3], "…") if len(names) > 3 else tuple(names)
            script.review.append(_("Nearly as {names}: {stages}.", names=shown, stages=stages))


def alike(one: list[str], other: list[str]) -> bool:
    return (
        min(len(one), len(other)) >= SMALLEST and Indel.normalized_similarity(one, other) >= ALIKE
    )


def shape(source: str) -> list[str]:
    """The nodes of its syntax tree, in order. Of names, only Python's own are kept."""
    try:
        return list(_nodes(parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        return []


def _nodes(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant()) | ast.expr_context() | ast.arguments():
            return  # a docstring and the arguments come with the stub
        case ast.Name(name) | ast.Attribute(attr=name) if name in _BUILT_IN:
            yield name
        case _:
            yield type(node).__name__
    for child in ast.iter_child_nodes(node):
        yield from _nodes(child)
