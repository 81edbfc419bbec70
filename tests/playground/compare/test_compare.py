import re

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from mlcore.id3 import METHODS
from playground.compare import words
from playground.compare.figures import tree_layers
from playground.compare.lab import CompareLab
from playground.compare.scene import CompareScene
from playground.document.render import to_text
from playground.knn import samples
from playground.work.memory import Memory


def compared(sample, **settings):
    return CompareLab(samples.sample_scene(sample), CompareScene(**settings), Memory())


def test_a_stretch_is_lost_on_the_tree_and_a_rotation_on_knn():
    def scores(**change):
        lab = compared("checkerboard", **change)
        return [score.accuracy for score in lab.scores()]

    (knn, tree), rotated, stretched = scores(), scores(rotation=45), scores(stretch=8)
    assert rotated[0] == knn and rotated[1] != tree
    assert stretched[1] == pytest.approx(tree, abs=0.006) and stretched[0] < knn - 0.05


@pytest.mark.parametrize(
    ("change", "n_new"),
    [({"rotation": 90}, 2), ({"rotation": 35, "stretch": 3}, 2), ({"stretch": 4}, 1)],
)
def test_a_turned_axis_has_a_new_name_and_a_true_formula(change, n_new):
    lab = compared("iris", **change)
    assert lab.names == ["u", "v"][:n_new] + lab.titles[n_new:]
    assert set(lab.tree.attributes_) == set(lab.names)
    said = words.remarks(lab)[0].replace("−", "-").replace("×", "*")
    for place, title in enumerate(lab.titles):
        said = said.replace(title, f"old[{place}]")
    formulas = re.findall(r"[uv] = (.*?)(?= and |\.$)", said)
    assert len(formulas) == n_new
    for place, formula in enumerate(formulas):
        worked = eval(formula, {"old": lab.scene.spots.T})
        assert worked == pytest.approx(lab.knn.scene.spots[:, place], abs=1e-3)


@pytest.mark.parametrize("method", METHODS)
def test_each_cut_adds_one_rectangle_and_they_always_tile_the_plane(method):
    total = len(compared("moons", method=method).decisions)
    for cuts in (0, 1, 2, total - 1, total):
        lab = compared("moons", method=method, cuts=cuts)
        boxes = lab.boxes(lab.step)
        assert len(boxes) == cuts + 1
        area = sum((box.x1 - box.x0) * (box.y1 - box.y0) for box in boxes)
        assert area == pytest.approx(np.prod(lab.scene.view.spans))
        assert len(tree_layers(lab, boxes)) == 3


@pytest.mark.parametrize("sample", ["wave", "hill"])
def test_a_numeric_target_gets_scikit_learns_regression_tree(sample):
    lab = compared(sample, max_depth=3)
    points = lab.scene.points
    theirs = DecisionTreeRegressor(max_depth=3).fit(points.values, points.targets)
    means = sorted(box.label for box in lab.boxes(None))
    assert means == pytest.approx(np.unique(theirs.predict(points.values)))
    assert "RMSE" in to_text(words.tree_score(lab, lab.scores()[1]))
    assert len(tree_layers(lab, lab.boxes(None))) == 3


def test_the_hidden_question_states_what_the_answer_depends_on():
    asked = to_text(words.question(compared("moons", method="c45", max_depth=3, rotation=20)))
    for part in ("k = 5", "C4.5", "depth limit of 3", "rotated by 20°"):
        assert part in asked
