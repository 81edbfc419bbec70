"""Putting numeric features on a common scale."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlcore.knn.ties import SMALLEST, UNITS_OF_ROUNDING


@dataclass(frozen=True)
class Scale:
    name: str
    title: str
    rule: str
    learn: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]] | None  # offsets and spreads


def _least_and_range(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return points.min(axis=0), np.ptp(points, axis=0)


def _mean_and_deviation(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    lowest = points.min(axis=0)
    above = points - lowest  # subtracting first keeps the sums precise at a large offset
    return lowest + above.mean(axis=0), above.std(axis=0)


SCALES = {
    scale.name: scale
    for scale in [
        Scale("none", "None", "Each number stays as it is", None),
        Scale(
            "minmax",
            "Min-max",
            "Each number becomes (value − minimum) / (maximum − minimum)",
            _least_and_range,
        ),
        Scale(
            "standard",
            "Standard",
            "Each number becomes (value − mean) / (population standard deviation)",
            _mean_and_deviation,
        ),
    ]
}


@dataclass(frozen=True)
class Scaling:
    """Each feature becomes (value - offset) / spread."""

    offset: np.ndarray
    spread: np.ndarray

    def apply(self, points: ArrayLike) -> np.ndarray:
        moved = np.asarray(points, dtype=float) - self.offset
        if self.offset.any():  # a value at the mean is 0, and has no direction from rounding
            moved[np.abs(moved) < UNITS_OF_ROUNDING * np.abs(self.offset)] = 0
        return moved / self.spread

    def rounding(self, points: np.ndarray) -> np.ndarray:
        """A few units of rounding in each raw point's largest coordinate, as a scaled distance."""
        sizes = (np.abs(points) + np.abs(self.offset)) / self.spread
        return np.fmax(UNITS_OF_ROUNDING * np.fmax.reduce(sizes, axis=-1), SMALLEST)


def learn_scaling(points: np.ndarray, numeric: np.ndarray, scale: Scale) -> Scaling:
    """The scaling of these training points. Categories and constant columns stay as they are."""
    if scale.learn is None:
        return Scaling(np.zeros(len(numeric)), np.ones(len(numeric)))
    offset, spread = scale.learn(points)
    lowest, extent = _least_and_range(points)
    # 0.3 and 0.1 + 0.2 are one value: scaling must not blow their difference up into a feature.
    scaled = numeric & (extent > np.maximum(UNITS_OF_ROUNDING * np.abs(lowest), SMALLEST))
    return Scaling(np.where(scaled, offset, 0.0), np.where(scaled, spread, 1.0))
