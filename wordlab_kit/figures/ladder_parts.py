"""What the figures of chapters 1 and 2 share: words as tiles, edges, and a layout for a map."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from wordlab.errors import WordlabError
from wordlab.i18n import _

from ..plots import Places, spread

Graph = Mapping[str, Sequence[str]]
Edges = Iterable[tuple[str, str]]

BLUE, RED, GREEN, YELLOW = "#0072B2", "#D55E00", "#009E73", "#F0E442"
PALE_BLUE, TILE, GREY = "#CFE6F5", "#F8E7BF", "#B4B4B4"
FONT = FontProperties(family="DejaVu Sans Mono", weight="bold")
LETTER = 0.602  # the font's width, as a share of its size


def canvas(axes: Axes, across: tuple[float, float], up: tuple[float, float]) -> None:
    """Bare axes with fixed limits."""
    axes.set(xlim=across, ylim=up)
    axes.set_axis_off()


def edges_of(graph: Graph) -> list[tuple[str, str]]:
    return [(a, b) for a in graph for b in graph[a] if a < b and b in graph]


def link(axes: Axes, places: Places, edges: Edges, **look: Any) -> None:
    lines = [(places[a], places[b]) for a, b in edges]
    axes.add_collection(LineCollection(lines, **{"color": GREY, "zorder": 1, **look}), False)


def tiles(
    axes: Axes,
    places: Places,
    words: Iterable[str],
    *,
    size: float = 9,
    fill: Any = TILE,
    ink: Any = "black",
    rim: Any = "none",
    pad: float = 0.3,
) -> None:
    """Words on tiles. They are drawn as shapes, since hundreds of texts would take a second."""
    words = list(words)
    if not words:
        return
    frames = [_frame(len(word), pad) for word in words]
    letters = [_letters(word) for word in words]
    to_pixels = Affine2D().scale(size / 72) + axes.figure.dpi_scale_trans
    for shapes, face, edge in [(frames, fill, rim), (letters, ink, "none")]:
        layer = PathCollection(
            shapes,
            offsets=[places[word] for word in words],
            offset_transform=axes.transData,
            transform=to_pixels,
            facecolors=face,
            edgecolors=edge,
            clip_on=False,
            zorder=3,
        )
        layer.set_label(" ".join(["_words", *words]))  # for tests; legends skip a leading "_"
        axes.add_collection(layer, False)


@lru_cache(maxsize=5_000)
def _letters(word: str) -> Path:
    return TextPath((-LETTER * len(word) / 2, -0.3), word, size=1, prop=FONT)


@lru_cache
def _frame(length: int, pad: float) -> Path:
    box = BoxStyle.Round(pad=pad, rounding_size=0.3)
    return box(-LETTER * length / 2, -0.4, LETTER * length, 0.8, 1)


def nearest(places: Places, x: float, y: float) -> str:
    return min(places, key=lambda word: np.hypot(places[word][0] - x, places[word][1] - y))


def map_layout(graph: Graph, width: float, height: float, tile: tuple[float, float]) -> Places:
    """Places in a rectangle: edges pull like springs, and words push each other until none overlap.

    The words start where `spread` puts those that have an edge, with the isolated ones round them.
    """
    words, edges = list(graph), edges_of(graph)
    most = int(0.6 * width * height / (tile[0] * tile[1]))
    if len(words) > most:
        raise WordlabError(_("This map has room for {count} words. Give it fewer.", count=most))
    number = {word: n for n, word in enumerate(words)}
    a, b = np.array([(number[a], number[b]) for a, b in edges], np.intp).reshape(-1, 2).T
    turns = 2.4 * np.arange(len(words))
    points = 0.5 + 0.5 * np.stack([np.cos(turns), np.sin(turns)], axis=1)
    if linked := sorted({*a.tolist(), *b.tolist()}):
        points[linked] = spread([words[n] for n in linked], edges)

    # In these units a tile is 1 by 1, and each word has a square of side `room` to itself.
    corner = np.array([width, height]) / tile - 1
    room = float(np.sqrt(corner.prod() / len(words)))
    points = (points * corner).astype(np.float32)
    for heat in np.linspace(1, 0, 400).tolist():  # the springs slacken, and the moves get smaller
        across, up = (axis[:, None] - axis for axis in points.T)
        apart = np.sqrt(across * across + up * up) + 1e-6
        crowding = (room * (1.2 + 0.8 * heat) - apart).clip(0)
        overlap = (1.15 - np.maximum(abs(across), abs(up))).clip(0)
        push = (0.5 * crowding + 4 * (1 - heat) * overlap) / apart
        np.fill_diagonal(push, 0)
        force = push.sum(axis=1, keepdims=True) * points - push @ points
        pull = (0.01 + 0.8 * heat**2) * (points[b] - points[a])
        np.add.at(force, a, pull)
        np.add.at(force, b, -pull)
        # Against a wall, words would line up and their edges would lie on top of each other.
        inside = points[linked].clip(0.9 * room, corner - 0.9 * room)
        force[linked] += (0.7 + 2 * heat) * (inside - points[linked])
        points += (0.08 + 0.2 * heat) * force.clip(-3, 3)
        points.clip(0, corner, out=points)
    return dict(zip(words, map(tuple, ((points + 0.5) * tile).tolist())))
