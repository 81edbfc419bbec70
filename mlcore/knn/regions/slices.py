"""Measuring from pixels to training rows, for the distances that can be painted tile by tile.

Besides its distance, a row has a *key* at each pixel, which is quicker to compute and ranks the
rows alike. If one row's key is below another's by some margin at the four corners of an upright
rectangle, it is so throughout.

Arrays of rows, and of the pixels' columns and lines, may have any shapes that broadcast.
"""

from abc import ABC, abstractmethod
from functools import reduce

import numpy as np

from mlcore.knn.distances import Cosine, Distance, Gower, Minkowski
from mlcore.knn.distances.minkowski import lp_length
from mlcore.knn.features import as_numbers
from mlcore.knn.regions.pixels import Pixels
from mlcore.knn.ties import NOBODY, SMALLEST, UNITS_OF_ROUNDING, Candidates, Tolerance

# Two distances can each tie with a third, so it takes over two tolerances to rule a tie out.
CLEAR_MARGIN = 3
HIGHEST_POWER = 3  # of a distance, that stays within the range of floats
FAR_AWAY = 1e102  # where NOBODY lies


class Slice(ABC):
    def __init__(self, distance: Distance, pixels: Pixels) -> None:
        self.size = len(pixels.xs), len(pixels.ys)
        columns, lines = map(np.arange, self.size)
        edges = pixels.queries(columns, 0 * columns), pixels.queries(0 * lines, lines)
        for edge, other in zip(edges, ([*pixels.shown[1:]], pixels.shown[:1]), strict=True):
            edge[:, other] = 0
        self._tolerances = [distance.tolerance(edge) for edge in edges]
        # Scaled coordinates. With one axis, everything lies at y = 0.
        self.x, self.y = np.zeros(len(columns)), np.zeros(len(lines))
        self.points = np.zeros((2, len(distance.rows) + 1))  # the last is NOBODY
        for axis, feature in enumerate(pixels.shown):
            scaled = distance.scaling.apply(edges[axis])[:, feature]
            (self.x, self.y)[axis][:] = as_numbers(scaled, "A scaled coordinate")
            self.points[axis, :-1] = distance.points[feature]

    def tolerance(self, xs: np.ndarray, ys: np.ndarray) -> Tolerance:
        across, up = self._tolerances
        return Tolerance(np.maximum(across.rounding[xs], up.rounding[ys]), across.far)

    def candidates(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray, k: int) -> Candidates:
        return Candidates.among(rows, self.distances(rows, xs, ys), k, self.tolerance(xs, ys))

    @abstractmethod
    def extent(self, width: int, height: int) -> tuple[float, float]:
        """How wide and how tall a tile is, as far as the ranking of rows goes."""

    @abstractmethod
    def keys(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def distances(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray: ...

    # Below, `xs` and `ys` are shaped (2, tiles): the first and last pixel of each.

    @abstractmethod
    def furthest(self, keys: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """The greatest distance within each tile, of a row whose corner keys are at most these."""

    @abstractmethod
    def nearest(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """A distance that each row is never within, anywhere in its tile."""

    @abstractmethod
    def margin(self, keys: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """By how much a key must differ from one of at most these, for the two never to tie."""

    def tile_tolerance(self, xs: np.ndarray, ys: np.ndarray) -> Tolerance:
        corners = self.tolerance(xs, ys)
        return Tolerance(corners.rounding.max(axis=0), corners.far)


class LpSlice(Slice):
    """The key is the distance, or its p-th power.

    Along a line parallel to an axis, the places where one point is nearer than another by a given
    margin form one interval. So what holds at the corners holds along two opposite edges, and on
    every line between them.
    """

    def __init__(self, distance: Minkowski, pixels: Pixels) -> None:
        super().__init__(distance, pixels)
        self._distance, self._pixels = distance, pixels
        self.p, self.power = distance.p, distance.p if distance.p <= HIGHEST_POWER else 1
        self.x, self.y = self.x / distance.divisor, self.y / distance.divisor
        self.points = self.points / distance.divisor
        self.points[0, -1] = FAR_AWAY
        self.off_plane = None
        if len(pixels.shown) < len(distance.features):
            # An Lp distance can be taken in parts, so all the hidden features fold into one.
            feet = np.repeat(distance.place(pixels.through[None]), len(distance.rows), axis=1)
            feet[pixels.shown] = distance.points[pixels.shown]
            self.off_plane = np.append(distance.between(distance.points, feet), 0)

    def candidates(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray, k: int) -> Candidates:
        near = super().candidates(rows, xs, ys, k)
        same_sums = self.off_plane is None and self._distance.divisor == 1 and self.power in (1, 2)
        if same_sums or near.radius.max() <= near.tolerance.far:
            return near
        # So far off, the last digit decides what ties, so it must be the one that `predict` gets.
        columns, lines = np.broadcast_arrays(xs, ys)
        places = self._distance.place(self._pixels.queries(columns.ravel(), lines.ravel()))
        points = self._distance.points.take(rows, axis=1)
        distances = self._distance.between(points, places.reshape(-1, 1, *columns.shape))
        distances = np.where(rows == NOBODY, FAR_AWAY, distances)
        return Candidates.among(rows, distances, k, near.tolerance)

    def extent(self, width: int, height: int) -> tuple[float, float]:
        return np.ptp(self.x[:width]), np.ptp(self.y[:height])

    def keys(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return self._keys_at(rows, self.x[xs], self.y[ys])

    def distances(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return self.root(self.keys(rows, xs, ys))

    def root(self, keys: np.ndarray) -> np.ndarray:
        if self.power == 3:
            return np.cbrt(keys)
        return keys if self.power == 1 else keys ** (1 / self.power)

    def furthest(self, keys: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return self.root(keys)

    def nearest(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        x, y = self.points.take(rows, axis=1)
        return self.root(self._keys_at(rows, _within(x, *self.x[xs]), _within(y, *self.y[ys])))

    def margin(self, keys: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        radius = self.root(keys)
        gap = CLEAR_MARGIN * self.tile_tolerance(xs, ys)(radius)
        return self.power * gap * (radius + gap) ** (self.power - 1)

    def _keys_at(self, rows: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        hidden = [] if self.off_plane is None else [self.off_plane.take(rows)]
        gaps = [*hidden, self.points[0].take(rows) - x, self.points[1].take(rows) - y]
        if self.power != self.p:
            return lp_length(gaps, self.p)
        return reduce(np.add, (_power(gap, self.p) for gap in gaps))


class CosineSlice(Slice):
    """The key is the distance times the pixel's length: |q| - q·u, for a row's direction u.

    So the difference between two rows' keys is linear over the plane.
    """

    def __init__(self, distance: Cosine, pixels: Pixels) -> None:
        super().__init__(distance, pixels)
        # The hidden features fold into two: along the plane's offset from zero, and across it.
        offset = np.delete(distance.scaling.apply(pixels.through), pixels.shown)
        hidden = np.delete(distance.points, pixels.shown, axis=0)
        self.z = np.linalg.norm(offset)
        direction = offset / max(self.z, SMALLEST)
        along = direction @ hidden
        across = np.square(hidden - np.outer(direction, along)).sum(axis=0)
        self.along, self.across = np.append(along, 0), np.append(across, FAR_AWAY)
        # A row of zeros is at right angles to everything.
        zeros = np.isnan(self.points[0])
        self.points[:, zeros], self.along[zeros], self.across[zeros] = 0, 0, 1

    def extent(self, width: int, height: int) -> tuple[float, float]:
        return width - 1, (height - 1) * bool(self.y.any())

    def keys(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return self._halved_squares(rows, xs, ys) * self._length(self.x[xs], self.y[ys])

    def distances(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        distances = self._halved_squares(rows, xs, ys)
        if (zero := self._length(self.x[xs], self.y[ys]) <= SMALLEST).any():
            return np.where(zero & (distances < FAR_AWAY / 4), 1, distances)
        return distances

    def furthest(self, keys: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        shortest = self._shortest(xs, ys)
        return np.where(shortest > SMALLEST, np.minimum(keys / shortest, 2), 2)

    def nearest(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """From the gap to the first corner's direction, less all that a direction can turn."""
        diagonal = np.hypot(np.ptp(self.x[xs], axis=0), np.ptp(self.y[ys], axis=0))
        turn = diagonal / (shortest := self._shortest(xs, ys)) + UNITS_OF_ROUNDING
        gap = np.sqrt(2 * self.distances(rows, xs[0], ys[0])) - turn
        return np.square(np.maximum(gap, 0) * (shortest > SMALLEST)) / 2

    def margin(self, keys: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        longest = self._length(np.abs(self.x[xs]).max(axis=0), np.abs(self.y[ys]).max(axis=0))
        gap = CLEAR_MARGIN * self.tile_tolerance(xs, ys)(self.furthest(keys, xs, ys))
        # At zero itself every row ties.
        return np.where(self._shortest(xs, ys) > SMALLEST, gap, 4) * longest

    def _halved_squares(self, rows: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        x, y = self.x[xs], self.y[ys]
        length = self._length(x, y)
        squares = np.square(self.points[0].take(rows) - x / length)
        squares += np.square(self.points[1].take(rows) - y / length)
        squares += self.across.take(rows)
        if self.z:
            squares += np.square(self.along.take(rows) - self.z / length)
        squares /= 2
        return squares

    def _length(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return np.maximum(np.sqrt(x * x + y * y + self.z**2), SMALLEST)

    def _shortest(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """The least length of a pixel in each tile."""
        return self._length(_within(0, *self.x[xs]), _within(0, *self.y[ys]))


SLICES: dict[type[Distance], type] = {Minkowski: LpSlice, Gower: LpSlice, Cosine: CosineSlice}


def _within(values: np.ndarray | float, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    return np.minimum(np.maximum(values, low), high)


def _power(gap: np.ndarray, p: float) -> np.ndarray:
    if p == 2:
        return np.square(gap)
    size = np.abs(gap)
    return size if p == 1 else size * size * size if p == 3 else size**p
