"""A matplotlib figure that is drawn again whenever one of its controls moves."""

import base64
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
from matplotlib.figure import Figure
from traitlets import Bool, List, Unicode

from wordlab.errors import WordlabError
from wordlab.i18n import _

from ..watchdog import explain
from .names import Snapshot

Pointer = Callable[[float, float, int], None]  # x and y in the axes' own units, and which axes


class Picture(anywidget.AnyWidget):
    """An image over a sentence. It reports where it is pressed, as shares of its size."""

    _esm = Path(__file__).with_name("picture.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("picture.css").read_text(encoding="utf-8")

    png = Unicode().tag(sync=True)  # in base 64
    caption = Unicode().tag(sync=True)
    refused = Bool().tag(sync=True)  # the caption says why the image is not up to date
    clicks = Bool().tag(sync=True)
    drags = Bool().tag(sync=True)
    pointer: Any = List().tag(sync=True)  # from the left, from the bottom, and the press's number


class LiveFigure(w.VBox):
    """`controls` maps names to widgets. `figure`, `caption` and `error` are the last drawing's."""

    def __init__(
        self,
        draw: Callable[..., str | None],
        controls: dict[str, w.Widget],
        on_click: Pointer | None,
        on_drag: Pointer | None,
    ) -> None:
        self._names = Snapshot(getattr(getattr(draw, "func", draw), "__globals__", {}))
        self._draw = self._names.bind(draw)
        self._click, self._drag = self._names.bind(on_click), self._names.bind(on_drag)
        self._places: list[Any] = []  # of the axes
        self._waiting = False
        self.controls = controls
        self.figure = Figure()
        self.error: Exception | None = None
        self.picture = Picture(clicks=bool(on_click or on_drag), drags=bool(on_drag))
        self.redraw()
        if self.error and not isinstance(self.error, WordlabError | NotImplementedError):
            raise self.error  # a slip in the code: its traceback is the best help
        for control in controls.values():
            control.observe(self._moved, "value")
        self.picture.observe(self._pointed, "pointer")
        row = w.Box(list(controls.values())).add_class("wl-figure-controls")
        super().__init__([row, self.picture])
        self.add_class("wl-live")

    @property
    def caption(self) -> str:
        return self.picture.caption

    def __repr__(self) -> str:
        return f"{_('<wordlab live figure>')} {self.caption}".strip()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where there is no kernel, as on GitHub, a still picture shows in place of the widget."""
        bundle = super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}
        return bundle | ({"image/png": self.picture.png} if self.picture.png else {})

    def redraw(self) -> None:
        """Draw for the controls' values. On an error, the last picture stays, with the reason."""
        values = {name: self._names.bind(control.value) for name, control in self.controls.items()}
        figure, self.error = Figure(), None
        try:
            said = self._draw(figure, **values)
            png = self._render(figure)
        except Exception as error:
            self.error = error
            said, png, figure = _reason(error), self.picture.png, self.figure
        self.figure = figure
        with self.picture.hold_sync():
            self.picture.png = png
            self.picture.caption = said if isinstance(said, str) else ""
            self.picture.refused = self.error is not None

    def point(self, across: float, up: float, dragged: bool = False) -> None:
        """The picture is pressed. The handlers may set several controls, for one new drawing."""
        pixel = self.figure.transFigure.transform((across, up))
        for number, axes in enumerate(self.figure.axes):
            if axes.bbox.contains(*pixel):
                x, y = axes.transData.inverted().transform(pixel).tolist()
                self._waiting = True
                try:
                    if self._click and not dragged:
                        self._click(x, y, number)
                    if self._drag:
                        self._drag(x, y, number)
                finally:
                    self._waiting = False
                return self.redraw()

    def _pointed(self, change: Any) -> None:
        across, up, press = change.new
        self.point(across, up, dragged=change.old[2:] == [press])

    def _moved(self, change: Any) -> None:
        if not self._waiting:
            self.redraw()

    def _render(self, figure: Figure) -> str:
        """The axes are laid out once, and then hold still. That also saves a third of the time."""
        if self._places and len(self._places) == len(figure.axes):
            figure.set_layout_engine("none")
            for axes, place in zip(figure.axes, self._places):
                axes.set_position(place)
        else:
            figure.set_layout_engine("constrained")
        figure.savefig(file := io.BytesIO(), format="png", dpi=100, facecolor="white")
        self._places = [axes.get_position(original=True).frozen() for axes in figure.axes]
        return base64.b64encode(file.getvalue()).decode()


def _reason(error: Exception) -> str:
    if isinstance(error, WordlabError):
        return str(error)
    if isinstance(error, NotImplementedError):
        return _("This cell needs code that is not done yet.")
    return explain(error)


def live(
    draw: Callable[..., str | None],
    /,
    *,
    on_click: Pointer | None = None,
    on_drag: Pointer | None = None,
    **controls: w.Widget,
) -> LiveFigure:
    """Show `controls`, which are ipywidgets, over a picture that follows them.

    `draw(figure, **values)` gets an empty matplotlib Figure, and each control's value under its
    name. It may return a sentence, to show under the picture. If it raises a WordlabError, as for
    an unknown word, that is the sentence. It sees the notebook's names as they are now: after an
    edit to a function that it calls, run the figure's cell again.

    `on_click(x, y, axes)` is called when the picture is pressed, with the point in the units of
    `figure.axes[axes]`. `on_drag` is called next, and again as the pointer moves. Have them set the
    controls, so that the keyboard can do the same.
    """
    if not callable(draw):
        raise WordlabError(_("Pass the drawing function itself, without calling it: live(draw)."))
    for name, control in controls.items():
        if not isinstance(control, w.Widget) or not hasattr(control, "value"):
            message = _(
                "{name} must be a control from ipywidgets, such as IntSlider(4, min=3, max=8), "
                "not {value!r:.60}.",
                name=name,
                value=control,
            )
            raise WordlabError(message)
        control.description = control.description or name
    return LiveFigure(draw, controls, on_click, on_drag)
