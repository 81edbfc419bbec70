"""The ID3 classifier: fit a table, look at the tree, classify new rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd

from mlcore.errors import InputError
from mlcore.id3.columns import Condition
from mlcore.id3.dataset import as_frame, encode, named_columns
from mlcore.id3.grow import grow
from mlcore.id3.node import Node
from mlcore.id3.settings import Settings
from mlcore.id3.tree import Tree


@dataclass(frozen=True)
class Rule:
    conditions: list[Condition]
    label: Any
    n_rows: int
    node: Node


@dataclass(frozen=True)
class Trace:
    nodes: tuple[Node, ...]  # from the root to where the row stops
    label: Any
    unseen: str | None  # the attribute whose value had no branch


@dataclass(frozen=True, eq=False)
class Classification:
    labels: np.ndarray
    nodes: np.ndarray  # the index of the node where each row stopped
    unseen: np.ndarray  # for each row, the attribute whose value had no branch, or None


class ID3Classifier(Settings):
    _root: Node | None = None  # kept, so that its working is done only once

    def fit(self, frame: Any, y: Any, rows: Any = None) -> Self:
        """Grow the tree on `rows`, or on all. Kinds, values and classes come from all rows."""
        data = encode(frame, y, self.numeric)
        self._root = Node(grow(data, _positions(rows, data.n_rows), self), 0)
        return self

    def with_tree(self, tree: Tree) -> Self:
        """A classifier with these settings and another tree."""
        other = replace(self)
        other._root = Node(tree, 0)
        return other

    @property
    def root_(self) -> Node:
        if self._root is None:
            raise InputError("The tree has not been grown yet. Call fit first.")
        return self._root

    @property
    def tree_(self) -> Tree:
        return self.root_.tree

    @property
    def classes_(self) -> np.ndarray:
        return self.tree_.data.classes

    @property
    def attributes_(self) -> list[str]:
        return self.tree_.data.names

    @property
    def numeric_(self) -> list[str]:
        return [column.name for column in self.tree_.data.columns if column.numeric]

    @property
    def values_(self) -> dict[str, tuple[str, ...]]:
        return {c.name: c.keys for c in self.tree_.data.columns if not c.numeric}

    @property
    def n_nodes_(self) -> int:
        return len(self.tree_)

    @property
    def n_decisions_(self) -> int:
        return int(np.count_nonzero(self.tree_.size > 1))

    @property
    def n_leaves_(self) -> int:
        """Empty branches included."""
        return self.n_nodes_ - self.n_decisions_

    @property
    def depth_(self) -> int:
        return int(self.tree_.depth.max())

    def node(self, index: int) -> Node:
        if not isinstance(index, Integral) or not 0 <= index < self.n_nodes_:
            raise InputError(f"There is no node {index}. Choose from 0 to {self.n_nodes_ - 1:,}.")
        return Node(self.tree_, int(index)) if index else self.root_

    def nodes(self) -> Iterator[Node]:
        """Depth first, as by hand."""
        tree = self.tree_
        return (Node(tree, index) for index in range(len(tree)))

    def rules(self) -> list[Rule]:
        """One for each leaf, empty branches included."""
        return list(self.iter_rules())

    def iter_rules(self) -> Iterator[Rule]:
        conditions: list[Condition] = []
        for node in self.nodes():
            if condition := node.condition:
                conditions[node.depth - 1 :] = [condition]
            if node.is_leaf:
                yield Rule(list(conditions), node.label, node.n_rows, node)

    def predict(self, frame: Any) -> np.ndarray:
        return self.classes_[self.tree_.label[self._descend(frame)]]

    def classify(self, frame: Any) -> Classification:
        tree, ends = self.tree_, self._descend(frame)
        names = np.array([*self.attributes_, None], object)
        unseen = names[np.where(tree.size[ends] > 1, tree.column[ends], -1)]
        return Classification(self.classes_[tree.label[ends]], ends, unseen)

    def trace(self, row: Mapping | pd.Series) -> Trace:
        if not isinstance(row, Mapping | pd.Series):
            raise InputError("Give the row as a mapping from each attribute to its value.")
        end = self.node(self._descend(pd.DataFrame([dict(row)], dtype=object))[0])
        return Trace(end.lineage, end.label, end.attribute)

    def _descend(self, table: Any) -> np.ndarray:
        tree, frame = self.tree_, as_frame(table)
        cells = named_columns(frame)
        if absent := [name for name in self.attributes_ if name not in cells]:
            raise InputError(
                f"The rows have no column called {absent[0]}. "
                "Give them every attribute of the training table, under the same name."
            )
        if frame is not table and len(cells) > len(self.attributes_):
            raise InputError(
                f"There are {len(cells)} values in each row. Give one for each attribute."
            )
        readings = np.empty((len(self.attributes_), len(frame)))
        for tested in np.unique(tree.column[tree.size > 1]):
            column = tree.data.columns[tested]
            readings[tested] = column.read(cells[column.name])
        return tree.descend(lambda columns, rows: readings[columns, rows], np.arange(len(frame)))


def _positions(rows: Any, n_rows: int) -> np.ndarray:
    """Row positions in order, from positions or a mask."""
    if rows is None:
        return np.arange(n_rows)
    chosen = np.asarray(rows)
    if chosen.dtype == bool and chosen.shape == (n_rows,):
        chosen = np.flatnonzero(chosen)
    if not chosen.size:
        raise InputError("No rows are left to train on. Keep at least one training row.")
    if (
        chosen.ndim != 1
        or chosen.dtype.kind not in "iu"
        or not 0 <= chosen.min() <= chosen.max() < n_rows
    ):
        raise InputError(f"rows must be a list of positions from 0 to {n_rows - 1:,}.")
    return np.sort(chosen).astype(np.intp)
