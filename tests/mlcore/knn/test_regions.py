import math
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from mlcore import InputError
from mlcore.data.generators import generate
from mlcore.knn import (
    KNNClassifier,
    KNNRegressor,
    decision_regions,
    nearest_cells,
    regression_surface,
    vote_shares,
)

LAYOUTS = {
    "cloud": lambda points: points,
    "grid": np.round,
    "piles": lambda points: np.round(points / 4) * 4,
    "level line": lambda points: points * (1, 0),
    "diagonal": lambda points: points[:, [0, 0]].round(1),
    "one place": np.zeros_like,
}
models = st.builds(
    KNNClassifier,
    k=st.sampled_from([1, 2, 3, 4, 7, 20]),
    p=st.sampled_from([1, 1.5, 2, 3, 400, math.inf]),
    weights=st.sampled_from(["uniform", "distance", "distance_squared", "gaussian"]),
    metric=st.sampled_from(["minkowski"] * 3 + ["gower", "cosine", "cosine", "hamming"]),
    scale=st.sampled_from(["none", "minmax", "standard"]),
    ties=st.sampled_from(["all", "first"]),
)


def pixels(picture):
    return np.stack(np.meshgrid(picture.xs, picture.ys), axis=-1).reshape(-1, 2)


def assert_exact(knn, *view, lift=lambda points: points, **slicing):
    regions, shaded = decision_regions(knn, *view, **slicing), vote_shares(knn, *view, **slicing)
    queries = lift(pixels(regions))
    assert np.array_equal(knn.classes_[regions.labels.ravel()], knn.predict(queries))
    assert np.array_equal(shaded.labels, regions.labels)
    shares = knn.predict_proba(queries)[np.arange(len(queries)), shaded.labels.ravel()]
    assert np.allclose(shaded.shares.ravel(), shares, rtol=1e-9, atol=0)
    cells = nearest_cells(knn, *view, **slicing)
    by_row = knn.but(k=1, ties="first", weights="uniform")
    by_row.fit(knn.points_, np.arange(len(knn.points_)))
    assert np.array_equal(cells.labels.ravel(), by_row.predict(queries))
    regressor = KNNRegressor(**knn.get_params()).fit(knn.points_, np.sin(range(knn.n_rows_)))
    surface = regression_surface(regressor, *view, **slicing)
    assert np.allclose(surface.values.ravel(), regressor.predict(queries), rtol=0, atol=1e-9)


@settings(max_examples=120)
@given(
    knn=models,
    layout=st.sampled_from(list(LAYOUTS)),
    n=st.sampled_from([1, 2, 9, 60, 150]),
    classes=st.sampled_from([2, 3, 100]),
    placing=st.sampled_from([(0, 1), (1e9, 1), (0, 1e-9), (0, 1e9), (1e9, 1e-5)]),
    zoom=st.sampled_from([1, 1, 1e-3, 1e-8, 30, 1e9]),
    seed=st.integers(0, 1000),
)
def test_every_pixel_is_what_predict_says(knn, layout, n, classes, placing, zoom, seed):
    random, (offset, unit) = np.random.default_rng(seed), placing
    points = LAYOUTS[layout](random.uniform(0, 10, (n, 2)))
    banded = (points.sum(axis=1) * classes / 20).astype(int)
    labels = np.where(random.random(n) < random.random(), random.integers(classes, size=n), banded)
    knn.fit(offset + unit * points, labels)
    # At zoom 1 pixel centres fall on whole numbers, so on points and on the lines between them.
    half = max(6.125 * zoom * unit, offset * 1e-15)
    limits = (offset + 4 * unit - half, offset + 4 * unit + half)
    assert_exact(knn, limits, limits, (49, 49))


