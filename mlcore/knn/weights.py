"""What a neighbour's vote counts. A new weighting is one more record in `WEIGHTINGS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore.knn.ties import SMALLEST


@dataclass(frozen=True)
class Weighting:
    name: str
    title: str
    about: str
    formula: str  # TeX, in which {d} and {h} stand for the distance and the bandwidth
    # Of the distances, the bandwidth and the nearest distance. It must not rise with distance.
    # Only ratios matter, so it may use the nearest distance to keep weights from vanishing.
    weigh: Callable[[np.ndarray, float, Any], np.ndarray]
    settings: tuple[str, ...] = ()
    equal: bool = False  # every vote counts 1
    infinite_at_zero: bool = False  # so voters at distance zero take the whole vote

    def term(self, d: str = "d", h: str = "h") -> str:
        """The formula with numbers put in."""
        return self.formula.replace("{d}", f"{{{d}}}").replace("{h}", f"{{{h}}}")


def _gaussian(d: np.ndarray, h: float, nearest: Any) -> np.ndarray:
    with np.errstate(over="ignore"):
        return np.exp((nearest - d) / h * ((nearest + d) / (2 * h)))


WEIGHTINGS = {
    weighting.name: weighting
    for weighting in [
        Weighting(
            "uniform",
            "Equal",
            "Every neighbour counts 1.",
            "1",
            lambda d, *_: np.ones_like(d),
            equal=True,
        ),
        Weighting(
            "distance",
            "1/d",
            "A neighbour at half the distance counts twice as much.",
            r"\frac{1}{{d}}",
            lambda d, *_: 1 / np.maximum(d, SMALLEST),
            infinite_at_zero=True,
        ),
        Weighting(
            "distance_squared",
            "1/d²",
            "A neighbour at half the distance counts four times as much.",
            r"\frac{1}{{d}^2}",
            lambda d, *_: np.square(1 / np.maximum(d, SMALLEST)),
            infinite_at_zero=True,
        ),
        Weighting(
            "gaussian",
            "Gaussian",
            "Weights fall along a bell curve, whose width is the bandwidth h.",
            r"\exp\left(-\frac{{d}^2}{2 \cdot {h}^2}\right)",
            _gaussian,
            settings=("bandwidth",),
        ),
    ]
}
