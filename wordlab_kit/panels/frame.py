"""The frame of every panel: a title, a board, a message line, and labels in any language."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as w
from IPython.core.getipython import get_ipython
from markupsafe import Markup

from wordlab import i18n
from wordlab.arguments import check_choice
from wordlab.bundled import LANGUAGES
from wordlab.errors import WordlabError
from wordlab.i18n import LANGUAGE_NAMES, N_, _

from ..markup import div
from .entry import Entry

Action = Callable[[], Any]  # it may return HTML, a note for the message line
LANGUAGE_OPTIONS = {code: LANGUAGE_NAMES.get(code, code) for code in [*LANGUAGE_NAMES, *LANGUAGES]}
_STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
_MADE_BY_CELL: dict[str, list[tuple[str, "Panel"]]] = {}  # each with the run that made it


class Prompts(NamedTuple):
    """The texts of the box, in English. With no `empty_action`, an empty entry does nothing.

    Enter is easily pressed twice, so an `empty_action` must never be a choice that is final.
    """

    prompt: str
    action: str = N_("Play")
    empty_action: str = ""
    silence: str = N_(
        "No answer yet: Python is busy, or the server has gone. Your text is kept. "
        "If nothing comes, reload the page."
    )


class NumberBox(w.Text):
    """A box for a whole number. ipywidgets' own drop what they cannot read: 2.5 becomes 25."""

    @property
    def number(self) -> Any:
        """The number, or else the text, for the engine to refuse."""
        try:
            return int(self.value)
        except ValueError:
            return self.value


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

    name = ""  # its class in style.css
    title = ""  # in English, as are all the labels that a panel keeps
    entry: Entry | None = None

    def __init__(self, ui: str | None) -> None:
        super().__init__()
        ui = ui or i18n.language
        check_choice("ui", ui, LANGUAGE_OPTIONS)
        styled(self, f"panel {self.name}")
        self.board = styled(w.HTML(), "board")
        self.message = styled(w.HTML(), "message")
        self._title = styled(w.HTML(), "title")
        whole = self.name == "page"  # other panels have room only for a language's code
        codes = [(name if whole else c.upper(), c) for c, name in LANGUAGE_OPTIONS.items()]
        self._ui = styled(w.Dropdown(options=codes, value=ui), "ui")
        self._ui.observe(lambda change: self._translate(), "value")
        self._labelled: list[tuple[w.Widget, str, Mapping[Any, str] | None]] = []
        self._quiet = False
        _close_earlier_runs(self)

    def __repr__(self) -> str:
        return _("<{name} panel: run this cell to use it>", name=f"wordlab {self.name}")

    @property
    def ui(self) -> str:
        """The language of the labels."""
        return self._ui.value

    def close(self) -> None:
        """Close the panel and every widget in it."""
        for part in (*self.children, self.message, self.layout):
            _close(part)
        super().close()

    def draw(self) -> Markup:
        """The board, as it stands."""
        raise NotImplementedError

    def status(self) -> str:
        """What to do next, for the message line."""
        return ""

    def prompts(self) -> Prompts:
        return Prompts("")

    def act(self, action: Action) -> bool:
        """Do something for the user and redraw. Errors are shown here, or nobody would see them."""
        with i18n.speaking(self.ui):
            try:
                note = action()
                tone = "note" if isinstance(note, Markup) else ""
            except WordlabError as error:
                tone, note = "refused", str(error)
            except Exception as error:
                described = f"{type(error).__name__}: {error}"
                tone, note = "refused", _("Something went wrong: {error}", error=described)
            self.board.value = str(self.draw())
            self.message.value = str(div(tone, note if tone else self.status(), role="status"))
            if self.entry:
                texts = self.prompts()._asdict()
                self.entry.texts = {part: text and _(text) for part, text in texts.items()}
        return tone != "refused"

    def label(self, widget: w.Widget, text: str, options: Mapping[Any, str] | None = None) -> Any:
        """Give `widget` the translation of `text`, now and whenever the language changes."""
        self._labelled.append((widget, text, options))
        _word(widget, text, options)
        return widget

    def choice(self, text: str, options: Mapping[Any, str], value: Any) -> w.Dropdown:
        """A drop-down; `options` maps each value to its text."""
        dropdown = self.label(w.Dropdown(), text, options)
        dropdown.value = value
        return dropdown

    def button(self, name: str, text: str, action: Action) -> w.Button:
        button = styled(self.label(w.Button(), text), f"action {name}")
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
        with i18n.speaking(self.ui), self.quietly():
            self._ui.tooltip = _("Language of the labels")
            self._title.value = f"<style>{_STYLE}</style>{_(self.title)}"
            for labelled in self._labelled:
                _word(*labelled)
        self.act(lambda: None)


def _word(widget: w.Widget, text: str, options: Mapping[Any, str] | None) -> None:
    if type(widget) is w.Text:
        widget.placeholder = _(text)
    elif text:
        widget.description = widget.tooltip = _(text)
    if options:
        chosen = widget.index or 0
        widget.options = [(_(option), value) for value, option in options.items()]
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
