"""A picture as a Plotly figure in pixel units, with one trace for each pen."""

from collections import defaultdict

from playground.charts.style import Figure, Trace, figure, literal
from playground.id3.figures.tree.shapes import CORNER, Pen, Picture, Rectangle, Text

Points = list[tuple[float, float]]


def as_plotly(picture: Picture) -> Figure:
    strokes: dict[Pen, list[Points]] = defaultdict(list)
    for line in picture.lines:
        strokes[line.pen].append(line.points)
    fills: dict[tuple[Pen, str], list[Points]] = defaultdict(list)
    for box in picture.boxes:
        fills[box.pen, box.fill].append(_rounded(box.place))

    traces = [_paths(paths, pen) for pen, paths in strokes.items()]
    for (pen, fill), paths in fills.items():
        traces.append(_paths(paths, pen) | {"fill": "toself", "fillcolor": fill})
    targets = [
        {"node": target.node, "action": target.action, "label": target.label}
        | {name: round(value, 1) for name, value in target.place._asdict().items()}
        for target in picture.targets
    ]
    return figure(
        [*traces, _texts(picture.texts)],
        width=picture.width,
        height=picture.height,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis={"visible": False, "fixedrange": True, "range": [0, picture.width]},
        yaxis={"visible": False, "fixedrange": True, "range": [picture.height, 0]},
        meta={"targets": targets},
    )


def _paths(paths: list[Points], pen: Pen) -> Trace:
    xs: list[float | None] = []
    ys: list[float | None] = []
    for points in paths:
        xs += [*(round(x) for x, _ in points), None]
        ys += [*(round(y) for _, y in points), None]
    dash = "4px,3px" if pen.dashed else "solid"
    line = {"color": pen.colour, "width": pen.width, "dash": dash, "simplify": False}
    return {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "x": xs, "y": ys, "line": line}


def _rounded(place: Rectangle) -> Points:
    left, top = round(place.x), round(place.y)
    right, bottom = round(place.x + place.width), round(place.y + place.height)
    arc = [(0, CORNER), (1, CORNER // 2), (CORNER // 2, 1), (CORNER, 0)]
    return [
        *((left + across, top + down) for across, down in arc),
        *((right - down, top + across) for across, down in arc),
        *((right - across, bottom - down) for across, down in arc),
        *((left + down, bottom - across) for across, down in arc),
        (left, top + CORNER),
    ]


def _texts(texts: list[Text]) -> Trace:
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
            "color": [text.colour for text in texts],
            "weight": [600 if text.bold else 400 for text in texts],
        },
    }
