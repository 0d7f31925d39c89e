"""The lab is part of the site, and explains its waits."""

import pytest
from playwright.sync_api import expect

from tests import browser

from .lab import CURRENT, address, run, sees

pytestmark = [pytest.mark.site, pytest.mark.browser]


def test_the_same_notebook_opens_in_two_languages(page, site):
    browser.open_notebook(page, address(site, "fr/00_tour.ipynb"))
    expect(page.get_by_role("menuitem", name="Fichier")).to_be_visible()
    run(page, "language = 'fr'")
    browser.command(page, "docmanager:open", path="pt/00_tour.ipynb")
    page.wait_for_url("**/index.html?path=pt/00_tour.ipynb")
    page.wait_for_function(f"{CURRENT}.sessionContext.kernelDisplayStatus == 'idle'")
    assert run(page, "import os; print(os.getcwd(), 'language' in dir())") == "/drive/pt False\n"
    sees(page.locator("#wordlab-bar"), "Seu trabalho")


def test_a_phone_goes_from_a_still_to_its_panel_and_back(phone, site):
    book = f"{site.url}en/projects/rack.html"
    phone.goto(book)
    phone.locator(".wordlab-live").first.click()
    sees(phone.locator(".notice"), "needs the cells above it")
    phone.wait_for_timeout(3000)  # the cells above it grow as they are drawn
    expect(phone.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()
    assert phone.locator(".jp-NotebookPanel").bounding_box()["width"] > 340
    phone.get_by_role("button", name="Run down to it").click()
    panel = phone.locator(".jp-Cell.jp-mod-active .wl-rack")
    expect(panel).to_be_in_viewport(timeout=browser.PATIENCE)
    bar = phone.locator("#wordlab-bar").bounding_box()
    assert phone.locator("#main").bounding_box()["y"] == pytest.approx(bar["height"], abs=1)
    phone.go_back()
    assert phone.url == book
    phone.go_forward()
    phone.locator("#wordlab-bar").get_by_role("button", name="Download").wait_for()
    phone.get_by_role("link", name="The course").click()
    phone.wait_for_url(book)


@pytest.mark.parametrize(
    ("part", "said"),
    [
        ("wordlab/lab.js", "parte desta página"),
        ("jlab_core", "parte desta página"),
        ("comlink.worker", "iniciar o Python"),
        ("wordlab/kernel.js", "iniciar o Python"),
        ("ipython-", "iniciar o Python"),
    ],
)
def test_a_part_that_fails_is_reported(page, site, part, said):
    site.failing = part
    page.goto(address(site, "pt/00_tour.ipynb"))
    sees(page.locator(".trouble"), said)
    expect(page.get_by_role("button", name="Tentar de novo")).to_be_visible()


def test_python_can_be_tried_again_and_keeps_what_was_typed_meanwhile(page, site):
    site.held = site.failing = r"\.wasm"
    page.goto(address(site, "en/00_tour.ipynb"))
    sees(page.locator("#wordlab-bar"), "Python is starting")
    page.wait_for_function(f"{CURRENT}?.context?.isReady")
    site.released.set()
    sees(page.locator(".trouble"), "Python could not be downloaded")
    browser.set_cells(page, "print(6 * 7)")
    site.failing = None
    with page.expect_navigation(wait_until="load"):
        page.get_by_role("button", name="Try again").click()
    browser.run_notebook(page, page.url)
    sees(page.locator(".jp-OutputArea"), "42")
