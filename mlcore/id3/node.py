"""One node of a tree. It is a light view, and does its working when that is first asked for."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mlcore.errors import InputError
from mlcore.id3.columns import Condition, midpoints
from mlcore.id3.information import gini, info
from mlcore.id3.level import Level
from mlcore.id3.scorer import TIE, Scorer
from mlcore.id3.search import search
from mlcore.id3.settings import Path
from mlcore.id3.split import Split, ThresholdCurve, split_rows, threshold_curve
from mlcore.id3.tree import Stop, Tree


@dataclass(frozen=True, repr=False)
class Node:
    tree: Tree
    index: int  # in depth-first order

    def __repr__(self) -> str:
        return f"Node({self.index}, attribute={self.attribute!r}, label={self.label!r})"

    # Its place in the tree

    @property
    def size(self) -> int:
        return int(self.tree.size[self.index])

    @property
    def depth(self) -> int:
        return int(self.tree.depth[self.index])

    @property
    def is_leaf(self) -> bool:
        return self.size == 1

    @property
    def parent(self) -> "Node | None":
        return Node(self.tree, int(self.tree.parent[self.index])) if self.index else None

    @property
    def children(self) -> "tuple[Node, ...]":
        return tuple(Node(self.tree, child) for child in self.tree.children(self.index).tolist())

    @property
    def lineage(self) -> "tuple[Node, ...]":
        """The nodes from the root down to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return tuple(reversed(nodes))

    @property
    def condition(self) -> Condition | None:
        """What the branch into this node asks."""
        if (parent := self.parent) is None:
            return None
        column = self.tree.data.columns[self.tree.column[parent.index]]
        return column.condition(self.tree.branch[self.index], parent.threshold)

    @property
    def conditions(self) -> list[Condition]:
        return [condition for node in self.lineage if (condition := node.condition)]

    @property
    def path(self) -> Path:
        return tuple((name, str(value) if op == "=" else op) for name, op, value in self.conditions)

    # Its rows

    @cached_property
    def rows(self) -> np.ndarray:
        return self.tree.rows_of(self.index)

    @property
    def n_rows(self) -> int:
        return int(self.tree.n_rows[self.index])

    @cached_property
    def counts(self) -> np.ndarray:
        data = self.tree.data
        return np.bincount(data.y[self.rows], minlength=len(data.classes))

    @property
    def label(self) -> Any:
        return self.tree.data.classes.item(self.tree.label[self.index])

    @property
    def majority_tied(self) -> bool:
        return bool(self.n_rows and (self.counts == self.counts.max()).sum() > 1)

    @cached_property
    def info(self) -> float:
        return float(info(self.counts))

    @cached_property
    def gini(self) -> float:
        return float(gini(self.counts))

    # Its decision

    @property
    def attribute(self) -> str | None:
        return None if self.is_leaf else self.tree.data.columns[self.tree.column[self.index]].name

    @property
    def threshold(self) -> float | None:
        threshold = self.tree.threshold[self.index]
        return None if np.isnan(threshold) else float(threshold)

    @property
    def forced(self) -> bool:
        return bool(self.tree.forced[self.index])

    @property
    def stop(self) -> str | None:
        return Stop.NAMES[self.tree.stop[self.index]]

    @cached_property
    def split(self) -> Split | None:
        """The working of the test that was chosen, without the cost of the other candidates."""
        if self.is_leaf:
            return None
        return self._split(self.tree.column[self.index], self.tree.threshold[self.index])

    @cached_property
    def candidates(self) -> dict[str, Split]:
        """Every attribute that is not constant here, left to right. A pure node has none."""
        if self.tree.stop[self.index] in (Stop.PURE, Stop.NO_ROWS):
            return {}
        data, scorer = self.tree.data, Scorer(self.tree.criterion, self.n_rows)
        found = search(data, Level.of_one_node(data, self.rows), scorer)
        thresholds = midpoints(found.low, found.high)[:, 0]
        varying = np.flatnonzero(found.scores > -np.inf).tolist()
        splits = (self._split(column, thresholds[column]) for column in varying)
        return {split.attribute: split for split in splits}

    @property
    def gains(self) -> dict[str, float]:
        return {name: split.gain for name, split in self.candidates.items()}

    @property
    def scores(self) -> dict[str, float]:
        return {name: split.score for name, split in self.candidates.items()}

    @property
    def tied(self) -> tuple[str, ...]:
        """The attributes that share the best score, if there are two or more."""
        scores = self.scores
        best = max(scores.values(), default=0)
        leaders = tuple(name for name, score in scores.items() if score >= best - TIE)
        return leaders if len(leaders) > 1 else ()

    def threshold_curve(self, attribute: str) -> ThresholdCurve:
        """The gain and score of every threshold that this node could put on an attribute."""
        data = self.tree.data
        if attribute not in data.names or not data.numeric[column := data.names.index(attribute)]:
            raise InputError(f"{attribute} has no thresholds. Choose a numeric attribute.")
        return threshold_curve(data, self.rows, column, self.tree.criterion)

    def _split(self, column: int, threshold: float) -> Split:
        return split_rows(self.tree.data, self.rows, column, threshold, self.tree.criterion)
