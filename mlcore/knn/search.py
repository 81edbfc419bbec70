"""Finding, for many queries at once, the rows that could vote.

Where the distance has a sketch, a k-d tree or a matrix product proposes rows, and a proposal is
taken only if it provably holds every voter. All other queries are measured against every row.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
lazy from scipy.spatial import cKDTree

from mlcore import progress
from mlcore.knn.distances import Distance
from mlcore.knn.distances.base import Sketch
from mlcore.knn.ties import NOBODY, UNITS_OF_ROUNDING, Candidates, Tolerance, kth_smallest

BATCH = 2**17  # numbers in one working array: this bounds memory, and suits the processor's cache
PRODUCT_BATCH = 2**20  # a matrix product is quick only with many queries at once
MOST_TREE_FEATURES = 10  # with more, a tree rules out little
TREE_EFFORT = 25  # distances that are measured while a tree finds one neighbour in a plane

Found = Iterator[tuple[np.ndarray, Candidates]]  # batches of query numbers, with their candidates
# Query numbers; rows, shaped (candidates, queries); and how near in the sketch no other row is.
Proposals = Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]


def batches(items: np.ndarray, numbers_each: int, size: int = BATCH) -> Iterator[np.ndarray]:
    step = max(1, size // numbers_each)
    return (items[start : start + step] for start in range(0, len(items), step))


class Search:
    """Searches the given training rows."""

    def __init__(self, distance: Distance, rows: np.ndarray) -> None:
        self.distance, self.rows = distance, np.append(rows, NOBODY)
        everyone = len(rows) == len(distance.rows)
        self.points = distance.points if everyone else distance.points.take(rows, axis=1)
        self.size = len(rows)

    def candidates(self, queries: np.ndarray, k: int, room: int = 0) -> Found:
        """The k nearest to each encoded query, with all ties. Its answer takes `room` numbers."""
        places, tolerance = self.distance.place(queries), self.distance.tolerance(queries)
        waiting = np.ones(len(queries), bool)
        for search in (self._through_sketch, self._through_all):
            for batch, near in search(places, tolerance, k, room, waiting):
                waiting[batch] = False
                yield batch, near
                progress.report(1 - np.count_nonzero(waiting) / len(waiting))

    def effort(self, queries: np.ndarray, k: int) -> float:
        """About how many distances' time it takes to answer one query like these."""
        found = self.candidates(queries, k)
        voters = sum(near.within_reach().sum() for _, near in found) / len(queries) + 1
        through_all = self.size * len(self.points) / 2 + 4 * voters
        in_tree = TREE_EFFORT * voters * 2 ** min(len(self.points) - 2, MOST_TREE_FEATURES)
        return through_all if self._sketch is None else min(in_tree, through_all)

    def _through_all(
        self, places: np.ndarray, tolerance: Tolerance, k: int, room: int, waiting: np.ndarray
    ) -> Found:
        for batch in batches(np.flatnonzero(waiting), self.size + room):
            distances = self.distance.between(self.points[:, None], places[:, batch, None])
            limit = tolerance[batch].reach(_at_least_kth(distances, k))
            chosen = _up_to(distances, limit)
            yield (
                batch,
                self._gathered(chosen, distances[range(len(batch)), chosen], k, tolerance[batch]),
            )

    def _through_sketch(
        self, places: np.ndarray, tolerance: Tolerance, k: int, room: int, waiting: np.ndarray
    ) -> Found:
        if self._sketch is None:
            return
        spots = self._sketch.place(places)
        euclidean = self._sketch.p == 2 and len(self.distance.features) > MOST_TREE_FEATURES
        propose = self._from_products if euclidean else self._from_tree
        for batch, chosen, beyond in propose(spots, k, room, waiting):
            gathered = self.points.take(chosen, axis=1)
            distances = self.distance.between(gathered, places[:, None, batch])
            near = self._gathered(chosen, distances, k, tolerance[batch])
            complete = self._sketch.least(beyond) > near.radius + 2 * near.tolerance(near.radius)
            if complete.any():
                yield batch[complete], near if complete.all() else near.of(complete)

    def _from_tree(self, spots: np.ndarray, k: int, room: int, waiting: np.ndarray) -> Proposals:
        """More and more rows, until measuring them all would be quicker."""
        assert self._sketch
        count = k + 1 if self._sketch.same_order else 2 * k + 2
        while 8 * count < self.size:
            for batch in batches(np.flatnonzero(waiting), count * (1 + spots.shape[1] // 4) + room):
                gaps, chosen = self._tree.query(spots[batch], count, p=self._sketch.p)
                yield batch, np.ascontiguousarray(chosen.T), gaps[:, -1]
            count *= 3

    def _from_products(
        self, spots: np.ndarray, k: int, room: int, waiting: np.ndarray
    ) -> Proposals:
        """|q - x|² is |q|² - 2 q·x + |x|², which is quick to compute but not precise."""
        middle, factors = self._factors
        for group in batches(np.flatnonzero(waiting), self.size, PRODUCT_BATCH):
            moved = spots[group] - middle
            own = np.square(moved).sum(axis=1)
            rest = np.column_stack([moved, np.ones(len(group))]) @ factors
            kth = np.maximum(_at_least_kth(rest, k) + own, 0)
            # A row that comes near has about the length of the query, give or take its distance.
            error = 4 * len(factors) * UNITS_OF_ROUNDING * (own + kth)
            limit = kth * (1 + 1e-6) + 4 * error
            chosen, beyond = _up_to(rest, limit - own), np.sqrt(limit - error)
            for part in batches(np.arange(len(group)), len(chosen) * len(factors) + room):
                yield group[part], chosen[:, part], beyond[part]

    def _gathered(
        self, chosen: np.ndarray, distances: np.ndarray, k: int, tolerance: Tolerance
    ) -> Candidates:
        distances = np.where(chosen == NOBODY, np.inf, distances)
        return Candidates.among(self.rows[chosen], distances, k, tolerance)

    @cached_property
    def _sketch(self) -> Sketch | None:
        return self.distance.sketch()

    @cached_property
    def _tree(self) -> cKDTree:
        assert self._sketch
        spots = self._sketch.place(self.points)
        # With many features a tree rules out little, and larger leaves waste less on trying.
        return cKDTree(spots, leafsize=8 * len(self.distance.features), balanced_tree=False)

    @cached_property
    def _factors(self) -> tuple[np.ndarray, np.ndarray]:
        """A middle point, and from there each row's -2x and |x|²."""
        assert self._sketch
        spots = self._sketch.place(self.points)
        middle = np.median(spots[:: self.size // 100 + 1], axis=0)
        factors = np.empty((len(middle) + 1, self.size))
        moved = np.subtract(spots.T, middle[:, None], out=factors[:-1])
        factors[-1] = np.einsum("fr,fr->r", moved, moved)
        moved *= -2
        return middle, factors


def _at_least_kth(values: np.ndarray, k: int) -> np.ndarray:
    """In each line, the k-th smallest value or a little more: that of the least of some groups."""
    groups = min(values.shape[1], max(4 * k, 256))
    whole = values[:, : values.shape[1] // groups * groups]
    return kth_smallest(whole.reshape(len(values), -1, groups).min(axis=1).T.astype(float), k)


def _up_to(values: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """Where each line is within its limit, shaped (places, lines) and filled out with NOBODY."""
    lines, places = np.divmod(np.flatnonzero(values <= limits[:, None]), values.shape[1])
    counts = np.bincount(lines, minlength=len(values))
    chosen = np.full((len(values), counts.max()), NOBODY)
    chosen[np.arange(counts.max()) < counts[:, None]] = places
    return np.ascontiguousarray(chosen.T)
