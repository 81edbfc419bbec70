"""The cosine distance."""

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np

from mlcore.knn.distances.base import Distance, Equation, Pair, Sketch, bracketed, series
from mlcore.knn.features import Feature
from mlcore.knn.ties import SMALLEST, Tolerance

ROUNDING = 1e-20  # the distance of a ten-billionth of a radian


class Cosine(Distance):
    name = "cosine"
    title = "Cosine"
    formula = r"d = 1 - \frac{q \cdot x}{\|q\| \, \|x\|}"
    about = "1 minus the cosine of the angle between two rows, seen from zero. Length is ignored."
    part_title = "Product"
    needs = "columns of numbers"

    @classmethod
    def fits(cls, feature: Feature) -> bool:
        return feature.numeric

    def place(self, rows: np.ndarray) -> np.ndarray:
        """Each row's direction, of length 1. A row of zeros has none, and is NaN."""
        scaled = super().place(rows)
        lengths = np.sqrt(np.einsum("fr,fr->r", scaled, scaled))
        return scaled / np.where(lengths > SMALLEST, lengths, np.nan)

    def between(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        # Half the squared gap between directions is 1 - cosine, and keeps its digits near zero.
        distances = reduce(np.add, map(np.square, map(np.subtract, a, b, strict=True))) / 2
        return np.where(np.isnan(distances), 1, distances)

    def parts(self, query: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return self.scaling.apply(query) * self.scaling.apply(rows) + 0.0

    def working(self, pair: Pair) -> list[Equation]:
        write, result = pair.result if self.scale.learn else pair.given, pair.result
        query, point = self.scaling.apply([pair.query, pair.point])
        lengths = np.linalg.norm([query, point], axis=1)
        if lengths.min() <= SMALLEST:
            return [("d", [r"= 1 \text{, as a row of zeros has no direction}"])]
        products = (
            rf"{bracketed(a, write)} \times {bracketed(b, write)}"
            for a, b in zip(query, point, strict=True)
        )
        roots = " ".join(rf"\sqrt{{{write(row @ row)}}}" for row in (query, point))
        similarity = round(1 - pair.distance, 14) + 0.0
        pieces = series(products, "+", ("(", ")"))
        return [
            ("similarity", [*pieces, f"/ ({roots})", f"= {result(similarity)}"]),
            ("d", [f"= 1 - {bracketed(similarity, result)}", f"= {result(pair.distance)}"]),
        ]

    def notes(self, cells: Iterable[str], query: np.ndarray) -> Iterator[str]:
        zeros = "all zeros once scaled" if self.scale.learn else "all zeros"
        if np.isnan(self.place(query[None])).any():
            yield f"The query is {zeros}, so it has no direction, and is at 1 from every row."
        elif count := np.isnan(self.points[0]).sum():
            rows = "One training row is" if count == 1 else f"{count:,} training rows are"
            yield f"{rows} {zeros}. Such a row has no direction, and is at 1 from everything."

    def tolerance(self, queries: np.ndarray) -> Tolerance:
        return Tolerance(np.full(len(queries), ROUNDING))

    def sketch(self) -> Sketch:
        return Sketch(
            lambda points: np.where(np.isnan(points[0]), 0, points).T, 2, lambda gap: gap**2 / 2
        )
