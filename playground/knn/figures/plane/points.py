"""The points' markers."""

from typing import Any

import numpy as np

from playground.charts.style import INK, NUMBER_COLOURS, PAPER, ClassStyle, PlotlyTrace, literal
from playground.document.words import shortened
from playground.knn.figures.plane.frame import LETTER_WIDTH, labels_at, trace_at
from playground.knn.lab import KnnLab
from playground.knn.layouts import Layout
from playground.knn.scene import KnnScene

BATCH = 64  # points settle into the middle figure this many at a time
WEBGL_FROM = 1000
MOST_NAMED = 30
# At one size, Plotly's squares look larger than its circles, and its triangles smaller.
OPTICAL_SIZES = {"square": 0.9, "diamond": 0.9, "triangle-up": 1.25, "triangle-down": 1.25}


def point_traces(lab: KnnLab, layout: Layout) -> tuple[list[PlotlyTrace], list[PlotlyTrace]]:
    """The settled points and the recent ones. Test points are hollow."""
    scene, drawn = lab.scene, layout.drawn
    ids = scene.points.ids
    is_settled = ids[drawn] < (ids.max(initial=0) + 1) // BATCH * BATCH
    is_test = np.isin(drawn, lab.test)
    settled, recent = [], []
    for hollow in (False, True):
        settled += markers(scene, layout, drawn[is_settled & (is_test == hollow)], hollow)
        recent += markers(scene, layout, drawn[~is_settled & (is_test == hollow)], hollow)
    if len(drawn) >= WEBGL_FROM:
        settled = [trace | {"type": "scattergl"} for trace in settled]
    if 0 < len(drawn) <= MOST_NAMED:
        names = [literal(shortened(scene.points.short_name(row), 14)) for row in drawn]
        view = None if scene.points.names is None else layout.view  # numbers are short enough
        sides = _sides(layout, names)
        recent.append(labels_at(layout.spots[drawn], names, view, textposition=sides))
    return settled, recent


def _sides(layout: Layout, names: list[str]) -> list[str]:
    """A name stands above and to the right, or outwards among rings, unless it would be cut off."""
    spots, view = layout.spots[layout.drawn], layout.view
    right, up = ((spots >= 0) | (layout.kind != "distances")).T
    room = np.where(right, view.x1 - spots[:, 0], spots[:, 0] - view.x0) / view.spans[0]
    right = right != (room < LETTER_WIDTH * np.char.str_len(names))
    return np.char.add(np.where(up, "top ", "bottom "), np.where(right, "right", "left")).tolist()


def markers(
    scene: KnnScene, layout: Layout, rows: np.ndarray, hollow: bool = False
) -> list[PlotlyTrace]:
    """A trace for each class among these points."""
    size, labels, styles = marker_size(len(layout.drawn)), scene.points.labels[rows], scene.styles
    traces = []
    for label in np.unique(labels).tolist():
        own, marker = rows[labels == label], class_marker(styles[label], size, hollow)
        if scene.points.targets is not None and not (scene.is_curve and layout.kind == "plane"):
            marker |= number_scale(scene) | {"color": scene.points.targets[own]}
            marker["line"] |= {} if hollow else {"color": INK}
            if hollow:  # the surface has the ring's own colour, and would fill it
                blank = class_marker(styles[label], size) | {"color": PAPER}
                traces.append(trace_at(layout.spots[own], mode="markers", marker=blank))
        traces.append(trace_at(layout.spots[own], mode="markers", marker=marker))
    return traces


def legend_traces(scene: KnnScene) -> list[PlotlyTrace]:
    """For a file, which has no toolbar to name the classes."""
    return [
        {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "name": literal(name)}
        | {"marker": class_marker(style, 12)}
        for name, style in zip(scene.classes, scene.styles, strict=True)
        if not scene.predicts_numbers
    ]


def error_rings(lab: KnnLab, layout: Layout) -> list[PlotlyTrace]:
    if not lab.scene.mark_errors or lab.scene.predicts_numbers:
        return []
    spots = layout.spots[np.intersect1d(lab.model.missed_when_left_out, layout.drawn)]
    ring = {"symbol": "circle-open", "size": marker_size(len(layout.drawn)) + 9, "color": INK}
    kind = "scattergl" if len(spots) >= WEBGL_FROM else "scatter"
    return [trace_at(spots, type=kind, mode="markers", marker=ring | {"line": {"width": 1.5}})]


def marker_size(n_points: int) -> int:
    return 13 if n_points <= 60 else 10 if n_points < 600 else 7 if n_points < 3000 else 4


def class_marker(style: ClassStyle, size: int, hollow: bool = False) -> dict[str, Any]:
    drawn_size = size * OPTICAL_SIZES.get(style.symbol, 1)
    marker = {"color": style.colour, "size": drawn_size, "symbol": style.symbol}
    if hollow:
        return marker | {"symbol": f"{style.symbol}-open", "line": {"width": 1.5}}
    return marker | {"line": {"color": PAPER, "width": 0.8 if size > 4 else 0}}


def number_scale(scene: KnnScene) -> dict[str, Any]:
    low, high = scene.target_range
    stops = np.linspace(0, 1, len(NUMBER_COLOURS)).tolist()
    return {"cmin": low, "cmax": high, "colorscale": list(zip(stops, NUMBER_COLOURS, strict=True))}
