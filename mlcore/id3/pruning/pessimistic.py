"""C4.5's pruning: judge each subtree by an upper limit on its training errors."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from mlcore.id3.engine.runs import SLACK
from mlcore.id3.lazy import LazyList
from mlcore.id3.pruning.steps import BaseStep, Pruning, bottom_up, need_classes
from mlcore.id3.settings import check_confidence
lazy from mlcore.id3.decision_tree import DecisionTree

MARGIN = 0.1  # errors, in the leaf's favour


@dataclass(frozen=True)
class PessimisticStep(BaseStep):
    weight: float  # of its training rows
    errors: float  # that it would make on them as a leaf
    as_leaf: float  # estimated errors
    as_subtree: float
    below: tuple[float, ...]  # the estimate of each child that holds rows, once it is settled


@dataclass(frozen=True, eq=False)
class PessimisticPruning(Pruning):
    confidence: float

    @property
    def z(self) -> float:
        return _z(self.confidence)


def estimated_errors(weight: ArrayLike, errors: ArrayLike, confidence: float = 0.25) -> np.ndarray:
    """The errors to expect of a leaf that gets `errors` wrong of `weight` training rows."""
    n, z = np.maximum(weight, SLACK), _z(confidence)

    def wilson(e: np.ndarray) -> np.ndarray:
        f = np.minimum((e + 0.5) / n, 1)
        upper = f + z**2 / (2 * n) + z * np.sqrt(f * (1 - f) / n + z**2 / (4 * n**2))
        return np.where(f < 1, n * upper / (1 + z**2 / n), np.maximum(n, e))

    with_none = n * (1 - confidence ** (1 / n))
    made = np.asarray(errors)
    below_one = with_none + made * (wilson(np.array(1)) - with_none)
    return np.where(made < 1, below_one, wilson(made))[()]


def prune_pessimistic(tree: DecisionTree, confidence: float = 0.25) -> PessimisticPruning:
    """Bottom up, make a subtree a leaf if it is expected to do no worse."""
    flat = tree.tree_
    need_classes(flat, "Pessimistic")
    check_confidence(confidence)
    as_leaf = estimated_errors(flat.weight, flat.errors, confidence)
    slots, as_subtree, pruned = bottom_up(
        flat, as_leaf, np.zeros(len(flat)), lambda leaf, subtree: leaf <= subtree + MARGIN + SLACK
    )
    settled = np.where(flat.is_leaf | pruned, as_leaf, as_subtree)

    def step(position: int) -> PessimisticStep:
        slot = slots[position]
        return PessimisticStep(
            node=flat.index.item(slot),
            pruned=pruned.item(slot),
            weight=float(flat.weight[slot]),
            errors=float(flat.errors[slot]),
            as_leaf=as_leaf.item(slot),
            as_subtree=as_subtree.item(slot),
            below=tuple(settled[flat.children(slot)].tolist()),
        )

    steps, cut = LazyList(len(slots), step), np.where(pruned[slots], slots, -1)
    return PessimisticPruning(tree.with_tree(flat), steps, cut, confidence)


def _z(confidence: float) -> float:
    return -NormalDist().inv_cdf(confidence) + 0.0
