"""What every tree estimator does: fit a table, show the tree, and answer for new rows."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd

from mlcore import progress
from mlcore.errors import InputError
from mlcore.estimator import Estimator
from mlcore.id3 import answers
from mlcore.id3.answers import Classification, Trace
from mlcore.id3.criteria import Criterion
from mlcore.id3.engine.dataset import Dataset, Training, encode, positions
from mlcore.id3.engine.grow import Grower
from mlcore.id3.engine.routing import Condition
from mlcore.id3.engine.tree import Tree
from mlcore.id3.node import Node
from mlcore.id3.pruning import Pruning, prune_cost_complexity, prune_pessimistic
from mlcore.id3.settings import Path, Settings

MOST_LINES = 1_000  # of a printed tree


@dataclass(frozen=True)
class Rule:
    conditions: list[Condition]
    label: Any
    n_rows: int
    node: Node


class DecisionTree(Estimator):
    """A fitted tree keeps the settings that it was grown by. New ones wait for the next `fit`."""

    settings: Settings
    _root: Node | None = None  # kept, so that its working is done only once
    _grown: Tree | None = None  # before the pruning that its own settings asked for, if any
    _pruning: Pruning | None = None

    def fit(self, frame: Any, y: Any, rows: Any = None) -> Self:
        """Grow the tree on `rows`, or on all. Kinds, values and classes come from all rows."""
        settings = self.settings
        data = encode(frame, y, settings)
        vars(self).update(vars(self.grown_on(data, positions(rows, data.n_rows), settings)))
        return self

    def grown_on(self, data: Dataset, rows: np.ndarray, settings: Settings) -> Self:
        """A copy, grown and pruned on rows of a table that is already encoded."""
        grower = Grower(Training(data, rows, settings))
        if settings.confidence is None and not settings.ccp_alpha:
            return self.with_tree(grower.grow())
        with progress.part(0, 0.9):
            grown = grower.grow()
        with progress.part(0.9, 1):
            pruning = self._prune(grown)
        model = self.with_tree(pruning.tree.tree_)
        model._grown, model._pruning = grown, pruning
        return model

    def with_tree(self, tree: Tree) -> Self:
        other = copy(self)
        other._root, other._grown, other._pruning = Node(tree, 0), None, None
        return other

    def _prune(self, grown: Tree) -> Pruning:
        if grown.settings.confidence is None:
            return prune_cost_complexity(self.with_tree(grown), grown.settings.ccp_alpha)
        return prune_pessimistic(self.with_tree(grown), grown.settings.confidence)

    def __getstate__(self) -> dict[str, Any]:
        """Lazy steps cannot be pickled. They are worked out again when asked for."""
        return vars(self) | {"_pruning": None}

    def __sklearn_is_fitted__(self) -> bool:
        return self._root is not None

    # What it was grown from

    @property
    def root_(self) -> Node:
        if self._root is None:
            raise NotGrownError("The tree has not been grown yet. Call fit first.")
        return self._root

    @property
    def tree_(self) -> Tree:
        return self.root_.tree

    @property
    def pruning_(self) -> Pruning | None:
        """The pruning that its own settings asked for."""
        if self._grown is not None and self._pruning is None:
            self._pruning = self._prune(self._grown)
        return self._pruning

    @property
    def grown_(self) -> DecisionTree:
        """The tree before its own pruning."""
        return self.pruning_.unpruned if self.pruning_ else self

    @property
    def settings_(self) -> Settings:
        return self.tree_.settings

    @property
    def criterion_(self) -> Criterion:
        return self.settings_.scoring

    @property
    def classes_(self) -> np.ndarray:
        return self.tree_.data.target.classes

    @property
    def attributes_(self) -> list[str]:
        return list(self.tree_.data.columns)

    @property
    def numeric_(self) -> list[str]:
        return [attribute.name for attribute in self.tree_.data.attributes if attribute.numeric]

    @property
    def values_(self) -> dict[str, tuple[str, ...]]:
        return {a.name: a.keys for a in self.tree_.data.attributes if not a.numeric}

    @property
    def training_(self) -> tuple[pd.DataFrame, pd.Series]:
        """The table given to `fit`, as the tree read it."""
        data = self.tree_.data
        return data.as_frame(), data.target.as_series()

    @property
    def unused_forced_(self) -> list[Path]:
        """The paths of the forced choices that this tree does not show."""
        tree = self.tree_
        used = {Node(tree, slot).path for slot in tree.forced.nonzero()[0].tolist()}
        return [path for path in dict(tree.settings.forced or ()) if path not in used]

    # Its size, which counts the empty branches

    @property
    def n_nodes_(self) -> int:
        return int(self.tree_.n_branches.sum()) + 1

    @property
    def n_decisions_(self) -> int:
        return int(np.count_nonzero(~self.tree_.is_leaf))

    @property
    def n_leaves_(self) -> int:
        return self.n_nodes_ - self.n_decisions_

    @property
    def n_empty_(self) -> int:
        return self.n_nodes_ - len(self.tree_)

    @property
    def depth_(self) -> int:
        return int(self.tree_.depth[-1])

    # Its nodes

    def node(self, index: int) -> Node:
        size = self.root_.size
        if not isinstance(index, Integral) or not 0 <= index < size:
            raise InputError(f"There is no node {index}. Choose from 0 to {size - 1:,}.")
        return Node(self.tree_, *self.tree_.locate(index)) if index else self.root_

    def node_at(self, path: Path) -> Node | None:
        """The node down a path, such as that of a node of this tree before or after pruning."""
        node = self.root_
        for step in path:
            steps = [(c.attribute, c.key) for c in node.test.conditions] if node.test else []
            if step not in steps:
                return None
            node = node.child(steps.index(step))
        return node

    def nodes(self, empty: bool = True) -> Iterator[Node]:
        """Depth first, as by hand; with or without the empty branches."""
        pending = [Node(self.tree_, 0)]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children if empty else node.filled_children)

    def rules(self, empty: bool = True) -> list[Rule]:
        """One for each leaf."""
        return list(self.iter_rules(empty))

    def iter_rules(self, empty: bool = True) -> Iterator[Rule]:
        conditions: list[Condition] = []
        for node in self.nodes(empty):
            if condition := node.condition:
                conditions[node.depth - 1 :] = [condition]
            if node.is_leaf:
                yield Rule(list(conditions), node.label, node.n_rows, node)

    def __str__(self) -> str:
        if self._root is None:
            return repr(self)
        first = 0 if self.root_.is_leaf else 1
        lines = [_line(node) for node in islice(self.nodes(), first, first + MOST_LINES)]
        if left := self.n_nodes_ - first - len(lines):
            lines.append(f"... and {left:,} more branches; see nodes() or rules().")
        return "\n".join(lines)

    # Its answers

    def predict(self, frame: Any) -> np.ndarray:
        tree = self.tree_
        read, rows = answers.reader_of(tree, frame)
        predicted = answers.predict(tree, answers.ends_of(tree, read, rows), len(rows))
        return tree.data.target.labels(predicted)

    def classify(self, frame: Any) -> Classification:
        return answers.classify(self.tree_, frame)

    def trace(self, row: Mapping | pd.Series) -> Trace:
        if not isinstance(row, Mapping | pd.Series):
            raise InputError("Give the row as a mapping from each attribute to its value.")
        return answers.trace(self.tree_, pd.DataFrame([dict(row)], dtype=object))

    def _class_shares(self, frame: Any) -> np.ndarray:
        read, rows = answers.reader_of(self.tree_, frame)
        return answers.class_shares(self.tree_, answers.ends_of(self.tree_, read, rows), len(rows))


class NotGrownError(InputError, AttributeError):
    """An AttributeError too, so that `hasattr(tree, "classes_")` answers before `fit`."""


def _line(node: Node) -> str:
    text = "|   " * (node.depth - 1) + str(node.condition or "All rows")
    if not node.is_leaf:
        return text
    label = f"{node.label:.6g}" if node.tree.settings.regression else node.label
    return f"{text}: {label} ({round(node.weight, 2):.10g})"
