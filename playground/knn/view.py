"""The part of the plane that is on screen. It is always drawn as a square."""

import math
from typing import NamedTuple

import numpy as np

from playground.knn.points import LARGEST

MARGIN = 0.1
# A place is far if it would squash the rest this many times. A few points vary more by chance.
FAR, FAR_AMONG_FEW, FEW = 30, 300, 10


class View(NamedTuple):
    x0: float = 0
    x1: float = 10
    y0: float = 0
    y1: float = 10

    @property
    def centre(self) -> np.ndarray:
        return np.array([self.x0 + self.x1, self.y0 + self.y1]) / 2

    @property
    def spans(self) -> np.ndarray:
        return np.array([self.x1 - self.x0, self.y1 - self.y0])

    @property
    def is_drawable(self) -> bool:
        """Whether floating point can still tell one pixel from the next."""
        least = np.maximum(np.abs(self.centre) * 1e-13, 1 / LARGEST)
        return bool(((least <= self.spans) & (self.spans <= 10 * LARGEST)).all())

    def shows(self, spot: np.ndarray) -> bool:
        return bool((np.abs(spot - self.centre) <= self.spans / 2).all())

    def rounded(self, spots: np.ndarray, snap: bool) -> np.ndarray:
        """Clicks lose the digits that are finer than a pixel, or snap to the grid."""
        finest = self.spans / (5 if snap else 1000)
        places = [-math.floor(math.log10(step) + 1e-9) for step in finest]
        rows = [[round(x, places[0]), round(y, places[1])] for x, y in spots.tolist()]
        return np.array(rows).reshape(-1, 2) + 0.0


def view_around(centre: np.ndarray, spans: np.ndarray) -> View:
    (x0, y0), (x1, y1) = (centre - spans / 2).tolist(), (centre + spans / 2).tolist()
    return View(x0, x1, y0, y1)


def view_of(spots: np.ndarray, equal_axes: bool) -> View:
    """The view that holds all these places, with a margin."""
    spots = spots[~np.isnan(spots).any(axis=1)]
    if len(spots) == 0:
        return View()
    centre, spans = (spots.min(axis=0) + spots.max(axis=0)) / 2, np.ptp(spots, axis=0)
    spans[spans < 1 / LARGEST] = spans.max() if equal_axes and spans.max() > 1 / LARGEST else 2
    spans = np.maximum(spans * (1 + 2 * MARGIN), np.abs(centre) * 1e-12)
    return view_around(centre, np.full(2, spans.max()) if equal_axes else spans)


def are_far(spots: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Which of these places lie so far from the bulk of the points that it would be a dot."""
    points = points[~np.isnan(points).any(axis=1)]
    if len(points) < 2:
        return np.zeros(len(spots), bool)
    trimmed = max(len(points) // 20, int(len(points) >= 4))
    ends = [trimmed, len(points) - 1 - trimmed]
    low, high = np.partition(points, ends, axis=0)[ends]
    reach = np.where(high > low, high - low, np.inf) * (FAR_AMONG_FEW if len(points) < FEW else FAR)
    return ((spots < low - reach) | (spots > high + reach)).any(axis=1)
