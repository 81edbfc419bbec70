"""What a tree says about new rows, and how each row came to its answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore.errors import InputError
from mlcore.id3.engine.attribute import UNSEEN
from mlcore.id3.engine.dataset import as_frame, named_columns
from mlcore.id3.engine.routing import SHARED
from mlcore.id3.engine.runs import SLACK, first_best, renumber, run_starts, spans
from mlcore.id3.engine.targets import ClassTarget
from mlcore.id3.engine.tree import Arrivals, Parts, Reader, Tree, join
from mlcore.id3.node import Node

NO_PARTS = Parts(np.empty(0, int), np.empty(0), np.empty(0, int))


@dataclass(frozen=True, eq=False)
class Classification:
    labels: np.ndarray
    nodes: np.ndarray  # the index of the node where each row stopped, or was first shared
    unseen: np.ndarray  # for each row, the attribute whose value had no branch, or None
    shared: np.ndarray  # whether it went down several branches
    parts: tuple[np.ndarray, np.ndarray, np.ndarray]  # wherever a row stops: row, node, weight


@dataclass(frozen=True, eq=False)
class Trace:
    nodes: tuple[Node, ...]  # from the root to where the row stops, or is first shared
    label: Any
    unseen: str | None  # the attribute whose value had no branch
    visits: tuple[tuple[Node, float], ...]  # every node that it reaches, and how much of it does
    ends: tuple[tuple[Node, float], ...]  # those of them where a part of it stops
    shares: np.ndarray  # of the classes

    @property
    def shared(self) -> bool:
        return len(self.ends) > 1


def reader_of(tree: Tree, table: Any) -> tuple[Reader, np.ndarray]:
    """How `Tree.walk` is to read a table, and the table's rows.

    A frame's columns go by name, and an array's by position.
    """
    frame, attributes = as_frame(table), tree.data.attributes
    if frame is not table:
        if frame.shape[1] != len(attributes):
            raise InputError(
                f"There are {frame.shape[1]} values in each row. Give one for each attribute."
            )
        frame.columns = [attribute.name for attribute in attributes]
    cells = named_columns(frame)
    if absent := [name for name in tree.data.columns if name not in cells]:
        raise InputError(
            f"The rows have no column called {absent[0]}. "
            "Give them every attribute of the training table, under the same name."
        )
    readings = np.empty((len(attributes), len(frame)))
    for column in np.unique(tree.column[~tree.is_leaf]):
        readings[column] = attributes[column].read(cells[attributes[column].name])
    return lambda columns, rows: readings.take(columns * len(frame) + rows), np.arange(len(frame))


def ends_of(tree: Tree, read: Reader, rows: np.ndarray) -> Parts:
    """The nodes that answer for the rows. A parent answers for its empty branch."""
    return join([NO_PARTS, *(visit.parts.at(visit.stops) for visit in tree.walk(read, rows))])


def predict(tree: Tree, ends: Parts, n_rows: int) -> np.ndarray:
    """A position among the classes, or a number, for each row that has an end."""
    target, labels = tree.data.target, tree.label[ends.slots]
    if not isinstance(target, ClassTarget):
        return np.bincount(ends.rows, ends.weights * labels, n_rows)
    predicted = np.zeros(n_rows, int)
    predicted[ends.rows] = labels
    if (ends.weights < 1).any():
        rows, classes, shares = _votes(tree, ends.at(ends.weights < 1))
        order = np.lexsort((target.by_appearance.argsort()[classes], rows))
        starts = run_starts(rows)
        best = order[first_best(shares[order], starts, renumber(rows, n_rows)[1], SLACK)]
        predicted[rows[best]] = classes[best]
    return predicted


def class_shares(tree: Tree, ends: Parts, n_rows: int) -> np.ndarray:
    """[row, class]: the class shares of each row's ends, weighted by how much of it is there."""
    table = np.zeros((n_rows, len(tree.data.target.classes)))
    if table.size:
        rows, classes, shares = _votes(tree, ends)
        table[rows, classes] = shares
    return table


def _votes(tree: Tree, ends: Parts) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The entries of `class_shares` that are not 0, row by row."""
    slots, slot = renumber(ends.slots, len(tree))
    owner, classes, weights = tree.class_weights(slots)
    n, n_classes = np.bincount(owner)[slot], len(tree.data.target.classes)
    at = spans(owner.searchsorted(slot), n)
    keys = ends.rows.repeat(n) * n_classes + classes[at]
    pairs, pair = renumber(keys, int(keys.max()) + 1)
    shares = (ends.weights / tree.weight[ends.slots]).repeat(n) * weights[at]
    return pairs // n_classes, pairs % n_classes, np.bincount(pair, shares)


def classify(tree: Tree, table: Any) -> Classification:
    read, rows = reader_of(tree, table)
    return _classification(tree, tree.walk(read, rows), len(rows))


def _classification(tree: Tree, walk: Iterable[Arrivals], n_rows: int) -> Classification:
    nodes, unseen = np.full((2, n_rows), -1)
    shared = np.zeros(n_rows, bool)
    ends, end_nodes = [NO_PARTS], [NO_PARTS.slots]
    for parts, branches, stops in walk:
        indices, empty = (
            tree.index[parts.slots],
            stops & ~tree.is_leaf[parts.slots] & (branches >= 0),
        )
        if empty.any():
            indices[empty] = tree.index_of_branch(parts.slots[empty], branches[empty])
        ends.append(parts.at(stops))
        end_nodes.append(indices[stops])
        lost = (branches == UNSEEN) & (unseen[parts.rows] < 0)
        unseen[parts.rows[lost]] = tree.column[parts.slots[lost]]
        last = (stops | (branches == SHARED)) & (nodes[parts.rows] < 0)
        nodes[parts.rows[last]] = indices[last]
        shared[parts.rows[branches == SHARED]] = True
    stopped = join(ends)
    return Classification(
        labels=tree.data.target.labels(predict(tree, stopped, n_rows)),
        nodes=nodes,
        unseen=np.array([*tree.data.columns, None], object)[unseen],
        shared=shared,
        parts=(stopped.rows, np.concatenate(end_nodes), stopped.weights),
    )


def trace(tree: Tree, table: Any) -> Trace:
    """Of a table with one row."""
    walk = list(tree.walk(*reader_of(tree, table)))
    visits, ends = [], []
    for (_, weights, slots), branches, stops in walk:
        for weight, slot, branch, stop in zip(
            weights.tolist(), slots.tolist(), branches.tolist(), stops, strict=True
        ):
            visits.append((node := Node(tree, slot), weight))
            if stop and not node.is_leaf and branch >= 0:
                visits.append((Node(tree, slot, branch), weight))
            if stop:
                ends.append(visits[-1])
    found = _classification(tree, walk, 1)
    return Trace(
        nodes=Node(tree, *tree.locate(found.nodes[0])).lineage,
        label=found.labels.item(),
        unseen=found.unseen[0],
        visits=tuple(sorted(visits, key=lambda visit: visit[0].index)),
        ends=tuple(sorted(ends, key=lambda end: end[0].index)),
        shares=class_shares(tree, join([parts.at(stops) for parts, _, stops in walk]), 1)[0],
    )
