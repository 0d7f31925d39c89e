"""Chapter 5's first figure: two clues that the reader drags over a plane of toy words."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as w
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Wedge
from matplotlib.path import Path

from wordlab.i18n import _

BLUE, ORANGE = "#0072B2", "#D55E00"
PALE_BLUE, PALE_ORANGE = "#CCE3F0", "#F7DFCC"
SIDE = 2.4  # of the square that is drawn

Words = Mapping[str, np.ndarray]
Measure = Callable[[np.ndarray, np.ndarray], float]


class Handles:
    """Points that can be dragged. Each is a pair of sliders, for x and y."""

    def __init__(self, *points: tuple[w.FloatSlider, w.FloatSlider]) -> None:
        self.points, self.held = points, points[0]

    def grab(self, x: float, y: float, axes: int) -> None:
        self.held = min(self.points, key=lambda p: math.dist((x, y), (p[0].value, p[1].value)))

    def move(self, x: float, y: float, axes: int) -> None:
        for slider, value in zip(self.held, (x, y)):
            slider.value = round(round(value / slider.step) * slider.step, 6)


class Plane:
    """Toy words, and the part of the plane in which each is the nearest, by each measure."""

    def __init__(self, words: Words, cosine: Measure, distance: Measure) -> None:
        self.words = words
        self.by_angle = _territories(words, cosine)
        self.by_distance = _territories(words, lambda u, v: -distance(u, v))


def _territories(words: Words, score: Measure) -> dict[str, Path]:
    """For each word, the outline of the points at which its score is the highest."""
    steps = SIDE * np.linspace(0.01, 1, 45) ** 1.5  # finer near the origin, where borders meet
    grid = [np.array([x, y]) for y in steps for x in steps]
    scores = np.array([[score(vector, point) for point in grid] for vector in words.values()])
    scratch, outlines = Figure().add_subplot(), {}
    for row, word in enumerate(words):
        lead = scores[row] - np.delete(scores, row, axis=0).max(axis=0, initial=-1e9)
        ahead = scratch.contourf(steps, steps, lead.reshape(len(steps), -1), levels=[0, 1e10])
        outlines[word] = ahead.get_paths()[0]
    return outlines


def draw_plane(
    figure: Figure,
    plane: Plane,
    tips: Words,
    arrows: Sequence[np.ndarray],
    point: np.ndarray,
    winners: tuple[str, str],
) -> str:
    """The two measures side by side. `tips` are the clues' handles, and `arrows` what is added."""
    by_angle, by_distance = winners
    figure.set_size_inches(7.5, 4.1)
    left, right = figure.subplots(1, 2)

    left.set_title(_("By cosine: {word}", word=by_angle), color=BLUE)
    left.set_ylabel(_("How much an animal"))
    _draw_map(left, plane.words, plane.by_angle, by_angle, PALE_BLUE)
    sides = sorted([_degrees(point), _degrees(plane.words[by_angle])])
    reach = math.hypot(*plane.words[by_angle])
    left.add_artist(Wedge((0, 0), reach, sides[0], sides[1] + 0.01, color=BLUE, alpha=0.6))

    right.set_title(_("By distance: {word}", word=by_distance), color=ORANGE)
    _draw_map(right, plane.words, plane.by_distance, by_distance, PALE_ORANGE)
    radius = math.dist(point, plane.words[by_distance])
    right.add_artist(Circle(tuple(point), radius, fill=False, color=ORANGE))

    for axes in (left, right):
        _draw_clues(axes, tips, arrows, point)
    return _(
        "The star is at ({x:.2f}, {y:.2f}). Cosine picks {first}, and distance picks {second}.",
        x=point[0],
        y=point[1],
        first=by_angle,
        second=by_distance,
    )


def _degrees(vector: np.ndarray) -> float:
    return math.degrees(math.atan2(vector[1], vector[0]))


def _draw_map(axes: Axes, words: Words, parts: Mapping[str, Path], winner: str, pale: str) -> None:
    axes.set(xlim=(0, SIDE), ylim=(0, SIDE), aspect="equal", xticks=[0, 1, 2], yticks=[0, 1, 2])
    axes.set_xlabel(_("How much a vehicle"))
    axes.grid(False)
    fills = [pale if word == winner else "none" for word in parts]
    borders = PathCollection(list(parts.values()), facecolors=fills, edgecolors="0.75", zorder=0)
    axes.add_collection(borders, autolim=False)
    axes.plot(*np.transpose(list(words.values())), "o", color="black", markersize=4)
    crowded = all(math.isclose(math.hypot(*place), 1) for place in words.values())
    for word, place in words.items():
        label = axes.text(place[0] + 0.03, place[1] + 0.04, word, clip_on=True, parse_math=False)
        if crowded:  # on the unit circle, each name points away from the centre
            label.set(position=1.06 * place, rotation=_degrees(place), rotation_mode="anchor")
            label.set(va="center")
        label.set(weight="bold" if word == winner else "normal")


def _draw_clues(axes: Axes, tips: Words, arrows: Sequence[np.ndarray], point: np.ndarray) -> None:
    green: dict[str, Any] = {"color": "#007A59"}
    for (name, (x, y)), arrow in zip(tips.items(), arrows):
        axes.arrow(0, 0, *arrow, head_width=0.06, length_includes_head=True, **green)
        axes.plot([0, x], [0, y], ":o", markevery=[1], markersize=13, fillstyle="none", **green)
        inside = min(max(x, 0.2), SIDE - 0.3), min(y + 0.1, SIDE - 0.1)
        axes.text(*inside, name, style="italic", ha="center", clip_on=True, **green)
    axes.axline((0, 0), tuple(point), color="0.3", linestyle="--", linewidth=0.8)
    axes.plot(*point, "*", color="#F0E442", markeredgecolor="black", markersize=16)
