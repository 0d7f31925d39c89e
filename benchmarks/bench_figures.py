"""How long each live figure takes to redraw, with each control at both ends.

The peer is the least that any such figure costs: one line on one pair of axes, in the same run.
"""

import statistics
import sys
import time

import wordlab as wl
from tools.figures import each_end, run_chapter
from wordlab_kit.editions import NOTEBOOKS
from wordlab_kit.figures.live import LiveFigure


def seconds(figure: LiveFigure) -> list[float]:
    """The processor time of a drawing in each state, and of putting a control back."""
    laps, redraw = [], figure.redraw

    def timed_redraw() -> None:
        start = time.process_time()
        redraw()
        laps.append(time.process_time() - start)

    figure.redraw = timed_redraw  # type: ignore[method-assign]
    figure.redraw()
    list(each_end(figure))
    return laps


def main() -> None:
    bare = wl.live(lambda figure: figure.subplots().set_title("A line").axes.plot([0, 1]))
    least = statistics.median(seconds(bare)[0] for _ in range(9))
    print(f"a bare line: {least:.2f} s")
    for path in sorted(NOTEBOOKS.glob(f"{sys.argv[1] if sys.argv[1:] else '0'}*.ipynb")):
        for number, figure in enumerate(run_chapter(path).figures, 1):
            laps = seconds(figure)
            usual, worst = statistics.median(laps), max(laps)
            times = f"{usual:.2f} s ({usual / least:.1f} bare lines), at worst {worst:.2f} s"
            print(f"{path.stem}, figure {number}: {times}")


if __name__ == "__main__":
    main()
