"""The criteria of `information`, rearranged as sums so that many splits are scored at once.

For n rows, of which c are in each class:

    n * Info(T) = n log2 n - sum c log2 c        n * Gini(T) = n - (sum c²) / n

So a branch is scored from its size and one sum of terms. Absent classes add nothing to that sum,
and moving one row across a threshold changes just one term.
"""

import numpy as np

from mlcore.id3.level import Level

TIE = 1e-12  # scores this close are equal


class Scorer:
    def __init__(self, criterion: str, n_rows: int) -> None:
        counts = np.arange(n_rows + 1.0)
        self.is_gini = criterion == "gini"
        self.is_ratio = criterion == "gain_ratio"
        self.terms = counts**2 if self.is_gini else counts * np.log2(np.maximum(counts, 1))
        self.steps = self.terms[1:] - self.terms[:-1]  # what one more row adds to a term

    def impurity(self, sizes: np.ndarray, sums: np.ndarray) -> np.ndarray:
        """n * Info(T), or n * Gini(T)."""
        if self.is_gini:
            return sizes - sums / np.maximum(sizes, 1)
        return self.terms[sizes] - sums

    def node_impurity(self, level: Level) -> np.ndarray:
        return self.impurity(level.sizes, level.sum_by_node(self.terms[level.group_sizes]))

    def split_info(self, sizes: np.ndarray, branch_terms: np.ndarray) -> np.ndarray:
        """n * SplitInfo(X,T). A true split has at least 2; the floor spares a division by 0."""
        return np.maximum(self.terms[sizes] - branch_terms, 1)
