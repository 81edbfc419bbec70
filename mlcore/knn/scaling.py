"""Putting features on a common scale."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlcore.knn.distance import SMALLEST

SCALES = ("none", "minmax", "standard")
UNITS_OF_ROUNDING = 4 * np.finfo(float).eps


@dataclass(frozen=True)
class Scaling:
    """Each feature becomes (value - offset) / spread."""

    offset: np.ndarray
    spread: np.ndarray

    def apply(self, points: ArrayLike) -> np.ndarray:
        return (np.asarray(points, dtype=float) - self.offset) / self.spread

    def rounding(self, points: np.ndarray) -> np.ndarray:
        """A few units of rounding in each raw point's largest coordinate, as a scaled distance."""
        largest = ((np.abs(points) + np.abs(self.offset)) / self.spread).max(axis=-1)
        return np.maximum(UNITS_OF_ROUNDING * largest, SMALLEST)


def learn_scaling(points: np.ndarray, scale: str) -> Scaling:
    """The scaling of these training points. A constant column is left as it is."""
    if scale == "none":
        return Scaling(np.zeros(points.shape[1]), np.ones(points.shape[1]))
    lowest, extent = points.min(axis=0), np.ptp(points, axis=0)
    if scale == "minmax":
        offset, spread = lowest, extent
    else:
        above = points - lowest  # subtracting first keeps the sums precise at a large offset
        offset, spread = lowest + above.mean(axis=0), above.std(axis=0)
    # 0.3 and 0.1 + 0.2 are one value: scaling must not blow their difference up into a feature.
    varies = extent > np.maximum(UNITS_OF_ROUNDING * np.abs(lowest), SMALLEST)
    return Scaling(np.where(varies, offset, 0.0), np.where(varies, spread, 1.0))
