"""What the four corners of a tile tell about the vote everywhere inside it.

Take k points near the tile, the *favourites*. A point that loses to all of them at every corner
never votes in the tile, and a favourite that beats all the other points at every corner always
does.

Arrays are shaped (candidates, tiles), with the corners in front if they differ by corner.
"""

from dataclasses import dataclass

import numpy as np

from mlcore.knn.regions.slices import CLEAR_MARGIN, Slice
from mlcore.knn.regions.tiles import Tiles
from mlcore.knn.ties import kth_smallest
from mlcore.knn.vote import WIDEST_TIE, Election, Voting

# With this many candidates for each seat, a closer look at a mixed tile seldom settles it.
CROWDED = 2
# Unlike infinity, these can be multiplied by zero.
ABOVE_EVERY_KEY, ABOVE_EVERY_WEIGHT = 1e307, 1e250


@dataclass(frozen=True)
class WeightBounds:
    lightest: np.ndarray | float  # the least and the most that each candidate's vote can count
    heaviest: np.ndarray
    lightest_voter: np.ndarray | float  # for each tile, the least that any vote can count


class Bounds:
    """Which rows may vote somewhere in each tile."""

    def __init__(self, plane: Slice, voting: Voting, tiles: Tiles) -> None:
        self.plane, self.voting = plane, voting
        self.xs, self.ys = xs, ys = tiles.pixels(plane, [0, tiles.width - 1], [0, tiles.height - 1])
        # NumPy is quickest when the longer axis is the last in memory.
        if tiles.counts.max() > len(tiles):
            self.rows = (rows := tiles.candidates(along=1)).T
            keys = plane.keys(rows, xs[..., None], ys[:, None, :, None]).swapaxes(2, 3)
        else:
            self.rows = tiles.candidates(along=0)
            keys = plane.keys(self.rows, xs[:, None], ys[:, None, None])
        self._keys = keys.reshape(4, *self.rows.shape)
        # Any k or more would be right. Near ones rule out more.
        self._furthest = self._keys.max(axis=0)
        self._favourites = self._furthest <= kth_smallest(self._furthest, voting.k)
        last_favourite = (self._keys * self._favourites.astype(float)).max(axis=1)
        self._radius = last_favourite.max(axis=0)
        self._margin = plane.margin(self._radius, xs, ys)
        self.may_vote = (self._keys <= (last_favourite + self._margin)[:, None]).any(axis=0)
        self.counts = _count(self.may_vote)
        self.starts = self.counts.cumsum() - self.counts
        self.kept = self.rows.T.take(np.flatnonzero(self.may_vote.T))  # tile after tile

    def must_vote(self) -> np.ndarray:
        """Everywhere in the tile."""
        first_other = (self._keys + self._favourites * ABOVE_EVERY_KEY).min(axis=1)
        beats_all = (self._keys < (first_other - self._margin)[:, None]).all(axis=0)
        return beats_all & (_count(self._favourites) == self.voting.k)

    def weights(self) -> WeightBounds:
        plane, voting, xs, ys = self.plane, self.voting, self.xs, self.ys
        if voting.weighting.equal:
            return WeightBounds(1.0, self.may_vote, 1.0)
        tolerance = plane.tile_tolerance(xs, ys)
        radius = plane.furthest(self._radius, xs, ys)
        slack = CLEAR_MARGIN * tolerance(radius)
        nearest = np.maximum(plane.nearest(self.rows, xs, ys) - slack, 0)
        least = nearest.min(axis=0)
        heaviest = voting.weight_at(nearest, least) * self.may_vote
        if voting.weighting.infinite_at_zero:
            heaviest[:, least <= 2 * tolerance.rounding] = ABOVE_EVERY_WEIGHT
        return WeightBounds(
            voting.weight_at(plane.furthest(self._furthest, xs, ys) + slack, least),
            heaviest,
            voting.weight_at(radius + slack, least),
        )


def sure_winner(election: Election, bounds: Bounds) -> tuple[np.ndarray, np.ndarray]:
    """Each tile's likeliest class, and whether its worst total beats every rival's best."""
    classes = election.targets.take(bounds.kept)
    lowest = np.minimum.reduceat(classes, bounds.starts)
    unanimous = lowest == np.maximum.reduceat(classes, bounds.starts)
    if bounds.counts.mean() > CROWDED * election.k:
        return lowest, unanimous
    weights, must_vote = bounds.weights(), bounds.must_vote()
    best = election.totals(bounds.rows, weights.heaviest)
    leader = best.argmax(axis=0)
    best[leader, np.arange(len(leader))] = 0
    own = election.targets.take(bounds.rows) == leader
    # At least k points vote, so the leader also has every seat that the rivals cannot fill.
    seats = np.maximum(election.k - _count(must_vote | (bounds.may_vote & ~own)), 0)
    worst = ((must_vote & own) * weights.lightest).sum(axis=0) + seats * weights.lightest_voter
    sure = worst * (1 - 2 * WIDEST_TIE) > best.max(axis=0)
    return np.where(unanimous, lowest, leader), sure | unanimous


def _count(chosen: np.ndarray) -> np.ndarray:
    return chosen.sum(axis=0, dtype=np.int32)
