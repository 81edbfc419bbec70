import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.data.samples import TABLES
from mlcore.id3 import (
    C45Classifier,
    CARTClassifier,
    CARTRegressor,
    ID3Classifier,
    Settings,
    decision_tree,
    learner,
)
from tests.mlcore.id3.by_hand import visits
from tests.mlcore.id3.tables import briefly, letters, problems

FRAME, Y = pd.DataFrame({"a": list("pq"), "t": [0.5, 1.5]}), list("yn")


def threshold_between(low, high):
    return ID3Classifier().fit(pd.DataFrame({"t": [low, high]}), Y)


def test_kinds_of_columns():
    frame = pd.DataFrame(
        {
            "text": list("baab"),
            "flag": [True, False, True, True],
            "category": pd.Categorical(list("zyzy"), categories=list("xyz")),
            "codes": [2, 1, 1, 2],
            "whole": pd.array([1, 2, 3, None], "Int64"),
            "digits": list("1234"),
        }
    )
    tree = ID3Classifier().fit(frame, [7, 3, 3, 7])
    assert tree.classes_.tolist() == [3, 7]
    assert tree.numeric_ == ["whole"]
    assert tree.values_ == {
        "text": ("b", "a"),
        "flag": ("True", "False"),
        "category": ("z", "y"),
        "codes": ("2", "1"),
        "digits": ("1", "2", "3", "4"),
    }
    switched = ID3Classifier(numeric=["codes", "digits"]).fit(frame, list("ynny"))
    assert switched.numeric_ == ["codes", "digits"]
    assert switched.values_["whole"] == ("1", "2", "3", "?")


def test_every_kind_of_blank_is_one_value():
    frame = pd.DataFrame({"a": ["None", None, np.nan, "", "?", pd.NA]}, dtype=object)
    tree = ID3Classifier().fit(frame, list("ynnnnn"))
    assert [(rule.conditions, rule.n_rows) for rule in tree.rules()] == [
        ([("a", "=", "None")], 1),
        ([("a", "=", "?")], 5),
    ]


def test_a_code_is_the_same_as_integer_float_or_text():
    tree = ID3Classifier().fit(pd.DataFrame({"a": [1, 1, 1, 2, 2, None]}), list("nnnyyn"))
    assert [tree.trace({"a": two}).label for two in (2, 2.0, "2")] == ["y"] * 3


@briefly
@given(problems(min_rows=2))
def test_rows_go_where_the_conditions_lead(problem):
    frame, y, settings = problem
    half = len(y) // 2
    tree = learner(settings).fit(frame[:half], y[:half])
    result = tree.classify(frame.iloc[:, ::-1].assign(extra=0))
    assert result.labels.tolist() == tree.predict(frame).tolist()
    for at, row in frame.iterrows():
        visited = list(visits(tree.root_, row))
        ends = {node: weight for node, weight, stops in visited if stops}
        _, nodes, weights = (of_parts[result.parts[0] == at] for of_parts in result.parts)
        assert dict(zip(map(tree.node, nodes), weights, strict=True)) == pytest.approx(ends)
        assert result.shared[at] == (len(ends) > 1)
        above_all = [node for node, *_ in visited if all(node in end.lineage for end in ends)]
        assert result.nodes[at] == above_all[-1].index
        lost = sorted((end for end in ends if not end.is_leaf), key=lambda end: end.depth)
        assert result.unseen[at] in ([end.attribute for end in lost] or [None])
        shares = sum(weight * end.shares for end, weight in ends.items())
        if settings.regression:
            mean = sum(weight * end.label for end, weight in ends.items())
            assert result.labels[at] == pytest.approx(mean)
        else:
            leaders = tree.classes_[shares > shares.max() - 1e-9]
            assert result.labels[at] == next(label for label in y if label in leaders)
    trace = tree.trace(row)
    assert (list(trace.nodes), trace.label) == (above_all, result.labels[-1])
    assert [node for node, _ in trace.visits] == [node for node, *_ in visited]
    assert dict(trace.ends) == pytest.approx(ends)
    assert trace.shares == pytest.approx(shares)
    if not settings.regression:
        assert tree.predict_proba(frame)[-1] == pytest.approx(shares)


@briefly
@given(problems())
def test_the_table_that_a_tree_gives_back_grows_the_same_tree(problem):
    frame, y, settings = problem
    tree = learner(settings).fit(frame, y)
    assert str(learner(settings).fit(*tree.training_)) == str(tree)


def test_true_is_one():
    for trained, asked in [
        ([True, False], [1, 0]),
        ([1, 0], [True, False]),
        (["TRUE", "FALSE"], [True, False]),
    ]:
        tree = ID3Classifier(numeric=[]).fit(pd.DataFrame({"c": trained * 2}), Y * 2)
        assert tree.predict(pd.DataFrame({"c": asked})).tolist() == Y
    assert threshold_between(0.2, 0.8).predict(pd.DataFrame({"t": [False, True]})).tolist() == Y


def test_printing_a_tree_shows_it(monkeypatch):
    table = TABLES["weather"].read()
    assert str(ID3Classifier(max_depth=3)) == "ID3Classifier(max_depth=3)"
    assert str(ID3Classifier(max_depth=0).fit(table.X, table.y)) == "All rows: Yes (14)"
    assert str(CARTClassifier(max_depth=2).fit(table.X, table.y)).splitlines() == [
        "Outlook in {Sunny, Rain}",
        "|   Humidity = High: No (5)",
        "|   Humidity = Normal: Yes (5)",
        "Outlook = Overcast: Yes (4)",
    ]
    monkeypatch.setattr(decision_tree, "MOST_LINES", 2)
    assert "and 5 more branches" in str(ID3Classifier().fit(table.X, table.y))


