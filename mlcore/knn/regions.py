"""Pictures of the classifier in which every pixel is exact."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from mlcore.knn.bounds import Bounds, sure_winner
from mlcore.knn.checks import Axes
from mlcore.knn.classifier import KNNClassifier
from mlcore.knn.paint import Answers, paint
from mlcore.knn.view import View, make_view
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
    (labels,) = paint(view, _Winner(_voting_in(view, knn)))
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
    labels, shares = paint(view, _Share(_voting_in(view, knn)))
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
    (labels,) = paint(view, question)
    return Regions(view.x.centres, view.y.centres, labels)


def _voting_in(view: View, knn: KNNClassifier) -> Voting:
    """Identical rows that the view leaves out still vote when all tied rows do."""
    thinned = len(view.rows) < len(knn.points_)
    return replace(knn.voting, copies=view.copies if thinned and knn.ties == "all" else None)


@dataclass
class _Winner:
    voting: Voting
    layers: tuple[type, ...] = (np.int32,)

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, Answers]:
        favourite, sure = sure_winner(self.voting, bounds)
        return sure, [favourite]

    def for_pixels(self, near: Candidates) -> Answers:
        return [self.voting.hold(near).winner]


@dataclass
class _Share:
    voting: Voting
    layers: tuple[type, ...] = (np.int32, float)

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, Answers]:
        totals = bounds.by_class(self.voting, np.ones(len(bounds.rows)))
        most = totals.max(axis=0)
        share = most / totals.sum(axis=0)
        settled = share == 1
        if not self.voting.power:  # the same voters throughout give the same shares
            same_voters = bounds.total(~bounds.must_vote) == 0
            settled |= same_voters & ((totals == most).sum(axis=0) == 1)
        return settled, [totals.argmax(axis=0), share]

    def for_pixels(self, near: Candidates) -> Answers:
        vote = self.voting.hold(near)
        return [vote.winner, np.take_along_axis(vote.shares, vote.winner[None], axis=0)[0]]


@dataclass
class _Nearest:
    voting: Voting
    layers: tuple[type, ...] = (np.int32,)

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, Answers]:
        return bounds.total() == 1, [bounds.total(bounds.rows)]

    def for_pixels(self, near: Candidates) -> Answers:
        return [(near.rows * self.voting.voters(near)).max(axis=0)]
