"""Score every threshold of numeric columns, in all nodes of a level at once."""

import numpy as np

from mlcore.id3.dataset import Dataset
from mlcore.id3.level import Level, first_best
from mlcore.id3.scorer import TIE, Scorer


class Sweep:
    """Rows line up by node, then by value, and cross from right to left one at a time.

    Arrays are [column, position in that line]. Missing values stand last in their node and never
    cross. `scores` is for the threshold just after each position, or -inf where there is none.
    """

    def __init__(self, data: Dataset, level: Level, columns: np.ndarray, scorer: Scorer) -> None:
        self._data, self._level, self._scorer = data, level, scorer
        self._columns = columns[:, None]
        self._positions = np.arange(len(level.rows))
        self._group = np.arange(len(level.group_sizes)).repeat(level.group_sizes)
        self._group_starts = level.group_sizes.cumsum() - level.group_sizes
        self._node = level.group_node[self._group]
        self._starts = self._group_starts[level.first_groups]
        codes_by_group = self._line_up()
        self.scores = self._score(self._count_missing(codes_by_group))

    def best(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each [column, node]: the best score, and the values on either side of it."""
        at = first_best(self.scores, self._starts, self._node, TIE)
        return _pick(self.scores, at), *self.neighbours(at)

    def neighbours(self, at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        low, high = _pick(self._codes, at), _pick(self._codes, at + 1)
        return self._data.decode(self._columns, low), self._data.decode(self._columns, high)

    def _line_up(self) -> np.ndarray:
        """Sort by group and value, then by node and value, noting where each row came from."""
        # Packed into one integer, the keys sort together and carry the position along.
        bits = max(self._data.n_rows, len(self._positions)).bit_length()
        mask = (1 << bits) - 1
        by_group = self._level.group << bits | self._data.codes_at(self._columns, self._level.rows)
        by_group.sort()
        by_group &= mask
        by_node = by_group << bits
        by_node |= self._node << 2 * bits | self._positions
        by_node.sort(kind="stable")  # only merges the runs that the first sort left
        self._origin = by_node & mask
        self._codes = by_node >> bits & mask
        return by_group

    def _count_missing(self, codes_by_group: np.ndarray) -> np.ndarray:
        """Missing values in each [column, group]; one row of zeros serves columns with none."""
        has_missing = self._data.n_branches[self._columns] > 2
        if not has_missing.any():
            return np.zeros((1, len(self._group_starts)), int)
        missing_code = np.where(has_missing, self._data.n_codes[self._columns] - 1, -1)
        return np.add.reduceat(codes_by_group == missing_code, self._group_starts, 1, dtype=int)

    def _score(self, missing: np.ndarray) -> np.ndarray:
        level, scorer, terms = self._level, self._scorer, self._scorer.terms
        known = level.group_sizes - missing
        crossed = self._positions - self._group_starts[self._group]  # rows of the same class
        waiting = np.maximum(known.take(self._group, 1) - crossed - 1, 0)
        left_sums = self._running_sums(scorer.steps[crossed[None]])
        right_sums = self._spread(level.sum_by_node(terms[known]))
        right_sums = right_sums - self._running_sums(scorer.steps[waiting])

        n_missing = level.sum_by_node(missing)
        left = self._positions + 1 - self._spread(self._starts)
        right = np.maximum(self._spread(level.sizes - n_missing) - left, 0)
        of_missing = scorer.impurity(n_missing, level.sum_by_node(terms[missing]))
        decrease = self._spread(scorer.node_impurity(level) - of_missing)
        decrease = decrease - scorer.impurity(left, left_sums) - scorer.impurity(right, right_sums)

        divisor = sizes = self._spread(level.sizes)
        if scorer.is_ratio:
            branch_terms = terms[left] + terms[right] + self._spread(terms[n_missing])
            divisor = scorer.split_info(sizes, branch_terms)
        return np.where(self._has_threshold(left < sizes, right), decrease / divisor, -np.inf)

    def _has_threshold(self, inside: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Between two known values, or after a node's only known value if others are missing."""
        changes = np.zeros(self._codes.shape, bool)
        np.not_equal(self._codes[:, 1:], self._codes[:, :-1], out=changes[:, :-1])
        lowest = self._codes == self._spread(self._codes.take(self._starts, 1))
        return changes & ((right > 0) | (inside & lowest))

    def _running_sums(self, steps: np.ndarray) -> np.ndarray:
        """Add up the steps in the order that the rows cross, starting afresh in each node."""
        # In floats, large nodes' rounding would swamp the small nodes after them and break ties.
        # Whole units add exactly, and their differences stay right when the total overflows.
        per_unit = self._spread(self._scorer.terms[self._level.sizes] / 2**61)
        units = _pick(np.rint(steps / per_unit).astype(np.int64), self._origin)
        totals = units.cumsum(1)
        totals -= self._spread(totals.take(self._starts, 1) - units.take(self._starts, 1))
        return totals * per_unit

    def _spread(self, of_nodes: np.ndarray) -> np.ndarray:
        return of_nodes.repeat(self._level.sizes, -1)


def _pick(values: np.ndarray, at: np.ndarray) -> np.ndarray:
    """`np.take_along_axis` on the last axis, at a fraction of its cost."""
    if len(values) > 1:
        at = at + np.arange(0, values.size, values.shape[1])[:, None]
    return values.take(at)
