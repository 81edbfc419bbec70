"""Exercises on made-up data and on the user's own, and their addresses."""

import numpy as np
import pytest

from mlcore import InputError, Limits
from mlcore.data.samples import TABLES
from playground.document.render import to_text
from playground.id3.lab import ID3Lab
from playground.knn import samples
from playground.knn.points import Points
from playground.knn.scene import KnnScene
from playground.practice import KINDS, Assignment, Own
from playground.work import links
from playground.work.scene import Scene
from tests.playground.practice.making import (
    SEEDS,
    diagnosis,
    made,
    own,
    shown,
    takes_its_own_answer,
)


@pytest.mark.parametrize("kind", KINDS)
def test_exercises_vary_and_nearly_all_show_their_slips(kind):
    exercises = [made(kind, seed) for seed in SEEDS[:12]]
    assert len(set(map(shown, exercises))) == len(exercises)
    assert sum(exercise.key.hidden_slips == 0 for exercise in exercises) >= 0.75 * len(exercises)


def test_a_value_at_a_threshold_is_diagnosed():
    follows = [made("follow", seed) for seed in SEEDS[:12]]
    exercises = [e for e in follows if any(slip.major for slip in e.key.slips)]
    assert exercises
    assert all("goes down ≤" in diagnosis(e.key, e.key.slips[0].answer) for e in exercises)


def test_following_speaks_of_no_table_and_calls_no_tied_class_the_most_common():
    data = own(id3="a,b,class\nx,u,no\nx,v,yes\ny,u,yes\ny,v,no\n")
    for exercise in (Assignment("follow", seed, True).exercise(data) for seed in range(4)):
        assert not any("common" in exercise.key.mark(name).text for name in ("no", "yes"))
        assert "table" not in shown(exercise) + shown(made("follow", 1))
        assert "These are" not in shown(exercise)


SCENES = {name: samples.sample_scene(name) for name in samples.SAMPLES}
SCENES = {name: scene for name, scene in SCENES.items() if len(scene.points) > 2}
PLANES = {n for n, scene in SCENES.items() if scene.has_numeric_axes and scene.points.labels.any()}
CLASSES = set(TABLES) - {"regression"}
FITTING = {
    "distance": {name for name, scene in SCENES.items() if scene.points.codes},
    "regression": {"wave", "hill"},
    "threshold": {name for name in CLASSES if TABLES[name].read().numeric},
    "split": CLASSES - {"temperatures"},
    "prune": CLASSES - {"xor"},
    "precision-recall": CLASSES - {"xor"},
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_sample_that_fits_gives_an_exercise_that_its_link_repeats(kind):
    part = KINDS[kind].part
    names = sorted(FITTING.get(kind, PLANES if part == "knn" else CLASSES))
    for name in names[: len(SEEDS) // 2]:
        data, asked = own(**{part: name}), Assignment(kind, 3, from_own=True)
        exercise = asked.exercise(data)
        assert len(to_text(exercise.data).splitlines()) <= 30
        assert takes_its_own_answer(exercise.key)
        assert to_text(exercise.solution())
        if name == names[0]:
            sent = links.unpack(links.pack(Scene(knn=data.knn, id3=data.tree.scene)), Limits())
            assert shown(asked.exercise(Own(sent.knn, ID3Lab(sent.id3)))) == shown(exercise)


def test_the_weather_table_is_used_whole():
    answers = {Assignment("gain", seed, True).exercise(own()).key.text for seed in range(16)}
    assert {"0.247 bits", "0.152 bits"} <= answers


def test_a_rare_class_is_in_the_part():
    data = own(id3="a,b,class\n" + "x,u,no\ny,v,no\n" * 500 + "x,v,yes\n")
    assert "yes" in to_text(Assignment("entropy", 1, True).exercise(data).data)


def test_any_of_tied_answers_is_right():
    split = Assignment("split", 1, True).exercise(own(id3="xor"))
    assert [split.key.mark(name).verdict for name in split.key.options] == ["right", "right"]
    # The middle point has a neighbour of each class at the same distance.
    line = KnnScene(points=Points.of([[0, 0], [1, 0], [2, 0]], [0, 0, 1]))
    errors = Assignment("leave-one-out", 1, True).exercise(own(knn=line))
    assert [errors.key.mark(n).verdict for n in "0123"] == ["wrong", "right", "right", "wrong"]


@pytest.mark.parametrize(
    ("kind", "data", "cause"),
    [
        ("classify", {"knn": "empty"}, "three points"),
        (
            "leave-one-out",
            {"knn": KnnScene(points=Points.of(np.eye(3, 2), [0] * 3))},
            "two classes",
        ),
        ("entropy", {"id3": "a,class\nx,no\ny,no\n"}, "two classes"),
        ("gain", {"id3": "a,class\nx,no\nx,yes\n"}, "an attribute that varies"),
        ("split", {"id3": "temperatures"}, "two attributes"),
        ("follow", {"id3": "a,class\nx,no\nx,yes\n"}, "single leaf"),
        ("build", {"id3": "a,class\nx,no\nx,yes\n"}, "single leaf"),
        ("prune", {"id3": "a,class\nx,no\nx,yes\nx,no\nx,yes\n"}, "no split"),
        ("threshold", {"id3": "weather"}, "column of numbers"),
        ("gain-ratio", {"id3": "regression"}, "needs classes"),
        ("regions", {"knn": "wave"}, "needs classes"),
        ("regression", {"knn": "moons"}, "target that is a number"),
        ("distance", {"knn": "moons"}, "one of categories"),
    ],
)
def test_unfit_data_is_explained(kind, data, cause):
    with pytest.raises(InputError, match=cause):
        Assignment(kind, 1, True).exercise(own(**data))


@pytest.mark.parametrize(
    "address", [{"kind": "sums"}, {"seed": "-1"}, {"seed": "1e3"}, {"seed": "9" * 7}, {"data": ""}]
)
def test_a_bad_address_is_refused(address):
    with pytest.raises(InputError):
        Assignment.in_address(address)


def test_an_address_reads_back_and_the_last_seed_wraps_round():
    asked = Assignment("gain", 999_999, True)
    assert Assignment.in_address(asked.address) == asked
    assert asked.later().seed == 0
