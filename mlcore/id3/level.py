"""The rows of all nodes at one depth, so that one pass over a column serves every node."""

import numpy as np

from mlcore.id3.dataset import Dataset


class Level:
    """Rows in groups, one group for each class that is present in each node.

    There are never more groups than rows, so thousands of classes cost no more than two.
    A node's `place` counts all nodes of its depth; its number counts only those held here.
    """

    def __init__(
        self, rows: np.ndarray, group: np.ndarray, group_place: np.ndarray, group_class: np.ndarray
    ) -> None:
        self.rows = rows
        self.group = group  # of each row
        self.group_place = group_place
        self.group_class = group_class
        self.group_sizes = np.bincount(group)
        opens_node = opens_run(group_place)
        self.group_node = opens_node.cumsum() - 1
        self.first_groups = opens_node.nonzero()[0]
        self.places = group_place[self.first_groups]
        self.sizes = self.sum_by_node(self.group_sizes)

    @classmethod
    def of(cls, data: Dataset, rows: np.ndarray, place: np.ndarray, n_places: int) -> "Level":
        n_classes = len(data.classes)
        pairs, group = renumber(place * n_classes + data.y[rows], n_places * n_classes)
        return cls(rows, group, *np.divmod(pairs, n_classes))

    @classmethod
    def of_one_node(cls, data: Dataset, rows: np.ndarray) -> "Level":
        return cls.of(data, rows, np.zeros(len(rows), int), 1)

    def sum_by_node(self, of_groups: np.ndarray) -> np.ndarray:
        return np.add.reduceat(of_groups, self.first_groups, axis=-1)

    def majority(self) -> np.ndarray:
        """Each node's largest class; of equals, the one that comes first in the table."""
        return self.group_class[first_best(self.group_sizes, self.first_groups, self.group_node)]

    def without_pure_nodes(self) -> "Level":
        kept = self.group_sizes < self.sizes[self.group_node]
        row_kept = kept[self.group].nonzero()[0]
        group = (kept.cumsum() - 1)[self.group[row_kept]]
        return Level(self.rows[row_kept], group, self.group_place[kept], self.group_class[kept])


def opens_run(values: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins."""
    opens = np.empty(len(values), bool)
    opens[:1] = True
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return opens


def first_best(
    values: np.ndarray, starts: np.ndarray, run: np.ndarray, tolerance: float = 0
) -> np.ndarray:
    """In each run along the last axis, the first position that ties with the run's best."""
    best = np.maximum.reduceat(values, starts, axis=-1) - tolerance
    positions = np.where(values >= best.take(run, axis=-1), np.arange(len(run)), len(run))
    return np.minimum.reduceat(positions, starts, axis=-1)


def tally(keys: np.ndarray, n_possible: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys in order, and how often each occurs."""
    if _too_sparse(keys, n_possible):
        return np.unique(keys, return_counts=True)
    counts = np.bincount(keys)
    distinct = (counts > 0).nonzero()[0]
    return distinct, counts[distinct]


def renumber(keys: np.ndarray, n_possible: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys in order, and each key's position among them."""
    if _too_sparse(keys, n_possible):
        return np.unique(keys, return_inverse=True)
    present = np.bincount(keys) > 0
    return present.nonzero()[0], (present.cumsum() - 1)[keys]


def _too_sparse(keys: np.ndarray, n_possible: int) -> bool:
    """Whether sorting the keys is cheaper than keeping a counter for each possible one."""
    return n_possible > 4 * len(keys) + 4096
