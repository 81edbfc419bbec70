"""How rows that a tree has not seen fare at each of its nodes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mlcore.errors import InputError
from mlcore.id3.answers import reader_of
from mlcore.id3.engine.tree import Reader, Tree
lazy from mlcore.id3.decision_tree import DecisionTree


class NodeErrors(NamedTuple):
    """An entry for each slot. A row that is shared among branches counts in parts."""

    weight: np.ndarray  # of the rows that reach it
    errors_as_leaf: np.ndarray  # on those rows; squared errors, for a number
    errors_here: np.ndarray  # on those of them that go no further


@dataclass(frozen=True, eq=False)
class AccuracyBySize:
    """For a regression tree, these are root mean squared errors."""

    sizes: np.ndarray  # nodes, from the lone root to the whole tree
    training: np.ndarray
    test: np.ndarray


def accuracy_by_size(tree: DecisionTree, test_frame: Any, test_y: Any) -> AccuracyBySize:
    """Accuracy as the decisions are added one at a time, breadth first."""
    flat = tree.tree_
    decisions = (~flat.is_leaf).nonzero()[0]

    def accuracy(rows: NodeErrors) -> np.ndarray:
        in_children = np.bincount(flat.parent[1:], rows.errors_as_leaf[1:], len(flat))
        change = in_children + rows.errors_here - rows.errors_as_leaf
        errors = np.maximum(np.append(rows.errors_as_leaf[0], change[decisions]).cumsum(), 0)
        n = rows.weight[0]
        return np.sqrt(errors / n) if flat.settings.regression else (n - errors) / n

    return AccuracyBySize(
        sizes=np.append(1, flat.n_branches[decisions]).cumsum(),
        training=accuracy(NodeErrors(flat.weight, flat.errors, flat.errors * flat.is_leaf)),
        test=accuracy(score_table(flat, test_frame, test_y)),
    )


def score_table(tree: Tree, frame: Any, y: Any) -> NodeErrors:
    read, rows = reader_of(tree, frame)
    if not len(rows):
        raise InputError("There are no held-out rows. Hold out at least one row.")
    return score_rows(tree, read, rows, tree.data.target.read(y, len(rows)))


def score_rows(tree: Tree, read: Reader, rows: np.ndarray, y: np.ndarray) -> NodeErrors:
    scores = NodeErrors(*np.zeros((3, len(tree))))
    for (at, weights, slots), _, stops in tree.walk(read, rows):
        errors = weights * tree.data.target.loss(tree.label[slots], y[at])
        for of_slots, of_rows in zip(scores, (weights, errors, errors * stops), strict=True):
            np.add.at(of_slots, slots, of_rows)
    return scores
