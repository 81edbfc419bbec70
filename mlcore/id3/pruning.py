"""Reduced-error pruning."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from mlcore.errors import InputError
from mlcore.id3.classifier import ID3Classifier
from mlcore.id3.held_out import score_held_out


@dataclass(frozen=True, slots=True)
class PruningStep:
    node: int  # its index in the unpruned tree
    n_rows: int  # held-out rows that reach it
    right_as_subtree: int
    right_as_leaf: int
    pruned: bool
    right_overall: int  # after this step


@dataclass(frozen=True, eq=False)
class Pruning:
    unpruned: ID3Classifier
    steps: tuple[PruningStep, ...]  # the deepest decisions first, left to right
    n_rows: int
    right_before: int
    right_after: int

    @cached_property
    def tree(self) -> ID3Classifier:
        return self.tree_after(len(self.steps))

    def tree_after(self, n_steps: int) -> ID3Classifier:
        if not isinstance(n_steps, Integral) or not 0 <= n_steps <= len(self.steps):
            raise InputError(f"Choose a step from 0 to {len(self.steps):,}, not {n_steps!r}.")
        nodes = np.array([step.node for step in self.steps[:n_steps] if step.pruned], int)
        return self.unpruned.with_tree(self.unpruned.tree_.cut(nodes))


def prune(tree: ID3Classifier, frame: Any, y: Any, strict: bool = False) -> Pruning:
    """Bottom up, make a subtree a leaf if that gets as many held-out rows right.

    With `strict`, only if it gets more right.
    """
    flat, scores = tree.tree_, score_held_out(tree, frame, y)
    decisions = np.flatnonzero(flat.size > 1)
    decisions = decisions[np.argsort(-flat.depth[decisions], kind="stable")]
    # Each decision starts with its leaves' score; those below it add theirs once they are settled.
    in_leaves = np.where(flat.size == 1, scores.right_here, 0)
    right = scores.right_here + np.bincount(flat.parent, in_leaves, len(flat)).astype(int)
    before = overall = int(scores.right_here.sum())
    steps = []
    for node in decisions.tolist():
        as_subtree, as_leaf = right.item(node), scores.right_as_leaf.item(node)
        pruned = as_leaf > as_subtree if strict else as_leaf >= as_subtree
        settled = as_leaf if pruned else as_subtree
        right[flat.parent[node]] += settled
        overall += settled - as_subtree
        n_rows = scores.n_rows.item(node)
        steps.append(PruningStep(node, n_rows, as_subtree, as_leaf, pruned, overall))
    return Pruning(tree.with_tree(flat), tuple(steps), scores.n_rows.item(0), before, overall)
