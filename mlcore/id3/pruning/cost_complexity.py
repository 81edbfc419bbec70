"""CART's pruning: charge alpha for each leaf, and cut the weakest link first.

The cost R of a tree is the impurity of its leaves, each weighted by its share of the rows. Only
leaves that hold rows are charged.
"""

from dataclasses import dataclass, replace
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from mlcore import progress
from mlcore.evaluation import stratified_folds
from mlcore.id3.criteria import TIE
from mlcore.id3.engine.runs import SLACK
from mlcore.id3.engine.tree import Tree
from mlcore.id3.held_out import score_rows
from mlcore.id3.lazy import LazyList
from mlcore.id3.pruning.steps import BaseStep, Pruning, decisions_upwards
from mlcore.id3.settings import check_alpha
lazy from mlcore.id3.decision_tree import DecisionTree


@dataclass(frozen=True)
class CostComplexityStep(BaseStep):
    alpha: float  # (cost_as_leaf - cost_as_subtree) / (n_leaves - 1)
    cost_as_leaf: float
    cost_as_subtree: float
    n_leaves: int  # of the subtree, as the earlier steps have left it
    leaves_after: int  # of the whole tree
    cost_after: float


@dataclass(frozen=True, eq=False)
class CostComplexityPruning(Pruning):
    alpha: float


@dataclass(frozen=True, eq=False)
class CostComplexityPath:
    """The best tree at each alpha, from the whole tree to the lone root."""

    alphas: np.ndarray  # the least that gives each tree
    n_leaves: np.ndarray
    costs: np.ndarray


@dataclass(frozen=True, eq=False)
class ValidatedPath:
    path: CostComplexityPath
    errors: np.ndarray  # the share of rows that are wrong, or the mean squared error
    standard_errors: np.ndarray
    best: int  # the smallest tree with the least error
    one_se: int  # the smallest within one standard error of that


class _Links(NamedTuple):
    """The subtrees in the order that they go. The totals start with the whole tree's."""

    slots: np.ndarray
    alphas: np.ndarray
    total_costs: np.ndarray
    total_leaves: np.ndarray

    def count_up_to(self, alpha: np.ndarray | float) -> np.ndarray:
        return self.alphas.searchsorted(np.multiply(alpha, 1 + SLACK), "right")


def prune_cost_complexity(tree: DecisionTree, alpha: float) -> CostComplexityPruning:
    """The last step is the first link that holds, if any does."""
    check_alpha(alpha, "alpha")
    flat = tree.tree_
    links, costs = _weakest_links(flat), _costs(flat)
    n_pruned = int(links.count_up_to(alpha))
    slots = links.slots[: n_pruned + 1]

    def step(at: int) -> CostComplexityStep:
        slot, after = slots[at], min(at + 1, n_pruned)
        return CostComplexityStep(
            node=flat.index.item(slot),
            pruned=at < n_pruned,
            alpha=links.alphas.item(at),
            cost_as_leaf=costs.item(slot),
            cost_as_subtree=max(
                costs.item(slot) - np.diff(links.total_costs[at : at + 2]).item(), 0.0
            ),
            n_leaves=1 - np.diff(links.total_leaves[at : at + 2]).item(),
            leaves_after=links.total_leaves.item(after),
            cost_after=links.total_costs.item(after),
        )

    cut = np.where(np.arange(len(slots)) < n_pruned, slots, -1)
    return CostComplexityPruning(tree.with_tree(flat), LazyList(len(slots), step), cut, alpha)


def cost_complexity_path(tree: DecisionTree) -> CostComplexityPath:
    links = _weakest_links(tree.tree_)
    counts = np.unique(np.append(0, links.count_up_to(links.alphas)))
    alphas = np.append(0, links.alphas)[counts]
    return CostComplexityPath(alphas, links.total_leaves[counts], links.total_costs[counts])


