"""The plane under a tree of thresholds: a rectangle for each leaf, or a step of the curve."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mlcore.id3 import LeafBox, Node
from playground.charts.style import INK, MUTED, Figure, PlotlyTrace, translucent
from playground.compare.lab import CompareLab
from playground.knn.figures.plane.frame import layer, trace_at
from playground.knn.figures.plane.grounds import CURVE_LINE, ground_of
from playground.knn.figures.plane.points import point_traces
from playground.knn.figures.plane.queries import query_traces
from playground.knn.layouts import layout_of

OPACITY, SURFACE_OPACITY = 0.22, 0.7  # as KNN's shading has
SHADES = 40


def tree_layers(lab: CompareLab, boxes: Sequence[LeafBox]) -> list[Figure]:
    scene, layout = lab.knn.scene, layout_of(lab.knn)
    settled, recent = point_traces(lab.knn, layout)
    answers = [_answer(lab, query.at) for query in scene.queries]
    if scene.is_curve:
        layout = replace(layout, stars=np.column_stack([layout.stars[:, 0], answers]))
    under = ground_of(lab.knn, layout, shaded=False)
    under["data"] += [_steps(boxes)] if scene.is_curve else _rectangles(lab, boxes)
    top = [*recent, *_cut(lab, lab.last_cut), *query_traces(scene, layout, answers)]
    return [under, layer(under, settled), layer(under, top)]


def _answer(lab: CompareLab, at: Sequence[float | str]) -> float:
    """By the cuts that are drawn so far."""
    nodes, step = lab.tree.trace(dict(zip(lab.names, at, strict=True))).nodes, lab.step
    return next((n for n in nodes if step is not None and n.index > step), nodes[-1]).label


def _rectangles(lab: CompareLab, boxes: Sequence[LeafBox]) -> list[PlotlyTrace]:
    """One trace for each colour, so numbers are rounded to a few shades."""
    scene, labels = lab.knn.scene, np.array([box.label for box in boxes])
    if scene.predicts_numbers:
        low, high = scene.target_range
        labels = low + np.rint((labels - low) / (high - low) * SHADES) * (high - low) / SHADES
    corners: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for b, style in zip(boxes, scene.styles_of(labels), strict=True):
        corners[style.colour] += [(b.x0, b.y0), (b.x1, b.y0), (b.x1, b.y1), (b.x0, b.y1)]
        corners[style.colour] += [(b.x0, b.y0), (np.nan, np.nan)]
    opacity = SURFACE_OPACITY if scene.predicts_numbers else OPACITY
    look = {"mode": "lines", "fill": "toself", "line": {"color": MUTED, "width": 1}}
    return [
        trace_at(np.array(spots), fillcolor=translucent(colour, opacity), **look)
        for colour, spots in corners.items()
    ]


def _steps(boxes: Sequence[LeafBox]) -> PlotlyTrace:
    ends = [(x, box.label) for box in boxes for x in (box.x0, box.x1)]
    return trace_at(np.array(ends), mode="lines", line=CURVE_LINE)


def _cut(lab: CompareLab, node: Node | None) -> list[PlotlyTrace]:
    """The newest cut, across the rectangle that it divides."""
    if node is None:
        return []
    at, is_upright = node.threshold, node.attribute == lab.names[0]
    return [
        trace_at(
            np.array([(at, b.y0), (at, b.y1)] if is_upright else [(b.x0, at), (b.x1, at)]),
            mode="lines",
            line={"color": INK, "width": 3},
        )
        for b in lab.boxes(node.index - 1)
        if b.node == node.index
    ]
