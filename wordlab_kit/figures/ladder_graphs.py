"""Chapter 1's figures: buckets, the call stack of a depth-first search, and islands that merge."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.path import Path

from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.text import fold

from .ladder_parts import (
    BLUE,
    GREY,
    PALE_BLUE,
    RED,
    YELLOW,
    Graph,
    canvas,
    edges_of,
    link,
    map_layout,
    nearest,
    tiles,
)

SEATS, LONGEST, ROWS = 16, 6, 14
PASTELS = ["#D9D2A8", "#8FD9BE", "#EBB5D3", "#F5B59A", "#F9BE55", "#C5B8EE", "#B7DD8C"]


def typed_words(text: str) -> list[str]:
    """The different words of a text, folded, if they are few and short enough to draw."""
    letters = "".join(c if c.isalpha() else " " for c in fold(text))
    words = list(dict.fromkeys(letters.split()))
    if len(words) > SEATS or any(len(word) > LONGEST for word in words):
        message = _(
            "There is room for {count} words of up to {length} letters. Delete some.",
            count=SEATS,
            length=LONGEST,
        )
        raise WordlabError(message)
    return words


def draw_buckets(figure: Figure, buckets: Graph, graph: Graph, pattern: str) -> str:
    """The shared buckets beside the graph, with the bucket of `pattern` picked out in both."""
    figure.set_size_inches(7.5, 3.7)
    shelf, ring = figure.subplots(1, 2, width_ratios=[6, 7])
    pattern = fold(pattern).strip()
    chosen = buckets.get(pattern, [])
    _draw_shelf(shelf, buckets, pattern)
    _draw_ring(ring, graph, chosen)
    return _(
        "Words: {words}. Comparisons for the loops: {pairs}. Drops into buckets: {drops}.\n"
        "Words in the chosen bucket: {chosen}. Edges between them: {inside}, of {edges} in all.",
        words=len(graph),
        pairs=len(graph) ** 2,
        drops=sum(map(len, buckets.values())),
        chosen=len(chosen),
        inside=sum(b in graph[a] for a, b in combinations(chosen, 2)),
        edges=len(edges_of(graph)),
    )


def _draw_shelf(axes: Axes, buckets: Graph, pattern: str) -> None:
    canvas(axes, (0, 1), (ROWS - 0.5, -0.7))
    axes.set_title(_("Buckets with several words"))
    shared = [key for key in buckets if len(buckets[key]) > 1 or key == pattern]
    shown = shared if len(shared) <= ROWS else shared[: ROWS - 1]
    if pattern in shared and pattern not in shown:
        shown[-1] = pattern
    rows = {key: (0.08, row) for row, key in enumerate(shown)}
    tiles(axes, rows, shown, fill="0.92")
    tiles(axes, rows, rows.keys() & {pattern}, fill=BLUE, ink="white")
    for key, (_x, row) in rows.items():
        words = " ".join(buckets[key])
        words = words if len(words) < 36 else words[:34].rpartition(" ")[0] + " …"
        look = {"color": BLUE, "weight": "bold"} if key == pattern else {}
        axes.text(0.19, row, words, look, va="center", family="monospace", size=9)
    if len(shown) < len(shared):
        axes.text(0.19, ROWS - 1, _("And {count} more", count=len(shared) - len(shown)), size=9)


def _draw_ring(axes: Axes, graph: Graph, chosen: Sequence[str]) -> None:
    canvas(axes, (-1.2, 1.2), (-1.1, 1.12))
    axes.set_title(_("The graph"))
    turns = np.linspace(0, 2 * np.pi, SEATS, endpoint=False)
    seats = list(zip(-np.cos(turns), np.sin(turns)))
    places = dict(zip(graph, seats))
    axes.plot(*zip(*seats), "o", color="0.8", markerfacecolor="white")
    for a, b in edges_of(graph):  # each bends towards the middle, to pass clear of other words
        bend = np.add(places[a], places[b]) * 0.36
        curve = Path([places[a], bend, places[b]], [Path.MOVETO, Path.CURVE3, Path.CURVE3])
        colour, width = (BLUE, 2.5) if a in chosen and b in chosen else ("0.55", 1)
        axes.add_collection(PathCollection([curve], fc="none", ec=colour, lw=width), False)
    tiles(axes, places, graph)
    tiles(axes, places, chosen, size=10, fill=BLUE, ink="white")


class Maze:
    """One component, on which a depth-first search is shown a move at a time."""

    def __init__(self, graph: Graph, component: Collection[str]) -> None:
        self.graph = {word: graph[word] for word in sorted(component)}
        self.places = map_layout(self.graph, 620, 370, tile=(48, 26))
        self.moves = 2 * len(self.graph) - 1  # into each word, and back out of it

    def word_at(self, x: float, y: float) -> str:
        return nearest(self.places, x, y)

    def draw(self, figure: Figure, depths: Mapping[str, int], move: int) -> str:
        """`depths` has the words in the order of their marking, with 1 for the first."""
        stacks = call_stacks(depths)
        past = stacks[: move + 1]
        stack = past[-1]
        marked = {each[-1] for each in past if each}
        followed = [(each[-2], each[-1]) for each in past if len(each) > 1]

        figure.set_size_inches(7.5, 4.2)
        axes, pile = figure.subplots(1, 2, width_ratios=[11, 2])
        xs, ys = zip(*self.places.values())
        canvas(axes, (min(xs) - 24, max(xs) + 24), (min(ys) - 14, max(ys) + 14))
        key = _("White: not marked. Yellow: here. Blue: waiting. Grey: finished.")
        axes.set_title(key, weight="normal", size=10)
        link(axes, self.places, edges_of(self.graph), color="0.8", linewidth=0.8)
        link(axes, self.places, followed, color="0.5", linewidth=1.5)
        link(axes, self.places, pairwise(stack), color=BLUE, linewidth=4)
        tiles(axes, self.places, [w for w in self.graph if w not in marked], fill="w", rim="0.4")
        tiles(axes, self.places, sorted(marked - {*stack}), fill="0.88", ink="0.4")
        tiles(axes, self.places, stack, fill=BLUE, ink="white")
        tiles(axes, self.places, stack[-1:], size=11, fill=YELLOW, rim="black")

        rows = max(len(self.graph) / 2, *depths.values())
        canvas(pile, (-1, 1), (0.3, rows + 0.5))
        pile.set_title(_("Call stack"))
        pile.plot([-0.7, -0.7, 0.7, 0.7], [rows, 0.35, 0.35, rows], color=GREY)
        heights = {word: (0, height) for height, word in enumerate(stack, 1)}
        size = min(9, 235 / rows)
        tiles(pile, heights, stack, size=size, pad=0.17, fill=BLUE, ink="white")
        tiles(pile, heights, stack[-1:], size=size, pad=0.17, fill=YELLOW)
        return _(
            "Words marked: {marked} of {words}. Calls on the stack: {now}. Most so far: {most}.",
            marked=len(marked),
            words=len(self.graph),
            now=len(stack),
            most=max(map(len, past)),
        )


def call_stacks(depths: Mapping[str, int]) -> list[list[str]]:
    """The stack after each call begins, and after each call ends."""
    stacks: list[list[str]] = [[]]
    for word, depth in depths.items():
        while len(stacks[-1]) >= max(depth, 1):
            stacks.append(stacks[-1][:-1])
        stacks.append([*stacks[-1], word])
    while stacks[-1]:
        stacks.append(stacks[-1][:-1])
    return stacks[1:]


class Islands:
    """A map of words that are learned one by one, in the order of `graph`.

    `stages[n]` holds the components of the first n words, largest first.
    """

    SIZE = 742, 352

    def __init__(self, graph: Graph, stages: Sequence[Sequence[Collection[str]]]) -> None:
        self.graph, self.stages = graph, stages
        self.words = list(graph)
        self.places = map_layout(graph, *self.SIZE, tile=(27, 12.5))
        self._age = {word: age for age, word in enumerate(graph)}

    def word_at(self, x: float, y: float, count: int) -> str:
        return nearest({word: self.places[word] for word in self.words[:count]}, x, y)

    def draw(self, figure: Figure, count: int, ends: Sequence[str]) -> str:
        """The first `count` words, with the newest and the words `ends` picked out."""
        count = min(count, len(self.words))
        figure.set_size_inches(7.5, 4.5)
        axes, strip = figure.subplots(2, height_ratios=[11, 2])
        self._draw_map(axes, count, ends)
        self._draw_growth(strip, count)
        return f"{self._news(count)}\n{self._verdict(count, *ends)}"

    def _draw_map(self, axes: Axes, count: int, ends: Sequence[str]) -> None:
        canvas(axes, (0, self.SIZE[0]), (0, self.SIZE[1]))
        known, newest = self.words[:count], self.words[count - 1]
        largest, *others = self.stages[count]
        fill = dict.fromkeys(largest, BLUE)
        for island in others:  # it keeps the colour of its oldest word as it grows
            oldest = min(self._age[word] for word in island)
            fill |= dict.fromkeys(island, PASTELS[oldest % len(PASTELS)])
        alone = {word for island in self.stages[count] if len(island) == 1 for word in island}
        joined = [word for word in known if word not in alone]
        edges = edges_of({word: self.graph[word] for word in known})
        bridges = [edge for edge in edges if newest in edge]
        colours = ["#4C9CCB" if a in largest else "0.5" for a, b in edges]
        link(axes, self.places, edges, color=colours, linewidth=1)
        link(axes, self.places, bridges, color=RED, linewidth=3)
        tiles(axes, self.places, sorted(alone), size=6.6, fill="none", ink="0.5")
        fills = [fill[word] for word in joined]
        inks = ["white" if word in largest else "black" for word in joined]
        tiles(axes, self.places, joined, size=6.6, pad=0.17, fill=fills, ink=inks)
        tiles(axes, self.places, [w for w in ends if w in fill], size=8.5, fill=YELLOW, rim="k")
        tiles(axes, self.places, [newest], size=10, fill=RED, ink="white", rim="white")

    def _draw_growth(self, axes: Axes, count: int) -> None:
        largest = [len(islands[0]) if islands else 0 for islands in self.stages]
        axes.fill_between(range(count + 1), largest[: count + 1], step="post", color=PALE_BLUE)
        axes.step(range(count + 1), largest[: count + 1], where="post", color=BLUE)
        axes.plot(count, largest[count], "o", color=RED, clip_on=False)
        top = max(0.7 * len(self.words), largest[-1])
        axes.set(xlim=(0, len(self.words)), ylim=(0, top), xticks=[], yticks=[])
        label = _(
            "Largest island, as words arrive: {size} of {count}", size=largest[count], count=count
        )
        axes.text(0.01, 0.7, label, color=BLUE, transform=axes.transAxes)

    def _news(self, count: int) -> str:
        newest = self.words[count - 1]
        neighbors = set(self.graph[newest])
        touched = [len(old) for old in self.stages[count - 1] if neighbors.intersection(old)]
        return _(
            "Newest word: {word}. Sizes of the islands that it touches: {sizes}. "
            "Largest island: {largest}. Mean degree: {degree:.1f}.",
            word=newest.upper(),
            sizes=" + ".join(map(str, touched)) or "0",
            largest=len(self.stages[count][0]),
            degree=2 * len(edges_of({w: self.graph[w] for w in self.words[:count]})) / count,
        )

    def _verdict(self, count: int, start: str, goal: str) -> str:
        for word in (start, goal):
            if word not in self.graph:
                return _("{word} is not among the words of this map.", word=word.upper())
            if self._age[word] >= count:
                return _("{word} is not known yet.", word=word.upper())
        ends = {"start": start.upper(), "goal": goal.upper()}
        if any(start in island and goal in island for island in self.stages[count]):
            return _("{start} and {goal} are joined.", **ends)
        return _("{start} and {goal} are on different islands.", **ends)
