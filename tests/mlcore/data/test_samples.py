import numpy as np
import pytest

from mlcore.data.samples import TABLES
from mlcore.id3 import CARTRegressor, ID3Classifier, prune


def grown(name, rows=None):
    table = TABLES[name].read()
    return ID3Classifier(numeric=table.numeric).fit(table.X, table.y, rows)


@pytest.mark.parametrize(
    ("name", "attributes", "counts"),
    [
        ("weather", 4, {"Yes": 9, "No": 5}),
        ("weather-day", 5, {"Yes": 9, "No": 5}),
        ("restaurant", 10, {"Yes": 6, "No": 6}),
        ("contact-lenses", 4, {"None": 15, "Soft": 5, "Hard": 4}),
        ("loan", 4, {"是": 9, "否": 6}),
        ("watermelon", 6, {"是": 8, "否": 9}),
        ("watermelon-pruning", 6, {"是": 8, "否": 9}),
        ("watermelon-pruning-english", 6, {"yes": 8, "no": 9}),
        ("watermelon-missing", 6, {"是": 8, "否": 9}),
        ("buys-computer", 4, {"yes": 9, "no": 5}),
        ("temperatures", 1, {"Yes": 3, "No": 3}),
        ("xor", 2, {"True": 2, "False": 2}),
        ("tic-tac-toe", 9, {"yes": 626, "no": 332}),
        ("monks-1", 6, {"1": 216, "0": 216}),
        ("monks-2", 6, {"1": 142, "0": 290}),
        ("titanic", 3, {"Yes": 711, "No": 1490}),
    ],
)
def test_tables_have_their_published_shapes(name, attributes, counts):
    table = TABLES[name].read()
    assert table.X.shape[1] == attributes
    assert table.y.value_counts().to_dict() == counts


@pytest.mark.parametrize(
    ("name", "gains"),
    [
        ("weather", {"Outlook": 0.246750, "Humidity": 0.151836, "Wind": 0.048127}),
        ("weather-day", {"Day": 0.940286}),
        ("restaurant", {"Patrons": 0.540852, "Type": 0}),
        ("loan", {"有自己的房子": 0.419973, "年龄": 0.083007, "信贷情况": 0.362990}),
        ("watermelon", {"纹理": 0.380592}),
        ("buys-computer", {"age": 0.246750, "student": 0.151836}),
        ("temperatures", {"Temperature": 0.459148}),
        ("xor", {"A": 0, "B": 0}),
    ],
)
def test_roots_match_the_books(name, gains):
    root = grown(name).root_
    assert root.attribute == next(iter(gains))
    assert {name: root.gains[name] for name in gains} == pytest.approx(gains, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "root"), [("watermelon-pruning", "脐部"), ("watermelon-pruning-english", "Navel")]
)
def test_zhous_pruning_example(name, root):
    sample = TABLES[name]
    table, held_out = sample.read(), list(sample.held_out)
    tree = grown(name, np.setdiff1d(range(17), held_out))
    pruning = prune(tree, table.X.iloc[held_out], table.y.iloc[held_out])
    assert (tree.root_.attribute, pruning.right_before, pruning.right_after) == (root, 3, 5)


def test_zhous_gains_with_missing_values():
    table = TABLES["watermelon-missing"].read()
    root = ID3Classifier(missing="fractional").fit(table.X, table.y).root_
    printed = [0.252, 0.171, 0.145, 0.424, 0.289, 0.006]
    assert [root.gains[name] for name in table.X] == pytest.approx(printed, abs=5e-4)


def test_li_hangs_regression_exercise():
    table = TABLES["regression"].read()
    assert table.predicts_numbers and table.numeric == ("x",)
    steps = CARTRegressor(max_depth=2).fit(table.X, table.y_numbers).predict(table.X)
    assert np.unique(steps) == pytest.approx([4.72, 5.57, 7.475, 8.643], abs=1e-3)


def test_monks_3_has_five_per_cent_noise():
    table = TABLES["monks-3"].read()
    a = table.X.astype(int)
    concept = ((a.a5 == 3) & (a.a4 == 1)) | ((a.a5 != 4) & (a.a2 != 3))
    assert concept.sum() == 228
    assert (concept != table.y.astype(int)).sum() == 22
    assert TABLES["monks-3"].content() == TABLES["monks-3"].content()
