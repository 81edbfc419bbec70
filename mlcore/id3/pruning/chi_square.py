"""Chi-square pruning: drop a test whose branches differ no more than chance would make them."""

from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real

import numpy as np
lazy from scipy.special import chdtrc

from mlcore.errors import InputError
from mlcore.id3.engine.runs import renumber, spans
from mlcore.id3.engine.tree import Tree
from mlcore.id3.information import not_negative
from mlcore.id3.lazy import LazyList
from mlcore.id3.node import Node
from mlcore.id3.pruning.steps import BaseStep, Pruning, decisions_upwards, need_classes
lazy from mlcore.id3.decision_tree import DecisionTree


@dataclass(frozen=True)
class ChiSquareStep(BaseStep):
    statistic: float
    degrees: int  # of freedom
    p_value: float
    _decision: Node = field(repr=False)

    @cached_property
    def observed(self) -> np.ndarray:
        """[branch that holds rows, class]."""
        return np.array([child.counts for child in self._decision.filled_children])

    @property
    def expected(self) -> np.ndarray:
        """The counts if the test told nothing about the class."""
        return np.outer(self.observed.sum(1), self.observed.sum(0)) / self.observed.sum()


@dataclass(frozen=True, eq=False)
class ChiSquarePruning(Pruning):
    significance: float


def prune_chi_square(tree: DecisionTree, significance: float = 0.05) -> ChiSquarePruning:
    """Bottom up, drop each test that has only leaves below it and is not significant."""
    flat = tree.tree_
    need_classes(flat, "Chi-square")
    if not (isinstance(significance, Real) and 0 < float(significance) < 1):
        raise InputError(f"significance must be between 0 and 1, not {significance!r}.")
    is_leaf, above_a_test = flat.is_leaf.copy(), np.zeros(len(flat), bool)
    found = []
    for _, decisions in decisions_upwards(flat):
        tested = decisions[~above_a_test[decisions]]
        statistic, degrees = _chi_square(flat, tested)
        p_values = chdtrc(degrees, statistic)
        found.append((tested, statistic, degrees, p_values))
        is_leaf[tested] = p_values > significance
        above_a_test[flat.parent[decisions[~is_leaf[decisions]]]] = True
    slots, statistic, degrees, p_values = map(np.concatenate, zip(*found, strict=True))

    def step(at: int) -> ChiSquareStep:
        node = Node(flat, slots.item(at))
        figures = statistic.item(at), degrees.item(at), p_values.item(at)
        return ChiSquareStep(node.index, is_leaf.item(node.slot), *figures, node)

    steps, cut = LazyList(len(slots), step), np.where(is_leaf[slots], slots, -1)
    return ChiSquarePruning(tree.with_tree(flat), steps, cut, significance)


def _chi_square(tree: Tree, slots: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each decision's statistic and degrees of freedom.

    sum (O - E)² / E is sum O² / E - n, in which a count of 0 costs nothing.
    """
    n_children, n_classes = tree.n_filled[slots], len(tree.data.target.classes)
    children = spans(tree.first_child[slots], n_children)
    child, classes, observed = tree.class_weights(children)
    owner, total = np.arange(len(slots)).repeat(n_children)[child], tree.weight[slots]
    present, cell = renumber(owner * n_classes + classes, len(slots) * n_classes)
    expected = tree.weight[children[child]] * np.bincount(cell, observed)[cell] / total[owner]
    statistic = not_negative(np.bincount(owner, observed**2 / expected) - total)
    return statistic, (n_children - 1) * (np.bincount(present // n_classes) - 1)
