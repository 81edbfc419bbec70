"""The picture of a tree for a file or for paper."""

from mlcore.id3 import DecisionTree, Node
from playground.id3.figures.tree.as_svg import as_svg
from playground.id3.figures.tree.cards import Cards
from playground.id3.figures.tree.drawing import MARGIN, Drawing
from playground.id3.figures.tree.folding import MOST_BRANCHES, Page, Unfolded, open_by_default
from playground.id3.figures.tree.layout import MOST_SQUEEZED, WIDEST, arrange, fits
from playground.id3.figures.tree.lettering import text_width
from playground.id3.figures.tree.rows import MOST_ROWS_ALL_DOTTED, Dotting, Palette, legend
from playground.id3.figures.tree.shapes import LINE, SMALL, Picture, Text
from playground.id3.figures.tree.tidy import GAP
from playground.id3.words.notation import DEFAULT, Notation

# A sheet of paper holds far less than a picture that can be zoomed.
MOST_NODES = 2_000
MOST_RUNS, MOST_RUNS_PRINTED = 500, 5
NO_DOTS = Dotting(0, 0)


def tree_svg(
    tree: DecisionTree,
    title: str,
    notation: Notation = DEFAULT,
    printed: bool = False,
) -> str:
    """All of a tree that is not huge, or when `printed`, as much as is legible on paper.

    A root with more branches than go side by side is drawn again for each run of them.
    """
    root, palette = tree.root_, Palette.of(tree)
    # A whole tree from a large table would need tens of thousands of dots.
    dotting = Dotting.for_rows(root.n_rows) if root.n_rows <= MOST_ROWS_ALL_DOTTED else NO_DOTS
    cards = Cards(tree, 0, notation, palette, dotting)
    runs = _runs(_worth_drawing(root), cards, MOST_RUNS_PRINTED if printed else MOST_RUNS)
    whole = tree.n_nodes_ - tree.n_empty_ <= (MOST_SQUEEZED if printed else MOST_NODES)

    layouts = []
    for run in runs:
        unfolded = Unfolded(0, {0: run} if run else {})
        if whole:
            _open_all(tree, unfolded)
        elif len(runs) == 1 or not printed:
            unfolded = open_by_default(tree, unfolded, lambda wider: fits(wider, cards))
        if run and run is runs[-1]:
            unfolded.pages[0] = Page(0, 0, root.n_children - sum(map(len, runs)))
        folded = unfolded.folded(tree)
        layouts.append((arrange(unfolded, cards, bool(folded), still=True), folded))
        cards.shorten(0)

    picture = Picture(max(layout.width for layout, _ in layouts) + 2 * MARGIN)
    for number, (layout, folded) in enumerate(layouts):
        heading = _caption("The same root, continued") if number else legend(palette, WIDEST)
        drawing = Drawing(picture, layout, palette, heading)
        for key, _ in layout.depth_first():
            drawing.card(key, layout.cards[key])
            if key in layout.children:
                drawing.branches(key)
            if key in folded:
                drawing.toggle(key, layout.cards[key].fold, "")
    return as_svg(picture, title)


def _worth_drawing(node: Node) -> tuple[Node, ...]:
    """Every branch, or of very many, every one that holds rows."""
    return node.children if node.n_children <= MOST_BRANCHES else node.filled_children


def _open_all(tree: DecisionTree, unfolded: Unfolded) -> None:
    reached = list(map(tree.node, unfolded.children.get(0, ())))
    for node in reached:
        if children := _worth_drawing(node):
            unfolded.children[node.index] = [child.index for child in children]
            unfolded.pages[node.index] = Page(0, 0, node.n_children - len(children))
            reached += children


def _runs(branches: tuple[Node, ...], cards: Cards, most: int) -> list[list[int]]:
    runs: list[list[int]] = [[]]
    width = 0.0
    for branch in branches:
        room = cards[branch.index].room + GAP
        if runs[-1] and width + room > WIDEST:
            if len(runs) == most:
                break
            runs.append([])
            width = 0
        runs[-1].append(branch.index)
        width += room
    return runs


def _caption(text: str) -> Picture:
    width = text_width(text, SMALL)
    return Picture(width, LINE, texts=[Text(width / 2, LINE / 2, text)])
