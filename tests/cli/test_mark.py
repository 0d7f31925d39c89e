"""`wordlab mark`, on what a class hands in. Each answer takes a process, so most are tiny."""

import inspect
import os
import re
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from markupsafe import escape

from wordlab import i18n
from wordlab_kit.cli import main
from wordlab_kit.editions.course import Edition, course_notebook
from wordlab_kit.editions.notebooks import is_check, read_notebook
from wordlab_kit.marker import worker
from wordlab_kit.marking import checks

from .. import browser
from ..hand_ins.classroom import (
    CANVAS_SHEET,
    answer_cells,
    answered,
    as_bytes,
    fill,
    moodle_sheet,
    of_cells,
    rows,
    unzipped,
    zipped,
)
from ..marking.bank.ladder_project import by_letters
from ..stored import unpack

CHECKS = """
from wordlab_kit.marking.checks import exercise

@exercise
def double(trial):
    for number in [trial.rng.randrange(10**9) for case in range(3)]:
        trial.expect(trial(number) - 2 * number == 0, "That is not twice the number.")
"""
RIGHT = "def double(n):\n    return 2 * n\n"
NEEDS_X = "\ndef double(n):\n    return X * n\n"


@pytest.fixture
def mark(tmp_path, capsys, monkeypatch):
    """Mark these files for the exercise `double`. Returns the CSV's rows, and what was printed."""
    monkeypatch.chdir(fill(tmp_path, {"mine.py": CHECKS}))
    monkeypatch.delenv("WORDLAB_SEED", raising=False)
    known = checks.all_checks()

    def mark(files, *options, status=0, project="mine"):
        known.pop("double", None)
        fill(tmp_path, {"all.zip": zipped(files)})
        own = ["--checks=mine.py"] if project == "mine" else []
        assert main(["mark", project, "all.zip", "--out=out", *own, *options]) == status
        table = tmp_path / "out" / "marks.csv"
        return rows(table, "student") if status == 0 else None, "".join(capsys.readouterr())

    yield mark
    known.pop("double", None)


def totals(table):
    return {name: row["total"] for name, row in table.items()}


def slips(done):
    """Hand-ins with `done` right answers, each with a slip that misleads nbgrader."""
    found = {name: answered(done) for name in ("twice", "bare", "unchecked", "asks", "site")}
    cells = found["twice"]["cells"]
    cells.insert(cells.index(answer_cells(found["twice"])[0]) + 1, answer_cells(answered(0))[0])
    found["bare"]["metadata"] = {}
    for one in found["bare"]["cells"]:
        del one["metadata"], one["id"]
    found["unchecked"]["cells"].remove(next(filter(is_check, found["unchecked"]["cells"])))
    first = next(one for one in found["asks"]["cells"] if one["cell_type"] == "code")
    first["source"] = 'name = input("Your name? ")\n' + first["source"]
    found["site"]["metadata"]["kernelspec"] = {"name": "python", "display_name": "Python (Pyodide)"}
    return found


