"""Between tables and points."""

import math

import numpy as np
import pandas as pd

from mlcore import InputError, Limits, Table
from playground.knn.edits import with_natural_view
from playground.knn.points import Points
from playground.knn.scene import MOST_CLASSES, MOST_QUERIES, KnnScene, Query


def scene_from_table(table: Table, title: str, limits: Limits, seed: int = 0) -> KnnScene:
    """Every numeric column becomes a feature. Too many rows are thinned to a seeded sample."""
    numbers = table.numbers
    if numbers.shape[1] == 0:
        raise InputError(
            "KNN needs at least one column of numbers besides the class, and this table has none. "
            "For a table of categories, use the ID3 page."
        )
    labels, classes = pd.factorize(table.y, sort=False)
    if len(classes) > MOST_CLASSES:
        raise InputError(
            f"The class column, {table.target}, has {len(classes):,} different values, and the "
            f"plane takes {MOST_CLASSES}. Choose a column of categories as the class."
        )
    rows, remarks = np.arange(len(labels)), []
    if len(rows) > limits.points:
        remarks.append(
            f"This is a random sample of {limits.points:,} of the {len(rows):,} rows (seed {seed})."
        )
        rows = np.sort(np.random.default_rng(seed).choice(rows, limits.points, replace=False))
    if text := [name for name in table.X if name not in numbers]:
        remarks.append(f"Left out because they hold text: {', '.join(text)[:1000]}.")
    features = tuple(numbers.columns)
    scene = KnnScene.checked(
        {
            "title": title[:200],
            "about": " ".join(remarks),
            "points": Points.of(numbers.to_numpy(float)[rows], labels[rows], features),
            "classes": list(classes),
            "used": range(len(features)),
            "axes": (0, 1 if len(features) > 1 else None),
            "k": 5 if len(rows) >= 20 else 3,
        }
    )
    # Rows without a class are there to be classified.
    asked = table.numbers_of(table.unlabelled).dropna().head(MOST_QUERIES).to_numpy().tolist()
    asked = asked or [_round_medians(scene)]
    queries = [Query.checked({"id": n, "at": at}) for n, at in enumerate(asked, 1)]
    return with_natural_view(scene.but(queries=queries, selected=1))


def _round_medians(scene: KnnScene) -> list[float]:
    """A place in the thick of the points, with no more digits than their spread calls for."""
    spreads = np.fmax.reduce(scene.points.values) - np.fmin.reduce(scene.points.values)
    places = [2 - math.floor(math.log10(spread)) if spread > 0 else 12 for spread in spreads]
    return list(map(round, scene.anchor.tolist(), places))


def points_frame(scene: KnnScene) -> pd.DataFrame:
    """The points as a table, with the class last."""
    frame = pd.DataFrame(scene.points.values.copy(), columns=list(scene.points.features))
    names = np.array(scene.classes, object)[scene.points.labels]
    frame.insert(frame.shape[1], "class", pd.Series(names, dtype=str), allow_duplicates=True)
    return frame


def with_points_from(scene: KnnScene, frame: pd.DataFrame, limits: Limits) -> KnnScene:
    """Take an edited `points_frame`. A row waits for its class; a new name is a new class."""
    names = frame.iloc[:, -1].fillna("").astype(str).str.strip()
    if (names != "").sum() < len(scene.points) <= len(frame):
        raise InputError("A point needs a class. To erase it, tick its row and press Delete.")
    frame, names = frame[names != ""], names[names != ""]
    if len(frame) > limits.points:
        raise InputError(f"The plane holds at most {limits.points:,} points.")
    # An empty plane's A and B give way to the user's own names.
    afresh = len(scene.points) == 0 and len(names) > 0 and not names.isin(scene.classes).any()
    classes = [] if afresh else list(scene.classes)
    numbers = {name: number for number, name in enumerate(classes)}
    for name in names.unique():
        if name not in numbers:
            alike = [n for n, known in enumerate(classes) if known.casefold() == name.casefold()]
            numbers[name] = alike[0] if alike else len(classes)
            classes += [] if alike else [name]
    values = frame.iloc[:, :-1].to_numpy(float, na_value=np.nan)
    points = Points.of(values, names.map(numbers).to_numpy(int), scene.points.features)
    edited = scene.but(points=points, classes=classes)
    return edited.fitted_to_view() if _out_of_view(edited) > _out_of_view(scene) else edited


def _out_of_view(scene: KnnScene) -> int:
    offsets = np.abs(scene.on_plane(scene.points.values) - scene.view.centre)
    return int((offsets > scene.view.spans / 2).any(axis=1).sum())
