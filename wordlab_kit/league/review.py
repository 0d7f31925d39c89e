"""What the score sheets tell of the entrants: who does not play, and who plays another's game."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection

from ..hand_ins.code import parse
from .referee import FORFEITS, Record
from .submissions import Submission

_BUNDLED = re.compile(r"\b(?:pot|clues)\.(BOTS|LEVELS|Planner|hint|bots|levels|planner)$")


def idle(records: list[Record], names: Collection[str]) -> list[str]:
    """Those who ended every game with no word, such as a stub or a bot that always fails."""
    words = defaultdict(list)
    for record in records:
        for seat, name in enumerate(record.fixture.names):
            if not any(p.kind in FORFEITS and p.seat != seat for p in record.problems):
                words[name].append(record.words[seat])
    return [name for name in names if words[name] and not any(words[name])]


def borrowed(submission: Submission) -> tuple[str, ...]:
    """The names of wordlab's bots that its code mentions, such as `Planner`."""
    paths = []
    for statement in submission.statements:
        for node in ast.walk(parse(statement.source)):
            if isinstance(node, ast.ImportFrom):
                paths += [str(node.module), *(f"{node.module}.{a.name}" for a in node.names)]
            elif isinstance(node, ast.Attribute):
                paths.append(ast.unparse(node))
    return tuple(sorted({found[1] for found in map(_BUNDLED.search, paths) if found}))


def clones(records: list[Record], names: Collection[str], bundled: list[str]) -> dict[str, str]:
    """The bundled bot that each of `names` plays exactly like, if there is one.

    Chance goes with the seed and the seat. So in the same game against the same opponent, a bot
    that only calls another ends with the same score sheet, however it hides the call.
    """
    sheets: dict[str, dict[object, object]] = defaultdict(dict)
    for record in records:
        sheet = (record.winner, record.words, record.turns, list(map(len, record.seconds)))
        for seat, name in enumerate(record.fixture.names):
            if (opponent := record.fixture.names[1 - seat]) in bundled:
                sheets[name][record.fixture.seed, seat, opponent] = sheet
    found = {}
    for name in names:
        for model in bundled:
            games = sheets[name].keys() & sheets[model].keys()
            if len(games) >= 4 and all(sheets[name][g] == sheets[model][g] for g in games):
                found[name] = model
    return found
