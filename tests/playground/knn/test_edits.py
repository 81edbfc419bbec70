import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlcore import InputError, Limits, read_table
from playground.knn import edits, evaluation, samples
from playground.knn.lab import KnnLab
from playground.knn.layouts import layout_of
from playground.knn.regions import shading_of
from playground.knn.scene import KnnScene
from playground.knn.view import View
from playground.tables.edits import with_attributes
from playground.tables.record import TableRecord


def from_text(text):
    return KnnScene().with_table("", TableRecord.from_table(read_table(text.encode())))


@pytest.mark.parametrize("typed", ["0.7,1.5", " (0.7, 1.5) ", "0.7 1.5", "0,7; 1,5", "0,7 1,5"])
def test_typed_coordinates(typed):
    assert edits.parse_values(KnnScene(), typed, "xy") == [0.7, 1.5]


@pytest.mark.parametrize(
    "typed", ["", "1", "1,2,3", "0,7,1,5", "a,b", "nan,1", "1e999,1", "1e200,1"]
)
def test_bad_coordinates(typed):
    with pytest.raises(InputError):
        edits.type_query(KnnScene(), typed)


@pytest.mark.parametrize(
    ("view", "spot", "snap", "kept"),
    [
        (View(), (3.14159, 2.71828), False, [3.14, 2.72]),
        (View(), (3.14159, -0.2), True, [3, 0]),
        (View(0, 1e-8, 0, 1e9), (3.14159e-9, 2.71828e8), False, [3.14e-9, 2.72e8]),
    ],
)
def test_a_click_keeps_the_digits_that_a_pixel_has(view, spot, snap, kept):
    scene = edits.add_points(KnnScene(view=view, snap=snap), [spot], 0, Limits())
    assert scene.points.values.tolist() == [kept]


def test_the_test_split_and_its_scaling_agree_with_scikit_learn():
    lab = KnnLab(samples.sample_scene("penguins").but(test_percent=30, k=1))
    model = lab.model
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
    peer.fit(model.X.iloc[model.training], model.y[model.training])
    assert np.allclose(model.knn.scaling_.offset, peer[0].mean_)
    accuracy = evaluation.test_scores(lab).matrix.accuracy
    assert accuracy == peer.score(model.X.iloc[model.test], model.y[model.test])
    assert len(model.training) + len(model.test) == 342


def test_regions_are_the_slice_through_the_query():
    scene = edits.type_query(samples.sample_scene("iris").but(k=1), "5.01, 2.03, 4, 1")
    lab = KnnLab(scene)
    answers = shading_of(lab, layout_of(lab)).answers
    rows, columns = np.random.default_rng(0).integers(512, size=(2, 500))
    spots = (np.c_[columns, rows] + 0.5) / 512 * scene.view.spans + scene.view[::2]
    peer = KNeighborsClassifier(1).fit(scene.points.values, scene.points.labels)
    assert (answers[rows, columns] == peer.predict(np.c_[[(5.01, 2.03)] * 500, spots])).all()


def test_a_row_comes_back_when_its_missing_feature_is_dropped():
    scene = from_text("a,b,c,class\n1.5,2.5,,x\n2.5,1.5,3.5,y\n3.5,0.5,1.5,x")
    assert len(KnnLab(scene).model.training) == 2
    assert len(KnnLab(scene.with_data(with_attributes(scene.data, "ab"))).model.training) == 3


def test_rows_without_a_class_become_queries():
    scene = from_text("a,b,class\n1.5,2.5,x\n2.5,1.5,y\n0.7,0.7,?")
    assert [query.at for query in scene.queries] == [(0.7, 0.7)]
