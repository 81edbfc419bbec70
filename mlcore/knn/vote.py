"""Who votes, what each vote counts, and who wins.

Every array here has the candidate neighbours along its first axis. The other axes, of any
shape, are queries, so the same lines serve one worked answer and a block of pixels.
"""

from dataclasses import dataclass

import numpy as np

from mlcore.knn.distance import SMALLEST, kth_smallest, tolerance

WEIGHT_POWERS = {"uniform": 0, "distance": 1, "distance_squared": 2}
TIE_RULES = ("all", "first")
# However coarse the coordinates, totals that differ by more than this fraction never tie.
WIDEST_TIE = 1e-4
NO_ROW = np.iinfo(np.intp).max


@dataclass(frozen=True)
class Candidates:
    """Training rows among which each query's voters are sure to be."""

    rows: np.ndarray
    distances: np.ndarray
    radius: np.ndarray  # the k-th smallest distance
    rounding: np.ndarray  # see Scaling.rounding

    def within_reach(self) -> np.ndarray:
        """Which are among the k nearest, or tied with the k-th."""
        return self.distances <= self.radius + tolerance(self.radius, self.rounding)

    def inside(self) -> np.ndarray:
        """Which are nearer than the k-th, and not tied with it."""
        return self.distances < self.radius - tolerance(self.radius, self.rounding)

    def at_zero(self) -> np.ndarray:
        return self.distances <= self.rounding

    def of(self, queries: np.ndarray) -> "Candidates":
        """The candidates of the queries that a mask picks."""
        rows = np.broadcast_to(self.rows, self.distances.shape)[:, queries]
        distances = self.distances[:, queries]
        return Candidates(rows, distances, self.radius[queries], self.rounding[queries])


@dataclass(frozen=True)
class Vote:
    """How a vote went. Classes are positions in `classes_`."""

    voters: np.ndarray
    weights: np.ndarray
    totals: np.ndarray  # classes along the first axis
    leaders: np.ndarray  # which classes have the highest total
    winner: np.ndarray

    @property
    def shares(self) -> np.ndarray:
        return self.totals / self.totals.sum(axis=0)


@dataclass(frozen=True)
class Voting:
    """The rules of the vote, and the class of every training row."""

    k: int
    power: int  # a vote counts 1 / distance ** power
    ties: str
    codes: np.ndarray
    n_classes: int
    copies: np.ndarray | None = None  # how many identical rows each stands for, if not one

    def hold(self, near: Candidates) -> Vote:
        voters = self.voters(near)
        weights = self.weights(near, voters)
        queries = np.arange(near.radius.size).reshape(near.radius.shape)
        totals = self.tally(near.rows, queries, weights, queries.size).reshape(-1, *queries.shape)
        leaders = totals >= totals.max(axis=0) * (1 - self.doubt(near))
        winner = leaders.argmax(axis=0)
        tied = leaders.sum(axis=0) > 1
        if tied.any():
            among = near.of(tied)
            leading = np.take_along_axis(leaders[:, tied], self.codes[among.rows], axis=0)
            nearest = nearest_of(among, voters[:, tied] & leading)
            winner[tied] = self.codes[np.where(nearest, among.rows, NO_ROW).min(axis=0)]
        return Vote(voters, weights, totals, leaders, winner)

    def voters(self, near: Candidates) -> np.ndarray:
        """The k nearest, with all that tie with the k-th, or only the earliest of those."""
        voters = near.within_reach()
        if self.ties == "first":
            crowded = voters.sum(axis=0) > self.k
            among = near.of(crowded)
            turn = np.where(among.inside(), -1, np.where(voters[:, crowded], among.rows, NO_ROW))
            voters[:, crowded] = turn <= kth_smallest(turn, self.k)
        return voters

    def weights(self, near: Candidates, voters: np.ndarray) -> np.ndarray:
        """What each candidate's vote counts. Voters at distance zero take a weighted vote whole."""
        if not self.power:
            return voters
        weights = self.weight_at(near.distances) * voters
        matches = near.at_zero() & voters
        if matches.any():
            return np.where(matches.any(axis=0), matches, weights)
        return weights

    def weight_at(self, distances: np.ndarray) -> np.ndarray:
        return (1 / np.maximum(distances, SMALLEST)) ** self.power

    def tally(
        self, rows: np.ndarray, queries: np.ndarray, weights: np.ndarray, n_queries: int
    ) -> np.ndarray:
        """Each class's total at each query, from the weight that each row has at a query."""
        if self.copies is not None:
            weights = weights * self.copies.take(rows)
        boxes = self.codes.take(rows) * n_queries + queries
        totals = np.bincount(boxes.ravel(), weights.ravel(), self.n_classes * n_queries)
        return totals.reshape(self.n_classes, n_queries)

    def doubt(self, near: Candidates) -> np.ndarray | float:
        """The fraction by which totals can differ and tie: a weight is as sure as its distance."""
        if not self.power:
            return 0.0
        nearest = np.maximum(near.distances.min(axis=0), near.rounding)
        doubt = np.minimum(self.power * tolerance(nearest, near.rounding) / nearest, WIDEST_TIE)
        return np.where(nearest > near.rounding, doubt, 0.0)


def nearest_of(near: Candidates, chosen: np.ndarray) -> np.ndarray:
    """Which of the chosen candidates are nearest; more than one if they tie."""
    least = np.where(chosen, near.distances, np.inf).min(axis=0)
    return chosen & (near.distances <= least + tolerance(least, near.rounding))
