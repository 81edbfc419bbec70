"""The picture of a tree, for the page: choose what is in view, and draw it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import pandas as pd

from mlcore.id3 import DecisionTree, Node
from playground.charts.style import Figure
from playground.document.words import count
from playground.id3.figures.tree.as_plotly import as_plotly
from playground.id3.figures.tree.cards import Cards
from playground.id3.figures.tree.drawing import Drawing
from playground.id3.figures.tree.folding import (
    MOST_LEVELS_ABOVE,
    ancestors,
    open_by_default,
    unfold,
)
from playground.id3.figures.tree.layout import arrange, fits
from playground.id3.figures.tree.rows import (
    Dotting,
    Palette,
    legend,
    poured_rows,
)
from playground.id3.figures.tree.shapes import Picture, Target
from playground.id3.words.notation import DEFAULT, Notation

LEGEND_ROOM = 340
# A tree this small is stepped through unfolded, so that no node ever moves.
MOST_STEPPED_WHOLE = 60


def tree_figure(
    tree: DecisionTree,
    *,
    top: int = 0,
    toggled: Collection[int] = frozenset(),
    pages: Mapping[int, int] | None = None,
    selected: int | None = None,
    lit: Mapping[int, float] | None = None,
    step: int | None = None,
    poured: tuple[pd.DataFrame, pd.Series] | None = None,
    notation: Notation = DEFAULT,
    classes: Sequence[str] = (),
    labels: Mapping[int, str] | None = None,
    aspect: float = 1.05,
) -> Figure:
    """The tree from `top` down, in pixels. `layout.meta` says what is where.

    `toggled` flips nodes' default folds, and `pages` chooses among a node's many branches.
    `lit` holds the share of one row that reaches each node. Nodes after `step` are not decided.
    `poured` rows stand in for the training rows, and `labels` for some leaves' classes.
    With `classes`, the tree's labels are places in them.
    """
    lit, palette, top_node = lit or {}, Palette.of(tree, classes), tree.node(top)
    reaching = poured_rows(tree, *poured, palette) if poured else None
    dotting = Dotting.for_rows(len(poured[1]) if poured else top_node.n_rows)
    cards = Cards(tree, top, notation, palette, dotting, reaching, lit, labels or {})

    whole = step is not None and top_node.size <= MOST_STEPPED_WHOLE
    default = open_by_default(
        tree, unfold(top_node, {top}.__contains__), lambda wider: whole or fits(wider, cards)
    )
    wanted = [index for index in (selected, step) if index is not None and index >= 0]
    kept = _within_reach(tree, top_node, [*wanted, *lit])
    pinned = ancestors(tree, kept, top) | (kept & {step})
    # In a larger tree, no room is kept for the nodes that are still to come.
    opened = {index for index in default.children if whole or step is None or index <= step}
    unfolded = unfold(
        top_node,
        lambda index: index in pinned or (index in opened) != (index in toggled),
        pages,
        [tree.node(index) for index in kept | pinned],
    )
    # Fold buttons would be clutter on a tree that is in view as a whole.
    foldable = bool(toggled or default.folded(tree))
    layout = arrange(unfolded, cards, foldable, aspect)

    above = f"↑ {count(top_node.depth, 'level')} above" if top else ""
    room = min(max(0.65 * layout.width, LEGEND_ROOM), 2 * LEGEND_ROOM)  # clear of the zoom buttons
    heading = legend(palette, room, wrong=bool(poured))
    drawing = Drawing(Picture(), layout, palette, heading, above)
    if top:
        drawing.way_up(above, {"top": top_node.lineage[-MOST_LEVELS_ABOVE // 2 - 1 :][0].index})
    nodes: dict[int, dict[str, Any]] = {}
    for key, parent in layout.depth_first(step):
        decided = step is None or key <= step or key < 0
        card = layout.cards[key] if decided else cards.waiting(key)
        place = drawing.card(key, card, key == selected, key in lit)
        if key < 0:
            page = unfolded.pages[parent].number + (1 if key % 2 else -1)
            action = "later" if key % 2 else "earlier"
            drawing.picture.targets.append(
                Target(parent, action, place, card.label, {"page": page})
            )
            continue
        drawing.picture.targets.append(Target(key, "select", place, card.label))
        if decided and key in layout.children:
            drawing.branches(key, lit)
        if decided and foldable and card.fold and key not in pinned:
            under = f"the {card.fold.removeprefix('+ ')} under {tree.node(key).attribute}"
            text, verb = ("−", "Fold") if key in layout.children else (card.fold, "Unfold")
            drawing.toggle(key, text, f"{verb} {under}")
        node = tree.node(key)
        # Unlike its number, `path` stays the same when another part of the tree regrows.
        path = str(hash((nodes[parent]["path"] if key != top else top, node.condition)))
        nodes[key] = {"parent": parent if key != top else None, "path": path, "size": node.size}
    return as_plotly(drawing.picture, nodes, drawing.routes)


def _within_reach(tree: DecisionTree, top: Node, indices: Collection[int]) -> set[int]:
    """A node far below the top is stood for by one on the way to it."""
    deepest = top.depth + MOST_LEVELS_ABOVE + MOST_LEVELS_ABOVE // 2
    near = {index for index in indices if tree.node(index).depth <= deepest}
    far = [index for index in indices if index not in near]
    return near | {tree.node(index).lineage[deepest].index for index in far[:1]}
