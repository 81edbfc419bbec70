import io

import numpy as np
import plotly.graph_objects as go
import pytest
from PIL import Image, ImageColor

from playground.charts.style import PAPER, class_style
from playground.knn import edits, evaluation, samples
from playground.knn.figures.accuracy import curves_figure
from playground.knn.figures.plane import plane_layers
from playground.knn.figures.plane.points import point_traces
from playground.knn.figures.plane.shading import BOUNDARY
from playground.knn.lab import KnnLab
from playground.knn.layouts import layout_of
from playground.knn.points import Points
from playground.knn.samples import sample_scene
from playground.knn.scene import KnnScene
from playground.work.memory import Memory

SIZES = [size * factor for size in (10, 13) for factor in (0.9, 1, 1.25)]  # of points' markers
CLOUD = np.random.default_rng(0).random((60, 2))
AWKWARD = {
    "duplicates": np.ones((60, 2)),
    "on a line": CLOUD * [1, 0],
    "far away": CLOUD + 1e9,
    "huge": CLOUD * 1e9,
    "tiny": CLOUD * 1e-9,
}


def regions_image(scene, memory=None):
    lab = KnnLab(scene, memory)
    return plane_layers(lab, layout_of(lab))[0]["layout"]["images"][0]["source"]


@pytest.mark.parametrize("name", samples.SAMPLES)
def test_every_sample_is_valid_plotly(name):
    scene = samples.sample_scene(name).but(test_percent=20, mark_errors=True, shading="share")
    lab = KnnLab(scene)
    figures = plane_layers(lab, layout_of(lab))
    figures[0]["layout"]["images"] = []
    traces = [trace for figure in figures for trace in go.Figure(figure).data]
    points = [t for t in traces if t.mode == "markers" and t.marker.size in SIZES]
    points = [t for t in points if str(t.marker.color) != PAPER]  # not the blanks inside rings
    unseen = 2 * (name == "penguins") + len(lab.test) * scene.shows_distances
    assert sum(len(trace.x) for trace in points) == len(scene.points) - unseen
    if len(scene.points) > 2:
        lines = go.Figure(curves_figure(evaluation.curves_by_k(lab), 1)).data
        assert len(lines) == 3 + bool(len(lab.test))


@pytest.mark.parametrize("name", AWKWARD)
def test_each_pixel_has_the_colour_of_the_class_predicted_there(name):
    labels = np.arange(60) % 11 + 1  # more classes than colours, and the first one absent
    scene = KnnScene(points=Points.of(AWKWARD[name], labels), classes=tuple("ABCDEFGHIJKL"))
    scene = edits.with_natural_view(scene)
    assert all(map(scene.view.shows, AWKWARD[name]))
    image = Image.open(io.BytesIO(regions_image(scene)))
    rows, columns = np.random.default_rng(1).integers(512, size=(2, 300))
    inside = np.asarray(image)[rows, columns] < BOUNDARY
    x0, x1, y0, y1 = scene.view
    places = np.c_[x0 + (columns + 0.5) * (x1 - x0) / 512, y1 - (rows + 0.5) * (y1 - y0) / 512]
    right = [
        ImageColor.getrgb(class_style(n).colour) for n in KnnLab(scene).model.knn.predict(places)
    ]
    drawn = np.asarray(image.convert("RGBA"))[rows, columns, :3]
    assert inside.mean() > 0.8 and (drawn == right)[inside].all()


def test_voronoi_cells_part_points_of_one_class():
    scene = KnnScene(points=Points.of([[2, 5], [8, 5]], [0, 0]), k=1, cells=True)
    pixels = np.asarray(Image.open(io.BytesIO(regions_image(scene))))
    assert np.unique(np.nonzero(pixels > BOUNDARY)[1]).tolist() == [255]


def test_dragging_a_query_reuses_the_regions():
    scene, memory = samples.sample_scene("iris"), Memory()
    before = regions_image(scene, memory)
    assert regions_image(edits.move_query(scene, 1, (2, 1)), memory) is before
    assert regions_image(edits.type_query(scene, "7, 2, 2, 1"), memory) != before


def test_held_out_points_on_a_surface_have_a_blank_centre():
    lab = KnnLab(sample_scene("hill").but(test_percent=30))
    settled, recent = point_traces(lab, layout_of(lab))
    blank = [t for t in settled + recent if str(t["marker"]["color"]) == PAPER]
    assert sum(len(trace["x"]) for trace in blank) == len(lab.test) == 60
