import math

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsRegressor

from mlcore import InputError
from mlcore.knn import KNNClassifier, KNNRegressor, error_by_k

LINE, HEIGHTS = [[0], [2], [4], [7], [10]], [1, 4, 6, 4, 2]


@pytest.mark.parametrize(
    "settings", [{}, {"p": 1, "weights": "distance"}, {"metric": "cosine", "weights": "distance"}]
)
@pytest.mark.parametrize("columns", [3, 40])
def test_scores_are_scikit_learns(settings, columns):
    random = np.random.default_rng(0)
    X = random.normal(size=(400, columns))
    y = X[:, 0] + random.normal(size=400)
    ours = cross_val_score(KNNRegressor(7, **settings), X, y)
    assert ours == pytest.approx(cross_val_score(KNeighborsRegressor(7, **settings), X, y))


def test_the_working_of_a_weighted_mean():
    working = KNNRegressor(2, weights="gaussian", bandwidth=2).fit(LINE, HEIGHTS).explain([5])
    weights = [math.exp(-1 / 8), math.exp(-4 / 8)]
    assert (working.values.tolist(), working.rescaled) == ([6, 4], False)
    assert working.weights == pytest.approx(weights)
    assert working.value == pytest.approx(np.average([6, 4], weights=weights))


def test_gaussian_weights_do_not_vanish_for_a_far_query():
    regressor = KNNRegressor(2, weights="gaussian").fit([[0], [0.001]], [0, 1])
    working = regressor.explain([1000])
    assert working.rescaled and working.weights == pytest.approx([1, 1 / math.e])
    assert regressor.predict([[1000]])[0] == pytest.approx(1 / (1 + 1 / math.e))
    assert KNNClassifier(weights="gaussian").fit(LINE, list("AAAAB")).predict([[1e6]])[0] == "B"


def test_tied_points_weigh_the_same_however_narrow_the_bell():
    regressor = KNNRegressor(2, weights="gaussian", bandwidth=1e-12).fit([[0.1], [0.3]], [0, 10])
    assert regressor.predict([[0.2]])[0] == 5


@pytest.mark.parametrize(("ties", "mean"), [("all", 49.5), ("first", 1)])
def test_identical_rows_all_count(ties, mean):
    assert KNNRegressor(3, ties=ties).fit([["a"]] * 100, range(100)).predict([["a"]])[0] == mean


def test_an_exact_match_takes_a_weighted_mean_whole():
    working = KNNRegressor(3, weights="distance").fit(LINE, HEIGHTS).explain([4])
    assert (working.exact_match, working.value) == (True, 6)


def test_the_best_k_has_the_least_error():
    curve = error_by_k(KNNRegressor().fit([[0], [1], [3], [4]], [0, 2, 10, 12]))
    assert curve.leave_one_out.mae == pytest.approx([2, 4.5, 20 / 3])
    assert curve.best_k == 1


def test_text_in_the_target_is_named():
    with pytest.raises(InputError, match='row 2 is "tall"'):
        KNNRegressor().fit(LINE[:2], [1, "tall"])
