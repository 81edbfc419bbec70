"""The plane's points under KNN and under a tree of thresholds, turned and stretched."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from mlcore import InputError
from mlcore.evaluation import CrossValidation, cross_validate, stratified_folds
from mlcore.id3 import METHODS, DecisionTree, LeafBox, Node, leaf_boxes, learner
from playground.compare.scene import CompareScene
from playground.compare.turning import Turning
from playground.knn.lab import KnnLab, estimator
from playground.knn.points import Points
from playground.knn.scene import KnnScene, Query
from playground.work.memory import Memory

FOLDS = 5
NEW_AXES = ("u", "v")


class CompareLab:
    """Both models see only the drawn features, and the same folds."""

    def __init__(self, scene: KnnScene, compare: CompareScene, memory: Memory) -> None:
        if not scene.has_numeric_axes:
            raise InputError(
                "Compare needs numbers on the plane's axes, and this table has categories there. "
                "Choose a sample of points, or other axes on the Nearest neighbours page."
            )
        self.scene, self.compare, self.memory = scene, compare, memory
        self.turning = Turning.of(scene, compare)
        self.titles = [scene.points.titles[axis] for axis in scene.drawn]
        self.knn = KnnLab(self._turned_scene(), memory.within("knn"))
        self.names = list(self.knn.scene.points.features)
        self.method = METHODS["cart" if scene.predicts_numbers else compare.method]
        preset = self.method.settings
        criterion = "variance" if scene.predicts_numbers else preset.criterion
        self.settings = replace(
            preset, criterion=criterion, max_depth=compare.max_depth, numeric=self.names
        )

    def _turned_scene(self) -> KnnScene:
        scene, n_axes = self.scene, len(self.titles)
        key = (scene.points, scene.classes, scene.axes, self.turning)
        stars = self.turning.forward(scene.on_plane(scene.query_values))[:, :n_axes].tolist()
        return KnnScene(
            points=self.memory.get("turned points", key, self._turned_points),
            classes=scene.classes,
            axes=(0, 1 if n_axes == 2 else None),
            queries=tuple(
                Query(id=q.id, at=at) for q, at in zip(scene.queries, stars, strict=True)
            ),
            selected=scene.selected,
            settings=scene.settings,
            view=self.turning.turned_view,
        )

    def _turned_points(self) -> Points:
        scene, points, changes = self.scene, self.scene.points, self.turning.changes
        if scene.drawn == list(range(len(points.features))) and not any(changes):
            return points
        # A turned axis is another feature. Under the old name, the tree's tests would be false.
        primes = "′" * any(name in self.titles for name in NEW_AXES)
        names = [NEW_AXES[n] + primes if changes[n] else old for n, old in enumerate(self.titles)]
        values = self.turning.forward(scene.on_plane(points.values))[:, : len(names)]
        return points.but(values=values, features=names, codes={}).written(scene.classes)

    def _grow(self, rows: np.ndarray) -> DecisionTree:
        model = self.knn.model
        return learner(self.settings).fit(model.X.iloc[rows], model.y[rows])

    @property
    def tree(self) -> DecisionTree:
        key = (self.knn.scene.points, self.settings)
        return self.memory.get("tree", key, lambda: self._grow(self.knn.training))

    @cached_property
    def decisions(self) -> list[Node]:
        """In the order in which they cut the plane."""
        return self.memory.get(
            "decisions", self.tree, lambda: [n for n in self.tree.nodes(False) if not n.is_leaf]
        )

    @property
    def step(self) -> int | None:
        """The last node that is decided, or None once every cut is made."""
        cuts = self.compare.cuts
        if cuts is None or cuts >= len(self.decisions):
            return None
        return self.decisions[cuts].index - 1

    @property
    def last_cut(self) -> Node | None:
        cuts = self.compare.cuts or 0
        return self.decisions[cuts - 1] if 0 < cuts <= len(self.decisions) else None

    def boxes(self, step: int | None) -> Sequence[LeafBox]:
        view, (across, up, *_) = self.knn.scene.view, [*self.names, ""]
        return leaf_boxes(self.tree, across, up, view[:2], view[2:], step)

    def scores(self) -> tuple[CrossValidation, CrossValidation] | None:
        """KNN's and the tree's, or None with too few points to deal into folds."""
        model, rows = self.knn.model, self.knn.training
        if len(rows) < FOLDS:
            return None
        y = model.y[rows]
        folds = stratified_folds(self.knn.scene.points.labels[rows], FOLDS)

        def by_knn(train: np.ndarray, test: np.ndarray) -> np.ndarray:
            values = self.knn.scene.points.values[rows]
            return estimator(self.knn.scene).fit(values[train], y[train]).predict(values[test])

        def by_tree(train: np.ndarray, test: np.ndarray) -> np.ndarray:
            return self._grow(rows[train]).predict(model.X.iloc[rows[test]])

        return (
            self.memory.get("knn score", model, lambda: cross_validate(by_knn, y, folds)),
            self.memory.get("tree score", self.tree, lambda: cross_validate(by_tree, y, folds)),
        )
