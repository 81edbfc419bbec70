"""Who votes, what each vote counts, and what comes of it: a class, or a mean.

Arrays are shaped as in `Candidates`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from mlcore.knn.ties import RELATIVE_TOLERANCE, Candidates, kth_smallest
from mlcore.knn.weights import Weighting

# However coarse the coordinates, totals that differ by more than this fraction never tie.
WIDEST_TIE = 1e-4
FEW_CLASSES = 4  # up to here, one pass for each class is quicker than sorting votes into boxes
LAST = np.iinfo(np.intp).max


@dataclass(frozen=True, kw_only=True)
class Voting(ABC):
    """The rules of the vote, and what every training row votes for."""

    k: int
    weighting: Weighting
    bandwidth: float
    ties: str
    targets: np.ndarray
    copies: np.ndarray | None = None  # how many identical rows each stands for, if not one

    @property
    @abstractmethod
    def n_totals(self) -> int: ...

    @abstractmethod
    def tally(self, rows: np.ndarray, boxes: np.ndarray, weights: np.ndarray, n: int) -> np.ndarray:
        """The totals of `n` ballot boxes, given the weight that each row puts in a box."""

    @abstractmethod
    def answer(self, near: Candidates) -> np.ndarray: ...

    def voters(self, near: Candidates) -> np.ndarray:
        """The k nearest, with all that tie with the k-th, or only the earliest of those."""
        voters = near.within_reach()
        if self.ties == "first":
            crowded = voters.sum(axis=0) > self.k
            among = near.of(crowded)
            turn = np.where(among.inside(), -1, np.where(voters[:, crowded], among.rows, LAST))
            voters[:, crowded] = turn <= kth_smallest(turn, self.k)
        return voters

    def weights(self, near: Candidates, voters: np.ndarray) -> np.ndarray:
        """What each candidate's vote counts."""
        if self.weighting.equal:
            return voters
        distances, nearest = near.distances, near.distances.min(axis=0)
        if not self.weighting.infinite_at_zero:
            # Far out on a bell curve, rounding alone would part the weights of tied points.
            distances = np.where(distances <= near.tolerance.reach(nearest), nearest, distances)
        weights = self.weight_at(distances, nearest) * voters
        if (nearest <= near.tolerance.rounding).any():
            matches = self.exact_matches(near, voters)
            return np.where(matches.any(axis=0), matches, weights)
        return weights

    def exact_matches(self, near: Candidates, voters: np.ndarray) -> np.ndarray:
        """The voters that take the whole vote, since their weight would be infinite."""
        return near.at_zero() & voters & self.weighting.infinite_at_zero

    def weight_at(self, distances: np.ndarray, nearest: Any) -> np.ndarray:
        return self.weighting.weigh(distances, self.bandwidth, nearest)

    def through(self, stand_ins: np.ndarray) -> Self:
        """The same vote, cast by the rows that stand for others. Those vote only in a tie."""
        copies = np.bincount(stand_ins, minlength=len(stand_ins))
        return replace(self, copies=copies) if self.ties == "all" and not copies.all() else self

    def _with_copies(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return weights if self.copies is None else weights * self.copies.take(rows)


@dataclass(frozen=True)
class Vote:
    """How an election went. Classes are positions in `classes_`."""

    totals: np.ndarray  # classes along the first axis
    leaders: np.ndarray  # which classes have the highest total
    winner: np.ndarray

    @property
    def shares(self) -> np.ndarray:
        return self.totals / self.totals.sum(axis=0)


@dataclass(frozen=True, kw_only=True)
class Election(Voting):
    """The targets are classes, and the one with the highest total wins."""

    n_classes: int

    @property
    def n_totals(self) -> int:
        return self.n_classes

    def tally(self, rows: np.ndarray, boxes: np.ndarray, weights: np.ndarray, n: int) -> np.ndarray:
        places, weights = self.targets.take(rows) * n + boxes, self._with_copies(rows, weights)
        return np.bincount(places.ravel(), weights.ravel(), self.n_classes * n).reshape(-1, n)

    def totals(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Each class's total at each query, along the first axis."""
        if self.n_classes > FEW_CLASSES:
            queries = np.arange(weights[0].size).reshape(weights.shape[1:])
            return self.tally(rows, queries, weights, queries.size).reshape(-1, *queries.shape)
        weights, classes = self._with_copies(rows, weights), self.targets.take(rows)
        return np.array([_sum(weights, classes == code) for code in range(self.n_classes)], float)

    def answer(self, near: Candidates) -> np.ndarray:
        return self.count_votes(near).winner

    def count_votes(self, near: Candidates) -> Vote:
        """Of tied classes, the one with the nearest point wins, and then the earliest row."""
        voters = self.voters(near)
        totals = self.totals(near.rows, self.weights(near, voters))
        leaders = self.leaders(near, totals)
        winner = np.einsum("c,c...->...", np.arange(self.n_classes), leaders)  # if there is one
        tied = leaders.sum(axis=0, dtype=np.int32) > 1
        if tied.any():
            among = near.of(tied)
            leading = np.take_along_axis(leaders[:, tied], self.targets[among.rows], axis=0)
            nearest = among.nearest_of(voters[:, tied] & leading)
            winner[tied] = self.targets[np.where(nearest, among.rows, LAST).min(axis=0)]
        return Vote(totals, leaders, winner)

    def leaders(self, near: Candidates, totals: np.ndarray) -> np.ndarray:
        """Which classes tie for the highest total. A weight is only as sure as its distance."""
        if self.weighting.equal:
            return totals == totals.max(axis=0)
        nearest = near.distances.min(axis=0)
        kept = self.weight_at(near.tolerance.reach(nearest), nearest)
        kept = np.clip(kept / self.weight_at(nearest, nearest), 1 - WIDEST_TIE, 1)
        kept[nearest <= near.tolerance.rounding] = 1
        return totals >= totals.max(axis=0) * np.minimum(kept, 1 - RELATIVE_TOLERANCE)


@dataclass(frozen=True, kw_only=True)
class Averaging(Voting):
    """The targets are numbers, and the answer is their weighted mean."""

    @property
    def n_totals(self) -> int:
        return 2

    def tally(self, rows: np.ndarray, boxes: np.ndarray, weights: np.ndarray, n: int) -> np.ndarray:
        """The sum of weight times target, and the sum of the weights."""
        weights = self._with_copies(rows, weights)
        boxes = np.broadcast_to(boxes, weights.shape).ravel()
        parts = weights * self.targets.take(rows), weights
        return np.array([np.bincount(boxes, part.ravel(), n) for part in parts])

    def answer(self, near: Candidates) -> np.ndarray:
        return self.mean(near.rows, self.weights(near, self.voters(near)))

    def mean(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        weights = self._with_copies(rows, weights)
        return _sum(weights, self.targets.take(rows)) / weights.sum(axis=0)

    def through(self, stand_ins: np.ndarray) -> Self:
        """A row that stands for others votes for their mean."""
        shared = super().through(stand_ins)
        if shared.copies is None:
            return self
        sums = np.bincount(stand_ins, self.targets, len(stand_ins))
        return replace(shared, targets=sums / np.maximum(shared.copies, 1))


def _sum(weights: np.ndarray, factors: np.ndarray) -> np.ndarray:
    """Of weight times factor, over the candidates."""
    if weights.dtype == factors.dtype == bool:
        return (
            (weights & factors).view(np.uint8).sum(axis=0, dtype=np.min_scalar_type(len(weights)))
        )
    return np.einsum("c...,c...->...", weights, factors.astype(float))
