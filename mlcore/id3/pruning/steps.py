"""What the pruning methods share: their result, and the walk from the leaves up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from mlcore import progress
from mlcore.errors import InputError
from mlcore.id3.engine.tree import Tree
lazy from mlcore.id3.decision_tree import DecisionTree


@dataclass(frozen=True)
class BaseStep:
    node: int  # its index in the unpruned tree
    pruned: bool


@dataclass(frozen=True, eq=False)
class Pruning:
    unpruned: DecisionTree
    steps: Sequence[Any]  # of the method's own kind of `BaseStep`
    _slots: np.ndarray = field(repr=False)  # of each step's node, or -1 if the step keeps it

    @cached_property
    def tree(self) -> DecisionTree:
        return self.tree_after(len(self.steps))

    @property
    def n_pruned(self) -> int:
        """How many of the steps made a leaf."""
        return int(np.count_nonzero(self._slots >= 0))

    def tree_after(self, n_steps: int) -> DecisionTree:
        if not isinstance(n_steps, Integral) or not 0 <= n_steps <= len(self.steps):
            raise InputError(f"Choose a step from 0 to {len(self.steps):,}, not {n_steps!r}.")
        slots = self._slots[:n_steps]
        return self.unpruned.with_tree(self.unpruned.tree_.cut(slots[slots >= 0]))


def decisions_upwards(tree: Tree) -> Iterator[tuple[slice, np.ndarray]]:
    """Each level and its decisions, from the deepest up."""
    for level in reversed(tree.levels):
        progress.report(1 - level.stop / len(tree))
        yield level, (~tree.is_leaf[level]).nonzero()[0] + level.start


def bottom_up(
    tree: Tree,
    as_leaf: np.ndarray,
    here: np.ndarray,
    is_better: Callable[[np.ndarray, np.ndarray], np.ndarray],
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Make a leaf wherever `is_better(its cost, the subtree's cost)`.

    A subtree costs `here`, plus what its children cost once they are settled. This gives the
    decisions in the order of the steps, and for each slot its subtree's cost and its verdict.
    """
    as_subtree, pruned = here.astype(float), np.zeros(len(tree), bool)
    visited = []
    for level, decisions in decisions_upwards(tree):
        visited.append(decisions)
        pruned[decisions] = is_better(as_leaf[decisions], as_subtree[decisions])
        if level.start:
            is_leaf = tree.is_leaf[level] | pruned[level]
            settled = np.where(is_leaf, as_leaf[level], as_subtree[level])
            np.add.at(as_subtree, tree.parent[level], settled)
    return np.concatenate(visited), as_subtree, pruned


def need_classes(tree: Tree, method: str) -> None:
    if tree.settings.regression:
        raise InputError(
            f"{method} pruning counts classes, and this tree predicts a number. "
            "Use cost-complexity or reduced-error pruning."
        )
