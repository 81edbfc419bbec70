"""Scenes that releases have written. They open for ever, so `stored/` is never rewritten.

Until a version is released, `python -m tests.playground.work.test_stored` writes its pair.
"""

import csv
import json
import math
from pathlib import Path

import numpy as np
import pytest

from mlcore import Limits
from playground.work import files, links, sharing
from playground.work.scene import VERSION, Scene
from playground.work.workspace import Workspace

STORED = Path(__file__).parent / "stored"
LIMITS = Limits()
FIRST = json.loads((STORED / "version-1.json").read_bytes())
# What version 1 could not hold, so that the next pair has it too.
SINCE_FIRST = {
    "knn": {"bandwidth": 2.5, "step": 2, "code": True},
    "id3": {"min_samples_split": 3, "pruning": "chi_square", "significance": 0.2},
}


def opened(version, form):
    content = (STORED / f"version-{version}.{form}").read_bytes()
    if form == "json":
        return files.from_file(content, LIMITS)
    return links.unpack(content.decode().strip(), LIMITS)


@pytest.mark.parametrize("form", ["json", "link"])
@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_version_opens_with_the_same_meaning(version, form):
    workspace = Workspace(LIMITS)
    workspace.open(opened(version, form))
    knn, tree = workspace.knn_lab(), workspace.id3_lab()
    for part, stored in (
        ("knn", FIRST["knn"]),
        ("id3", FIRST["tree"]),
        ("compare", FIRST["compare"]),
    ):
        settings = {name: value for name, value in stored.items() if np.isscalar(value)}
        settings |= {"p": math.inf} if part == "knn" else {}
        settings |= SINCE_FIRST.get(part, {}) if version > 1 else {}
        assert {name: workspace.history(part).now.value_of(name) for name in settings} == settings

    plane, points = knn.scene, FIRST["knn"]["points"]
    assert np.array_equal(plane.points.values, np.array(points["values"], float), equal_nan=True)
    assert list(plane.points.features) == points["features"]
    assert [plane.classes[label] for label in plane.points.labels] == ["Red"] * 4 + ["Green"] * 3
    assert [plane.points.features[axis] for axis in plane.axes] == ["X3", "X1"]
    assert {query.name: query.at for query in plane.queries} == {"Q1": (0, 0, 0), "Q3": (2, 0.5, 0)}
    assert list(plane.view) == FIRST["knn"]["view"]
    assert (plane.query.name, plane.classes[knn.answer.working.label]) == ("Q3", "Red")

    source = FIRST["tree"]["source"]
    rows = list(csv.DictReader(source["content"]["text"].splitlines()))
    in_use = source["options"]["columns"]
    assert (tree.scene.title, tree.scene.about) == (source["name"], source["about"])
    assert tree.table.X.to_dict("records") == [{name: row[name] for name in in_use} for row in rows]
    assert list(tree.table.y) == [row["PlayTennis"] for row in rows]
    assert (tree.tree.root_.attribute, tree.own_tree.root_.attribute) == ("Wind", "Outlook")
    assert tree.tree.node_at((("Wind", "Strong"),)).is_leaf
    assert (tree.scene.row, tree.scene.toggled) == ({"Wind": "Strong"}, {1})
    assert tree.test_scores().matrix.total == 2
    assert workspace.answers_hidden == (version > 1)


def test_a_version_1_column_that_was_left_out_is_still_there():
    assert opened(1, "json").id3.data.schema.having("unused") == ("Temperature",)


def test_a_version_1_feature_that_was_switched_off_can_be_switched_on():
    stored = json.loads(json.dumps(FIRST))
    whole = Scene.from_stored(stored).knn
    stored["knn"]["used"] = [0, 2]
    plane = Scene.from_stored(stored).knn
    assert (list(plane.points.features), plane.axes, plane.query.at) == (
        ["X1", "X3"],
        (1, 0),
        (2, 0),
    )
    again = plane.with_data(whole.data)
    assert (again.axes, again.queries, again.view) == (whole.axes, whole.queries, whole.view)


def test_the_example_in_the_docs_opens():
    text = (STORED.parents[3] / "docs/scenes.md").read_text("utf-8")
    workspace = Workspace(LIMITS)
    workspace.open(files.from_file(text.split("```json")[1].split("```")[0].encode(), LIMITS))
    assert workspace.id3_lab().tree.root_.attribute == "Sky"


if __name__ == "__main__":
    first = opened(1, "json")
    later = {part: getattr(first, part).but(**more) for part, more in SINCE_FIRST.items()}
    scene = sharing.shared(first.but(**later, hide=["answers"]))
    (STORED / f"version-{VERSION}.json").write_bytes(files.to_json(scene) + b"\n")
    (STORED / f"version-{VERSION}.link").write_text(f"{links.pack(scene)}\n")
