"""Edits to the plane. Each takes a scene and gives a new one."""

import re
import string
from collections.abc import Sequence

import numpy as np

from mlcore import InputError, Limits
from mlcore.data import Schema
from playground.knn import tables
from playground.knn.scene import MOST_DRAWN_CLASSES, KnnScene, Query
from playground.knn.tables import MOST_QUERIES, with_natural_view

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
    return tables.with_points(scene, values, label)


def spray(scene: KnnScene, centre: Spot, label: int, limits: Limits) -> KnnScene:
    rng = np.random.default_rng(len(scene.points))
    reach = BRUSH_RADIUS * np.sqrt(rng.random(DROPS_PER_PUFF))
    turn = 2 * np.pi * rng.random(DROPS_PER_PUFF)
    drops = np.column_stack([reach * np.cos(turn), reach * np.sin(turn)]) * scene.view.spans
    return add_points(scene, (drops + centre).tolist(), label, limits)


def move_point(scene: KnnScene, point_id: int, spot: Spot) -> KnnScene:
    for values in scene.points.values[scene.points.ids == point_id][:1]:
        scene = tables.with_moved(
            scene, point_id, scene.in_space(_placed(scene, [spot]), values)[0]
        )
    return scene


def erase_points(scene: KnnScene, ids: Sequence[int]) -> KnnScene:
    return tables.without_points(scene, ids)


def clear(scene: KnnScene) -> KnnScene:
    emptied = tables.without_any_rows(scene)
    return emptied.but(queries=(), title="Your points", about="", test_percent=0)


def add_class(scene: KnnScene) -> KnnScene:
    if len(scene.classes) >= MOST_DRAWN_CLASSES:
        raise InputError(f"Up to {MOST_DRAWN_CLASSES} classes can be drawn by hand.")
    taken = {name.upper() for name in scene.classes}
    name = next(letter for letter in string.ascii_uppercase if letter not in taken)
    return scene.but(classes=(*scene.classes, name))


def add_query(scene: KnnScene, spot: Spot) -> KnnScene:
    return _with_new_query(scene, scene.in_space(_placed(scene, [spot]), scene.anchor)[0])


def move_query(scene: KnnScene, query_id: int, spot: Spot) -> KnnScene:
    for query in scene.queries:
        if query.id == query_id:
            at = scene.in_space(_placed(scene, [spot]), scene.points.encode(query.at))[0]
            return _with_query_at(scene, query, at)
    return scene


def type_query(scene: KnnScene, text: str, new: bool = False) -> KnnScene:
    return put_query(scene, parse_coordinates(text, scene.used_names, scene.data.schema), new)


def query_text(scene: KnnScene) -> str:
    """The selected query as it would be typed, with the table's decimal mark."""
    schema = scene.data.schema
    between = ", " if schema.decimal == "." else "; "
    return between.join(map(schema.cell_text, scene.query.at if scene.query else ()))


def put_query(scene: KnnScene, coordinates: Sequence[float], new: bool) -> KnnScene:
    """Put the selected query, or a new one, there in the features in use, and keep it in view."""
    at = scene.anchor
    at[list(scene.used)] = coordinates
    query = None if new else scene.query
    scene = _with_query_at(scene, query, at) if query else _with_new_query(scene, at)
    return scene if scene.view.shows(scene.on_plane(at[None])[0]) else scene.fitted_to_view()


def erase_query(scene: KnnScene, query_id: int) -> KnnScene:
    return scene.but(queries=[query for query in scene.queries if query.id != query_id])


def put_on_axis(scene: KnnScene, place: int, feature: int) -> KnnScene:
    axes = list(scene.axes[::-1] if feature == scene.axes[1 - place] else scene.axes)
    axes[place] = feature
    return with_natural_view(scene.but(axes=axes))


def parse_coordinates(text: str, names: Sequence[str], schema: Schema) -> list[float]:
    """`0.7, 0.7`, `(0.7 0.7)` and `0,7; 0,7` are the same point. Each is read as its cells are."""
    inner = text.strip().strip("()[]").strip()
    # The comma of 52,000 parts nothing, since no number is written 000.
    for separator in (r"\s*;\s*", r",\s+", r",?\s+", r"\s*,(?!0\d\d\b)\s*"):
        parts = re.split(separator, inner)
        if len(parts) == len(names) and all(part.strip(",") for part in parts):
            return list(map(schema.parse_number, names, parts))
    example = ", ".join(["0.7"] * min(len(names), 4)) + (", …" if len(names) > 4 else "")
    raise InputError(f"Type one number for each of {', '.join(names)}, such as {example}.")


def _placed(scene: KnnScene, spots: Sequence[Spot]) -> np.ndarray:
    return scene.view.rounded(np.array(spots, float), scene.snap)


def _with_new_query(scene: KnnScene, at: np.ndarray) -> KnnScene:
    if len(scene.queries) >= MOST_QUERIES:
        raise InputError(f"The plane holds at most {MOST_QUERIES} queries. Erase one first.")
    new_id = max((query.id for query in scene.queries), default=0) + 1
    query = Query.checked({"id": new_id, "at": scene.points.decode(at)})
    return scene.but(queries=(*scene.queries, query), selected=new_id)


def _with_query_at(scene: KnnScene, moved: Query, at: np.ndarray) -> KnnScene:
    queries = [
        query.but(at=scene.points.decode(at)) if query is moved else query
        for query in scene.queries
    ]
    return scene.but(queries=queries, selected=moved.id)
