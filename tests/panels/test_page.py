"""play.ipynb as a web page: served by Voilà, on a desktop and on a phone."""

import json
import re
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import browser
from tests.browser import Player
from tools.translations import catalogues
from tools.translations.english import english_in
from wordlab.i18n import LANGUAGE_NAMES

pytestmark = pytest.mark.browser
ROOT = Path(__file__).resolve().parents[2]
TITLES = {"ladder": 0, "rack": 1, "clues": 2, "pot": 3}


def voila(notebook, scratch, *options):
    return browser.server(["voila", str(notebook), "--Voila.ip=127.0.0.1", *options], scratch)


@pytest.fixture(scope="module")
def url(chromium, tmp_path_factory):
    with voila(ROOT / "notebooks" / "play.ipynb", tmp_path_factory.mktemp("voila")) as url:
        yield url


def visit(chromium, url, **options):
    page = browser.new_page(chromium, **options)
    page.goto(url)
    Player(page, "ladder")
    return page


@pytest.fixture(scope="module")
def phone(chromium, url):
    page = visit(chromium, url, **browser.PHONE)
    yield page
    page.close()


def choose(page, name):
    page.locator(".wl-tabs button").nth(TITLES[name]).click()
    return Player(page, name)


def speak(page, code):
    page.locator(".wl-page > .wl-header select").select_option(label=LANGUAGE_NAMES[code])
    expect(page.locator(".wl-game .wl-ui select")).to_have_value(code.upper())


def test_one_choice_of_language_rules_the_page_and_loses_no_game(chromium, url):
    page = visit(chromium, url)
    assert "wl.play" not in page.inner_text("body")
    ladder = Player(page, "ladder")
    ladder.enter(ladder.hint())
    board = ladder.text(".wl-board")
    speak(page, "pt")
    assert choose(page, "pot").texts(".wl-hand bdi") == ["Jogador", "Robô"]
    assert page.locator("select:visible").count() == 1
    labels = page.locator("button:visible, .wl-title, .wl-page > .wl-board").all_inner_texts()
    assert not {"the", "word", "game", "turn", "Play"} & set(" ".join(labels).split())
    speak(page, "en")
    assert choose(page, "ladder").text(".wl-board") == board
    ladder.box.fill("hal")
    expect(choose(page, "rack").box).to_have_value("")
    expect(choose(page, "ladder").box).to_have_value("hal")
    page.close()


@pytest.mark.slow  # it needs whole catalogues
@pytest.mark.parametrize("code", ["fr", "pt"])
def test_the_page_shows_no_english(chromium, url, code):
    page = visit(chromium, url)
    speak(page, code)
    for name in TITLES:
        choose(page, name)
        page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
        shown = page.inner_text("body")
        assert not {"the", "word", "Play"} & set(shown.split())
        cell = {"cell_type": "code", "metadata": {}, "source": [], "outputs": [{"text": shown}]}
        entries = catalogues.read(code, "messages")
        assert list(english_in({"cells": [cell]}, code, entries)) == []
    page.close()


def test_no_prompt_is_cut_on_a_phone(phone):
    page = phone
    fits = """box => { const pen = document.createElement("canvas").getContext("2d");
        pen.font = getComputedStyle(box).font;
        return pen.measureText(box.placeholder).width <= box.clientWidth - 20 }"""
    for code in LANGUAGE_NAMES:
        speak(page, code)
        for name in TITLES:
            player = choose(page, name)
            assert player.box.evaluate(fits), player.box.get_attribute("placeholder")
            assert player.cut_off("button:visible, .wl-tile:visible, .wl-square") == []


def test_a_long_ladder_of_long_words_fits_a_phone(phone):
    speak(phone, "en")
    player = choose(phone, "ladder")
    for words, steps in [("charge comedy", 14), ("nationalism rationalism", 1)]:
        player.click("Own words")
        player.enter(words)
        for _ in range(steps):
            player.enter(player.hint())
        assert player.cut_off(".wl-rung:is(:first-child, :nth-last-child(-n+4)) span") == []
        assert len(player.texts(".wl-changed")) == steps


@pytest.mark.slow  # it waits for the minutes after which Voilà gives a kernel up
def test_voila_frees_a_kernel_once_its_page_has_gone(chromium, tmp_path):
    def alive(kernel):
        try:
            urllib.request.urlopen(f"{url}/api/kernels/{kernel}", timeout=30).close()
        except urllib.error.HTTPError as error:
            assert error.code == 404
            return False
        return True

    def kernel_of(page):
        return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]

    # The Makefile's own options. With shorter times, a slow browser loses its kernel as it loads.
    options = re.findall(r"--\S+\.cull_\w+=\d+", (ROOT / "Makefile").read_text("utf-8"))
    with voila(ROOT / "notebooks" / "play.ipynb", tmp_path, *options) as url:
        idle, leaving = visit(chromium, url), visit(chromium, url)
        left = kernel_of(leaving)
        assert alive(left)
        leaving.close()
        deadline = time.monotonic() + 300
        while alive(left):
            assert time.monotonic() < deadline
            idle.wait_for_timeout(2000)
        player = Player(idle, "ladder")
        assert player.hint()  # someone who is only thinking keeps their game
    player.box.fill("word")
    idle.keyboard.press("Enter")
    expect(player.panel.get_by_role("alert")).to_contain_text("the server has gone")
    expect(player.box).to_have_value("word")
    idle.close()
