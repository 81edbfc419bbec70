"""Finding, for many queries at once, the rows that could vote."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.spatial import cKDTree

from mlcore.knn.distance import kth_smallest, minkowski, tolerance
from mlcore.knn.vote import Candidates

BATCH = 2**17  # numbers in one working array: this bounds memory, and suits the processor's cache


def batches(items: np.ndarray, numbers_each: int) -> Iterator[np.ndarray]:
    step = max(1, BATCH // numbers_each)
    return (items[start : start + step] for start in range(0, len(items), step))


class Search:
    """A k-d tree proposes rows; their distances are then measured by `minkowski`."""

    def __init__(self, points: np.ndarray, p: float) -> None:
        self.points = points
        self.p = p
        # The tree is quick, and safe from overflow, only for these three, so it takes the closest.
        self.tree_p = min((1, 2, math.inf), key=lambda other: abs(1 / other - 1 / p))
        # No true distance is less than this fraction of the tree's.
        self.least_ratio = min(1, points.shape[1] ** (1 / p - 1 / self.tree_p))

    @cached_property
    def tree(self) -> cKDTree:
        # With many features a tree rules out little, and larger leaves waste less on trying.
        return cKDTree(self.points, leafsize=8 * self.points.shape[1])

    def candidates(
        self, queries: np.ndarray, rounding: np.ndarray, k: int, n_classes: int
    ) -> Iterator[tuple[np.ndarray, Candidates]]:
        """Batches of query numbers with their candidates, widened until no tie is missed."""
        waiting = np.arange(len(queries))
        count = k + 1 if self.p == self.tree_p else 2 * k + 2
        while len(waiting):
            unfinished = []
            for batch in batches(waiting, self._width(count) + n_classes):
                rows, beyond = self._propose(queries[batch], count)
                distances = self._measure(rows, queries[batch])
                near = Candidates(rows, distances, kth_smallest(distances, k), rounding[batch])
                complete = beyond > near.radius + 2 * tolerance(near.radius, near.rounding)
                if complete.any():
                    yield batch[complete], near if complete.all() else near.of(complete)
                unfinished.append(batch[~complete])
            waiting, count = np.concatenate(unfinished), 3 * count

    def _width(self, count: int) -> int:
        """Measuring every row is quicker than asking the tree for a good part of them."""
        return count if 8 * count < len(self.points) else len(self.points)

    def _propose(self, queries: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Rows near each query, and a distance that no other row is nearer than."""
        if self._width(count) == len(self.points):
            return np.arange(len(self.points))[:, None], np.full(len(queries), np.inf)
        distances, rows = self.tree.query(queries, count, p=self.tree_p)
        return np.ascontiguousarray(rows.T), distances[:, -1] * self.least_ratio

    def _measure(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        features = zip(self.points.T, queries.T, strict=True)
        return minkowski((column[rows] - query for column, query in features), self.p)
