"""The KNN scene's table, and how the points, queries and axes follow it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcore import InputError, Table
from mlcore.data import Note
from mlcore.kinds import MISSING
from mlcore.knn import METRICS, Settings
from mlcore.knn.features import read_features
from playground.knn.points import FIRST_CLASSES, MOST_CLASSES, Points
from playground.knn.view import are_far
from playground.tables.edits import with_numbers
from playground.tables.record import TableRecord
lazy from playground.knn.scene import KnnScene, Query

MOST_QUERIES = 20


def in_step(fields: dict[str, Any]) -> dict[str, Any]:
    """A scene's fields, with its points read from its table, or its table written from them."""
    points, data = fields.get("points"), fields.get("data")
    classes = fields.get("classes", FIRST_CLASSES)
    erased = fields.get("erased", ())
    if not _are(classes, str) or not _are(erased, int) or not isinstance(points, Points | None):
        raise InputError("A scene's points are given by data, classes and erased.")
    if len(set(classes)) != len(classes) or not all(classes):
        raise InputError("Give each class a name of its own.")
    if points is None and data is None:
        points = Points.of([], [])
    if points is not None and points.data is None:
        erased = np.setdiff1d(np.arange(points.ids.max(initial=0)), points.ids).tolist()
        points = points.written(classes)
    elif points is None or (data is not None and data is not points.data):
        data = TableRecord.checked(data)
        points = Points.read(data, data.table(), fields.get("classes", ()), erased)
        classes = points.classes
    elif tuple(classes[: len(points.classes)]) != points.classes:
        return in_step(fields | {"points": None, "data": points.data})
    return fields | {"data": points.data, "points": points, "classes": classes, "erased": erased}


def _are(items: Any, kind: type) -> bool:
    return isinstance(items, list | tuple) and all(isinstance(item, kind) for item in items)


def with_table(scene: KnnScene, title: str, data: TableRecord) -> KnnScene:
    """A fresh scene. Rows without a class are there to be classified, so they become queries."""
    table = data.table()
    # In the order of a tree's classes, so that each has the same colour in both labs.
    points = Points.read(data, table, sorted(table.y.unique()[:MOST_CLASSES]))
    complete = points.unlabelled[~np.isnan(points.unlabelled[:, points.numeric]).any(axis=1)]
    asked = [points.decode(row) for row in complete[:MOST_QUERIES]] or [middle_of(points)]
    fresh = scene.checked(
        {
            "title": title[:200],
            "points": points,
            "classes": points.classes,
            "axes": axes_for(points, []),
            "queries": [{"id": n, "at": at} for n, at in enumerate(asked, 1) if len(data)],
            "selected": 1,
            "settings": _settings_that_fit(scene, points),
        }
    )
    return with_natural_view(fresh)


def _settings_that_fit(scene: KnnScene, points: Points) -> Settings:
    """The same k and distance, unless they make no sense for the new points."""
    old, usual = scene.settings, Settings(k=_usual_k(points))
    is_chosen = scene.data.origin is not None or old.k != _usual_k(scene.points)
    k = old.k if is_chosen and old.k < max(len(points), usual.k) else usual.k
    metric = old.metric if _distance_fits(scene, points) else usual.metric
    return replace(old, k=k, metric=metric)


def _usual_k(points: Points) -> int:
    return 5 if len(points) >= 20 else 3


def _distance_fits(scene: KnnScene, points: Points) -> bool:
    distance = METRICS[scene.settings.metric]
    if distance.name == "hamming" and points.numeric and not scene.numeric:
        return False  # it was there for the categories, and measurements nearly all differ
    complete = points.values[~np.isnan(points.values[:, points.numeric]).any(axis=1)]
    if not distance.needs or not len(complete):
        return True
    return all(map(distance.fits, read_features(points.frame(complete))))


def codes_in(note: Note) -> tuple[str, ...]:
    """The columns of whole numbers that this note says were read as categories."""
    return note.offer if note.topic == "numeric" and isinstance(note.offer, tuple) else ()


def with_codes_as_numbers(data: TableRecord, guesses: Sequence[Note]) -> TableRecord:
    """For a tree, a few whole numbers are guessed to be categories. A distance measures them."""
    for note in guesses:
        if codes := [name for name in codes_in(note) if name in data.schema.names]:
            data = with_numbers(data, codes, codes)
    return data


