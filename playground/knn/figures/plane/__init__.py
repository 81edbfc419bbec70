"""The plane, as three figures laid over one another.

The browser redraws only a figure that changed. So a click redraws the ground and the newest
points, however many older ones there are, and dragging a query redraws only the top.
"""

from typing import Any

import numpy as np

from playground.charts.style import Figure
from playground.knn.figures.plane.frame import ground, layer
from playground.knn.figures.plane.points import error_rings, point_traces
from playground.knn.figures.plane.queries import answered_queries, neighbour_traces, query_traces
from playground.knn.figures.plane.shading import cells_png, regions_png
from playground.knn.figures.plane.steps import step_traces
from playground.knn.lab import KnnLab
from playground.knn.scene import Step


def plane_layers(lab: KnnLab, reveal: bool = True, step: int = Step.VOTE) -> list[Figure]:
    settled, recent = point_traces(lab)
    if reveal and step == Step.VOTE:
        png = lab.memory.get("png", _shading_key(lab), lambda: _shading(lab))
        top = [*neighbour_traces(lab), *recent, *error_rings(lab), *answered_queries(lab)]
    else:
        png = None
        working = step_traces(lab, lab.answer, step) if reveal and lab.answer else []
        top = [*recent, *working, *query_traces(lab.scene, [])]
    return [ground(lab.scene, png=png), layer(lab.scene, settled), layer(lab.scene, top)]


def _shading_key(lab: KnnLab) -> tuple[Any, ...]:
    return (lab.slice_key, lab.scene.shading, lab.scene.cells, lab.scene.classes)


def _shading(lab: KnnLab) -> bytes | None:
    scene = lab.scene
    if lab.fitted is None:
        return None
    cells = lab.cells().labels if scene.cells and scene.settings.k == 1 else None
    if scene.shading == "none":
        return None if cells is None else cells_png(cells)
    regions, styles = lab.regions(), scene.styles
    colours = [styles[label].colour for label in lab.fitted.knn.classes_]
    strength = None
    if scene.shading == "share":
        # An even vote is clear, and a unanimous one has the strongest colour.
        even = 1 / len(colours) if len(colours) > 1 else 0
        strength = np.clip((regions.shares - even) / (1 - even), 0, 1)
    return regions_png(regions.labels, colours, strength, cells)
