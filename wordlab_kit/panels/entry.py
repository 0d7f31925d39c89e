"""The text box that all panels share. Enter in an ipywidgets Text can lose the last letters."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
from traitlets import Bool, Dict, Int, Unicode


class Entry(anywidget.AnyWidget):
    """A box and its button. `on_entry` gets the text, and returns False to hand it back."""

    _esm = Path(__file__).with_name("entry.js").read_text(encoding="utf-8")

    texts = Dict().tag(sync=True)  # the fields of frame.Prompts, in words
    clears = Bool(True).tag(sync=True)
    keep = Unicode().tag(sync=True)  # the letters that folding spares
    timer = Int().tag(sync=True)  # if set, the page presses Enter every so many milliseconds

    def __init__(self, on_entry: Callable[[str], bool]) -> None:
        super().__init__()
        self.on_entry = on_entry
        self.on_msg(lambda _, message, __: self.receive(message))

    def receive(self, message: dict[str, Any]) -> None:
        """Answer every message, so that the page can tell when the kernel has gone."""
        text = message["text"].strip()
        wanted = self.timer if message.get("tick") else text or self.texts.get("empty_action")
        self.send({"id": message["id"], "refused": bool(wanted) and not self.on_entry(text)})
