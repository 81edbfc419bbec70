"""How well each k does. One neighbour search serves them all.

The table is scaled once, as it is by hand: a row is left out of the vote, not of the scaling.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from mlcore import progress
from mlcore.checks import whole_number
from mlcore.errors import InputError
from mlcore.estimator import as_target, as_values
from mlcore.knn.duplicates import stand_ins
from mlcore.knn.estimators import KNN, KNNClassifier, KNNRegressor
from mlcore.knn.ties import RELATIVE_TOLERANCE, Candidates
from mlcore.knn.vote import LAST, Election, Voting

Loss = Callable[[np.ndarray, np.ndarray], Any]  # from answers and the right ones, what to average


@dataclass(frozen=True)
class AccuracyByK:
    k: np.ndarray
    training: np.ndarray
    leave_one_out: np.ndarray
    best_k: int  # the smallest k with the best leave-one-out accuracy
    test: np.ndarray | None = None


@dataclass(frozen=True)
class ErrorCurves:
    rmse: np.ndarray
    mae: np.ndarray


@dataclass(frozen=True)
class ErrorByK:
    k: np.ndarray
    training: ErrorCurves
    leave_one_out: ErrorCurves
    best_k: int  # the smallest k with the least leave-one-out RMSE
    test: ErrorCurves | None = None


def accuracy_by_k(knn: KNNClassifier, max_k: int = 25, test: Any = None) -> AccuracyByK:
    """Accuracy for k from 1 to `max_k`, or to the number of other rows. `test` is (X, y)."""
    if test is not None:
        queries = knn.encode(test[0])
        labels = as_target(test[1], len(queries)).astype(object)
        test = queries, pd.Index(knn.classes_, dtype=object).get_indexer(labels)
    training, left_out, *tested = _mean_losses(knn, max_k, test, np.equal)
    ks = np.arange(1, len(training) + 1)
    return AccuracyByK(ks, training, left_out, int(left_out.argmax()) + 1, *tested)


def error_by_k(knn: KNNRegressor, max_k: int = 25, test: Any = None) -> ErrorByK:
    """RMSE and MAE for k from 1 to `max_k`, or to the number of other rows. `test` is (X, y)."""
    if test is not None:
        queries = knn.encode(test[0])
        test = queries, as_values(test[1], len(queries))
    losses = _mean_losses(knn, max_k, test, lambda a, b: [np.square(a - b), np.abs(a - b)])
    training, left_out, *tested = (ErrorCurves(np.sqrt(squared), size) for squared, size in losses)
    least = left_out.rmse <= left_out.rmse.min() * (1 + RELATIVE_TOLERANCE)
    return ErrorByK(
        np.arange(1, len(least) + 1), training, left_out, int(least.argmax()) + 1, *tested
    )


def leave_one_out(knn: KNN) -> np.ndarray:
    """The answer that the other rows give each training row, at the model's k."""
    vote = _EveryK(knn, min(knn.settings.k, _other_rows(knn)))
    answers = np.empty_like(knn.voting.targets)
    for rows, near in vote.around(knn.points_, np.unique(vote.twins)):
        answers[rows] = vote.answers(near, without=rows)[-1]
    return knn.decode(answers[vote.twins])


def _mean_losses(knn: KNN, max_k: int, test: Any, loss: Loss) -> list[np.ndarray]:
    """For each k: on the training rows, by leave-one-out, and on any encoded test rows."""
    vote = _EveryK(knn, min(whole_number(max_k, "max_k"), _other_rows(knn)))
    queries, right = test or (knn.points_[:0], None)
    if test and not len(queries):
        raise InputError("There are no test rows to score. Hold out at least one row.")
    share = knn.n_rows_ / (knn.n_rows_ + len(queries))
    sums: list[Any] = [0, 0, 0]
    with progress.part(0, share):
        copies, targets = np.bincount(vote.twins), knn.voting.targets
        for rows, near in vote.around(knn.points_, np.flatnonzero(copies)):
            sums[0] += loss(vote.answers(near), targets[rows]) @ copies[rows]
            sums[1] += loss(vote.answers(near, without=rows), targets[rows]) @ copies[rows]
    means = [total / knn.n_rows_ for total in sums[:2]]
    if right is None:
        return means
    with progress.part(share, 1):
        copies = np.bincount(stand_ins(queries, 1, right))
        for rows, near in vote.around(queries, np.flatnonzero(copies)):
            sums[2] += loss(vote.answers(near), right[rows]) @ copies[rows]
    return [*means, sums[2] / len(queries)]


