"""The built site in a real Chromium, served under a sub-path by a plain file server.

No request may leave that server, so these tests also show that the games, the checks and the
projects need numpy alone, on 32 bits.
"""

import json
import os
import re
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests import browser
from tests.browser import Player
from wordlab import bundled

pytestmark = [pytest.mark.site, pytest.mark.browser]
SITE = Path(os.environ.get("WORDLAB_SITE") or Path(__file__).parents[2] / "site")
PROJECTS = sorted(path.stem for path in bundled.locate("notebooks", "projects").glob("*.ipynb"))
SUB_PATH = "/a/class/"


class Handler(SimpleHTTPRequestHandler):
    sent = {}  # the size of each file that was asked for

    def translate_path(self, path):
        if not path.startswith(SUB_PATH):
            return str(SITE / "nothing")
        file = Path(super().translate_path(path.replace(SUB_PATH, "/", 1)))
        if file.is_file():
            self.sent[file.relative_to(SITE).as_posix()] = file.stat().st_size
        return str(file)

    def log_message(self, *message):
        pass


@pytest.fixture(scope="module")
def site():
    if not SITE.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `make site` first")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as launched:
        yield launched


@pytest.fixture
def page(chromium, site):
    """A first-time visitor's window."""
    page, outside = browser.new_page(chromium), []
    elsewhere = re.compile(r"^https?://(?!127\.0\.0\.1)")
    page.context.route(elsewhere, lambda route: (outside.append(route.request.url), route.abort()))
    Handler.sent.clear()
    yield page
    page.context.close()
    assert outside == []


def shown(page):
    return page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")


def set_sources(page, sources):
    page.evaluate(
        """sources => { const cells = jupyterapp.shell.currentWidget.model.cells;
            for (const [n, source] of sources) cells.get(n).sharedModel.setSource(source) }""",
        list(sources.items()),
    )


def printed(page):
    outputs = [output for cell in shown(page)["cells"] for output in cell.get("outputs", [])]
    return "".join("".join(o.get("text") or o.get("traceback") or "") for o in outputs)


def test_the_book_has_results_and_pictures_but_no_solution(page, site):
    page.goto(site)
    page.locator("article").get_by_role("link", name="2. Finding the shortest ladder").click()
    page.wait_for_url(f"{site}en/02_ladder_paths.html")
    article = page.locator("article")
    expect(article).to_contain_text("No step joins worm to gold")
    expect(article).not_to_contain_text("run this cell to use it")
    widths = article.locator(".cell_output img").evaluate_all("all => all.map(i => i.naturalWidth)")
    assert len(widths) >= 6 and all(widths)
    page.goto(f"{site}en/search.html?q=admissible")
    expect(page.locator("#search-results")).to_contain_text("Finding the shortest ladder")
    page.goto(f"{site}en/05_word_vectors.html")
    page.locator("mjx-container svg").first.wait_for()

    course = bundled.locate("notebooks")
    for path in [*course.glob("0[1-9]*.ipynb"), *course.glob("projects/*.ipynb")]:
        page.goto(f"{site}en/{path.relative_to(course).with_suffix('.html').as_posix()}")
        text = "".join(article.text_content().split())
        code = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
        answers = re.findall(r"BEGIN SOLUTION(.*?)### END", code, re.S)
        assert "".join(max(answers, key=len).split()) not in text, path.name
        assert "YOURCODEHERE" in text and "HIDDENTESTS" not in text
        live = article.locator(".wordlab-button").get_attribute("href").partition("path=")[2]
        assert (SITE / "lite" / "files" / live).is_file() and path.name in live


