"""The lessons that ship, held against their scenes and against independent answers."""

import math
from collections import Counter

import numpy as np
import plotly.graph_objects as go
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import entropy
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import minmax_scale

from mlcore import Limits
from playground.document.render import to_text
from playground.id3.lab import ID3Lab
from playground.knn.samples import sample_scene
from playground.lessons import readouts
from playground.lessons.claims import Reader
from playground.lessons.figures import curves_figure, impurity_figure, shares_figure
from playground.lessons.files import lesson_files
from playground.lessons.scenes import pruned, scene_of, with_noise_features
from playground.lessons.shares import weigh
from playground.work import links
from playground.work.workspace import Workspace

NAMES = [
    *("neighbours", "k", "distance", "scale", "dimensions", "mixed", "regression"),
    *("tree", "growing", "entropy", "impurity", "gain", "ids", "pruning"),
]


def opened(name):
    return lesson_files()[name].open(Limits())


def reader(name):
    checked = opened(name)
    return Reader(checked.lesson, checked.start, Limits())


def test_the_lessons_come_in_order():
    assert list(lesson_files()) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_claims_hold_and_only_the_marked_option_is_right(name):
    read = reader(name)
    lesson = read.lesson
    assert lesson.claims
    assert [read.fault_in(claim) for claim in lesson.claims] == [""] * len(lesson.claims)
    for option in lesson.options:
        assert option.when
        assert (not any(map(read.fault_in, option.when))) == option.right
    assert "{" not in lesson.text + lesson.question + lesson.explanation


@pytest.mark.parametrize("name", NAMES)
def test_every_value_has_a_readout_and_opens_in_the_lab(name):
    read = reader(name)
    control = read.lesson.control
    for value in [control.first, control.revealed] if read.lesson.has_shares else control.values:
        lab = read.lab(value)
        assert to_text(readouts.readout(read.lesson, lab)).strip()
        space, scene = Workspace(Limits()), scene_of(lab)
        space.open(scene)
        assert (space.knn if scene.knn else space.id3).now is (scene.knn or scene.id3)


@pytest.mark.parametrize(
    ("name", "value", "k", "prepare"),
    [
        ("k", 1, 1, np.array),
        ("k", 15, 15, np.array),
        ("k", 99, 99, np.array),
        ("scale", "none", 3, np.array),
        ("scale", "minmax", 3, minmax_scale),
    ],
)
def test_leave_one_out_agrees_with_scikit_learn(name, value, k, prepare):
    read = reader(name)
    points = read.lab(value).scene.points
    peer = KNeighborsClassifier(k)
    expected = cross_val_score(peer, prepare(points.values), points.labels, cv=LeaveOneOut()).mean()
    assert read.read("accuracy", value).value == pytest.approx(expected)


@pytest.mark.parametrize("added", [0, 10, 50])
def test_accuracy_among_noise_features_agrees_with_brute_force(added):
    read = reader("dimensions")
    points = read.lab(added).scene.points
    assert points.values.shape[1] == 2 + added
    voters = points.labels[cdist(points.values, points.values).argsort()[:, 1:4]]
    # Counter gives a three-way tie to the first seen, which is the nearest.
    winners = [Counter(votes).most_common(1)[0][0] for votes in voters]
    assert read.read("accuracy", added).value == pytest.approx(np.mean(winners == points.labels))


@pytest.mark.parametrize("k", [1, 5, 25])
def test_regression_errors_agree_with_brute_force(k):
    read = reader("regression")
    X, y = (points := read.lab(k).scene.points).values, points.targets
    gaps = (cdist(X, X) + np.diag([np.inf] * len(X))).round(9)
    voters = gaps <= np.sort(gaps)[:, [k - 1]]  # all that tie with the k-th
    errors = voters @ y / voters.sum(axis=1) - y
    assert read.read("rmse", k).value == pytest.approx(np.sqrt(np.mean(errors**2)))
    assert read.read("answer at 60").value == pytest.approx(y.mean())


def test_mixed_distances_are_those_worked_by_hand():
    read = reader("mixed")
    assert read.read("distance of 1").value == pytest.approx(math.sqrt(1 + 1 + 1))
    assert read.read("distance of 1 at gower").value == pytest.approx((1 / 40 + 1 + 1) / 3)
    assert read.read("distance of 2 at gower").value == pytest.approx(8 / 40 / 3)


