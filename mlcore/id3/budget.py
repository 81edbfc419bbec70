"""Refuse, with a reason, a tree that would take too much memory or time."""

import numpy as np

from mlcore.errors import InputError
from mlcore.id3.dataset import Dataset
from mlcore.id3.layer import Layer

MOST_COUNTS = 10_000_000  # branches times classes, in the working of one node
MOST_NODES = 4_000_000
MOST_LEVELS = 5_000
MOST_CELLS_SCORED = 1_500_000_000


class Budget:
    def __init__(self, data: Dataset) -> None:
        self._data, self._nodes, self._cells = data, 1, 0
        if data.n_branches.sum() * len(data.classes) > MOST_COUNTS:
            widest = data.columns[data.n_branches.argmax()]
            raise InputError(
                f"{len(data.classes):,} classes are too many to count in every branch "
                f"({widest.name} has {len(widest.keys):,}). "
                "Choose a class column with fewer values, or use fewer columns."
            )

    def spend(self, layer: Layer, n_rows: int) -> None:
        """Account for a layer that has been scored, before its children are made."""
        self._nodes += layer.n_children.sum()
        self._cells += n_rows * len(self._data.columns)
        if self._nodes > MOST_NODES:
            widest = self._data.columns[np.bincount(layer.column, layer.n_children).argmax()]
            raise InputError(
                f"The tree would have more than {MOST_NODES:,} nodes: each test of {widest.name} "
                f"makes {len(widest.keys):,} branches. "
                f"Leave that column out, or limit the depth to {layer.depth}."
            )
        if layer.depth >= MOST_LEVELS or self._cells > MOST_CELLS_SCORED:
            raise InputError(
                f"The tree is {layer.depth:,} levels deep and still has {n_rows:,} rows to "
                "separate. Set a depth limit, or use fewer rows."
            )