def with_data(scene: KnnScene, data: TableRecord, classes: Sequence[str] | None = None) -> KnnScene:
    """After an edit to the table. Queries and axes are carried over by their columns' names."""
    if data == scene.data and classes is None:
        return scene
    table, former = data.table(), data.former_names(scene.data)
    if classes is None:
        is_same_target = former[table.target] == scene.data.schema.target.name
        classes = _classes_that_stay(scene, table) if is_same_target else ()
    points = Points.read(data, table, classes)
    were = [former[name] for name in points.features]
    drawn = [scene.points.features[axis] for axis in scene.drawn]
    axes = axes_for(points, [were.index(name) for name in drawn if name in were])
    if (points.features, points.numeric) == (scene.points.features, scene.numeric):
        axes = list(scene.axes)
    middle = middle_of(points) if scene.queries else []
    edited = scene.but(
        data=data,
        points=points,
        classes=points.classes,
        erased=(),
        axes=axes,
        queries=[_carried(query, scene.points, points, former, middle) for query in scene.queries],
    )
    if were == list(scene.points.features):
        edited = _with_asked_rows(edited, _asked_rows(scene.points))
    is_same_plane = [were[axis] for axis in edited.drawn] == drawn
    is_same_plane &= (edited.is_curve, edited.has_numeric_axes) == (
        scene.is_curve,
        scene.has_numeric_axes,
    )
    if is_same_plane and _out_of_view(edited) <= _out_of_view(scene):
        return edited
    return with_natural_view(edited)


def _asked_rows(points: Points) -> list[tuple[float | str, ...]]:
    """The first complete rows that have ? for a class. A blank may only be waiting to be typed."""
    assert points.data is not None
    cells, place = points.data.cells, points.data.schema.names.index(points.data.schema.target.name)
    first = zip(points.unlabelled[:MOST_QUERIES], points.unlabelled_rows.tolist(), strict=False)
    return [
        tuple(points.decode(values))
        for values, row in first
        if cells.rows(row, row + 1)[0][place] == MISSING
        and not np.isnan(values[points.numeric]).any()
    ]


def _with_asked_rows(scene: KnnScene, before: list[tuple[float | str, ...]]) -> KnnScene:
    """A row that is given ? becomes a query, which then follows the row."""
    now = _asked_rows(scene.points)
    kept = [query for query in scene.queries if query.at in now or query.at not in before]
    new = [at for at in now if at not in before and all(at != query.at for query in kept)]
    first_id = max((query.id for query in kept), default=0) + 1
    added = [{"id": n, "at": at} for n, at in enumerate(new[: MOST_QUERIES - len(kept)], first_id)]
    return scene.but(queries=[*kept, *added], selected=first_id if added else scene.selected)


def _classes_that_stay(scene: KnnScene, table: Table) -> list[str]:
    """A class goes with its last point, unless it had none and is waiting to be drawn."""
    present = set(table.y.unique())
    if scene.points.targets is not None or (present and present.isdisjoint(scene.classes)):
        return []
    sizes = np.bincount(scene.points.labels, minlength=len(scene.classes))
    spelt = {name.casefold() for name in present}
    empty = (name for name, size in zip(scene.classes, sizes, strict=True) if not size)
    waiting = {name for name in empty if name.casefold() not in spelt}
    return [name for name in scene.classes if name in present or name in waiting]


def with_class_renamed(scene: KnnScene, old: str, new: str) -> KnnScene:
    """A renamed class keeps its colour."""
    if new in scene.classes or new in ("", MISSING):
        classes = [name for name in scene.classes if name != old or name == new]
    else:
        classes = [new if name == old else name for name in scene.classes]
    return with_data(scene, scene.data.with_class_renamed(old, new), classes)


def axes_for(points: Points, kept: list[int]) -> list[int | None]:
    numeric = points.numeric
    wanted = [*(axis for axis in kept if axis in numeric), *numeric, *kept]
    return [*dict.fromkeys([*wanted, *range(len(points.features))]), None][:2]


def _carried(
    query: Query, old: Points, new: Points, former: dict[str, str], middle: list[float | str]
) -> Query:
    assert new.data is not None
    schema = new.data.schema
    had = query.aside | dict(zip(old.features, query.at, strict=True))
    has = {name: had[was] for name, was in former.items() if was in had}

    def value(name: str, otherwise: float | str) -> float | str:
        given = has.pop(name, otherwise)
        if name in new.codes:
            return given if isinstance(given, str) else schema.cell_text(given)
        try:
            return schema.parse_number(name, given) if isinstance(given, str) else given
        except InputError:
            return otherwise

    at = list(map(value, new.features, middle, strict=True))
    return query.but(at=at, aside=has)


def middle_of(points: Points) -> list[float | str]:
    """A place in the thick of the points, with no more digits than their spread calls for."""
    values = points.values if len(points) else np.zeros((1, len(points.features)))
    # One far value must not round the others' digits away.
    values = np.column_stack(
        [np.where(are_far(c[:, None], c[:, None]), np.nan, c) for c in values.T]
    )
    spreads = np.fmax.reduce(values) - np.fmin.reduce(values)
    places = [2 - math.floor(math.log10(spread)) if spread > 0 else 12 for spread in spreads]
    middle = zip(points.decode(points.typical), places, strict=True)
    return [at if isinstance(at, str) else round(at, digits) for at, digits in middle]


