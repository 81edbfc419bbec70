"""Exercises against answers worked out here, from the tables that a student is shown."""

import hashlib
import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import minmax_scale

from mlcore import InputError, Limits
from mlcore.data.samples import TABLES
from playground.document.render import to_text
from playground.id3 import edits
from playground.id3.lab import ID3Lab
from playground.id3.scene import ID3Scene
from playground.knn import samples
from playground.knn.points import Points
from playground.knn.scene import KnnScene
from playground.practice import KINDS, Assignment, Own, answer_key, question_sheet, series
from playground.tables.record import TableRecord
from playground.tables.source import Source
from playground.work import links
from playground.work.scene import Scene

SEEDS = range(12)


@cache
def made(kind, seed):
    return Assignment(kind, seed).exercise()


def own(knn="moons", id3="weather"):
    points = samples.sample_scene(knn) if isinstance(knn, str) else knn
    if "\n" in id3:
        data = TableRecord.read(Source(name="Mine", content=id3.encode()))
        return Own(points, ID3Lab(ID3Scene(title="Mine", data=data)))
    return Own(points, ID3Lab(edits.sample_scene(id3)))


def shown(exercise):
    return to_text([*exercise.given, *exercise.data]) + exercise.question


def points_of(exercise):
    rows = exercise.data[0].rows
    return np.array([[int(x) for x in row[1:-1]] for row in rows]), np.array([r[-1] for r in rows])


def rows_of(exercise):
    grid = exercise.data[0]
    rows = [dict(zip(grid.header, row, strict=True)) for row in grid.rows]
    if where := exercise.question.removesuffix("?").partition(" where ")[2]:
        name, value = where.split(" = ")
        rows = [row for row in rows if row[name] == value]
    return rows, grid.header[-1]


def bits(rows, target):
    return entropy(list(Counter(row[target] for row in rows).values()), base=2)


def branches(rows, target, name):
    parts = [[row for row in rows if row[name] == value] for value in {r[name] for r in rows}]
    return [bits(part, target) for part in parts], [len(part) for part in parts]


def left_after(rows, target, name):
    infos, sizes = branches(rows, target, name)
    return np.average(infos, weights=sizes)


def diagnosis(exercise, answer):
    mark = exercise.key.mark(f"{answer:.3f}" if isinstance(answer, float) else str(answer))
    return f"{mark.verdict}: {mark.text}"


@pytest.mark.parametrize("seed", SEEDS)
def test_classifying_agrees_with_scikit_learn(seed):
    exercise = made("classify", seed)
    (X, y), scene = points_of(exercise), exercise.lab.scene
    raw = np.vstack([X, scene.query.at])
    used = minmax_scale(raw) if "min-max" in shown(exercise) else raw

    def answer(values, p):
        return (
            KNeighborsClassifier(scene.settings.k, p=p).fit(values[:-1], y).predict(values[-1:])[0]
        )

    assert exercise.key.right == [answer(used, scene.settings.p)]
    slips = {slip.name: slip.answer for slip in exercise.key.slips}
    assert "distance gives" in diagnosis(exercise, slips["wrong distance"])
    if used is not raw:
        assert "unscaled" in diagnosis(exercise, slips["no scaling"])


