"""Does it generalise? Splits, folds and scores for any classifier."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from mlcore.errors import InputError
from mlcore.limits import Limits
from mlcore.randomness import random_keys


@dataclass(frozen=True, eq=False)
class CrossValidation:
    predictions: np.ndarray  # each row's label, from the model that did not see it
    accuracies: np.ndarray  # one for each fold
    accuracy: float  # over all rows, so a larger fold counts for more


@dataclass(frozen=True, eq=False)
class ConfusionMatrix:
    classes: np.ndarray
    counts: np.ndarray  # [actual, predicted]
    right: int
    total: int
    accuracy: float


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
    if not isinstance(n_folds, Integral) or n_folds < 2:
        raise InputError(f"Cross-validation needs 2 or more folds, not {n_folds!r}.")
    if n_folds > len(order):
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
    """Hold out each fold in turn. `predict_fold(train_rows, test_rows)` labels the test rows."""
    actual, folds = _labels(y), np.asarray(folds)
    if folds.shape != actual.shape or len(np.unique(folds)) < 2:
        raise InputError("Give every row a fold number, and use at least two folds.")
    predictions = np.empty(len(actual), object)
    accuracies = []
    for fold in np.unique(folds):
        test = np.flatnonzero(folds == fold)
        predicted = _labels(predict_fold(np.flatnonzero(folds != fold), test))
        _check_paired(actual[test], predicted)
        predictions[test] = predicted
        accuracies.append(np.mean(predicted == actual[test]))
    return CrossValidation(predictions, np.array(accuracies), float(np.mean(predictions == actual)))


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
    right = int(np.trace(counts))
    return ConfusionMatrix(names, counts, right, len(actual), right / len(actual))


def _shuffle_within_classes(y: Any, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Row positions, class by class and at random within each, and the size of each class."""
    codes, _ = _number(_labels(y))
    return np.lexsort((random_keys("test rows", len(codes), seed), codes)), np.bincount(codes)


def _labels(labels: Any) -> np.ndarray:
    array = np.asarray(labels, dtype=object)
    if array.ndim != 1:
        raise InputError("The classes must be one list, with a label for each row.")
    return array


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
