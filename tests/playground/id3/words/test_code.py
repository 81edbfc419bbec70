import pytest

from mlcore.data.samples import TABLES
from mlcore.id3 import C45Classifier, CARTRegressor, ID3Classifier
from playground.document.code import code_html
from playground.id3.words.code import LISTED, code_state


def lit_lines(tree, node):
    return code_html(LISTED, code_state(tree, node, True).lit).count("<mark>")


def test_the_variables_are_the_books():
    table = TABLES["weather"].read()
    tree = ID3Classifier().fit(table.X, table.y)
    assert code_state(tree, tree.node(1), True).variables == {
        "rows": "5 rows",
        "counts": "No: 3 and Yes: 2",
        "majority": "No",
        "scores": "Temperature: 0.571, Humidity: 0.971 and Wind: 0.020",
        "best": "Humidity",
    }
    assert code_state(tree, tree.node(1), False).variables == {"rows": "5 rows"}


@pytest.mark.parametrize("learner", [ID3Classifier(), C45Classifier(), CARTRegressor(max_depth=2)])
def test_every_node_lights_a_line_and_other_methods_are_named(learner):
    table = TABLES["restaurant"].read()
    y = range(12) if isinstance(learner, CARTRegressor) else table.y
    tree = learner.fit(table.X, list(y))
    assert all(lit_lines(tree, node) in (1, 2) for node in tree.nodes())
    assert bool(code_state(tree, tree.root_, True).remark) != isinstance(learner, ID3Classifier)
