"""Training and leave-one-out accuracy. One neighbour search serves every k.

The table is scaled once, as it is by hand: a row is left out of the vote, not of the scaling.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mlcore.errors import InputError
from mlcore.knn.checks import as_count
from mlcore.knn.classifier import KNNClassifier
from mlcore.knn.vote import Candidates, Voting


@dataclass(frozen=True)
class AccuracyByK:
    k: np.ndarray
    training: np.ndarray
    leave_one_out: np.ndarray
    best_k: int  # the smallest k with the best leave-one-out accuracy


def accuracy_by_k(knn: KNNClassifier, max_k: int = 25) -> AccuracyByK:
    """Both accuracies for k from 1 to `max_k`, or to the number of other rows if that is less."""
    ks = np.arange(1, min(as_count(max_k, "max_k"), _other_rows(knn)) + 1)
    right = np.zeros((2, len(ks)))
    for rows, everyone, others in _neighbours_of_rows(knn, len(ks)):
        for score, near in zip(right, (everyone, others), strict=True):
            score += [
                (_winners(knn.voting, near, k) == knn.codes_[rows]).sum() for k in ks.tolist()
            ]
    training, left_out = right / len(knn.points_)
    return AccuracyByK(ks, training, left_out, int(ks[left_out.argmax()]))


def leave_one_out(knn: KNNClassifier) -> np.ndarray:
    """The class that the other rows give each training row, at the model's k."""
    k = min(knn.k, _other_rows(knn))
    winners = np.empty(len(knn.points_), dtype=int)
    for rows, _, others in _neighbours_of_rows(knn, k):
        winners[rows] = _winners(knn.voting, others, k)
    return knn.classes_[winners]


def _other_rows(knn: KNNClassifier) -> int:
    others = len(knn.voting.codes) - 1
    if not others:
        raise InputError("Leaving one point out needs at least two points. Add another.")
    return others


def _neighbours_of_rows(
    knn: KNNClassifier, k: int
) -> Iterator[tuple[np.ndarray, Candidates, Candidates]]:
    """Batches of rows with their candidates, nearest first: with the row itself, and without."""
    for batch, near in knn.candidates(knn.points_, k + 1):
        # The row itself goes first, ahead of any duplicates of it.
        order = np.argsort(np.where(near.rows == batch, -1, near.distances), axis=0)
        rows = np.take_along_axis(near.rows, order, axis=0)
        distances = np.take_along_axis(near.distances, order, axis=0)
        everyone = replace(near, rows=rows, distances=distances)
        yield batch, everyone, replace(near, rows=rows[1:], distances=distances[1:])


def _winners(voting: Voting, ranked: Candidates, k: int) -> np.ndarray:
    near = replace(ranked, radius=ranked.distances[k - 1])
    count = near.within_reach().any(axis=1).sum()
    near = replace(near, rows=near.rows[:count], distances=near.distances[:count])
    return replace(voting, k=k).hold(near).winner
