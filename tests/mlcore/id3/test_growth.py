from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlcore import CARTClassifier, CARTRegressor, ID3Classifier
from mlcore.id3 import CRITERIA, Criterion, Settings, learner
from mlcore.id3.engine import block, scoring
from tests.mlcore.id3.by_hand import Grower
from tests.mlcore.id3.tables import briefly, letters, problems


def assert_grown_as_by_hand(frame, y, settings, rows):
    tree = learner(settings).fit(frame, y, rows)
    grower = Grower(frame, y, rows, settings)
    for node, expected in zip(tree.nodes(), grower.tree().nodes(), strict=True):
        weights = dict(zip(node.rows.tolist(), node.weights, strict=True))
        assert weights == pytest.approx(expected.rows)
        assert (node.label, node.errors) == pytest.approx((expected.label, expected.errors))
        assert node.impurity == pytest.approx(grower.impurity(expected.rows))
        assert node.scores == pytest.approx(expected.scores, abs=1e-11)
        assert node.stop == expected.stop
        assert [child.condition for child in node.children] == list(expected.conditions)


@pytest.mark.parametrize("criterion", CRITERIA)
@given(st.data(), st.integers(1, 2))
def test_every_option_grows_the_tree_that_plain_recursion_does(criterion, data, step):
    frame, y, settings = data.draw(problems([criterion]))
    assert_grown_as_by_hand(frame, y, settings, range(0, len(y), step))


