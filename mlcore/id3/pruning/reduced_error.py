"""Reduced-error pruning: let held-out rows judge each subtree."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlcore.id3.engine.runs import SLACK
from mlcore.id3.held_out import score_table
from mlcore.id3.lazy import LazyList
from mlcore.id3.pruning.steps import BaseStep, Pruning, bottom_up
lazy from mlcore.id3.decision_tree import DecisionTree


@dataclass(frozen=True)
class PruningStep(BaseStep):
    """The errors of a regression tree are squared errors, and it gets no row right or wrong."""

    n_rows: float  # held-out rows that reach it
    errors_as_subtree: float
    errors_as_leaf: float
    errors_overall: float  # after this step
    right_as_subtree: float
    right_as_leaf: float
    right_overall: float


@dataclass(frozen=True, eq=False)
class ReducedErrorPruning(Pruning):
    n_rows: int
    errors_before: float
    errors_after: float

    @property
    def right_before(self) -> float:
        return self.n_rows - self.errors_before

    @property
    def right_after(self) -> float:
        return self.n_rows - self.errors_after


def prune(tree: DecisionTree, frame: Any, y: Any, strict: bool = False) -> ReducedErrorPruning:
    """Bottom up, make a subtree a leaf if that gets as many held-out rows right.

    With `strict`, only if it gets more right.
    """
    flat = tree.tree_
    reaching, as_leaf, here = score_table(flat, frame, y)

    def is_better(leaf: np.ndarray, subtree: np.ndarray) -> np.ndarray:
        return leaf < subtree * (1 - SLACK) if strict else leaf <= subtree * (1 + SLACK)

    slots, as_subtree, pruned = bottom_up(flat, as_leaf, here, is_better)
    overall = np.append(here.sum(), ((as_leaf - as_subtree) * pruned)[slots]).cumsum()

    def step(position: int) -> PruningStep:
        slot = slots[position]
        errors = np.array([as_subtree[slot], as_leaf[slot], overall[position + 1]])
        right = reaching[[slot, slot, 0]] - errors
        figures = map(_whole_if_it_is, [reaching[slot], *errors, *right])
        return PruningStep(flat.index.item(slot), pruned.item(slot), *figures)

    return ReducedErrorPruning(
        tree.with_tree(flat),
        LazyList(len(slots), step),
        np.where(pruned[slots], slots, -1),
        n_rows=int(reaching[0]),
        errors_before=_whole_if_it_is(overall[0]),
        errors_after=_whole_if_it_is(overall[-1]),
    )


def _whole_if_it_is(number: float) -> float:
    return int(number) if number % 1 == 0 else float(number)