def test_each_day_gets_the_textbooks_answer():
    read = reader("tree")
    answers = [read.read("answer", day).value for day in read.lesson.control.values]
    assert answers == ["No", "Yes", "Yes", "Yes", "No"]


def test_the_impurity_curves_are_the_formulas_and_wait_for_the_prediction():
    shares = weigh(["Yes", "No"], (16, 4))
    traces = impurity_figure(shares, "Yes", True)["data"]
    p = traces[0]["x"]
    expected = [entropy([p, 1 - p], base=2), 2 * p * (1 - p), np.minimum(p, 1 - p)]
    for curve, mark, heights in zip(traces[::2], traces[1::2], expected, strict=True):
        assert curve["y"] == pytest.approx(heights)
        assert (mark["x"], mark["y"]) == ([0.8], pytest.approx([heights[160]]))
    assert "Gini" not in str(impurity_figure(shares, "Yes", False))


def test_distances_are_li_hangs():
    read = reader("distance")
    shown = [read.read(f"distance of 2 at {p}").shown for p in (1, 2, 3, 4)]
    assert shown == ["6.000", "4.243", "3.780", "3.568"]


def test_gains_are_quinlans():
    read = reader("ids")
    assert read.read("gain of Day").value == pytest.approx(0.940286, abs=1e-6)
    assert read.read("gain of Outlook at Wind").value == pytest.approx(0.246750, abs=1e-6)
    assert read.read("gain_ratio of Outlook").shown == "0.156"
    assert read.lab("Wind").tree.root_.attribute == "Wind"


def test_pruning_gives_up_exactly_the_flipped_training_rows():
    read = reader("pruning")
    lab = read.lab(12)
    tree, held, X, y = pruned(lab)[0], lab.held_out(), lab.table.X, np.asarray(lab.table.y)
    a = X.astype(int)
    rule = ((a.a5 == 3) & (a.a4 == 1)) | ((a.a5 != 4) & (a.a2 != 3))
    flipped, rows = rule.to_numpy() != (y == "1"), tree.root_.rows
    assert flipped[rows].any()
    assert ((tree.predict(X) != y) == flipped)[rows].all()
    assert read.read("training_accuracy at 12").value == pytest.approx(1 - flipped[rows].mean())
    right = np.mean(tree.predict(held.X) == np.asarray(held.y))
    assert read.read("accuracy at 12").value == pytest.approx(right)


@pytest.mark.parametrize("counts", [(5, 5, 5, 5), (17, 1, 1, 1), (0, 9, 0, 5), (0, 0, 1, 0)])
def test_entropy_is_the_same_in_the_lesson_its_picture_and_its_lab(counts):
    shares = weigh(["Sun", "Cloud", "Rain", "=1+1"], counts)
    expected = pytest.approx(entropy(counts, base=2))
    assert shares.entropy == expected
    assert shares.even == pytest.approx(math.log2(np.count_nonzero(counts)))
    bars = go.Figure(shares_figure(shares, True)).data[0]
    assert np.dot(bars.width, bars.y) == expected
    assert ID3Lab(shares.scene).tree.root_.info == expected


def test_the_entropy_is_hidden_until_revealed():
    shares = weigh(["a", "b"], (9, 5))
    for revealed in (False, True):
        assert ("0.940" in str(shares_figure(shares, revealed))) == revealed
        assert ("0.940" in to_text(readouts.shares_working(shares, revealed))) == revealed


def test_a_curve_and_its_table_hold_the_readings_and_mark_the_value():
    checked, read = opened("k"), reader("k")
    figure = go.Figure(curves_figure(checked, 15))
    place = checked.lesson.control.values.index(15)
    accuracy = read.read("accuracy at 15")
    assert (figure.data[0].y[place], figure.layout.shapes[0].x0) == (accuracy.value, place)
    for revealed in (False, True):
        in_text = to_text(readouts.in_text(checked, read.lab(15), revealed))
        assert (accuracy.shown in in_text) == revealed


def test_more_noise_features_leave_the_earlier_ones_and_the_queries_whole():
    scene = sample_scene("moons")
    few, many = with_noise_features(scene, 2), with_noise_features(scene, 5)
    assert np.array_equal(few.points.values[:, :2], scene.points.values)
    assert np.array_equal(many.points.values[:, :4], few.points.values)
    assert len(many.points.features) == 7
    assert many.query.at[:2] == scene.query.at


def test_a_scene_with_a_few_noise_features_still_fits_in_a_link():
    assert len(links.pack(scene_of(reader("dimensions").lab(5)))) < links.LONGEST_LINK