@pytest.mark.parametrize(
    ("n_classes", "settings"),
    [
        (60, Settings("gain_ratio")),
        (3, Settings("c45", missing="fractional", min_samples_leaf=2)),
        (3, Settings("error", splits="binary", max_depth=3)),
        (2, Settings("gini", splits="binary", missing="fractional", max_depth=3)),
        (60, Settings("variance", splits="binary", max_depth=3)),
    ],
)
def test_many_classes_and_many_values_in_small_pieces(monkeypatch, n_classes, settings):
    for module in (block, scoring):
        monkeypatch.setattr(module, "AT_ONCE", 64)
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, [3, 60, 30, 6], (160, 4)), columns=list("abcd"))
    y = ((frame.c // 8 + rng.integers(0, max(2, n_classes // 2), 160)) % n_classes).tolist()
    frame = frame.astype({"a": str, "b": str, "c": float}).assign(d=frame.d.replace(0, np.nan))
    assert_grown_as_by_hand(frame, y, replace(settings, numeric=["c", "d"]), range(160))


@pytest.mark.parametrize("targets", ["yn", [0.5, 2.0, 9.0]])
def test_ordering_many_values_finds_the_best_of_all_groupings(monkeypatch, targets):
    rng = np.random.default_rng(3)
    frame = pd.DataFrame({"a": rng.choice(list("abcdefghijklmn"), 300)})
    model = (CARTClassifier if targets == "yn" else CARTRegressor)(max_depth=1)
    y = rng.choice(list(targets), 300)
    ordered = model.fit(frame, y).root_.tried("a")
    assert (len(ordered), ordered.exhaustive, ordered.exact) == (13, False, True)
    monkeypatch.setattr(scoring, "MOST_GROUPED", 14)
    every = model.fit(frame, y).root_.tried("a")
    assert len(every) == 2**13 - 1
    assert ordered.scores.max() == pytest.approx(every.scores.max())


def test_ordering_says_when_it_may_miss_the_best_grouping():
    frame = pd.DataFrame({"a": list("abcdefghijklmno")})
    assert not CARTClassifier().fit(frame, list("xyz") * 5).root_.tried("a").exact


def test_a_new_criterion_is_one_record(monkeypatch):
    """Dietterich, Kearns and Mansour's impurity prizes a pure branch more than entropy does."""

    def root_gini(counts):
        return np.sqrt(CRITERIA["gini"].impurity(counts))

    record = Criterion("dkm", "DKM", r"\sqrt{1 - \sum p^2}", "Root Gini", "DKM", root_gini)
    monkeypatch.setitem(CRITERIA, "dkm", record)
    frame, y = letters("apy apy aqy aqy aqy aqy aqy bqy aqn " + "bqn " * 6 + "aqn")
    frame["c1"] = list("pppp" + "q" * 12)
    assert ID3Classifier("gini").fit(frame, y).root_.attribute == "c0"
    root = ID3Classifier("dkm").fit(frame, y).root_
    assert root.attribute == "c1"
    assert root.split.score == pytest.approx(0.5**0.5 - 12 / 16 * (4 / 9) ** 0.5)


@pytest.mark.parametrize("criterion", [name for name in CRITERIA if CRITERIA[name].swept_term])
@pytest.mark.parametrize(("least", "n_classes"), [(1, 26), (3, 26), (2, 5)])
def test_a_term_changes_no_tree(monkeypatch, criterion, least, n_classes):
    rng = np.random.default_rng(6)
    points = rng.integers(0, [4, 16, 300, 10**6, 5], (600, 5))
    y = (points[:, 1] + points[:, 2] // 30 + rng.integers(0, 6, 600)) % n_classes
    frame = pd.DataFrame(points, columns=list("abcde")).assign(mirror=-points[:, 2])
    settings = Settings(criterion, min_samples_leaf=least, numeric=[*"abcd", "mirror"])
    quick = learner(settings).fit(frame, y).tree_
    monkeypatch.setitem(CRITERIA, criterion, replace(CRITERIA[criterion], term=None))
    plain = learner(settings).fit(frame, y).tree_
    assert len(plain) > 100
    np.testing.assert_array_equal(quick.parent, plain.parent)
    np.testing.assert_array_equal(quick.column[~quick.is_leaf], plain.column[~plain.is_leaf])
    np.testing.assert_array_equal(quick.router.thresholds, plain.router.thresholds)


@pytest.mark.parametrize("n_rows", [2**12 - 1, 2**12 + 8])
def test_a_large_count_does_not_spill_into_the_next_class(n_rows):
    y = [0] * (n_rows - 4) + [1, 2, 3, 4]
    tree = ID3Classifier(max_depth=1).fit(np.arange(n_rows)[:, None], y)
    assert tree.root_.threshold == n_rows - 4.5


@pytest.mark.parametrize(
    "settings", [{}, {"min_samples_leaf": 7, "min_samples_split": 20}, {"ccp_alpha": 0.002}]
)
def test_regression_trees_agree_with_scikit_learn(settings):
    rng = np.random.default_rng(4)
    points = rng.integers(0, 10**6, (2000, 4)) / 8
    y = np.sin(points[:, 0] / 20_000) + rng.normal(0, 0.3, len(points))
    tree = CARTRegressor(**settings).fit(points, y)
    peer = DecisionTreeRegressor(**settings).fit(points, y)
    assert tree.n_leaves_ == peer.get_n_leaves()
    assert tree.predict(points) == pytest.approx(peer.predict(points))


@pytest.mark.parametrize(("scale", "offset"), [(1e-30, 0), (1e30, 0), (1, 1e12)])
def test_a_regression_tree_is_the_same_in_any_unit(scale, offset):
    rng = np.random.default_rng(5)
    points, y = rng.random((300, 3)), rng.integers(0, 50, 300)
    plain, moved = (CARTRegressor().fit(points, target) for target in (y, y * scale + offset))
    assert [node.test and node.test.choice for node in moved.nodes()] == [
        node.test and node.test.choice for node in plain.nodes()
    ]


@pytest.mark.parametrize(("ours", "theirs"), [("gain", "entropy"), ("gini", "gini")])
def test_threshold_trees_agree_with_scikit_learn(ours, theirs):
    rng = np.random.default_rng(1)
    points, queries = rng.integers(0, 10**5, (2, 20_000, 6)) / 8
    y = (points[:, :3].sum(1) + rng.normal(0, 2000, len(points))) // 9000
    tree = ID3Classifier(ours, max_depth=4).fit(points, y)
    peer = DecisionTreeClassifier(criterion=theirs, max_depth=4, random_state=0).fit(points, y)
    assert [n.threshold for n in tree.nodes() if not n.is_leaf] == [
        threshold for threshold in peer.tree_.threshold if threshold != -2
    ]
    assert (tree.predict(queries) == peer.predict(queries)).all()


@pytest.mark.parametrize("model", [ID3Classifier(), CARTRegressor()])
def test_the_leftmost_column_wins_ties_all_through_a_large_tree(model):
    rng = np.random.default_rng(2)
    x = rng.random(6_000)
    tree = model.fit(pd.DataFrame({"x": x, "mirror": -x}), rng.integers(0, 9, len(x)))
    assert {node.attribute for node in tree.nodes()} == {"x", None}


@briefly
@given(problems())
def test_nodes_describe_one_consistent_tree(problem):
    frame, y, settings = problem
    tree = learner(settings).fit(frame, y)
    nodes = list(tree.nodes())
    assert len(nodes) == tree.n_nodes_
    assert list(tree.nodes(empty=False)) == [node for node in nodes if node.n_rows]
    assert tree.n_empty_ == sum(not node.n_rows for node in nodes)
    for index, node in enumerate(nodes):
        assert node.index == index
        assert tree.node(index) == tree.node_at(node.path) == node
        assert node.size == 1 + sum(child.size for child in node.children)
        assert all(child.parent == node for child in node.children)
        assert node.depth == len(node.path)
        assert (node.n_rows, node.weight) == pytest.approx((len(node.rows), node.weights.sum()))
        assert node.targets.tolist() == [y[r] for r in node.rows]
        assert node.counts == pytest.approx(
            [node.weights @ (node.targets == c) for c in tree.classes_]
        )
        if split := node.split:
            assert split.test == node.candidates[node.attribute].test
            assert split.score == node.scores[node.attribute]
            assert split.conditions == [child.condition for child in node.children]
            shared = split.shares * split.missing
            assert split.sizes + shared == pytest.approx([c.weight for c in node.children])
    assert all(rule.conditions == rule.node.conditions for rule in tree.rules())


@briefly
@given(problems())
def test_the_working_lists_every_threshold_and_grouping(problem):
    frame, y, settings = problem
    grower = Grower(frame, y, range(len(y)), settings)
    for node in list(learner(settings).fit(frame, y).nodes(empty=False))[:3]:
        rows = dict(zip(node.rows.tolist(), node.weights, strict=True))
        for name in frame:
            tried, expected = node.tried(name), grower.divisions(name, rows)
            assert [split.conditions for split in tried] == [d.conditions for d in expected]
            assert tried.allowed.tolist() == [d.allowed for d in expected]
            assert tried.gains == pytest.approx([d.fall for d in expected], abs=1e-11)
            assert tried.scores == pytest.approx([split.score for split in tried], abs=1e-11)
            if name in node.candidates:
                assert tried[tried.best].test == node.candidates[name].test
            if name in settings.numeric:
                curve = node.threshold_curve(name)
                assert curve.thresholds.tolist() == [split.threshold for split in tried]
                assert curve.gains == pytest.approx([s.gain + s.charge for s in tried], abs=1e-11)


def test_xor_is_learnt_unless_zero_gain_stops():
    frame, y = letters("k00n k01y k10y k11n")
    assert ID3Classifier().fit(frame, y).predict(frame).tolist() == y
    root = ID3Classifier(stop_at_zero_gain=True).fit(frame, y).root_
    assert (root.stop, root.tied) == ("zero_gain", ("c1", "c2"))


def test_a_tiny_split_info_does_not_turn_rounding_into_gain():
    n_rows = 120_000  # at this size the rounding happens to be positive
    frame = pd.DataFrame({"x": np.arange(n_rows) < 3}, dtype=float)
    model = ID3Classifier("gain_ratio", stop_at_zero_gain=True, numeric=["x"])
    assert model.fit(frame, np.arange(n_rows) % 3).root_.stop == "zero_gain"


def test_a_tree_deeper_than_the_recursion_limit():
    frame, y = pd.DataFrame({"x": range(1200)}), np.arange(1200) % 2
    tree = ID3Classifier().fit(frame, y)
    assert tree.depth_ == len(tree.rules()[-1].conditions) == 1199
    assert len(tree.trace({"x": 1199}).nodes) == 1200
    assert (tree.predict(frame) == y).all()


def test_the_working_of_large_numbers_keeps_its_decimals():
    y = [123456789.1] * 3 + [987654321.5, 987654322.5]
    split = CARTRegressor(max_depth=1).fit(np.arange(5)[:, None], y).root_.split
    assert split.impurities == pytest.approx([0, 0.25], abs=1e-9)
