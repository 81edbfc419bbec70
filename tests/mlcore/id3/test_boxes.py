import numpy as np
import pandas as pd
import pytest

from mlcore import InputError
from mlcore.id3 import ID3Classifier, leaf_boxes
from tests.mlcore.id3.tables import letters


@pytest.mark.parametrize("view", [(-1, 2), (0.3, 0.6)])
def test_boxes_tile_the_view_as_the_tree_classifies_it(view):
    rng = np.random.default_rng(0)
    points = pd.DataFrame(rng.random((80, 2)), columns=["y", "x"])
    tree = ID3Classifier().fit(points, rng.choice(list("abc"), 80))
    boxes = leaf_boxes(tree, "x", "y", view, (0, 1))
    areas = [(box.x1 - box.x0) * (box.y1 - box.y0) for box in boxes]
    assert min(areas) > 0
    assert sum(areas) == pytest.approx(view[1] - view[0])
    for inset in (0.001, 0.999):
        corners = [(b.x0 + inset * (b.x1 - b.x0), b.y0 + inset * (b.y1 - b.y0)) for b in boxes]
        result = tree.classify(pd.DataFrame(corners, columns=["x", "y"]))
        assert result.nodes.tolist() == [box.node for box in boxes]
        assert result.labels.tolist() == [box.label for box in boxes]


def test_a_categorical_test_has_no_boxes():
    with pytest.raises(InputError, match="not a threshold"):
        leaf_boxes(ID3Classifier().fit(*letters("pay qan")), "c0", "c1", (0, 1), (0, 1))


def test_each_step_cuts_one_box_in_two():
    X = pd.DataFrame({"x": [1.0, 1, 3, 3], "y": [1.0, 3, 1, 3]})
    tree = ID3Classifier(numeric=["x", "y"]).fit(X, list("ABCC"))

    def corners(step):
        return {(b.x0, b.x1, b.y0, b.y1) for b in leaf_boxes(tree, "x", "y", (0, 4), (0, 4), step)}

    assert corners(-1) == {(0, 4, 0, 4)}
    assert corners(0) == {(0, 2, 0, 4), (2, 4, 0, 4)}
    assert corners(1) == corners(None) == {(0, 2, 0, 2), (0, 2, 2, 4), (2, 4, 0, 4)}
