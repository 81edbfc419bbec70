import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from mlcore import InputError, progress
from mlcore.knn import KNNClassifier, KNNRegressor, accuracy_by_k, error_by_k, leave_one_out


@settings(max_examples=40)
@given(
    seed=st.integers(0, 1000),
    values=st.sampled_from([1, 2, 5, 1000]),
    kind=st.sampled_from([KNNClassifier, KNNRegressor]),
    k=st.integers(1, 5),
    p=st.sampled_from([1, 2, 3, math.inf]),
    weights=st.sampled_from(["uniform", "distance", "gaussian"]),
    ties=st.sampled_from(["all", "first"]),
    metric=st.sampled_from(["minkowski", "hamming", "cosine"]),
    missing=st.booleans(),
)
def test_leaving_out_is_fitting_without_the_row(
    seed, values, kind, k, p, weights, ties, metric, missing
):
    random = np.random.default_rng(seed)
    X, y = pd.DataFrame(random.integers(values, size=(40, 2))), random.integers(3, size=40)
    if missing and metric != "cosine":  # such a row is not at 0 from itself
        X[2] = pd.Categorical(random.choice(["a", "?"], 40))

    def model(rows):
        return kind(k, p, weights, ties=ties, metric=metric).fit(X[rows], y[rows])

    rows = np.arange(40)
    knn = model(rows < 30)
    refitted = [model((rows < 30) & (rows != n)).predict(X[n : n + 1])[0] for n in range(30)]
    assert leave_one_out(knn) == pytest.approx(refitted)
    answers = [(knn.predict(X[:30]), y[:30]), (refitted, y[:30]), (knn.predict(X[30:]), y[30:])]
    curve = (accuracy_by_k if kind is KNNClassifier else error_by_k)(knn, 5, (X[30:], y[30:]))
    for line, pair in zip([curve.training, curve.leave_one_out, curve.test], answers, strict=True):
        if kind is KNNClassifier:
            assert line[k - 1] == metrics.accuracy_score(*pair)
        else:
            assert line.rmse[k - 1] == pytest.approx(metrics.root_mean_squared_error(*pair))
            assert line.mae[k - 1] == pytest.approx(metrics.mean_absolute_error(*pair))


def test_the_work_reports_its_progress():
    X, shares = np.random.default_rng(0).normal(size=(3000, 2)), []
    with progress.listening(shares.append):
        accuracy_by_k(KNNClassifier().fit(X, X[:, 0] > 0), 100, (X[:500], X[:500, 0] > 0))
    assert shares == sorted(shares) and len(set(shares)) > 4 and shares[-1] == pytest.approx(1)


def test_the_curve_is_scikit_learns_on_a_table_scaled_once():
    random = np.random.default_rng(3)
    X = random.normal(size=(500, 3)) * (1, 10, 100)
    y = X[:, 0] + random.normal(size=500) > 0
    curve = accuracy_by_k(KNNClassifier(scale="standard").fit(X, y), 21)
    scaled = StandardScaler().fit_transform(X)
    for k in range(1, 22, 4):
        peer = KNeighborsClassifier(k).fit(scaled, y)
        assert curve.training[k - 1] == peer.score(scaled, y)
        assert curve.leave_one_out[k - 1] == np.mean(peer.predict(None) == y)


def test_the_best_k_is_the_smallest_of_the_best():
    curve = accuracy_by_k(KNNClassifier().fit([[0], [1], [8], [9]], list("AABB")), 25)
    assert (list(curve.k), list(curve.leave_one_out), curve.best_k) == ([1, 2, 3], [1, 1, 0], 1)


def test_a_duplicate_stays_when_its_twin_is_left_out():
    assert list(leave_one_out(KNNClassifier().fit([[5, 5], [5, 5]], ["A", "B"]))) == ["B", "A"]


@pytest.mark.parametrize("work", [accuracy_by_k, leave_one_out])
def test_one_point_cannot_be_left_out(work):
    with pytest.raises(InputError, match="at least two points"):
        work(KNNClassifier().fit([[0]], ["A"]))
