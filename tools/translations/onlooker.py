"""An IPython extension that notes what each cell shows in its figures and its widgets.

Neither can be read in a stored notebook, so it adds them to the cell's outputs, as `SHOWN`.
"""

from collections.abc import Iterator
from typing import Any

import ipywidgets as w
from IPython.display import display
from matplotlib.text import Text

SHOWN = "application/vnd.wordlab.shown+json"


def load_ipython_extension(shell: Any) -> None:
    drawn: list[str] = []
    widgets: list[w.Widget] = []
    draw = Text.draw

    def draw_and_note(text: Text, renderer: Any) -> None:
        if text.get_visible():
            drawn.append(text.get_text())
        draw(text, renderer)

    def report(_result: Any) -> None:
        texts = [*drawn, *(text for widget in widgets for text in _texts(widget))]
        labels = [getattr(widget, "description", "") for widget in widgets]
        display({SHOWN: {"texts": sorted(set(texts)), "labels": sorted(set(labels))}}, raw=True)
        drawn.clear()
        widgets.clear()

    Text.draw = draw_and_note  # type: ignore[method-assign,assignment]
    w.Widget.on_widget_constructed(widgets.append)
    shell.events.register("post_run_cell", report)


def _texts(widget: w.Widget) -> Iterator[str]:
    """All that it sends to the browser as text, but for its code, its style and its picture."""
    if isinstance(widget, w.DOMWidget):
        for key, value in widget.get_state().items():
            if key == "_options_labels" or not (key.startswith("_") or key == "png"):
                yield from _strings(value)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
