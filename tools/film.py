"""Film a live figure of chapter 1 for the README, as its slider moves: python -m tools.film"""

import base64
import io
from pathlib import Path

from PIL import Image

from tools.figures import run_chapter
from wordlab_kit.editions import NOTEBOOKS

FILM = Path(__file__).resolve().parent.parent / "docs" / "islands.gif"


def main() -> None:
    figure = run_chapter(NOTEBOOKS / "01_ladder_graphs.ipynb").figures[-1]
    slider = figure.controls["count"]
    frames = []
    for count in [slider.max, *range(50, slider.max, 10)]:  # a paused film shows its first frame
        slider.value = count
        frames.append(Image.open(io.BytesIO(base64.b64decode(figure.picture.png))).convert("RGB"))
    palette = frames[0].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    milliseconds = [2500] + [250] * len(rest)
    first.save(FILM, save_all=True, append_images=rest, duration=milliseconds, loop=0)


if __name__ == "__main__":
    main()
