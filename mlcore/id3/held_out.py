"""How a set of labelled rows fares at every node of a tree."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore.errors import InputError
from mlcore.id3.classifier import ID3Classifier
from mlcore.id3.tree import Tree


@dataclass(frozen=True, eq=False)
class NodeScores:
    """Arrays with one entry for each node."""

    n_rows: np.ndarray  # the rows that reach it
    right_as_leaf: np.ndarray  # those of them that have its majority class
    right_here: np.ndarray  # those of them that also go no further


@dataclass(frozen=True, eq=False)
class AccuracyBySize:
    sizes: np.ndarray  # nodes, from the lone root to the whole tree
    training: np.ndarray
    test: np.ndarray


def accuracy_by_size(tree: ID3Classifier, test_frame: Any, test_y: Any) -> AccuracyBySize:
    """Accuracy as the decisions are added one at a time, breadth first."""
    flat = tree.tree_
    decisions = np.flatnonzero(flat.size > 1)
    decisions = decisions[np.argsort(flat.depth[decisions], kind="stable")]

    def accuracy(scores: NodeScores) -> np.ndarray:
        in_children = np.bincount(flat.parent[1:], scores.right_as_leaf[1:], len(flat))
        gained = in_children + scores.right_here - scores.right_as_leaf
        return np.append(scores.right_as_leaf[0], gained[decisions]).cumsum() / scores.n_rows[0]

    return AccuracyBySize(
        sizes=np.append(1, flat.n_children[decisions]).cumsum(),
        training=accuracy(_score_nodes(flat, flat.leaf_of_row, flat.data.y[flat.rows])),
        test=accuracy(score_held_out(tree, test_frame, test_y)),
    )


def score_held_out(tree: ID3Classifier, frame: Any, y: Any) -> NodeScores:
    ends = tree.classify(frame).nodes
    if not len(ends):
        raise InputError("There are no held-out rows. Hold out at least one row.")
    return _score_nodes(tree.tree_, ends, tree.tree_.data.class_codes(y, len(ends)))


def _score_nodes(tree: Tree, ends: np.ndarray, y: np.ndarray) -> NodeScores:
    # Sorted by class and then by end, the rows of one class in one subtree are a single range.
    keys = np.sort(y.astype(np.int64) * len(tree) + ends)
    first = tree.label.astype(np.int64) * len(tree) + np.arange(len(tree))
    return NodeScores(
        n_rows=tree.count_below(ends),
        right_as_leaf=keys.searchsorted(first + tree.size) - keys.searchsorted(first),
        right_here=np.bincount(ends[y == tree.label[ends]], minlength=len(tree)),
    )
