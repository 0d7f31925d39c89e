"""Small graphs of words, laid out and drawn so that every word can be read."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from wordlab.arguments import check_type
from wordlab.errors import WordlabError
from wordlab.i18n import _

Places = Mapping[str, tuple[float, float]]


def grid_layout(
    words: Sequence[str], edges: Iterable[tuple[str, str]], columns: int, rows: int
) -> Places:
    """A place for each word, near its neighbours but in a cell of its own, the first on the left.

    Odd rows are shifted by half a cell, so that fewer edges pass behind other words.
    """
    if len(words) < 3:
        return {word: (columns / 2 + n - 1, rows / 2) for n, word in enumerate(words)}
    rows = max(rows, math.ceil(len(words) / (columns - 1)))
    cells = np.array([(c + r % 2 / 2, r) for r in range(rows) for c in range(columns - r % 2)])
    cost = np.zeros((len(cells), len(cells)))  # of each word in each cell; spare rows are gaps
    for row, point in enumerate(spread(words, edges)):
        cost[row] = ((cells / cells.max(axis=0).clip(1) - point) ** 2).sum(axis=1)
    # Let each word in turn make the swap of cells that saves most, until no swap saves anything.
    cell_of, before = np.arange(len(cells)), math.inf
    while (total := cost[:, cell_of].trace()) < before:
        before = total
        for a in range(len(words)):
            now = cost[a, cell_of[a]] + cost[range(len(cells)), cell_of]
            b = (now - cost[a, cell_of] - cost[:, cell_of[a]]).argmax()
            cell_of[a], cell_of[b] = cell_of[b], cell_of[a]
    return dict(zip(words, map(tuple, cells[cell_of].tolist())))


def spread(words: Sequence[str], edges: Iterable[tuple[str, str]]) -> np.ndarray:
    """Points in the unit square, about as far apart as the words are in steps."""
    steps = np.full((len(words), len(words)), np.inf)
    for a, b in edges:
        steps[words.index(a), words.index(b)] = steps[words.index(b), words.index(a)] = 1
    np.fill_diagonal(steps, 0)
    for via in range(len(words)):  # Floyd and Warshall's shortest paths
        steps = np.minimum(steps, steps[:, [via]] + steps[via])
    steps = np.minimum(steps, steps[steps < np.inf].max() + 1)  # separate pieces stay in sight
    steps **= 0.8  # which bends a long chain, so that it fits the page
    # Start from the distances to two words, with a nudge to part the words that are alike.
    points = steps[:, [0, steps[0].argmax()]] + np.sin(np.arange(2 * len(words))).reshape(-1, 2) / 2
    for _round in range(200):  # each point moves to where the others want it (stress majorisation)
        x, y = points.T
        stretch = steps / np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2).clip(1e-9)
        points = (stretch.sum(axis=1, keepdims=True) * points - stretch @ points) / len(words)
    points = points @ np.linalg.svd(points, full_matrices=False).Vh.T  # the long axis across
    points *= np.where(points[0] > 0, -1, 1)
    return (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9)


def draw_words(
    graph: Mapping[str, Iterable[str]],
    *,
    title: str = "",
    path: Sequence[str] = (),
    places: Places | None = None,
) -> None:
    """Draw a few dozen words, given as `{word: its neighbours}`, with `path` picked out.

    Neighbours that are not keys are left out. `places` gives each word's (x, y) if you have them.
    """
    import matplotlib.pyplot as plt

    check_type("graph", graph, Mapping, '{"cat": ["cot"], "cot": ["cat"]}')
    if isinstance(path, str) or not isinstance(path, Iterable):
        raise WordlabError(
            _('path must be a list of words, such as ["cat", "cot"], not {path!r}.', path=path)
        )
    edges = sorted({(min(a, b), max(a, b)) for a in graph for b in graph[a] if b in graph})
    if places is None:
        rows = math.ceil(len(graph) ** 0.6)
        places = grid_layout(list(graph), edges, min(9, rows + 2), rows)
    check_type("places", places, Mapping, '{"cat": (0, 0), "cot": (1, 0)}')
    for word in [*path, *(word for edge in edges for word in edge)]:
        if word not in places:
            lacking = "places" if word in graph else "graph"
            raise WordlabError(
                _(
                    "{word!r} cannot be drawn. Add it to {lacking}, or leave it out.",
                    word=word,
                    lacking=lacking,
                )
            )
    levels = len({y for x, y in places.values()})
    figure, axes = plt.subplots(figsize=(7.5, min(5, max(2.2, 0.45 * levels + 0.6))))
    for lines, color, width in [(edges, "0.65", 1), (pairwise(path), "#0072B2", 4)]:
        for a, b in lines:
            axes.plot(*zip(places[a], places[b]), color=color, linewidth=width)
    for word, (x, y) in places.items():
        look: dict[str, Any] = {"bbox": {"boxstyle": "square", "fc": "#f8e7bf", "ec": "#b79a5c"}}
        if word in path:
            frame = {"boxstyle": "round,pad=0.4", "fc": "#0072B2", "ec": "none"}
            look = {"bbox": frame, "color": "white", "weight": "bold"}
        axes.text(x, y, word, ha="center", va="center", family="monospace", **look)
    axes.update_datalim(list(places.values()))
    axes.margins(0.08, 0.12)
    axes.autoscale_view()  # now, or the layout takes the words to lie outside the axes
    axes.set_title(title)
    axes.set_axis_off()
    plt.show()
