import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from mlcore import InputError
from mlcore.knn import (
    METRICS,
    Distance,
    KNNClassifier,
    KNNRegressor,
    decision_regions,
    metrics_for,
    read_features,
    textbook,
)

DAYS = pd.DataFrame(
    {
        "outlook": ["sunny", "overcast", "rainy", "?"],
        "temperature": [85, 83, 70, 65],
        "windy": [False, False, True, True],
    }
)


def fit(X, **settings):
    return KNNClassifier(**settings).fit(X, range(len(X)))


@pytest.mark.parametrize(
    ("settings", "distances"),
    [
        ({"p": 1}, [6, 5, 11, 16]),
        ({"p": math.inf}, [5, 3, 10, 15]),
        ({"scale": "minmax"}, np.sqrt([1 + 0.25**2, 2 + 0.15**2, 1 + 0.5**2, 1 + 0.75**2])),
        ({"metric": "hamming", "scale": "standard"}, [2, 3, 2, 2]),
        ({"metric": "gower", "p": 7}, np.array([1.25, 2.15, 1.5, 1.75]) / 3),
    ],
)
def test_mixed_columns_by_hand(settings, distances):
    assert fit(DAYS, **settings).distances(["sunny", 80, True]) == pytest.approx(distances)


@pytest.mark.parametrize("metric", ["cosine", "hamming", "jaccard"])
@pytest.mark.parametrize("columns", [3, 70, 300])
def test_distances_are_scipys(metric, columns):
    X = np.random.default_rng(0).integers(2 if metric == "jaccard" else 4, size=(30, columns))
    X += metric == "cosine"
    right = cdist(X[:1], X, metric)[0] * (columns if metric == "hamming" else 1)
    assert fit(X, metric=metric).distances(X[0]) == pytest.approx(right)


@given(
    seed=st.integers(0, 1000),
    metric=st.sampled_from(list(METRICS)),
    p=st.sampled_from([1, 2, 3, math.inf]),
    columns=st.sampled_from([1, 3, 12]),
    values=st.sampled_from([2, 4, 30]),
    k=st.integers(1, 6),
)
def test_every_way_of_searching_gives_the_textbooks_answer(seed, metric, p, columns, values, k):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.integers(2 if metric == "jaccard" else values, size=(310, columns)))
    if metric != "cosine" and seed % 2:
        X[0] = pd.Categorical(X[0].where(random.random(310) > 0.1))
    y, rows = random.integers(3, size=300), range(300)
    knn = KNNClassifier(k, p, metric=metric).fit(X[:300], y)
    regressor = KNNRegressor(k, p, "gaussian", metric=metric, bandwidth=20).fit(X[:300], y)
    answers = zip(X[300:].to_numpy(), knn.predict(X[300:]), regressor.predict(X[300:]), strict=True)
    for query, label, mean in answers:
        measured = knn.distances(query).round(11)
        book = (rows, y, measured, k, lambda row, measured: measured[row])
        assert label == knn.explain(query).label == textbook.classify(*book)
        assert mean == pytest.approx(textbook.regress(*book, lambda d: math.exp(-d * d / 800)))


def test_a_new_distance_is_one_record(monkeypatch):
    class Lift(Distance):
        """Between floors, one must go by the lift at x = 0."""

        name, title, formula = "lift", "Lift", "d"

        def between(self, a, b):
            by_lift = abs(a[0]) + abs(a[1] - b[1]) + abs(b[0])
            return np.where(a[1] == b[1], abs(a[0] - b[0]), by_lift)

    monkeypatch.setitem(METRICS, "lift", Lift)
    knn = fit([[9, 1], [1, 4]], k=1)
    lift = knn.but(metric="lift")
    assert "lift" in metrics_for(knn.features_)
    assert (knn.predict([[9, 0]])[0], lift.predict([[9, 0]])[0]) == (0, 1)
    assert lift.ranking([9, 0], 1).working(0, str, str) == [("d", ["= 14.0"])]
    pictures = [decision_regions(model, (0, 10), (0.5, 2.5), (5, 2)) for model in (knn, lift)]
    assert pictures[0].labels.tolist() == [[1, 1, 0, 0, 0], [1, 1, 0, 0, 0]]
    assert pictures[1].labels.tolist() == [[1, 0, 0, 0, 0], [1, 1, 1, 1, 1]]


