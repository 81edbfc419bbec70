"""The pictures: who wins, by how much, which point is nearest, and what number is predicted.

Each takes the ranges across and up, a `size` in pixels, the features on the `axes`, and the point
`through` which the plane passes if there are more. With `quick`, a picture that would cost many
times the usual is drawn in blocks, each with the answer at its middle.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlcore.knn.estimators import KNN, KNNClassifier, KNNRegressor
from mlcore.knn.regions.bounds import Bounds, sure_winner
from mlcore.knn.regions.paint import Layers, paint
from mlcore.knn.regions.pixels import Axes, lay_pixels
from mlcore.knn.ties import Candidates
from mlcore.knn.vote import Averaging, Election, Voting

Range = tuple[float, float]
Size = tuple[int, int]


@dataclass(frozen=True)
class Raster:
    """Its arrays hold at `[row, column]` the answer at `(xs[column], ys[row])`."""

    xs: np.ndarray
    ys: np.ndarray
    block: int = field(default=1, kw_only=True)  # the side of a block in pixels; 1 if exact


@dataclass(frozen=True)
class Regions(Raster):
    labels: np.ndarray


@dataclass(frozen=True)
class VoteShares(Regions):
    shares: np.ndarray


@dataclass(frozen=True)
class Surface(Raster):
    values: np.ndarray


def decision_regions(
    knn: KNNClassifier,
    x_range: Range,
    y_range: Range,
    size: Size = (512, 512),
    axes: Axes = (0, 1),
    through: Any = None,
    quick: bool = False,
) -> Regions:
    """What `predict` says at each pixel's centre, as a position in `classes_`."""
    return _draw(Regions, _Winner, knn, quick, x_range, y_range, size, axes, through)


def vote_shares(
    knn: KNNClassifier,
    x_range: Range,
    y_range: Range,
    size: Size = (512, 512),
    axes: Axes = (0, 1),
    through: Any = None,
    quick: bool = False,
) -> VoteShares:
    """The decision regions, with the winner's share of the vote at each pixel."""
    return _draw(VoteShares, _Share, knn, quick, x_range, y_range, size, axes, through)


def nearest_cells(
    knn: KNN,
    x_range: Range,
    y_range: Range,
    size: Size = (512, 512),
    axes: Axes = (0, 1),
    through: Any = None,
    quick: bool = False,
) -> Regions:
    """The Voronoi cells: the row of the point nearest each pixel, the earliest if several tie."""
    nearest = knn.but(k=1, ties="first")
    return _draw(Regions, _Nearest, nearest, quick, x_range, y_range, size, axes, through)


def regression_surface(
    knn: KNNRegressor,
    x_range: Range,
    y_range: Range,
    size: Size = (512, 512),
    axes: Axes = (0, 1),
    through: Any = None,
    quick: bool = False,
) -> Surface:
    """What `predict` says at each pixel's centre. With one axis, each line is the fitted curve."""
    return _draw(Surface, _Mean, knn, quick, x_range, y_range, size, axes, through)


def _draw(picture: type, question: type, knn: KNN, quick: bool, *where: Any) -> Any:
    pixels, k = lay_pixels(knn, *where), knn.voting.k
    voting = knn.voting.through(knn.stand_ins(k))
    layers, block = paint(pixels, knn.search(k), question(voting), quick)
    return picture(pixels.xs, pixels.ys, *layers, block=block)


@dataclass
class _Winner:
    voting: Election
    layers: tuple[type, ...] = (np.int32,)

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, Layers]:
        favourite, sure = sure_winner(self.voting, bounds)
        return sure, [favourite]

    def for_pixels(self, near: Candidates) -> Layers:
        return [self.voting.answer(near)]


@dataclass
class _Share:
    voting: Election
    layers: tuple[type, ...] = (np.int32, float)

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, Layers]:
        totals = self.voting.totals(bounds.rows, bounds.may_vote)
        most = totals.max(axis=0)
        share = most / totals.sum(axis=0)
        one_winner = (totals == most).sum(axis=0) == 1
        return (share == 1) | (_same_vote(bounds) & one_winner), [totals.argmax(axis=0), share]

    def for_pixels(self, near: Candidates) -> Layers:
        vote = self.voting.count_votes(near)
        return [vote.winner, np.take_along_axis(vote.shares, vote.winner[None], axis=0)[0]]


@dataclass
class _Nearest:
    voting: Voting
    layers: tuple[type, ...] = (np.int32,)

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, Layers]:
        return bounds.counts == 1, [bounds.kept[bounds.starts]]

    def for_pixels(self, near: Candidates) -> Layers:
        return [(near.rows * self.voting.voters(near)).max(axis=0)]


@dataclass
class _Mean:
    voting: Averaging
    layers: tuple[type, ...] = (float,)

    def for_tiles(self, bounds: Bounds) -> tuple[np.ndarray, Layers]:
        means = self.voting.mean(bounds.rows, bounds.may_vote)
        return _same_vote(bounds) | (bounds.counts == 1), [means]

    def for_pixels(self, near: Candidates) -> Layers:
        return [self.voting.answer(near)]


def _same_vote(bounds: Bounds) -> np.ndarray:
    """Where only k rows may vote, they all do. If they count equally, nothing changes."""
    return (bounds.counts == bounds.voting.k) & bounds.voting.weighting.equal
