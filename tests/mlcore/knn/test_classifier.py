import enum
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

from mlcore import InputError
from mlcore.knn import KNNClassifier, textbook

FOUR = [[1, 1.1], [1, 1], [0, 0], [0, 0.1]]


def fit(points, labels, **settings):
    return KNNClassifier(**settings).fit(points, list(labels))


def test_the_four_point_example():
    knn = fit(FOUR, "AABB", k=2)
    assert list(knn.predict([[0.7, 0.7], [0.3, 0.3]])) == ["A", "B"]
    working = knn.explain([0.7, 0.7])
    assert list(working.neighbours) == [1, 0]
    assert working.differences == pytest.approx(np.array([[0.3, 0.3], [0.3, 0.4]]))
    assert working.distances == pytest.approx([0.424264, 0.5])
    assert (working.tally, working.radius) == ({"A": 2}, pytest.approx(0.5))
    assert (working.settled_by, working.tied_classes, len(working.tied_at_edge)) == (None, (), 0)


@pytest.mark.parametrize(("p", "distance"), [(1, 6), (2, 4.243), (3, 3.780), (4, 3.568)])
def test_li_hang_distances(p, distance):
    ranking = fit([[5, 1], [4, 4]], "AB", k=1, p=p).ranking([1, 1], 5)
    assert ranking.distances[np.argsort(ranking.rows)] == pytest.approx([4, distance], abs=5e-4)


@pytest.mark.parametrize(("p", "label"), [(2.40942, "A"), (2.40943, "B"), (math.inf, "B")])
def test_li_hang_nearest_point_changes_with_p(p, label):
    assert fit([[5, 1], [4, 4]], "AB", k=1, p=p).explain([1, 1]).label == label


@pytest.mark.parametrize(("k", "label"), [(1, "G"), (3, "R")])
def test_statistical_learning_exercise(k, label):
    points = [[0, 3, 0], [2, 0, 0], [0, 1, 3], [1, 1, 1], [0, 1, 2], [-1, 0, 1]]
    assert fit(points, "RRRRGG", k=k).predict([[0, 0, 0]])[0] == label


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1), (0, 1e-9), (0, 1e9)])
@pytest.mark.parametrize("p", [2, 400])
def test_distances_survive_extreme_sizes(offset, unit, p):
    knn = fit(offset + unit * np.array([[6, 8], [3, 4]]), "BA", k=1, p=p)
    working = knn.explain([offset, offset])
    assert (working.label, working.radius / unit) == ("A", pytest.approx(5 if p == 2 else 4))


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_ties_survive_rounding(offset, weights):
    points = offset + np.array([[0.1], [0.3], [9]])
    everyone = fit(points, "ZAA", k=1, weights=weights).explain([offset + 0.2])
    assert list(everyone.neighbours) == list(everyone.tied_at_edge) == [0, 1]
    assert (everyone.label, everyone.tied_classes, everyone.settled_by) == ("Z", ("Z", "A"), "row")
    first = fit(points, "ZAA", k=1, ties="first").explain([offset + 0.2])
    assert (list(first.neighbours), list(first.tied_at_edge)) == ([0], [0, 1])


def test_close_distances_do_not_tie():
    assert list(fit([[1.0000001], [-1], [1e18]], "ABA", k=1).explain([0]).neighbours) == [1]


def test_a_tied_vote_goes_to_the_tied_class_with_the_nearest_point():
    working = fit([[4], [5], [1], [2], [3]], "AACZZ", k=9).explain([0])
    assert list(working.tally.items()) == [("Z", 2), ("A", 2), ("C", 1)]
    assert (working.tied_classes, working.settled_by, working.k) == (("Z", "A"), "nearest", 5)


def test_weights_and_exact_matches():
    knn = fit([[2], [4], [4], [0]], "ABBC", k=4, weights="distance_squared")
    assert knn.explain([6]).weights == pytest.approx([1 / 4, 1 / 4, 1 / 16, 1 / 36])
    assert not knn.explain([6]).exact_match
    working = knn.explain([2])
    assert (working.exact_match, working.tally) == (True, {"A": 1, "B": 0, "C": 0})


