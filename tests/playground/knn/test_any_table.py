"""Categories, numeric targets, large tables and far values, from the table to the picture."""

import re

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from mlcore import InputError, Limits, read_table
from playground.document.render import to_text
from playground.knn import edits
from playground.knn.figures.plane import plane_layers
from playground.knn.lab import KnnLab
from playground.knn.layouts import layout_of
from playground.knn.regions import shading_of
from playground.knn.samples import sample_scene
from playground.knn.scene import KnnScene
from playground.knn.words.answer import answer_document
from playground.knn.words.picture import picture_warnings
from playground.knn.words.working import working_document
from playground.tables.record import TableRecord
from playground.work import host

MIXED = "age,colour,buys\n20.5,red,no\n30.5,dark blue,yes\n41,?,yes\n25,red,no\n38,dark blue,yes"
LINE = "x,y\n0.5,1.1\n2,4.2\n4,6.3\n7,4.4\n10,2.5\n11,1.6\n12,0.7\n13,0.8\n14,0.9\n15,0.15\n16,0.25"


def scene_of(text, query=None, **settings):
    data = TableRecord.from_table(read_table(text.encode()))
    scene = KnnScene().with_table("", data).but(**settings)
    return edits.type_query(scene, query) if query else scene


def said(scene, write=answer_document):
    lab = KnnLab(scene)
    return to_text(write(lab, lab.answer))


def warnings(scene):
    lab = KnnLab(scene)
    return " ".join(picture_warnings(lab, layout_of(lab)))


@pytest.mark.parametrize(
    "typed", ["30,dark blue", "30, Dark Blue", "(30; dark blue)", '30,"dark blue"']
)
def test_a_typed_category_is_spelt_as_in_the_table(typed):
    assert scene_of(MIXED, typed).query.at == (30, "dark blue")


def test_each_columns_part_is_worked():
    text = said(scene_of(MIXED, "30.5, red", metric="gower", k=1), working_document)
    assert "((|30.5 − 25|)/20.5 + 0)/2 = 0.134" in text
    assert "25→0.268" in text and "red→0" in text and "?→1" in text
    assert re.search(r"0\.134\s+25→0\.268", text), "the distance leads, where it is in sight"


def test_the_rings_hold_each_row_at_its_distance():
    scene = sample_scene("weather")
    rows = [scene.points.decode(row) for row in scene.points.values]
    differing = [sum(a != b for a, b in zip(row, scene.query.at, strict=True)) for row in rows]
    assert np.hypot(*layout_of(KnnLab(scene)).spots.T) == pytest.approx(differing)
    assert layout_of(KnnLab(scene), reveal=False).kind == "grid"


@pytest.mark.parametrize("table", ["weather", MIXED], ids=["categories", "mixed"])
def test_each_cell_is_shaded_as_a_query_moved_there_is_answered(table):
    scene = (scene_of(table, k=1) if "\n" in table else sample_scene(table)).but(picture="axes")
    lab = KnnLab(scene)
    layout = layout_of(lab)
    answers = shading_of(lab, layout).answers
    assert len(np.unique(answers[~np.isnan(answers)])) == 2
    for (row, column), answer in list(np.ndenumerate(answers))[:: 1 + answers.size // 40]:
        spot = (np.array([column, row]) + 0.5) / answers.shape[::-1] * layout.view.spans
        moved = edits.move_query(scene, 1, spot + layout.view[::2])
        assert (
            "?" in moved.query.at
            if np.isnan(answer)
            else KnnLab(moved).answer.working.label == answer
        )


def test_bad_input_gets_a_sentence_and_the_points_stay_drawn():
    unseen = scene_of(MIXED, "30, green")
    assert "No training row has colour = green" in said(unseen)
    assert edits.move_query(sample_scene("weather"), 1, (1, 1)).query.at[2:] == ("High", "Strong")
    assert "no direction" in said(
        edits.type_query(sample_scene("moons").but(metric="cosine"), "0,0")
    )
    lab = KnnLab(unseen.but(metric="cosine"))
    assert "Cosine distance needs columns of numbers, and colour" in lab.refusal
    drawn = plane_layers(lab, layout_of(lab))[2]["data"]
    assert sum(len(trace["x"]) for trace in drawn if trace["mode"] == "markers") == 5 + 1
    with pytest.raises(InputError, match="old"):
        edits.type_query_value(unseen, "age", "old")


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ({"k": 2}, ["Mean = (6.3 + 4.4)/2 = 5.350", "the mean of 2 neighbours"]),
        ({"k": 2, "weights": "distance"}, ["1.000 × 6.3 + 0.500 × 4.4 = 8.5", "8.5/1.5 = 5.667"]),
        ({"k": 1, "weights": "gaussian", "bandwidth": 2}, ["2^2)) = 0.882", "Q1 is 6.300"]),
    ],
)
def test_a_mean_is_worked(settings, lines):
    text = said(scene_of(LINE, "5", **settings), working_document)
    assert [line for line in lines if line not in text] == []


