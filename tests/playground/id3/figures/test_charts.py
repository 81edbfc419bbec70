import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from mlcore.data.samples import TABLES
from mlcore.id3 import ID3Classifier, accuracy_by_size, grow_by_windowing
from playground.id3.figures.charts import (
    MOST_POINTS,
    size_figure,
    threshold_figure,
    windowing_figure,
)


def test_mitchells_thresholds():
    table = TABLES["temperatures"].read()
    tree = ID3Classifier(numeric=table.numeric).fit(table.X, table.y)
    curve, best = go.Figure(
        threshold_figure(tree, tree.root_.tried("Temperature"), "Temperature")
    ).data
    assert curve.x == (44, 54, 66, 76, 85)
    assert best.x + best.y == pytest.approx((54, 0.459148), abs=1e-6)


def test_a_huge_curve_is_thinned_but_keeps_its_peak():
    x = np.random.default_rng(0).random(20_000)
    tree = ID3Classifier().fit(pd.DataFrame({"<b>": x}), x > 0.3)
    figure = go.Figure(threshold_figure(tree, tree.root_.tried("<b>"), "<b>"))
    curve, best = figure.data
    assert len(curve.x) <= MOST_POINTS
    assert curve.x[np.argmax(curve.y)] == best.x[0]
    assert figure.layout.xaxis.title.text == "Threshold on &lt;b&gt;"


def test_windowing_marks_the_current_round():
    table = TABLES["weather"].read()
    figure = go.Figure(windowing_figure(grow_by_windowing(table.X, table.y, window=4), current=1))
    window, errors = figure.data
    assert (window.y[0], errors.y[-1]) == (4, 0)
    assert figure.layout.shapes[0].x0 < window.x[1] < figure.layout.shapes[0].x1
    assert window.line.dash != errors.line.dash


def test_accuracy_by_size():
    table = TABLES["weather"].read()
    tree = ID3Classifier().fit(table.X, table.y)
    accuracy = accuracy_by_size(tree, table.X[:2], table.y[:2])
    training, held_out = go.Figure(size_figure(accuracy)).data
    assert training.x == (1, 4, 6, 8)
    assert training.y == pytest.approx([9 / 14, 10 / 14, 12 / 14, 1])
    assert (held_out.name, held_out.y) == ("Test rows", (0, 1, 1, 1))