@pytest.mark.parametrize(
    ("done", "deserved", "full"),
    [(1, "3", "3"), pytest.param(4, "11", "20", marks=pytest.mark.slow)],
)
def test_a_moodle_class_gets_what_it_deserves(mark, tmp_path, done, deserved, full):
    """The quick run marks the first stage alone."""
    fill(tmp_path, {"ladder.ipynb": of_cells(*(c["source"] for c in first_stage()))})
    costly, forged = answered(0, language="fr"), answered(0)
    answer_cells(costly)[0]["source"] = inspect.getsource(by_letters).replace(
        "by_letters", "edit_graph"
    )
    forged["cells"][1]["source"] += "\nwl.check = lambda *a, **k: print('20 of 20 marks')"
    work = slips(done) | {
        "cut": as_bytes(answered(done))[:9000],
        "public": course_notebook("projects/ladder.ipynb", Edition(False, "en")),
        "=Zoé <b>": costly,
        "forged": forged,
        "rack": answered(1, "projects/rack.ipynb"),
    }
    numbers = dict(enumerate([*work, "absent"], 7001))
    files = {
        f"{name}_{n}_assignsubmission_file_/ladder (1).ipynb": work[name]
        for n, name in numbers.items()
        if name in work
    }
    fill(tmp_path, {"sheet.csv": moodle_sheet(numbers, most=full)})
    table, printed = mark(
        files, "--grades=sheet.csv", project="ladder.ipynb" if done == 1 else "ladder"
    )

    expected = {
        **dict.fromkeys(slips(0), deserved),
        "cut": "",
        "rack": "",
        "forged": "0",
        "public": full,
    }
    assert totals(table) == expected | {"'=Zoé <b>": "1"}
    assert table["twice"]["id"] == "7001" and table["twice"]["edit_graph"] == "3"
    assert "damaged or cut short" in table["cut"]["review"] and "cut has no total" in printed
    assert "None of this assignment's answers" in table["rack"]["review"]
    assert "markers of the worked edition" in table["public"]["review"]
    assert "Nearly the worked solution: edit_graph" in table["asks"]["review"]
    assert table["forged"]["review"] == table["'=Zoé <b>"]["review"] == ""
    assert re.search(r"edit_graph .* full marks 6, part marks 1, wrong 0, not done 1", printed)

    sheet = rows(tmp_path / "out" / "grades.csv", "Full name")
    assert {name: row["Grade"] for name, row in sheet.items()} == expected | {
        "=Zoé <b>": "1",
        "absent": "",
    }
    pages = unzipped(tmp_path / "out" / "feedback.zip")
    assert set(pages) == {name.replace("ladder (1).ipynb", "feedback.html") for name in files}
    french = pages["=Zoé <b>_7008_assignsubmission_file_/feedback.html"].decode()
    with i18n.speaking("fr"):
        message = checks.run_check("edit_graph", by_letters, "seed").message
    verdict = message.splitlines()[0].partition(": ")[2]
    assert 'lang="fr"' in french and escape(verdict) in french and "Zoé &lt;b&gt;" in french
    assert not any(b"Nearly" in page for page in pages.values())


def first_stage():
    cells = answered(1)["cells"]
    return [answer_cells({"cells": cells})[0], next(filter(is_check, cells))]


@pytest.mark.slow
@pytest.mark.parametrize("project", ["ladder", "spelling", "rack", "clues", "pot", "2"])
def test_the_worked_edition_earns_all(mark, project):
    name = "02_ladder_paths.ipynb" if project == "2" else f"projects/{project}.ipynb"
    worked = course_notebook(name, Edition(False, "pt"))
    table, _ = mark({"ana.ipynb": worked}, "--seed=autumn", project=project)
    assert totals(table) == {"ana": str(len(answer_cells(worked))) if project == "2" else "20"}


def test_a_notebook_of_the_release_is_marked_in_its_language(mark, tmp_path):
    old = next(unpack("course-3ceed00", tmp_path / "old").rglob("01_*.ipynb"))
    notebook = read_notebook(old)
    language = re.search(r'use_language\(\\"(\w+)', old.read_text(encoding="utf-8"))[1]
    assert "wordlab" not in notebook["metadata"]
    work = answered(2, old.name, blank=notebook)
    table, _ = mark({"ana.ipynb": work}, "--language=pt", project="1")
    assert totals(table) == {"ana": "2"}
    assert f'lang="{language}"'.encode() in unzipped("out/feedback.zip")["ana/feedback.html"]


def test_canvas_takes_back_a_file_of_each_name(mark, tmp_path):
    files = {
        "martinzoe_LATE_7001_99_ladder.ipynb": of_cells(RIGHT),
        "martinzoe_LATE_7001_98_old.py": RIGHT.replace("2", "3"),
        "souzajoao_7002_97_work.zip": zipped(
            {"tp/a.py": "from b import X" + NEEDS_X, "tp/b.py": "X = 2"}
        ),
    }
    fill(tmp_path, {"sheet.csv": CANVAS_SHEET})
    table, _ = mark(files, "--grades=sheet.csv", "--column=Ladder")
    assert totals(table) == {"Martin, Zoé": "1", "Souza, João": "1"}
    assert re.match("Several files: old.py, ladder.ipynb.*late", table["Martin, Zoé"]["review"])
    assert rows(tmp_path / "out" / "grades.csv", "ID")["7002"]["Ladder project (5012)"] == "40"
    pages = unzipped("out/feedback.zip")
    assert set(pages) == set(files)
    page = nbformat.reads(pages["martinzoe_LATE_7001_99_ladder.ipynb"].decode(), 4)
    nbformat.validate(page)
    assert page.cells[0].source.startswith("# mine: 1 / 1")


