"""A grown tree as flat arrays in depth-first order, so that a million nodes cost little."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

import numpy as np

from mlcore.id3.columns import branch_taken
from mlcore.id3.dataset import Dataset


class Stop:
    """Why a node is a leaf. Plain numbers, since NumPy is slow to take an Enum."""

    NONE, PURE, NO_ATTRIBUTE, NO_ROWS, DEPTH, ZERO_GAIN, FORCED, PRUNED = range(8)
    NAMES: Final = (
        None,
        "pure",
        "no_attribute",
        "no_rows",
        "depth",
        "zero_gain",
        "forced",
        "pruned",
    )


@dataclass(frozen=True, eq=False)
class Tree:
    data: Dataset
    criterion: str
    rows: np.ndarray  # the rows of `data` that it was grown on
    leaf_of_row: np.ndarray
    # The rest have one entry for each node. Node i's subtree is the nodes i to i + size[i] - 1.
    parent: np.ndarray  # the root is its own
    branch: np.ndarray  # which of its parent's children it is
    depth: np.ndarray
    size: np.ndarray
    column: np.ndarray  # only meaningful at a decision
    threshold: np.ndarray  # NaN at a test on a category
    label: np.ndarray
    stop: np.ndarray
    forced: np.ndarray

    def __len__(self) -> int:
        return len(self.size)

    @cached_property
    def n_children(self) -> np.ndarray:
        return np.bincount(self.parent[1:], minlength=len(self)).astype(np.int32)

    @cached_property
    def n_rows(self) -> np.ndarray:
        return self.count_below(self.leaf_of_row)

    def children(self, node: int) -> np.ndarray:
        first_child, children = self._child_table
        return children[first_child[node] :][: self.n_children[node]]

    def rows_of(self, node: int) -> np.ndarray:
        rows, starts = self._rows_by_leaf
        return np.sort(rows[starts[node] : starts[node + self.size[node]]])

    def count_below(self, ends: np.ndarray) -> np.ndarray:
        """For each node, how many of the rows that end at `ends` pass through it."""
        before = self._count_before(ends)
        return before[np.arange(len(self)) + self.size] - before[:-1]

    def descend(self, read: Callable, rows: np.ndarray) -> np.ndarray:
        """Where each row ends: a leaf, or a decision with no branch for its value.

        `read(columns, rows)` gives one cell for each pair.
        """
        first_child, children = self._child_table
        ends = np.zeros(len(rows), np.intp)
        moving = np.arange(len(rows))
        while len(moving := moving[self.size[ends[moving]] > 1]):
            node = ends[moving]
            branch = branch_taken(read(self.column[node], rows[moving]), self.threshold[node])
            seen = (branch >= 0) & (branch < self.n_children[node])
            moving = moving[seen]
            ends[moving] = children[(first_child[node] + branch)[seen]]
        return ends

    def cut(self, nodes: np.ndarray) -> "Tree":
        """A copy in which these decisions are leaves."""
        n = len(self)
        opened = np.bincount(nodes + 1, minlength=n + 1)
        closed = np.bincount(nodes + self.size[nodes], minlength=n + 1)
        kept = np.flatnonzero((opened - closed).cumsum()[:-1] == 0)
        # A node that goes is mapped to the last kept node before it, which is the new leaf.
        new_index = (np.bincount(kept, minlength=n).cumsum() - 1).astype(np.int32)
        stop, threshold = self.stop.copy(), self.threshold.copy()
        stop[nodes], threshold[nodes] = Stop.PRUNED, np.nan
        return replace(
            self,
            leaf_of_row=new_index[self.leaf_of_row],
            parent=new_index[self.parent[kept]],
            branch=self.branch[kept],
            depth=self.depth[kept],
            size=new_index[kept + self.size[kept] - 1] - new_index[kept] + 1,
            column=self.column[kept],
            threshold=threshold[kept],
            label=self.label[kept],
            stop=stop[kept],
            forced=(self.forced & (stop != Stop.PRUNED))[kept],
        )

    @cached_property
    def _child_table(self) -> tuple[np.ndarray, np.ndarray]:
        """Node i's children are listed from `first_child[i]` on."""
        first_child = self.n_children.cumsum(dtype=np.int32) - self.n_children
        children = np.empty(len(self) - 1, np.int32)
        children[first_child[self.parent[1:]] + self.branch[1:]] = np.arange(1, len(self))
        return first_child, children

    @cached_property
    def _rows_by_leaf(self) -> tuple[np.ndarray, np.ndarray]:
        return self.rows[self.leaf_of_row.argsort()], self._count_before(self.leaf_of_row)

    def _count_before(self, ends: np.ndarray) -> np.ndarray:
        return np.bincount(ends + 1, minlength=len(self) + 1).cumsum(dtype=np.int32)
