"""Small pictures of data, as SVG, for choosing a sample by eye."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from mlcore import Table
from mlcore.id3 import DecisionTree, Node
from mlcore.randomness import stream
from playground.charts.style import COLOURS, MUTED, ClassStyle, class_styles

SIDE = 100
MOST_DOTS = 160
MOST_ROWS = 12
MOST_COLUMNS = 9
MOST_LEAVES = 16


def scatter(spots: np.ndarray, styles: Sequence[ClassStyle]) -> str:
    """Points in their own colours, stretched to fill the square."""
    rows = _spread(np.flatnonzero(~np.isnan(spots).any(axis=1)), MOST_DOTS)
    if not len(rows):
        return _svg([f'<path d="M50 38v24M38 50h24" stroke="{MUTED}" stroke-width="3"/>'])
    spots = spots[rows]
    spans = np.ptp(spots, axis=0)
    offsets = (spots - spots.min(axis=0) - spans / 2) / np.where(spans > 0, spans, 1)
    radius = 5 if len(rows) < 20 else 2.2
    places = SIDE / 2 + offsets * [1, -1] * (SIDE - 6 * radius)
    return _svg(
        f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" fill="{styles[row].colour}"/>'
        for (x, y), row in zip(places, rows, strict=True)
    )


def mosaic(table: Table) -> str:
    """Some of a table's rows, with a shade for each value, and the class as a dot."""
    rows = _spread(np.arange(len(table.y)), MOST_ROWS)
    columns = [table.X[name] for name in list(table.X)[:MOST_COLUMNS]]
    height, width = min(92 / len(rows), 14), 78 / len(columns)
    top = (SIDE - height * len(rows)) / 2
    shapes = [
        f'<rect x="{4 + width * c:.1f}" y="{top + height * r:.1f}" width="{width - 1.5:.1f}" '
        f'height="{height - 1.5:.1f}" fill="{MUTED}" opacity="{0.15 + 0.7 * shade:.2f}"/>'
        for c, column in enumerate(columns)
        for r, shade in enumerate(_shades(column)[rows])
    ]
    labels, classes = pd.factorize(table.y.astype("str"), sort=True)
    styles, shades = class_styles(classes), _shades(table.y)
    for r, row in enumerate(rows):
        paint = f'fill="{styles[labels[row]].colour}"'
        if table.predicts_numbers:
            paint = f'fill="{COLOURS[0]}" opacity="{0.25 + 0.75 * shades[row]:.2f}"'
        middle = top + height * (r + 0.5) - 0.75
        shapes.append(f'<circle cx="90" cy="{middle:.1f}" r="{height * 0.43:.1f}" {paint}/>')
    return _svg(shapes)


def tree(grown: DecisionTree) -> str:
    """As many levels of a tree as fit, with branches as thick as their share of the rows."""
    root, classes = grown.root_, grown.classes_.tolist()
    colours = {
        name: style.colour for name, style in zip(classes, class_styles(classes), strict=True)
    }
    depth, ends = 0, [root]
    while (deeper := [*(end.filled_children or [end]) for end in ends]) != ends:
        if depth and len(deeper) > MOST_LEAVES:
            break
        depth, ends = depth + 1, deeper
    across = iter(np.linspace(0, SIDE, 2 * len(ends) + 1)[1::2])
    radius = min(6, 0.45 * SIDE / len(ends))
    lines, dots = [], []

    def draw(node: Node) -> tuple[float, float]:
        y = 10 + 80 * node.depth / max(depth, 1)
        children = node.filled_children if node.depth < depth else ()
        below = list(map(draw, children))
        x = (below[0][0] + below[-1][0]) / 2 if below else next(across)
        for child, (to_x, to_y) in zip(children, below, strict=True):
            width = 1 + 6 * child.weight / root.weight
            path = f"M{x:.1f} {y:.1f}L{to_x:.1f} {to_y:.1f}"
            lines.append(f'<path d="{path}" stroke-width="{width:.1f}"/>')
        fill = colours.get(node.label, COLOURS[0]) if node.is_leaf else MUTED
        dots.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{fill}"/>')
        return x, y

    draw(root)
    return _svg(
        [f'<g stroke="{MUTED}" stroke-linecap="round" opacity="0.5">', *lines, "</g>", *dots]
    )


def _shades(column: pd.Series) -> np.ndarray:
    codes = pd.factorize(column, sort=True)[0].clip(0)
    return codes / max(codes.max(), 1)


def _spread(rows: np.ndarray, most: int) -> np.ndarray:
    """A fixed random few, since generated classes alternate and every n-th row would miss some."""
    return np.sort(stream("thumbnail").permutation(rows)[:most])


def _svg(shapes: Iterable[str]) -> str:
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}"'
    return f"<svg {frame}>{''.join(shapes)}</svg>"