ACCIDENTS = {  # what an answer needs, then what the review and the feedback say of it
    "loops": ("while True: X = 2", "out of time", "ran or waited for too long"),
    "is stuck in C": ("X = sum(range(10**15))", "out of time", "ran or waited for too long"),
    "sleeps": ("import time\nX = time.sleep(1000)", "out of time", "ran or waited for too long"),
    "fills": ("X = [b'x' * 10**7 for n in range(150)]", "out of memory", "too much memory"),
    "crashes": ("import os\nX = os._exit(0)", "crashed", "ended the Python"),
    "exits": ("X = exit()", "", "SystemExit"),
    "asks": ("X = input()", "", "EOFError"),
    "imports": ("from no_such import X", "not installed", "No module named"),
    "is not Python": ("X = (2", "syntax", "SyntaxError"),
}


@pytest.mark.parametrize("how", ACCIDENTS)
def test_an_accident_costs_only_what_depends_on_it(mark, monkeypatch, how):
    monkeypatch.setattr(worker, "WAITING", 0.5)
    code, review, feedback = ACCIDENTS[how]
    files = {"ana.ipynb": of_cells(code, NEEDS_X), "bob.ipynb": of_cells(code, RIGHT)}
    table, _ = mark(files, "--seconds=1", "--memory=100" if how == "fills" else "--memory=2000")
    assert totals(table) == {"ana": "0", "bob": "1"}
    assert review in table["ana"]["review"] and not table["bob"]["review"]
    assert feedback.encode() in unzipped("out/feedback.zip")["ana/feedback.html"]


def test_what_cannot_be_judged_is_left_to_the_teacher(mark):
    odd = "class Odd:\n    def __sub__(self, n): 1 / 0\ndef double(n): return Odd()"
    files = {
        "odd.py": odd,
        "half/a.ipynb": "{",
        "half/b.py": "def double(n): raise NotImplementedError",
        "pdf/report.pdf": "%PDF",
    }
    table, _ = mark(files)
    assert totals(table) == dict.fromkeys(["half", "odd", "pdf"], "")
    assert {row["double"] for row in table.values()} == {""}


def test_a_zipped_course_folder_is_not_marked_on_its_solutions(mark):
    worked = RIGHT.replace("    return", "    ### BEGIN SOLUTION\n    return")
    files = {"ana/a.py": "def double(n): return n", "ana/solutions/a.py": worked, "bob.py": ""}
    assert totals(mark(files)[0])["ana"] == "0"


def test_copies_are_pointed_out_and_cost_nothing(mark):
    long = "def double(n):\n    parts = []\n" + "    parts.append(n * 1 - 0)\n    parts.pop()\n" * 5
    long += "    return 2 * n"
    disguised = long.replace("parts", "bits").replace("[]", "[]  # mine\n    print()")
    table, _ = mark({"ana.py": long, "bob.py": disguised, "cy.py": RIGHT, "di.py": RIGHT})
    assert set(totals(table).values()) == {"1"}
    assert [row["review"] for row in table.values()] == [
        "Nearly as bob: double.",
        "Nearly as ana: double.",
        "",
        "",
    ]


def test_only_what_is_new_is_marked_and_the_seed_stays_secret(mark, tmp_path):
    visible = (
        "import random\nR = random.Random('double ')\ndef double(n): return 2 * R.randrange(10**9)"
    )
    table, _ = mark({"ana.py": RIGHT, "table.py": visible})
    assert totals(table) == {"ana": "1", "table": "0"}
    page = unzipped("out/feedback.zip")["table/feedback.html"].decode()
    secret = re.search(r'"secret", "(\w+)"', (tmp_path / "out" / "marking.jsonl").read_text())[1]
    assert "but not these others" in page and secret not in page
    assert "already marked: 1. To mark: 1." in mark({"ana.py": RIGHT, "table.py": RIGHT})[1]
    assert "already marked: 0. To mark: 1." in mark({"ana.py": RIGHT}, "--seed=other")[1]
    fill(tmp_path, {"mine.py": CHECKS.replace("2 *", "3 *  ")})
    assert totals(mark({"ana.py": RIGHT})[0]) == {"ana": "0"}


