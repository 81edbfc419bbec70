"""A model's answers on rows that it has not seen, beside the right ones and a blind guess."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from mlcore.evaluation import (
    ConfusionMatrix,
    Errors,
    commonest_class,
    confusion_matrix,
    cross_validate,
    regression_errors,
    stratified_folds,
)
from playground.evaluation.held_out import Examples, HeldOut, strata
from playground.evaluation.scene import EvaluatedScene


@dataclass(frozen=True, eq=False)
class Scores:
    """The arrays have an entry for each row that was tested."""

    row_numbers: np.ndarray
    actual: np.ndarray
    predicted: np.ndarray
    guessed: np.ndarray  # the commonest class, or the mean, of the rows that were trained on
    classes: Sequence[Any] | None  # in the lab's order; None for regression
    folds: np.ndarray | None = None

    @cached_property
    def matrix(self) -> ConfusionMatrix:
        return confusion_matrix(self.actual, self.predicted, self.classes)

    @cached_property
    def errors(self) -> Errors:
        return regression_errors(self.actual, self.predicted)

    @property
    def regression(self) -> bool:
        return self.classes is None

    @property
    def baseline(self) -> Self:
        return replace(self, predicted=self.guessed)

    def of(self, rows: np.ndarray) -> Self:
        arrays = {n: a[rows] for n, a in vars(self).items() if isinstance(a, np.ndarray)}
        return replace(self, **arrays)


def score_held_out(
    examples: Examples, held: HeldOut, predicted: np.ndarray, classes: Iterable[Any]
) -> Scores:
    guessed = _guesses(examples.y.iloc[held.training], len(predicted))
    actual = held.y.to_numpy(object)
    return Scores(held.row_numbers, actual, predicted, guessed, _of_kind(examples, classes))


def score_folds(
    scene: EvaluatedScene,
    examples: Examples,
    predict: Callable[[np.ndarray, pd.DataFrame], np.ndarray],
    classes: Iterable[Any],
) -> Scores:
    """`predict(training, rows)` learns from the examples at some positions, and answers rows."""
    X, y = examples.X, examples.y
    folds = stratified_folds(strata(y), min(scene.folds, max(len(y), 2)), scene.test_seed)
    guessed = cross_validate(lambda train, test: _guesses(y.iloc[train], len(test)), y, folds)
    result = cross_validate(lambda train, test: predict(train, X.iloc[test]), y, folds)
    answers = result.actual, result.predictions, guessed.predictions
    return Scores(examples.row_numbers, *answers, _of_kind(examples, classes), folds)


def _guesses(y: pd.Series, n_rows: int) -> np.ndarray:
    guess = y.mean() if y.dtype.kind == "f" else commonest_class(y)
    return np.array([guess], object).repeat(n_rows)


def _of_kind(examples: Examples, classes: Iterable[Any]) -> list[Any] | None:
    return None if examples.regression else list(classes)
