"""The games as a player meets them: in the tour, in JupyterLab, in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

import wordlab as wl
from tests import browser
from tests.browser import Player

pytestmark = pytest.mark.browser
NAME = "<b>x</b>"


@pytest.fixture(scope="module")
def tour(chromium, address):
    page = browser.new_page(chromium)
    browser.run_notebook(page, address("00_tour.ipynb"))
    yield page
    page.close()


def sit_down(page, name):
    """Scroll to a panel: JupyterLab draws only the cells that are in view."""
    page.evaluate(
        """name => { const notebook = window.jupyterapp.shell.currentWidget.content;
            return notebook.scrollToItem(notebook.widgets.findIndex(cell =>
                cell.model.sharedModel.getSource().includes(`wl.play("${name}"`))) }""",
        name,
    )
    return Player(page, name)


def assert_refused(player, text, why):
    board = player.text(".wl-board")
    player.enter(text)
    expect(player.message.locator(".wl-refused")).to_contain_text(why)
    expect(player.box).to_have_value(text)
    player.page.keyboard.press("Backspace")  # the text came back selected
    assert player.text(".wl-board") == board


def rename_first_player(player, *choices):
    player.button("Players and settings").click()
    for label, option in choices:
        setting = player.panel.get_by_label(label)
        setting.fill(option) if option.isdecimal() else setting.select_option(label=option)
    player.assert_fits()
    player.panel.locator(".wl-seat input").first.fill(NAME)
    player.page.keyboard.press("Enter")
    expect(player.button("Start a game with these settings")).to_be_focused()
    player.click("Start a game with these settings")
    expect(player.panel.locator(".wl-board bdi").first).to_have_text(NAME)
    assert player.panel.locator("bdi b").count() == 0


def test_ladder(tour):
    player = sit_down(tour, "ladder")
    assert_refused(player, "ab", "has 2 letters")
    player.enter(player.hint())
    expect(player.panel.locator(".wl-changed")).to_have_count(1)
    player.click("Undo")
    expect(player.panel.locator(".wl-changed")).to_have_count(0)
    while player.button("Hint").is_enabled():
        player.enter(player.hint())
    expect(player.message).to_contain_text("Solved on par")
    player.assert_fits()


def test_fast_typing_loses_no_letter_and_clicking_away_submits_nothing(tour):
    player = sit_down(tour, "ladder")
    player.click("Own words")
    player.enter("cold warm")
    words = ["cord", "cold"] * 10
    tour.keyboard.type("".join(f"{word}\n" for word in words))
    expect(player.panel.locator(".wl-figure b").first).to_have_text("20")
    tour.keyboard.type("bold")
    tour.locator(".jp-DirListing-content").click(position={"x": 5, "y": 420})
    tour.wait_for_timeout(500)
    expect(player.box).to_have_value("bold")
    player.hint()  # its answer comes after anything that was sent before it
    assert player.text(".wl-figure b") == "20"
    player.assert_fits()


def test_keys_in_a_panel_never_act_on_the_notebook(tour):
    player = sit_down(tour, "ladder")
    cells = "window.jupyterapp.shell.currentWidget.content.widgets.length"
    before = tour.evaluate(cells)
    player.box.fill("")
    player.message.click()
    tour.keyboard.type("xdd")
    expect(player.box).to_have_value("xdd")
    player.button("Give up").focus()
    tour.keyboard.type("ddab")
    expect(player.box).to_have_value("xddddab")
    player.button("Give up").focus()
    tour.keyboard.press("Enter")
    expect(player.button("Yes, give up")).to_be_visible()
    player.box.fill("")
    tour.keyboard.press("Tab")
    tour.keyboard.press("Enter")
    expect(player.message).to_contain_text("You stopped")
    expect(player.box).to_be_focused()
    assert tour.evaluate(cells) == before


def test_rack(tour):
    player = sit_down(tour, "rack")
    solver = wl.RackSolver(wl.Lexicon.load("en", play=True), wl.LetterValues.load("en"))
    assert_refused(player, "zzz", "The rack lacks")
    player.box.fill("")
    while tiles := "".join(tile[0] for tile in player.texts("[data-letter]")):
        slots = player.panel.locator(".wl-slot").evaluate_all("s => s.map(e => e.className)")
        bonus_at = 1 + ["wl-bonus" in classes for classes in slots].index(True)
        for letter in solver.best(tiles, bonus_at=bonus_at).word:
            player.panel.locator(f"[data-letter={letter}]:not(.wl-used)").first.click()
        player.click("Play")
    expect(player.panel.locator(".wl-banner")).to_have_text("100% of the best score")
    player.click("Solve any rack")
    player.enter("tzaerbl 3")
    expect(player.panel.locator("tr").nth(1)).to_contain_text("laze23")
    player.assert_fits()


def test_clues(tour):
    player = sit_down(tour, "clues")
    rename_first_player(player, ("Hints a player", "no limit"), ("Words a turn", "no limit"))
    while player.text(".wl-goal-word") == "?":
        player.click("Roll")
    assert_refused(player, f"{player.text('.wl-goal-word')} very much", "the target itself")
    player.enter("although very much")
    expect(player.panel.locator(".wl-verdict")).to_contain_text(re.compile(r"Missed.*number \d+"))
    expect(player.panel.locator(".wl-target")).to_contain_text("●●○")
    expect(player.panel.locator(".wl-answer li")).to_have_count(10)
    while "wins!" not in player.text(".wl-message"):
        player.enter(player.hint() if player.button("Hint").is_enabled() else "")
    player.assert_fits()
    player.click("Play again")
    expect(player.panel.locator(".wl-start-square .wl-pawn")).to_have_count(2)
    player.click("Play the party rules")
    expect(player.panel.locator(".wl-target")).to_contain_text("Words this turn")
    expect(player.button("Play the classic rules")).to_be_visible()


def test_pot(tour):
    player = sit_down(tour, "pot")
    rename_first_player(player, ("Words to win", "3"))
    assert_refused(player, "xylophone", "the pot lacks")
    while "wins!" not in player.text(".wl-message"):
        player.follow_hint()
    expect(player.panel.locator(".wl-hand.wl-turn .wl-word")).to_have_count(3)
    browser.set_theme(tour, "Dark")
    player.assert_fits()


def test_the_viewer_steps_and_plays(tour):
    code = """import wordlab as wl
def search():
    yield wl.Step("lion", None, ["pion"])
    yield wl.Step("pion", "lion", ["paon"])
    yield wl.Step("paon", "pion", [])
    return ["lion", "pion", "paon"]
wl.replay(search())"""
    page = tour  # the last test to use it, since it replaces the cells
    browser.set_cells(page, code)
    browser.run_all(page)
    player = Player(page, "replay")
    player.click("Step ▶")
    page.keyboard.type("dd")  # which deletes a cell, if the notebook hears it
    assert player.text(".wl-current") == "pion"
    player.panel.locator(".widget-play button").first.click()
    expect(player.panel.locator(".wl-main g.wl-path")).to_have_count(3)
    player.assert_fits()
