"""A grid of pixels laid on a plane through the space of features."""

from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from mlcore.checks import whole_number
from mlcore.errors import InputError
from mlcore.knn.estimators import KNN
from mlcore.knn.features import as_numbers

MOST_PIXELS_A_SIDE = 4096

Axes = tuple[int, int | None]


@dataclass(frozen=True)
class Pixels:
    xs: np.ndarray  # the centres, in raw coordinates
    ys: np.ndarray
    shown: list[int]  # the features across and up; only one if up means nothing
    through: np.ndarray  # an encoded row, with the values of the other features

    def queries(self, across: np.ndarray, up: np.ndarray) -> np.ndarray:
        """Encoded rows, for these pairs of a column and a line of the picture."""
        rows = np.tile(self.through, (len(across), 1))
        for feature, values in zip(self.shown, (self.xs[across], self.ys[up]), strict=False):
            rows[:, feature] = values
        return rows


def lay_pixels(knn: KNN, x_range: Any, y_range: Any, size: Any, axes: Any, through: Any) -> Pixels:
    shown, n_features = as_axes(knn, axes), len(knn.features_)
    if through is None and len(shown) < n_features:
        raise InputError("A picture of some of the features is a slice. Say through which point.")
    if np.shape(size) != (2,):
        raise InputError(f"size must be a width and a height, not {size}.")
    width, height = (
        whole_number(side, "Each side of size", 1, MOST_PIXELS_A_SIDE) for side in size
    )
    row = np.zeros(n_features) if through is None else knn.encode([through])[0]
    return Pixels(_centres(x_range, width), _centres(y_range, height), shown, row)


def as_axes(knn: KNN, axes: Any) -> list[int]:
    """The features along the picture's axes: two, or one if the second axis is None."""
    features = knn.features_
    if isinstance(axes, Collection) and len(axes) == 2:
        across, up = axes
        shown = [across] if up is None else [across, up]
        if across != up and all(
            isinstance(a, Integral) and a in range(len(features)) for a in shown
        ):
            for axis in shown:
                if not features[axis].numeric:
                    raise InputError(f"{features[axis].name} cannot be an axis: it has no numbers.")
            return shown
    raise InputError(
        f"axes must be two different features from 0 to {len(features) - 1}, "
        f"or one and None, not {axes}."
    )


def _centres(limits: Any, count: int) -> np.ndarray:
    ends = as_numbers(limits)
    if ends.shape != (2,) or ends[0] >= ends[1]:
        raise InputError(f"A range must be two numbers, the lower first, not {limits}.")
    return ends[0] + (np.arange(count) + 0.5) * ((ends[1] - ends[0]) / count)
