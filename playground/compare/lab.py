"""The plane's points under KNN and under a threshold tree, turned and stretched."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from mlcore import ID3Classifier, InputError
from mlcore.evaluation import CrossValidation, cross_validate, stratified_folds
from mlcore.id3 import LeafBox, leaf_boxes
from playground.knn.lab import KnnLab, complete_rows, estimator
from playground.knn.points import Points
from playground.knn.scene import KnnScene, Query
from playground.knn.view import view_around
from playground.work.memory import Memory
from playground.work.scene import CompareScene

FOLDS = 5


def _possible(scene: KnnScene, compare: CompareScene) -> CompareScene:
    return compare if len(scene.drawn) == 2 else compare.but(rotation=0)


def _matrix(scene: KnnScene, compare: CompareScene) -> np.ndarray:
    """Rotate as the eye sees it, whatever the axes' units, and then stretch along x."""
    angle = np.radians(compare.rotation)
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    spans = scene.view.spans
    return np.diag(spans * [compare.stretch, 1]) @ rotation @ np.diag(1 / spans)


def transformed(scene: KnnScene, compare: CompareScene, spots: np.ndarray) -> np.ndarray:
    if not compare.rotation and compare.stretch == 1:
        return spots
    return (spots - scene.view.centre) @ _matrix(scene, compare).T + scene.view.centre


def original(scene: KnnScene, compare: CompareScene, spot: list[float]) -> list[float]:
    """Where a place on the compared planes is among the scene's own points."""
    centre = scene.view.centre
    return (
        np.linalg.solve(_matrix(scene, _possible(scene, compare)), spot - centre) + centre
    ).tolist()


class CompareLab:
    """Both classifiers see only the two drawn features, and the same folds."""

    def __init__(self, scene: KnnScene, compare: CompareScene, memory: Memory) -> None:
        if scene.predicts_numbers or not scene.has_numeric_axes:
            raise InputError(
                "Compare draws classes on a plane of numbers, and this table does not have both. "
                "Choose a sample of points, or other columns on the Nearest neighbours page."
            )
        self.compare, self.memory = _possible(scene, compare), memory
        self.names = [
            *(scene.points.features[axis] for axis in scene.drawn),
            "(no second feature)",
        ][:2]
        key = (scene.points, scene.axes, scene.view, compare.rotation, compare.stretch)
        points = memory.get("moved points", key, lambda: self._moved(scene))
        self.knn = KnnLab(self._flat(scene, points), memory.within("compare"))
        self.rows = complete_rows(self.knn.scene)
        self.values, self.labels = points.values[self.rows], points.labels[self.rows]

    def _moved(self, scene: KnnScene) -> Points:
        values = transformed(scene, self.compare, scene.on_plane(scene.points.values))
        return scene.points.but(values=values, features=self.names, codes={})

    def _flat(self, scene: KnnScene, points: Points) -> KnnScene:
        view, angle = scene.view, np.radians(self.compare.rotation)
        # Zoom out far enough for the corners, and on both axes, so that a stretch can be seen.
        reach = self.compare.stretch * (np.cos(angle) + np.sin(angle))
        places = [scene.on_plane(scene.points.encode(query.at)[None]) for query in scene.queries]
        queries = [
            Query(id=query.id, at=transformed(scene, self.compare, place)[0].tolist())
            for query, place in zip(scene.queries, places, strict=True)
        ]
        return scene.but(
            points=points,
            axes=(0, 1),
            queries=queries,
            view=view if reach == 1 else view_around(view.centre, view.spans * reach),
            test_percent=0,
            shading="winner",
            cells=False,
            mark_errors=False,
        )

    @cached_property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.values, columns=self.names)

    def _grow(self, rows: np.ndarray | None = None) -> ID3Classifier:
        learner = ID3Classifier(max_depth=self.compare.max_depth, numeric=self.names)
        return learner.fit(self.frame, self.labels, rows=rows)

    @property
    def _tree_key(self) -> tuple[object, ...]:
        return (self.knn.scene.points, self.compare.max_depth)

    @property
    def tree(self) -> ID3Classifier:
        return self.memory.get("compared tree", self._tree_key, self._grow)

    def boxes(self) -> Sequence[LeafBox]:
        view = self.knn.scene.view
        return leaf_boxes(self.tree, self.names[0], self.names[1], view[:2], view[2:])

    def scores(self) -> tuple[CrossValidation, CrossValidation] | None:
        """KNN's and the tree's, or None with too few points to deal into folds."""
        if len(self.rows) < FOLDS:
            return None

        def by_knn(train: np.ndarray, test: np.ndarray) -> np.ndarray:
            knn = estimator(self.knn.scene).fit(self.values[train], self.labels[train])
            return knn.predict(self.values[test])

        def by_tree(train: np.ndarray, test: np.ndarray) -> np.ndarray:
            return self._grow(train).predict(self.frame.iloc[test])

        folds = stratified_folds(self.labels, FOLDS)
        return (
            self.memory.get(
                "knn score", self.knn.fitted, lambda: cross_validate(by_knn, self.labels, folds)
            ),
            self.memory.get(
                "tree score", self._tree_key, lambda: cross_validate(by_tree, self.labels, folds)
            ),
        )
