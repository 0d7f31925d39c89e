"""Chapter 2's figures: searches side by side, estimates on a small graph, and shortest ladders."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.ladder.graph import LadderGraph
from wordlab.text import fold

from ..plots import Places
from .ladder_parts import (
    BLUE,
    GREY,
    RED,
    YELLOW,
    Graph,
    canvas,
    edges_of,
    link,
    nearest,
    tiles,
)

Steps = Mapping[str, int]
Effort = tuple[Collection[str], Collection[str], Sequence[str] | None]  # visited, seen, ladder


def typed_ends(graph: LadderGraph, start: str, goal: str) -> tuple[str, str]:
    """Two typed words, folded, if they differ and some ladder of `graph` joins them."""
    start, goal = graph.lexicon.fold(start), graph.lexicon.fold(goal)
    longest = max(map(len, graph))
    if not 0 < len(start) == len(goal) <= longest or start == goal:
        message = _("Type two different words of one length, up to {n} letters.", n=longest)
        raise WordlabError(message)
    if not graph.connected(start, goal):
        raise WordlabError(_("No ladder joins {start} and {goal}.", start=start, goal=goal))
    return start, goal


def draw_searches(
    figure: Figure, efforts: Mapping[str, Effort], from_start: Steps, to_goal: Steps
) -> str:
    """A panel for each search, with every word at its true distances from the start and goal."""
    places = place_by_distances(from_start, to_goal)
    ends = [min(steps, key=steps.__getitem__) for steps in (from_start, to_goal)]
    fewest = from_start[ends[1]]
    figure.set_size_inches(7.5, 4.3)
    lines = []
    for axes, name in zip(figure.subplots(1, len(efforts), squeeze=False)[0], efforts):
        visited, seen, ladder = efforts[name]
        _draw_cloud(axes, places, fewest)
        _dots(axes, places, {*seen} - {*visited}, marker="+", color="#F2B134", markersize=3.5)
        _dots(axes, places, visited, marker="o", color=BLUE, markersize=2.8)
        tiles(axes, places, ends, size=10, fill=YELLOW, rim="black")
        verdict = _draw_ladder(axes, places, ladder or [], fewest)
        counts = _("Visited: {count:,}", count=len(visited)), _("Seen: {count:,}", count=len(seen))
        axes.set_title(name, loc="center", pad=18)
        look: dict[str, Any] = {"transform": axes.transAxes, "size": 10 if len(efforts) < 4 else 7}
        axes.text(0.52, 1.015, f"● {counts[0]}", ha="right", color=BLUE, **look)
        axes.text(0.56, 1.015, f"+ {counts[1]}", color="#9A6700", **look)
        lines.append(f"{name}. {counts[0]}. {counts[1]}. {verdict}.")
    return "\n".join(lines)


def place_by_distances(from_start: Steps, to_goal: Steps) -> Places:
    """The start is at (0, 0) and the goal below it. A word lies where two circles round them cross.

    Many words share both distances, so each radius is blurred by less than half a step. The first
    half of the alphabet goes to the left. Words of a shortest ladder stay by the middle line.
    """
    words = sorted(from_start)
    near, far = np.array([(from_start[word], to_goal[word]) for word in words], float).T
    apart = (near + far).min()
    direct = near + far == apart
    blur = np.random.default_rng(0).uniform(-0.48, 0.48, (3, len(words)))
    near, far = near + blur[0] * ~direct, far + blur[1] * ~direct
    down = ((near**2 - far**2 + apart**2) / (2 * apart)).clip(-near, near)
    side = np.where(np.arange(len(words)) < len(words) / 2, -1, 1)
    across = side * np.sqrt(near**2 - down**2)
    across += 2 * blur[2] * (abs(across) < 0.01) * (near * far > 0)
    return dict(zip(words, zip(across.tolist(), down.tolist())))


def _draw_cloud(axes: Axes, places: Places, fewest: int) -> None:
    """All the words, and rings round the start. A few remote words fall outside."""
    across, down = np.array(list(places.values())).T
    wide = np.percentile(abs(across), 95) + 0.5
    top, bottom = np.percentile(down, [1, 99])
    canvas(axes, (-wide, 1.3 * wide), (max(bottom, fewest) + 1, min(top, 0) - 0.6))
    axes.plot(across, down, ".", color="0.82", markersize=2.5)
    turn = np.linspace(0, 2 * np.pi, 90)
    rings = np.arange(fewest) + 0.5  # each holds the words up to one distance
    circles = np.outer(np.cos(turn), rings), np.outer(np.sin(turn), rings)
    axes.plot(*circles, color="0.3", linewidth=0.5, alpha=0.7, zorder=2.2)  # over the dots


def _dots(axes: Axes, places: Places, words: Collection[str], **look: Any) -> None:
    points = np.array([places[word] for word in sorted(words)]).reshape(-1, 2)
    axes.plot(*points.T, linestyle="none", markeredgewidth=0.8, **look)


def _draw_ladder(axes: Axes, places: Places, ladder: Sequence[str], fewest: int) -> str:
    """The ladder through the cloud, its words down the side, and the verdict that is returned."""
    steps = len(ladder) - 1
    verdict, colour = _("Steps: {steps}", steps=steps), "black"
    if steps != fewest:
        verdict = _("Too long! Steps: {steps}", steps=steps) if ladder else _("No ladder")
        colour = RED
    axes.text(0.44, -0.04, verdict, c=colour, weight="bold", ha="center", transform=axes.transAxes)
    link(axes, places, pairwise(ladder), color=colour, lw=2 if steps < 24 else 0.3, zorder=2.5)
    if 0 < steps < 24:  # depth-first search finds ladders too long to read
        (_left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
        rung = (bottom - top) / max(14, steps + 2)
        column = {word: (0.82 * right, top + rung * n) for n, word in enumerate(ladder, 1)}
        link(axes, column, pairwise(ladder), color=colour, zorder=2.5)
        tiles(axes, column, ladder, size=8, fill="white", rim=colour)
    return verdict


def draw_estimates(
    figure: Figure,
    graph: Graph,
    places: Places,
    estimates: Steps,
    left: Steps,
    visits: Sequence[str],
    ladder: Sequence[str],
) -> str:
    """Estimates as bars beside the true steps `left`, and what A* did with them.

    The second axes hold the bars, one at each whole x from 0, in the order of `estimates`.
    """
    figure.set_size_inches(7.5, 3.3)
    axes, bars = figure.subplots(1, 2, width_ratios=[5, 3])
    known = {ladder[-1]: 0, **estimates}
    steps = [(a, b) for a in known for b in graph[a] if b in known]
    cliffs = [(a, b) for a, b in steps if known[a] - known[b] > 1]
    too_high = [word for word in estimates if estimates[word] > left[word]]

    xs, ys = zip(*places.values())
    canvas(axes, (min(xs) - 0.4, max(xs) + 0.4), (min(ys) - 0.6, max(ys) + 0.6))
    axes.set_title(_("Order of visits: {visits}", visits=" ".join(visits)))
    link(axes, places, edges_of(graph), linewidth=1.5)
    link(axes, places, pairwise(ladder), color=BLUE, linewidth=6)
    link(axes, places, cliffs, color=RED, linewidth=3, linestyle=(0, (1, 1)))
    for a, b in cliffs:
        drop = _("Drops by {drop}", drop=known[a] - known[b])
        box = {"fc": "white", "ec": RED, "boxstyle": "round"}
        x, y = np.add(places[a], places[b]) / 2
        y += 0.24 if places[a][1] == places[b][1] else -0.1  # clear of the words at its ends
        axes.text(x, y, drop, color=RED, size=8, ha="center", bbox=box, zorder=4)
    tiles(axes, places, graph, size=15, pad=0.45)
    tiles(axes, places, ladder, size=15, pad=0.45, fill=BLUE, ink="white")
    for word, estimate in known.items():
        x, y = places[word]
        axes.text(x, y - 0.4, f"h = {estimate}", ha="center", backgroundcolor="white")

    columns = range(len(estimates))
    colours = [RED if word in too_high else "#56B4E9" for word in estimates]
    bars.bar(columns, list(estimates.values()), 0.7, color=colours)
    truth = [left[word] for word in estimates]
    bars.plot(columns, truth, "k_", markersize=34, markeredgewidth=2, label=_("True steps left"))
    bars.set(xlim=(-0.6, len(estimates) - 0.4), ylim=(-0.3, 5.9), yticks=range(6))
    bars.set_xticks(columns, list(estimates))
    bars.set_title(_("Estimates h: drag them"))
    bars.legend(loc="upper right", markerscale=0.5, borderaxespad=0)

    if too_high:
        kind = _("These estimates are not admissible.")
    elif cliffs:
        kind = _("These estimates are admissible, but not consistent.")
    else:
        kind = _("These estimates are consistent.")
    result = _(
        "Steps found: {found}. Fewest: {fewest}.", found=len(ladder) - 1, fewest=left[ladder[0]]
    )
    return f"{kind} {result}"


class Ladders:
    """Equally long ladders as one graph, from left to right. It remembers its last drawing."""

    def __init__(self) -> None:
        self.places: Places = {}

    def draw(
        self,
        figure: Figure,
        ladders: Sequence[Sequence[str]],
        bold: Sequence[str],
        unknown: Collection[str],
    ) -> str:
        """An edge is as thick as its share of the ladders. `bold` is picked out if it is one."""
        if not ladders:
            raise WordlabError(_("No ladder is left. Take a word off the banned list."))
        through = Counter(step for ladder in ladders for step in pairwise(ladder))
        self.places = places = _columns(ladders, through)
        figure.set_size_inches(7.5, 4)
        axes = figure.subplots()
        canvas(axes, (-0.5, len(ladders[0]) - 0.5), (-0.53, 0.53))
        widths = [0.7 + 4 * count / len(ladders) for count in through.values()]
        link(axes, places, through, color=GREY, linewidth=widths)
        tallest = max(len(set(column)) for column in zip(*ladders))
        size = min(10, max(5, 110 / tallest), 140 / len(ladders[0]))
        tiles(axes, places, places, size=size)
        if list(bold) in map(list, ladders):
            link(axes, places, pairwise(bold), color=BLUE, linewidth=3)
            tiles(axes, places, bold, size=size + 1, fill=BLUE, ink="white")
        if tallest <= 12:  # or there is no room
            for word, ways in _ways(ladders).items():
                above: dict[str, Any] = {"xytext": (0, 0.85 * size), "textcoords": "offset points"}
                axes.annotate(str(ways), places[word], ha="center", size=8, color=RED, **above)
        said: str = _(
            "Steps: {steps}. Shortest ladders: {count:,}.",
            steps=len(ladders[0]) - 1,
            count=len(ladders),
        )
        axes.set_title(said)
        if unknown:
            said += " " + _("Not in the list: {words:.60}.", words=" ".join(sorted(unknown)))
        return said

    def ban(self, banned: str, x: float, y: float) -> str:
        """The text `banned`, with the word that is drawn at (x, y). The two ends stay."""
        word = nearest(self.places, x, y)
        start, *_between, goal = self.places
        if word in (start, goal, *fold(banned).split()):
            return banned
        return f"{banned} {word}".strip()


def _ways(ladders: Sequence[Sequence[str]]) -> Counter[str]:
    """How many different beginnings of the ladders end at each word."""
    beginnings = {tuple(ladder[: n + 1]) for ladder in ladders for n in range(len(ladder))}
    return Counter(beginning[-1] for beginning in sorted(beginnings))


def _columns(ladders: Sequence[Sequence[str]], edges: Collection[tuple[str, str]]) -> Places:
    """A column for each step. Words move level with their neighbours, so that few edges cross."""
    columns = [sorted(set(column)) for column in zip(*ladders)]
    beside = defaultdict(list)
    for a, b in edges:
        beside[a].append(b)
        beside[b].append(a)
    gap = 1 / max(8, *map(len, columns))
    height: dict[str, float] = {}
    for column in [*columns, *columns[::-1]] * 3:
        column.sort(key=lambda word: fmean([height.get(n, 0) for n in beside[word]] or [0]))
        height |= {word: gap * (n - (len(column) - 1) / 2) for n, word in enumerate(column)}
    return {word: (x, height[word]) for x, column in enumerate(columns) for word in column}
