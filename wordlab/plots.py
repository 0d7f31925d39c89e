"""Small graphs of words, laid out and drawn so that every word can be read."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment

from .errors import check_type


def grid_layout(
    words: Sequence[str], edges: Iterable[tuple[str, str]], columns: int, rows: int
) -> dict[str, tuple[float, float]]:
    """A place for each word, near its neighbours but in a cell of its own. The first is leftmost.

    Odd rows are shifted by half a cell, so that fewer edges pass behind other words.
    """
    graph = nx.Graph()
    graph.add_nodes_from(words)
    graph.add_edges_from(edges)
    pieces = [min(piece) for piece in nx.connected_components(graph)]
    graph.add_edges_from(zip(pieces, pieces[1:]))  # so that every distance is finite
    if len(words) < 3:
        return {word: (columns / 2 + n - 1, rows / 2) for n, word in enumerate(words)}
    spread = nx.kamada_kawai_layout(graph)
    points = np.array([spread[word] for word in words])
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T  # the long axis across
    points *= np.where(points[0] > 0, -1, 1)
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    rows = max(rows, math.ceil(len(words) / (columns - 1)))
    cells = np.array([(c + r % 2 / 2, r) for r in range(rows) for c in range(columns - r % 2)])
    cost = ((points[:, None] - cells / [columns - 1, rows - 1]) ** 2).sum(axis=2)
    return dict(zip(words, map(tuple, cells[linear_sum_assignment(cost)[1]].tolist())))


def draw_words(
    graph: Mapping[str, Iterable[str]],
    *,
    title: str = "",
    path: Sequence[str] = (),
    places: Mapping[str, tuple[float, float]] | None = None,
) -> None:
    """Draw a few dozen words, given as `{word: its neighbours}`, with `path` picked out.

    Neighbours that are not keys are left out. `places` gives each word's (x, y) if you have them.
    """
    import matplotlib.pyplot as plt

    check_type("graph", graph, Mapping, '{"cat": ["cot"], "cot": ["cat"]}')
    drawn = nx.Graph({word: [n for n in graph[word] if n in graph] for word in graph})
    if places is None:
        rows = math.ceil(len(drawn) ** 0.6)
        places = grid_layout(list(drawn), drawn.edges, min(9, rows + 2), rows)
    levels = len({y for _, y in places.values()})
    _, axes = plt.subplots(figsize=(7.5, min(5, max(2.2, 0.45 * levels + 0.6))))
    nx.draw_networkx_edges(drawn, places, edge_color="0.65", ax=axes)
    steps = list(zip(path, path[1:]))
    nx.draw_networkx_edges(drawn, places, steps, edge_color="#0072B2", width=4, ax=axes)
    for word, (x, y) in places.items():
        look: dict[str, Any] = {"bbox": {"boxstyle": "square", "fc": "#f8e7bf", "ec": "#b79a5c"}}
        if word in path:
            frame = {"boxstyle": "round,pad=0.4", "fc": "#0072B2", "ec": "none"}
            look = {"bbox": frame, "color": "white", "weight": "bold"}
        axes.text(x, y, word, ha="center", va="center", family="monospace", **look)
    axes.update_datalim(list(places.values()))
    axes.margins(0.04, 0.08)
    axes.set_title(title)
    axes.set_axis_off()
    plt.show()
