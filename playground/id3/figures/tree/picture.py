"""The picture of a tree, for the page or for a file: choose what is in view, and draw it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from mlcore.id3 import DecisionTree, Node
from playground.charts.style import Figure
from playground.document.words import count
from playground.id3.figures.tree.as_plotly import as_plotly
from playground.id3.figures.tree.as_svg import as_svg
from playground.id3.figures.tree.cards import Card, Cards, note
from playground.id3.figures.tree.drawing import Drawing
from playground.id3.figures.tree.folding import (
    MOST_BRANCHES,
    MOST_LEVELS_ABOVE,
    Page,
    Unfolded,
    ancestors,
    open_by_default,
    unfold,
)
from playground.id3.figures.tree.layout import Layout, lay_out
from playground.id3.figures.tree.lettering import text_width
from playground.id3.figures.tree.rows import (
    MOST_ROWS_ALL_DOTTED,
    Dotting,
    Palette,
    legend,
    poured_rows,
)
from playground.id3.figures.tree.shapes import LINE, SMALL, Picture, Target, Text
from playground.id3.figures.tree.tidy import GAP
from playground.id3.words.notation import DEFAULT, Notation

# What is still legible when it is scaled down into the page's box, or onto a sheet of paper.
WIDEST, TALLEST = 780, 640
# A larger tree is folded in any case, and so is folded to a size that is easier to read.
MOST_SQUEEZED, EASIER = 25, 0.87
LEGEND_ROOM = 340
# A tree this small is stepped through unfolded, so that no node ever moves.
MOST_STEPPED_WHOLE = 60
# In a file. A sheet of paper holds far less than a picture that can be zoomed.
MOST_NODES_IN_SVG = 2_000
MOST_BRANCHES_IN_SVG = 5_000
MOST_BRANCHES_PRINTED = 60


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
    aspect: float = 1.05,
) -> Figure:
    """The tree from `top` down, in pixels. `layout.meta` says what is where.

    `toggled` flips nodes' default folds, and `pages` chooses among a node's many branches.
    `lit` holds the share of one row that reaches each node. Nodes after `step` are not decided.
    `poured` rows stand in for the training rows.
    With `classes`, the tree's labels are places in them.
    """
    lit, palette, top_node = lit or {}, Palette.of(tree, classes), tree.node(top)
    reaching = poured_rows(tree, *poured, palette) if poured else None
    dotting = Dotting.for_rows(len(poured[1]) if poured else top_node.n_rows)
    cards = Cards(tree, top, notation, palette, dotting, reaching, lit)

    whole = step is not None and top_node.size <= MOST_STEPPED_WHOLE
    default = open_by_default(
        tree, unfold(top_node, {top}.__contains__), lambda wider: whole or _fits(wider, cards)
    )
    wanted = [index for index in (selected, step) if index is not None and index >= 0]
    kept = _within_reach(tree, top_node, [*wanted, *lit])
    pinned = ancestors(tree, kept, top) | (kept & {step})
    unfolded = unfold(
        top_node,
        lambda index: index in pinned or (index in default.children) != (index in toggled),
        pages,
        [tree.node(index) for index in kept | pinned],
    )
    # Fold buttons would be clutter on a tree that is in view as a whole.
    foldable = bool(toggled or _folded(tree, default))
    layout = _lay_out(unfolded, cards, foldable, aspect)

    above = f"↑ {count(top_node.depth, 'level')} above" if top else ""
    room = min(max(layout.width, LEGEND_ROOM), 2 * LEGEND_ROOM)
    heading = legend(palette, room, wrong=bool(poured))
    drawing = Drawing(Picture(), layout, palette, heading, above)
    if top:
        drawing.way_up(above, {"top": top_node.lineage[-MOST_LEVELS_ABOVE // 2 - 1 :][0].index})
    nodes: dict[int, dict[str, Any]] = {}
    for key, parent in _depth_first(layout, step):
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


def tree_svg(
    tree: DecisionTree, title: str, notation: Notation = DEFAULT, printed: bool = False
) -> str:
    """All of a tree that is not huge, or when `printed`, as much as is legible on paper.

    A root with more branches than go side by side is drawn again for each run of them.
    """
    root, palette, picture = tree.root_, Palette.of(tree), Picture()
    # A whole tree from a large table would need tens of thousands of dots.
    dotting = (
        Dotting.for_rows(root.n_rows) if root.n_rows <= MOST_ROWS_ALL_DOTTED else Dotting(0, 0)
    )
    cards = Cards(tree, 0, notation, palette, dotting)
    whole = not printed and tree.n_nodes_ - tree.n_empty_ <= MOST_NODES_IN_SVG
    branches = _worth_drawing(root)
    shown = branches[: MOST_BRANCHES_PRINTED if printed else MOST_BRANCHES_IN_SVG]
    runs, layouts = _runs([child.index for child in shown], cards), []
    for run in runs:
        unfolded = Unfolded(0, {0: run} if run else {})
        if whole:
            _open_all(tree, unfolded)
        else:
            unfolded = open_by_default(tree, unfolded, lambda wider: _fits(wider, cards))
        if run is runs[-1] and len(shown) < root.n_children:
            unfolded.pages[0] = Page(0, 0, root.n_children - len(shown))
        folded = _folded(tree, unfolded)
        layouts.append((_lay_out(unfolded, cards, bool(folded), still=True), folded))

    picture.width = max(layout.width for layout, _ in layouts) + 2 * GAP
    for number, (layout, folded) in enumerate(layouts):
        heading = _caption("The same root, continued") if number else legend(palette, WIDEST)
        drawing = Drawing(picture, layout, palette, heading)
        for key, _ in _depth_first(layout):
            drawing.card(key, layout.cards[key])
            if key in layout.children:
                drawing.branches(key)
            if key in folded:
                drawing.toggle(key, layout.cards[key].fold, "")
    return as_svg(picture, title)


def _lay_out(
    unfolded: Unfolded,
    cards: Cards,
    pills: bool = False,
    aspect: float | None = None,
    still: bool = False,
) -> Layout:
    """Keys below 0 stand for a node's other branches: even before those in view, odd after."""
    children = dict(unfolded.children)
    shown = {unfolded.top: cards[unfolded.top]}
    shown |= {key: cards[key] for keys in children.values() for key in keys}
    for node, page in unfolded.pages.items():
        before, after = -2 * node - 2, -2 * node - 1
        if page.before:
            shown[before] = _other_branches(page.before, "earlier", still)
        if page.after:
            shown[after] = _other_branches(page.after, "more", still)
        children[node] = [key for key in (before, *children[node], after) if key in shown]
    return lay_out(unfolded.top, children, shown, pills, aspect)


