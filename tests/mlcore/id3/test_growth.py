import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from mlcore import InputError
from mlcore.id3 import CRITERIA, ID3Classifier, budget
from tests.mlcore.id3 import by_hand
from tests.mlcore.id3.by_hand import letters, tables


def assert_grown_as_by_hand(frame, y, numeric, rows, **settings):
    tree = ID3Classifier(numeric=numeric, **settings).fit(frame, y, rows)
    expected = by_hand.grow(frame, y, rows, **settings)
    for node, (facts, scores) in zip(tree.nodes(), expected, strict=True):
        assert (node.rows.tolist(), node.label, node.attribute, node.threshold, node.stop) == facts
        assert node.scores == pytest.approx(scores, abs=1e-12)


@pytest.mark.parametrize("criterion", CRITERIA)
@given(tables(), st.booleans(), st.sampled_from([None, None, 0, 2]), st.integers(1, 2))
def test_trees_are_those_grown_by_hand(criterion, table, stop, depth, step):
    rows = range(0, len(table[1]), step)
    settings = {"criterion": criterion, "stop_at_zero_gain": stop, "max_depth": depth}
    assert_grown_as_by_hand(*table, rows, **settings)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_many_classes_and_many_values(criterion):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, [3, 40, 4, 6], (400, 4)), columns=list("abcd"))
    frame = frame.astype({"a": str, "b": str, "c": float}).assign(d=frame.d.replace(0, np.nan))
    y = rng.integers(0, 150, 400).tolist()
    assert_grown_as_by_hand(frame, y, ["c", "d"], range(400), criterion=criterion)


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


def test_the_leftmost_column_wins_ties_all_through_a_large_tree():
    rng = np.random.default_rng(2)
    x = rng.random(20_000)
    frame = pd.DataFrame({"x": x, "mirror": -x})
    tree = ID3Classifier().fit(frame, rng.integers(0, 30, len(x)))
    assert {node.attribute for node in tree.nodes()} == {"x", None}


@given(tables())
def test_nodes_describe_one_consistent_tree(table):
    frame, y, numeric = table
    tree = ID3Classifier(numeric=numeric).fit(frame, y)
    for node in tree.nodes():
        assert node.size == 1 + sum(child.size for child in node.children)
        assert all(child.parent == node for child in node.children)
        assert node.depth == len(node.path)
        assert node.n_rows == len(node.rows)
        assert node.counts.tolist() == [[y[r] for r in node.rows].count(c) for c in tree.classes_]
        if node.children:
            split = node.candidates[node.attribute]
            assert split.conditions == [child.condition for child in node.children]
            assert split.counts.tolist() == [child.counts.tolist() for child in node.children]
    assert all(rule.conditions == rule.node.conditions for rule in tree.rules())


@given(tables(), st.sampled_from(list(CRITERIA)))
def test_threshold_curves_score_every_midpoint(table, criterion):
    frame, y, numeric = table
    for node in list(ID3Classifier(criterion, numeric=numeric).fit(frame, y).nodes())[:4]:
        for name in numeric:
            curve = node.threshold_curve(name)
            found = dict(by_hand.divisions(frame[name].tolist(), node.rows))
            labels = [[[y[r] for r in part] for part in parts] for parts in found.values()]
            assert curve.thresholds.tolist() == list(found)
            assert curve.gains == pytest.approx([by_hand.score("gain", b) for b in labels])
            assert curve.scores == pytest.approx([by_hand.score(criterion, b) for b in labels])


def test_xor_is_learnt_unless_zero_gain_stops():
    frame, y = letters("k00n k01y k10y k11n")
    assert ID3Classifier().fit(frame, y).predict(frame).tolist() == y
    root = ID3Classifier(stop_at_zero_gain=True).fit(frame, y).root_
    assert (root.stop, root.tied) == ("zero_gain", ("c1", "c2"))


def test_a_tree_deeper_than_the_recursion_limit():
    frame, y = pd.DataFrame({"x": range(1200)}), np.arange(1200) % 2
    tree = ID3Classifier().fit(frame, y)
    assert tree.depth_ == len(tree.rules()[-1].conditions) == 1199
    assert len(tree.trace({"x": 1199}).nodes) == 1200
    assert (tree.predict(frame) == y).all()


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MOST_COUNTS", "2 classes are too many"),
        ("MOST_NODES", "each test of c0 makes 2 branches"),
        ("MOST_LEVELS", "Set a depth limit"),
        ("MOST_CELLS_SCORED", "Set a depth limit"),
    ],
)
def test_a_tree_beyond_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(budget, limit, 1)
    with pytest.raises(InputError, match=cause):
        ID3Classifier().fit(*letters("00n 01y 10y 11n"))
