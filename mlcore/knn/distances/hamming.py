"""The Hamming distance."""

import numpy as np

from mlcore.knn.distances.base import Distance, Equation, Pair, mismatches, series


class Hamming(Distance):
    name = "hamming"
    title = "Hamming"
    formula = r"d = \sum_i [q_i \neq x_i]"
    about = "The number of columns that differ. Numbers are either equal or different."
    part_title = "Differs"
    settings = ()

    def between(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return mismatches(a, b, len(a))

    def parts(self, query: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return (query != rows).astype(float)

    def working(self, pair: Pair) -> list[Equation]:
        terms = (f"{part:.0f}" for part in self.parts(pair.query, pair.point))
        return [("d", [*series(terms), f"= {pair.distance:.0f}"])]

    def place(self, rows: np.ndarray) -> np.ndarray:
        # The positions of categories fit in half the memory, where they compare twice as fast.
        return np.ascontiguousarray(rows.T, float if self.numeric.any() else np.float32)

    def simplify(self, column: int, numbers: np.ndarray) -> np.ndarray:
        return np.where(np.isin(numbers, self.rows[:, column]), numbers, np.inf)