def test_the_four_games_play_with_no_code_in_sight(page, site):
    seeded = (SITE / "en" / "play.html").read_text("utf-8").replace("play%28", "play%28seed%3D1%2C")
    assert "seed" in seeded
    page.route("**/play.html", lambda route: route.fulfill(body=seeded, content_type="text/html"))
    began = time.monotonic()
    page.goto(f"{site}en/play.html")
    frame = page.frame_locator("iframe")
    frame.locator(".wl-ladder .wl-entry input").wait_for(timeout=browser.PATIENCE * 2)
    page.frames[1].keyboard = page.keyboard
    ladder = Player(page.frames[1], "ladder")
    ladder.enter(ladder.hint())
    megabytes = sum(Handler.sent.values()) / 1e6
    print(f"First move after {time.monotonic() - began:.0f} s and {megabytes:.1f} MB")
    assert megabytes < 40 and not [name for name in Handler.sent if "vectors" in name]
    expect(page.locator("#loading")).to_have_count(0)
    assert "import" not in frame.locator("body").inner_text()
    while "Solved" not in ladder.message.inner_text():
        ladder.enter(ladder.hint())

    for number, name in enumerate(["rack", "clues", "pot"], 1):
        frame.locator(".wl-tabs button").nth(number).click()
        player = Player(page.frames[1], name)
        if name == "rack":
            player.click("Skip")
        elif name == "clues":
            while not player.button("Hint").is_enabled() or "Roll" in player.text(
                ".wl-entry button"
            ):
                player.enter()
            player.follow_hint()
        else:
            for _ in range(4):
                player.follow_hint()
        assert not player.texts(".wl-refused"), name
    print(f"All four games: {sum(Handler.sent.values()) / 1e6:.1f} MB")
    assert [Path(name).name for name in Handler.sent if "vectors" in name] == ["play_vectors.npz"]
    assert not [name for name in Handler.sent if "/data/fr/" in name or "/data/pt/" in name]


@pytest.mark.parametrize(("language", "ladder"), [("fr", "Échelle"), ("pt", "Escada")])
def test_the_book_switches_language_and_keeps_its_results(page, site, language, ladder):
    page.goto(f"{site}en/02_ladder_paths.html")
    page.locator(f"article a[lang={language}]").click()
    page.wait_for_url(f"{site}{language}/02_ladder_paths.html")
    expect(page.locator("article")).to_contain_text(re.compile(ladder, re.I))
    expect(page.locator("article")).not_to_contain_text("No step joins")
    assert page.locator(".cell_output img").count() >= 6
    live = page.locator(".wordlab-button").get_attribute("href")
    assert live.endswith(f"path={language}/02_ladder_paths.ipynb")


@pytest.mark.parametrize("project", PROJECTS)
def test_a_stage_of_each_project_can_be_solved(page, site, project):
    worked = nbformat.read(bundled.locate("notebooks", "projects", f"{project}.ipynb"), 4).cells
    first = next(n for n, cell in enumerate(worked) if "BEGIN SOLUTION" in cell.source)
    browser.open_notebook(page, f"{site}lite/lab/index.html?path=en/projects/{project}.ipynb")
    set_sources(page, {first: worked[first].source})
    browser.run_all(page)
    assert re.search(r": (\d+) of \1 marks", printed(page)) and "not done yet" in printed(page)


def test_work_survives_a_reload_can_be_handed_in_and_hides_no_update(page, site):
    path = "en/00_tour.ipynb"
    browser.open_notebook(page, f"{site}lite/lab/index.html?path={path}")
    expect(page.locator(".wordlab-bar")).to_contain_text(["saved in this browser only"])
    mine = """import wordlab as wl
def search():
    yield wl.Step("cold", None, ["cord"])
    while True:
        pass
display(wl.replay(search()))
assert wl.Speller(wl.Lexicon(["lion"])).correct("lionn") == "lion"
wl.Lexicon.load("fr").rank("maisonn")"""
    set_sources(page, {1: mine})
    with pytest.raises(AssertionError, match="Did you mean maison"):
        browser.run_all(page)
    viewer = Player(page, "replay")
    viewer.click("To the end")
    assert "while True:" in viewer.text(".wl-verdict")
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # autosave

    course = json.loads((SITE / "lite" / "course.json").read_bytes())
    course["revisions"][path] = "newer1"
    page.context.route("**/course.json", lambda route: route.fulfill(json=course))
    page.reload()
    expect(page.locator(".wordlab-bar.updated")).to_contain_text("new version")
    assert shown(page)["cells"][1]["source"] == mine
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert nbformat.read(download.value.path(), 4).cells[1].source == mine
    page.get_by_role("button", name="Open the new version beside it").click()
    page.wait_for_function(
        """() => { const context = jupyterapp.shell.currentWidget.context;
            return context.isReady && context.path.includes("newer1") }"""
    )
    assert shown(page)["cells"][1]["source"] != mine
