"""A scene's classifier or regressor, and what is worked out from it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mlcore import InputError, KNNClassifier, KNNRegressor
from mlcore.knn import KNN, Ranking, leave_one_out
from playground.evaluation.held_out import Examples, held_rows
from playground.knn.scene import KnnScene, Query
from playground.work.memory import Memory


@dataclass(frozen=True, eq=False)
class Fitted:
    """`X` and `y` hold all the scene's points. `knn` numbers only those in `training`."""

    knn: KNN
    X: pd.DataFrame
    y: np.ndarray  # places among the scene's classes, or numbers
    training: np.ndarray
    test: np.ndarray

    @cached_property
    def missed_when_left_out(self) -> np.ndarray:
        if len(self.training) < 2:
            return self.training[:0]
        return self.training[leave_one_out(self.knn) != self.y[self.training]]


@dataclass(frozen=True)
class Answer:
    query: Query
    working: Any  # an Explanation, or a MeanExplanation where the target is a number
    rows: np.ndarray  # the neighbours, as places among the scene's points


def estimator(scene: KnnScene) -> KNN:
    return (KNNRegressor if scene.predicts_numbers else KNNClassifier)(**vars(scene.settings))


def complete_rows(scene: KnnScene) -> np.ndarray:
    """The points that miss no number. A missing category only differs from every other."""
    return np.flatnonzero(~np.isnan(scene.points.values[:, scene.numeric]).any(axis=1))


def _examples(scene: KnnScene) -> Examples:
    points, rows = scene.points, complete_rows(scene)
    y = scene.outcomes[rows]
    y = y if scene.predicts_numbers else pd.Categorical.from_codes(y, pd.Index(scene.classes))
    X, named = points.frame(points.values[rows]), pd.Series(y, name=scene.data.schema.target.name)
    numbers, table = points.rows[rows] + 1, scene.data.table
    return Examples(X, named, numbers, len(scene.data), table, needs_numbers=True)


class KnnLab:
    """Results for one scene. Each is computed when asked for, and again only if it would differ."""

    def __init__(self, scene: KnnScene, memory: Memory | None = None) -> None:
        self.scene = scene
        self.memory = memory or Memory()
        rows = (scene.points, scene.test_choice)
        self.training, self.test = self.memory.get("split", rows, self._split)
        outcome = self.memory.get("fitted", (rows, scene.settings), self._fit)
        self.fitted = outcome if isinstance(outcome, Fitted) else None
        self.refusal = outcome if isinstance(outcome, str) else ""  # why nothing is fitted

    @property
    def examples(self) -> Examples:
        """The complete points, for testing."""
        return self.memory.get("examples", self.scene.points, lambda: _examples(self.scene))

    def _split(self) -> tuple[np.ndarray, np.ndarray]:
        """If the choice of test rows is faulty, none is held out, and the Test panel says why."""
        scene, rows = self.scene, complete_rows(self.scene)
        held = np.zeros(len(rows), bool)
        if scene.holds_out_own_rows and len(rows):
            with suppress(InputError):
                held = held_rows(scene, self.examples)
        return rows[~held], rows[held]

    def _fit(self) -> Fitted | str:
        scene, points, training = self.scene, self.scene.points, self.training
        if not len(points):
            return "There are no points yet. Click on the plane to add some, or load a sample."
        if not len(training):
            return "No row has a number in every column. Leave some columns out."
        X = self.memory.get("frame", points, points.frame)
        y = points.labels if points.targets is None else points.targets
        try:
            knn = estimator(scene).fit(
                X if len(training) == len(X) else X.iloc[training], y[training]
            )
        except InputError as error:
            return str(error)
        return Fitted(knn, X, y, training, self.test)

    @property
    def model(self) -> Fitted:
        if self.fitted is None:
            raise InputError(self.refusal)
        return self.fitted

    @cached_property
    def answers(self) -> list[Answer]:
        return [self._answer(query) for query in self.scene.queries] if self.fitted else []

    @property
    def answer(self) -> Answer | None:
        return next((a for a in self.answers if a.query is self.scene.query), None)

    def _answer(self, query: Query) -> Answer:
        key = (self.fitted, query.at)
        working = self.memory.within("answers").get(
            str(self.scene.queries.index(query)), key, lambda: self.model.knn.explain(query.at)
        )
        return Answer(query, working, self.training[working.neighbours])

    def nearest(self, answer: Answer, count: int) -> tuple[np.ndarray, Ranking]:
        """The points nearest to a query, voters or not, and their distances."""
        ranking = self.model.knn.ranking(answer.query.at, count)
        return self.training[ranking.rows], ranking
