"""The Jaccard distance."""

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np

from mlcore.knn.distances.base import Distance, Equation, Pair
from mlcore.knn.features import Feature

YES_FROM = 0.5  # a query on the plane may lie between no, at 0, and yes, at 1


class Jaccard(Distance):
    name = "jaccard"
    title = "Jaccard"
    formula = r"d = 1 - \frac{\text{yes in both}}{\text{yes in either}}"
    about = "1 minus (yes in both) / (yes in either). A no in both rows counts for nothing."
    part_title = "Yes in how many of the two"
    settings = ()
    needs = "yes/no columns"
    unknown_category = "so it counts as no"

    @classmethod
    def fits(cls, feature: Feature) -> bool:
        return feature.yes_no

    def place(self, rows: np.ndarray) -> np.ndarray:
        """Each column is a bit of a 64-bit word."""
        yes = np.pad(rows >= YES_FROM, [(0, 0), (0, -rows.shape[1] % 64)])
        return np.ascontiguousarray(np.packbits(yes, axis=1)).view(np.uint64).T.copy()

    def between(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        in_one, in_either = (
            _count(map(np.bitwise_xor, a, b, strict=True)),
            _count(map(np.bitwise_or, a, b, strict=True)),
        )
        return in_one / np.maximum(in_either, 1)

    def parts(self, query: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return (rows >= YES_FROM).astype(float) + (query >= YES_FROM)

    def working(self, pair: Pair) -> list[Equation]:
        yeses = self.parts(pair.query, pair.point)
        if not yeses.any():
            return [("d", [r"= 0 \text{, as neither has a yes}"])]
        share = rf"\frac{{{np.sum(yeses == 2)}}}{{{np.sum(yeses > 0)}}}"
        words = r"\frac{\text{yes in both}}{\text{yes in either}}"
        return [
            ("similarity", [f"= {words}", f"= {share}", f"= {pair.result(1 - pair.distance)}"]),
            ("d", [f"= 1 - {share}", f"= {pair.result(pair.distance)}"]),
        ]

    def notes(self, cells: Iterable[str], query: np.ndarray) -> Iterator[str]:
        yield from super().notes(cells, query)
        if not np.isin(query[self.numeric], (0, 1)).all():
            yield f"Jaccard knows only yes and no, so a number counts as yes from {YES_FROM} up."
        if not (query >= YES_FROM).any():
            yield "The query has no yes, so it is at 0 from rows with none, and at 1 from the rest."

    def simplify(self, column: int, numbers: np.ndarray) -> np.ndarray:
        return numbers >= YES_FROM


def _count(words: Iterable[np.ndarray]) -> np.ndarray:
    return reduce(np.add, (np.bitwise_count(word).astype(np.int32) for word in words))