@pytest.mark.parametrize("seed", SEEDS)
def test_leave_one_out_agrees_with_scikit_learn(seed):
    exercise = made("leave-one-out", seed)
    (X, y), scene = points_of(exercise), exercise.lab.scene
    peer = KNeighborsClassifier(scene.settings.k, p=scene.settings.p)
    errors = (cross_val_predict(peer, X, y, cv=LeaveOneOut()) != y).sum()
    assert diagnosis(exercise, errors).startswith("right")
    assert f"gets {exercise.key.right[0]} of 6" in to_text(exercise.solution())
    if scene.settings.k == 1 and 0 not in exercise.key.right:
        assert "own neighbour" in diagnosis(exercise, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_entropy_and_its_slips(seed):
    exercise = made("entropy", seed)
    right = bits(*rows_of(exercise))
    assert diagnosis(exercise, right).startswith("right")
    assert "natural logarithm" in diagnosis(exercise, right * math.log(2))
    assert "never negative" in diagnosis(exercise, -right)
    assert f"= {right:.3f}" in to_text(exercise.solution())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gain_and_its_slips(seed):
    exercise = made("gain", seed)
    rows, target = rows_of(exercise)
    name = exercise.question.removeprefix("What is the gain of ").split()[0].removesuffix("?")
    before, after = bits(rows, target), left_after(rows, target, name)
    plain = before - np.mean(branches(rows, target, name)[0])
    assert diagnosis(exercise, before - after).startswith("right")
    assert "natural logarithm" in diagnosis(exercise, (before - after) * math.log(2))
    assert "plain average" in diagnosis(exercise, plain)
    assert f"That is Info({name}, T)" in diagnosis(exercise, after)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_best_split_and_its_slips(seed):
    exercise = made("split", seed)
    rows, target = rows_of(exercise)
    left = {name: left_after(rows, target, name) for name in exercise.key.options}
    assert exercise.key.right == [name for name in left if left[name] < min(left.values()) + 1e-9]
    assert "highest Info(X, T)" in diagnosis(exercise, max(left, key=left.get))
    plain = min(left, key=lambda name: np.mean(branches(rows, target, name)[0]))
    assert exercise.flaws or "averaged plainly" in diagnosis(exercise, plain)


@pytest.mark.parametrize("seed", SEEDS)
def test_following_agrees_with_the_printed_tree(seed):
    exercise = made("follow", seed)
    grid = exercise.given[-1]
    row, depth = dict(zip(grid.header, grid.rows[0], strict=True)), 0
    for line in exercise.data[0].text.splitlines():
        test, _, leaf = line.lstrip("| ").partition(" → ")
        sign = next(sign for sign in "=≤>" if sign in test)
        name, value = test.split(f" {sign} ")
        holds = (
            row[name] == value
            if sign == "="
            else (float(row[name]) > float(value)) == (sign == ">")
        )
        if line.count("|") == depth and holds:
            depth += 1
            if leaf:
                break
    assert exercise.key.right == [leaf.split(" (")[0]]


@pytest.mark.parametrize("kind", KINDS)
def test_exercises_vary_and_nearly_all_show_their_slips(kind):
    exercises = [made(kind, seed) for seed in SEEDS]
    assert len(set(map(shown, exercises))) == len(SEEDS)
    assert sum(exercise.key.hidden_slips == 0 for exercise in exercises) >= 9


def test_a_value_at_a_threshold_is_diagnosed():
    exercises = [e for seed in SEEDS if (e := made("follow", seed)).key.slips[0].major]
    assert exercises
    assert all("goes down ≤" in diagnosis(e, e.key.slips[0].answer) for e in exercises)


PINNED = {
    "classify": "bd7b7d59d24b",
    "leave-one-out": "8d76d2af6bd0",
    "entropy": "13418fc2eb47",
    "gain": "530b5f9d2a40",
    "split": "4ae1dbd8af5f",
    "follow": "c3c2b8d7c0e6",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_link_keeps_its_exercise(kind):
    """Teachers have handed these out. If this fails, change the code, not the fingerprint."""
    assert fingerprint(kind) == PINNED[kind]


def fingerprint(kind):
    """The data, settings and answers, without the wording."""
    facts = []
    for exercise in (made(kind, seed) for seed in SEEDS):
        s = exercise.lab.scene
        if isinstance(s, KnnScene):
            facts += [
                exercise.data[0].rows,
                s.settings.k,
                float(s.settings.p),
                s.settings.scale,
                s.query and s.query.at,
            ]
        else:
            facts += [
                (",".join(s.data.schema.names) + "\n" + s.data.cells.csv.decode()).split(),
                s.selected,
                s.row,
            ]
        facts.append(exercise.key.text)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


@pytest.mark.parametrize("kind", KINDS)
def test_every_sample_gives_an_exercise_that_its_link_repeats(kind):
    part = KINDS[kind].part
    names = set(samples.SAMPLES if part == "knn" else TABLES) - {"empty", "two-distances"}
    if part == "knn":  # these exercises are on a plane of numbers, with classes
        names -= {"weather", "restaurant", "wave", "hill"}
    for name in sorted(names - ({"temperatures"} if kind == "split" else set())):
        data, asked = own(**{part: name}), Assignment(kind, 3, from_own=True)
        exercise = asked.exercise(data)
        assert len(to_text(exercise.data).splitlines()) <= 30
        right = exercise.key.right
        assert diagnosis(exercise, right if isinstance(right, float) else right[0])[:5] == "right"
        assert to_text(exercise.solution())
        if name in ("iris", "weather"):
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


def test_the_sheet_has_the_questions_and_only_the_key_has_the_answers():
    sheet = series(Assignment("gain", 5), ["entropy", "gain"], 3)
    assert [(a.kind, a.seed) for a, _ in sheet] == [("entropy", 5), ("gain", 5), ("entropy", 6)]
    questions, key = question_sheet(sheet), answer_key(sheet)
    for _, exercise in sheet:
        assert exercise.question in questions
        assert exercise.key.text in key
        assert exercise.key.text.split()[0] not in questions


def test_users_text_stays_text_on_the_sheet():
    data = own(id3="<b>a,b,class\n<script>,?,<i>no\ny,1.5,yes\ny,2.5,<i>no\n<script>,4,yes\n")
    sheet = series(Assignment(from_own=True), list(KINDS), 6, data)
    for page in question_sheet(sheet), answer_key(sheet):
        assert "&lt;i&gt;no" in page
        assert not any(tag in page for tag in ("<script>", "<b>", "<i>"))
