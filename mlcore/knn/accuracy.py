"""Training and leave-one-out accuracy. One neighbour search serves every k.

The table is scaled once, as it is by hand: a row is left out of the vote, not of the scaling.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mlcore.errors import InputError
from mlcore.knn.checks import as_count
from mlcore.knn.classifier import KNNClassifier
from mlcore.knn.duplicates import stand_ins
from mlcore.knn.vote import Candidates, Voting


@dataclass(frozen=True)
class AccuracyByK:
    k: np.ndarray
    training: np.ndarray
    leave_one_out: np.ndarray
    best_k: int  # the smallest k with the best leave-one-out accuracy


def accuracy_by_k(knn: KNNClassifier, max_k: int = 25) -> AccuracyByK:
    """Both accuracies for k from 1 to `max_k`, or to the number of other rows if that is less."""
    ks = range(1, min(as_count(max_k, "max_k"), _other_rows(knn)) + 1)
    copies = np.bincount(_same_answers(knn, ks[-1]))
    right = np.zeros((2, len(ks)))
    for rows, everyone, others in _neighbours_of(np.flatnonzero(copies), knn, ks[-1]):
        for score, near in zip(right, (everyone, others), strict=True):
            score += (_winners(knn.voting, near, ks) == knn.codes_[rows]) @ copies[rows]
    training, left_out = right / len(knn.points_)
    return AccuracyByK(np.array(ks), training, left_out, ks[left_out.argmax()])


def leave_one_out(knn: KNNClassifier) -> np.ndarray:
    """The class that the other rows give each training row, at the model's k."""
    k = min(knn.k, _other_rows(knn))
    same_as = _same_answers(knn, k)
    winners = np.empty(len(same_as), dtype=int)
    for rows, _, others in _neighbours_of(np.unique(same_as), knn, k):
        (winners[rows],) = _winners(knn.voting, others, range(k, k + 1))
    return knn.classes_[winners[same_as]]


def _same_answers(knn: KNNClassifier, k: int) -> np.ndarray:
    """Leaving out any identical row after the k-th leaves the same rows to vote."""
    return stand_ins(knn.points_, knn.codes_, k + 1)


def _other_rows(knn: KNNClassifier) -> int:
    others = len(knn.voting.codes) - 1
    if not others:
        raise InputError("Leaving one point out needs at least two points. Add another.")
    return others


def _neighbours_of(
    asked: np.ndarray, knn: KNNClassifier, k: int
) -> Iterator[tuple[np.ndarray, Candidates, Candidates]]:
    """Batches of rows with their candidates, nearest first: with the row itself, and without."""
    for batch, near in knn.candidates(knn.points_[asked], k + 1):
        # The row itself goes first, ahead of any duplicates of it.
        order = np.argsort(np.where(near.rows == asked[batch], -1, near.distances), axis=0)
        rows = np.take_along_axis(near.rows, order, axis=0)
        distances = np.take_along_axis(near.distances, order, axis=0)
        everyone = replace(near, rows=rows, distances=distances)
        yield asked[batch], everyone, replace(near, rows=rows[1:], distances=distances[1:])


def _winners(voting: Voting, ranked: Candidates, ks: range) -> np.ndarray:
    """Each query's winner at each k, from candidates that come nearest first."""
    winners: list[np.ndarray] = []
    for k in ks:
        radius = ranked.distances[k - 1]
        if winners and voting.ties == "all" and np.array_equal(radius, ranked.distances[k - 2]):
            winners.append(winners[-1])  # the k-th nearest voted already, by a tie
            continue
        count = replace(ranked, radius=radius).within_reach().any(axis=1).sum()
        near = Candidates(ranked.rows[:count], ranked.distances[:count], radius, ranked.rounding)
        winners.append(replace(voting, k=k).hold(near).winner)
    return np.array(winners)
