"""`wordlab mark`: mark a class's hand-ins, and write the marks and the feedback."""

import argparse
import os
import sys
import threading
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from pathlib import Path

from tqdm import tqdm

from wordlab import i18n
from wordlab.errors import WordlabError
from wordlab.i18n import _, ngettext

from ..hand_ins.ledger import FEEDBACK, MARKS_LEDGER, Ledger
from ..hand_ins.students import find_hand_ins
from ..hand_ins.tables import csv_bytes
from ..marker.assignment import Assignment, find_assignment
from ..marker.feedback import feedback_zip
from ..marker.likeness import note_copies
from ..marker.scripts import Script, read_script
from ..marker.sheets import Sheet, read_sheet
from ..marker.worker import Job, Outcome, Rules, mark
from ..marking.checks import COSTLY, DONE, STUB, WRONG
from .hand_ins import class_parser, run

HEADER = b"What wordlab mark has marked, and its secret seed. It resumes from this file."
SECONDS = 300  # the pot project allows itself as long to train its bot


def main(argv: list[str]) -> int:
    parser = class_parser("mark", _("Mark a class's hand-ins. It resumes."))
    add = parser.add_argument
    add("project", metavar="PROJECT", help=_("such as ladder, a chapter's number, or a notebook"))
    add("--out", type=Path, metavar="DIR", help=_("the folder to write in (marks-PROJECT)"))
    add("--csv", type=Path, metavar="FILE", help=_("where the marks go (DIR/marks.csv)"))
    add("--grades", type=Path, metavar="FILE", help=_("the platform's grade sheet, to fill in"))
    add("--column", metavar="NAME", help=_("its column for the marks, if that is not clear"))
    add("--checks", type=Path, metavar="FILE", help=_("a Python file of your own exercises"))
    seed = _("of the hidden cases; by default, one is drawn and kept")
    add("--seed", metavar="SEED", default=os.environ.get("WORDLAB_SEED"), help=seed)
    seconds = _("processor time for a statement or a check ({seconds})", seconds=SECONDS)
    parser.number("--seconds", SECONDS, 1, help=seconds)
    return run(parser, argv, _run)


def _run(options: argparse.Namespace) -> int:
    assignment = find_assignment(options.project, options.checks)
    sheet = options.grades and read_sheet(options.grades, assignment.name, options.column)
    hand_ins = find_hand_ins(options.hand_ins, leave_out=options.checks)
    if sheet and not any(sheet.rows_of(hand_in.student) for hand_in in hand_ins):
        raise WordlabError(
            _("None of these students is in {path}. Is it this assignment's?", path=options.grades)
        )
    folder = options.out or Path(f"marks-{assignment.name}")
    folder.mkdir(parents=True, exist_ok=True)
    marks, feedback = options.csv or folder / "marks.csv", folder / FEEDBACK
    grades = folder / "grades.csv"
    outputs = [marks, feedback, grades] if sheet else [marks, feedback]

    with closing(Ledger(folder / MARKS_LEDGER, HEADER)) as ledger:
        ledger.check_outputs(outputs)
        scripts = [read_script(hand_in, assignment, i18n.language) for hand_in in hand_ins]
        seed, version = options.seed or ledger.secret(), assignment.version()
        rules = Rules(seed, options.seconds, options.memory, assignment.checks_file, version)
        try:
            outcomes = _outcomes(scripts, rules, ledger, options.jobs)
        except KeyboardInterrupt:
            print(_("Interrupted. Run the same command again to do the rest."))
            return 130
        for script in scripts:
            script.settle(outcomes)
        note_copies(scripts, assignment)
        _print_stages(scripts, assignment)
        ledger.write(marks, _marks_csv(scripts, assignment, sheet))
        ledger.write(feedback, feedback_zip(scripts, assignment))
        if sheet:
            totals = {script.hand_in.student: script.total for script in scripts}
            content, notes = sheet.filled(totals, assignment.total)
            ledger.write(grades, content)
            column = _("The sheet's marks are in {column!r}.", column=sheet.header[sheet.column])
            print(column, *notes, sep="\n")
    _print_review(scripts)
    print(_("Wrote {files}", files=tuple(outputs)))
    return 0


def _outcomes(scripts: list[Script], rules: Rules, ledger: Ledger, jobs: int) -> dict[Job, Outcome]:
    """Run the answers that the ledger lacks, and save each outcome as it comes."""
    versions = (v for script in scripts for found in script.versions.values() for v in found)
    keys = {version.job: version.job.key(rules) for version in versions}
    saved, outcomes = dict(ledger.entries), {}
    for job, key in keys.items():
        with suppress(KeyError, TypeError):
            outcomes[job] = Outcome(*saved[key])
    counts = {"students": len(scripts), "saved": len(outcomes), "left": len(keys) - len(outcomes)}
    print(_("Hand-ins: {students}. Answers already marked: {saved}. To mark: {left}.", **counts))

    stop, threads = threading.Event(), ThreadPoolExecutor(jobs)  # each thread drives a process
    try:
        running = {threads.submit(mark, j, rules, stop): j for j in keys if j not in outcomes}
        period = 0.1 if sys.stderr.isatty() else 30  # a log gets few lines
        with tqdm(total=len(running), unit=_("answer"), leave=False, mininterval=period) as bar:
            while running:
                # The timeout lets Ctrl-C through on Windows.
                for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                    job = running.pop(future)
                    outcomes[job] = future.result()
                    if outcomes[job].is_final:
                        ledger.add(keys[job], outcomes[job])
                    bar.update()
    finally:
        stop.set()
        threads.shutdown(cancel_futures=True)
    return outcomes


def _marks_csv(scripts: list[Script], assignment: Assignment, sheet: Sheet | None) -> bytes:
    rows: list[list[object]] = [["student", "id", *assignment.marks, "total", "review"]]
    for script in scripts:
        student = script.hand_in.student
        name = sheet.name_of(student) if sheet else student.name
        earned = [script.earned(stage) for stage in assignment.marks]
        rows.append([name, student.id, *earned, script.total, " ".join(script.review)])
    return csv_bytes(rows)


def _print_stages(scripts: list[Script], assignment: Assignment) -> None:
    if not (marked := [script for script in scripts if script.total is not None]):
        return
    means = {
        stage: sum(script.outcomes[stage].earned for script in marked) / len(marked)
        for stage in assignment.marks
    }
    print("\n" + _("The stages, hardest first, with their mean marks:"))
    for stage in sorted(means, key=lambda stage: means[stage] / assignment.marks[stage]):
        states = Counter(script.outcomes[stage].state for script in marked)
        counts = _(
            "full marks {done}, part marks {costly}, wrong {wrong}, not done {stub}",
            done=states[DONE],
            costly=states[COSTLY],
            wrong=states[WRONG],
            stub=states[STUB],
        )
        mean = _("{mean:.1f} / {most}", mean=means[stage], most=assignment.marks[stage])
        print(f"  {stage:{max(map(len, means))}}  {mean}  {counts}")
    print()


def _print_review(scripts: list[Script]) -> None:
    for script in scripts:
        if script.total is None:
            name, why = script.hand_in.student.name, " ".join(script.review)
            print(_("{name} has no total. {why}", name=name, why=why))
    if count := sum(bool(script.review) for script in scripts):
        print(
            ngettext(
                "Before you publish the marks, read the review column for {n} student.",
                "Before you publish the marks, read the review column for {n} students.",
                count,
            )
        )
