import base64
import re

import pytest
from playwright.sync_api import expect

from tools.site.stills import is_panel, text_of
from wordlab import bundled

from .lab import worked

pytestmark = [pytest.mark.site, pytest.mark.browser]
COURSE = bundled.locate("notebooks")
PATHS = [*sorted(COURSE.glob("0*.ipynb")), *sorted(COURSE.glob("projects/*.ipynb"))]
NAMES = [path.relative_to(COURSE).as_posix() for path in PATHS]


def read(page, site, name):
    page.goto(f"{site.url}en/{name.replace('.ipynb', '.html')}")
    return page.locator("article")


def outputs(name):
    cells = [cell for cell in worked(name).cells if "nbgrader" not in cell.metadata]
    return [(cell.id, output) for cell in cells for output in cell.get("outputs", [])]


def search(page, site, language, query):
    page.goto(f"{site.url}{language}/search.html")
    box = page.locator(".bd-search-container input")
    box.fill(query)
    with page.expect_navigation():
        box.press("Enter")
    expect(page.locator("#search-results")).not_to_be_empty()
    return page.locator("#search-results > div").all_inner_texts()


@pytest.mark.parametrize("name", NAMES)
def test_a_page_has_its_stills_but_no_solution(phone, site, name):
    article = read(phone, site, name)
    text = "".join(article.text_content().split())
    code = "\n".join(cell.source for cell in worked(name).cells)
    answers = re.findall(r"BEGIN SOLUTION(.*?)### END", code, re.S)
    if name != "00_tour.ipynb":  # which has no exercise
        assert "".join(max(answers, key=len).split()) not in text and "YOURCODEHERE" in text
    assert "HIDDENTESTS" not in text and "<wordlab" not in text
    assert article.locator(".wordlab-button").get_attribute("href").endswith(f"path=en/{name}")
    assert (site.folder / "lite/files/en" / name).is_file()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert all(article.locator("img").evaluate_all("all => all.map(img => img.naturalWidth)"))

    widgets = [(id_, out) for id_, out in outputs(name) if text_of(out).startswith("<wordlab ")]
    for (cell, output), still in zip(widgets, article.locator(".wordlab-still").all(), strict=True):
        assert still.locator(".wordlab-live").get_attribute("href").endswith(f"{name}&cell={cell}")
        if is_panel(output):
            expect(still.locator(f".wl-{text_of(output).split()[1]} .wl-board")).to_be_visible()
            continue
        sentence = text_of(output).removeprefix("<wordlab live figure>").strip()
        assert still.locator("figcaption span").text_content() == sentence
        picture = phone.request.get(still.locator("img").evaluate("img => img.src")).body()
        assert picture == base64.b64decode(output.data["image/png"])
    folded = [c for c in worked(name).cells if c.metadata.get("jupyter", {}).get("source_hidden")]
    assert article.locator("details.hide:not([open]) .cell_input").count() == len(folded)


def test_each_panel_is_that_of_its_own_cell(page, site):
    import wordlab as wl

    tour = read(page, site, "00_tour.ipynb").locator(".wl-ladder").first.inner_text()
    game = wl.play("ladder", seed=1, ui="en").game
    assert game.start in tour and game.goal in tour
    expect(read(page, site, "07_letter_pot.ipynb").locator(".wl-pot")).to_contain_text(
        ["Glados", "My bot"]
    )


@pytest.mark.parametrize(("language", "ladder"), [("fr", "Échelle"), ("pt", "Escada")])
def test_the_book_switches_language_and_keeps_its_results(page, site, language, ladder):
    page.goto(site.url)
    page.locator("article").get_by_role("link", name=re.compile(r"^2\. ")).click()
    page.wait_for_url(f"{site.url}en/02_ladder_paths.html")
    stills = page.locator(".wordlab-still").count()
    page.locator(f"article a[lang={language}]").click()
    page.wait_for_url(f"{site.url}{language}/02_ladder_paths.html")
    expect(page.locator("article")).to_contain_text(re.compile(ladder, re.I))
    assert page.locator(".wordlab-still").count() == stills > 0
    live = page.locator(".wordlab-button").get_attribute("href")
    assert live.endswith(f"path={language}/02_ladder_paths.ipynb")


def test_search_ignores_accents_and_keeps_a_star(page, site):
    found = search(page, site, "fr", "echelle")
    assert "échelle" in found[0].lower() and found == search(page, site, "fr", "ÉCHELLES")
    found = search(page, site, "en", "A*")
    assert "A*" in found[0].splitlines()[0] and all("a*" in text.lower() for text in found)
    assert not [text for text in found if "Open this notebook" in text or "Français" in text]
    page.locator("#search-results a").first.click()
    expect(page.locator(":target > :is(h1, h2, h3)")).to_contain_text("A*")
    assert search(page, site, "en", "<img src=x> (zzz") == []
    expect(page.locator("#search-results")).to_have_text("No section has all these words.")


def test_tables_line_up_and_formulas_are_typeset(page, site):
    table = read(page, site, "08_ai_benchmark.ipynb").locator(".cell_output table").first
    styles = table.locator("th, td").evaluate_all(
        "all => all.map(getComputedStyle).map(s => [s.textAlign, parseFloat(s.paddingLeft) > 5])"
    )
    assert {tuple(style) for style in styles} == {("right", True)}
    read(page, site, "05_word_vectors.ipynb").locator("mjx-container svg").first.wait_for()


def test_sources_are_a_page_and_nothing_stray_is_published(page, site):
    page.goto(f"{site.url}pt/index.html")
    page.locator("article a[href='sources.html']").click()
    expect(page.locator("article table").first).to_be_visible()
    links = page.locator("article a[href*=credits]").evaluate_all("all => all.map(a => a.href)")
    assert len(links) > 20 and all(page.request.get(link).ok for link in links)
    folders = {path.name for path in site.folder.iterdir() if path.is_dir()} - {".git"}
    assert folders == {"credits", "en", "fr", "games", "lite", "pt"}