def test_a_constant_column_is_left_unscaled():
    scaling = fit([[0.3, 1], [0.1 + 0.2, 5]], "AB", scale="standard").scaling_
    assert scaling.apply([[7, 5]]).tolist() == [[7, 1]]


def test_labels_keep_their_kind():
    side = enum.Enum("Side", "LEFT RIGHT")
    for labels in ([10, 2], [1, "1"], [(0, 1), (0, 0)], [side.RIGHT, side.LEFT], [True, False]):
        knn = fit([[0], [1]], labels, k=1)
        assert knn.predict([[0], [1]]).tolist() == labels
        assert knn.explain([1]).tally == {labels[1]: 1}
    assert fit([[0], [1]], [10, 2]).classes_.tolist() == [2, 10]


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, 7, math.inf])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(
    ("scale", "scaler"),
    [("none", FunctionTransformer), ("minmax", MinMaxScaler), ("standard", StandardScaler)],
)
def test_shares_agree_with_scikit_learn(p, weights, scale, scaler):
    random = np.random.default_rng(0)
    X, queries = random.normal(size=(2, 400, 4)) * (1, 2, 5, 30)
    y = random.integers(3, size=400)
    peer = make_pipeline(scaler(), KNeighborsClassifier(6, p=p, weights=weights)).fit(X, y)
    shares = KNNClassifier(6, p, weights, scale).fit(X, y).predict_proba(queries)
    assert np.allclose(shares, peer.predict_proba(queries))


whole = st.integers(0, 5)


@given(
    rows=st.integers(1, 120).flatmap(
        lambda n: st.lists(st.tuples(whole, whole, st.sampled_from("ABC")), min_size=n, max_size=n)
    ),
    query=st.tuples(whole, whole),
    k=st.integers(1, 8),
    p=st.sampled_from([1, 2, 3, math.inf]),
    ties=st.sampled_from(["all", "first"]),
    offset=st.sampled_from([0, -7.3, 1e9]),
)
def test_the_tie_rules_match_whole_number_arithmetic(rows, query, k, p, ties, offset):
    def exactly(a, b):
        """A whole number that ranks as the distance does, so ties are exact."""
        gaps = [abs(a[0] - b[0]), abs(a[1] - b[1])]
        return max(gaps) if p == math.inf else sum(gap**p for gap in gaps)

    labels = [row[2] for row in rows]
    ranked = list(textbook.nearest(rows, query, len(rows), exactly))
    voters = list(textbook.nearest(rows, query, k, exactly))[: k if ties == "first" else None]
    kept = sorted(voters)
    label = textbook.classify([rows[n] for n in kept], [labels[n] for n in kept], query, k, exactly)
    points, query = np.array([row[:2] for row in rows]) / 10 + offset, np.array(query) / 10 + offset
    knn = fit(points, labels, k=k, p=p, ties=ties)
    assert list(knn.ranking(query, len(rows)).rows) == ranked
    assert list(knn.explain(query).neighbours) == voters
    assert knn.explain(query).label == knn.predict([query])[0] == label


