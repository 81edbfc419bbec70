from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given

from mlcore.id3 import ID3Classifier, class_trouble, find_contradictions, thin_leaves
from tests.mlcore.id3.tables import letters, tables


@given(tables())
def test_contradictions_are_all_that_a_full_tree_gets_wrong(table):
    frame, y, numeric = table
    alike = defaultdict(list)
    for position, row in enumerate(frame.to_numpy().tolist()):
        alike[repr(row)].append(position)
    found = find_contradictions(frame, y)
    mixed = [rows for rows in alike.values() if len({y[r] for r in rows}) > 1]
    assert [group.tolist() for group in found.groups] == mixed
    predicted = ID3Classifier(numeric=numeric).fit(frame, y).predict(frame)
    assert found.best_accuracy == pytest.approx(np.mean(predicted == np.array(y)))


def test_thin_leaves_hold_one_or_two_rows():
    tree = ID3Classifier().fit(*letters("ay bn bn cy cy cy dn"), rows=range(6))
    assert [leaf.n_rows for leaf in tree.root_.children] == [1, 2, 3, 0]
    assert thin_leaves(tree) == 2


@pytest.mark.parametrize(
    ("y", "trouble"),
    [
        (list("yn"), None),
        (list(range(10)) * 5, None),
        (list("abcdefghijkl") * 3, None),
        (list("abcdefghijkl"), "distinct"),
        (list(range(100, 120)), "continuous"),
        ([f"{n},5" for n in range(12)] * 5, "continuous"),
        (np.linspace(0, 1, 30).repeat(4), "continuous"),
    ],
)
def test_a_class_column_that_is_no_set_of_classes(y, trouble):
    assert class_trouble(y) == trouble
