"""The picture's component."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from mlcore.id3 import LeafBox
from playground.bridge.component import mount
from playground.bridge.visit import workspace
from playground.charts.stepper import set_event
from playground.charts.style import Figure
from playground.document.words import count
from playground.knn.edits import BRUSH_RADIUS
from playground.knn.exports import png_settings
from playground.knn.figures.plane import plane_layers
from playground.knn.lab import KnnLab
from playground.knn.layouts import Layout, layout_of
from playground.knn.scene import MOST_DRAWN_CLASSES, KnnScene, QueryStep
from playground.panels.widgets import offer_again, progress
from playground.work.memory import Stopped

MOST_NAMES = 2000
KEYS = " The arrow keys move a cursor, and Enter uses the tool there."
TAKES = {"plane": "points", "grid": "queries", "distances": "nothing"}  # what a click can place


def plane(
    lab: KnnLab,
    *,
    name: str = "plane",
    to: str | None = "knn",
    toolbar: bool = True,
    editable: bool = True,
    reveal: bool = True,
    step: int = QueryStep.VOTE,
    switches: bool = False,
    layers: list[Figure] | None = None,
    boxes: Sequence[LeafBox] = (),
) -> None:
    """`to` is the history that hears events, if any. If not editable, only queries move."""
    scene, history = lab.scene, workspace().knn
    try:
        with progress("Shading the regions"):
            layout = layout_of(lab, reveal)
            layers = layers or plane_layers(lab, layout, reveal, step)
    except Stopped as stop:
        # The points still show, so that they can be changed.
        offer_again(stop)
        with progress("Drawing the points"):
            layout = layout_of(lab, False)
            layers = plane_layers(lab, layout, False, step)
    queries = [
        {"id": query.id, "name": query.name, "x": x, "y": y, "selected": query == scene.query}
        for query, (x, y) in zip(layout.queries, layout.stars.tolist(), strict=True)
    ]
    classes = [
        {"name": name, "colour": style.colour, "glyph": style.glyph}
        for name, style in zip(scene.classes, scene.styles, strict=True)
        if not scene.predicts_numbers
    ]
    has_names = scene.points.names is not None and len(layout.drawn) <= MOST_NAMES
    keys = KEYS if to and layout.kind != "distances" else ""
    what = "Rings of distance" if layout.kind == "distances" else f"A {layout.kind}"
    body = {
        "to": to,
        "layers": layers,
        "view": layout.view,
        "points": len(lab.training),
        "handles": _handles(scene, layout),
        "names": list(map(scene.points.name, layout.drawn)) if has_names else None,
        "queries": queries,
        "classes": classes,
        "target": _target(scene),
        "boxes": [asdict(box) for box in boxes],
        "brush": BRUSH_RADIUS,
        "toolbar": toolbar,
        "editable": editable,
        "takes": TAKES[layout.kind],
        "pictures": _pictures(scene, layout) if switches else [],
        "paper": png_settings(scene, layers) if scene.panel == "export" else None,
        "navigable": editable and to == "knn" and layout.kind == "plane",
        "canAddClass": 0 < len(classes) < MOST_DRAWN_CLASSES,
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
        "label": f"{what} with {count(len(layout.drawn), 'point')}.{keys}",
    }
    mount("plane", name, body)


def _handles(scene: KnnScene, layout: Layout) -> dict[str, Any]:
    points, drawn = scene.points, layout.drawn
    (x, y), outcomes = layout.spots[drawn].T, "targets" if scene.predicts_numbers else "labels"
    known = {"ids": points.ids, "rows": points.rows, outcomes: scene.outcomes}
    return {"x": x, "y": y} | {name: column[drawn] for name, column in known.items()}


def _target(scene: KnnScene) -> dict[str, Any] | None:
    """A click on a curve's plane gives the target too. On any other it has to be typed."""
    if not scene.predicts_numbers or scene.is_curve:
        return None
    return {"name": scene.target_title, "usual": float(f"{sum(scene.target_range) / 2:.2g}")}


def _pictures(scene: KnnScene, layout: Layout) -> list[dict[str, Any]]:
    """The plane of two numbers shows the distances as they are, so it needs no second picture."""
    if scene.is_all_on_the_plane:
        return []
    axes = "Plane" if scene.has_numeric_axes else "Grid"
    return [
        {
            "text": text,
            "tip": tip,
            "pressed": (layout.kind == "distances") == (picture == "distances"),
            "event": set_event("knn", picture=picture),
        }
        for picture, text, tip in [
            ("axes", axes, "Two of the features, shaded by the answer at each place"),
            ("distances", "Distances", "Each point at its distance from the selected query"),
        ]
    ]
