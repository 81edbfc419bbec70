"""The labelled points' markers."""

from typing import Any

import numpy as np

from playground.charts.style import INK, PAPER, ClassStyle, Trace
from playground.knn.figures.plane.frame import labels_at, trace_at
from playground.knn.lab import KnnLab

BATCH = 64  # points settle into the middle figure this many at a time
WEBGL_FROM = 1000
MOST_NUMBERED = 30
# At one size, Plotly's squares look larger than its circles, and its triangles smaller.
OPTICAL_SIZES = {"square": 0.9, "diamond": 0.9, "triangle-up": 1.25, "triangle-down": 1.25}


def point_traces(lab: KnnLab) -> tuple[list[Trace], list[Trace]]:
    """The settled points and the recent ones. Test points are hollow."""
    if lab.fitted is None:
        return [], []
    scene, fitted = lab.scene, lab.fitted
    spots, labels, ids = scene.on_plane(scene.points.values), scene.points.labels, scene.points.ids
    is_settled = ids < (ids.max() + 1) // BATCH * BATCH
    size, kind = marker_size(len(ids)), "scattergl" if len(ids) >= WEBGL_FROM else "scatter"
    settled, recent, styles = [], [], scene.styles
    for rows, hollow in ((fitted.training, False), (fitted.test, True)):
        for label in np.unique(labels[rows]).tolist():
            own = rows[labels[rows] == label]
            style = {"mode": "markers", "marker": class_marker(styles[label], size, hollow)}
            if len(old := own[is_settled[own]]):
                settled.append(trace_at(spots[old], type=kind, **style))
            if len(new := own[~is_settled[own]]):
                recent.append(trace_at(spots[new], **style))
    if len(ids) <= MOST_NUMBERED:
        numbers = [str(row + 1) for row in range(len(ids))]
        recent.append(labels_at(spots, numbers, textposition="top right"))
    return settled, recent


def error_rings(lab: KnnLab) -> list[Trace]:
    if not (lab.scene.mark_errors and lab.fitted):
        return []
    scene = lab.scene
    spots = scene.on_plane(scene.points.values[lab.fitted.missed_when_left_out])
    ring = {"symbol": "circle-open", "size": marker_size(len(scene.points)) + 9, "color": INK}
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