def _other_rows(knn: KNN) -> int:
    if knn.n_rows_ == 1:
        raise InputError("Leaving one point out needs at least two points. Add another.")
    return knn.n_rows_ - 1


class _EveryK:
    """The vote at each k up to the largest: a running total, as neighbours join in."""

    def __init__(self, knn: KNN, largest: int) -> None:
        self.largest, self.own = largest, knn.voting
        self.stand_ins, self.search = knn.stand_ins(largest + 1), knn.search(largest + 1)
        self.voting: Voting = self.own.through(self.stand_ins)
        # Leaving out any identical row after the k-th leaves the same rows to vote.
        self.twins = stand_ins(knn.points_, largest + 1, self.own.targets)

    def around(
        self, rows: np.ndarray, asked: np.ndarray
    ) -> Iterator[tuple[np.ndarray, Candidates]]:
        """Batches of the asked rows, with enough candidates to spare one."""
        room = self.largest * self.voting.n_totals // 2
        found = self.search.candidates(rows[asked], self.largest + 1, room)
        return ((asked[batch], near) for batch, near in found)

    def answers(self, near: Candidates, without: np.ndarray | None = None) -> np.ndarray:
        """Shaped (k, queries). `without` is a training row for each query to leave out."""
        voting, n_queries = self.voting, len(near.radius)
        if without is not None:
            # A row is taken from the list. One of many that vote together is subtracted below.
            alone = voting.copies is None or voting.copies[self.stand_ins[without]] == 1
            gone = (near.rows == self.stand_ins[without]) & alone
            near = replace(near, distances=np.where(gone, np.inf, near.distances))
        near, joins = self._in_order(near)
        weights = voting.weights(near, joins < self.largest)
        boxes, n_boxes = joins * n_queries + np.arange(n_queries), (self.largest + 1) * n_queries
        totals = voting.tally(near.rows, boxes, weights, n_boxes)
        if without is not None and voting.copies is not None:
            own = weights * (near.rows == self.stand_ins[without])
            totals -= self.own.tally(without, boxes, own, n_boxes)
        totals = totals.reshape(len(totals), -1, n_queries)[:, :-1].cumsum(axis=1)
        if not isinstance(voting, Election):
            return np.divide(*totals)
        # Of tied classes, the one whose first voter comes first: the nearest, then the earliest.
        turns = np.full(totals[:, 0].size, LAST)
        places = voting.targets[near.rows] * n_queries + np.arange(n_queries)
        np.minimum.at(turns, places.ravel(), (joins * len(voting.targets) + near.rows).ravel())
        leaders = voting.leaders(near, totals)
        first = np.where(leaders, turns.reshape(-1, 1, n_queries), LAST).min(axis=0)
        return voting.targets[first % len(voting.targets)]

    def _in_order(self, near: Candidates) -> tuple[Candidates, np.ndarray]:
        """The candidates nearest first, and for each how many values of k are too small for it."""
        near = _reordered(near, np.argsort(near.distances, axis=0, kind="stable"))
        places = np.broadcast_to(np.arange(len(near.rows))[:, None], near.rows.shape)
        reach = near.tolerance.reach(near.distances)
        starts = places.copy()
        starts[1:] *= near.distances[1:] > reach[:-1]
        joins = np.maximum.accumulate(starts, axis=0)
        if not np.array_equal(joins, places):
            # A chain of near ties may lead further than the first of them reaches.
            while (short := np.take_along_axis(reach, joins, axis=0) < near.distances).any():
                joins += short
            if self.voting.ties == "first":
                order = np.argsort(joins * len(self.stand_ins) + near.rows, axis=0)
                near, joins = _reordered(near, order), places
        return near, np.minimum(joins, self.largest)


def _reordered(near: Candidates, order: np.ndarray) -> Candidates:
    places = order * order.shape[1] + np.arange(order.shape[1])
    return replace(near, rows=near.rows.take(places), distances=near.distances.take(places))
