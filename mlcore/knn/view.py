"""A grid of pixels laid on a plane through the space of features."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore.errors import InputError
from mlcore.knn.checks import as_axes, as_count, as_numbers
from mlcore.knn.classifier import KNNClassifier
from mlcore.knn.distance import LARGEST, minkowski
from mlcore.knn.duplicates import stand_ins

MOST_PIXELS_A_SIDE = 4096
NOBODY = -1  # a row that fills out short lists of candidates, too far away ever to vote
FAR_AWAY = 1e10 * LARGEST


@dataclass(frozen=True)
class Axis:
    """One direction of the picture."""

    centres: np.ndarray  # of the pixels, in raw coordinates
    scaled: np.ndarray  # the same, scaled
    rounding: np.ndarray  # see Scaling.rounding
    points: np.ndarray  # the training points' scaled coordinates in this direction

    def extent(self, pixels: int) -> float:
        """The scaled distance from the first to the last of so many pixels in a line."""
        return self.scaled.take(pixels - 1, mode="clip") - self.scaled[0]

    def differences(self, rows: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        """From pixels to rows. A pixel beyond the picture counts as the last one."""
        return self.points.take(rows) - self.scaled.take(pixels, mode="clip")


@dataclass(frozen=True)
class View:
    x: Axis
    y: Axis
    off_plane: np.ndarray | None  # each training point's distance from the plane
    p: float
    rows: np.ndarray  # the training rows that the picture needs
    copies: np.ndarray  # for every training row, how many identical rows it stands for

    def distances(self, rows: np.ndarray, dx: np.ndarray, dy: np.ndarray) -> np.ndarray:
        """The distances to rows that lie dx across and dy up from some pixels."""
        hidden = [] if self.off_plane is None else [self.off_plane.take(rows)]
        return minkowski([*hidden, dx, dy], self.p)

    def rounding(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """Shaped (y, x, tiles)."""
        across, up = self.x.rounding.take(xs, mode="clip"), self.y.rounding.take(ys, mode="clip")
        return np.maximum(across, up[:, None])


def make_view(
    knn: KNNClassifier, x_range: Any, y_range: Any, size: Any, axes: Any, through: Any
) -> View:
    shown = as_axes(axes, knn.n_features)
    hidden = [feature for feature in range(knn.n_features) if feature not in shown]
    if hidden and through is None:
        raise InputError("A picture of some of the features is a slice. Say through which point.")
    origin = np.zeros(knn.n_features) if through is None else knn.as_queries([through])[0]
    origin[shown] = 0
    width, height = _as_size(size)
    x = _axis(knn, origin, shown[0], _pixel_centres(x_range, width))
    y = _axis(knn, origin, shown[1] if shown[1:] else None, _pixel_centres(y_range, height))
    # An Lp distance can be taken in parts, so all the hidden features fold into one.
    gaps = (knn.scaled_points_ - knn.scaling_.apply(origin)).T[hidden]
    # Identical rows after the k-th change no k-th distance, so the k-th can vote for them.
    copies = np.bincount(
        stand_ins(knn.points_, knn.codes_, knn.voting.k), minlength=len(knn.codes_)
    )
    off_plane = minkowski(gaps, knn.p) if hidden else None
    return View(x, y, off_plane, knn.p, np.flatnonzero(copies), copies)


def _axis(knn: KNNClassifier, origin: np.ndarray, feature: int | None, centres: np.ndarray) -> Axis:
    if feature is None:
        flat = np.zeros(len(centres))
        return Axis(centres, flat, flat, np.zeros(len(knn.points_) + 1))
    line = np.tile(origin, (len(centres), 1))
    line[:, feature] = centres
    scaled = as_numbers(knn.scaling_.apply(line)[:, feature])
    return Axis(
        centres,
        scaled,
        knn.scaling_.rounding(line),
        np.append(knn.scaled_points_[:, feature], FAR_AWAY),
    )


def _pixel_centres(limits: Any, count: int) -> np.ndarray:
    ends = as_numbers(limits)
    if ends.shape != (2,) or ends[0] >= ends[1]:
        raise InputError(f"A range must be two numbers, the lower first, not {limits}.")
    return ends[0] + (np.arange(count) + 0.5) * ((ends[1] - ends[0]) / count)


def _as_size(size: Any) -> list[int]:
    if as_numbers(size).shape != (2,) or as_numbers(size).max() > MOST_PIXELS_A_SIDE:
        raise InputError(f"size must be a width and a height of at most {MOST_PIXELS_A_SIDE:,}.")
    return [as_count(side, "Each side of size") for side in size]
