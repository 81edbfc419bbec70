"""Edits to the plane. Each takes a scene and gives a new one."""

import csv
import re
import string
from collections.abc import Sequence

import numpy as np

from mlcore import InputError, Limits
from mlcore.kinds import MISSING
from mlcore.randomness import stream
from playground.knn import tables
from playground.knn.points import within_range
from playground.knn.scene import MOST_BANDS, MOST_DRAWN_CLASSES, KnnScene, Query
from playground.knn.tables import MOST_QUERIES, with_natural_view

Spot = Sequence[float]
Values = Sequence[float | str]

BRUSH_RADIUS = 0.05  # as a share of the view
DROPS_PER_PUFF = 3


def add_points(scene: KnnScene, spots: Sequence[Spot], label: float, limits: Limits) -> KnnScene:
    """`label` is a class's place or the target's number. On a curve's plane, the height is that."""
    if len(scene.points) + len(spots) > limits.points:
        raise InputError(f"Clicks fill the plane with at most {limits.points:,} points.")
    # An Undo just before may have taken the class away.
    while not scene.predicts_numbers and len(scene.classes) <= label:
        scene = add_class(scene)
    placed = _placed(scene, spots)
    values = scene.in_space(placed, scene.anchor)
    if not scene.is_curve:
        return tables.with_points(scene, values, within_range(label))
    for row, height in zip(values, placed[:, 1].tolist(), strict=True):
        scene = tables.with_points(scene, row[None], height)
    return scene


def spray(scene: KnnScene, centre: Spot, label: float, limits: Limits) -> KnnScene:
    rng = stream("spray", len(scene.points))
    reach = BRUSH_RADIUS * np.sqrt(rng.random(DROPS_PER_PUFF))
    turn = 2 * np.pi * rng.random(DROPS_PER_PUFF)
    drops = np.column_stack([reach * np.cos(turn), reach * np.sin(turn)]) * scene.view.spans
    return add_points(scene, (drops + centre).tolist(), label, limits)


def move_point(scene: KnnScene, point_id: int, spot: Spot) -> KnnScene:
    placed = _placed(scene, [spot])
    for values in scene.points.values[scene.points.ids == point_id][:1]:
        height = placed[0, 1] if scene.is_curve else None
        scene = tables.with_moved(scene, point_id, scene.in_space(placed, values)[0], height)
    return scene


def erase_points(scene: KnnScene, ids: Sequence[int]) -> KnnScene:
    return tables.without_points(scene, ids)


def clear(scene: KnnScene) -> KnnScene:
    emptied = tables.without_any_rows(scene)
    return emptied.but(queries=(), title="Your points", about="").without_test()


def add_class(scene: KnnScene) -> KnnScene:
    if len(scene.classes) >= MOST_DRAWN_CLASSES or scene.predicts_numbers:
        raise InputError(f"Up to {MOST_DRAWN_CLASSES} classes can be drawn by hand.")
    taken = {name.upper() for name in scene.classes}
    name = next(letter for letter in string.ascii_uppercase if letter not in taken)
    return scene.but(classes=(*scene.classes, name))


def add_query(scene: KnnScene, spot: Spot) -> KnnScene:
    return _with_new_query(scene, _at_spot(scene, spot, scene.through))


def move_query(scene: KnnScene, query_id: int, spot: Spot) -> KnnScene:
    for query in scene.queries:
        if query.id == query_id:
            return _with_query_at(scene, query, _at_spot(scene, spot, query.at))
    return scene


def copy_query(scene: KnnScene) -> KnnScene:
    at = scene.query.at if scene.query else tables.middle_of(scene.points)
    return put_query(scene, at, new=True)


def type_query(scene: KnnScene, text: str, new: bool = False) -> KnnScene:
    return put_query(scene, parse_values(scene, text, scene.points.features), new)


def type_query_value(scene: KnnScene, feature: str, text: str) -> KnnScene:
    at = dict(zip(scene.points.features, scene.through, strict=True))
    if feature not in at:  # its column has just been left out
        return scene
    return put_query(scene, list((at | {feature: _parsed(scene, feature, text)}).values()), False)


def typed_values(scene: KnnScene) -> list[str]:
    """The selected query's values as they would be typed, with the table's decimal mark."""
    write = scene.data.schema.cell_text
    return [v if isinstance(v, str) else write(v) for v in (scene.query.at if scene.query else ())]


