"""The three ways to make a tree from some rows of a table.

A recipe holds all that its tree depends on, so it is also the key that the tree is remembered by.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcore import InputError, Table
from mlcore.evaluation import stratified_split
from mlcore.id3 import (
    DecisionTree,
    Pruning,
    PruningMethod,
    Settings,
    Windowing,
    grow_by_windowing,
    learner,
)
from playground.evaluation.held_out import strata


@dataclass(frozen=True)
class Grown:
    table: Table
    settings: Settings

    @property
    def y(self) -> pd.Series:
        return self.table.y_numbers if self.settings.regression else self.table.y

    def fit(self, rows: np.ndarray | None = None) -> DecisionTree:
        return learner(self.settings).fit(self.table.X, self.y, rows)


@dataclass(frozen=True)
class Pruned:
    grown: Grown
    method: PruningMethod
    parameter: bool | float
    share: float
    seed: int

    def run(self, tree: DecisionTree, *held_out: pd.DataFrame | pd.Series) -> Pruning:
        return self.method.prune(tree, *held_out, self.parameter)

    def fit(self, rows: np.ndarray) -> DecisionTree:
        """Any pruning rows are a share of `rows`, so that no test row has a say."""
        grown = self.grown
        if not self.method.held_out:
            return self.run(grown.fit(rows)).tree
        held = stratified_split(strata(grown.y.iloc[rows]), self.share, self.seed)
        if not held.any():
            raise InputError("There are too few rows to hold some out for pruning. Add rows.")
        X, y = grown.table.X.iloc[rows[held]], grown.y.iloc[rows[held]]
        return self.run(grown.fit(rows[~held]), X, y).tree


@dataclass(frozen=True)
class Windowed:
    grown: Grown
    window: int
    add: int | None
    seed: int

    def run(self, rows: np.ndarray | None = None) -> Windowing:
        grown = self.grown
        how = self.window, self.seed, self.add, learner(grown.settings)
        return grow_by_windowing(grown.table.X, grown.y, *how, rows=rows)

    def fit(self, rows: np.ndarray) -> DecisionTree:
        return self.run(rows).tree


Recipe = Grown | Pruned | Windowed
