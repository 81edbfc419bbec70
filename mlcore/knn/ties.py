"""When two distances count as equal, so that what ties on paper ties here.

Arrays have the candidate neighbours along their first axis. The other axes, of any shape, are
queries, so the same lines serve one worked answer and a block of pixels.
"""

from dataclasses import dataclass

import numpy as np

TIE_RULES = {"all": "All tied points vote", "first": "Exactly k, earliest rows first"}

SMALLEST = 1e-100  # a distance below this counts as zero: its square could not be inverted
UNITS_OF_ROUNDING = 4 * np.finfo(float).eps
RELATIVE_TOLERANCE = 1e-9
NOBODY = -1  # a row that fills out short lists of candidates, too far away ever to vote


@dataclass(frozen=True)
class Tolerance:
    rounding: np.ndarray  # for each query, the error that its coordinates bring to any distance
    # The relative tolerance stops growing here, or all the points would tie for a far query.
    far: float = np.inf

    def __call__(self, distance: np.ndarray) -> np.ndarray:
        """How far another distance may be from this one and still tie with it."""
        relative = RELATIVE_TOLERANCE * np.minimum(distance, self.far)
        return relative + 4 * UNITS_OF_ROUNDING * distance + self.rounding

    def __getitem__(self, queries: np.ndarray) -> Tolerance:
        return Tolerance(self.rounding[queries], self.far)

    def reach(self, distance: np.ndarray) -> np.ndarray:
        """The greatest distance that ties with this one."""
        return distance + self(distance)


@dataclass(frozen=True)
class Candidates:
    """Training rows among which each query's voters are sure to be."""

    rows: np.ndarray
    distances: np.ndarray
    radius: np.ndarray  # the k-th smallest distance
    tolerance: Tolerance

    @classmethod
    def among(
        cls, rows: np.ndarray, distances: np.ndarray, k: int, tolerance: Tolerance
    ) -> Candidates:
        return cls(rows, distances, kth_smallest(distances, k), tolerance)

    def within_reach(self) -> np.ndarray:
        """Which are among the k nearest, or tied with the k-th."""
        return self.distances <= self.tolerance.reach(self.radius)

    def inside(self) -> np.ndarray:
        """Which are nearer than the k-th, and not tied with it."""
        return self.distances < self.radius - self.tolerance(self.radius)

    def at_zero(self) -> np.ndarray:
        return self.distances <= self.tolerance.rounding

    def nearest_of(self, chosen: np.ndarray) -> np.ndarray:
        """Which of the chosen are nearest; more than one if they tie."""
        least = np.where(chosen, self.distances, np.inf).min(axis=0)
        return chosen & (self.distances <= self.tolerance.reach(least))

    def of(self, queries: np.ndarray) -> Candidates:
        """The candidates of the queries that a mask picks."""
        rows = np.broadcast_to(self.rows, self.distances.shape)[:, queries]
        distances = self.distances[:, queries]
        return Candidates(rows, distances, self.radius[queries], self.tolerance[queries])


def kth_smallest(values: np.ndarray, k: int) -> np.ndarray:
    """The k-th smallest along the first axis, counting from 1."""
    from_top = len(values) - k + 1
    if k == 1 or from_top == 1:
        return values.min(axis=0) if k == 1 else values.max(axis=0)
    if min(k, from_top) <= 8 and values[0].size > 1000:
        if k <= from_top:
            return _last_of_best(values, k, np.minimum, np.maximum)
        return _last_of_best(values, from_top, np.maximum, np.minimum)
    few = len(values) < 300  # then sorting is the quicker
    return (np.sort(values, axis=0) if few else np.partition(values, k - 1, axis=0))[k - 1]


def _last_of_best(values: np.ndarray, count: int, better: np.ufunc, worse: np.ufunc) -> np.ndarray:
    """Insertion into a short sorted list, for all queries at once. Sorting each is slower."""
    best: list[np.ndarray] = []
    for value in values:
        if len(best) < count:
            best.append(worse(best[-1], value) if best else value.copy())
        else:
            better(best[-1], worse(best[-2], value), out=best[-1])
        for place in range(len(best) - 2, -1, -1):
            better(best[place], worse(best[place - 1], value) if place else value, out=best[place])
    return best[-1]