@pytest.mark.parametrize("name", ["wave", "hill"])
def test_the_curve_and_the_surface_are_scikit_learns(name):
    scene = sample_scene(name).but(weights="distance")
    apart = (
        scene.points.values + np.arange(len(scene.points))[:, None] * 1e-6
    )  # scikit-learn has no rule for ties
    scene = scene.but(points=scene.points.but(values=apart))
    lab = KnnLab(scene)
    heights = shading_of(lab, layout_of(lab)).answers
    cells = np.random.default_rng(0).integers(heights.shape[::-1], size=(200, 2))
    spots = (cells + 0.5) / heights.shape[::-1] * scene.view.spans + scene.view[::2]
    peer = KNeighborsRegressor(5, weights="distance").fit(scene.points.values, scene.points.targets)
    assert heights[cells[:, 1], cells[:, 0]] == pytest.approx(peer.predict(spots[:, scene.drawn]))


def test_on_a_curves_plane_a_click_and_a_drag_set_the_target():
    scene = edits.add_points(scene_of(LINE), [(3, 5.5)], 0, Limits())
    scene = edits.move_point(scene, 0, (1, -2))
    rows = scene.data.frame().to_numpy().tolist()
    assert (rows[0], rows[-1]) == (["1", "-2"], ["3", "5.5"])
    assert scene.points.targets[[0, -1]].tolist() == [-2, 5.5]


def test_every_row_votes_and_only_the_picture_is_a_sample(monkeypatch):
    monkeypatch.setenv(host.SETTING, "points=20")
    table = "a,b,class\n" + "".join(f"{n}.5,{n % 7}.5,{'xy'[n % 2]}\n" for n in range(50))
    scene = scene_of(table, k=1)
    drawn = layout_of(KnnLab(scene)).drawn
    row = np.setdiff1d(range(50), drawn)[0]
    scene = edits.put_query(scene, scene.points.values[row].tolist(), new=False)
    assert len(drawn) == 20 and KnnLab(scene).answer.rows.tolist() == [row]
    assert "a random 20 of the 50 points" in warnings(scene)


def test_a_far_value_is_named_whether_it_is_left_outside_or_squashes_the_rest():
    rows = "".join(f"{n % 7}.5,{n % 5}.5,{'xy'[n % 2]}\n" for n in range(30))
    scene = scene_of(f"a,b,class\n{rows}999999999,1,x")
    assert scene.view.x1 < 10 and scene.query.at == (3.5, 2.5)
    assert "Point 31 is far outside the picture" in warnings(scene)
    assert "Point 31 is so far away" in warnings(scene.fitted_to_view(far_too=True))
    moons = sample_scene("moons")
    assert warnings(moons) == "" and "Q1 is far outside" in warnings(
        edits.type_query(moons, "1e12,0")
    )
