import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from mlcore import InputError
from mlcore.data.generators import GENERATORS, REGRESSION_GENERATORS, generate
from mlcore.knn import KNNClassifier, leave_one_out


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize(("size", "decimals"), [(2, 2), (7, 2), (2000, 2), (20_000, 3)])
def test_any_size_gives_that_many_rounded_points(name, size, decimals):
    X, y = generate(name, size)
    assert (X.shape, y.shape) == ((size, 2), (size,))
    assert np.array_equal(X, X.round(decimals))
    assert not np.array_equal(X, X.round(decimals - 1))
    assert set(y) in ({0, 1}, {0, 1, 2})


@pytest.mark.parametrize("name", GENERATORS)
def test_the_seed_fixes_the_points(name):
    assert np.array_equal(generate(name, seed=4)[0], generate(name, seed=4)[0])
    assert not np.array_equal(generate(name, seed=4)[0], generate(name, seed=5)[0])


@pytest.mark.parametrize("name", [name for name in GENERATORS if name != "scales"])
def test_shapes_fill_the_square_and_noise_blurs_them(name):
    def score(noise):
        X, y = generate(name, 1000, noise)
        return np.mean(KNeighborsClassifier().fit(X, y).predict(None) == y)

    X, _ = generate(name)
    assert np.abs(X - 5).max() < 6 < np.ptp(X, axis=0).min()
    assert score(0) > max(0.9, score(1))


@pytest.mark.parametrize("name", REGRESSION_GENERATORS)
def test_targets_follow_the_points_until_noise_blurs_them(name):
    def error(noise):
        X, y = generate(name, 1000, noise)
        assert X.shape == (1000, len(REGRESSION_GENERATORS[name].features))
        return np.mean((KNeighborsRegressor().fit(X, y).predict(None) - y) ** 2)

    assert error(0) < 0.1 < error(0.2) < 1 < error(1)


def test_different_scales_need_scaling():
    X, y = generate("scales")
    raw, scaled = (leave_one_out(KNNClassifier(scale=s).fit(X, y)) for s in ("none", "minmax"))
    assert np.mean(raw == y) < 0.65
    assert np.mean(scaled == y) > 0.9


@pytest.mark.parametrize(
    "mistake", [{"name": "stars"}, {"size": 1}, {"size": 20_001}, {"noise": 1.5}, {"seed": -1}]
)
def test_bad_settings_are_named(mistake):
    with pytest.raises(InputError, match=str(*mistake.values())):
        generate(**{"name": "moons"} | mistake)
