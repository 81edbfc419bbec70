"""The plane component."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from mlcore.id3 import LeafBox
from playground.bridge.component import mount
from playground.bridge.visit import workspace
from playground.charts.style import Figure
from playground.document.words import count
from playground.knn.edits import BRUSH_RADIUS
from playground.knn.figures.plane import plane_layers
from playground.knn.lab import KnnLab
from playground.knn.scene import MOST_DRAWN_CLASSES, Step
from playground.panels.widgets import progress

HEAVY_NUMBERS = 1000
KEYS = " The arrow keys move a cursor, and Enter uses the tool there."


def is_heavy(lab: KnnLab) -> bool:
    return len(lab.scene.points) * len(lab.scene.used) > HEAVY_NUMBERS


def plane(
    lab: KnnLab,
    *,
    name: str = "plane",
    to: str | None = "knn",
    toolbar: bool = True,
    editable: bool = True,
    reveal: bool = True,
    step: int = Step.VOTE,
    layers: list[Figure] | None = None,
    boxes: Sequence[LeafBox] = (),
) -> None:
    """`to` is the history that hears events, if any. If not editable, only queries move."""
    scene, history = lab.scene, workspace().knn
    with progress("Shading the regions", heavy=is_heavy(lab)):
        layers = layers or plane_layers(lab, reveal, step)
    spots = scene.on_plane(scene.points.values)
    queries = [
        {"id": query.id, "name": query.name, "x": x, "y": y}
        for query in scene.queries
        for x, y in scene.on_plane(np.array([query.at])).tolist()
    ]
    classes = [
        {"name": name, "colour": style.colour, "glyph": style.glyph}
        for name, style in zip(scene.classes, scene.styles, strict=True)
    ]
    points = scene.points
    body = {
        "to": to,
        "layers": layers,
        "view": scene.view,
        "points": len(lab.fitted.training) if lab.fitted else 0,
        "handles": {"x": spots[:, 0], "y": spots[:, 1], "ids": points.ids, "labels": points.labels},
        "queries": queries,
        "classes": classes,
        "boxes": [asdict(box) for box in boxes],
        "brush": BRUSH_RADIUS,
        "toolbar": toolbar,
        "editable": editable,
        "navigable": editable and to == "knn",
        "canAddClass": len(classes) < MOST_DRAWN_CLASSES,
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
        "label": f"A plane with {count(len(points), 'point')}.{KEYS if to else ''}",
    }
    mount("plane", name, body)
