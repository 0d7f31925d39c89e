"""The worked edition, run in the site's lab, with every live figure moved."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests import browser
from tools.site.stills import sentence_of
from wordlab import bundled

from .lab import CURRENT, address, finish, shown, solve, worked
from .serving import LOCK

pytestmark = [pytest.mark.site, pytest.mark.browser]
CHAPTERS = sorted(path.name for path in bundled.locate("notebooks").glob("0*.ipynb"))
PROJECTS = sorted(path.name for path in bundled.locate("notebooks", "projects").glob("*.ipynb"))


def run_worked(page, site, name):
    browser.open_notebook(page, address(site, f"en/{name}"))
    solve(page, name)
    page.set_default_timeout(15 * 60_000)
    page.evaluate("void (window.running = jupyterapp.commands.execute('notebook:run-all-cells'))")
    text = finish(page)
    page.set_default_timeout(browser.PATIENCE)
    for cell in shown(page)["cells"]:
        errors = [output for output in cell.get("outputs", []) if "ename" in output]
        assert not errors, "\n".join([cell["source"], *errors[0]["traceback"]])
        assert cell["cell_type"] != "code" or cell["execution_count"], cell["source"]
    return text


def move(page, figure):
    """Change the first control that can be changed blindly, or else press the picture."""
    if (slider := figure.locator(".noUi-handle").first).count():
        at_end = slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemax")
        slider.press("Home" if at_end else "End")
    elif (button := figure.locator(".widget-toggle-button:not(.mod-active)").first).count():
        button.click()
    elif (menu := figure.locator("select").first).count():
        menu.select_option(index=0 if menu.evaluate("menu => menu.selectedIndex") else 1)
    elif (tick := figure.locator("[type=checkbox], [type=radio]:not(:checked)").first).count():
        tick.click()
    else:
        figure.locator("input").first.press("Backspace")
        page.keyboard.press("Enter")


@pytest.mark.parametrize("name", PROJECTS)
def test_a_projects_solution_earns_every_mark(page, site, name):
    """If the site does not serve pandas and matplotlib, this shows that it needs neither."""
    assert re.search(r"Total +20 / 20", run_worked(page, site, f"projects/{name}"))


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_runs_and_its_figures_answer(page, site, name):
    if "numpy-alone" in site.json(LOCK)["packages"]:
        reason = "the build did not fetch pandas and matplotlib"
        (pytest.fail if os.environ.get("WORDLAB_PUBLISHING") else pytest.skip)(reason)
    assert "not done yet" not in run_worked(page, site, name)
    for number, cell in enumerate(worked(name).cells):
        if any(sentence_of(output) is not None for output in cell.get("outputs", [])):
            page.evaluate(
                f"{CURRENT}.content.scrollToItem({CURRENT}.content.activeCellIndex = {number})"
            )
            figure = page.locator(".jp-Cell.jp-mod-active .wl-live").first
            expect(figure.locator("img")).to_have_attribute("src", re.compile("png.{999}"))
            state = "figure => figure.querySelector('img').src + figure.lastChild.innerText"
            before = figure.evaluate(state)
            move(page, figure)
            arguments = [figure.element_handle(), before]
            page.wait_for_function(f"([it, was]) => ({state})(it) != was", arg=arguments)
            assert "Error" not in figure.inner_text()
