"""A scene's classifier, and what is worked out from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

import mlcore
from mlcore import KNNClassifier
from mlcore.evaluation import ConfusionMatrix, confusion_matrix, stratified_split
from mlcore.knn import (
    AccuracyByK,
    Explanation,
    Ranking,
    ball_outline,
    leave_one_out,
    nearest_cells,
    vote_shares,
)
from playground.knn.scene import KnnScene, Query
from playground.work.memory import Memory

PIXELS = 512
LONGEST_CURVE = 50


@dataclass(frozen=True, eq=False)
class Fitted:
    """`training` and `test` are rows of the scene's points; the classifier counts `training`."""

    knn: KNNClassifier
    values: np.ndarray
    labels: np.ndarray
    training: np.ndarray
    test: np.ndarray

    @cached_property
    def missed_when_left_out(self) -> np.ndarray:
        if len(self.training) < 2:
            return self.training[:0]
        return self.training[leave_one_out(self.knn) != self.labels[self.training]]

    @cached_property
    def test_answers(self) -> np.ndarray:
        return self.knn.predict(self.values[self.test])


@dataclass(frozen=True)
class Answer:
    query: Query
    working: Explanation
    rows: np.ndarray  # the neighbours, as rows of the scene's points


def classifier(scene: KnnScene) -> KNNClassifier:
    return KNNClassifier(**vars(scene.settings))


def complete_rows(scene: KnnScene) -> np.ndarray:
    """The rows that have a number for every feature in use."""
    return np.flatnonzero(~np.isnan(scene.points.values[:, scene.used]).any(axis=1))


class KnnLab:
    """Results for one scene. Each is computed when asked for, and again only if it would differ."""

    def __init__(self, scene: KnnScene, memory: Memory | None = None) -> None:
        self.scene = scene
        self.memory = memory or Memory()
        data = (scene.points, scene.used, scene.test_percent, scene.test_seed)
        self._all_but_k = (*data, replace(scene.settings, k=1))
        self.fitted = self.memory.get("fitted", (data, scene.settings), self._fit)

    def _fit(self) -> Fitted | None:
        scene, rows = self.scene, complete_rows(self.scene)
        if len(rows) == 0:
            return None
        values, labels = scene.points.values[:, scene.used], scene.points.labels
        held = np.zeros(len(rows), bool)
        if scene.test_percent:
            held = stratified_split(labels[rows], scene.test_percent / 100, scene.test_seed)
        knn = classifier(scene).fit(values[rows[~held]], labels[rows[~held]])
        return Fitted(knn, values, labels, rows[~held], rows[held])

    @property
    def model(self) -> Fitted:
        if self.fitted is None:
            raise mlcore.InputError("There are no points yet. Click on the plane to add some.")
        return self.fitted

    @cached_property
    def answers(self) -> list[Answer]:
        return [self._answer(query) for query in self.scene.queries] if self.fitted else []

    @property
    def answer(self) -> Answer | None:
        return next((a for a in self.answers if a.query is self.scene.query), None)

    def _answer(self, query: Query) -> Answer:
        working = self.model.knn.explain(np.array(query.at)[list(self.scene.used)])
        return Answer(query, working, self.model.training[working.neighbours])

    def nearest(self, answer: Answer, count: int) -> tuple[np.ndarray, Ranking]:
        """The points nearest to a query, voters or not, and their distances."""
        ranking = self.model.knn.ranking(answer.working.query, count)
        return self.model.training[ranking.rows], ranking

    @property
    def _axes(self) -> tuple[Any, ...]:
        """The drawn features' places among those in use."""
        used = self.scene.used
        return tuple(None if axis is None else used.index(axis) for axis in self.scene.axes)

    @property
    def hidden_features(self) -> dict[str, float]:
        """The features that are in use but not drawn, with their values on this slice."""
        scene = self.scene
        hidden = [feature for feature in scene.used if feature not in scene.drawn]
        if not hidden:
            return {}
        anchor = scene.anchor
        return {scene.points.features[f]: float(anchor[f]) for f in hidden}

    @property
    def slice_key(self) -> tuple[Any, ...]:
        """All that the regions depend on. Dragging a query changes none of it."""
        return (self.fitted, self.scene.view, self.scene.axes, *self.hidden_features.values())

    def regions(self) -> Any:
        paint = vote_shares if self.scene.shading == "share" else mlcore.decision_regions
        return self._over_the_view(paint)

    def cells(self) -> Any:
        return self._over_the_view(nearest_cells)

    def _over_the_view(self, paint: Any) -> Any:
        view, through = self.scene.view, self.scene.anchor[list(self.scene.used)]
        return paint(self.model.knn, view[:2], view[2:], (PIXELS, PIXELS), self._axes, through)

    @cached_property
    def balls(self) -> list[np.ndarray | None]:
        """One outline for each answer. With one feature there is none to draw."""
        if len(self.scene.drawn) < 2:
            return [None] * len(self.answers)
        return [ball_outline(self.model.knn, a.working, self._axes) for a in self.answers]

    def accuracy_by_k(self) -> AccuracyByK:
        most = min(max(LONGEST_CURVE, self.scene.settings.k), len(self.model.training) - 1)
        return self.memory.get(
            "accuracy",
            (self._all_but_k, most),
            lambda: mlcore.accuracy_by_k(self.model.knn, max(most, 1)),
        )

    def confusion(self) -> ConfusionMatrix:
        names = np.array(self.scene.classes, object)
        actual = self.model.labels[self.model.test]
        present = names[np.unique(self.model.labels)].tolist()
        return confusion_matrix(names[actual], names[self.model.test_answers], present)