def query_text(scene: KnnScene) -> str:
    return (", " if scene.data.schema.decimal == "." else "; ").join(typed_values(scene))


def put_query(scene: KnnScene, at: Values, new: bool) -> KnnScene:
    """Put the selected query there, or a new one, and keep it in view unless it is far away."""
    query = None if new else scene.query
    scene = _with_query_at(scene, query, at) if query else _with_new_query(scene, at)
    (spot,) = scene.on_plane(scene.anchor[None])
    if scene.is_curve:
        spot[1] = scene.view.centre[1]
    return scene if scene.view.shows(spot) else scene.fitted_to_view()


def erase_query(scene: KnnScene, query_id: int) -> KnnScene:
    return scene.but(queries=[query for query in scene.queries if query.id != query_id])


def put_on_axis(scene: KnnScene, place: int, feature: int) -> KnnScene:
    axes = list(scene.axes[::-1] if feature == scene.axes[1 - place] else scene.axes)
    axes[place] = feature
    return with_natural_view(scene.but(axes=axes, picture="axes"))


def parse_values(scene: KnnScene, text: str, names: Sequence[str]) -> list[float | str]:
    """`0.7, 0.7`, `(0.7 0.7)` and `0,7; 0,7` are the same point. Each is read as its cells are."""
    inner, codes = text.strip().strip("()[]").strip(), scene.points.codes
    # The comma of 52,000 parts nothing, since no number is written 000.
    separators = [r"\s*;\s*", r",\s+", r",?\s+", r"\s*,(?!0\d\d\b)\s*"]
    readings = [re.split(separator, inner) for separator in separators]
    if codes:  # a category may hold spaces, and in quotes, commas
        as_csv = next(csv.reader([" ".join(text.splitlines())[:100_000]], skipinitialspace=True))
        readings.insert(1, as_csv if text.strip() == inner or '"' in text else readings[3])
    for parts in [[text.strip()]] if len(names) == 1 and codes else readings:
        if len(parts) == len(names) and all(part.strip(",") for part in parts):
            return [_parsed(scene, name, part) for name, part in zip(names, parts, strict=True)]
    example = [next(iter(codes[name]), MISSING) if name in codes else "0.7" for name in names]
    raise InputError(
        f"Type one {'value' if codes else 'number'} for each of {', '.join(names)}, such as "
        f"{', '.join([*example[:4], *['…'] * (len(names) > 4)])}."
    )


def _parsed(scene: KnnScene, feature: str, text: str) -> float | str:
    """A category is spelt as in the table. One that the table lacks stays as it is typed."""
    known, text = scene.points.codes.get(feature), text.strip()
    if known is None:
        return scene.data.schema.parse_number(feature, text)
    alike = (value for value in known if value.casefold() == text.casefold())
    return text if text in known else next(alike, text or MISSING)


def _at_spot(scene: KnnScene, spot: Spot, through: Values) -> Values:
    """The features that are not drawn keep their values, even a category that no point has."""
    placed = _placed(scene, [spot])
    there = scene.points.decode(scene.in_space(placed, scene.points.encode(through))[0])
    return [there[n] if n in scene.drawn else value for n, value in enumerate(through)]


def _placed(scene: KnnScene, spots: Sequence[Spot]) -> np.ndarray:
    if scene.has_numeric_axes:
        return scene.view.rounded(np.array(spots, float), scene.snap)
    # A grid ignores the scene's view, and its last band has no category.
    placed = (
        scene.but(equal_axes=False).fitted_to_view().view.rounded(np.array(spots, float), False)
    )
    for place, axis in enumerate(scene.drawn):
        if axis not in scene.numeric:
            placed[placed[:, place] >= MOST_BANDS - 0.5, place] = np.nan
    return placed


def _with_new_query(scene: KnnScene, at: Values) -> KnnScene:
    if len(scene.queries) >= MOST_QUERIES:
        raise InputError(f"The plane holds at most {MOST_QUERIES} queries. Erase one first.")
    new_id = max((query.id for query in scene.queries), default=0) + 1
    query = Query.checked({"id": new_id, "at": at})
    return scene.but(queries=(*scene.queries, query), selected=new_id)


def _with_query_at(scene: KnnScene, moved: Query, at: Values) -> KnnScene:
    queries = [query.but(at=at) if query is moved else query for query in scene.queries]
    return scene.but(queries=queries, selected=moved.id)
