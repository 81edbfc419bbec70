import math

import pytest

from playground.document.code import code_html
from playground.document.render import to_text
from playground.knn import edits
from playground.knn.lab import KnnLab
from playground.knn.points import Points
from playground.knn.samples import sample_scene
from playground.knn.scene import KnnScene, Query, QueryStep
from playground.knn.words import steps
from playground.knn.words.answer import answer_document
from playground.knn.words.question import question_document
from playground.knn.words.working import working_document


def said(write, values, labels, **settings):
    scene = KnnScene(points=Points.of(values, labels), queries=[Query(id=1, at=(1, 1))], **settings)
    lab = KnnLab(scene)
    return to_text(write(lab, lab.answer))


@pytest.mark.parametrize(
    ("p", "line"),
    [
        (1, "|1 − 4| + |1 − 4| = 6.000"),
        (2, "√((1 − 4)^2 + (1 − 4)^2) = 4.243"),
        (3, "[|1 − 4|^3 + |1 − 4|^3]^(1/3) = 3.780"),
        (4, "= 3.568"),
        (math.inf, "max(|1 − 4|, |1 − 4|) = 3.000"),
    ],
)
def test_li_hangs_distances_with_the_numbers_put_in(p, line):
    assert line in said(working_document, [[5, 1], [4, 4]], [0, 1], k=1, p=p)


@pytest.mark.parametrize(
    ("values", "labels", "settings", "sentence"),
    [
        ([[2, 1], [1, 3], [4, 1]], [0, 1, 1], {"k": 3}, "B, by 2 votes to 1"),
        ([[2, 1], [1, 3], [4, 1]], [0, 1, 1], {"weights": "distance"}, "weight of 1.000 to 0.833"),
        ([[4, 1], [2, 1]], [0, 1], {"k": 2}, "B has the nearest point"),
        ([[2, 1], [0, 1]], [1, 0], {"k": 2}, "B has the earlier row"),
        ([[2, 1], [0, 1], [1, 0]], [0, 1, 1], {"k": 1}, "Points 1, 2 and 3 tie at distance 1.000"),
        ([[2, 1], [0, 1]], [0, 1], {"k": 1, "ties": "first"}, "the earliest rows are taken"),
        ([[1, 1], [0, 1], [1, 0]], [0, 1, 1], {"weights": "distance"}, "take the whole vote"),
        ([[2, 2]], [0], {"k": 5}, "k is 5, but there is only one point"),
        ([[2, 2], [3, 3]], [1, 1], {"k": 1}, "Every point is of one class"),
        ([[None, 0], [9, 9], [2, 1]], [0, 0, 1], {"k": 1}, "3  B"),
    ],
)  # fmt: skip
def test_each_rule_that_decides_is_said(values, labels, settings, sentence):
    assert sentence in said(answer_document, values, labels, **settings)


def test_small_features_are_scaled_with_enough_digits_to_check():
    text = said(working_document, [[0.00123, 1], [0.00456, 5]], [0, 1], k=1, scale="standard")
    assert "x = (1 − 0.002895)/0.001665 = 598.862" in text


def test_weights_and_scaling_are_worked():
    text = said(
        working_document, [[-1, 1], [3, 5]], [0, 1], k=2, scale="minmax", weights="distance_squared"
    )
    assert "x = (1 − (−1))/4 = 0.500" in text
    assert "Point 1: w = 1/(0.500^2) = 4.000" in text and "Weight for A = 4.000" in text


def test_a_hidden_question_states_all_that_its_answer_depends_on():
    settings = {"k": 2, "p": 1, "weights": "distance", "scale": "minmax", "ties": "first"}
    scene = sample_scene("four-points").but(test_percent=50, **settings)
    lab = KnnLab(scene)
    asked = to_text(question_document(lab))
    first, second = lab.model.test + 1
    held_out = f"Points {first} and {second} are held out"
    for words in ("k = 2", "Manhattan", "1/d", "min-max", "earliest rows", held_out):
        assert words in asked
    assert "Q1 is" not in asked
    for write in (answer_document, working_document):
        assert held_out in to_text(write(lab, lab.answer))
    assert edits.clear(scene).test_percent == 0


@pytest.mark.parametrize(
    ("sample", "settings", "asked"),
    [
        ("four-points", {"panel": "working"}, "Which class is Q1"),
        ("four-points", {"panel": "choose-k"}, "Which k has the best accuracy by leave-one-out?"),
        ("wave", {"panel": "choose-k", "error": "mae"}, "Which k has the best MAE"),
        ("wave", {"panel": "test", "test_percent": 20}, "predict y for the held-out rows?"),
        ("kd-tree", {"panel": "kd-tree"}, "Which kd-tree do these points give?"),
        ("kd-tree", {"panel": "kd-tree"}, "Cut along x and y in turn"),
        ("kd-tree", {"panel": "kd-tree", "kd_phase": "search"}, "search from Q1, at (3, 4.5)?"),
    ],
)
def test_a_hidden_panel_asks_what_it_will_reveal(sample, settings, asked):
    assert asked in to_text(question_document(KnnLab(sample_scene(sample).but(**settings))))


@pytest.mark.parametrize(
    ("step", "lines"),
    [
        (QueryStep.MEASURE, ["1  A         0.500", "4  B         0.922"]),
        (QueryStep.SORT, ["Point 2 is nearest, at 0.424", "3  B         0.990  4th"]),
        (QueryStep.KEEP, ["The 2nd is at 0.500", "*     1  A", "      4  B"]),
        (QueryStep.VOTE, ["Q1 is A, by 2 votes to 0", "A: 2 votes"]),
    ],
)
def test_each_step_of_the_four_points(step, lines):
    lab = KnnLab(sample_scene("four-points"))
    at = (lab, lab.answer, step)
    shown = to_text([*steps.step_summary(*at), *steps.step_table(*at)])
    assert [line for line in lines if line not in shown] == []
    assert "<mark>" in code_html(*steps.step_code(*at)[:2])