@given(seed=st.integers(0, 1000), k=st.integers(1, 6))
def test_names_never_matter_and_order_only_to_the_last_rule(seed, k):
    random = np.random.default_rng(seed)
    X, y, query = random.integers(6, size=(15, 2)), random.integers(3, size=15), [2, 3]
    working = fit(X, y, k=k).explain(query)
    assert fit(X, -y, k=k).explain(query).label == -working.label
    reordered = fit(X[::-1], y[::-1], k=k).explain(query)
    assert reordered.tally == working.tally
    assert reordered.label == working.label or working.settled_by == "row"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: KNNClassifier(k=0), "k must"),
        (lambda: KNNClassifier(k=2.5), "k must"),
        (lambda: KNNClassifier(p=0.5), "p must"),
        (lambda: KNNClassifier(p=math.nan), "p must"),
        (lambda: KNNClassifier(weights="heavy"), "weights must"),
        (lambda: KNNClassifier(scale=None), "scale must"),
        (lambda: KNNClassifier(ties="some"), "ties must"),
        (lambda: KNNClassifier().predict([[0]]), "fit first"),
        (lambda: fit([], []), "no points"),
        (lambda: fit([1, 2], "AB"), "table"),
        (lambda: fit([[1], [2, 3]], "AB"), "as many"),
        (lambda: fit([[1]], "A").predict([["one"]]), "Column 1 must be a number, not “one”"),
        (lambda: fit([[1], ["?"]], "AB"), "Column 1 in row 2 is missing"),
        (lambda: KNNClassifier(metric="taxi"), "metric must"),
        (lambda: KNNClassifier(bandwidth=0), "bandwidth must"),
        (lambda: fit([[None]], "A"), "missing"),
        (lambda: fit([[math.inf]], "A"), "too large"),
        (lambda: fit(FOUR, "AB"), "one label for each"),
        (lambda: fit([[1], [2]], ["A", None]), "Row 2 has no class"),
        (lambda: fit([[1], [2]], [["A"], ["B"]]), "as one list"),
        (lambda: fit(FOUR, "AABB").predict([1, 2]), "row"),
        (lambda: fit(FOUR, "AABB").explain([1, 2, 3]), "2, not 3"),
        (lambda: fit(FOUR, "AABB").ranking([1, 2], 0), "count"),
    ],
)
def test_bad_input_is_named(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()


def test_no_queries_get_no_answers():
    assert fit(FOUR, "AABB").predict_proba([]).shape == (0, 2)


def test_a_far_query_still_has_its_own_neighbours():
    X = np.random.default_rng(0).uniform(0, 10, (2000, 2)).round(1)
    X[:3, 0] = 13, 12, 11
    assert fit(X, [0] * 2000, k=3).explain([1e12, 0]).neighbours.tolist() == [0, 1, 2]


def test_settings_changed_after_fit_reach_every_answer():
    knn = fit([[0, 3], [2, 2]], "AB", k=1)
    other = knn.but(k=2)
    assert knn.predict([[0, 0]])[0] == "B"
    knn.p = 1
    assert knn.predict([[0, 0]])[0] == knn.explain([0, 0]).label == "A"
    assert (other.explain([0, 0]).label, repr(other)) == ("B", "KNNClassifier(k=2)")
    with pytest.raises(InputError, match="k must"):
        knn.k = 0
    assert pickle.loads(pickle.dumps(knn)).predict([[0, 0]])[0] == "A"


def test_columns_go_by_name():
    X = pd.DataFrame({"a": [0, 0, 9, 9.0], "b": [9, 8, 0, 1.0]})
    knn = KNNClassifier(k=1).fit(X, pd.DataFrame({"y": list("AABB")}))
    assert "".join(knn.predict(X[["b", "a"]].assign(other="x"))) == "AABB"
    for row in ({"b": 9, "a": 0}, X[["b", "a"]].iloc[0], pd.Series([0, 9]), [0, 9]):
        assert knn.explain(row).label == "A"
    with pytest.raises(InputError, match="column called b"):
        knn.predict(X.rename(columns={"b": "c"}))


def test_a_grid_search_chooses_as_it_does_for_scikit_learns_own():
    X = np.random.default_rng(0).normal(size=(90, 2))
    y = X[:, 0] + np.random.default_rng(1).normal(size=90) > 0
    ours = GridSearchCV(KNNClassifier(), {"k": [1, 9], "p": [1, 2]}).fit(X, y)
    theirs = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 9], "p": [1, 2]}).fit(X, y)
    assert np.array_equal(*(search.cv_results_["mean_test_score"] for search in (ours, theirs)))
