"""Score every threshold of numeric columns, in all nodes of a level at once."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from mlcore.id3.dataset import Dataset
from mlcore.id3.level import Level, first_best
from mlcore.id3.scorer import TIE, Scorer


class _Start(NamedTuple):
    """All that depends on which cells are missing, but not on the order of the others."""

    right_sizes: np.ndarray
    right_sums: np.ndarray  # before any row has crossed
    right_steps: np.ndarray  # what each row takes away when it crosses, in units
    impurity: np.ndarray  # of the node, less that of its branch for missing values
    divisor: np.ndarray


class Sweep:
    """Rows line up by node, then by value, and cross from right to left one at a time.

    Arrays are [column, position in that line]. Missing values stand last in their node and never
    cross. Each position stands for the threshold just after it.
    """

    def __init__(self, data: Dataset, level: Level, scorer: Scorer) -> None:
        self._data, self._level, self._scorer = data, level, scorer
        positions = np.arange(len(level.rows))
        self._group_starts = level.group_sizes.cumsum() - level.group_sizes
        self._starts = self._group_starts[level.first_groups]
        self._node = level.group_node.repeat(level.group_sizes)
        self._bits = max(data.n_rows, len(positions)).bit_length()
        self._node_and_position = self._node << 2 * self._bits | positions
        self._left_sizes = positions + 1 - self._spread(self._starts)
        self._inside = self._left_sizes < self._spread(level.sizes)
        self._earlier_in_class = positions - self._group_starts.repeat(level.group_sizes)
        # Running sums count whole units, 2**61 to a node, which add exactly. In floats, the
        # rounding of a large node would swamp the small nodes after it and break their ties.
        self._unit = self._spread(scorer.terms[level.sizes] / 2**61)
        self._left_steps = self._steps(self._earlier_in_class[None])

    def best(self, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each [column, node]: the best score, and the values on either side of it."""
        scores, codes = self.score(columns)
        at = first_best(scores, self._starts, self._node, TIE)
        low, high = (self._data.decode(columns[:, None], _pick(codes, at + i)) for i in (0, 1))
        return _pick(scores, at), low, high

    def score(self, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """At each position, the score (-inf where no threshold fits) and the code of the value."""
        codes_by_group, codes, origin = self._line_up(columns)
        start = self._start_for(columns, codes_by_group)
        left_sums = self._running_sums(self._left_steps, origin)
        right_sums = start.right_sums - self._running_sums(start.right_steps, origin)
        scores = start.impurity - self._scorer.impurity(self._left_sizes, left_sums)
        scores -= self._scorer.impurity(start.right_sizes, right_sums)
        scores /= start.divisor
        scores[~self._has_threshold(codes, start.right_sizes)] = -np.inf
        return scores, codes

    def _line_up(self, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Codes sorted in each group; in each node; and where each of the latter came from."""
        # Packed into one integer, the keys sort together and carry the position along.
        level, bits, mask = self._level, self._bits, (1 << self._bits) - 1
        by_group = level.group << bits | self._data.codes_at(columns[:, None], level.rows)
        by_group.sort()
        by_group &= mask
        by_node = by_group << bits
        by_node |= self._node_and_position
        by_node.sort(kind="stable")  # only merges the runs that the first sort left
        return by_group, by_node >> bits & mask, by_node & mask

    def _start_for(self, columns: np.ndarray, codes_by_group: np.ndarray) -> _Start:
        has_missing = self._data.n_branches[columns] > 2
        if not has_missing.any():
            return self._start_with_none_missing
        missing = (
            codes_by_group == np.where(has_missing, self._data.n_codes[columns] - 1, -1)[:, None]
        )
        return self._start(np.add.reduceat(missing, self._group_starts, 1, dtype=int))

    @cached_property
    def _start_with_none_missing(self) -> _Start:
        return self._start(np.zeros((1, len(self._group_starts)), int))

    def _start(self, missing: np.ndarray) -> _Start:
        """`missing` counts the missing cells of each [column, group]."""
        level, scorer, terms = self._level, self._scorer, self._scorer.terms
        known, n_missing = level.group_sizes - missing, level.sum_by_node(missing)
        later_in_class = known.repeat(level.group_sizes, 1) - self._earlier_in_class - 1
        right_sizes = np.maximum(self._spread(level.sizes - n_missing) - self._left_sizes, 0)
        of_missing = scorer.impurity(n_missing, level.sum_by_node(terms[missing]))
        divisor = sizes = self._spread(level.sizes)
        if scorer.is_ratio:
            sides = terms[self._left_sizes] + terms[right_sizes]
            divisor = scorer.split_info(sizes, sides + self._spread(terms[n_missing]))
        return _Start(
            right_sizes=right_sizes,
            right_sums=self._spread(level.sum_by_node(terms[known])),
            right_steps=self._steps(np.maximum(later_in_class, 0)),
            impurity=self._spread(scorer.node_impurity(level) - of_missing),
            divisor=divisor,
        )

    def _has_threshold(self, codes: np.ndarray, right_sizes: np.ndarray) -> np.ndarray:
        """Between two known values, or after a node's only known value if others are missing."""
        changes = np.zeros(codes.shape, bool)
        np.not_equal(codes[:, 1:], codes[:, :-1], out=changes[:, :-1])
        lowest = codes == self._spread(codes.take(self._starts, 1))
        return changes & ((right_sizes > 0) | (self._inside & lowest))

    def _steps(self, counts: np.ndarray) -> np.ndarray:
        """What one more row adds to the term of each count, in units."""
        return np.rint(self._scorer.steps[counts] / self._unit).astype(np.int64)

    def _running_sums(self, steps: np.ndarray, origin: np.ndarray) -> np.ndarray:
        """Add up the steps in the order that the rows cross, starting afresh in each node."""
        totals = _pick(steps, origin)
        totals[:, self._starts[1:]] -= np.add.reduceat(steps, self._starts, 1)[:, :-1]
        return totals.cumsum(1, out=totals) * self._unit

    def _spread(self, of_nodes: np.ndarray) -> np.ndarray:
        return of_nodes.repeat(self._level.sizes, -1)


def _pick(values: np.ndarray, at: np.ndarray) -> np.ndarray:
    """`np.take_along_axis` on the last axis, at a fraction of its cost."""
    if len(values) > 1:
        at = at + np.arange(0, values.size, values.shape[1])[:, None]
    return values.take(at)
