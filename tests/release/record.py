"""Record what a release promises: python -m tests.release.record NAME, in a checkout of it.

The record, NAME.json.gz, holds its documented names with their signatures, the examples of its
docs, the code of its notebooks, a few seeded games, and checksums of its study data. The tests
beside this file hold today's package to every record. A record is never edited.
"""

import gzip
import hashlib
import inspect
import json
import random
import re
import sys
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path

import wordlab as wl
from wordlab import bundled
from wordlab.rack.ranking import saved_rank

SPECIAL = ["__len__", "__iter__", "__contains__", "__getitem__", "__call__"]


def raised(action):
    try:
        action()
    except wl.WordlabError as error:
        return error
    raise AssertionError("nothing was raised")


@cache
def samples():
    """One object of each documented kind, since an instance shows members that its class hides."""
    lexicon = wl.Lexicon(["lion", "pion", "paon", "lions"])
    vectors = wl.Vectors(["a", "b", "c", "d"], [[1, 0], [1, 1], [0, 1], [2, 1]])
    values = wl.LetterValues.load("fr")
    solver = wl.RackSolver(lexicon, values)
    speller = wl.Speller(lexicon)
    rack = wl.RackGame(solver, seed=0)
    pot = wl.PotGame(lexicon, ["Ana", "Bob"], seed=0)
    clues = wl.ClueGame(vectors, ["Ana", "Bob"], targets=["a"], seed=0)
    while clues.target is None:
        clues.roll()
    bots = {name: wl.pot.BOTS[name] for name in ("glados", "greedy")}
    rules = wl.PotRules(words_to_win=1)
    return {
        "wl": wl,
        "wl.pot": wl.pot,
        "wl.clues": wl.clues,
        "Lexicon": lexicon,
        "Lexicon.index": lexicon.index,
        "Lexicon.report": lexicon.report,
        "LetterValues": values,
        "Vectors": vectors,
        "Speller": speller,
        "Speller.corrections": speller.corrections("lionn")[0],
        "LadderGraph": wl.LadderGraph(lexicon),
        "LadderGame": wl.LadderGame(lexicon, "lion", "paon"),
        "Step": wl.Step("lion", None),
        "RackSolver": solver,
        "RackWord": solver.best("lion"),
        "RackGame": rack,
        "RackGame.results": rack.skip(),
        "ClueView": clues.view(),
        "Attempt": clues.give("b c d"),
        "ClueGame": clues,
        "ClueRules": wl.ClueRules(),
        "PotGame": pot,
        "PotGame.history": pot.history[0],
        "PotView": pot.view(),
        "PotRules": rules,
        "Move": wl.Move("lion"),
        "Planner": wl.pot.Planner(),
        "tournament": wl.tournament(lexicon, bots, games=2, rules=rules, progress=False),
        "play": wl.play("ladder", lexicon=lexicon),
        "UnknownWord": raised(lambda: lexicon.rank("lino")),
        "IllegalMove": raised(lambda: pot.play("a")),
        "BadFile": raised(lambda: wl.Lexicon.load("no such file")),
        "bundled": bundled,
        "ranking": sys.modules[saved_rank.__module__],
    }


def parameters(function):
    """Name, kind and default of each parameter; None for what is not wordlab's own function."""
    if not callable(function) or not getattr(function, "__module__", "").startswith("wordlab"):
        return None
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def members(owner, documented):
    """The members of `owner` that the docs or the notebooks name, with their parameters."""
    names = {name for name in dir(owner) if name in documented and not name.startswith("_")}
    if inspect.ismodule(owner):
        names = getattr(owner, "__all__", names & {"lines", "saved_rank"})
    elif owner is samples()["play"]:
        names = {"game", "close"}
    elif is_dataclass(owner):
        names |= {field.name for field in fields(owner) if not field.name.startswith("_")}
    found = {name: parameters(getattr(owner, name)) for name in sorted(names)}
    return found | {name: None for name in SPECIAL if hasattr(owner, name)}


def seeded_games():
    """What some seeds give, on the study data."""
    found = {}
    for language in ("fr", "pt", "en"):
        lexicon = wl.Lexicon.load(language)
        for difficulty in ("easy", "medium", "hard"):
            game = wl.LadderGame(lexicon, difficulty=difficulty, seed=1)
            found[f"ladder {language} {difficulty}"] = [game.start, game.goal, game.par]
        game = wl.RackGame(wl.RackSolver(lexicon, wl.LetterValues.load(language)), seed=1)
        found[f"rack {language}"] = [[r.rack, r.best.word] for r in (game.skip(), game.skip())]
        game = wl.ClueGame(wl.Vectors.load(language), ["a", "b"], seed=1)
        found[f"clues {language}"] = [list(game.board), game.roll(), game.target]
    for name, bot in {**wl.pot.BOTS, **wl.pot.LEVELS}.items():
        game, rng = wl.PotGame(lexicon, ["a", "b"], seed=1), random.Random(1)
        while not game.over:
            game.play_turn(bot, rng)
        found[f"pot {name}"] = [game.hands, game.turns, sorted({e.kind for e in game.history})]
    return found


def tables():
    result = samples()["tournament"]
    names = ["games", "standings", "matrix", "timing", "problems"]
    return {name: list(getattr(result, name).columns) for name in names}


def checksum(path):
    return hashlib.sha256(bundled.locate("data", path).read_bytes()).hexdigest()


def record(root):
    pages = {p.name: p.read_text("utf-8") for p in [root / "README.md", *root.glob("docs/*.md")]}
    notebooks = {
        path.relative_to(root / "notebooks").as_posix(): [
            "".join(cell["source"])
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code"
        ]
        for path in sorted(root.glob("notebooks/**/*.ipynb"))
    }
    code = "\n".join(cell for cells in notebooks.values() for cell in cells)
    quoted = re.findall(r"`[^`\n]+`", "\n".join(pages.values()))
    documented = set(re.findall(r"\w+", " ".join(quoted))) | set(re.findall(r"\.(\w+)", code))
    study = ["words.txt.gz", "vectors.npz", "stand_ins.tsv.gz", "targets.tsv", "pairs.tsv.gz"]
    return {
        "api": {label: members(owner, documented) for label, owner in samples().items()},
        "bots": {
            "pot.BOTS": list(wl.pot.BOTS),
            "pot.LEVELS": list(wl.pot.LEVELS),
            "clues.BOTS": list(wl.clues.BOTS),
        },
        "tables": tables(),
        "examples": {
            name: "\n\n".join(re.findall(r"```python\n(>>>.*?)```", text, re.S))
            for name, text in sorted(pages.items())
            if ">>>" in text
        },
        "notebooks": notebooks,
        "games": seeded_games(),
        "data": {f"{c}/{n}": checksum(f"{c}/{n}") for c in ("fr", "pt", "en") for n in study},
    }


if __name__ == "__main__":
    content = json.dumps(record(Path(wl.__file__).parent.parent), indent=1, ensure_ascii=False)
    with Path(__file__).with_name(f"{sys.argv[1]}.json.gz").open("xb") as file:
        file.write(gzip.compress(content.encode(), mtime=0))
