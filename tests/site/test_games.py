import pytest
from playwright.sync_api import expect

from tests.browser import Player

from .lab import sees

pytestmark = [pytest.mark.site, pytest.mark.browser]


def data(site):
    return {name.partition("/data/")[2] for name in site.asked if "/data/" in name}


def test_the_four_games_play_and_fetch_only_what_they_need(page, site, distribution):
    page.goto(f"{site.url}en/play.html?seed=1")
    ladder = Player(page, "ladder")
    ladder.enter(ladder.hint())
    assert sum(site.asked.values()) < 25e6 and not [name for name in data(site) if "vect" in name]
    expect(page.locator("#waiting")).to_be_hidden()
    while "Solved" not in ladder.message.inner_text():
        ladder.enter(ladder.hint())

    for number, name in enumerate(["rack", "clues", "pot"], 1):
        page.locator(".wl-tabs button").nth(number).click()
        player = Player(page, name)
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
    assert {name for name in data(site) if "vectors" in name} == {"en/play_vectors.npz"}
    assert all(name.startswith("en/") for name in data(site)) and not distribution.asked

    page.locator(".wl-tabs button").first.click()  # the same widget changes again and again
    for language, tab in [("Português", "Escada"), ("Français", "Échelle")]:
        page.locator(".wl-ui select").first.select_option(label=language)
        sees(page.locator(".wl-tabs button").first, tab)
    ladder = Player(page, "ladder")
    ladder.enter("maisonn")
    expect(ladder.panel.locator(".wl-refused")).not_to_contain_text("Error")


def test_a_phone_opens_on_the_tabs_and_shows_progress(phone, site):
    site.held = r"\.wasm"
    phone.goto(f"{site.url}pt/play.html")
    sees(phone.locator("#waiting"), "%")
    assert 0 < phone.locator("progress").evaluate("bar => bar.value") < 0.6
    site.released.set()
    Player(phone, "ladder")
    phone.reload()
    phone.locator(".wl-entry input").wait_for()
    phone.wait_for_timeout(500)
    expect(phone.locator(".wl-tabs")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]


@pytest.mark.parametrize(
    "part",
    ["games.js", "python.js", "widgets.js", "anywidget", "asm.mjs", "wasm", "stdlib", "libraries"],
)
def test_a_part_that_fails_is_reported(page, site, part):
    site.failing = part
    page.goto(f"{site.url}fr/play.html")
    sees(page.locator("#waiting"), "Python n’a pas pu être téléchargé")
    expect(page.get_by_role("button", name="Réessayer")).to_be_visible()


def test_a_stalled_python_can_be_tried_again(page, site):
    site.held = r"\.wasm"
    page.goto(f"{site.url}en/play.html")
    sees(page.locator("#waiting"), "could not be downloaded")
    site.held = None
    site.released.set()
    page.get_by_role("button", name="Try again").click()
    assert Player(page, "ladder").hint()


def test_slow_or_missing_data_is_explained_and_can_be_tried_again(page, site):
    site.instead["lite/static/pyodide/data/en/words.txt.gz"] = b"<h1>Blocked by your school</h1>"
    page.goto(f"{site.url}en/play.html")
    sees(page.locator(".wl-refused"), "words.txt.gz could not be downloaded")
    assert len(page.locator("body").inner_text()) < 400
    site.instead.clear()
    page.get_by_role("button", name="Try again").click()
    assert Player(page, "ladder").hint()

    site.held = site.failing = "vectors"
    page.locator(".wl-tabs button").nth(2).click()
    sees(page.locator("#waiting"), "MB")
    sees(page.locator("#games"), "Loading this game")
    expect(page.locator(".wl-ladder")).to_have_count(0)
    site.released.set()
    sees(page.locator(".wl-refused"), "play_vectors.npz could not be downloaded")
    site.failing = None
    page.get_by_role("button", name="Try again").click()
    Player(page, "clues")
