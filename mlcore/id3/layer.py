"""A tree while it grows, one layer for each depth, and its final depth-first numbering."""

from itertools import pairwise

import numpy as np

from mlcore.id3.columns import midpoints
from mlcore.id3.dataset import Dataset
from mlcore.id3.tree import Stop, Tree


class Layer:
    """The nodes of one depth, left to right. Each is an empty branch until rows reach it."""

    def __init__(self, depth: int, first: int, inherited_label: np.ndarray) -> None:
        n = len(inherited_label)
        self.depth = depth
        self.first = first  # how many nodes the layers above hold
        self.label = inherited_label
        self.stop = np.full(n, Stop.NO_ROWS, np.int8)
        self.forced = np.zeros(n, bool)
        self.column, self.n_children = np.zeros((2, n), np.int32)
        self.low, self.high = np.full((2, n), np.nan)

    def below(self) -> "Layer":
        first = self.first + len(self.label)
        return Layer(self.depth + 1, first, self.label.repeat(self.n_children))


def assemble(
    data: Dataset, criterion: str, layers: list[Layer], rows: np.ndarray, leaf_of_row: np.ndarray
) -> Tree:
    """Renumber the nodes from layer order to depth-first order, where a subtree is one range."""

    def joined(field: str) -> np.ndarray:
        return np.concatenate([getattr(layer, field) for layer in layers])

    def depth_first(values: np.ndarray) -> np.ndarray:
        ordered = np.empty_like(values)
        ordered[index] = values
        return ordered

    n_children = joined("n_children")
    numbers = np.arange(len(n_children), dtype=np.int32)
    bounds = [layer.first for layer in layers] + [len(numbers)]
    parent = np.append(numbers[:1], numbers.repeat(n_children))
    branch = numbers - (n_children.cumsum(dtype=np.int32) - n_children + 1)[parent]
    branch[0] = 0
    size, index = _sizes_and_indices(parent, numbers - branch, bounds)

    threshold = np.where(n_children > 0, joined("low"), np.nan)
    tested = ~np.isnan(threshold)
    threshold[tested] = midpoints(threshold[tested], joined("high")[tested])
    return Tree(
        data=data,
        criterion=criterion,
        rows=rows,
        leaf_of_row=index[leaf_of_row],
        parent=depth_first(index[parent]),
        branch=depth_first(branch),
        depth=depth_first(numbers[: len(layers)].repeat(np.diff(bounds))),
        size=depth_first(size),
        column=depth_first(joined("column")),
        threshold=depth_first(threshold),
        label=depth_first(joined("label")),
        stop=depth_first(joined("stop")),
        forced=depth_first(joined("forced")),
    )


def _sizes_and_indices(
    parent: np.ndarray, eldest_sibling: np.ndarray, bounds: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """A node comes after its parent, and after the subtrees of the siblings to its left."""
    spans = [slice(*ends) for ends in pairwise(bounds[1:])]
    size = np.ones(len(parent), np.int32)
    for span in reversed(spans):
        np.add.at(size, parent[span], size[span].copy())
    before = size.cumsum() - size
    index = (before - before[eldest_sibling]).astype(np.int32)
    for span in spans:
        index[span] += index[parent[span]] + 1
    return size, index
