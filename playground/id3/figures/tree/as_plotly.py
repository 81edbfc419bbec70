"""A picture as a Plotly figure in pixel units, with one trace for each pen and each fill."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from playground.charts.style import Figure, PlotlyTrace, figure, literal
from playground.id3.figures.tree.shapes import (
    CORNER,
    Dot,
    Patch,
    Pen,
    Picture,
    Rectangle,
    Spot,
    Text,
)

NO_PEN = Pen(width=0)


def as_plotly(
    picture: Picture, nodes: Mapping[int, dict[str, Any]], routes: Mapping[int, list[Spot]]
) -> Figure:
    """The browser reads `nodes` and the `routes` into them to move dots and to light paths."""
    strokes: dict[Pen, list[list[Spot]]] = defaultdict(list)
    for line in picture.lines:
        strokes[line.pen].append(line.points)
    boxes: dict[tuple[Pen, str], list[list[Spot]]] = defaultdict(list)
    for box in picture.boxes:
        boxes[box.pen, box.fill].append(_rounded(box.place))
    traces = [
        *_patches(picture.ribbons),
        *(_paths(paths, pen) for pen, paths in strokes.items()),
        *(_filled(paths, pen, fill) for (pen, fill), paths in boxes.items()),
        *_patches(picture.bars),
        _dots(picture.dots),
        _texts(picture.texts),
    ]
    targets = [
        {"node": target.node, "action": target.action, "label": target.label}
        | {name: round(value, 1) for name, value in target.place._asdict().items()}
        | (target.more or {})
        for target in picture.targets
    ]
    routed = {
        key: about | {"route": [(round(x, 1), round(y, 1)) for x, y in routes.get(key, ())]}
        for key, about in nodes.items()
    }
    return figure(
        traces,
        width=picture.width,
        height=picture.height,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis={"visible": False, "fixedrange": True, "range": [0, picture.width]},
        yaxis={"visible": False, "fixedrange": True, "range": [picture.height, 0]},
        meta={"targets": targets, "nodes": routed},
    )


def _patches(patches: list[Patch]) -> list[PlotlyTrace]:
    by_fill: dict[str, list[list[Spot]]] = defaultdict(list)
    for points, fill in patches:
        by_fill[fill].append(points)
    return [_filled(paths, NO_PEN, fill) for fill, paths in by_fill.items()]


def _filled(paths: list[list[Spot]], pen: Pen, fill: str) -> PlotlyTrace:
    return _paths(paths, pen) | {"fill": "toself", "fillcolor": fill}


def _paths(paths: list[list[Spot]], pen: Pen) -> PlotlyTrace:
    xs: list[float | None] = []
    ys: list[float | None] = []
    for points in paths:
        xs += [*(round(float(x), 1) for x, _ in points), None]
        ys += [*(round(float(y), 1) for _, y in points), None]
    dash = "4px,3px" if pen.dashed else "solid"
    line = {"color": pen.colour, "width": pen.width, "dash": dash, "simplify": False}
    return {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "x": xs, "y": ys, "line": line}


def _rounded(place: Rectangle) -> list[Spot]:
    (left, top), _, (right, bottom), _ = place.corners
    arc = [(0, CORNER), (0.13 * CORNER, CORNER / 2), (CORNER / 2, 0.13 * CORNER), (CORNER, 0)]
    return [
        *((left + across, top + down) for across, down in arc),
        *((right - down, top + across) for across, down in arc),
        *((right - across, bottom - down) for across, down in arc),
        *((left + down, bottom - across) for across, down in arc),
        (left, top + CORNER),
    ]


def _dots(dots: list[Dot]) -> PlotlyTrace:
    return {
        "type": "scatter",
        "name": "dots",
        "mode": "markers",
        "hoverinfo": "skip",
        "x": [round(dot.x, 1) for dot in dots],
        "y": [round(dot.y, 1) for dot in dots],
        "customdata": [(dot.node, dot.row) for dot in dots],
        "marker": {
            "size": [round(dot.size, 1) for dot in dots],
            "color": [dot.colour for dot in dots],
            "symbol": [dot.symbol for dot in dots],
            "opacity": 1,
            "line": {"width": [1.2 * dot.symbol.endswith("-open") for dot in dots]},
        },
    }


def _texts(texts: list[Text]) -> PlotlyTrace:
    return {
        "type": "scatter",
        "mode": "text",
        "hoverinfo": "skip",
        "x": [round(text.x, 1) for text in texts],
        # Plotly sets centred text a little high.
        "y": [round(text.y + 1, 1) for text in texts],
        "text": [literal(text.text) for text in texts],
        "textfont": {
            "size": [text.size for text in texts],
            "weight": [600 if text.bold else 400 for text in texts],
        },
    }
