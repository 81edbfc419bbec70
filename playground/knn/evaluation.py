"""How well the scene's KNN does: at each k, on held-out rows, over folds, and on new rows."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mlcore import InputError
from mlcore.knn import KNN, KNNRegressor, accuracy_by_k, error_by_k
from playground.evaluation.answers import Answers, answer_file
from playground.evaluation.held_out import HeldOut, hold_out
from playground.evaluation.scores import Scores, score_folds, score_held_out
from playground.knn.lab import KnnLab, estimator
from playground.tables.source import Source
from playground.work.host import host_limits

LONGEST_CURVE = 50
LEFT_OUT = "Leave-one-out"


@dataclass(frozen=True, eq=False)
class Curves:
    """One score, for k from 1 up: on the training rows, by leave-one-out, and on any test rows."""

    score: str
    lines: dict[str, np.ndarray]
    is_error: bool  # then less is better

    @property
    def k(self) -> np.ndarray:
        return np.arange(1, len(self.lines[LEFT_OUT]) + 1)

    @property
    def best_ks(self) -> np.ndarray:
        """By leave-one-out. The test rows must not choose k, or their score is no longer fair."""
        scores = self.lines[LEFT_OUT]
        best = scores.min() if self.is_error else scores.max()
        return self.k[np.isclose(scores, best, rtol=1e-9, atol=0)]


def held_out(lab: KnnLab) -> HeldOut:
    scene = lab.scene
    key = lab.examples, scene.test_choice
    return lab.memory.get("held", key, lambda: hold_out(scene, lab.examples, host_limits()))


def test_scores(lab: KnnLab) -> Scores:
    knn, held = lab.model.knn, held_out(lab)
    return lab.memory.get(
        "test scores",
        (knn, held),
        lambda: score_held_out(lab.examples, held, _predict(lab, knn, held.X), lab.scene.classes),
    )


def fold_scores(lab: KnnLab) -> Scores:
    """All the points are dealt into folds, held out or not. Each fold learns its own scaling."""
    scene, model, examples = lab.scene, lab.model, lab.examples
    y = model.y[np.union1d(lab.training, lab.test)]

    def predict(training: np.ndarray, rows: pd.DataFrame) -> np.ndarray:
        return _predict(lab, estimator(scene).fit(examples.X.iloc[training], y[training]), rows)

    key = examples, scene.settings, scene.folds, scene.test_seed
    return lab.memory.get(
        "folds", key, lambda: score_folds(scene, examples, predict, scene.classes)
    )


def answers_to_file(lab: KnnLab, file: Source) -> Answers:
    knn = lab.model.knn
    seen = {f.name: f.categories for f in knn.features_ if f.categories is not None}

    def answer() -> Answers:
        return answer_file(file, lab.examples, lambda X: _predict(lab, knn, X), seen, host_limits())

    return lab.memory.get("file answers", (file, knn), answer)


def curves_by_k(lab: KnnLab) -> Curves:
    """Accuracy, or the scene's choice of error."""
    scene, knn = lab.scene, lab.model.knn
    try:
        held = held_out(lab)
    except InputError:
        held = None  # the Test panel says why
    most = max(min(max(LONGEST_CURVE, scene.settings.k), len(lab.training) - 1), 1)
    key = lab.examples, held, replace(scene.settings, k=1), most
    curves = lab.memory.get("by k", key, lambda: _curves(lab, knn, held, most))
    return curves[scene.error if scene.predicts_numbers else "accuracy"]


def _curves(lab: KnnLab, knn: KNN, held: HeldOut | None, most: int) -> dict[str, Curves]:
    titles = {"training": "Training", "leave_one_out": LEFT_OUT} | (
        {"test": "Test"} if held else {}
    )
    if isinstance(knn, KNNRegressor):
        errors = error_by_k(knn, most, held and (held.X, held.y))
        lines = {title: getattr(errors, line) for line, title in titles.items()}
        return {
            error: Curves(error.upper(), {t: getattr(c, error) for t, c in lines.items()}, True)
            for error in ("rmse", "mae")
        }
    test = held and (held.X, pd.Index(lab.scene.classes).get_indexer(held.y))
    accuracy = accuracy_by_k(knn, most, test)  # type: ignore[arg-type]
    lines = {title: getattr(accuracy, line) for line, title in titles.items()}
    return {"accuracy": Curves("accuracy", lines, False)}


def _predict(lab: KnnLab, knn: KNN, rows: pd.DataFrame) -> np.ndarray:
    """Numbers, or the names of classes."""
    answers = knn.predict(rows)
    return answers if lab.scene.predicts_numbers else np.array(lab.scene.classes, object)[answers]
