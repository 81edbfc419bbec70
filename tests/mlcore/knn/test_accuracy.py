import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from mlcore import InputError
from mlcore.knn import KNNClassifier, accuracy_by_k, leave_one_out


@given(
    seed=st.integers(0, 1000),
    values=st.sampled_from([1, 2, 5, 1000]),
    k=st.integers(1, 5),
    p=st.sampled_from([1, 2, 3, math.inf]),
    weights=st.sampled_from(["uniform", "distance"]),
    ties=st.sampled_from(["all", "first"]),
)
def test_leaving_out_is_fitting_without_the_row(seed, values, k, p, weights, ties):
    random = np.random.default_rng(seed)
    X, y = random.integers(values, size=(40, 2)), random.integers(2, size=40)

    def model(rows):
        return KNNClassifier(k, p, weights, ties=ties).fit(X[rows], y[rows])

    rows = np.arange(40)
    refitted = [model(rows != row).predict(X[[row]])[0] for row in rows]
    assert list(leave_one_out(model(rows))) == refitted
    curve = accuracy_by_k(model(rows), 5)
    assert curve.leave_one_out[k - 1] == np.mean(refitted == y)
    assert curve.training[k - 1] == np.mean(model(rows).predict(X) == y)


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