@pytest.mark.parametrize(
    ("X", "query", "settings", "parts", "lines"),
    [
        ([[1, -2]], [4, 2], {}, [3, 4], [r"d = \sqrt{(4 - 1)^{2} + (2 - (-2))^{2}} = 5"]),
        ([[1, "a"]], [4, "b"], {"p": 1}, [3, 1], [r"d = \text{|}4 - 1\text{|} + 1 = 4"]),
        ([[1, "a"]], [4, "a"], {"metric": "hamming"}, [1, 0], ["d = 1 + 0 = 1"]),
        (
            [[1, "a"], [9, "a"]],
            [3, "b"],
            {"metric": "gower"},
            [0.25, 1],
            [r"d = (\frac{\text{|}3 - 1\text{|}}{8} + 1) / 2 = 0.625"],
        ),
        (
            [[3, 4]],
            [-1, 0],
            {"metric": "cosine"},
            [-3, 0],
            [
                r"similarity = ((-1) \times 3 + 0 \times 4) / (\sqrt{1} \sqrt{25}) = -0.6",
                "d = 1 - (-0.6) = 1.6",
            ],
        ),
        (
            [["Yes", "t", "no"]],
            ["yes", "?", False],
            {"metric": "jaccard"},
            [2, 1, 0],
            [
                r"similarity = \frac{\text{yes in both}}{\text{yes in either}} = \frac{1}{2} = 0.5",
                r"d = 1 - \frac{1}{2} = 0.5",
            ],
        ),
    ],
)
def test_the_working_has_each_columns_part(X, query, settings, parts, lines):
    ranking = fit(X, **settings).ranking(query, 1)
    assert (ranking.cells[0].tolist(), ranking.parts[0].tolist()) == (X[0], parts)
    working = ranking.working(0, "{:g}".format, "{:g}".format)
    assert [" ".join([name, *pieces]) for name, pieces in working] == lines


def test_an_unseen_or_missing_category_differs_from_all_and_is_said():
    knn = fit(DAYS[["outlook"]])
    for cell, note in [
        ("fog", "No training row has outlook = fog"),
        (None, "no value for outlook"),
    ]:
        working = knn.explain([cell])
        assert working.distances.tolist() == [1] * 4
        assert note in working.notes[0]
    assert knn.explain(["sunny"]).notes == ()


def test_true_is_one():
    assert fit(DAYS[["windy"]]).distances([1]).tolist() == [1, 1, 0, 0]


def test_rows_of_zeros():
    cosine = fit([[0, 0], [2, 2]], metric="cosine")
    assert cosine.distances([0, 0]).tolist() == [1, 1]
    assert "The query is all zeros" in cosine.explain([0, 0]).notes[0]
    assert cosine.distances([1, 1]) == pytest.approx([1, 0])
    assert "One training row is all zeros" in cosine.explain([1, 1]).notes[0]
    assert fit([[0, 0], [1, 0]], metric="jaccard").distances([0, 0]).tolist() == [0, 1]


def test_rows_in_one_direction_tie_under_cosine():
    knn = fit([[0.1, 0.3], [7, 21], [0.3, 0.9], [1, 3.0001]], metric="cosine", k=1)
    assert knn.explain([1, 3]).neighbours.tolist() == [0, 1, 2]


@pytest.mark.parametrize(("metric", "column"), [("cosine", "outlook"), ("jaccard", "outlook")])
def test_a_distance_that_does_not_fit_names_the_column(metric, column):
    assert metrics_for(read_features(DAYS)) == ["minkowski", "hamming", "gower"]
    with pytest.raises(InputError, match=f"{column} is not one"):
        fit(DAYS, metric=metric)