def with_natural_view(scene: KnnScene) -> KnnScene:
    """Fit a table's points, on equal axes unless that would flatten them to a line."""
    spans = scene.but(equal_axes=False).fitted_to_view().view.spans
    return scene.but(
        equal_axes=bool(spans.max() <= 3 * spans.min() and not scene.is_curve)
    ).fitted_to_view()


def _out_of_view(scene: KnnScene) -> int:
    stars = scene.on_plane(scene.query_values)
    if scene.is_curve:
        stars[:, 1] = scene.view.centre[1]
    offsets = np.abs(np.vstack([scene.spots, stars]) - scene.view.centre)
    return int((offsets > scene.view.spans / 2).any(axis=1).sum())


# A click changes the cells and the arrays together, which spares reading the table again.


def with_points(scene: KnnScene, values: np.ndarray, label: float) -> KnnScene:
    """`label` is the place of the new points' class, or their target if that is a number."""
    points, data, n = scene.points, scene.data, len(values)
    schema, is_number = data.schema, points.targets is not None
    answer = _cell(data, schema.target.name, label if is_number else scene.classes[int(label)])
    fixed = {schema.target.name: answer} | dict.fromkeys(schema.having("count"), "1")
    values = np.array([points.encode(points.decode(row)) for row in values])  # unseen is missing
    rows = [fixed | _cells_at(data, points, row) for row in values]
    longer = data.with_rows(len(data), [[row.get(n, "") for n in schema.names] for row in rows])
    places = len(data) + np.arange(n)
    added: dict[str, Any] = {
        "labels": [0 if is_number else label] * n,
        "ids": places + len(scene.erased),
        "rows": places,
        "targets": [label] * n,
        "names": [""] * n,
    }
    more = {name: np.append(column, added[name]) for name, column in points.per_point.items()}
    values = np.vstack([points.values, values])
    return _with(scene, points.but(data=longer, values=values, classes=scene.classes, **more))


def with_moved(
    scene: KnnScene, point_id: int, to: np.ndarray, target: float | None = None
) -> KnnScene:
    """Only the cells whose values change are written, so the others stay as they were typed."""
    points, data = scene.points, scene.data
    moved = np.flatnonzero(points.ids == point_id)
    if not len(moved):
        return scene
    row = int(points.rows[moved[0]])
    cells = dict(zip(data.schema.names, data.cells.rows(row, row + 1)[0], strict=True))
    was, now = (_cells_at(data, points, at) for at in (points.values[moved[0]], to))
    cells |= {name: text for name, text in now.items() if text != was[name]}
    values = points.values.copy()
    values[moved] = to
    targets = points.targets
    if targets is not None and target is not None and target != targets[moved[0]]:
        cells[data.schema.target.name] = _cell(data, data.schema.target.name, target)
        targets = np.where(points.ids == point_id, target, targets)
    data = data.with_rows(row, [[*cells.values()]])
    return _with(scene, points.but(data=data, values=values, targets=targets))


def without_points(scene: KnnScene, ids: Sequence[int]) -> KnnScene:
    points = scene.points
    stays = ~np.isin(points.ids, ids)
    if stays.all():
        return scene
    gone = np.unique(points.rows[~stays])
    scene, data = scene.after_deleting(gone), scene.data.without_rows(gone)
    erased = (*scene.erased, *np.unique(points.ids[~stays]).tolist())
    if points.table and (points.table.notes or points.table.strays):  # they name rows by number
        return scene.but(data=data, erased=erased)
    kept = {name: column[stays] for name, column in points.per_point.items()}
    kept["rows"] -= np.searchsorted(gone, kept["rows"])
    unlabelled_rows = points.unlabelled_rows - np.searchsorted(gone, points.unlabelled_rows)
    fewer = points.but(
        data=data, values=points.values[stays], unlabelled_rows=unlabelled_rows, **kept
    )
    return _with(scene, fewer, erased=erased)


def without_any_rows(scene: KnnScene) -> KnnScene:
    """The columns in use and the classes stay, to draw on."""
    schema = scene.data.schema
    in_use = tuple(c for c in schema.columns if c.role in ("attribute", "target"))
    return scene.but(data=TableRecord(schema=replace(schema, columns=in_use)), erased=())


def _with(scene: KnnScene, points: Points, **changes: Any) -> KnnScene:
    if points.data == scene.data:
        return scene
    return scene.but(data=points.data, points=points, **changes)


def _cells_at(data: TableRecord, points: Points, values: np.ndarray) -> dict[str, str]:
    at = zip(points.features, points.decode(values), strict=True)
    return {name: _cell(data, name, value) for name, value in at}


def _cell(data: TableRecord, name: str, value: float | str) -> str:
    if isinstance(value, str):
        return value
    return "" if math.isnan(value) else data.schema[name].with_unit(data.schema.cell_text(value))
