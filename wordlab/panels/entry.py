"""The text box that all panels share. Enter in an ipywidgets Text can lose the last letters."""

from collections.abc import Callable
from pathlib import Path

import anywidget
from traitlets import Bool, Unicode


class Entry(anywidget.AnyWidget):
    """A box and its button. `on_entry` gets the text, and returns False to hand it back."""

    _esm = Path(__file__).with_name("entry.js").read_text(encoding="utf-8")

    prompt = Unicode().tag(sync=True)
    action = Unicode().tag(sync=True)
    empty_action = Unicode().tag(sync=True)  # the button's label while the box is empty
    clears = Bool(True).tag(sync=True)

    def __init__(self, on_entry: Callable[[str], bool]) -> None:
        super().__init__()
        self._on_entry = on_entry
        self.on_msg(lambda _, message, __: self.enter(str(message.get("text", ""))))

    def enter(self, text: str) -> None:
        if not self._on_entry(text.strip()):
            self.send({"refused": text})
