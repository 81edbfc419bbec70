"""The Lp distance, and Gower's, which is L1 over each column's range."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from typing import ClassVar

import numpy as np

from mlcore.knn.distances.base import (
    Distance,
    Equation,
    Pair,
    Sketch,
    bracketed,
    mismatches,
    series,
)
from mlcore.knn.features import Feature
from mlcore.knn.ties import Tolerance

NAMED_POWERS = {1: "Manhattan", 2: "Euclidean", math.inf: "Chebyshev"}
FAR = 1000  # times the usual spread of the points
WIDEST_SKETCH = 24


def lp_length(differences: Iterable[np.ndarray], p: float) -> np.ndarray:
    """(sum |difference|^p)^(1/p), given one array of differences for each feature."""
    if p == 2:
        return np.sqrt(reduce(np.add, map(np.square, differences)))
    if p in (1, math.inf):
        return reduce(np.add if p == 1 else np.maximum, map(np.abs, differences))
    sizes = [np.abs(difference) for difference in differences]
    largest = reduce(np.maximum, sizes)
    # As fractions of the largest difference, the powers cannot overflow or all vanish.
    unit = np.where(largest > 0, largest, 1)
    if len(sizes) == 2:  # one of the fractions is 1, and powers are slow
        return largest * (1 + (np.minimum(*sizes) / unit) ** p) ** (1 / p)
    return largest * reduce(np.add, ((size / unit) ** p for size in sizes)) ** (1 / p)


class Minkowski(Distance):
    name = "minkowski"
    title = "Minkowski"
    formula = r"d = \left(\sum_i |q_i - x_i|^p\right)^{1/p}"
    about = "Manhattan for p = 1, Euclidean for p = 2. A category differs by 0 or 1."
    settings: ClassVar[tuple[str, ...]] = ("p", "scale")
    divisor = 1

    def between(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        length = lp_length(self._differences(a, b), self.p)
        return length if self.divisor == 1 else length / self.divisor

    def _differences(self, a: np.ndarray, b: np.ndarray) -> Iterator[np.ndarray]:
        yield from (a[column] - b[column] for column in np.flatnonzero(self.numeric))
        if categorical := np.flatnonzero(~self.numeric).tolist():
            # An Lp length can be taken in parts, so all the 0s and 1s fold into one difference.
            mine, theirs = ([side[column] for column in categorical] for side in (a, b))
            count = mismatches(mine, theirs, len(categorical)).astype(float)
            yield np.sign(count) if self.p == math.inf else count ** (1 / self.p)

    @property
    def caption(self) -> str:
        return NAMED_POWERS.get(self.p, f"Minkowski (p = {self.p:.12g})")

    def working(self, pair: Pair) -> list[Equation]:
        write, power = pair.result if self.scale.learn else pair.given, pair.given(self.p)
        gaps = [
            f"{write(a)} - {bracketed(b, write)}" if numeric else f"{a != b:d}"
            for a, b, numeric in zip(
                *self.scaling.apply([pair.query, pair.point]).tolist(), self.numeric, strict=True
            )
        ]
        brackets = "({})" if self.p == 2 else r"\text{{|}}{}\text{{|}}"
        raised = "" if self.p in (1, math.inf) else f"^{{{power}}}"
        terms = [
            (brackets.format(gap) if numeric else gap) + raised
            for gap, numeric in zip(gaps, self.numeric, strict=True)
        ]
        if self.p == 2 and len(terms) <= 2:
            pieces = [rf"= \sqrt{{{' + '.join(terms)}}}"]
        elif self.p == math.inf:
            pieces = series(terms, ",", (r"\max(", ")"))
        else:
            pieces = series(terms, "+", ("[", f"]^{{1/{power}}}") if raised else ("", ""))
        return [("d", [*pieces, f"= {pair.result(pair.distance)}"])]

    def tolerance(self, queries: np.ndarray) -> Tolerance:
        return Tolerance(self.scaling.rounding(queries) / self.divisor, self._far)

    @cached_property
    def _far(self) -> float:
        """Medians of some of the rows, so that a stray value changes nothing."""
        some = self.points[self.numeric, :: len(self.rows) // 500 + 1]
        deviations = np.abs(some - np.median(some, axis=1, keepdims=True))
        spread = np.median(deviations, axis=1).max(initial=not self.numeric.all())
        return FAR * float(spread) or math.inf

    def sketch(self) -> Sketch | None:
        """The numbers as they are, and an axis for each category."""
        counts = [len(feature.categories or "1") for feature in self.features]
        if sum(counts) > max(WIDEST_SKETCH, 2 * len(counts)):
            return None
        # A k-d tree is quick, and safe from overflow, only for these three.
        p = min((1, 2, math.inf), key=lambda other: abs(1 / other - 1 / self.p))
        least_ratio = min(1, len(counts) ** (1 / self.p - 1 / p)) / self.divisor

        def axes(values: np.ndarray, feature: Feature) -> np.ndarray:
            if feature.categories is None:
                return values
            if len(feature.categories) <= 2:
                return values == 1
            return np.equal.outer(values, range(len(feature.categories))) * 0.5 ** (1 / p)

        def place(points: np.ndarray) -> np.ndarray:
            columns = list(map(axes, points, self.features, strict=True))
            return np.column_stack(columns).astype(float, copy=False)

        return Sketch(place, p, lambda distance: distance * least_ratio, p == self.p)


class Gower(Minkowski):
    name = "gower"
    title = "Gower"
    formula = r"d = \frac{1}{n} \sum_i \frac{|q_i - x_i|}{\text{range}_i}"
    about = "The mean over the columns of 0 or 1 for a category, or difference / range."
    part_title = "Difference / range"
    settings = ()
    own_scale = "minmax"

    def __init__(self, features: tuple[Feature, ...], rows: np.ndarray, p: float, scale: str):
        super().__init__(features, rows, 1, scale)
        self.divisor = len(features)

    @property
    def caption(self) -> str:
        return self.title

    def working(self, pair: Pair) -> list[Equation]:
        write = pair.given
        terms = (
            rf"\frac{{\text{{|}}{write(a)} - {bracketed(b, write)}\text{{|}}}}{{{write(extent)}}}"
            if numeric
            else f"{int(a != b)}"
            for a, b, extent, numeric in zip(
                pair.query, pair.point, self.scaling.spread, self.numeric, strict=True
            )
        )
        pieces = series(terms, "+", ("(", f") / {self.divisor}"))
        return [("d", [*pieces, f"= {pair.result(pair.distance)}"])]
