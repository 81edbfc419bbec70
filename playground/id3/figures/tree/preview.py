"""What a candidate would do to a node: its rows regrouped, and the impurity left, as an area."""

from collections.abc import Sequence

import numpy as np

from mlcore.id3 import DecisionTree, Node, Split
from playground.charts.style import ACCENT, MUTED, Figure, translucent
from playground.document.words import count, measure
from playground.id3.figures.tree.as_plotly import as_plotly
from playground.id3.figures.tree.cards import Card, branch_lines, note, title_lines
from playground.id3.figures.tree.drawing import MARGIN, Drawing
from playground.id3.figures.tree.layout import lay_out
from playground.id3.figures.tree.lettering import text_width, wrap
from playground.id3.figures.tree.rows import Dotting, Palette, Rows, draw_rows, legend
from playground.id3.figures.tree.shapes import (
    LARGE,
    LINE,
    SMALL,
    Line,
    Patch,
    Pen,
    Picture,
    Rectangle,
    Text,
)
from playground.id3.words.notation import Notation
from playground.id3.words.phrases import branch_text, largest, rows_text

MOST_BRANCHES = 6
MOST_COLUMNS = 60
WIDTH = 460
LEFT = translucent(MUTED, 0.5)


def preview_figure(
    tree: DecisionTree,
    node: Node,
    split: Split,
    rows: Rows,
    palette: Palette,
    notation: Notation,
) -> Figure:
    dotting, branches = Dotting.for_rows(node.n_rows), split.branches
    cards = {
        0: Card([], title_lines(split.attribute), [], "", rows, draw_rows(rows, palette, dotting))
    }
    shown = largest(split.sizes, MOST_BRANCHES)
    for branch in shown:
        share = np.where(branches < 0, split.shares[branch], 1)
        part = rows.where(((branches == branch) | (branches < 0)) & (share > 0), share)
        label = branch_lines(branch_text(split.test.condition(branch)))
        mean = split.means[branch] if palette.span and part.weight else None
        details = [] if part.weight else ["no rows"]
        details += [] if mean is None else [rows_text(part.weight), f"mean {measure(mean)}"]
        inset = draw_rows(part, palette, dotting, mean)
        cards[branch + 1] = Card(label, [], details, "", part, inset, dashed=not part.weight)
    if others := len(split.sizes) - len(shown):
        cards[-1] = note(count(others, "more branch", "more branches"), "none larger", "")

    children = {0: list(cards)[1:]}
    layout = lay_out(0, children, cards, aspect=1.9)
    drawing = Drawing(Picture(WIDTH), layout, palette, legend(palette, WIDTH - 2 * MARGIN))
    for key, card in cards.items():
        drawing.card(key, card, selected=not key)
    drawing.branches(0)
    _areas(drawing.picture, tree, split, notation)
    nodes = {key: {"parent": 0 if key else None} for key in cards}
    return as_plotly(drawing.picture, nodes, drawing.routes)


def _areas(picture: Picture, tree: DecisionTree, split: Split, notation: Notation) -> None:
    """Rows go across and impurity goes up, so each area is a weighted impurity."""
    before, after, impurities = split.before, split.after, split.impurities
    top = picture.height + 2 * LINE
    across = picture.width / 2 - 30
    base = top + across * 0.55
    up = (base - top) / (max(before, impurities.max()) or 1)
    left, right = picture.width / 2 - across - 12, picture.width / 2 + 12
    for x, when, value in ((left, "before", before), (right, "after", after)):
        title = f"{tree.criterion_.measure} {when}: {measure(value)}"
        picture.texts.append(Text(x + across / 2, top - LINE, title, bold=True))
        picture.lines.append(Line([(x, base), (x + across, base)], Pen()))
    whole = Rectangle(left, base - before * up, across, before * up)
    picture.bars.append(Patch(whole.corners, LEFT))
    picture.texts.append(
        Text(
            left + across / 2,
            base + LINE / 2 + 2,
            "the known rows" if split.missing else "all the rows",
        )
    )
    outline = whole._replace(x=right).corners
    picture.lines.append(Line([*outline, outline[0]], Pen(ACCENT, dashed=True)))

    x = right
    for branches in _columns(split.sizes):
        weight = split.sizes[branches].sum()
        impurity = impurities[branches] @ split.sizes[branches] / weight
        width, height = across * weight / split.sizes.sum(), impurity * up
        picture.bars.append(Patch(Rectangle(x, base - height, width * 0.985, height).corners, LEFT))
        if len(branches) == 1 and width >= text_width(measure(impurity), SMALL) + 2:
            name = branch_text(split.test.condition(branches[0]))
            label = wrap(name, width - 2, SMALL, most=1)[0]
            picture.texts.append(Text(x + width / 2, base + LINE / 2 + 2, label))
            y = base - LINE / 2 - 2 - (height if height < LINE + 4 else 0)
            picture.texts.append(Text(x + width / 2, y, measure(impurity)))
        x += width
    name = notation.symbols(tree.criterion_).decrease.partition("(")[0]
    terms = "the area that is gone"
    terms += f" × {measure(split.known_share)} known" if split.missing else ""
    terms += " − charge" if split.charge else ""
    gained = f"{name} = {terms} = {measure(split.decrease - split.charge)}"
    picture.texts.append(
        Text(
            picture.width / 2,
            base + 2.4 * LINE,
            gained,
            SMALL if split.missing else LARGE,
            bold=True,
        )
    )
    picture.height = round(base + 3 * LINE + MARGIN)


def _columns(sizes: np.ndarray) -> Sequence[list[int]]:
    """A column for each branch that holds rows. Very many share columns."""
    filled = np.flatnonzero(sizes)
    return [part.tolist() for part in np.array_split(filled, min(len(filled), MOST_COLUMNS))]
