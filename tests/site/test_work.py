"""In the lab, work is never lost, and can be handed in."""

import csv
import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests import browser

from .lab import CURRENT, address, finish, printed, run, sees, shown, solve, start

pytestmark = [pytest.mark.site, pytest.mark.browser]
LADDER, TOUR = "en/projects/ladder.ipynb", "en/00_tour.ipynb"


def stop(page):
    page.locator(".jp-Toolbar [data-command='notebook:interrupt-kernel']").click()


def stored(page, path):
    """The content that the browser's storage holds, read without JupyterLite."""
    return page.evaluate(
        """async path => {
            const done = job => new Promise(end => job.onsuccess = () => end(job.result));
            const store = await done(indexedDB.open("JupyterLite Storage - /a/class/lite/"));
            return (await done(store.transaction("files").objectStore("files").get(path))).content
        }""",
        path,
    )


def comes_to_be_stored(page, source):
    """A save runs beside the cell, and may end after the cell's first output."""
    for _ in range(30):
        if stored(page, TOUR)["cells"][0]["source"] == source:
            return True
        page.wait_for_timeout(100)
    return False


def test_a_project_is_handed_in_and_its_marks_come_back(page, site, tmp_path):
    browser.open_notebook(page, address(site, LADDER))
    sees(page.locator("#wordlab-bar"), "saved in this browser only")
    solve(page, "projects/ladder.ipynb", 1)
    browser.run_all(page)
    earned = re.search(r"Total +([1-9]\d*) / 20", printed(page))[1]
    expect(page.locator(".notice")).to_have_count(0)

    with page.expect_download() as by_menu:
        page.get_by_role("menuitem", name="File", exact=True).click()
        page.get_by_role("menuitem", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert download.value.suggested_filename == by_menu.value.suggested_filename == "ladder.ipynb"
    download.value.save_as(tmp_path / "class" / "Ada" / "ladder.ipynb")
    mark = ["mark", "ladder", tmp_path / "class", "--out", tmp_path / "marks", "--jobs", "1"]
    subprocess.run([sys.executable, "-m", "wordlab", *mark], check=True)
    with (tmp_path / "marks" / "marks.csv").open(encoding="utf-8-sig") as table:
        (row,) = csv.DictReader(table)
    assert {key.lower(): value for key, value in row.items()}["total"] == earned

    page.reload()
    sees(page.locator(".notice"), "Run all the cells again")
    page.get_by_role("button", name="Run all cells", exact=True).click()
    page.wait_for_function(f"{CURRENT}.model.toJSON().cells.some(c => c.execution_count === null)")
    page.wait_for_function(f"{CURRENT}.model.toJSON().cells.every(c => c.execution_count !== null)")
    assert re.search(rf"Total +{earned} / 20", printed(page))
    expect(page.locator(".notice")).to_have_count(0)


def test_stop_stops_any_loop_and_none_floods_the_page(page, site):
    browser.open_notebook(page, address(site, TOUR))
    outputs = page.locator(".jp-Notebook")
    run(page, "kept = 42")
    for loop, sign in [
        ("i = 0\nwhile i < 10:\n    print(i)", "the rest is hidden"),
        ("while True:\n    print('x' * 999, end='')", "the rest is hidden"),
        ("while True:\n    display(7)", "the rest is hidden"),
        ("print('be' + 'gun')\nwhile True:\n    pass", "begun"),
        ("import time\nprint('be' + 'gun')\nwhile True:\n    time.sleep(0.1)", "begun"),
        (
            "from IPython.display import clear_output\n"
            "while True:\n    clear_output(True)\n    print('fra' + 'me')",
            "frame",
        ),
        (
            "import ipywidgets\nbox = ipywidgets.IntText()\nprint('be' + 'gun')\ndisplay(box)\n"
            "while True:\n    box.value += 1",
            "begun",
        ),
    ]:
        start(page, loop, "print('never' * 2)")
        sees(outputs, sign)
        assert comes_to_be_stored(page, loop)
        page.wait_for_timeout(1000)
        stop(page)
        text = finish(page)
        assert "KeyboardInterrupt" in text and "nevernever" not in text and len(text) < 110_000
    assert run(page, "for n in range(10**5):\n    print(n)", "print(kept)").endswith("]\n42\n")

    checked = "def edit_graph(words):\n    while True:\n        print(words)"
    text = run(page, "import wordlab as wl", checked, 'wl.check("edit_graph", edit_graph)')
    assert "prints too much" in text and len(text) < 110_000

    start(page, "kept = 43", "print('be' + 'gun')\nsum(iter(int, 1))")  # a loop in compiled code
    sees(outputs, "begun")
    stop(page)
    sees(page.locator(".notice"), "Python was restarted")
    page.get_by_role("button", name="Run the cells above it").click()
    expect(page.locator(".notice.forced")).to_have_count(0)
    assert run(page, "print(kept)") == "43\n"


def test_the_labs_own_saves_and_those_before_a_run_never_meet(page, site):
    browser.open_notebook(page, address(site, TOUR))
    run(page, "kept = 42")
    most_at_once = page.evaluate(
        f"""async () => {{
            const [context, files] = [{CURRENT}.context, jupyterapp.serviceManager.contents];
            const write = files.save.bind(files);
            let [writing, most] = [0, 0];
            files.save = async (...what) => {{
                most = Math.max(most, ++writing);
                await new Promise((resolve) => setTimeout(resolve, 700));
                return write(...what).finally(() => writing--);
            }};
            context.model.dirty = true;
            const ran = jupyterapp.commands.execute("notebook:run-all-cells");
            await Promise.all([context.save(), ran, context.save()]);
            return most;
        }}"""
    )
    assert most_at_once == 1 and not page.locator(".jp-Dialog").count()


def test_a_cell_is_saved_before_it_runs(page, site):
    settings = site.json("lite/jupyter-lite.json")
    overrides = settings["jupyter-config-data"]["settingsOverrides"]
    overrides["@jupyterlab/docmanager-extension:plugin"] = {"autosave": False}
    site.instead["lite/jupyter-lite.json"] = json.dumps(settings).encode()
    browser.open_notebook(page, address(site, TOUR))
    start(page, loop := "while True:\n    print('mine')")
    sees(page.locator(".jp-OutputArea"), "the rest is hidden")
    assert comes_to_be_stored(page, loop)
    assert [cell["source"] for cell in stored(page, TOUR)["cells"]] == [loop]


def test_what_the_release_stored_opens_whole_and_hides_no_update(window, site):
    """The store is what Chromium held after a visit to that site, with two notebooks left open."""
    store = json.loads(
        gzip.decompress(Path(__file__).with_name("store-3ceed00.json.gz").read_bytes())
    )
    page = window(storage_state={"origins": [{"origin": f"http://{site.name}", **store}]})
    page.goto(f"{site.url}en/index.html")
    files = {path: stored(page, path) for path in [LADDER, TOUR]}

    browser.open_notebook(page, address(site, LADDER))
    assert "écrite en septembre" in str(files[LADDER]) and "3 of 3" in printed(page)
    assert shown(page)["cells"] == files[LADDER]["cells"]
    assert stored(page, TOUR)["cells"] == files[TOUR]["cells"]
    assert stored(page, "en/my words.txt") == "échelle\nmaçã\n"
    assert len(page.workers) == 1 == page.evaluate("[...jupyterapp.shell.widgets('main')].length")
    browser.run_all(page)
    assert "3 of 3" in printed(page)

    sees(page.locator(".notice.updated"), "new version")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    mine = [cell["source"] for cell in files[LADDER]["cells"]]
    assert [cell.source for cell in nbformat.read(download.value.path(), 4).cells] == mine
    page.get_by_role("button", name="Open the new version beside it").click()
    page.wait_for_url(re.compile(r"ladder-\w{6}\.ipynb"))
    assert "écrite en septembre" not in str(shown(page))
    assert [cell["source"] for cell in stored(page, LADDER)["cells"]] == mine
