"""The plane under a threshold tree: one rectangle for each leaf."""

from collections.abc import Sequence

import pandas as pd

from mlcore.id3 import LeafBox
from playground.charts.style import MUTED, Figure, Trace, class_style
from playground.compare.lab import CompareLab
from playground.knn.figures.plane.frame import ground, layer
from playground.knn.figures.plane.points import point_traces
from playground.knn.figures.plane.queries import query_traces
from playground.knn.layouts import layout_of

OPACITY = 0.22  # as KNN's regions have


def tree_layers(lab: CompareLab, boxes: Sequence[LeafBox]) -> list[Figure]:
    scene, layout = lab.knn.scene, layout_of(lab.knn)
    settled, recent = point_traces(lab.knn, layout)
    asked = pd.DataFrame([query.at for query in scene.queries], columns=lab.names, dtype=float)
    answers = lab.tree.predict(asked).tolist() if scene.queries else []
    labels = sorted({int(box.label) for box in boxes})
    fills = [_rectangles([box for box in boxes if box.label == n], n) for n in labels]
    top = [*recent, *query_traces(scene, layout, answers)]
    under = ground(scene, fills)
    return [under, layer(under, settled), layer(under, top)]


def _rectangles(boxes: list[LeafBox], label: int) -> Trace:
    red, green, blue = bytes.fromhex(class_style(label).colour[1:])
    return {
        "type": "scatter",
        "mode": "lines",
        "x": [x for b in boxes for x in (b.x0, b.x1, b.x1, b.x0, b.x0, None)],
        "y": [y for b in boxes for y in (b.y0, b.y0, b.y1, b.y1, b.y0, None)],
        "fill": "toself",
        "fillcolor": f"rgba({red},{green},{blue},{OPACITY})",
        "line": {"color": MUTED, "width": 1},
    }
