"""The impure nodes of a level, in portions that fit the processor's cache."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from mlcore.id3.criteria import Criterion
from mlcore.id3.engine.dataset import Dataset
from mlcore.id3.engine.runs import run_starts, unit_for
from mlcore.id3.engine.targets import ClassTarget, Level, Summary

AT_ONCE = 120_000  # numbers in one array; past a megabyte, its memory is seldom reused


class NodeBlock:
    """Nodes that are searched together. It numbers them from 0."""

    def __init__(
        self,
        data: Dataset,
        criterion: Criterion,
        level: Level,
        summary: Summary,
        places: np.ndarray,
    ) -> None:
        self.data, self.places = data, places  # where its nodes are in the level
        self._term = criterion.term
        self.n_nodes, self.sizes = len(places), level.sizes[places]
        self.starts = self.sizes.cumsum() - self.sizes
        self.node = np.arange(len(places)).repeat(self.sizes)  # of each row
        at = np.arange(len(self.node)) + (level.starts[places] - self.starts).take(self.node)
        self.rows, self.values = level.rows.take(at), summary.values.take(at)
        self.weights = None if level.weights is None else level.weights.take(at)
        self.codes = data.codes.take(self.rows, 0).T.copy()  # [column, row]
        self.n_sums, self.lead = int(summary.n_sums[places].max()), summary.lead[places]
        self.sums = data.target.adder(0, len(places), self.values, self.weights, self.n_sums)(
            self.node
        )
        self.weight, self.impurity = summary.weight[places], criterion.impurity(self.sums.T)
        # Whole rows of classes add up exactly, and a row's class is all there is to know of it.
        self.whole = self.weights is None and isinstance(data.target, ClassTarget)

    def batches(self, columns: np.ndarray, n_sums: int) -> Iterator[np.ndarray]:
        """As many columns at a time as the cache holds the sums of."""
        if len(columns):
            n_entries = len(self.rows)
            if not self.data.numeric[columns[0]]:
                n_entries = min(n_entries, self.n_nodes * int(self.data.n_codes[columns].max()))
            step = max(1, AT_ONCE // (n_entries * n_sums))
            yield from (columns[start : start + step] for start in range(0, len(columns), step))

    @cached_property
    def count_terms(self) -> np.ndarray:
        """The criterion's term for each count that a node of the block can have."""
        assert self._term
        return self._term.of(np.arange(self.sizes.max() + 1.0))

    @cached_property
    def unit(self) -> np.ndarray:
        """For each node, the unit in which its rows' terms are added."""
        return unit_for(self.weight)

    @cached_property
    def terms(self) -> np.ndarray:
        """[sum, row]: what each row adds to the sums, in units."""
        terms = self.data.target.terms(self.values, self.weights, self.n_sums)
        return (terms / self.unit.take(self.node)).astype(np.int64)


def blocks(
    data: Dataset, criterion: Criterion, level: Level, summary: Summary
) -> Iterator[NodeBlock]:
    places = summary.mixed.nonzero()[0]
    if not len(places):
        return
    most_rows = max(1, 2 * AT_ONCE // int(summary.n_sums.max()))
    starts = [0]
    if len(level.rows) > most_rows:
        starts = run_starts(level.sizes[places].cumsum() // most_rows).tolist()
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield NodeBlock(data, criterion, level, summary, places[start:end])
