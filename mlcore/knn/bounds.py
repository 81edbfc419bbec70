"""What the four corners of a tile tell about the vote everywhere inside it.

For every Lp distance, if one point is nearer than another by some margin at all four corners
of an upright rectangle, it is nearer by that margin throughout. So take k points near the tile,
the *favourites*. A point that loses to all of them at every corner never votes in the tile, and
a favourite that beats all the other points at every corner always does.
"""

from dataclasses import dataclass

import numpy as np

from mlcore.knn.distance import tolerance
from mlcore.knn.tiles import Tiles
from mlcore.knn.view import View
from mlcore.knn.vote import WIDEST_TIE, Voting

# Two distances can each tie with a third, so it takes over two tolerances to rule a tie out.
CLEAR_MARGIN = 3


@dataclass(frozen=True)
class Bounds:
    """The rows that may vote somewhere in a tile. Each array has an entry for each such pair."""

    tiles: np.ndarray  # ascending
    rows: np.ndarray
    must_vote: np.ndarray  # everywhere in the tile
    lightest: np.ndarray  # the least and the most that the vote can count
    heaviest: np.ndarray
    lightest_voter: np.ndarray  # for each tile, the least that any vote can count

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        """For each tile, the sum of the values, or the number of rows."""
        return np.bincount(self.tiles, values)

    def by_class(self, voting: Voting, weights: np.ndarray) -> np.ndarray:
        return voting.tally(self.rows, self.tiles, weights, len(self.lightest_voter))


def bound(view: View, voting: Voting, tiles: Tiles) -> Bounds:
    xs, ys = tiles.pixels([0, tiles.width - 1], [0, tiles.height - 1])
    dx = view.x.differences(tiles.rows, xs[..., None])
    dy = view.y.differences(tiles.rows, ys[..., None])
    corners = view.distances(tiles.rows, dx, dy[:, None]).reshape(4, *tiles.rows.shape)
    rounding = view.rounding(xs, ys).max(axis=(0, 1))
    pairs, must_vote, reach = _compare_at_corners(corners, voting.k, rounding)
    owners, rows = pairs // tiles.rows.shape[1], tiles.rows.take(pairs)

    lightest = heaviest = np.ones(len(pairs))
    if voting.power:
        lightest = voting.weight_at(_pick(corners, pairs).max(axis=0))
        nearest = view.distances(rows, _gap(_pick(dx, pairs)), _gap(_pick(dy, pairs)))
        # At distance zero a vote outweighs all others.
        heaviest = np.where(nearest > 2 * rounding[owners], voting.weight_at(nearest), np.inf)
    return Bounds(owners, rows, must_vote, lightest, heaviest, voting.weight_at(reach))


def sure_winner(voting: Voting, bounds: Bounds) -> tuple[np.ndarray, np.ndarray]:
    """Each tile's likeliest class, and whether its worst total beats every rival's best."""
    best = bounds.by_class(voting, bounds.heaviest)
    leader = best.argmax(axis=0)
    best[leader, np.arange(len(leader))] = 0
    own = voting.codes[bounds.rows] == leader[bounds.tiles]
    # At least k points vote, so the leader also has every seat that the rivals cannot fill.
    seats = np.maximum(voting.k - bounds.total(bounds.must_vote | ~own), 0)
    worst = bounds.total((bounds.must_vote & own) * bounds.lightest) + seats * bounds.lightest_voter
    return leader, worst * (1 - 2 * WIDEST_TIE) > best.max(axis=0)


def _compare_at_corners(
    corners: np.ndarray, k: int, rounding: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pairs that may vote, which of those must, and how far off each tile's voters can be.

    `corners` holds distances, shaped (4, tiles, candidates). A pair of a tile and a candidate is
    a position in the last two axes, flattened.
    """
    _, tiles, width = corners.shape
    favourites = _about_smallest(corners.sum(axis=0), k).T + width * np.arange(tiles)
    to_favourites = _pick(corners, favourites)
    last_favourite = to_favourites.max(axis=1)
    radius = last_favourite.max(axis=0)
    margin = CLEAR_MARGIN * tolerance(radius, rounding)
    may_vote = np.flatnonzero((corners <= (last_favourite + margin)[..., None]).any(axis=0))

    to_others = corners.copy()
    to_others.reshape(4, -1)[:, favourites] = np.inf
    first_other = to_others.min(axis=2)
    must_vote = np.zeros(tiles * width, dtype=bool)
    must_vote[favourites] = (to_favourites < (first_other - margin)[:, None]).all(axis=0)
    return may_vote, must_vote[may_vote], radius + margin


def _about_smallest(sizes: np.ndarray, k: int) -> np.ndarray:
    """The places of k small sizes in each row. Any k would be right; small ones rule out more."""
    if k == 1:
        return sizes.argmin(axis=1, keepdims=True)
    # Positive floats rank as their bits do. Places ride in the last bits: argpartition is slower.
    last_bits = (1 << sizes.shape[1].bit_length()) - 1
    keys = sizes.view(np.int64) & ~last_bits | np.arange(sizes.shape[1])
    return np.partition(keys, k - 1)[:, :k] & last_bits


def _pick(values: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    return values.reshape(len(values), -1).take(pairs, axis=1)


def _gap(differences: np.ndarray) -> np.ndarray:
    """From the differences to a tile's two edges, the difference to its nearest part."""
    from_first, from_last = differences
    return np.maximum(from_last, np.minimum(from_first, 0))
