"""The answer at every place in the picture: a slice through the selected query."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from mlcore.knn import KNN, decision_regions, nearest_cells, regression_surface, vote_shares
from playground.knn.lab import KnnLab, estimator
from playground.knn.layouts import Layout
from playground.knn.scene import MOST_BANDS

PIXELS = 512
SURFACE_PIXELS = 256  # each needs a mean of its own, while regions are settled a tile at a time
CURVE_PIXELS = 1024
GRID_PIXELS = 200  # along a numeric axis, beside a categorical one
GRID_BUDGET = 50_000_000  # places times points times features


@dataclass(frozen=True, eq=False)
class Shading:
    """Row 0 of each array is at the bottom of the picture."""

    answers: np.ndarray  # places among the scene's classes, or numbers; NaN where there is none
    shares: np.ndarray | None = None  # the winner's share of the vote, if it was asked for
    is_coarse: bool = False


def hidden_features(lab: KnnLab) -> dict[str, float | str]:
    """The features that are not drawn, with their values on this slice."""
    scene = lab.scene
    if len(scene.drawn) == len(scene.points.features):
        return {}
    values = enumerate(zip(scene.points.features, lab.scene.through, strict=True))
    return {name: value for feature, (name, value) in values if feature not in scene.drawn}


def slice_key(lab: KnnLab, layout: Layout) -> tuple[Any, ...]:
    """All that the shading depends on. Dragging a query changes none of it."""
    scene = lab.scene
    return (lab.fitted, layout.view, scene.axes, scene.shading, *hidden_features(lab).values())


def shading_of(lab: KnnLab, layout: Layout) -> Shading | None:
    if lab.fitted is None or layout.kind == "distances" or lab.scene.shading == "none":
        return None
    shade = _plane if layout.kind == "plane" else _grid
    return lab.memory.get("shading", slice_key(lab, layout), lambda: shade(lab, layout))


def voronoi_cells(lab: KnnLab, layout: Layout) -> np.ndarray | None:
    scene = lab.scene
    if not (scene.cells and scene.settings.k == 1 and lab.fitted and layout.kind == "plane"):
        return None
    return _paint(nearest_cells, lab, layout, (PIXELS, PIXELS)).labels


def _plane(lab: KnnLab, layout: Layout) -> Shading:
    scene = lab.scene
    if scene.predicts_numbers:
        size = (CURVE_PIXELS, 1) if scene.is_curve else (SURFACE_PIXELS, SURFACE_PIXELS)
        surface = _paint(regression_surface, lab, layout, size)
        return Shading(surface.values, is_coarse=surface.block > 1)
    paint = vote_shares if scene.shading == "share" else decision_regions
    regions = _paint(paint, lab, layout, (PIXELS, PIXELS))
    classes = _painter(lab, layout).classes_.astype(np.uint8)
    return Shading(
        classes.take(regions.labels), getattr(regions, "shares", None), regions.block > 1
    )


def _paint(paint: Any, lab: KnnLab, layout: Layout, size: tuple[int, int]) -> Any:
    knn, view = _painter(lab, layout), layout.view
    return paint(knn, view[:2], view[2:], size, lab.scene.axes, lab.scene.through, quick=True)


def _grid(lab: KnnLab, layout: Layout) -> Shading:
    """Each cell is classified as a query."""
    scene, knn = lab.scene, _painter(lab, layout)
    points = scene.points
    affordable = GRID_BUDGET // (
        knn.points_.size * int(layout.view.spans.min().clip(1, MOST_BANDS))
    )
    pixels = int(np.clip(affordable, 8, GRID_PIXELS))
    steps = []
    for axis, low, span in zip(scene.axes, layout.view[::2], layout.view.spans, strict=True):
        count = pixels if axis in scene.numeric else round(span)
        steps.append(low + (np.arange(count) + 0.5) * (span / count))
    places = np.array(list(product(*steps[::-1])))[:, ::-1]
    values = scene.in_space(places, scene.anchor)
    has_answer = np.ones(len(places), bool)
    for axis in set(scene.drawn) - set(scene.numeric):
        has_answer &= values[:, axis] < min(len(points.categories[axis] or ()), MOST_BANDS)
    asked, shape = points.frame(values[has_answer]), (len(steps[1]), len(steps[0]))
    answers, shares = np.full((2, len(places)), np.nan)
    answers[has_answer] = knn.predict(asked)
    has_shares = scene.shading == "share" and not scene.predicts_numbers
    if has_shares:
        shares[has_answer] = knn.predict_proba(asked).max(axis=1, initial=0)
    is_coarse = pixels < GRID_PIXELS and any(axis in scene.numeric for axis in scene.drawn)
    return Shading(answers.reshape(shape), shares.reshape(shape) if has_shares else None, is_coarse)


def _painter(lab: KnnLab, layout: Layout) -> KNN:
    """The model, or where only a sample is drawn, the sample's."""
    model = lab.model
    if len(layout.drawn) == len(model.training) + len(model.test):
        return model.knn

    def fit() -> KNN:
        rows = np.intersect1d(layout.drawn, model.training, assume_unique=True)
        return estimator(lab.scene).fit(model.X.iloc[rows], model.y[rows])

    return lab.memory.get("painter", model, fit)
