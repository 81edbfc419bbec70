"""Does it generalise? Splits, folds and scores for any model."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from mlcore import progress
from mlcore.checks import whole_number
from mlcore.errors import InputError
from mlcore.estimator import as_target, as_values
from mlcore.limits import Limits
from mlcore.randomness import random_keys


@dataclass(frozen=True, eq=False)
class CrossValidation:
    actual: np.ndarray
    predictions: np.ndarray  # each row's, from the model that did not see it
    folds: np.ndarray

    @property
    def accuracy(self) -> float:
        """Over all rows, so a larger fold counts for more."""
        return float(np.mean(self.predictions == self.actual))

    @property
    def accuracies(self) -> np.ndarray:
        return np.array([np.mean(actual == predicted) for actual, predicted in self.by_fold()])

    def by_fold(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """The right answers and the predictions of each fold."""
        masks = (self.folds == fold for fold in np.unique(self.folds))
        return [(self.actual[mask], self.predictions[mask]) for mask in masks]


@dataclass(frozen=True, eq=False)
class ConfusionMatrix:
    """Precision, recall and F1 have an entry for each class, which is NaN if it is 0 / 0."""

    classes: np.ndarray
    counts: np.ndarray  # [actual, predicted]

    @property
    def right(self) -> int:
        return int(self.hits.sum())

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def accuracy(self) -> float:
        return self.right / self.total

    @property
    def hits(self) -> np.ndarray:
        """The true positives."""
        return self.counts.diagonal()

    @property
    def n_predicted(self) -> np.ndarray:
        return self.counts.sum(axis=0)

    @property
    def n_actual(self) -> np.ndarray:
        return self.counts.sum(axis=1)

    @property
    def precision(self) -> np.ndarray:
        return _ratio(self.hits, self.n_predicted)

    @property
    def recall(self) -> np.ndarray:
        return _ratio(self.hits, self.n_actual)

    @property
    def f1(self) -> np.ndarray:
        """The harmonic mean of precision and recall, in the form that needs neither to exist."""
        return _ratio(2 * self.hits, self.n_predicted + self.n_actual)


@dataclass(frozen=True, eq=False)
class Errors:
    """How far predicted numbers are from the right ones."""

    errors: np.ndarray  # predicted minus actual

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.square(self.errors).mean()))

    @property
    def mae(self) -> float:
        return float(np.abs(self.errors).mean())


def stratified_split(y: Any, share: float, seed: int = 0) -> np.ndarray:
    """A mask of test rows: `share` of each class, but never all of a class."""
    if not isinstance(share, Real) or not 0 <= share <= 1:
        raise InputError(f"The test share must be between 0 and 1, not {share!r}.")
    order, class_sizes = _shuffle_within_classes(y, seed)
    wanted = np.minimum(np.floor(class_sizes * share + 0.5), class_sizes - 1)
    ends = np.cumsum(class_sizes) - class_sizes + wanted
    test = np.empty(len(order), bool)
    test[order] = np.arange(len(order)) < np.repeat(ends, class_sizes)
    return test


def stratified_folds(y: Any, n_folds: int, seed: int = 0) -> np.ndarray:
    """Each row's fold, from 0. Every class is dealt round the folds like a pack of cards."""
    order, _ = _shuffle_within_classes(y, seed)
    if whole_number(n_folds, "The number of folds", least=2) > len(order):
        raise InputError(
            f"{n_folds} folds need at least {n_folds} rows, and the table has {len(order)}. "
            "Use fewer folds or add rows."
        )
    folds = np.empty(len(order), int)
    folds[order] = np.arange(len(order)) % n_folds
    return folds


def cross_validate(
    predict_fold: Callable[[np.ndarray, np.ndarray], Any], y: Any, folds: Any
) -> CrossValidation:
    """Hold out each fold in turn. `predict_fold(train_rows, test_rows)` answers the test rows."""
    actual, folds = _labels(y), np.asarray(folds)
    if folds.shape != actual.shape or len(np.unique(folds)) < 2:
        raise InputError("Give every row a fold number, and use at least two folds.")
    predictions = np.empty(len(actual), object)
    for fold in progress.track(np.unique(folds).tolist()):
        test = np.flatnonzero(folds == fold)
        predicted = _labels(predict_fold(np.flatnonzero(folds != fold), test))
        _check_paired(actual[test], predicted)
        predictions[test] = predicted
    return CrossValidation(actual, predictions, folds)


def confusion_matrix(actual: Any, predicted: Any, classes: Any = ()) -> ConfusionMatrix:
    """Count each (actual, predicted) pair. Labels that `classes` lacks are listed after it."""
    actual, predicted, classes = _labels(actual), _labels(predicted), _labels(classes)
    _check_paired(actual, predicted)
    codes, names = _number(np.concatenate([classes, actual, predicted]))
    n = len(names)
    if n * n > Limits.cells:
        raise InputError(
            f"{n:,} classes are too many for a confusion matrix. Choose a column with fewer."
        )
    rows, columns = codes[len(classes) :].reshape(2, -1)
    counts = np.bincount(rows * n + columns, minlength=n * n).reshape(n, n)
    return ConfusionMatrix(names, counts)


def regression_errors(actual: Any, predicted: Any) -> Errors:
    actual, predicted = as_values(actual), as_values(predicted)
    _check_paired(actual, predicted)
    return Errors(predicted - actual)


def commonest_class(y: Any) -> Any:
    """The best guess without looking at a row. Of tied classes, the one that comes first."""
    codes, names = _number(_labels(y))
    return names[np.bincount(codes).argmax()]


def _shuffle_within_classes(y: Any, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Row positions, class by class and at random within each, and the size of each class."""
    codes, _ = _number(_labels(y))
    return np.lexsort((random_keys("test rows", len(codes), seed), codes)), np.bincount(codes)


def _labels(labels: Any) -> np.ndarray:
    return as_target(labels).to_numpy(object)


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.where(whole > 0, whole, np.nan)


def _number(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return pd.factorize(labels, use_na_sentinel=False)


def _check_paired(actual: np.ndarray, predicted: np.ndarray) -> None:
    if len(actual) != len(predicted):
        raise InputError(
            f"There are {len(actual):,} rows but {len(predicted):,} predictions. "
            "Give one prediction for each row."
        )
    if not len(actual):
        raise InputError("There are no test rows to score. Hold out at least one row.")
