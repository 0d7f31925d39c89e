"""Laying out a small graph of words so that every word can be read."""

import math
from collections.abc import Iterable, Sequence

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment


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
