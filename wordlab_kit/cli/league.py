"""`wordlab league`: play a class's bots against each other, and show how they did."""

import argparse
import contextlib
import math
import os
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from wordlab import bundled, clues, pot
from wordlab.files.writing import write_atomically
from wordlab.i18n import _, ngettext
from wordlab.lexicon import Lexicon
from wordlab.vectors import Vectors

from ..hand_ins.ledger import Ledger
from ..hand_ins.students import find_hand_ins
from ..league import review
from ..league.entrants import Entrant, entrants_of, pseudonyms
from ..league.journal import HEADER, NAME, Journal, saved_names, versions
from ..league.referee import ILLEGAL, NOT_LOADED, Record, Settings
from ..league.reports import REFERENCE, Report, shown_name
from ..league.results import printed, problem_table, summarise
from ..league.round_robin import League, seconds
from .hand_ins import class_parser, run

GAMES_EACH = 200  # about how many games a bot plays in all, unless --games says otherwise


def main(argv: list[str]) -> int:
    parser = class_parser("league", _("Play a class's bots against each other. It resumes."))
    add = parser.add_argument
    parser.choice("--game", "pot", ["pot", "clues"], help=_("pot by default"))
    add("--words", default="en", metavar="LIST", help=_("en (the default), fr, pt or a file"))
    parser.number("--games", None, 2, help=_("games for each pair of bots, an even number"))
    clock = _("a bot's processor time for a game (3)")
    add("--clock", type=float, default=3, metavar="SECONDS", help=clock)
    add("--seed", metavar="SEED", default="0", help=_("another seed gives other games"))
    add("--pseudonyms", action="store_true", help=_("show no student's name on the page"))
    add("--csv", type=Path, metavar="FILE", help=_("also write the standings as CSV"))
    add("--page", type=Path, metavar="FILE", help=_("the page to write (league.html)"))
    return run(parser, argv, _run)


def _run(options: argparse.Namespace) -> int:
    seconds("--clock", options.clock)
    references = pot.BOTS if options.game == "pot" else clues.BOTS
    bots = {name + REFERENCE: bot for name, bot in references.items()}
    hand_ins = find_hand_ins(options.hand_ins)
    folder = _own_folder(options.hand_ins)
    page = options.page or folder / "league.html"
    outputs = [path for path in (page, options.csv) if path]

    with contextlib.closing(Ledger(folder.resolve() / NAME, HEADER)) as ledger:
        ledger.check_outputs(outputs)
        entrants = entrants_of(hand_ins, list(bots), saved_names(ledger))
        league = _played(options, bots, entrants, ledger)
        records, interrupted = league.records(), league.games_left() > 0
        for name in review.idle(records, entrants):
            league.dropped.setdefault(name, _("it never won a word"))
        report = Report(
            summarise(league.names, records, league.dropped, interrupted),
            entrants,
            review.clones(records, entrants, list(bots)),
            pseudonyms(entrants, ledger.secret()) if options.pseudonyms else {},
        )
        ledger.write(
            page, report.page_bytes(options.game, options.words, league.games, options.clock)
        )
        if options.csv:
            ledger.write(options.csv, report.csv_bytes())
    _print(report, records)
    print(_("Wrote {files}", files=tuple(outputs)))
    return 130 if report.result.interrupted else 0


def _own_folder(source: Path) -> Path:
    """Where the games and the page are kept: with the bots, or else in a new folder here."""
    saved = source / NAME
    if source.is_dir() and all(os.access(p, os.W_OK) for p in (source, saved) if p.exists()):
        return source
    folder = Path(f"league-{source.resolve().stem}")
    folder.mkdir(exist_ok=True)
    if saved.is_file() and not (folder / NAME).exists():
        write_atomically(folder / NAME, saved.read_bytes())
    return folder


def _played(
    options: argparse.Namespace,
    references: Mapping[str, Any],
    entrants: dict[str, Entrant],
    ledger: Ledger,
) -> League:
    bots = {**references, **{name: entrant.submission for name, entrant in entrants.items()}}
    data, journal = _resumed(options, bots, ledger)
    games = options.games or 2 * math.ceil(GAMES_EACH / 2 / (len(bots) - 1))
    settings = Settings(rules=None, clock=options.clock, megabytes=options.memory)
    league = League(data, bots, settings, games, options.seed)
    for record in journal.records:
        if int(record.fixture.seed.rpartition("/")[2]) < games // 2:
            league.add(record)
    played = ngettext(
        "{n:,} game was already played", "{n:,} games were already played", len(league.done)
    )
    print(
        ngettext(
            "{played}, and {n:,} is left.",
            "{played}, and {n:,} are left.",
            league.games_left(),
            played=played,
        )
    )

    # Each thread drives a process. They start in a scratch folder, in case a bot writes files.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        contextlib.chdir(scratch),
        ThreadPoolExecutor(options.jobs) as threads,
    ):
        league.play(threads, progress=True, save=journal.save)
    return league


def _resumed(
    options: argparse.Namespace, bots: Mapping[str, Any], ledger: Ledger
) -> tuple[Any, Journal]:
    """The words or vectors for play, unless the saved games were played on their sources."""
    kind: Any = Lexicon if options.game == "pot" else Vectors
    setup = [options.game, options.words, options.clock, options.seed]
    data = kind.load(options.words, play=True)
    journal = Journal(ledger, versions(setup, data, bots))
    if journal.has_games and not journal.records and options.words in bundled.LANGUAGES:
        source = kind.load(options.words, play=False)
        begun = Journal(ledger, versions(setup, source, bots))
        if begun.records:
            print(_("This league began on the source data (play=False), and goes on with it."))
            return source, begun
    return data, journal


def _print(report: Report, records: list[Record]) -> None:
    """For the teacher alone: it has the students' errors, and the seeds."""
    result = report.result
    standings = result.standings.loc[:, "games":"rating_high"].copy()
    if report.pseudonyms:
        standings["pseudonym"] = [report.pseudonyms.get(name, "") for name in standings.index]
    print(printed(standings.rename(index=shown_name)), end="\n\n")
    for row in problem_table(records).itertuples():
        by_design = row.bot not in report.entrants and row.kind == ILLEGAL  # r2d2 has no memory
        if row.kind != NOT_LOADED and not by_design:
            message = " ".join(row.first_message.split()) + (f" [{row.where}]" if row.where else "")
            game = {"seed": row.first_seed, "seat": row.seat, "opponent": row.opponent}
            print(f"{row.bot}, {_(row.kind)} ({row.count}): {message}")
            print(" ", _("first with seed {seed!r}, in seat {seat}, against {opponent}", **game))
    for name, reason in result.dropped.items():
        print(_("{bot} is not ranked: {why}", bot=name, why=" ".join(reason.split())))
    for name in report.entrants:
        for note in report.notes(name):
            print(_("{name}: {note}", name=name, note=note))
    if result.interrupted:
        print(_("Interrupted. Run the same command again to do the rest."))
