"""Look at a chapter's live figures: python -m tools.figures NOTEBOOK [LANGUAGE]

For each figure, it writes one sheet into build/figures: the opening picture, then each control at
both of its ends. The tests and the benchmarks move the controls in the same way.
"""

import base64
import io
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as w
import matplotlib
import nbformat
from PIL import Image, ImageDraw

from wordlab import i18n
from wordlab_kit.figures.live import LiveFigure

SHEETS = Path(__file__).resolve().parent.parent / "build" / "figures"


class Chapter(NamedTuple):
    names: dict[str, Any]  # as its last cell left them
    figures: list[LiveFigure]


def run_chapter(path: Path, language: str = "en") -> Chapter:
    """Run a notebook's cells in this process, with the examples of `language`."""
    import matplotlib.pyplot as plt
    from IPython.display import display

    matplotlib.use("agg")
    cells = [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
    chapter = Chapter({"__name__": "__main__", "display": display}, [])

    def note(widget: w.Widget) -> None:
        if isinstance(widget, LiveFigure):
            chapter.figures.append(widget)

    w.Widget.on_widget_constructed(note)
    with (
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
        redirect_stdout(io.StringIO()),
        i18n.speaking("en"),  # which puts back the language that the notebook sets
    ):
        for number, source in enumerate(cells):
            source = re.sub(r'(?m)^LANGUAGE = "en"', f'LANGUAGE = "{language}"', source)
            source = source.replace("plt.show()", "pass")
            exec(compile(source, f"{path.name}, code cell {number}", "exec"), chapter.names)
            plt.close("all")
    w.Widget.on_widget_constructed(None)
    return chapter


def ends(control: w.Widget) -> list[Any]:
    """The values at a control's two ends. A text box has none."""
    if isinstance(control, w.SelectMultiple):
        return [(), tuple(control._options_values)]
    if hasattr(control, "options"):
        return [control._options_values[0], control._options_values[-1]]
    if isinstance(control, w.FloatLogSlider):
        return [control.base**control.min, control.base**control.max]
    if hasattr(control, "max"):
        return [control.min, control.max]
    return [False, True] if isinstance(control.value, bool) else []


def each_end(figure: LiveFigure) -> Iterator[str]:
    """Move one control at a time to each of its ends, and say which. It is put back after."""
    for name, control in figure.controls.items():
        opening = control.value
        for value in ends(control):
            if value != opening:
                control.value = value
                yield f"{name} = {value!r:.60}"
        control.value = opening


def write_sheet(figure: LiveFigure, path: Path) -> None:
    def frame(state: str) -> tuple[str, Image.Image]:
        print(f"  {state}: {figure.caption}")
        return state, Image.open(io.BytesIO(base64.b64decode(figure.picture.png)))

    frames = [frame("opening"), *map(frame, each_end(figure))]
    width, height = frames[0][1].width, frames[0][1].height + 20
    sheet = Image.new("RGB", (2 * width, height * ((len(frames) + 1) // 2)), "lightgrey")
    for place, (state, picture) in enumerate(frames):
        left, top = place % 2 * width, place // 2 * height
        ImageDraw.Draw(sheet).text((left + 4, top + 4), state, "black")
        sheet.paste(picture, (left, top + 20))
    sheet.save(path)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    notebook, language = Path(sys.argv[1]), (sys.argv[2:] or ["en"])[0]
    SHEETS.mkdir(parents=True, exist_ok=True)
    for number, figure in enumerate(run_chapter(notebook, language).figures, 1):
        print(path := SHEETS / f"{notebook.stem}-{language}-{number}.png")
        write_sheet(figure, path)


if __name__ == "__main__":
    main()
