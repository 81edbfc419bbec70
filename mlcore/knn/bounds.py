"""What can be known about the vote everywhere in a tile, from its corners and centre.

Distance from a point is convex. So in a tile it is at most its greatest value at a corner, and
it falls no further below its value at the centre than it rises above it. Both stay true when
one slope is taken off all the distances, which changes no ranking; taking off the slope that
the voters share keeps the bounds tight however far the tile is from the points.
"""

from dataclasses import dataclass

import numpy as np

from mlcore.knn.distance import kth_smallest, tolerance
from mlcore.knn.view import View
from mlcore.knn.vote import WIDEST_TIE, Voting

ARITHMETIC_ERROR = 1e-12  # a generous limit on the relative error of the bounds themselves


@dataclass(frozen=True)
class Bounds:
    """Arrays are shaped (candidates, tiles), or (tiles,)."""

    rows: np.ndarray
    may_vote: np.ndarray  # somewhere in the tile
    must_vote: np.ndarray  # everywhere in the tile
    centre: np.ndarray  # distances from the centre
    corners: np.ndarray  # and from the corners, shaped (candidates, 2, 2, tiles)
    reach: np.ndarray  # no voter is ever further than this
    rounding: np.ndarray


def bound(view: View, voting: Voting, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> Bounds:
    """Bounds for the tiles whose first and last pixels are `xs` and `ys`."""
    k = voting.k
    dx, dy = view.x.differences(rows, xs), view.y.differences(rows, ys)
    corners = view.distances(rows, dx, dy)
    centre = view.distances(rows, _middle(dx), _middle(dy))[:, 0, 0]
    slope = _shared_slope(corners, centre <= kth_smallest(centre, k))
    highest = (corners - slope).max(axis=(1, 2))
    lowest = 2 * centre - highest

    ranked = np.sort(lowest, axis=0)
    kth_lowest, kth_highest = ranked[k - 1], kth_smallest(highest, k)
    tilt, rounding = slope.max(axis=(0, 1)), view.rounding(xs, ys).max(axis=(0, 1))
    error = ARITHMETIC_ERROR * (kth_highest + tilt)
    widest_tie = tolerance(kth_highest + tilt, rounding) + error
    may_vote = lowest <= kth_highest + widest_tie
    # A point must vote if fewer than k others can ever be as near...
    limit = ranked[k] - widest_tie if len(rows) > k else np.full_like(error, np.inf)
    if voting.ties == "all":  # ...or if it is never worse than tied with the k-th.
        limit = np.maximum(limit, kth_lowest + tolerance(kth_lowest - tilt, 0.0) - error)
    reach = kth_highest + tilt + widest_tie
    return Bounds(rows, may_vote, highest < limit, centre, corners, reach, rounding)


def sure_winner(
    voting: Voting, bounds: Bounds, copies: np.ndarray | float
) -> tuple[np.ndarray, np.ndarray]:
    """Each tile's favourite class, and whether its worst total beats every rival's best."""
    lightest, heaviest = _weight_limits(voting, bounds)
    best = voting.tally(bounds.rows, np.where(bounds.may_vote, heaviest * copies, 0))
    favourite = best.argmax(axis=0)
    np.put_along_axis(best, favourite[None], 0, axis=0)
    own = voting.codes[bounds.rows] == favourite
    certain, rivals = bounds.must_vote & own, bounds.may_vote & ~own
    # At least k points vote, so the favourite has every seat that the rivals cannot fill.
    seats = np.maximum(voting.k - (certain | rivals).sum(axis=0), 0)
    worst = (certain * (lightest * copies)).sum(axis=0) + seats * voting.weight_at(bounds.reach)
    return favourite, worst * (1 - 2 * WIDEST_TIE) > best.max(axis=0)


def _weight_limits(voting: Voting, bounds: Bounds) -> tuple[np.ndarray | float, np.ndarray | float]:
    if not voting.power:
        return 1.0, 1.0
    furthest = bounds.corners.max(axis=(1, 2))
    nearest = 2 * bounds.centre - furthest * (1 + ARITHMETIC_ERROR)
    heaviest = np.where(nearest > bounds.rounding, voting.weight_at(nearest), np.inf)
    return voting.weight_at(furthest), heaviest


def _middle(differences: np.ndarray) -> np.ndarray:
    return (differences[:, :1] + differences[:, 1:]) / 2


def _shared_slope(corners: np.ndarray, voters: np.ndarray) -> np.ndarray:
    """At each corner, the height of a flat slope that follows the voters' mean distance."""
    mean = np.einsum("cyxt,ct->yxt", corners, voters.astype(float)) / voters.sum(axis=0)
    return (mean - mean[::-1, ::-1]) / 2
