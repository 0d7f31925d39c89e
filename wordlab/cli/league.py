"""`wordlab league`: play the bots in a folder against each other, and show how they did."""

import argparse
import contextlib
import csv
import math
import os
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jinja2
import pandas as pd

from .. import clues, pot
from ..arena.journal import Journal, digest
from ..arena.league import League, seconds
from ..arena.referee import Settings
from ..arena.results import Tournament, problem_table
from ..arena.submissions import Submission
from ..errors import WordlabError, check_int
from ..lexicon import Lexicon
from ..vectors import Vectors

GAMES_EACH = 200  # about how many games a bot plays in all, unless --games says otherwise


def main(argv: list[str]) -> int:
    try:
        return _run(_parser().parse_args(argv))
    except OSError as error:
        if error.filename is None:  # such as a closed pipe
            raise
        raise WordlabError(f"Cannot use {error.filename}: {error.strerror}.") from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wordlab league",
        description="Play the bots in a folder against each other. Run it again to resume.",
        epilog="The files are run with all your rights: this guards against accidents, not malice.",
    )
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="holds a .py file or a notebook for each entrant")
    add("--game", choices=["pot", "clues"], default="pot", help="pot (the default) or clues")
    add("--words", default="en", metavar="LIST", help="en (the default), fr, pt or a file")
    add("--games", type=int, metavar="N", help="games for each pair of bots, an even number")
    add("--clock", type=float, default=3, metavar="SECONDS", help="a bot's time for a game (3)")
    add("--seed", default="0", help="another seed gives other games")
    add("--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="games played at once")
    add("--csv", type=Path, metavar="FILE", help="also write the standings as CSV")
    add("--page", type=Path, metavar="FILE", help="the page to write (DIR/league.html)")
    return parser


def _run(options: argparse.Namespace) -> int:
    settings = Settings(rules=None, clock=seconds("--clock", options.clock))
    check_int("--jobs", options.jobs, 1)
    references = pot.BOTS if options.game == "pot" else clues.BOTS
    bots = {f"{name} (reference)": bot for name, bot in references.items()}
    entrants = _find_entrants(options.folder, taken=list(bots))
    data = (Lexicon if options.game == "pot" else Vectors).load(options.words)
    default_games = 2 * math.ceil(GAMES_EACH / 2 / (len(bots) + len(entrants) - 1))
    games = default_games if options.games is None else options.games
    league = League(data, {**bots, **entrants}, settings, games, options.seed)

    setup = repr([options.game, options.words, options.clock, options.seed, *data]).encode()
    setup += digest(data.matrix.tobytes()).encode() if isinstance(data, Vectors) else b""
    versions = dict.fromkeys(bots, digest(setup))
    versions |= {name: digest(setup + repr(entrant).encode()) for name, entrant in entrants.items()}
    journal = Journal(options.folder.resolve() / "league-games.jsonl", versions)
    page = options.page or options.folder / "league.html"
    outputs = [path.resolve() for path in (page, options.csv) if path]
    for path in outputs:  # better to refuse now than after the games
        journal.check_ours(path)
        if outputs.count(path) > 1 or not path.parent.is_dir():
            raise WordlabError(
                f"Cannot write {path}. Choose another name, in a folder that exists."
            )
    for record in journal.records:
        if int(record.fixture.seed.rpartition("/")[2]) < games // 2:
            league.add(record)
    print(f"{len(league.done):,} games were already played, and {league.games_left():,} are left.")

    # Each thread drives a process. They start in a scratch folder, in case a bot writes files.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        contextlib.chdir(scratch),
        ThreadPoolExecutor(options.jobs) as threads,
    ):
        result = league.play(threads, progress=True, save=journal.save)

    problems = problem_table(league.records())
    facts = {"options": options, "games": games, "entrants": entrants, "problems": problems}
    journal.write(page, _page(result=result, **facts))
    if options.csv:
        journal.write(options.csv, _csv(result, entrants))
    _print(result, problems)
    print("Wrote", " and ".join(map(str, outputs)))
    return 130 if result.interrupted else 0


def _find_entrants(folder: Path, taken: list[str]) -> dict[str, Submission]:
    """Each is named after its file or its own folder, or by its path if names would clash."""
    files = [
        path.relative_to(folder)
        for pattern in ("*", "*/*", "*/*/*")  # nbgrader keeps STUDENT/ASSIGNMENT/NOTEBOOK
        for path in sorted(folder.glob(pattern))
        if path.suffix.lower() in (".py", ".ipynb") and not path.is_dir()
    ]
    files = [file for file in files if not any(part.startswith(".") for part in file.parts)]
    if not files:
        raise WordlabError(f"There is no .py or .ipynb file in {folder}. Give the bots' folder.")
    short_names = [file.parts[0] if len(file.parts) > 1 else file.stem for file in files]
    uses = Counter([*taken, *short_names])
    entrants = {}
    for file, name in zip(files, short_names):
        name = name if uses[name] == 1 and name.strip() else file.as_posix()
        try:
            entrants[name] = Submission(file.as_posix(), (folder / file).read_bytes())
        except OSError as error:
            entrants[name] = Submission(file.as_posix(), OSError(error.strerror))
    return entrants


def _print(result: Tournament, problems: pd.DataFrame) -> None:
    print(result.standings.loc[:, "games":"rating_high"].round(2).to_string(), end="\n\n")
    for row in problems.itertuples():
        bot = f"{row.bot} (dropped)" if row.bot in result.dropped else row.bot
        kind = row.kind if row.kind == "not loaded" else f"{row.kind} ({row.count})"
        where = f" [{row.where}]" if row.where else ""
        print(f"{bot}, {kind}: {' '.join(row.first_message.split())}{where}")
    if result.interrupted:
        print("Interrupted. Run the same command again to play the rest.")


def _page(**facts: object) -> bytes:
    template = Path(__file__).with_name("league.html").read_text(encoding="utf-8")
    return jinja2.Template(template, autoescape=True).render(facts).encode(errors="replace")


def _csv(result: Tournament, entrants: dict[str, Submission]) -> bytes:
    """The standings, then the dropped bots, with each one's file."""
    table = result.standings.round(3).astype(object)  # so that a gap turns no count into a float
    table = table.reindex([*table.index, *result.dropped])
    table["dropped"] = pd.Series(result.dropped)
    table["file"] = pd.Series({name: entrant.file for name, entrant in entrants.items()})
    # A spreadsheet would take these for formulas, unless an apostrophe comes first.
    table = table.reset_index().replace(r"^(\s*[=+@-])", r"'\1", regex=True)
    return table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC).encode("utf-8-sig", "replace")
