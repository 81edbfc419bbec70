import doctest
from pathlib import Path

import pytest
from hypothesis import given

from mlcore.id3 import ID3Classifier, textbook
from tests.mlcore.id3.tables import tables


def test_the_examples_in_the_file_hold():
    failed, tried = doctest.testmod(textbook)
    assert tried and not failed


@pytest.mark.parametrize("page", ["id3", "c45-cart", "pruning", "trees-api"])
def test_the_examples_in_the_docs_hold(page):
    path = Path(__file__).parents[3] / "docs" / f"{page}.md"
    failed, tried = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert tried and not failed


def as_in_the_book(node):
    if node.is_leaf:
        return node.label
    return {"{} {} {}".format(*child.condition): as_in_the_book(child) for child in node.children}


@given(tables(kinds=["text", "bit", "number"]))
def test_the_engine_grows_the_textbooks_tree(table):
    frame, y, numeric = table
    rows = list(map(textbook.Row, frame.to_dict("records"), y, strict=True))
    tree = ID3Classifier(numeric=numeric).fit(frame, y)
    assert repr(as_in_the_book(tree.root_)) == repr(textbook.id3(rows, rows))
