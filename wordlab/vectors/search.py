"""Exact search for the rows of a matrix that are nearest to some points. No words here.

One float32 matrix product scores every row. It is fast, but its last digits depend on the processor
and on how many points are asked about at once. So it only draws up a shortlist, which is then
measured again in float64: the order is the same everywhere, and equal rows tie exactly.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from ..arguments import check_choice, check_flag

METRICS = ("cosine", "euclidean")

_SCORES_AT_ONCE = 2**23  # points are taken in batches, so that memory does not grow with them
_MEASURED_AT_ONCE = 2**16  # numbers, in float64: few enough to stay in the processor's cache
_LARGEST_COPY = 2**28  # bytes
_GROUPS = 512
_ROUNDING = 4e-6  # well above the relative error of a float32 dot product
_Margin = np.ndarray | float  # one for each point, or the same for all


def to_unit(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))
    return vectors / np.where(lengths == 0, 1, lengths)[..., None]


class Space:
    """A matrix, and what is worked out about it once for all searches."""

    def __init__(self, matrix: np.ndarray) -> None:
        self.matrix = matrix
        squares = np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64)
        self.lengths = np.sqrt(squares)
        self.longest = self.lengths.max()
        self.inverse_lengths = (1 / self.lengths).astype(np.float32)
        self.half_squares = (squares / 2).astype(np.float32)

    def dots(self, points: np.ndarray, unit: bool) -> np.ndarray:
        """The dot product of each point with each row, or with each row scaled to length 1."""
        if unit and self.matrix.nbytes <= _LARGEST_COPY:
            return points.astype(np.float32) @ self._unit_columns
        dots = points.astype(np.float32) @ self.matrix.T
        return np.multiply(dots, self.inverse_lengths, out=dots) if unit else dots

    @cached_property
    def _unit_columns(self) -> np.ndarray:
        """A copy that saves a pass over the scores, and is quicker to multiply by one point."""
        return np.multiply(self.matrix.T, self.inverse_lengths, order="C")


class Search:
    """One way of measuring in `space`. With `unit`, its rows count as having length 1."""

    def __init__(self, space: Space, metric: str, unit: bool) -> None:
        check_choice("metric", metric, METRICS)
        check_flag("unit", unit)
        self.space, self.matrix = space, space.matrix
        self.cosine = metric == "cosine"
        self.unit = unit or self.cosine

    def nearest(
        self, points: np.ndarray, banned: Sequence[list[int]], k: int
    ) -> Iterator[tuple[list[int], list[float]]]:
        """For each point, its `k` nearest rows but the `banned`, and their measures, best first."""
        batch = max(1, _SCORES_AT_ONCE // len(self.matrix))
        for start in range(0, len(points), batch):
            some = points[start : start + batch]
            some = to_unit(some) if self.cosine else some
            asker, rows = _shortlist(*self._scores(some, banned[start : start + batch]), k)
            values = self._measure(some, asker, rows)
            # Sorted by point, then best first, then earliest row first.
            order = np.lexsort((rows, -values if self.cosine else values, asker))
            rows, values, first = rows[order], values[order], 0
            for count in np.bincount(asker, minlength=len(some)).tolist():
                best = slice(first, first + min(count, k))
                yield rows[best].tolist(), values[best].tolist()
                first += count

    def rank(self, point: np.ndarray, banned: list[int], row: int) -> int:
        """The place of `row`, from 1, in the full ranking that `nearest` begins."""
        points = to_unit(point[None]) if self.cosine else point[None]
        scores, margin = self._scores(points, [banned])
        lead = scores[0] - scores[0, row]
        close = np.flatnonzero(abs(lead) <= margin)
        values = self._measure(points, np.zeros_like(close), close)
        in_order = close[np.argsort(-values if self.cosine else values, kind="stable")]
        return int((lead > margin).sum()) + in_order.tolist().index(row) + 1

    def _scores(
        self, points: np.ndarray, banned: Sequence[list[int]]
    ) -> tuple[np.ndarray, _Margin]:
        """A rough score for each point and row, high if near, and each point's margin of error."""
        scores = self.space.dots(points, self.unit)
        size = 1.0 if self.cosine else np.sqrt(np.vecdot(points, points))
        if not self.unit:
            scores -= self.space.half_squares  # |v - p|² = |p|² - 2 (v·p - |v|²/2)
            size = (size + self.space.longest) * self.space.longest
        for line, rows in zip(scores, banned):
            line[rows] = -np.inf
        return scores, _ROUNDING * size

    def _measure(self, points: np.ndarray, asker: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The similarity or the distance between each `points[asker[i]]` and row `rows[i]`."""
        values = np.empty(len(rows))
        step = max(1, _MEASURED_AT_ONCE // self.matrix.shape[1])
        for start in range(0, len(rows), step):
            part = slice(start, start + step)
            found, point = self.matrix[rows[part]], points[asker[part]]
            lengths = self.space.lengths[rows[part]]
            if self.cosine:
                values[part] = np.vecdot(found, point) / lengths
            else:
                gaps = point - (found / lengths[:, None] if self.unit else found)
                values[part] = np.sqrt(np.vecdot(gaps, gaps))
        return values


def _shortlist(scores: np.ndarray, margin: _Margin, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The (line, column) of the scores that may be among the `k` highest of their line.

    Deal a line's scores into groups. At least k scores reach the k-th highest of the groups'
    maxima, so no lower score matters, and finding that floor takes one pass and no sorting.
    With k = 2 and the groups [3, 9], [7, 1] and [2, 4], the maxima are 9, 7 and 4: the floor is 7.
    """
    lines, width = scores.shape
    groups = min(width, max(_GROUPS, 4 * k))
    maxima = scores[:, : width - width % groups].reshape(lines, -1, groups).max(axis=1)
    maxima.partition(-k, axis=1)
    floor = np.maximum(maxima[:, -k] - margin, -3e38, dtype=np.float32)  # above the banned
    return np.divmod(np.flatnonzero(scores >= floor[:, None]), width)
