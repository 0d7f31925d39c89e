import base64

import ipywidgets as w
import pytest

import wordlab as wl

from . import assert_sturdy

WORDS = wl.Lexicon(["lion", "pion"])


def bar(figure, height, word="lion"):
    axes = figure.subplots()
    axes.bar([WORDS.spelling(word)], [height])
    return f"{word} is {height} high"


def test_it_follows_its_controls_and_keeps_a_still_with_its_sentence():
    figure = wl.live(bar, height=w.IntSlider(2, min=0, max=90_000), word=w.Text("lion"))
    bundle = figure._repr_mimebundle_()
    assert base64.b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert bundle["text/plain"] == "<wordlab live figure> lion is 2 high"
    place = figure.figure.axes[0].get_position().bounds
    figure.controls["height"].value = 90_000  # whose labels are wider
    assert figure.figure.axes[0].patches[0].get_height() == 90_000
    assert figure.figure.axes[0].get_position().bounds == place
    figure.controls["height"].value = 2
    assert_sturdy(figure)


def test_an_error_is_a_sentence_under_the_last_picture():
    def draw(figure, word):
        return bar(figure, 1 // (word != "pion"), word)

    figure = wl.live(draw, word=w.Text("lion"))
    picture = figure.picture.png
    for typed, said in [("lino", "Did you mean lion?"), ("pion", "ZeroDivisionError")]:
        figure.controls["word"].value = typed
        assert said in figure.caption and figure.picture.refused and figure.picture.png == picture
    figure.controls["word"].value = "LION"
    assert not figure.picture.refused
    assert "not a known word" in wl.live(draw, word=w.Text("zzz")).caption
    with pytest.raises(ZeroDivisionError):
        wl.live(draw, word=w.Text("pion"))


def test_a_later_cell_may_reuse_any_name():
    notebook = {"wl": wl, "w": w}
    cell = """
from functools import cache, partial
words = ["lion", "pion"]
def first(n, *, joint=" "): return joint.join(words[:n])
cached = cache(lambda n: first(n))
methods = {"first": partial(first, joint="+")}
def draw(figure, n, method): return f"{first(n)}, {cached(n)}, {methods['first'](n)}, {method(n)}"
shown = wl.live(draw, n=w.IntSlider(1), method=w.Dropdown(options={"first": first}))
"""
    exec(cell, notebook)
    exec("words = first = cached = methods = draw = None", notebook)
    notebook["shown"].controls["n"].value = 2
    assert notebook["shown"].caption == "lion pion, lion pion, lion+pion, lion pion"
    assert notebook["words"] is None


def test_a_press_sets_the_controls_for_one_drawing():
    x, y, drawn = w.FloatSlider(), w.FloatSlider(), []

    def draw(figure, x, y):
        figure.subplots(1, 2)[1].set(xlim=(0, 10), ylim=(0, 50))
        drawn.append((x, y))

    def move(*point):
        x.value, y.value, axes = point
        assert axes == 1

    figure = wl.live(draw, x=x, y=y, on_drag=move)
    box = figure.figure.axes[1].get_position()
    figure.picture.pointer = [box.x0 + box.width / 2, box.y0 + box.height / 5, 1]
    figure.picture.pointer = [0, 0, 2]  # outside the axes
    assert drawn == [(0, 0), pytest.approx((5, 10))]


def test_a_drag_is_one_click_and_many_moves():
    calls = []
    figure = wl.live(
        lambda figure: figure.subplots(),
        on_click=lambda *point: calls.append("click"),
        on_drag=lambda *point: calls.append("drag"),
    )
    for across, press in [(0.4, 1), (0.5, 1), (0.6, 2)]:
        figure.picture.pointer = [across, 0.5, press]
    assert calls == ["click", "drag", "drag", "click", "drag"]


def test_what_is_no_control_is_refused():
    with pytest.raises(wl.WordlabError, match="height must be a control"):
        wl.live(bar, height=3)
    with pytest.raises(wl.WordlabError, match="without calling it"):
        wl.live(None)
