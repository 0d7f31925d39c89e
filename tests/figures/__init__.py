"""The live figures. Each chapter has a file, which runs it once and tests its figures' numbers."""

import ipywidgets as w

import wordlab as wl
from tools.figures import each_end, run_chapter
from wordlab_kit.editions import NOTEBOOKS

TYPED = ["", "  ", "zzqx", "ÉTÉ", "a b, c", "<b>$x^$ 3", "é" * 300]


def chapter(number, language="en"):
    return run_chapter(next(NOTEBOOKS.glob(f"{number:02}_*.ipynb")), language)


def assert_sturdy(figure):
    """After the whole chapter has run, each control changes the picture, and none can break it."""
    opening = figure.picture.png, figure.caption
    figure.redraw()
    assert figure.error is None and figure.caption == opening[1], "a later cell has changed it"
    opening, moved = (figure.picture.png, figure.caption), set()
    for state in each_end(figure):
        assert isinstance(figure.error, wl.WordlabError | None), (state, figure.caption)
        if (figure.picture.png, figure.caption) != opening:
            moved.add(state.split()[0])
    for name, control in figure.controls.items():
        if isinstance(control, w.Text | w.Textarea):
            text = control.value
            for typed in TYPED:
                control.value = typed
                assert isinstance(figure.error, wl.WordlabError | None), (typed, figure.caption)
            control.value = text.upper()
            assert figure.error is None, (text.upper(), figure.caption)
            control.value = text
            moved.add(name)
    assert moved == set(figure.controls)
    assert (figure.picture.png, figure.caption) == opening
