"""`wordlab league`, on folders such as a class hands in."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from itertools import combinations

import nbformat
import psutil
import pytest

import wordlab as wl
from wordlab_kit.cli import main
from wordlab_kit.hand_ins.ledger import Ledger
from wordlab_kit.league import journal
from wordlab_kit.league.referee import Fixture, Record
from wordlab_kit.league.reports import Report
from wordlab_kit.league.results import summarise
from wordlab_kit.league.round_robin import League

from .. import browser
from ..conftest import ROOT
from ..hand_ins import classroom
from ..hand_ins.classroom import fill, zipped
from ..stored import contents

BUNDLED = {name: wl.pot.BOTS[name] for name in ("glados", "r2d2", "greedy")}
GOOD = "def bot(view, rng):\n    return max(view.legal_moves(), key=view.gain, default=None)\n"
FLAKY = GOOD.replace("return", "assert rng.random() < 0.9, view.pot\n    return")


def notebook(*cells):
    """Each cell is a source and its tags."""
    cells = [nbformat.v4.new_code_cell(source, metadata={"tags": tags}) for source, tags in cells]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells))


PLAYERS = {
    "ana.py": "\ufeff" + GOOD + "if __name__ == '__main__':\n    input()\n",
    "=1+1.py": GOOD.replace("bot", "thief_bot"),
    "random.py": "import random\nopen('notes.txt', 'w').close()\nprint('é')\n" + GOOD,
    "flaky.py": FLAKY,
    "bea/pot/pot.ipynb": notebook(
        ("raise SystemExit('training')", []),
        ("from dataclasses import dataclass\n@dataclass\nclass Weights:\n    x: 'int'", ["league"]),
        ("%pip install rich\n!ls", ["league"]),
        ("# league\n%%time\nWeights(1)", []),
        ("%%time\n# league\n" + GOOD, []),
    ),
}
BROKEN = {
    "syntax.py": ("def bot(view, rng)\n", r"SyntaxError.*syntax.py, line 1"),
    "nobot.py": ("import os\nos._exit(1)\n", "There is no bot here"),
    "two.py": (GOOD + "my_bot = thief_bot = bot\ndel bot", "bot = my_bot, bot = thief_bot"),
    "exits.py": (GOOD + "exit(3)", r"SystemExit: 3 \[exits.py, line 3\]"),
    "dies.py": (GOOD + "import os\nos._exit(0)", "crashed"),
    "asks.py": (GOOD + "input()", "EOFError"),
    "a&amp;<b>.py": (GOOD + "raise ValueError('<script>x</script>')", "<script>x</script>"),
    "untagged.ipynb": (notebook((GOOD, [])), 'tag "league"'),
    "damaged.ipynb": ("{", "damaged"),
    "cell.ipynb": (notebook(("", []), (GOOD + "wl", ["league"])), r"cell.ipynb, cell 2, line 3"),
}
if os.name == "nt":
    del BROKEN["a&amp;<b>.py"]


def rows(path):
    return classroom.rows(path, "bot")


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    path = tmp_path_factory.mktemp("words") / "words.txt"
    path.write_text("\n".join(wl.Lexicon.load("en").common(3000)))
    return path


@pytest.fixture(scope="module")
def whole_class(tmp_path_factory, words):
    """One run of the real command, from inside the folder."""
    folder = tmp_path_factory.mktemp("class")
    fill(folder, PLAYERS | {name: content for name, (content, _) in BROKEN.items()})
    fill(folder, {"notes.txt": "mine", ".ipynb_checkpoints/ana.py": GOOD})
    command = [sys.executable, "-P", "-m", "wordlab", "league", ".", f"--words={words}"]
    options = ["--games=2", "--clock=60", "--jobs=2", "--csv=marks.csv", "--seed=autumn"]
    run = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return folder, run.stdout


@pytest.fixture
def league(tmp_path, words, capsys, monkeypatch):
    """Run the command on `tmp_path`, with one reference bot. Returns all that it printed."""
    monkeypatch.setattr(wl.pot, "BOTS", {"greedy": wl.pot.BOTS["greedy"]})
    monkeypatch.chdir(tmp_path)

    def league(*options, status=0, source=tmp_path):
        usual = [f"--words={words}", "--games=2", "--clock=60", "--jobs=1"]
        assert main(["league", str(source), *usual, *options]) == status
        return "".join(capsys.readouterr())

    fill(tmp_path, {"ana.py": GOOD})
    return league


@pytest.mark.parametrize("file", BROKEN)
def test_a_broken_file_is_named_with_its_reason(whole_class, file):
    name = re.escape(file.rpartition(".")[0])
    assert re.search(rf"^{name} is not ranked: not loaded.*{BROKEN[file][1]}", whole_class[1], re.M)


def test_the_others_play_a_whole_league(whole_class):
    folder, _ = whole_class
    table = rows(folder / "marks.csv")
    playing = {name: row["games"] for name, row in table.items() if not row["dropped"]}
    references = [f"{name} (reference)" for name in wl.pot.BOTS]
    assert playing == dict.fromkeys(["ana", "'=1+1", "random", "flaky", "bea", *references], "16")
    assert len(table) == len(playing) + len(BROKEN)
    assert table["'=1+1"]["file"] == "'=1+1.py" and table["bea"]["file"] == "bea/pot/pot.ipynb"
    assert table["ana"]["rating"] == table["bea"]["rating"]
    assert int(table["glados (reference)"]["rating"]) < 0  # a number, so no apostrophe
    assert (folder / "notes.txt").read_text() == "mine"


def test_the_recipe_in_the_docs_reproduces_a_problem(whole_class, words):
    found = r"AssertionError: (\w+) .*\n.*seed ('.*'), in seat (\d), against (\w+) \(reference\)"
    pot, seed, seat, opponent = re.search(found, whole_class[1]).groups()
    guide = (ROOT / "docs" / "league.md").read_text(encoding="utf-8")
    recipe = re.search("```python\n(import.*?)```", guide, re.S)[1].replace(
        '"en"', repr(str(words))
    )
    mine = f"seed, seat, opponent = {seed}, {seat}, wl.pot.BOTS[{opponent!r}]"
    with pytest.raises(AssertionError, match=f"^{pot}$"):
        exec(FLAKY + re.sub("seed, seat, opponent = .*", mine, recipe), {})


def test_the_page_shows_no_seed_and_no_students_error(whole_class):
    page = (whole_class[0] / "league.html").read_text(encoding="utf-8")
    assert "autumn" in whole_class[1] and f"{len(BROKEN)} bots are not ranked" in page
    assert not re.search("autumn|Error|syntax|untagged", page)


@pytest.mark.browser
def test_the_page_stands_alone_and_names_stay_text(whole_class):
    if not browser.find_chromium() and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with browser.chromium() as chromium:
        page, requests = browser.new_page(chromium), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((whole_class[0] / "league.html").as_uri())
        assert len(requests) == 1 and page.locator("script, bdi *").count() == 0
        assert page.locator("#standings circle").count() == 9
        assert page.locator("#matrix td").count() == 9 * 9
        assert "=1+1" in page.locator("#standings th bdi").all_text_contents()


@pytest.mark.browser
@pytest.mark.parametrize("size", [34, 64])
def test_the_page_of_a_large_class_fits_1280_pixels(size, tmp_path):
    if not browser.find_chromium() and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    names = [f"<b>Maria Eduarda {'W' * n}" for n in range(size)]
    records = [Record(Fixture("0", *pair), 0, winner=0) for pair in combinations(names, 2)]
    report = Report(summarise(names, records, {}, False), {}, {}, {})
    fill(tmp_path, {"league.html": report.page_bytes("pot", "en", 2, 3)})
    with browser.chromium() as chromium:
        page = browser.new_page(chromium)
        page.goto((tmp_path / "league.html").as_uri())
        too_wide = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
        assert page.locator("html, .scroll, #matrix td").evaluate_all(too_wide) == 0
        assert page.locator("bdi *").count() == 0


def test_a_platforms_zip_gives_each_student_one_entry(league, tmp_path, monkeypatch):
    monkeypatch.setattr(wl.pot, "BOTS", BUNDLED)
    stub = "def bot(view, rng):\n    raise NotImplementedError"
    borrowed = (
        "import wordlab\ndef bot(v, r):\n    return getattr(wordlab, 'pot').BOTS['greedy'](v, r)"
    )
    files = {
        "Zoé Martin_1_assignsubmission_file_/pot.ipynb": notebook((GOOD, ["league"])),
        "Zoé Martin_1_assignsubmission_file_/pot (1).ipynb": notebook((stub, ["league"])),
        "Zoé Martin_1_assignsubmission_file_/utils.py": "",
        "Ana_2_assignsubmission_file_/a.py": stub,
        "Ana_3_assignsubmission_file_/a.py": "def bot(view, rng):\n    return 'zzz'",
        "Eva_5_assignsubmission_file_/a.py": "from wordlab.pot import Planner as P\nbot=P(depth=1)",
        "Rui_4_assignsubmission_file_/a.py": borrowed,
    }
    fill(tmp_path, {"Week 6.zip": zipped(files)})
    printed = league("--pseudonyms", "--csv=a.csv", source="Week 6.zip")
    table = {name: row for name, row in rows(tmp_path / "a.csv").items() if row["file"]}
    assert {name: row["dropped"] for name, row in table.items()} == {
        **dict.fromkeys(["Zoé Martin", "Rui", "Eva"], ""),
        **dict.fromkeys(["Ana (2)", "Ana (3)"], "it never won a word"),
    }
    assert table["Zoé Martin"]["review"].endswith("_/pot.ipynb") and table["Rui"]["id"] == "4"
    assert re.findall("(.*): It plays exactly as (.*) does", printed) == [
        ("Rui", "greedy (reference)")
    ]
    assert re.findall("(.*): It uses wordlab's own bots (.*)", printed) == [("Eva", "(Planner).")]
    page = (tmp_path / "league-Week 6" / "league.html").read_text(encoding="utf-8")
    assert not re.search("Zoé|Rui|Ana", page) and table["Rui"]["pseudonym"] in page
    assert "and 0 are left" in league("--pseudonyms", "--csv=b.csv", source="Week 6.zip")
    assert rows(tmp_path / "a.csv") == rows(tmp_path / "b.csv")


def test_a_read_only_folder_is_played_and_goes_on_from_its_games(league, tmp_path, monkeypatch):
    folder = fill(tmp_path / "bots", {"ana.py": GOOD})
    league(source=folder)
    before = contents(folder)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anywhere
    assert "2 games were already played, and 2 are left" in league("--games=4", source=folder)
    assert contents(folder) == before and (tmp_path / "league-bots" / "league.html").exists()


def test_a_second_run_at_once_is_refused(league, tmp_path):
    with closing(Ledger(tmp_path / journal.NAME, journal.HEADER)):
        assert "Another run is using" in league(status=2)
    assert "0 games were already played" in league()


def test_a_bot_that_leaks_memory_costs_nobody_else_a_game(league, tmp_path):
    def leaking(megabytes):
        leak = f"KEPT.append(b'x' * {megabytes} * 10**6)\n    return"
        return "KEPT = []\n" + GOOD.replace("return", leak)

    fill(tmp_path, {"drip.py": leaking(2), "flood.py": leaking(60)})
    printed = league("--memory=150")
    assert re.findall(r"^(\w+), ([a-z ]+) \(", printed, re.M) == [("flood", "out of memory")]


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux tells who is kept from the processor")
def test_a_bot_that_is_kept_from_the_processor_loses_no_game(league, tmp_path):
    pause = "import os, subprocess\nDONE = []\n" + GOOD.replace(
        "return",
        """if not DONE:
        DONE.append(subprocess.Popen(f"sleep 2; kill -CONT {os.getpid()}", shell=True))
        os.kill(os.getpid(), 19)
    return""",
    )
    fill(tmp_path, {"ana.py": pause})
    league("--clock=0.4", "--csv=a.csv")
    assert rows(tmp_path / "a.csv")["ana"]["forfeits"] == "0"


def test_hanging_is_told_from_crashing(league, tmp_path):
    loop = "def bot(view, rng):\n    while True: pass\n"
    crash = "import os\ndef bot(view, rng):\n    os._exit(1)\n"
    fill(tmp_path, {"ana.py": GOOD + "while True: pass", "loop.py": loop})
    printed = league("--clock=0.4")
    assert "ana is not ranked: not loaded: ran out of time [ana.py, line 3]" in printed
    assert re.search(r"loop, out of time \(2\).*loop.py, line 2", printed)
    (tmp_path / "ana.py").unlink()
    fill(tmp_path, {"loop.py": crash})
    assert "loop, crashed (2)" in league()


def test_an_interrupted_league_resumes_and_ends_the_same(league, tmp_path, monkeypatch):
    fill(tmp_path, {"bob.py": "import random\n" + FLAKY.replace("rng.", "random.")})
    add = League.add

    def interrupt(self, record):
        if len(self.done) == 5:
            raise KeyboardInterrupt
        add(self, record)

    with monkeypatch.context() as patch:
        patch.setattr(League, "add", interrupt)
        assert "Interrupted" in league("--games=4", status=130)
    assert "not final" in (tmp_path / "league.html").read_text()
    with (tmp_path / "league-games.jsonl").open("a") as file:
        file.write('\n["cut sho')
    assert "5 games were already played, and 7 are left" in league("--games=4", "--csv=a.csv")
    assert "12 games were already played, and 0 are" in league("--games=4")
    assert "6 games were already played, and 0 are" in league("--games=2")
    assert "0 games were already played" in league("--seed=1")

    (tmp_path / "league-games.jsonl").unlink()
    league("--games=4", "--csv=b.csv", "--page=b.html", "--jobs=2")
    assert rows(tmp_path / "a.csv") == rows(tmp_path / "b.csv")
    fill(tmp_path, {"bob.py": GOOD})
    assert "4 games were already played, and 8 are left" in league("--games=4", "--page=b.html")


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
@pytest.mark.slow
def test_ctrl_c_in_an_endless_league_shows_what_was_played(tmp_path, words):
    fill(tmp_path, {"ana.py": GOOD})
    options = [str(tmp_path), f"--words={words}", f"--games={10**9}", "--clock=60", "--jobs=1"]
    allow_ctrl_c = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    code = f"{allow_ctrl_c}; import sys, wordlab_kit.cli; sys.exit(wordlab_kit.cli.main())"
    saved = tmp_path / journal.NAME
    with subprocess.Popen([sys.executable, "-c", code, "league", *options]) as command:
        while command.poll() is None and not (saved.exists() and "over" in saved.read_text()):
            time.sleep(0.1)
        command.send_signal(signal.SIGINT)
    assert command.returncode == 130 and "not final" in (tmp_path / "league.html").read_text()


@pytest.mark.parametrize("name", ["league.html", "league-games.jsonl", "marks.csv"])
def test_a_users_file_is_never_overwritten(league, tmp_path, name):
    fill(tmp_path, {name: "my work"})
    assert f"{name} was not written by this command" in league("--csv=marks.csv", status=2)
    assert (tmp_path / name).read_text() == "my work"


def test_its_own_files_are_replaced_until_they_are_edited(league, tmp_path):
    league("--csv=marks.csv")
    league("--csv=marks.csv", "--games=4")
    assert rows(tmp_path / "marks.csv")["ana"]["games"] == "4"
    edited = (tmp_path / "marks.csv").read_bytes() + b"well done"
    (tmp_path / "marks.csv").write_bytes(edited)
    assert "has been edited" in league("--csv=marks.csv", status=2)
    assert (tmp_path / "marks.csv").read_bytes() == edited


@pytest.mark.skipif(os.name == "nt", reason="makes a symbolic link")
def test_clashing_names_and_an_unreadable_file(league, tmp_path):
    fill(tmp_path, {"ana.ipynb": notebook((GOOD, ["league"])), "greedy (reference).py": GOOD})
    (tmp_path / "gone.py").symlink_to("nowhere")
    assert "gone is not ranked: not loaded: It cannot be read (No such" in league("--csv=a.csv")
    names = {"ana", "greedy (reference).py", "greedy (reference)", "gone"}
    assert set(rows(tmp_path / "a.csv")) == names


def test_a_class_in_which_nothing_loads(league, tmp_path):
    fill(tmp_path, {"ana.py": "("})
    assert "SyntaxError" in league("--csv=a.csv")
    assert "no game yet" in (tmp_path / "league.html").read_text()


def test_clue_bots(league, tmp_path, monkeypatch):
    monkeypatch.setattr(wl.clues, "BOTS", {"easy": wl.clues.BOTS["easy"]})
    near = (
        "def bot(view, rng):\n    return [w for w, _ in view.vectors.nearest([view.target], k=3)]"
    )
    fill(tmp_path, {"ana.py": near})
    league("--game=clues", "--words=fr", "--csv=a.csv")
    assert rows(tmp_path / "a.csv")["ana"]["errors"] == "0"
    game = json.loads((tmp_path / "league-games.jsonl").read_text().splitlines()[1])[1]
    assert sum(game["words"]) > 0
    page = (tmp_path / "league.html").read_text()
    assert "The clue board league" in page


@pytest.mark.parametrize(
    ("option", "remedy"),
    [
        ("--games=3", "Try 4"),
        ("--clock=0", "--clock must be"),
        ("--jobs=0", "--jobs: The value must be"),
        ("--csv=nowhere/a.csv", "a folder that exists"),
        ("--csv=league.html", "Choose another name"),
        ("--csv=.", "Cannot use"),
    ],
)
def test_bad_options_are_explained(league, option, remedy):
    assert remedy in league(option, status=2)


def test_a_folder_with_no_bot_is_left_as_it_is(league, tmp_path):
    (tmp_path / "ana.py").unlink()
    assert "no .py or .ipynb file" in league(status=2)
    assert not list(tmp_path.iterdir())
