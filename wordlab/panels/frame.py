"""The frame of every panel: a title, a board, a message line, and wording that can be switched."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as w
from IPython.core.getipython import get_ipython
from markupsafe import Markup

from .. import i18n
from ..bundled import LANGUAGES
from ..errors import WordlabError, check_choice
from ..i18n import LANGUAGE_NAMES
from .entry import Entry
from .markup import HtmlWording, div

Action = Callable[[], Any]  # it may return HTML, a note for the message line
LANGUAGE_OPTIONS = {code: LANGUAGE_NAMES.get(code, code) for code in [*LANGUAGE_NAMES, *LANGUAGES]}
_STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
_MADE_BY_CELL: dict[str, list[tuple[str, "Panel"]]] = {}  # each with the run that made it


class Prompts(NamedTuple):
    """The wording keys of the text box. With no `empty_action`, an empty entry does nothing."""

    prompt: str = "prompt"
    action: str = "action"
    empty_action: str = "action"
    silence: str = "silence"


def box(classes: str, *children: w.Widget) -> w.Box:
    return styled(w.Box(children), classes)


def styled(widget: w.Widget, classes: str) -> w.Widget:
    for name in classes.split():
        widget.add_class(f"wl-{name}")
    return widget


def show(widget: w.Widget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


class Panel(w.VBox):
    """Widgets are made once and only their values change, so long play leaves nothing behind."""

    name = ""  # its section of wording.toml
    entry: Entry | None = None

    def __init__(self, ui: str | None) -> None:
        super().__init__()
        ui = ui or i18n.language
        check_choice("ui", ui, LANGUAGE_OPTIONS)
        styled(self, f"panel {self.name}")
        self.say = HtmlWording(self.name, ui)
        self.board = styled(w.HTML(), "board")
        self.message = styled(w.HTML(), "message")
        self._title = styled(w.HTML(), "title")
        whole = self.name == "page"  # other panels have room only for a language's code
        codes = [(name if whole else c.upper(), c) for c, name in LANGUAGE_OPTIONS.items()]
        self._ui = styled(w.Dropdown(options=codes, value=ui), "ui")
        self._ui.observe(lambda _: self._translate(), "value")
        self._labelled: list[tuple[w.Widget, str, Mapping[Any, str] | None]] = []
        self._quiet = False
        _close_earlier_runs(self)

    def __repr__(self) -> str:
        return f"<wordlab {self.name} panel: run this cell to use it>"

    def close(self) -> None:
        """Close the panel and every widget in it."""
        for part in (*self.children, self.message, self.layout):
            _close(part)
        super().close()

    def draw(self) -> Markup:
        """The board, as it stands."""
        raise NotImplementedError

    def status(self) -> Markup:
        """What to do next, for the message line."""
        return self.say("status")

    def prompts(self) -> Prompts:
        return Prompts()

    def act(self, action: Action) -> bool:
        """Do something for the user and redraw. Errors are shown here, or nobody would see them."""
        try:
            note = action()
            tone = "note" if isinstance(note, Markup) else ""
        except WordlabError as error:
            tone, note = "refused", self.say.why(error.code, str(error), **error.details)
        except Exception as error:
            tone, note = "refused", self.say("crash", error=f"{type(error).__name__}: {error}")
        self.board.value = str(self.draw())
        self.message.value = str(div(tone, note if tone else self.status(), role="status"))
        if self.entry:
            keys = self.prompts()._asdict()
            self.entry.texts = {part: self.say.plain(key) for part, key in keys.items()}
        return tone != "refused"

    def label(self, widget: w.Widget, key: str, options: Mapping[Any, str] | None = None) -> Any:
        """Give `widget` the wording under `key`, now and whenever the language changes."""
        self._labelled.append((widget, key, options))
        self._word(widget, key, options)
        return widget

    def choice(self, key: str, options: Mapping[Any, str], value: Any) -> w.Dropdown:
        """A drop-down; `options` maps each value to its wording key, or else to a fixed text."""
        dropdown = self.label(w.Dropdown(), key, options)
        dropdown.value = value
        return dropdown

    def button(self, key: str, action: Action) -> w.Button:
        button = styled(self.label(w.Button(), key), f"action {key}")
        button.on_click(lambda _: self.act(action))
        return button

    def watch(self, widget: w.Widget, action: Action) -> None:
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
        elif isinstance(widget, w.Text):
            widget.placeholder = self.say.plain(key)
        else:
            widget.description = widget.tooltip = self.say.plain(key)
        if options:
            chosen = widget.index or 0
            widget.options = [(self.say.plain(t) or t, value) for value, t in options.items()]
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


def _close_earlier_runs(panel: Panel) -> None:
    """Running a cell again wipes its panels from the page, but the kernel would keep them."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else None
    if request and (cell := request.get("metadata", {}).get("cellId")):
        run, made = request["header"]["msg_id"], _MADE_BY_CELL.setdefault(cell, [])
        while made and made[0][0] != run:
            made.pop(0)[1].close()
        made.append((run, panel))
