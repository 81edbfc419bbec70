"""A lesson's scene, and that scene with the control at one of its values."""

import math
from urllib.parse import parse_qsl

import numpy as np

from mlcore import InputError, Limits
from mlcore.checks import whole_number
from mlcore.id3 import DecisionTree
from mlcore.randomness import stream
from playground.document.words import listed
from playground.id3.lab import ID3Lab, pruned_view
from playground.id3.scene import Forced, ID3Scene
from playground.knn.lab import KnnLab, complete_rows
from playground.knn.points import Points
from playground.knn.scene import KnnScene
from playground.lessons.model import Lesson, Value
from playground.lessons.shares import Distribution, weigh
from playground.work import links
from playground.work.memory import Memory
from playground.work.scene import Scene

Start = KnnScene | ID3Scene | None
Lab = KnnLab | ID3Lab | Distribution

MOST_NOISE_FEATURES = 200


def starting_scene(lesson: Lesson, limits: Limits) -> Start:
    """`scene` is a link's query, or a whole link. Shares need none."""
    if lesson.has_shares:
        return None
    query = lesson.scene.strip().rpartition("?")[2]
    parameters = dict(parse_qsl(query, keep_blank_values=True))
    if unknown := parameters.keys() - links.parameters_of(lesson.page) - {"hide"}:
        raise InputError(f"A scene has no setting called {listed(sorted(unknown))}.")
    scene = links.scene_in_link(lesson.page, parameters, limits)
    if scene is None:
        raise InputError('Give the lesson a scene, such as scene = "sample=moons&k=1".')
    part = scene.knn if lesson.page == "knn" else scene.id3
    if part is None:
        needed = "points" if lesson.page == "knn" else "a table"
        raise InputError(f"A {lesson.figure} figure needs a scene with {needed}.")
    if lesson.figure != "regions" and isinstance(part, KnnScene) and not part.queries:
        raise InputError(f"A {lesson.figure} figure needs a scene with a query.")
    return part.but(queries=()) if lesson.figure == "regions" else part


def lab_at(lesson: Lesson, start: Start, value: Value, limits: Limits, memory: Memory) -> Lab:
    setting = lesson.control.setting
    if isinstance(start, KnnScene):
        scene = memory.get("scene", (start, setting, value), lambda: _knn(start, setting, value))
        return KnnLab(scene, memory.within("knn"))
    if isinstance(start, ID3Scene):
        return ID3Lab(_tree(start, setting, value), limits, memory.within("id3"))
    assert isinstance(value, tuple)
    return weigh(list(lesson.control.titles.values()), value)


def scene_of(lab: Lab) -> Scene:
    """What the lab's page is to open."""
    return Scene(knn=lab.scene) if isinstance(lab, KnnLab) else Scene(id3=lab.scene)


def steps_taken(lab: ID3Lab) -> int:
    return min(lab.scene.prune_step, len(lab.pruning().steps))


def pruned(lab: ID3Lab) -> tuple[DecisionTree, int | None]:
    """The tree at the scene's pruning step, and the node that the step weighed."""
    key = (lab.pruning(), steps_taken(lab))
    return lab.memory.get("pruned", key, lambda: pruned_view(*key))


def _knn(scene: KnnScene, setting: str, value: Value) -> KnnScene:
    if setting != "noise_features":
        return scene.but(**{setting: value})
    if not (isinstance(value, int) and 0 <= value <= MOST_NOISE_FEATURES):
        raise InputError(f"noise_features takes whole numbers from 0 to {MOST_NOISE_FEATURES}.")
    return with_noise_features(scene, value)


def _tree(scene: ID3Scene, setting: str, value: Value) -> ID3Scene:
    if setting == "split":
        return scene.but(forced=[Forced(path=(), attribute=str(value))])
    if setting == "row":
        names, cells = scene.data.schema.having("attribute"), map(str.strip, str(value).split(","))
        if str(value).count(",") != len(names) - 1:
            raise InputError(f"“{value}” needs a value for each of {listed(names)}, with commas.")
        return scene.but(row=dict(zip(names, cells, strict=True)))
    if setting == "steps":
        last = whole_number(value, "steps", least=0) - 1
        return scene.but(step=last, selected=max(last, 0))
    return scene.but(**{setting: value})


def with_noise_features(scene: KnnScene, number: int) -> KnnScene:
    """Add seeded random features, each as wide as the widest real one in use."""
    points, real = scene.points, scene.points.values[complete_rows(scene)]
    width = (np.ptp(real, axis=0).max() if len(real) else 0) or 1
    # Three digits keep the numbers short when the scene is opened in the lab.
    places = 2 - math.floor(math.log10(width))
    # Drawn one feature at a time, so that adding more leaves the earlier ones as they were.
    noise = stream("noise features").uniform(0, width, (number, len(points))).T.round(places)
    names = (*points.features, *(f"noise {n}" for n in range(1, number + 1)))
    middle = [round(width / 2, places)] * number
    return scene.but(
        about="The noise features are random numbers." if number else scene.about,
        points=Points.of(np.hstack([points.values, noise]), points.labels, names),
        queries=[query.but(at=(*query.at, *middle)) for query in scene.queries],
    )