@given(knn=models, features=st.sampled_from([3, 4, 30]), seed=st.integers(0, 1000))
@settings(max_examples=25)
def test_a_slice_uses_every_feature(knn, features, seed):
    random = np.random.default_rng(seed)
    points = random.uniform(0, 5, (80, features)).round(seed % 3)
    knn.fit(points, points[:, :3].sum(axis=1) // 3)

    def lift(flat):
        queries = np.tile(points[0], (len(flat), 1))
        queries[:, [2, 0]] = flat
        return queries

    assert_exact(knn, (-1, 6), (0, 5), (40, 23), lift=lift, axes=(2, 0), through=points[0])


@given(knn=models, stretch=st.sampled_from([(1, 3), (40, 1), (1, 2000)]))
@settings(max_examples=25)
def test_axes_of_very_different_sizes(knn, stretch):
    X, y = generate("xor", 300, noise=1)
    assert_exact(knn.fit(X * stretch, y), (0, 10 * stretch[0]), (0, 10 * stretch[1]), (70, 45))


@pytest.mark.parametrize("metric", ["minkowski", "gower", "hamming", "jaccard"])
@pytest.mark.parametrize("kind", ["no", "maybe", None])
def test_a_slice_through_categories(metric, kind):
    random = np.random.default_rng(0)
    numbers = random.integers(2 if metric == "jaccard" else 6, size=(90, 2))
    X = pd.DataFrame(numbers).assign(c=random.choice(["yes", "no", "?"], 90))
    knn = KNNClassifier(4, metric=metric).fit(X, random.integers(3, size=90))
    regions = decision_regions(
        knn, (-1.125, 6.125), (-1.125, 6.125), (29, 29), through=[0, 0, kind]
    )
    predicted = knn.predict([[*spot, kind] for spot in pixels(regions)])
    assert len(set(predicted)) > 1
    assert np.array_equal(regions.labels.ravel(), predicted)


@given(knn=models)
@settings(max_examples=25)
def test_pixels_at_and_around_zero(knn):
    points = np.random.default_rng(0).integers(-2, 3, size=(40, 2))
    knn.set_params(metric="cosine").fit(points, np.arange(40) % 3)
    assert_exact(knn, (-4.125, 4.125), (-4.125, 4.125), (33, 33))


@pytest.mark.parametrize("metric", ["minkowski", "hamming"])
def test_a_quick_picture_says_when_it_is_in_blocks(metric):
    line = np.column_stack([np.zeros(600), np.arange(600)])
    knn = KNNClassifier(p=math.inf, metric=metric).fit(line, np.arange(600) % 2)
    assert decision_regions(knn, (0, 1), (0, 600), quick=True).block == 1
    # From far to the side, all these points tie; and by Hamming no two pixels here are alike.
    knn.fit(line if metric == "minkowski" else line[:, [1, 1]], np.arange(600) % 2)
    across = (1e4, 2e4) if metric == "minkowski" else (-0.5, 511.5)
    regions = decision_regions(knn, across, (-0.5, 511.5), quick=True)
    middles = slice(regions.block // 2, None, regions.block)
    grid = np.stack(np.meshgrid(regions.xs[middles], regions.ys[middles]), axis=-1).reshape(-1, 2)
    assert regions.block > 1
    assert np.array_equal(regions.labels[middles, middles].ravel(), knn.predict(grid))


@pytest.mark.parametrize("p", [1.5, 3])
def test_far_off_the_last_digit_is_that_of_predict(p):
    knn = KNNClassifier(1, p, scale="minmax").fit([[8e9, 4e9], [8e9, 0]], ["A", "B"])
    for half in (6.125e9, 1e13):
        assert_exact(knn, (4e9 - half, 4e9 + half), (-2.125e9, 10.125e9), (49, 49))


def test_one_far_value_leaves_a_quick_picture_exact():
    X = np.random.default_rng(0).random((2000, 2))
    X[7, 0] = 999_999_999
    knn = KNNClassifier().fit(X, np.arange(2000) % 2)
    assert decision_regions(knn, (-1e8, 1.1e9), (-6e8, 6e8), quick=True).block == 1


@pytest.mark.parametrize("metric", ["minkowski", "cosine", "hamming"])
def test_one_feature_ignores_y(metric):
    knn = KNNClassifier(k=3, metric=metric).fit([[0], [1], [2], [5], [6], [9]], list("AABBAA"))
    assert_exact(knn, (-1, 10), (0, 1), (50, 7), lift=lambda flat: flat[:, :1], axes=(0, None))


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_regions_agree_with_scikit_learn(weights):
    X, y = generate("spirals", 600, noise=0.5)
    regions = decision_regions(
        KNNClassifier(7, weights=weights).fit(X, y), (0, 10.1), (0.3, 9), (301, 130)
    )
    peer = KNeighborsClassifier(7, weights=weights).fit(X, y)
    assert np.array_equal(regions.labels.ravel(), peer.predict(pixels(regions)))


def test_cells_hold_the_nearest_row():
    X = np.random.default_rng(1).uniform(0, 10, (50, 2))
    cells = nearest_cells(KNNClassifier(k=9, p=3).fit(X, [0] * 50), (0, 10), (0, 10), (90, 70))
    assert np.array_equal(cells.labels.ravel(), cdist(pixels(cells), X, "minkowski", p=3).argmin(1))


@pytest.mark.parametrize("size", [(4, 2), (1, 1), (700, 1)])
def test_pixel_centres_ascend(size):
    regions = decision_regions(
        KNNClassifier().fit([[0, 0]], ["A"]), (0, size[0]), (0, size[1]), size
    )
    assert regions.labels.shape == size[::-1]
    assert [list(regions.xs), list(regions.ys)] == [list(np.arange(side) + 0.5) for side in size]


@pytest.mark.parametrize("ties", ["all", "first"])
@pytest.mark.parametrize("spread", [0, 1], ids=["duplicates", "line"])
def test_huge_ties_take_little_memory(ties, spread):
    random = np.random.default_rng(0)
    points = random.random((3000, 2)) * (spread, 0)
    knn = KNNClassifier(p=math.inf, weights="distance", ties=ties)
    knn.fit(points, np.arange(3000) % 2)
    tracemalloc.start()
    regions = decision_regions(knn, (-5, 5), (-5, 5), (64, 64))
    predicted = knn.predict(pixels(regions))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert np.array_equal(regions.labels.ravel(), predicted)
    assert peak < 30e6  # one table of every pixel against every point would take 98 MB


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"x_range": (1, 1)}, "lower first"),
        ({"y_range": (0, math.nan)}, "not a number"),
        ({"size": (0, 5)}, "size"),
        ({"size": (10**6, 5)}, "size"),
        ({"size": 5}, "size"),
        ({"axes": (1, 1)}, "axes"),
        ({"axes": (0, 3)}, "axes"),
        ({"through": None}, "slice"),
        ({"through": [1, 2]}, "each feature"),
    ],
)
def test_a_bad_view_is_named(change, cause):
    knn = KNNClassifier().fit([[0, 0, 0]], ["A"])
    with pytest.raises(InputError, match=cause):
        decision_regions(knn, **{"x_range": (0, 1), "y_range": (0, 1), "through": [0] * 3} | change)
