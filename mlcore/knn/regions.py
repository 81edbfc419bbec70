"""Pictures of the classifier in which every pixel is exact."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from mlcore.knn.bounds import Bounds, sure_winner
from mlcore.knn.checks import Axes
from mlcore.knn.classifier import KNNClassifier
from mlcore.knn.tiles import paint
from mlcore.knn.view import make_view
from mlcore.knn.vote import Candidates, Voting

Range = tuple[float, float]
Size = tuple[int, int]


@dataclass(frozen=True)
class Regions:
    """`labels[row, column]` is the answer at `(xs[column], ys[row])`."""

    xs: np.ndarray
    ys: np.ndarray
    labels: np.ndarray


@dataclass(frozen=True)
class VoteShares(Regions):
    shares: np.ndarray


def decision_regions(
    knn: KNNClassifier,
    x_range: Range,
    y_range: Range,
    size: Size = (512, 512),
    axes: Axes = (0, 1),
    through: ArrayLike | None = None,
) -> Regions:
    """What `predict` says at each pixel's centre, as a position in `classes_`."""
    view = make_view(knn, x_range, y_range, size, axes, through)
    (labels,) = paint(view, _Winner(knn.voting), np.arange(len(knn.points_)), [np.int32])
    return Regions(view.x.centres, view.y.centres, labels)


def vote_shares(
    knn: KNNClassifier,
    x_range: Range,
    y_range: Range,
    size: Size = (512, 512),
    axes: Axes = (0, 1),
    through: ArrayLike | None = None,
) -> VoteShares:
    """The decision regions, with the winner's share of the vote at each pixel."""
    view = make_view(knn, x_range, y_range, size, axes, through)
    labels, shares = paint(view, _Share(knn.voting), np.arange(len(knn.points_)), [np.int32, float])
    return VoteShares(view.x.centres, view.y.centres, labels, shares)


def nearest_cells(
    knn: KNNClassifier,
    x_range: Range,
    y_range: Range,
    size: Size = (512, 512),
    axes: Axes = (0, 1),
    through: ArrayLike | None = None,
) -> Regions:
    """The Voronoi cells: the row of the point nearest each pixel, the earliest if several tie."""
    view = make_view(knn, x_range, y_range, size, axes, through)
    question = _Nearest(replace(knn.voting, k=1, ties="first"))
    (labels,) = paint(view, question, np.arange(len(knn.points_)), [np.int32])
    return Regions(view.x.centres, view.y.centres, labels)


@dataclass(frozen=True)
class _Winner:
    voting: Voting

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, list[np.ndarray]]:
        favourite, sure = sure_winner(self.voting, bounds)
        return sure, [favourite]

    def for_pixels(self, near: Candidates) -> list[np.ndarray]:
        return [self.voting.hold(near).winner]


@dataclass(frozen=True)
class _Share:
    voting: Voting

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, list[np.ndarray]]:
        totals = self.voting.tally(bounds.rows, bounds.may_vote)
        most = totals.max(axis=0)
        share = most / totals.sum(axis=0)
        settled = share == 1
        if not self.voting.power:  # the same voters throughout give the same shares
            same_voters = (bounds.may_vote == bounds.must_vote).all(axis=0)
            settled |= same_voters & ((totals == most).sum(axis=0) == 1)
        return settled, [totals.argmax(axis=0), share]

    def for_pixels(self, near: Candidates) -> list[np.ndarray]:
        vote = self.voting.hold(near)
        return [vote.winner, np.take_along_axis(vote.shares, vote.winner[None], axis=0)[0]]


@dataclass(frozen=True)
class _Nearest:
    voting: Voting

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, list[np.ndarray]]:
        return bounds.may_vote.sum(axis=0) == 1, [(bounds.rows * bounds.may_vote).max(axis=0)]

    def for_pixels(self, near: Candidates) -> list[np.ndarray]:
        return [(near.rows * self.voting.voters(near)).max(axis=0)]
