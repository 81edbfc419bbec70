"""The plane, as three figures laid over one another.

The browser redraws only a figure that changed. So a click redraws the ground and the newest
points, however many older ones there are, and dragging a query redraws only the top.
"""

import math
from typing import Any

import numpy as np

from playground.explain.knn.answer import caption
from playground.figures.shading import shading_png
from playground.figures.style import (
    INK,
    MUTED,
    PAPER,
    Figure,
    Trace,
    axis,
    class_style,
    figure,
    literal,
)
from playground.scene.knn.fitted import Answer, KnnLab
from playground.scene.knn.model import KnnScene
from playground.scene.knn.view import View

BATCH = 64  # points settle into the middle figure this many at a time
WEBGL_FROM = 3000
MOST_NUMBERED = 30
LONGEST_TICK = 18
MOST_LINES = 500
# At one size, Plotly's squares look larger than its circles, and its triangles smaller.
OPTICAL_SIZES = {"square": 0.9, "diamond": 0.9, "triangle-up": 1.25, "triangle-down": 1.25}


def plane_layers(lab: KnnLab, reveal: bool = True) -> list[Figure]:
    png = lab.memory.get("png", _shading_key(lab), lambda: _shading(lab)) if reveal else None
    working = _working(lab) if reveal else []
    settled, recent = point_traces(lab)
    top = [*working, *recent, *_errors(lab, reveal), *_queries(lab, reveal)]
    return [ground(lab.scene, png=png), layer(lab.scene, settled), layer(lab.scene, top)]


def ground(scene: KnnScene, traces: list[Trace] | None = None, png: bytes | None = None) -> Figure:
    """The axes, and whatever shades the plane."""
    x0, x1, y0, y1 = scene.view
    names = [*(scene.points.features[feature] for feature in scene.drawn), ""]
    frame = {"showline": True, "mirror": True, "tickfont": {"size": 13}}
    place = {"x": x0, "y": y1, "sizex": x1 - x0, "sizey": y1 - y0, "xref": "x", "yref": "y"}
    return figure(
        traces or [],
        margin=_margin(scene.view),
        xaxis=axis(names[0], range=[x0, x1], tickangle=0, **_ticks(x0, x1), **frame),
        yaxis=axis(
            names[1], range=[y0, y1], showticklabels=bool(names[1]), **_ticks(y0, y1), **frame
        ),
        images=[{"source": png, "sizing": "stretch", "layer": "below", **place}] if png else [],
    )


def layer(scene: KnnScene, traces: list[Trace]) -> Figure:
    x0, x1, y0, y1 = scene.view
    return figure(
        traces,
        margin=_margin(scene.view),
        xaxis={"range": [x0, x1], "type": "linear", "visible": False},
        yaxis={"range": [y0, y1], "type": "linear", "visible": False},
    )


def _tick_length(low: float, high: float) -> int:
    """About how many characters a tick needs when it is written out in full."""
    whole = len(f"{max(abs(low), abs(high)):,.0f}")
    decimals = max(0, -math.floor(math.log10((high - low) / 5)))
    return whole + (decimals and decimals + 1) + (low < 0)


def _ticks(low: float, high: float) -> dict[str, Any]:
    """Powers of ten are for very large and very small numbers, but cannot tell 1e9 from 1e9 + 1."""
    length, is_offset = _tick_length(low, high), abs(low) > 1000 * (high - low)
    in_full = length <= (LONGEST_TICK if is_offset else 9)
    return {
        "type": "linear",
        "exponentformat": "none" if in_full else "e",
        "separatethousands": True,
        "nticks": 4 if is_offset else 0,
    }


def _margin(view: View) -> dict[str, Any]:
    in_full = _ticks(view.y0, view.y1)["exponentformat"] == "none"
    length = _tick_length(view.y0, view.y1) if in_full else 8
    # Short ticks all get the same room, so that the plane does not jump while it is zoomed.
    return {"l": 30 + 7 * max(length, 5), "r": 6, "t": 6, "b": 44, "autoexpand": False}


def point_traces(lab: KnnLab) -> tuple[list[Trace], list[Trace]]:
    """The settled points and the recent ones. Test points are hollow."""
    if lab.fitted is None:
        return [], []
    scene, fitted = lab.scene, lab.fitted
    spots, labels, ids = scene.on_plane(scene.points.values), scene.points.labels, scene.points.ids
    is_settled = ids < (ids.max() + 1) // BATCH * BATCH
    size, kind = marker_size(len(ids)), "scattergl" if len(ids) >= WEBGL_FROM else "scatter"
    settled, recent = [], []
    for rows, hollow in ((fitted.training, False), (fitted.test, True)):
        for label in np.unique(labels[rows]).tolist():
            own = rows[labels[rows] == label]
            style = {"mode": "markers", "marker": _marker(label, size, hollow)}
            if len(old := own[is_settled[own]]):
                settled.append(_trace(spots[old], type=kind, **style))
            if len(new := own[~is_settled[own]]):
                recent.append(_trace(spots[new], **style))
    if len(ids) <= MOST_NUMBERED:
        numbers = [f"\u00a0{row + 1}" for row in range(len(ids))]
        recent.append(
            _trace(
                spots,
                mode="markers+text",
                text=numbers,
                textposition="top right",
                marker={"size": 5, "opacity": 0},
            )
        )
    return settled, recent


