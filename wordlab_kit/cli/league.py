"""`wordlab league`: play the bots in a folder against each other, and show how they did."""

import argparse
import contextlib
import math
import os
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd

from wordlab import bundled, clues, pot
from wordlab.arguments import check_int
from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.lexicon import Lexicon
from wordlab.vectors import Vectors

from ..league.entrants import find_entrants
from ..league.journal import Journal, versions
from ..league.referee import Settings
from ..league.reports import csv_bytes, page_bytes
from ..league.results import Results, problem_table
from ..league.round_robin import League, seconds
from .options import Parser

GAMES_EACH = 200  # about how many games a bot plays in all, unless --games says otherwise


def main(argv: list[str]) -> int:
    try:
        return _run(_parser().read(argv))
    except OSError as error:
        if error.filename is None:  # such as a closed pipe
            raise
        raise WordlabError(f"Cannot use {error.filename}: {error.strerror}.") from None


def _parser() -> Parser:
    parser = Parser(
        "league",
        _("Play the bots in a folder against each other. Run it again to resume."),
        epilog=_(
            "The files are run with all your rights: this guards against accidents, not malice."
        ),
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
    entrants = find_entrants(options.folder, taken=list(bots))
    data, journal = _resumed(options, {**bots, **entrants})
    default_games = 2 * math.ceil(GAMES_EACH / 2 / (len(bots) + len(entrants) - 1))
    games = default_games if options.games is None else options.games
    league = League(data, {**bots, **entrants}, settings, games, options.seed)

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
    facts["play"] = options.words not in bundled.LANGUAGES or data is type(data).load(
        options.words, play=True
    )
    journal.write(page, page_bytes(result=result, **facts))
    if options.csv:
        journal.write(options.csv, csv_bytes(result, entrants))
    _print(result, problems)
    print("Wrote", " and ".join(map(str, outputs)))
    return 130 if result.interrupted else 0


def _resumed(options: argparse.Namespace, bots: Mapping[str, Any]) -> tuple[Any, Journal]:
    """The words or vectors for play, unless the saved games were played on their sources."""
    kind: Any = Lexicon if options.game == "pot" else Vectors
    setup = [options.game, options.words, options.clock, options.seed]
    path = options.folder.resolve() / "league-games.jsonl"
    data = kind.load(options.words, play=True)
    journal = Journal(path, versions(setup, data, bots))
    if journal.has_games and not journal.records and options.words in bundled.LANGUAGES:
        source = kind.load(options.words, play=False)
        begun = Journal(path, versions(setup, source, bots))
        if begun.records:
            print(_("This league began on the source data (play=False), and goes on with it."))
            return source, begun
    return data, journal


def _print(result: Results, problems: pd.DataFrame) -> None:
    print(result.standings.loc[:, "games":"rating_high"].round(2).to_string(), end="\n\n")
    for row in problems.itertuples():
        bot = f"{row.bot} (dropped)" if row.bot in result.dropped else row.bot
        kind = row.kind if row.kind == "not loaded" else f"{row.kind} ({row.count})"
        where = f" [{row.where}]" if row.where else ""
        print(f"{bot}, {kind}: {' '.join(row.first_message.split())}{where}")
    if result.interrupted:
        print("Interrupted. Run the same command again to play the rest.")