def _other_branches(number: int, which: str, still: bool) -> Card:
    text = count(number, f"{which} branch", f"{which} branches")
    return note(text, "not drawn" if still else "press to show", f"Show {text}")


def _fits(unfolded: Unfolded, cards: Cards) -> bool:
    large = cards.tree.node(unfolded.top).size > MOST_SQUEEZED
    layout = _lay_out(unfolded, cards, pills=large)
    return max(layout.width / WIDEST, layout.height / TALLEST) <= (EASIER if large else 1)


def _folded(tree: DecisionTree, unfolded: Unfolded) -> set[int]:
    in_view = {key for keys in unfolded.children.values() for key in keys}
    return {key for key in in_view - unfolded.children.keys() if not tree.node(key).is_leaf}


def _within_reach(tree: DecisionTree, top: Node, indices: Collection[int]) -> set[int]:
    """A node far below the top is stood for by one on the way to it."""
    deepest = top.depth + MOST_LEVELS_ABOVE + MOST_LEVELS_ABOVE // 2
    near = {index for index in indices if tree.node(index).depth <= deepest}
    far = [index for index in indices if index not in near]
    return near | {tree.node(index).lineage[deepest].index for index in far[:1]}


def _depth_first(layout: Layout, step: int | None = None) -> Iterator[tuple[int, int]]:
    """Each card that has been reached by this step, with its parent."""
    waiting = [(layout.top, layout.top)]
    while waiting:
        key, parent = waiting.pop()
        yield key, parent
        if step is None or key <= step:
            waiting += [(child, key) for child in reversed(layout.children.get(key, ()))]


def _worth_drawing(node: Node) -> list[Node]:
    """In a file: every branch, or of very many, every one that holds rows."""
    return list(node.children if node.n_children <= MOST_BRANCHES else node.filled_children)


def _open_all(tree: DecisionTree, unfolded: Unfolded) -> None:
    reached = list(map(tree.node, unfolded.children.get(0, ())))
    for node in reached:
        if children := _worth_drawing(node):
            unfolded.children[node.index] = [child.index for child in children]
            unfolded.pages[node.index] = Page(0, 0, node.n_children - len(children))
            reached += children


def _runs(branches: list[int], cards: Cards) -> list[list[int]]:
    runs: list[list[int]] = [[]]
    width = 0.0
    for branch in branches:
        width += cards[branch].room + GAP
        if runs[-1] and width > WIDEST:
            runs.append([])
            width = cards[branch].room + GAP
        runs[-1].append(branch)
    return runs


def _caption(text: str) -> Picture:
    width = text_width(text, SMALL)
    return Picture(width, 2 * LINE, texts=[Text(width / 2, 1.5 * LINE, text)])
