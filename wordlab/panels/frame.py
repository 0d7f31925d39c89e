"""The frame of every panel: a title, a board, a message line, and wording that can be switched."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from ..errors import WordlabError, check_choice
from ..wording import LANGUAGE_NAMES
from .markup import div
from .wording import Wording

_STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")


def box(classes: str, *children: w.Widget) -> w.Box:
    return styled(w.Box(children), classes)


def styled(widget: w.Widget, classes: str) -> w.Widget:
    for name in classes.split():
        widget.add_class(f"wl-{name}")
    return widget


class Panel(w.VBox):
    """Widgets are made once and only their values change, so long play leaves nothing behind."""

    name = ""  # its section of wording.toml

    def __init__(self, ui: str) -> None:
        super().__init__()
        check_choice("ui", ui, LANGUAGE_NAMES)
        styled(self, f"panel {self.name}")
        self.say = Wording(self.name, ui)
        self.board = styled(w.HTML(), "board")
        self.message = styled(w.HTML(), "message")
        self._title = styled(w.HTML(), "title")
        self._ui = styled(w.Dropdown(options=[(c.upper(), c) for c in LANGUAGE_NAMES]), "ui")
        self._ui.value = ui
        self._ui.observe(lambda _: self._translate(), "value")
        self._labelled: list[tuple[w.Widget, str, Mapping[Any, str] | None]] = []
        self._quiet = False

    def __repr__(self) -> str:
        return f"<wordlab {self.name} panel: run this cell to use it>"

    def close(self) -> None:
        """Close the panel and every widget in it."""
        for part in (*self.children, self.layout):
            _close(part)
        super().close()

    def draw(self) -> Markup:
        """The board, as it stands."""
        raise NotImplementedError

    def status(self) -> Markup:
        """What to do next, for the message line."""
        return Markup()

    def act(self, action: Callable[[], Markup | None]) -> bool:
        """Do something for the user and redraw. Errors are shown here, or nobody would see them."""
        done, note = False, None
        try:
            note, done = action(), True
        except WordlabError as error:
            note = self.say.error(error)
        except Exception as error:
            note = self.say("crash", error=f"{type(error).__name__}: {error}")
        self.board.value = str(self.draw())
        tone = "refused" if not done else "note" if note else ""
        self.message.value = str(div(tone, note or self.status(), role="status"))
        return done

    def label(self, widget: w.Widget, key: str, options: Mapping[Any, str] | None = None) -> Any:
        """Give `widget` the wording under `key`, now and whenever the language changes."""
        self._labelled.append((widget, key, options))
        self._word(widget, key, options)
        return widget

    def choice(self, key: str, options: Mapping[Any, str], value: Any) -> w.Dropdown:
        """A drop-down; `options` maps each value to its wording key, or to "=a fixed text"."""
        dropdown = self.label(w.Dropdown(), key, options)
        dropdown.value = value
        return dropdown

    def button(self, key: str, action: Callable[[], Markup | None]) -> w.Button:
        button = styled(self.label(w.Button(), key), f"action {key}")
        button.on_click(lambda _: self.act(action))
        return button

    def watch(self, widget: w.Widget, action: Callable[[], Markup | None]) -> None:
        """Act whenever the user changes the value of `widget`."""
        widget.observe(lambda _: self._quiet or self.act(action), "value")

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Change watched widgets without acting as if the user had."""
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = False

    def lay_out(self, header: list[w.Widget], *rows: w.Widget) -> None:
        self.children = (box("header", self._title, *header, self._ui), *rows)
        self._translate()

    def _translate(self) -> None:
        self.say.language = self._ui.value
        self._ui.tooltip = self.say.plain("ui")
        self._title.value = f"<style>{_STYLE}</style>{self.say('title')}"
        with self.quietly():
            for entry in self._labelled:
                self._word(*entry)
        self.act(lambda: None)

    def _word(self, widget: w.Widget, key: str, options: Mapping[Any, str] | None) -> None:
        if isinstance(widget, w.HTML):
            widget.value = str(self.say(key))
        elif key:
            widget.description = self.say.plain(key)
        if options:
            chosen = widget.index or 0
            widget.options = [
                (text[1:] if text.startswith("=") else self.say.plain(text), value)
                for value, text in options.items()
            ]
            # The browser forgets its selection with the old options, and hears only of changes.
            widget.index = None
            widget.index = chosen


def _close(widget: w.Widget) -> None:
    for name in ("layout", "style"):
        if hasattr(widget, name):
            getattr(widget, name).close()
    for child in getattr(widget, "children", ()):
        _close(child)
    widget.close()
