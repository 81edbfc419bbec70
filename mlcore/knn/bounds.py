"""What the four corners of a tile tell about the vote everywhere inside it.

For every Lp distance, if one point is nearer than another by some margin at all four corners
of an upright rectangle, it is nearer by that margin throughout. So take k points near the tile,
the *favourites*. A point that loses to all of them at every corner never votes in the tile, and
a favourite that beats all the other points at every corner always does.
"""

from dataclasses import dataclass

import numpy as np

from mlcore.knn.distance import tolerance
from mlcore.knn.view import View
from mlcore.knn.vote import WIDEST_TIE, Voting

# Two distances can each tie with a third, so it takes over two tolerances to rule a tie out.
CLEAR_MARGIN = 3


@dataclass(frozen=True)
class Bounds:
    """Arrays are shaped (candidates, tiles), or (tiles,)."""

    rows: np.ndarray
    may_vote: np.ndarray  # somewhere in the tile
    must_vote: np.ndarray  # everywhere in the tile
    lightest: np.ndarray | float  # the least and the most that each one's vote can count
    heaviest: np.ndarray | float
    lightest_voter: np.ndarray  # the least that any vote can count


def bound(view: View, voting: Voting, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> Bounds:
    """Bounds for the tiles whose first and last pixels are `xs` and `ys`."""
    dx, dy = view.x.differences(rows, xs), view.y.differences(rows, ys)
    corners = view.distances(rows, dx, dy).reshape(4, *rows.shape)
    favourites = np.argpartition(corners.sum(axis=0), voting.k - 1, axis=0)[: voting.k]
    tiles = np.arange(rows.shape[1])
    to_favourites = corners[:, favourites, tiles]
    last_favourite = to_favourites.max(axis=1, keepdims=True)
    reach, rounding = last_favourite.max(axis=(0, 1)), view.rounding(xs, ys).max(axis=(0, 1))
    margin = CLEAR_MARGIN * tolerance(reach, rounding)
    may_vote = (corners <= last_favourite + margin).any(axis=0)

    lightest: np.ndarray | float = 1.0
    heaviest: np.ndarray | float = 1.0
    if voting.power:
        nearest = view.distances(rows, _gap(dx), _gap(dy))[0, 0]
        lightest = voting.weight_at(corners.max(axis=0))
        heaviest = np.where(nearest > margin, voting.weight_at(nearest), np.inf)

    corners[:, favourites, tiles] = np.inf
    first_other = corners.min(axis=1, keepdims=True)
    must_vote = np.zeros_like(may_vote)
    must_vote[favourites, tiles] = (to_favourites < first_other - margin).all(axis=0)
    return Bounds(rows, may_vote, must_vote, lightest, heaviest, voting.weight_at(reach + margin))


def sure_winner(voting: Voting, bounds: Bounds) -> tuple[np.ndarray, np.ndarray]:
    """Each tile's likeliest class, and whether its worst total beats every rival's best."""
    best = voting.tally(bounds.rows, np.where(bounds.may_vote, bounds.heaviest, 0))
    leader = best.argmax(axis=0)
    tiles = np.arange(len(leader))
    best[leader, tiles] = 0
    own = voting.codes[bounds.rows] == leader
    # At least k points vote, so the leader also has every seat that the rivals cannot fill.
    taken = (bounds.must_vote & own) | (bounds.may_vote & ~own)
    seats = np.maximum(voting.k - taken.sum(axis=0), 0)
    worst = ((taken & own) * bounds.lightest).sum(axis=0) + seats * bounds.lightest_voter
    return leader, worst * (1 - 2 * WIDEST_TIE) > best.max(axis=0)


def _gap(differences: np.ndarray) -> np.ndarray:
    """From the differences to a tile's two edges, the difference to its nearest part."""
    return np.clip(0, differences[1:], differences[:1])