def marker_size(n_points: int) -> int:
    return 13 if n_points <= 60 else 10 if n_points < 600 else 7 if n_points < WEBGL_FROM else 4


def _marker(label: int, size: int, hollow: bool) -> dict[str, Any]:
    style = class_style(label)
    drawn_size = size * OPTICAL_SIZES.get(style.symbol, 1)
    marker = {"color": style.colour, "size": drawn_size, "symbol": style.symbol}
    if hollow:
        return marker | {"symbol": f"{style.symbol}-open", "line": {"width": 1.5}}
    return marker | {"line": {"color": PAPER, "width": 0.8 if size > 4 else 0}}


def _trace(spots: np.ndarray, **style: Any) -> Trace:
    return {"type": "scatter", "x": spots[:, 0], "y": spots[:, 1], **style}


def _shading_key(lab: KnnLab) -> tuple[Any, ...]:
    return (lab.slice_key, lab.scene.shading, lab.scene.cells)


def _shading(lab: KnnLab) -> bytes | None:
    scene = lab.scene
    show_cells = scene.cells and scene.k == 1
    if lab.fitted is None or (scene.shading == "none" and not show_cells):
        return None
    cells = lab.cells().labels if show_cells else None
    if scene.shading == "none":
        return shading_png(None, cells=cells)
    regions, classes = lab.regions(), np.asarray(lab.fitted.knn.classes_, np.uint8)
    strength = None
    if scene.shading == "share":
        # An even vote is clear, and a unanimous one is darkest.
        even = 1 / len(classes) if len(classes) > 1 else 0
        strength = np.clip((regions.shares - even) / (1 - even), 0, 1)
    return shading_png(classes.take(regions.labels), strength, cells)


def _working(lab: KnnLab) -> list[Trace]:
    """Every query's lines to its neighbours, and the selected one's ball."""
    traces = []
    for answer in lab.answers:
        selected = answer is lab.answer
        line = {"color": INK if selected else MUTED, "width": 1.6}
        traces.append(_trace(_spokes(lab.scene, answer), mode="lines", line=line))
        if selected and (outline := lab.ball(answer)) is not None:
            traces.append(_trace(outline, mode="lines", line=line | {"dash": "5px,4px"}))
    return traces


def _spokes(scene: KnnScene, answer: Answer) -> np.ndarray:
    ends = scene.on_plane(scene.points.values[answer.rows[:MOST_LINES]])
    start = np.broadcast_to(scene.on_plane(np.array([answer.query.at])), ends.shape)
    return np.stack([start, ends, np.full_like(ends, np.nan)], axis=1).reshape(-1, 2)


def _errors(lab: KnnLab, reveal: bool) -> list[Trace]:
    if not (reveal and lab.scene.mark_errors and lab.fitted):
        return []
    scene = lab.scene
    spots = scene.on_plane(scene.points.values[lab.fitted.missed_when_left_out])
    ring = {"symbol": "circle-open", "size": marker_size(len(scene.points)) + 9, "color": INK}
    kind = "scattergl" if len(spots) >= WEBGL_FROM else "scatter"
    return [_trace(spots, type=kind, mode="markers", marker=ring | {"line": {"width": 1.5}})]


def _queries(lab: KnnLab, reveal: bool) -> list[Trace]:
    if not (reveal and lab.answers):
        return query_traces(lab.scene, [])
    labels = [int(answer.working.label) for answer in lab.answers]
    balls = [lab.ball(answer) for answer in lab.answers]
    return query_traces(lab.scene, labels, [0 if b is None else np.ptp(b[:, 1]) / 2 for b in balls])


def query_traces(scene: KnnScene, labels: list[int], radii: Any = 0) -> list[Trace]:
    """Stars, in the colours of their classes if those are given."""
    if not scene.queries:
        return []
    spots = scene.on_plane(np.array([query.at for query in scene.queries]))
    star = {
        "symbol": "star",
        "color": [class_style(label).colour for label in labels] or PAPER,
        "size": [22 if query is scene.query else 17 for query in scene.queries],
        "opacity": 1,
        "line": {"color": INK, "width": 1.5},
    }
    captions = [caption(scene, *pair) for pair in zip(scene.queries, labels, strict=False)]
    names = captions or [query.name for query in scene.queries]
    return [_trace(spots, mode="markers", marker=star), _captions(scene, spots, names, radii)]


def _captions(scene: KnnScene, spots: np.ndarray, texts: list[str], radii: Any) -> Trace:
    """A caption keeps clear of a small ball's neighbours, and turns inwards near an edge."""
    across, up = ((spots - scene.view.centre) / scene.view.spans).T
    height = scene.view.spans[1]
    reach = np.where(np.less(radii, 0.12 * height), radii, 0)
    lift = np.maximum(reach + 0.005 * height, 0.03 * height)
    below = up + lift / height > 0.44
    sides = np.select([across > 0.35, across < -0.35], ["left", "right"], "center")
    return _trace(
        spots + np.outer(np.where(below, -lift, lift), [0, 1]),
        mode="text",
        text=[literal(text) for text in texts],
        textposition=np.char.add(np.where(below, "bottom ", "top "), sides).tolist(),
        textfont={"size": 15, "weight": 600, "shadow": ", ".join([f"0 0 3px {PAPER}"] * 4)},
    )