def test_a_value_never_seen_takes_the_majority_of_its_node():
    tree = ID3Classifier().fit(*letters("pxy pxy pyn qxn qxn qyn"))
    trace = tree.trace({"c0": "p", "c1": "new"})
    assert ([node.index for node in trace.nodes], trace.label, trace.unseen) == ([0, 1], "y", "c1")


def test_training_on_some_rows_keeps_the_whole_tables_classes_and_values():
    tree = ID3Classifier().fit(*letters("ax by cz by"), rows=[3, 2])
    assert tree.classes_.tolist() == ["x", "y", "z"]
    assert [child.rows.tolist() for child in tree.root_.children] == [[], [3], [2]]


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [(1.69, 1.7, "1.695"), (-100.1, 100.2, "0.05"), (0.1, 0.2, "0.15"), (-0.3, 0.3, "0.0")],
)
def test_thresholds_print_cleanly(low, high, text):
    assert repr(threshold_between(low, high).root_.threshold) == text


@given(st.floats(-1e308, 1e308), st.floats(0, 1e307))
def test_thresholds_always_separate_their_neighbours(low, gap):
    for high in np.nextafter([low, low + gap], np.inf):
        assert low <= threshold_between(low, high).root_.threshold < high


def test_rows_as_lists_keep_their_numbers():
    tree = ID3Classifier().fit([["p", 0.5], ["p", 1.5]], Y)
    assert (tree.attributes_, tree.numeric_) == (["x0", "x1"], ["x1"])
    assert tree.predict([["p", 9], ["q", 0]]).tolist() == ["n", "y"]


def by_threshold():
    return ID3Classifier(forced={(): "t"}).fit(FRAME, Y)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: ID3Classifier("entropy"), "criterion must be one of"),
        (lambda: ID3Classifier(max_depth=-1), "max_depth"),
        (lambda: ID3Classifier(numeric="t"), "list of column names"),
        (lambda: ID3Classifier(forced={"a": "t"}), "forced must map paths"),
        (lambda: ID3Classifier(forced={(): ("t", np.nan)}), "forced must map paths"),
        (lambda: ID3Classifier("variance"), "Use CARTRegressor"),
        (lambda: ID3Classifier(splits="two"), "splits must be one of"),
        (lambda: ID3Classifier(missing="drop"), "missing must be one of"),
        (lambda: ID3Classifier(min_samples_split=1), "min_samples_split"),
        (lambda: C45Classifier(min_samples_leaf=0), "min_samples_leaf"),
        (lambda: C45Classifier(confidence=25), "at most 0.5"),
        (lambda: CARTClassifier(ccp_alpha=np.nan), "ccp_alpha must be a number"),
        (lambda: Settings("variance", confidence=0.25), "takes no confidence"),
        (lambda: Settings(confidence=0.25, ccp_alpha=0.1), "not by both"),
        (lambda: CARTRegressor().fit(FRAME, Y), "predicts a number"),
        (lambda: by_threshold().root_.tried("b"), "no attribute called b"),
        (lambda: ID3Classifier().predict(FRAME), "Call fit first"),
        (lambda: ID3Classifier().fit(FRAME[:0], []), "no rows"),
        (lambda: ID3Classifier().fit(FRAME[[]], Y), "no attributes"),
        (lambda: ID3Classifier().fit([[1], [2, 3]], Y), "equal length"),
        (lambda: ID3Classifier().fit(FRAME, ["y"]), "each row: 2, not 1"),
        (lambda: ID3Classifier().fit(FRAME, None), "one list"),
        (lambda: ID3Classifier().fit(FRAME, ["y", None]), "Row 2 has no class"),
        (lambda: ID3Classifier().fit(FRAME[["a", "a"]], Y), "Two columns are called a"),
        (lambda: ID3Classifier().fit(FRAME.assign(a=[[1], [2]]), Y), "one value in each cell"),
        (lambda: ID3Classifier().fit(FRAME.assign(t=[0.5, np.inf]), Y), "infinite"),
        (lambda: ID3Classifier().fit(FRAME, Y, rows=[]), "No rows are left"),
        (lambda: ID3Classifier().fit(FRAME, Y, rows=[2]), "from 0 to 1"),
        (lambda: ID3Classifier(numeric=["b"]).fit(FRAME, Y), "no such column"),
        (lambda: ID3Classifier(numeric=["a"]).fit(FRAME, Y), "“p” is not a number"),
        (lambda: by_threshold().predict(FRAME[["a"]]), "no column called t"),
        (lambda: by_threshold().trace({"a": "p", "t": "hot"}), "“hot” is not a number"),
        (lambda: by_threshold().trace(["p", 1]), "mapping"),
        (lambda: by_threshold().node(3), "no node 3"),
        (lambda: by_threshold().root_.threshold_curve("a"), "no thresholds"),
        (lambda: ID3Classifier().fit([[1], [2]], Y).predict([[1, 2]]), "2 values in each row"),
    ],
)
def test_bad_input_is_named(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()
