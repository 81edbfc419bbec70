"""What the four corners of a tile tell about the vote everywhere inside it.

Take k points near the tile, the *favourites*. A point that loses to all of them at every corner
never votes in the tile, and a favourite that beats all the other points at every corner always
does.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlcore.knn.regions.slices import CLEAR_MARGIN, Slice
from mlcore.knn.regions.tiles import Tiles
from mlcore.knn.vote import WIDEST_TIE, Election, Voting


class Bounds:
    """The rows that may vote somewhere in a tile. Most arrays have an entry for each such pair."""

    def __init__(self, plane: Slice, voting: Voting, tiles: Tiles) -> None:
        self.plane, self.voting = plane, voting
        self.xs, self.ys = tiles.pixels(plane, [0, tiles.width - 1], [0, tiles.height - 1])
        rows = tiles.candidates()
        keys = plane.keys(rows, self.xs[..., None], self.ys[:, None, :, None])
        self._keys = keys.reshape(4, *rows.shape)  # a pair is a place in the last two axes
        first_pairs = rows.shape[1] * np.arange(len(rows))
        self._favourites = _about_smallest(self._keys[0] + self._keys[3], voting.k).T + first_pairs
        self._to_favourites = self._corner_keys(self._favourites)
        last_favourite = self._to_favourites.max(axis=1)
        self._radius = last_favourite.max(axis=0)
        self._margin = plane.margin(self._radius, self.xs, self.ys)
        may_vote = (self._keys <= (last_favourite + self._margin)[..., None]).any(axis=0)
        self._pairs = np.flatnonzero(may_vote)
        self.tiles = self._pairs // rows.shape[1]  # ascending
        self.rows = rows.take(self._pairs)
        self.counts = np.bincount(self.tiles)

    def total(self, values: np.ndarray) -> np.ndarray:
        """The sum for each tile."""
        return np.bincount(self.tiles, values)

    def tally(self, weights: np.ndarray) -> np.ndarray:
        return self.voting.tally(self.rows, self.tiles, weights, len(self.counts))

    @cached_property
    def must_vote(self) -> np.ndarray:
        """Everywhere in the tile."""
        to_others = self._keys.copy()
        to_others.reshape(4, -1)[:, self._favourites] = np.inf
        first_other = to_others.min(axis=2) - self._margin
        must_vote = np.zeros(self._keys[0].size, dtype=bool)
        must_vote[self._favourites] = (self._to_favourites < first_other[:, None]).all(axis=0)
        return must_vote[self._pairs]

    def weights(self) -> "WeightBounds":
        plane, voting = self.plane, self.voting
        if voting.weighting.equal:
            ones = np.ones(len(self.rows))
            return WeightBounds(ones, ones, np.ones(len(self.counts)))
        xs, ys = self.xs.take(self.tiles, axis=1), self.ys.take(self.tiles, axis=1)
        tolerance = plane.tile_tolerance(self.xs, self.ys)
        radius = plane.furthest(self._radius, self.xs, self.ys)
        furthest = plane.furthest(self._corner_keys(self._pairs).max(axis=0), xs, ys)
        nearest = plane.nearest(self.rows, xs, ys)
        least = np.minimum.reduceat(nearest, self.counts.cumsum() - self.counts)
        heaviest = voting.weight_at(nearest, least[self.tiles])
        if voting.weighting.infinite_at_zero:
            heaviest[nearest <= 2 * tolerance.rounding[self.tiles]] = np.inf
        return WeightBounds(
            voting.weight_at(furthest, least[self.tiles]),
            heaviest,
            voting.weight_at(radius + CLEAR_MARGIN * tolerance(radius), least),
        )

    def _corner_keys(self, pairs: np.ndarray) -> np.ndarray:
        return self._keys.reshape(4, -1).take(pairs, axis=1)


@dataclass(frozen=True)
class WeightBounds:
    lightest: np.ndarray  # the least and the most that each pair's vote can count
    heaviest: np.ndarray
    lightest_voter: np.ndarray  # for each tile, the least that any vote can count


def sure_winner(election: Election, bounds: Bounds) -> tuple[np.ndarray, np.ndarray]:
    """Each tile's likeliest class, and whether its worst total beats every rival's best."""
    weights = bounds.weights()
    best = bounds.tally(weights.heaviest)
    leader = best.argmax(axis=0)
    best[leader, np.arange(len(leader))] = 0
    own = election.targets[bounds.rows] == leader[bounds.tiles]
    # At least k points vote, so the leader also has every seat that the rivals cannot fill.
    seats = np.maximum(election.k - bounds.total(bounds.must_vote | ~own), 0)
    worst = bounds.total((bounds.must_vote & own) * weights.lightest)
    worst += seats * weights.lightest_voter
    return leader, (worst * (1 - 2 * WIDEST_TIE) > best.max(axis=0)) | (bounds.total(~own) == 0)


def _about_smallest(sizes: np.ndarray, k: int) -> np.ndarray:
    """The places of k small sizes in each row. Any k would be right; small ones rule out more."""
    if k == 1:
        return sizes.argmin(axis=1, keepdims=True)
    # Positive floats rank as their bits do. Places ride in the last bits: argpartition is slower.
    last_bits = (1 << sizes.shape[1].bit_length()) - 1
    keys = sizes.view(np.int64) & ~last_bits | np.arange(sizes.shape[1])
    return np.partition(keys, k - 1)[:, :k] & last_bits
