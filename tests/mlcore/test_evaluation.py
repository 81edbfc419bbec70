import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from mlcore import InputError
from mlcore.data.generators import generate
from mlcore.evaluation import (
    commonest_class,
    confusion_matrix,
    cross_validate,
    regression_errors,
    stratified_folds,
    stratified_split,
)

labels = st.lists(st.sampled_from("abc"), min_size=5, max_size=60)
seeds = st.integers(0, 99)


@given(labels, st.floats(0, 1), seeds)
def test_a_split_takes_its_share_of_each_class_but_never_all(y, share, seed):
    test = stratified_split(y, share, seed)
    for label in set(y):
        held, size = test[np.array(y) == label].sum(), y.count(label)
        assert held < size
        assert abs(held - share * size) <= 0.5 + 1e-9 or held == size - 1 < share * size


@given(labels, st.sampled_from("abcd"), seeds)
def test_a_new_row_moves_at_most_one_other(y, label, seed):
    before, after = stratified_split(y, 0.3, seed), stratified_split([*y, label], 0.3, seed)
    assert (before != after[:-1]).sum() <= 1


@pytest.mark.parametrize(("divide", "amount"), [(stratified_split, 0.5), (stratified_folds, 3)])
def test_the_seed_decides_and_class_names_do_not(divide, amount):
    y = list("ab") * 20
    renamed = pd.Series(list("zy") * 20, dtype="category")
    assert divide(y, amount, 1).tolist() == divide(renamed, amount, 1).tolist()
    assert divide(y, amount, 1).tolist() != divide(y, amount, 2).tolist()


@pytest.mark.parametrize("name", ["moons", "rings"])
def test_the_test_rows_lie_among_the_others_although_the_seeds_are_equal(name):
    X, y = generate(name, 200, 0.3, seed=0)
    test = stratified_split(y, 0.3, seed=0)
    assert KNeighborsClassifier().fit(X[~test], y[~test]).score(X[test], y[test]) > 0.85


@given(labels, st.integers(2, 5), seeds)
def test_folds_are_even_overall_and_in_each_class(y, n_folds, seed):
    folds = stratified_folds(y, n_folds, seed)
    for part in [folds, *(folds[np.array(y) == label] for label in set(y))]:
        assert np.ptp(np.bincount(part, minlength=n_folds)) <= 1


def test_cross_validation_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    y = rng.integers(0, 3, 62)
    X, folds = rng.normal(y[:, None], 1, (62, 2)), stratified_folds(y, 4, 0)
    result = cross_validate(lambda a, b: GaussianNB().fit(X[a], y[a]).predict(X[b]), y, folds)
    predicted = cross_val_predict(GaussianNB(), X, y, cv=PredefinedSplit(folds))
    assert result.predictions.tolist() == predicted.tolist()
    assert result.accuracy == pytest.approx(metrics.accuracy_score(y, predicted))
    scores = cross_val_score(GaussianNB(), X, y, cv=PredefinedSplit(folds))
    assert result.accuracies == pytest.approx(scores)


@given(labels)
def test_the_confusion_matrix_agrees_with_scikit_learn(actual):
    predicted, classes = sorted(actual), list("cab")
    matrix = confusion_matrix(actual, predicted, classes)
    assert (matrix.counts == metrics.confusion_matrix(actual, predicted, labels=classes)).all()
    assert matrix.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    scores = metrics.precision_recall_fscore_support(
        actual, predicted, labels=classes, average=None, zero_division=np.nan
    )
    ours = matrix.precision, matrix.recall, matrix.f1, matrix.n_actual
    assert np.allclose(ours, scores, equal_nan=True)


def test_errors_agree_with_scikit_learn():
    actual, predicted = np.random.default_rng(0).normal(size=(2, 30))
    errors = regression_errors(actual, predicted)
    assert errors.rmse == pytest.approx(metrics.root_mean_squared_error(actual, predicted))
    assert errors.mae == pytest.approx(metrics.mean_absolute_error(actual, predicted))


def test_the_commonest_class_is_the_earliest_of_those_that_tie():
    assert commonest_class(list("czzaa")) == "z"


def test_a_class_seen_only_in_the_test_rows_is_listed_last():
    matrix = confusion_matrix(["new", "a"], ["a", "a"], ["b", "a"])
    assert (matrix.classes.tolist(), matrix.right, matrix.total) == (["b", "a", "new"], 1, 2)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: stratified_split(["a"], 30), "between 0 and 1"),
        (lambda: stratified_split(["a"], 0.3, -1), "seed"),
        (lambda: stratified_split("ab", 0.3), "one list"),
        (lambda: stratified_folds(list("ab"), 1), "folds must be a whole number, 2 or more"),
        (lambda: stratified_folds(list("ab"), 3), "at least 3 rows"),
        (lambda: cross_validate(lambda a, b: b, list("ab"), [0, 0]), "two folds"),
        (lambda: cross_validate(lambda a, b: [], list("ab"), [0, 1]), "0 predictions"),
        (lambda: confusion_matrix([], []), "no test rows"),
        (lambda: confusion_matrix(range(4000), range(4000)), "4,000 classes are too many"),
    ],
)
def test_bad_input_is_named(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()
