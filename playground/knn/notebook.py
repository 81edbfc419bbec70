"""A fitted KNN model in a notebook: its regions, with the working."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlcore import InputError, KNNClassifier
from mlcore.knn import KNN
from playground.document.notebook import Shown
from playground.knn import edits, exports
from playground.knn.lab import KnnLab
from playground.knn.points import Points
from playground.knn.scene import KnnScene
from playground.knn.tables import axes_for, middle_of, with_natural_view


def show(model: KNN, query: Any = None, axes: Sequence[str | int] = ()) -> Shown:
    """`query` is one row, as `explain` takes it. `axes` are the columns to draw."""
    scene = _scene(model, axes)
    at = middle_of(scene.points) if query is None else model.explain(query).query.tolist()
    lab = KnnLab(with_natural_view(edits.put_query(scene, at, new=True)))
    return Shown([*exports.picture_notes(lab), *exports.working(lab)], [exports.picture(lab)])


def _scene(model: KNN, axes: Sequence[str | int]) -> KnnScene:
    names, targets = [feature.name for feature in model.features_], model.voting.targets
    codes = {f.name: f.categories for f in model.features_ if f.categories is not None}
    if isinstance(model, KNNClassifier):
        classes = list(map(str, model.classes_))
        points = Points.of(model.points_, targets, names, codes=codes)
    else:
        classes, labels = ["target"], np.zeros(len(targets))
        points = Points.of(model.points_, labels, names, codes=codes, targets=targets)
    for axis in axes:
        if axis not in names and axis not in range(len(names)):
            raise InputError(f"The model has no column {axis}.")
    chosen = [names.index(axis) if isinstance(axis, str) else axis for axis in axes]
    return KnnScene.checked(
        {
            "title": repr(model)[:200],
            "points": points,
            "classes": classes,
            "axes": chosen if len(chosen) == 2 else axes_for(points, chosen),
            "settings": model.settings,
            "picture": "axes" if axes else None,
        }
    )
