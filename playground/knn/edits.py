"""Edits to the plane. Each takes a scene and gives a new one."""

import re
import string
from collections.abc import Sequence

import numpy as np

from mlcore import InputError, Limits, parse_number
from playground.knn.scene import MOST_DRAWN_CLASSES, MOST_QUERIES, KnnScene, Query

Spot = Sequence[float]

BRUSH_RADIUS = 0.05  # as a share of the view
DROPS_PER_PUFF = 3


def add_points(scene: KnnScene, spots: Sequence[Spot], label: int, limits: Limits) -> KnnScene:
    if len(scene.points) + len(spots) > limits.points:
        raise InputError(f"The plane holds at most {limits.points:,} points. Erase some first.")
    # An Undo just before may have taken the class away.
    while len(scene.classes) <= label:
        scene = add_class(scene)
    values = scene.in_space(_placed(scene, spots), scene.anchor)
    return scene.but(points=scene.points.plus(values, label))


def spray(scene: KnnScene, centre: Spot, label: int, limits: Limits) -> KnnScene:
    rng = np.random.default_rng(len(scene.points))
    reach = BRUSH_RADIUS * np.sqrt(rng.random(DROPS_PER_PUFF))
    turn = 2 * np.pi * rng.random(DROPS_PER_PUFF)
    drops = np.column_stack([reach * np.cos(turn), reach * np.sin(turn)]) * scene.view.spans
    return add_points(scene, (drops + centre).tolist(), label, limits)


def move_point(scene: KnnScene, point_id: int, spot: Spot) -> KnnScene:
    values = scene.points.values.copy()
    for row in np.flatnonzero(scene.points.ids == point_id):
        values[row] = scene.in_space(_placed(scene, [spot]), values[row])[0]
    return scene.but(points=scene.points.but(values=values))


def erase_points(scene: KnnScene, ids: Sequence[int]) -> KnnScene:
    return _without(scene, np.isin(scene.points.ids, ids))


def clear(scene: KnnScene) -> KnnScene:
    emptied = _without(scene, np.ones(len(scene.points), bool))
    return emptied.but(queries=(), title="Your points", about="", test_percent=0)


def add_class(scene: KnnScene) -> KnnScene:
    if len(scene.classes) >= MOST_DRAWN_CLASSES:
        raise InputError(f"Up to {MOST_DRAWN_CLASSES} classes can be drawn by hand.")
    name = next(letter for letter in string.ascii_uppercase if letter not in scene.classes)
    return scene.but(classes=(*scene.classes, name))


def rename_class(scene: KnnScene, label: int, name: str) -> KnnScene:
    return scene.but(classes=(*scene.classes[:label], name.strip(), *scene.classes[label + 1 :]))


def add_query(scene: KnnScene, spot: Spot) -> KnnScene:
    return _with_new_query(scene, scene.in_space(_placed(scene, [spot]), scene.anchor)[0])


def move_query(scene: KnnScene, query_id: int, spot: Spot) -> KnnScene:
    for query in scene.queries:
        if query.id == query_id:
            at = scene.in_space(_placed(scene, [spot]), np.array(query.at))[0]
            return _with_query_at(scene, query, at)
    return scene


def type_query(scene: KnnScene, text: str, new: bool = False) -> KnnScene:
    return put_query(scene, parse_coordinates(text, scene.used_names), new)


def put_query(scene: KnnScene, coordinates: Sequence[float], new: bool) -> KnnScene:
    """Put the selected query, or a new one, there in the features in use, and keep it in view."""
    at = scene.anchor
    at[list(scene.used)] = coordinates
    query = None if new else scene.query
    scene = _with_query_at(scene, query, at) if query else _with_new_query(scene, at)
    return scene if scene.view.shows(scene.on_plane(at[None])[0]) else scene.fitted_to_view()


def erase_query(scene: KnnScene, query_id: int) -> KnnScene:
    return scene.but(queries=[query for query in scene.queries if query.id != query_id])


def use_features(scene: KnnScene, used: Sequence[int]) -> KnnScene:
    """Keep the axes that are still in use, and fill up from the other features."""
    used = sorted(used)
    axes = [*dict.fromkeys([*(axis for axis in scene.drawn if axis in used), *used]), None, None]
    if not used:
        raise InputError("Keep at least one feature: a distance needs something to compare.")
    changed = scene.but(used=used, axes=axes[:2])
    return changed if changed.axes == scene.axes else changed.fitted_to_view()


def put_on_axis(scene: KnnScene, place: int, feature: int) -> KnnScene:
    axes = list(scene.axes[::-1] if feature == scene.axes[1 - place] else scene.axes)
    axes[place] = feature
    return with_natural_view(scene.but(axes=axes))


def with_natural_view(scene: KnnScene) -> KnnScene:
    """Fit a table's points, on equal axes unless that would flatten them to a line."""
    spans = scene.but(equal_axes=False).fitted_to_view().view.spans
    return scene.but(equal_axes=bool(spans.max() <= 3 * spans.min())).fitted_to_view()


def parse_coordinates(text: str, names: Sequence[str]) -> list[float]:
    """`0.7, 0.7`, `(0.7 0.7)` and `0,7; 0,7` are the same point."""
    inner = text.strip().strip("()[]").strip()
    for separator in (r"\s*;\s*", r",?\s+", r"\s*,\s*"):
        parts = re.split(separator, inner)
        if len(parts) == len(names) and all(part.strip(",") for part in parts):
            return [parse_number(part) for part in parts]
    example = ", ".join(["0.7"] * min(len(names), 4)) + (", …" if len(names) > 4 else "")
    raise InputError(f"Type one number for each of {', '.join(names)}, such as {example}.")


def _placed(scene: KnnScene, spots: Sequence[Spot]) -> np.ndarray:
    return scene.view.rounded(np.array(spots, float), scene.snap)


def _without(scene: KnnScene, gone: np.ndarray) -> KnnScene:
    return scene.but(points=scene.points.only(~gone)) if gone.any() else scene


def _with_new_query(scene: KnnScene, at: np.ndarray) -> KnnScene:
    if len(scene.queries) >= MOST_QUERIES:
        raise InputError(f"The plane holds at most {MOST_QUERIES} queries. Erase one first.")
    new_id = max((query.id for query in scene.queries), default=0) + 1
    query = Query.checked({"id": new_id, "at": at.tolist()})
    return scene.but(queries=(*scene.queries, query), selected=new_id)


def _with_query_at(scene: KnnScene, moved: Query, at: np.ndarray) -> KnnScene:
    queries = [query.but(at=at.tolist()) if query is moved else query for query in scene.queries]
    return scene.but(queries=queries, selected=moved.id)
