"""`wordlab league`, on folders such as a class hands in."""

import csv
import html
import json
import os
import re
import signal
import subprocess
import sys
import time

import nbformat
import pytest

import wordlab as wl
from wordlab_kit.cli import main
from wordlab_kit.league.round_robin import League

from .. import browser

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
        ("# league\nWeights(1)\n" + GOOD, []),
    ),
}
BROKEN = {
    "syntax.py": ("def bot(view, rng)\n", r"SyntaxError.*syntax.py, line 1"),
    "nobot.py": ("import os\nos._exit(1)\n", "There is no bot here"),
    "two.py": (GOOD + "my_bot = thief_bot = bot\ndel bot", "bot = my_bot or bot = thief_bot"),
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


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["bot"]: row for row in csv.DictReader(file)}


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
    options = ["--games=2", "--clock=60", "--jobs=2", "--csv=marks.csv"]
    run = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return folder, run.stdout


@pytest.fixture
def league(tmp_path, words, capsys, monkeypatch):
    """Run the command on `tmp_path`, with one reference bot. Returns all that it printed."""
    monkeypatch.setattr(wl.pot, "BOTS", {"greedy": wl.pot.BOTS["greedy"]})
    monkeypatch.chdir(tmp_path)

    def league(*options, status=0):
        usual = [f"--words={words}", "--games=2", "--clock=60", "--jobs=1"]
        assert main(["league", str(tmp_path), *usual, *options]) == status
        return "".join(capsys.readouterr())

    fill(tmp_path, {"ana.py": GOOD})
    return league


@pytest.mark.parametrize("file", BROKEN)
def test_a_broken_file_is_named_with_its_reason(whole_class, file):
    name = re.escape(file.rpartition(".")[0])
    assert re.search(rf"^{name} \(dropped\), not loaded.*{BROKEN[file][1]}", whole_class[1], re.M)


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


def test_the_recipe_on_the_page_reproduces_a_problem(whole_class, words, monkeypatch):
    page = (whole_class[0] / "league.html").read_text(encoding="utf-8")
    found = r"AssertionError: (\w+) .*?<code>(.*?)</code><td>(\d)<td><bdi[^>]*>(\w+) \(reference\)"
    pot, seed, seat, opponent = re.search(found, page, re.S).groups()
    recipe = html.unescape(re.search("<pre>(.*)</pre>", page, re.S)[1])
    mine = f"seed, seat, opponent = {seed!r}, {seat}, wl.pot.BOTS[{opponent!r}]"
    monkeypatch.chdir(words.parent)
    with pytest.raises(AssertionError, match=f"^{pot}$"):
        exec(FLAKY + re.sub("seed, seat, opponent = .*", mine, recipe), {})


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
        names = page.locator("#problems th bdi").all_text_contents()
        assert {file.rpartition(".")[0] for file in BROKEN} <= set(names)


def test_hanging_is_told_from_crashing(league, tmp_path):
    loop = "def bot(view, rng):\n    while True: pass\n"
    crash = "import os\ndef bot(view, rng):\n    os._exit(1)\n"
    fill(tmp_path, {"ana.py": GOOD + "while True: pass", "loop.py": loop})
    printed = league("--clock=0.4")
    assert "ana (dropped), not loaded: ran out of time [ana.py, line 3]" in printed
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
    journal = tmp_path / "league-games.jsonl"
    with subprocess.Popen([sys.executable, "-c", code, "league", *options]) as command:
        while command.poll() is None and not (journal.exists() and "over" in journal.read_text()):
            time.sleep(0.1)
        command.send_signal(signal.SIGINT)
    assert command.returncode == 130 and "not final" in (tmp_path / "league.html").read_text()


@pytest.mark.parametrize("name", ["league.html", "league-games.jsonl", "marks.csv"])
def test_a_users_file_is_never_overwritten(league, tmp_path, name):
    fill(tmp_path, {name: "my work"})
    assert f"{name} was not written by this league" in league("--csv=marks.csv", status=2)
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
    assert "gone (dropped), not loaded: OSError: No such file" in league("--csv=a.csv")
    names = {"ana.py", "ana.ipynb", "greedy (reference).py", "greedy (reference)", "gone"}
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
        ("--jobs=0", "--jobs must be"),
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
