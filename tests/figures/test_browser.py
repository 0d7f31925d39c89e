"""The live figures in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests import browser
from wordlab_kit.editions import NOTEBOOKS

pytestmark = pytest.mark.browser

CELL = """
import time, wordlab as wl, ipywidgets as w
drawn = []
def draw(figure, n):
    time.sleep(0.2)
    drawn.append(n)
    figure.subplots().set(xlim=(0, 100))
    return f"n is {n}, in drawing {len(drawn)}"
def move(x, y, axes):
    slider.value = round(x)
slider = w.IntSlider(0, min=0, max=100)
wl.live(draw, n=slider, on_drag=move)
"""


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=80)
    page.mouse.up()


def test_a_fast_drag_ends_on_its_last_value_and_the_keys_stay_in_the_figure(
    chromium, course, address
):
    cells = [nbformat.v4.new_code_cell(CELL), nbformat.v4.new_code_cell("")]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), course / "drag.ipynb")
    page = browser.new_page(chromium)
    browser.run_notebook(page, address("drag.ipynb"))
    caption, handle = page.locator(".wl-picture [role=status]"), page.locator(".noUi-handle")
    expect(caption).to_have_text("n is 0, in drawing 1")
    handle.scroll_into_view_if_needed()
    box = handle.bounding_box()
    drag(page, (box["x"] + 5, box["y"] + 5), (box["x"] + 400, box["y"] + 5))
    expect(caption).to_contain_text("n is 100,", timeout=20_000)
    assert int(caption.text_content().split()[-1]) < 25  # of about 45 values on the way

    handle.focus()
    for key in ("ArrowLeft", "ArrowDown", "d", "d", "m"):
        page.keyboard.press(key)
    expect(caption).to_contain_text("n is 98,", timeout=20_000)
    assert page.locator(".jp-CodeCell").count() == 2

    page.locator(".wl-picture img").scroll_into_view_if_needed()
    box = page.locator(".wl-picture img").bounding_box()
    middle = box["y"] + box["height"] / 3
    drag(page, (box["x"] + box["width"] * 0.9, middle), (box["x"] + box["width"] * 0.2, middle))
    page.wait_for_function("/n is 1\\d,/.test(document.querySelector('.wl-picture').textContent)")
    page.close()


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.name for path in NOTEBOOKS.glob("0[0-8]*.ipynb")))
def test_each_figure_of_a_chapter_shows_a_still_and_then_answers_the_keyboard(
    name, chromium, course, address
):
    (course / name).write_bytes((NOTEBOOKS / name).read_bytes())
    stored = (course / name).read_text("utf-8").count("<wordlab live figure>")
    page = browser.new_page(chromium)
    browser.open_notebook(page, address(name))
    page.evaluate("window.jupyterapp.shell.currentWidget.content.viewModel.windowingActive = false")
    page.wait_for_function(
        "n => document.querySelectorAll('.jp-RenderedImage img').length >= n", arg=stored
    )
    assert "model not found" not in " ".join(page.locator(".jp-OutputArea").all_text_contents())
    browser.run_all(page)
    figures = page.locator(".wl-live")
    expect(figures).to_have_count(stored, timeout=60_000)
    assert stored
    for figure in figures.all():
        for control in figure.locator(".wl-figure-controls > *").all():
            control.scroll_into_view_if_needed()
            assert answers(figure, control), (name, control.text_content())
    browser.command(page, "notebook:shutdown-kernel")
    page.close()


def answers(figure, control):
    """Does the figure change for one of the keys that suit the control? They then undo it."""
    picture = figure.locator(".wl-picture")
    part = control.locator(".noUi-handle, select, input, textarea, button").last
    if not part.count():
        part = control  # a toggle button
    kind = part.evaluate("part => part.type ?? 'slider'")
    moves = {
        "checkbox": [("Space", "Space")],
        "submit": [("Space", "Space")],
        "button": [("Space", "Space")],
        "text": [("z", "Backspace")],
        "textarea": [("z", "Backspace")],
    }.get(kind, [("End", None), ("Home", None), ("ArrowUp", None)])
    for key, undo in moves:
        before = picture.inner_html()
        part.press(key)
        for _ in range(50):
            if picture.inner_html() != before:
                assert "Error" not in picture.text_content()
                if undo:
                    part.press(undo)
                    figure.page.wait_for_timeout(1500)
                return True
            figure.page.wait_for_timeout(100)
    return False
