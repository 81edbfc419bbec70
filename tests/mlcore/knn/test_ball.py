import math

import numpy as np
import pytest

from mlcore.knn import KNNClassifier, ball_outline


@pytest.mark.parametrize("p", [1, 1.5, 2, 400, math.inf])
def test_the_outline_is_closed_and_at_the_kth_distance(p):
    X = np.random.default_rng(0).normal(size=(30, 3)) * (1, 20, 300)
    knn = KNNClassifier(4, p, scale="standard").fit(X, [0] * 30)
    working = knn.explain([0.5, 3, 40])
    outline = ball_outline(knn, working, axes=(2, 0))
    steps = (outline - (40, 0.5)) / X.std(axis=0)[[2, 0]] / working.radius
    assert np.linalg.norm(steps, ord=p, axis=1) == pytest.approx(1)
    assert np.array_equal(outline[0], outline[-1])


@pytest.mark.parametrize(("p", "area"), [(1, 8), (math.inf, 16)])
def test_corners_are_not_cut(p, area):
    knn = KNNClassifier(1, p).fit([[2, 0]], ["A"])
    x, y = ball_outline(knn, knn.explain([0, 0])).T
    assert (x[:-1] @ y[1:] - y[:-1] @ x[1:]) / 2 == pytest.approx(area, abs=1e-12)


def test_one_feature_gives_an_interval():
    knn = KNNClassifier(1).fit([[5]], ["A"])
    x, y = ball_outline(knn, knn.explain([3]), axes=(0, None)).T
    assert (x.min(), x.max(), set(y)) == (1, 5, {0})
