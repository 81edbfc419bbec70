"""The three ways to make a tree from some rows of a table.

A recipe holds all that its tree depends on, so it is also the key that the tree is remembered by.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

import mlcore
from mlcore import ID3Classifier, InputError, Table
from mlcore.evaluation import stratified_split
from mlcore.id3 import Windowing


@dataclass(frozen=True)
class Grown:
    table: Table
    settings: dict[str, Any]

    def fit(self, rows: np.ndarray | None = None) -> ID3Classifier:
        return ID3Classifier(**self.settings).fit(self.table.X, self.table.y, rows)


@dataclass(frozen=True)
class Pruned:
    grown: Grown
    strict: bool
    share: float
    seed: int

    def fit(self, rows: np.ndarray) -> ID3Classifier:
        """The pruning rows are a share of `rows`, so that no test row has a say."""
        X, y = self.grown.table.X, self.grown.table.y
        held = stratified_split(y.iloc[rows], self.share, self.seed)
        if not held.any():
            raise InputError("There are too few rows to hold some out for pruning. Add rows.")
        tree = self.grown.fit(rows[~held])
        return mlcore.prune(tree, X.iloc[rows[held]], y.iloc[rows[held]], self.strict).tree


@dataclass(frozen=True)
class Windowed:
    grown: Grown
    window: int
    add: int | None
    seed: int

    def run(self, rows: np.ndarray | None = None) -> Windowing:
        table, chosen = self.grown.table, slice(None) if rows is None else rows
        learner = ID3Classifier(**self.grown.settings)
        return mlcore.grow_by_windowing(
            table.X.iloc[chosen], table.y.iloc[chosen], self.window, self.seed, self.add, learner
        )

    def fit(self, rows: np.ndarray | None = None) -> ID3Classifier:
        return self.run(rows).tree


Recipe = Grown | Pruned | Windowed
