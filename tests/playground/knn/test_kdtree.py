import numpy as np
import pytest

from playground.document.render import to_text
from playground.knn import kdtree
from playground.knn.figures.kdtree import building_figure, searching_figure
from playground.knn.figures.plane.cuts import building_layers, searching_layers
from playground.knn.lab import KnnLab
from playground.knn.samples import sample_scene
from playground.knn.words import kdtree as words


def at_step(step, sample="kd-tree", **settings):
    return KnnLab(sample_scene(sample).but(kd_step=step, **settings))


def said(document):
    return " ".join(to_text(document).split())


@pytest.mark.parametrize(
    ("step", "sentences"),
    [
        (0, ["Cut at x = 7", "in place 3 counting from 0, is Point 6 (7, 2)", "3 on the lower"]),
        (1, ["Cut at y = 4", "cell’s 3 points by y"]),
        (99, ["Point 5 (8, 1) is a leaf", "complete, with 3 levels"]),
    ],
)
def test_li_hangs_cuts_in_words(step, sentences):
    lab = at_step(step)
    summary = said(words.build_summary(lab, kdtree.building(lab)))
    assert [sentence for sentence in sentences if sentence not in summary] == []


def test_li_hangs_search_in_words():
    expected = [
        "Q1 has x = 3, which is below that",
        "Go down the upper side",
        "It is at 2.693. The ball that holds the nearest so far has radius 2.693",
        "shrinks from 2.693 to 2.062",
        "The cut at y = 4 is 0.500 away, so the ball, of radius 2.062, reaches it",
        "shrinks from 2.062 to 1.803",
        "Backtrack, and measure Point 6 (7, 2)",
        "The cut at x = 7 is 4.000 away, and the ball's radius is only 1.803",
        "4 of 6 distances measured",
    ]
    for step, sentence in enumerate(expected):
        lab = at_step(step)
        assert sentence in said(words.search_summary(lab, kdtree.searching(lab)))


def test_the_cuts_end_at_their_cells():
    lab = at_step(4)
    top = building_layers(lab, kdtree.building(lab))[-1]["data"]
    traces = [trace for trace in top if trace["mode"] == "lines"][:-1]  # the last is the highlight
    lines = np.concatenate([np.column_stack([t["x"], t["y"]]) for t in traces]).reshape(-1, 3, 2)
    inside = lines[:, :2].clip(0.5, 9.5).reshape(-1, 4).tolist()
    assert sorted(inside) == [
        [0.5, 4, 7, 4],
        [2, 0.5, 2, 4],
        [4, 4, 4, 9.5],
        [7, 0.5, 7, 9.5],
        [7, 6, 9.5, 6],
    ]


@pytest.mark.parametrize(
    ("sample", "settings"),
    [
        ("moons", {"test_percent": 30, "p": 1}),
        ("iris", {"k": 9}),
        ("penguins", {"kd_on_plane": True, "metric": "gower"}),
        ("wave", {}),
    ],
)
def test_a_search_ends_with_the_answers_neighbours(sample, settings):
    for step in (0, 12, 33, 9999):
        lab = at_step(step, sample, **settings)
        built, state = kdtree.building(lab), kdtree.searching(lab)
        figures = [building_figure(lab, built), searching_figure(lab, state)]
        assert all(figure["layout"]["yaxis"]["ticktext"] for figure in figures)
        assert len(building_layers(lab, built)) == len(searching_layers(lab, state)) == 3
        assert said(words.build_summary(lab, built) + words.search_summary(lab, state))
    assert built.n_cuts == len(lab.training)
    assert lab.training[state.nearest].tolist() == lab.answer.rows.tolist()
    listed = words.search_table(lab, state)[0]
    assert [listed.rows[n][0] for n in listed.marked] == [
        *map(lab.scene.points.short_name, lab.answer.rows)
    ]