def cross_validate_path(tree: DecisionTree, n_folds: int = 10, seed: int = 0) -> ValidatedPath:
    """Estimate the error of each tree of the path, from trees grown without each fold.

    As Breiman does, a tree stands for the geometric mean of its alpha and the next.
    """
    flat, path = tree.tree_, cost_complexity_path(tree)
    data, rows, settings = flat.data, flat.training.rows, replace(flat.settings, ccp_alpha=0)
    strata = np.zeros(len(rows), int) if settings.regression else data.target.y[rows]
    folds = stratified_folds(strata, n_folds, seed)
    alphas = np.append(np.sqrt(path.alphas[:-1]) * np.sqrt(path.alphas[1:]), np.inf)
    errors = np.empty((n_folds, len(alphas)))
    for fold in progress.track(range(n_folds)):
        with progress.part(0, 0.8):
            grown = tree.grown_on(data, rows[folds != fold], settings).tree_
        with progress.part(0.8, 1):
            errors[fold] = _errors_by_alpha(grown, rows[folds == fold], alphas)
    overall = errors.sum(0) / len(rows)
    by_fold = errors / np.bincount(folds)[:, None]
    spread = np.asarray(np.hypot.reduce(by_fold - by_fold.mean(0))) / np.sqrt(
        n_folds * (n_folds - 1)
    )
    best = int((overall <= overall.min() * (1 + SLACK)).nonzero()[0][-1])
    one_se = int((overall <= (overall[best] + spread[best]) * (1 + SLACK)).nonzero()[0][-1])
    return ValidatedPath(path, overall, spread, best, one_se)


def _errors_by_alpha(tree: Tree, rows: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    with progress.part(0, 0.5):
        links = _weakest_links(tree)
    with progress.part(0.5, 1):
        held_out = score_rows(tree, tree.data.read, rows, tree.data.target.y)
    # A link saves the subtree's errors, less those that the links below it saved before.
    saved = tree.add_below(held_out.errors_here) - held_out.errors_as_leaf
    is_link, above = np.zeros(len(tree), bool), np.zeros(len(tree), int)
    is_link[links.slots] = True
    for level in tree.levels[1:]:
        parents = tree.parent[level]
        above[level] = np.where(is_link[parents], parents, above[parents])
    lower = links.slots[links.slots > 0]
    saved -= np.bincount(above[lower], saved[lower], len(tree))
    errors = held_out.errors_here.sum() - np.append(0, saved[links.slots].cumsum())
    return np.maximum(errors, 0)[links.count_up_to(alphas)]


def _costs(tree: Tree) -> np.ndarray:
    """Of each node as a leaf."""
    return tree.impurity * tree.weight / tree.weight[0]


def _weakest_links(tree: Tree) -> _Links:
    """Found in one pass from the leaves up, in place of a search of the whole tree for each.

    Each subtree keeps its links in a heap, strongest on top. Those that are stronger than the
    subtree's own root would never go before it, so they go with it.
    """
    costs = _costs(tree)
    rises = (costs - np.bincount(tree.parent[1:], costs[1:], len(tree))).tolist()
    # A link that saves nothing still gets an alpha above 0, since 0 means no pruning.
    floors = (TIE * costs + np.finfo(float).tiny).tolist()
    parents, n_children = tree.parent.tolist(), tree.n_filled.tolist()
    heaps: dict[int, list[tuple[float, int, float, int]]] = {}
    heap: list[tuple[float, int, float, int]] = []
    for _, decisions in decisions_upwards(tree):
        for slot in decisions.tolist():
            heap, rise, n_lost = heaps.pop(slot, []), rises[slot], n_children[slot] - 1
            while heap and -heap[0][0] * (1 + SLACK) >= max(rise / n_lost, floors[slot]):
                _, _, its_rise, its_lost = heappop(heap)
                rise, n_lost = rise + its_rise, n_lost + its_lost
            top = -heap[0][0] * (1 + SLACK) if heap else 0
            heappush(heap, (-max(rise / n_lost, floors[slot], top), -slot, rise, n_lost))
            smaller, larger = sorted([heap, heaps.get(parents[slot], [])], key=len)
            for link in smaller:
                heappush(larger, link)
            heaps[parents[slot]] = larger
    alphas, slots, rise, n_lost = np.array(sorted(heap, reverse=True)).reshape(-1, 4).T
    return _Links(
        slots=-slots.astype(int),
        alphas=-alphas,
        total_costs=np.append(costs[tree.is_leaf].sum(), rise).cumsum(),
        total_leaves=np.append(tree.is_leaf.sum(), -n_lost.astype(int)).cumsum(),
    )