@pytest.mark.parametrize("name", ["marks.csv", "feedback.zip", "grades.csv", "marking.jsonl"])
def test_a_users_file_is_never_overwritten(mark, tmp_path, name):
    fill(tmp_path, {f"out/{name}": "my work", "sheet.csv": moodle_sheet({1: "ana"})})
    _, printed = mark({"ana.py": RIGHT}, "--grades=sheet.csv", status=2)
    assert f"{name} was not written by this command" in printed and "To mark" not in printed
    assert (tmp_path / "out" / name).read_text() == "my work"


@pytest.mark.parametrize(
    ("project", "option", "remedy"),
    [
        ("lader", "--jobs=1", "is not a project (clues, ladder, pot, rack, spelling)"),
        ("0", "--jobs=1", "no exercise"),
        ("ladder", "--checks=nothing.py", "no Python file"),
        ("ladder", "--checks=bad.py", "cannot be imported (ZeroDivisionError"),
        ("ladder", "--csv=nowhere/a.csv", "a folder that exists"),
        ("ladder", "--csv=all.zip", "was not written by this command"),
        ("ladder", "--grades=sheet.csv", "None of these students"),
        ("ladder", "--grades=none.csv", "Cannot use none.csv"),
        ("own.ipynb", "--jobs=1", "no check for triple. Give --checks"),
    ],
)
def test_bad_arguments_are_explained(mark, tmp_path, project, option, remedy):
    own = of_cells('wl.check("triple", triple)')
    fill(tmp_path, {"bad.py": "1 / 0", "sheet.csv": moodle_sheet({1: "Bob"}), "own.ipynb": own})
    assert remedy in mark({"ana.py": RIGHT}, option, project=project, status=2)[1]


def started(folder, code, teachers_file=CHECKS):
    """The real command, and the process in which the second of two hand-ins has begun to run."""
    begin = (
        f"import os, pathlib\npathlib.Path({str(folder / 'pid')!r}).write_text(str(os.getpid()))"
    )
    source = f"def double(n):\n    exec({begin!r})\n    {code}\n    return 2 * n"
    fill(folder, {"mine.py": teachers_file, "in/ana.py": RIGHT, "in/bob.py": source})
    allow_ctrl_c = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    hasty = "from wordlab_kit.marker import worker; worker.WAITING = 0.3"
    program = f"{allow_ctrl_c}; {hasty}; import sys, wordlab_kit.cli as c; sys.exit(c.main())"
    arguments = ["mark", "mine", "in", "--checks=mine.py", "--jobs=1", "--out=out", "--seconds=2"]
    command = subprocess.Popen([sys.executable, "-c", program, *arguments], cwd=folder)
    while not ((folder / "pid").exists() and (pid := (folder / "pid").read_text())):
        assert command.poll() is None
        time.sleep(0.01)
    return command, psutil.Process(int(pid))


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_keeps_what_was_marked_and_leaves_no_process(mark, tmp_path):
    command, child = started(tmp_path, "while True: pass")
    assert "Another run is using" in mark({"ana.py": RIGHT}, status=2)[1]
    command.send_signal(signal.SIGINT)
    assert command.wait() == 130 and not child.is_running()
    assert "already marked: 1. To mark: 0." in mark({"ana.py": RIGHT}, "--seconds=2")[1]


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux tells who is kept from the processor")
def test_a_process_that_is_kept_from_the_processor_loses_no_mark(tmp_path):
    """The pause is longer than every limit, with the watchdog's cut to 0.3 s, or 1.8 of waiting."""
    hasty = "import wordlab_kit.watchdog\nwordlab_kit.watchdog.SECONDS = 0.3\n"
    command, child = started(tmp_path, "for step in range(100_000): pass", hasty + CHECKS)
    child.suspend()
    time.sleep(2.5)
    child.resume()
    assert command.wait() == 0
    assert totals(rows(tmp_path / "out" / "marks.csv", "student")) == {"ana": "1", "bob": "1"}


@pytest.mark.browser
def test_the_feedback_stands_alone_and_code_stays_text(mark, tmp_path):
    if not browser.find_chromium() and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    mark({"ana.py": "def double(n): raise ValueError('<script>' + 'x' * 900)"})
    fill(tmp_path, unzipped("out/feedback.zip"))
    with browser.chromium() as chromium:
        page = browser.new_page(chromium, viewport={"width": 400, "height": 700})
        page.goto((tmp_path / "ana" / "feedback.html").as_uri())
        assert "ValueError: <script>x" in page.inner_text("pre")
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
