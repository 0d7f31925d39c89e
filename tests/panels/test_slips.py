"""In Chromium: no slip loses a game, what a panel shows is true, and all of it can be checked."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

import wordlab as wl
from tests import browser
from tests.browser import Player

pytestmark = pytest.mark.browser
SET_UP = """import wordlab as wl
en, fr = wl.Lexicon.load("en", play=True), wl.Lexicon.load("fr", play=True)
def clues(language="en", target="bee", play=True):
    game = wl.ClueGame(wl.Vectors.load(language, play=play), ["A", "B"], targets=[target], seed=1)
    while not game.target:
        game.roll()
    return game
def rack(tiles, lexicon=en, bonus_at=0, **options):
    game = wl.RackGame(wl.RackSolver(lexicon, wl.LetterValues.load(lexicon.language)), **options)
    game.rack, game.bonus_at = tiles, bonus_at
    return game
def pot(letters, hands, lexicon=en):
    return wl.PotGame.from_position(lexicon, pot=letters, hands=hands, seed=1)
"""


@pytest.fixture(scope="module")
def page(chromium, course, address):
    notebook = nbformat.read(course / "play.ipynb", as_version=4)
    notebook.cells = [nbformat.v4.new_code_cell(SET_UP)]
    nbformat.write(notebook, course / "slips.ipynb")
    page = browser.new_page(chromium)
    browser.run_notebook(page, address("slips.ipynb"))
    yield page
    page.close()


@pytest.fixture
def sit(page):
    def sit(name, arguments):
        browser.set_cells(page, f"panel = wl.play({arguments})\npanel")
        browser.run_all(page)
        return Player(page, name)

    return sit


def value(page, expression):
    """What the kernel makes of `expression`, once it has dealt with all that the page has sent."""
    page.wait_for_timeout(100)
    answer = page.evaluate(
        """async expression => {
            const { kernel } = window.jupyterapp.shell.currentWidget.sessionContext.session;
            const request = { code: "import json", user_expressions: { expression } };
            const reply = await kernel.requestExecute(request).done;
            return reply.content.user_expressions.expression }""",
        f"type('Text', (), {{'__repr__': lambda _: json.dumps({expression})}})()",
    )
    assert answer["status"] == "ok", answer
    return json.loads(answer["data"]["text/plain"])


@pytest.mark.parametrize(
    ("name", "game", "word", "again"),
    [
        ("ladder", 'wl.LadderGame(en, "cold", "cord")', "cord", "Next puzzle"),
        ("rack", 'rack("coldxyz", rounds=1)', "cold", "Play again"),
        ("pot", 'pot("cold", ["a b c d e f g h i".split(), []])', "cold", "Play again"),
    ],
)
def test_a_result_stays_until_another_game_is_asked_for(page, sit, name, game, word, again):
    player = sit(name, game)
    player.box.fill(word)
    player.button("Play").dblclick(delay=100)
    expect(player.button(again)).to_be_visible()
    player.pause()
    page.keyboard.press("Enter")
    page.mouse.down()
    page.mouse.up()
    assert value(page, "panel.game.over")
    player.box.focus()
    page.keyboard.press("Tab")
    with player.changing():
        page.keyboard.press("Enter")
    assert not value(page, "panel.game.over")
    expect(player.box).to_be_focused()


def test_a_double_click_counts_once(page, sit):
    player = sit("rack", '"rack"')
    player.button("Skip").dblclick(delay=100)
    expect(player.box).to_be_focused()
    page.keyboard.type("zzzz\n")
    assert value(page, "len(panel.game.results)") == 1
    expect(player.message).to_contain_text("zzzz")
    player = sit("pot", 'pot("coldcat", [[], [], []])')
    player.box.fill("cold")
    player.button("Play").dblclick(delay=100)
    page.keyboard.type("cat\n")
    assert value(page, "[panel.game.hands[0], panel.game.turns]") == [["cold", "cat"], 0]
    player.button("End turn").dblclick(delay=100)
    page.keyboard.type("zzzz\n")
    assert value(page, "panel.game.turns") == 1
    expect(player.box).to_have_value("zzzz")


def test_no_bare_enter_ends_a_turn_however_slow(page, sit):
    player = sit("pot", '"pot", players={"A": None, "B": None}, seed=1')
    for label in ("Hint", "New game"):
        player.button(label).focus()
        for wait in (250, 600, 0):
            page.keyboard.press("Enter")
            page.wait_for_timeout(wait)
        assert value(page, "panel.game.turns") == 0
    for key in ("Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    assert value(page, "panel.game.turns") == 1


def test_an_entry_that_waits_for_a_busy_kernel_is_sent_once(page, sit):
    player = sit("clues", "clues()")
    page.evaluate(
        """() => void window.jupyterapp.shell.currentWidget.sessionContext.session.kernel
            .requestExecute({ code: "import time; time.sleep(5.5)" })"""
    )
    player.box.fill("although very much")
    page.keyboard.press("Enter")
    expect(player.panel.get_by_role("alert")).to_contain_text("Python is busy")
    page.keyboard.press("Enter")
    expect(player.box).to_have_value("")
    assert value(page, "panel.game.tries_left") == 2


def test_typing_after_a_click_beside_the_panel_goes_to_the_game(page, sit):
    player = sit("ladder", '"ladder"')
    size = player.panel.bounding_box()
    for x in (size["x"] - 10, size["x"] - 85, size["x"] + size["width"] + 8):
        player.box.fill("")
        page.mouse.click(x, size["y"] + 20)
        page.keyboard.type("mar")
        cells = page.evaluate("window.jupyterapp.shell.currentWidget.model.toJSON().cells")
        assert [cell["cell_type"] for cell in cells] == ["code"]
        expect(player.box).to_have_value("mar")
    page.locator(".jp-Cell .cm-content").click()
    page.keyboard.type("#")
    expect(page.locator(".jp-Cell .cm-content")).to_contain_text("#")


def test_a_number_with_a_point_is_refused(page, sit):
    player = sit("clues", '"clues"')
    player.button("Players and settings").click()
    player.panel.get_by_label("Tries a turn").fill("")
    page.keyboard.type("2.5")
    player.click("Start a game with these settings")
    expect(player.message).to_contain_text(re.compile("“Tries a turn” must be a whole.*2.5"))
    assert value(page, "panel.game.rules.tries") == 3


def test_after_a_reload_the_cell_offers_its_games_back(page, sit):
    def pot_of_the_page():
        browser.set_cells(page, "wl.play(seed=1)")  # a new cell: the unsaved one is gone
        browser.run_all(page)
        page.locator(".wl-tabs button").last.click()
        return Player(page, "pot")

    player = pot_of_the_page()
    player.click("End turn")
    board = player.text(".wl-board")
    page.once("dialog", lambda dialog: dialog.accept())
    browser.open_notebook(page, page.url)
    player = pot_of_the_page()
    expect(player.message).to_contain_text("“Previous game”")
    assert player.text(".wl-board") != board
    player.click("↩ Previous game")
    assert player.text(".wl-board") == board
    player.click("End turn")
    expect(player.message.locator(".wl-refused")).to_have_count(0)


def test_in_french_every_button_of_the_page_is_in_sight(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    browser.set_cells(page, "# A comment.\n" * 5 + 'wl.play(ui="fr", seed=1)')  # as in play.ipynb
    browser.run_all(page)
    for tab, name in enumerate(["ladder", "rack", "clues", "pot"]):
        page.locator(".wl-tabs button").nth(tab).click()
        player = Player(page, name)
        page.locator(".jp-WindowedPanel-outer").first.evaluate("notebook => notebook.scrollTop = 0")
        with player.changing():
            player.panel.locator(".wl-new_game").click()
        expect(player.panel.locator(".wl-previous")).to_be_in_viewport(ratio=1)
        assert player.cut_off("button:visible") == []
        Player(page, "page").assert_fits()
    page.set_viewport_size({"width": 1280, "height": 720})


def test_the_words_menu_and_the_presets_leave_a_way_back(page, sit):
    player = sit("clues", '"clues", seed=1')
    player.button("Players and settings").click()
    player.panel.get_by_label("Squares").fill("30")
    player.click("Start a game with these settings")
    expect(player.box).to_be_focused()
    player.click("Roll")
    board = player.text(".wl-board")
    player.click("Play the classic rules")
    expect(player.message).to_contain_text("“Previous game”")
    with player.changing():
        player.panel.get_by_label("Words", exact=True).select_option(label="Français")
    player.click("↩ Previous game")
    player.click("↩ Previous game")
    assert player.text(".wl-board") == board
    expect(player.panel.get_by_label("Words", exact=True)).to_have_value("English")
    expect(player.panel.get_by_label("Squares")).to_have_value("30")


@pytest.mark.parametrize(("name", "move"), [("rack", "Skip"), ("clues", "Roll")])
def test_nothing_acts_on_a_board_that_the_settings_hide(page, sit, name, move):
    player = sit(name, repr(name))
    before = value(page, "len(panel.game.history)")
    player.panel.locator(".wl-fold").click()
    expect(player.button(move)).to_be_hidden()
    player.panel.locator(".wl-title").click()
    page.keyboard.type("dd\n")
    assert value(page, "len(panel.game.history)") == before
    assert page.locator(".jp-Cell").count() == 1
    untitled = player.panel.locator(":is([title=null], [title=undefined]):visible")
    assert untitled.evaluate_all("all => all.map(element => element.outerHTML)") == []


def test_typing_after_shift_enter_goes_to_the_game(page):
    cells = "window.jupyterapp.shell.currentWidget.model.toJSON().cells"
    browser.set_cells(page, 'wl.play("ladder")', "6 * 7", "pass")
    page.locator(".jp-Cell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    player = Player(page, "ladder")
    expect(player.box).to_be_focused()
    page.keyboard.type("rmdd")
    expect(player.box).to_have_value("rmdd")
    assert [cell["cell_type"] for cell in page.evaluate(cells)] == ["code"] * 3
    player.box.fill("")
    page.keyboard.press("Shift+Enter")  # and someone who only steps through is not trapped
    expect(page.locator(".jp-Cell").nth(1)).to_contain_text("42")


def test_running_a_cell_again_closes_its_old_widgets(page, sit):
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    sit("pot", '"pot"')
    before = value(page, count)
    browser.run_all(page)
    assert Player(page, "pot").text(".wl-board")
    assert value(page, count) == before


def test_typed_letters_are_folded_and_scored_as_the_engine_does(page, sit):
    player = sit("rack", 'rack("dnoesux", fr, bonus_at=4)')
    player.box.fill("Nœuds")
    assert player.texts("[data-slot]") == [*"noeuds", ""]
    assert (player.text(".wl-bonus"), player.text("[data-score]")) == ("u", "8")
    player.click("Play")
    assert value(page, "panel.game.score") == 8
    player = sit("ladder", 'wl.LadderGame(fr, "sieur", "coeur")')
    player.box.fill("sœur")
    assert player.texts("[data-slot]") == list("soeur")


def test_a_blank_is_tapped_and_the_running_score_is_the_engines(page, sit):
    player = sit("rack", 'rack("zpiaet", bonus_at=4, blanks=1, rounds=7)')
    solver = wl.RackSolver(wl.Lexicon.load("en", play=True), wl.LetterValues.load("en"))
    for play in solver.top("zpiaet", 15, bonus_at=4, blanks=1):
        player.box.fill(play.word)
        assert player.text("[data-score]") == str(play.points), play
    player.box.fill("qq")
    assert player.text("[data-score]") == "?"
    player.box.fill("piz")
    for tile in ("[data-blank]", "[data-pick=z]", "[data-letter=e]", ".wl-slot", "[data-letter=a]"):
        player.panel.locator(tile).first.click()
    expect(player.box).to_have_value("pizza")
    player.click("Play")
    for _ in range(6):
        player.click("Skip")
    assert player.texts("tr:nth-child(2) td")[:5] == ["1", "ZPIAET?", "4", "pizza", "25"]
    assert len(player.texts("tr")) == 8 and player.cut_off("tr:last-child") == []


def test_a_word_to_avoid_counts_for_par_and_is_said_to_be_left_out(sit):
    player = sit("ladder", '"ladder"')
    player.click("Own words")
    player.enter("shop sent")
    assert player.texts(".wl-figure b")[1] == "4" and "word to avoid" in player.text(".wl-side")
    player.click("Give up")
    player.click("Yes, give up")
    assert "The shortest ladder with no word to avoid" in player.text(".wl-side")
    player = sit("ladder", 'wl.LadderGame(wl.Lexicon.load("fr"), "chien", "crier")')
    assert "word to avoid" in player.text(".wl-side")
    player = sit("rack", '"rack", lexicon=wl.Lexicon.load("en")')
    player.click("Solve any rack")
    player.enter("sexy")
    assert "is left out" in player.text(".wl-felt")


def test_the_pot_says_what_it_lacks_and_keeps_the_players_spelling(sit):
    player = sit("pot", 'pot("h", [[], ["their"]])')
    player.enter("either")
    assert re.search(r"lacks E\b(?! [A-Z]\b)", player.text(".wl-message"))
    player = sit("pot", 'pot("patepoches", [[], []], fr)')
    player.enter("pâté")
    player.enter("pochés")
    assert player.texts(".wl-word") == player.texts(".wl-log b") == ["pâté", "pochés"]
    player = sit("pot", 'pot("dgo", [[], []])')
    player.enter("dgo")
    assert re.search(r"Did you mean.*\bdog\b", player.text(".wl-message"))


def test_the_same_hint_counts_once_and_clue_hints_are_logged_and_run_out(sit):
    player = sit("ladder", '"ladder"')
    word = player.hint()
    player.enter("x")
    assert player.hint() == word and player.texts(".wl-figure b")[2] == "1"
    game = (
        'wl.ClueGame(wl.Vectors.load("en", play=True), "A B".split(), rules=wl.ClueRules(hints=1))'
    )
    player = sit("clues", game)
    while player.text(".wl-goal-word") == "?":
        player.enter()
    clues = player.hint()
    assert clues in player.text(".wl-log") and "Hints left: 0" in player.text(".wl-target")
    player.enter("although very much")
    player.click("Hint")
    expect(player.message.locator(".wl-refused")).to_contain_text("no hint")


def test_a_stand_in_is_flagged_before_it_costs_a_try(page, sit):
    player = sit("clues", "clues('fr', 'avion', play=False)")
    rare = "bicyclette"
    player.enter(f"très beaucoup {rare}")
    expect(player.message).to_contain_text(f"{rare} would be read as")
    page.keyboard.press("Enter")
    player.pause()
    page.keyboard.press("Enter")
    assert value(page, "panel.game.history[-1].kind") == "target"
    player.click("Give them anyway")
    assert value(page, "panel.game.history[-1].details['clues']") == ["très", "beaucoup", rare]
    expect(player.box).to_have_value("")


@pytest.mark.parametrize("squares", [40, 300])
def test_every_pawn_and_the_flag_are_in_sight(page, sit, squares):
    vectors, rules = 'wl.Vectors.load("en", play=True)', f"wl.ClueRules(squares={squares})"
    player = sit("clues", f'wl.ClueGame({vectors}, ["A", "B"], rules={rules})')
    value(page, f"panel.game.positions.__setitem__(1, {squares - 14})")
    player.click("Roll")
    assert len(player.texts(".wl-track .wl-pawn")) == 2
    assert player.cut_off(".wl-track .wl-pawn, .wl-finish-square") == []
    player.assert_fits()


def test_six_full_hands_are_in_sight(sit):
    words = "[w for w in en.familiar(3000) if 4 <= len(w) <= 7]"
    player = sit("pot", f'pot("abc", [{words}[seat:54:6] for seat in range(6)])')
    assert len(player.texts(".wl-word")) == 54 and player.cut_off(".wl-word") == []
    player.assert_fits()


def test_bots_alone_play_by_themselves_until_paused_and_the_log_keeps_it_all(page, sit):
    player = sit("pot", '"pot", players={"A": "easy", "B": "glados", "C": "easy"}, seed=1')
    assert player.texts(".wl-kind") == ["Easy bot", "glados", "Easy bot"]
    expect(player.panel.locator(".wl-seat select").first).to_contain_text("glados: reads the pot")
    expect(player.panel.locator(".wl-log")).to_contain_text("plays nothing")
    player.click("Pause")
    turns = value(page, "panel.game.turns")
    page.wait_for_timeout(1500)
    assert value(page, "[panel.game.turns, setattr(panel, 'pace', 20)]")[0] == turns
    player.button("Pause").click()
    expect(player.message).to_contain_text("wins!")
    lines = player.texts(".wl-log > div > div")
    assert len(lines) > 60 and "to see who starts" in lines[0]
