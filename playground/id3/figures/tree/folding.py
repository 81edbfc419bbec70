"""Which part of a tree is in view. Nothing here visits a node that is not."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple

from mlcore.id3 import DecisionTree, Node

MOST_BRANCHES = 40
MOST_LEVELS_ABOVE = 8


@dataclass
class Viewpoint:
    """How a visitor is looking at one tree. It is no part of their work."""

    toggled: set[int] = field(default_factory=set)
    pages: dict[int, int] = field(default_factory=dict)  # of a node's branches
    tops: dict[int, int] = field(default_factory=dict)  # where to draw from, by the node in focus
    previewed: str | None = None  # a candidate whose preview was not sent ahead


class Page(NamedTuple):
    """One run of a node's many branches, and how many come before it and after it."""

    number: int
    before: int
    after: int


@dataclass
class Unfolded:
    """The children in view of each open node, from `top` down."""

    top: int
    children: dict[int, list[int]] = field(default_factory=dict)
    pages: dict[int, Page] = field(default_factory=dict)

    def open(self, node: Node, page: int | None = None, kept: Collection[Node] = ()) -> list[Node]:
        """Of very many children, bring in one page and those to be kept. Empty ones come last."""
        children = list(node.children) if node.n_children <= MOST_BRANCHES else []
        if not children and not node.is_leaf:
            order = dict.fromkeys(child.branch for child in node.filled_children)
            branches = list(order | dict.fromkeys(range(node.n_children)))
            wanted = {child.branch for child in kept if child.parent == node}
            places = [place for place, branch in enumerate(branches) if branch in wanted]
            page = min(places, default=0) // MOST_BRANCHES if page is None else page
            page = min(page, (len(branches) - 1) // MOST_BRANCHES)
            run = range(len(branches))[page * MOST_BRANCHES :][:MOST_BRANCHES]
            self.pages[node.index] = Page(page, run.start, len(branches) - run.stop)
            children = [node.child(branches[n]) for n in sorted({*run, *places[:1]})]
        self.children[node.index] = [child.index for child in children]
        return children

    def folded(self, tree: DecisionTree) -> set[int]:
        """The decisions in view whose children are not."""
        in_view = {key for keys in self.children.values() for key in keys}
        return {key for key in in_view - self.children.keys() if not tree.node(key).is_leaf}


def open_by_default(
    tree: DecisionTree, start: Unfolded, fits: Callable[[Unfolded], bool]
) -> Unfolded:
    """Go on opening decisions level by level, those with most rows first, while they fit."""
    waiting: list[tuple[int, float, int]] = []

    def offer(nodes: Iterable[Node]) -> None:
        for node in nodes:
            if not node.is_leaf:
                heappush(waiting, (node.depth, -node.weight, node.index))

    offer(map(tree.node, start.children.get(start.top, ())))
    while waiting:
        wider = Unfolded(start.top, dict(start.children), dict(start.pages))
        offer(wider.open(tree.node(heappop(waiting)[-1])))
        if not fits(wider):
            break
        start = wider
    return start


def unfold(
    top: Node,
    is_open: Callable[[int], bool],
    pages: Mapping[int, int] | None = None,
    kept: Collection[Node] = (),
) -> Unfolded:
    unfolded, reached = Unfolded(top.index), [top]
    for node in reached:
        if not node.is_leaf and is_open(node.index):
            reached += unfolded.open(node, (pages or {}).get(node.index), kept)
    return unfolded


def ancestors(tree: DecisionTree, nodes: Iterable[int], top: int) -> set[int]:
    """The nodes from `top` down that must be open for these to be in view."""
    found: set[int] = set()
    for index in nodes:
        node = tree.node(index) if holds(tree.node(top), index) else None
        while node and node.index != top and (node := node.parent) and node.index not in found:
            found.add(node.index)
    return found


def holds(node: Node, index: int) -> bool:
    return node.index <= index < node.index + node.size


def top_for(tree: DecisionTree, focus: int, top: int = 0) -> int:
    """Where to draw from, so that only a few levels lie above `focus`. `top` stays if it can."""
    lineage = tree.node(focus).lineage
    if top in {node.index for node in lineage[-MOST_LEVELS_ABOVE - 1 :]}:
        return top
    # Moving several levels at a time keeps the picture still for most clicks.
    stride = MOST_LEVELS_ABOVE // 2
    beyond = len(lineage) - 1 - MOST_LEVELS_ABOVE
    return lineage[max(0, -(-beyond // stride) * stride)].index
