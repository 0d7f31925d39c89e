"""What the book shows in place of a widget: a live figure's picture, or a panel as it opens."""

import json
import re
import tempfile
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from wordlab_kit.editions.notebooks import Cell, Notebook

from ..run_notebooks import WIDGET
from .downloads import sha256

# In any language: <wordlab ladder panel: ...>, and <wordlab live figure> with its sentence.
_PANEL = re.compile(r"<[^<>]*\bwordlab \w+[^<>]*:[^<>]*>")
_FIGURE = re.compile(r"<[^<>:.]*\bwordlab\b[^<>:.]*>\s*(.*)", re.S)
_FOLDED = {"wl-settings", "wl-footer", "wl-controls"}
Widgets = dict[str, dict[str, Any]]


def text_of(output: dict[str, Any]) -> str:
    return "".join(output.get("data", {}).get("text/plain", ""))


def is_panel(output: dict[str, Any]) -> bool:
    return bool(_PANEL.fullmatch(text_of(output)))


def sentence_of(output: dict[str, Any]) -> str | None:
    """What a live figure says under its picture, or None for any other output."""
    figure = _FIGURE.fullmatch(text_of(output))
    return figure[1] if figure else None


def panel_stills(
    notebook: Notebook, package: str, cache: Path, *, run: bool
) -> dict[str, list[str]]:
    """The HTML of the panels that each cell shows, by the cell's id.

    A stored notebook does not hold them, so its cells are run, unless they have been with the same
    `package`, which is a checksum of wordlab.
    """
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    while cells and not any(map(is_panel, cells[-1]["outputs"])):
        cells.pop()
    inputs = [package, [(cell["id"], cell["source"]) for cell in cells]]
    saved = cache / f"stills-{sha256(json.dumps(inputs).encode())}.json"
    if cells and run and not saved.exists():
        saved.write_text(json.dumps(_run(cells)))
    return json.loads(saved.read_bytes()) if saved.exists() else {}


def _run(cells: list[Cell]) -> dict[str, list[str]]:
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell("".join(cell["source"])) for cell in cells]
    stills = {}
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, resources={"metadata": {"path": scratch}})
        with client.setup_kernel():
            for number, cell in enumerate(cells):
                outputs = client.execute_cell(notebook.cells[number], number).outputs
                stills[cell["id"]] = [
                    "".join(_html(output.data[WIDGET]["model_id"], client.widget_state))
                    for output in outputs
                    if is_panel(output)
                ]
    return stills


def _html(model: str, widgets: Widgets) -> Iterator[str]:
    """A panel's title, board and message. Its controls would not work here, and are left out."""
    widget = widgets[model.removeprefix("IPY_MODEL_")]
    classes, kind = widget.get("_dom_classes", []), widget["_model_name"]
    if _FOLDED.intersection(classes):
        return
    names = escape(" ".join(classes))
    if kind == "HTMLModel":
        yield f'<div class="widget-html {names}"><div class="widget-html-content">'
        yield f"{widget['value']}</div></div>"
    elif "children" in widget:
        yield f'<div class="widget-box {names}">'
        for child in widget["children"]:
            yield from _html(child, widgets)
        yield "</div>"
