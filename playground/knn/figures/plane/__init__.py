"""The plane, as three figures laid over one another.

The browser redraws only a figure that changed. So a click redraws the ground and the newest
points, however many older ones there are, and dragging a query redraws only the top.
"""

from typing import Any

import numpy as np

from playground.charts.style import Figure
from playground.knn.figures.plane.frame import ground, layer
from playground.knn.figures.plane.points import error_rings, point_traces
from playground.knn.figures.plane.queries import answered_queries, neighbour_traces
from playground.knn.figures.plane.shading import shading_png
from playground.knn.lab import KnnLab


def plane_layers(lab: KnnLab, reveal: bool = True) -> list[Figure]:
    png = lab.memory.get("png", _shading_key(lab), lambda: _shading(lab)) if reveal else None
    working = neighbour_traces(lab) if reveal else []
    settled, recent = point_traces(lab)
    top = [*working, *recent, *error_rings(lab, reveal), *answered_queries(lab, reveal)]
    return [ground(lab.scene, png=png), layer(lab.scene, settled), layer(lab.scene, top)]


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
