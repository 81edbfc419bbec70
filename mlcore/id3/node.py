"""One node of a tree. It is a light view, and does its working when that is first asked for."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mlcore.checks import whole_number
from mlcore.errors import InputError
from mlcore.id3.candidates import NodeSearch, Shortlist, ThresholdCurve, Tried
from mlcore.id3.engine.routing import Condition, Test
from mlcore.id3.engine.runs import SLACK
from mlcore.id3.engine.tree import Stop, Tree
from mlcore.id3.information import gini, info, shares_of
from mlcore.id3.settings import Path
from mlcore.id3.split import NodeRows, Split


@dataclass(frozen=True, repr=False)
class Node:
    tree: Tree
    slot: int  # in the tree's arrays. An empty branch has none, and holds its parent's,
    empty_branch: int | None = None  # with its own position among that parent's branches

    def __repr__(self) -> str:
        return f"Node({self.index}, attribute={self.attribute!r}, label={self.label!r})"

    def _own(self, of_slots: np.ndarray, if_empty: Any) -> Any:
        return of_slots.item(self.slot) if self.empty_branch is None else if_empty

    # Its place in the tree

    @cached_property
    def index(self) -> int:
        """In depth-first order."""
        if self.empty_branch is None:
            return self.tree.index.item(self.slot)
        return self.tree.index_of_branch(np.array(self.slot), np.array(self.empty_branch)).item()

    @property
    def size(self) -> int:
        return self._own(self.tree.size, 1)

    @property
    def depth(self) -> int:
        return self.tree.depth.item(self.slot) + (self.empty_branch is not None)

    @property
    def is_leaf(self) -> bool:
        return self._own(self.tree.is_leaf, True)

    @property
    def parent(self) -> Node | None:
        return Node(self.tree, self._own(self.tree.parent, self.slot)) if self.depth else None

    @property
    def branch(self) -> int:
        """Its position among its parent's children."""
        return self._own(self.tree.branch, self.empty_branch)

    @property
    def n_children(self) -> int:
        return self._own(self.tree.n_branches, 0)

    @property
    def filled_children(self) -> tuple[Node, ...]:
        """The children that hold rows."""
        slots = () if self.is_leaf else self.tree.children(self.slot)
        return tuple(Node(self.tree, slot) for slot in slots)

    @property
    def children(self) -> tuple[Node, ...]:
        filled = {child.branch: child for child in self.filled_children}
        return tuple(filled.get(b) or Node(self.tree, self.slot, b) for b in range(self.n_children))

    def child(self, branch: int) -> Node:
        branch = whole_number(branch, "The branch", 0, self.n_children - 1)
        slot = self.tree.child(np.array([self.slot]), np.array([branch])).item()
        return Node(self.tree, slot) if slot > 0 else Node(self.tree, self.slot, branch)

    @property
    def lineage(self) -> tuple[Node, ...]:
        """The nodes from the root down to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return tuple(reversed(nodes))

    @property
    def condition(self) -> Condition | None:
        """What the branch into this node asks."""
        parent = self.parent
        return None if parent is None else self.tree.test(parent.slot).condition(self.branch)

    @property
    def conditions(self) -> list[Condition]:
        return [condition for node in self.lineage if (condition := node.condition)]

    @property
    def path(self) -> Path:
        return tuple((condition.attribute, condition.key) for condition in self.conditions)

    # Its rows

    @cached_property
    def _rows(self) -> NodeRows:
        tree, none = self.tree, (np.empty(0, np.intp), np.empty(0))
        rows = tree.rows_of(self.slot) if self.empty_branch is None else none
        return NodeRows(tree.data, tree.settings, *rows)

    @property
    def rows(self) -> np.ndarray:
        return self._rows.rows

    @property
    def weights(self) -> np.ndarray:
        """How much of each row is here: 1, unless a test above shared it among its branches."""
        return self._rows.weights

    @property
    def n_rows(self) -> int:
        return len(self.rows) if self.tree.is_shared else int(self.weight)

    @property
    def weight(self) -> float:
        return float(self._own(self.tree.weight, 0))

    @property
    def codes(self) -> np.ndarray:
        """Each row's class as a position in `classes_`, or its number."""
        return self.tree.data.target.y[self.rows]

    @property
    def targets(self) -> np.ndarray:
        """Each row's class or number."""
        return self.tree.data.target.labels(self.codes)

    @cached_property
    def counts(self) -> np.ndarray:
        sums = self._rows.sums(np.zeros(len(self.rows), int), 1)
        return sums[0, : len(self.tree.data.target.classes)]

    @property
    def shares(self) -> np.ndarray:
        """Of the classes. An empty branch takes its parent's."""
        return shares_of((self if self.empty_branch is None else Node(self.tree, self.slot)).counts)

    @property
    def label(self) -> Any:
        """The majority class, or the mean."""
        return self.tree.data.target.labels(self.tree.label[self.slot : self.slot + 1]).item()

    @property
    def majority_tied(self) -> bool:
        leaders = self.counts >= self.counts.max(initial=0) - SLACK
        return bool(self.weight and leaders.sum() > 1)

    @property
    def errors(self) -> float:
        """As a leaf: the weight that it gets wrong, or its sum of squared errors."""
        return float(self._own(self.tree.errors, 0))

    @property
    def impurity(self) -> float:
        """By the tree's criterion."""
        return self._own(self.tree.impurity, 0.0)

    @cached_property
    def info(self) -> float:
        return float(info(self.counts))

    @cached_property
    def gini(self) -> float:
        return float(gini(self.counts))

    # Its decision

    @cached_property
    def test(self) -> Test | None:
        return None if self.is_leaf else self.tree.test(self.slot)

    @property
    def attribute(self) -> str | None:
        return self.test.attribute if self.test else None

    @property
    def threshold(self) -> float | None:
        return self.test.threshold if self.test else None

    @property
    def forced(self) -> bool:
        return self._own(self.tree.forced, False)

    @cached_property
    def stop(self) -> str | None:
        if self.empty_branch is not None:
            return "no_rows"
        stop = self.tree.stop[self.slot]
        # Growth spares itself these finer reasons.
        if stop in (Stop.NO_TEST, Stop.DEPTH, Stop.FEW_ROWS) and not self.tree.data.varies(
            self.rows
        ):
            return "no_attribute"
        if stop == Stop.NO_TEST and self.shortlist and self.shortlist.overcharged:
            return "zero_gain"
        return Stop.NAMES[stop]

    @cached_property
    def split(self) -> Split | None:
        """The working of the test that was chosen, without the cost of the other candidates."""
        if self.test is None:
            return None
        if self.tree.settings.scoring.c45_rules and self.threshold is not None:
            return Split(self.test, self._rows, int(self.tried(self.test.attribute).allowed.sum()))
        return Split(self.test, self._rows)

    # What else it could have tested

    @cached_property
    def _search(self) -> NodeSearch:
        return NodeSearch(self._rows, self.tree.training)

    @property
    def _is_mixed(self) -> bool:
        return self._own(self.tree.stop, Stop.PURE) != Stop.PURE

    @property
    def candidates(self) -> dict[str, Split]:
        """The best test of every attribute that has one, left to right. A pure node has none."""
        return self._search.best if self._is_mixed else {}

    @property
    def gains(self) -> dict[str, float]:
        return {name: split.gain for name, split in self.candidates.items()}

    @property
    def scores(self) -> dict[str, float]:
        return {name: split.score for name, split in self.candidates.items()}

    @property
    def tied(self) -> tuple[str, ...]:
        """The attributes that share the best score, if there are two or more."""
        leaders = self._search.leaders if self._is_mixed else ()
        return leaders if len(leaders) > 1 else ()

    @property
    def shortlist(self) -> Shortlist | None:
        by_c45 = self.tree.settings.scoring.c45_rules and self._is_mixed
        return self._search.shortlist if by_c45 else None

    def tried(self, attribute: str) -> Tried:
        """Every threshold or grouping of an attribute, in the order that breaks ties."""
        if attribute not in self.tree.data.columns:
            raise InputError(f"The table has no attribute called {attribute}.")
        if self.empty_branch is not None:
            raise InputError("No row reaches this branch, so nothing was tried there.")
        return self._search.tried(self.tree.data.columns[attribute])

    def threshold_curve(self, attribute: str) -> ThresholdCurve:
        """The gain and score of every threshold that this node could put on an attribute."""
        data = self.tree.data
        if attribute not in data.columns or not data.numeric[data.columns[attribute]]:
            raise InputError(f"{attribute} has no thresholds. Choose a numeric attribute.")
        if self.empty_branch is not None:
            return ThresholdCurve(*np.empty((3, 0)))
        return self._search.threshold_curve(data.columns[attribute])
