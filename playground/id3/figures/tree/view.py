"""Which part of a tree is in view. Nothing here visits a node that is not."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from heapq import heappop, heappush

import numpy as np

from mlcore.id3 import ID3Classifier
from playground.id3.words.phrases import largest

MOST_BRANCHES = 40
MOST_LEVELS_ABOVE = 8


@dataclass
class View:
    """`children` are those in view of each open node; `hidden` counts the ones left out."""

    top: int
    children: dict[int, list[int]] = field(default_factory=dict)
    hidden: dict[int, int] = field(default_factory=dict)

    def open(self, tree: ID3Classifier, index: int, kept: Collection[int] = ()) -> list[int]:
        """Bring a node's children into view: of very many, the largest and those to be kept."""
        nodes = tree.node(index).children
        children = np.array([node.index for node in nodes])
        if len(children) > MOST_BRANCHES:
            sizes = np.where(np.isin(children, list(kept)), np.inf, [node.n_rows for node in nodes])
            self.hidden[index] = len(children) - MOST_BRANCHES
            children = children[largest(sizes, MOST_BRANCHES)]
        self.children[index] = children.tolist()
        return self.children[index]

    def levels(self) -> list[list[int]]:
        levels = [[self.top]]
        while below := [child for node in levels[-1] for child in self.children.get(node, ())]:
            levels.append(below)
        return levels


def open_by_default(tree: ID3Classifier, top: int, fits: Callable[[View], bool]) -> set[int]:
    """Open decisions level by level, those with most rows first, until one does not fit."""
    view = View(top)
    waiting = [] if tree.node(top).is_leaf else [(0, 0, top)]
    while waiting:
        *_, index = heappop(waiting)
        children = view.open(tree, index)
        if index != top and not fits(view):
            return view.children.keys() - {index}
        for child in map(tree.node, children):
            if not child.is_leaf:
                heappush(waiting, (child.depth, -child.n_rows, child.index))
    return set(view.children)


def view_of(
    tree: ID3Classifier, top: int, is_open: Callable[[int], bool], kept: Collection[int] = ()
) -> View:
    view, reached = View(top), [top]
    for index in reached:
        if not tree.node(index).is_leaf and is_open(index):
            reached += view.open(tree, index, kept)
    return view


def ancestors(tree: ID3Classifier, nodes: Iterable[int], top: int) -> set[int]:
    """The nodes from `top` down that must be open for these to be in view."""
    found: set[int] = set()
    for index in nodes:
        if holds(tree, top, index):
            while index != top and (index := tree.node(index).lineage[-2].index) not in found:
                found.add(index)
    return found


def holds(tree: ID3Classifier, top: int, index: int) -> bool:
    return top <= index < top + tree.node(top).size


def raised(tree: ID3Classifier, top: int, nodes: Iterable[int]) -> int:
    """The nearest node at or above `top` that has all of these under it."""
    for index in nodes:
        while top and not holds(tree, top, index):
            top = tree.node(top).lineage[-2].index
    return top


def top_for(tree: ID3Classifier, selected: int, top: int = 0) -> int:
    """Where to draw from, so that only a few levels lie above `selected`. `top` stays if it can."""
    lineage = tree.node(selected).lineage
    if top in {node.index for node in lineage[-MOST_LEVELS_ABOVE - 1 :]}:
        return top
    # Moving several levels at a time keeps the picture still for most clicks.
    stride = MOST_LEVELS_ABOVE // 2
    beyond = len(lineage) - 1 - MOST_LEVELS_ABOVE
    return lineage[max(0, -(-beyond // stride) * stride)].index
