"""A lesson's scene, and that scene with the control at one of its values."""

import math
from urllib.parse import parse_qsl

import numpy as np

from mlcore import ID3Classifier, InputError, Limits
from playground.explain.lessons.model import Lesson, Value
from playground.explain.lessons.shares import Shares, weigh
from playground.explain.words import listed
from playground.scene import links
from playground.scene.knn.fitted import KnnLab, complete_rows
from playground.scene.knn.model import KnnScene
from playground.scene.knn.points import Points
from playground.scene.memory import Memory
from playground.scene.scene import Scene
from playground.scene.tree.grown import TreeLab, pruned_view
from playground.scene.tree.model import Forced, TreeScene

Start = KnnScene | TreeScene | None
Lab = KnnLab | TreeLab | Shares

MOST_NOISE_FEATURES = 200


def starting_scene(lesson: Lesson, limits: Limits) -> Start:
    """`scene` is a link's query, or a whole link. Shares need none."""
    if lesson.figure == "shares":
        return None
    query = lesson.scene.strip().rpartition("?")[2]
    parameters = dict(parse_qsl(query, keep_blank_values=True))
    if unknown := parameters.keys() - links.LINK_PARAMETERS - {"hide"}:
        raise InputError(f"A scene has no setting called {listed(sorted(unknown))}.")
    scene = links.scene_in_link(lesson.page, parameters, limits)
    if scene is None:
        raise InputError('Give the lesson a scene, such as scene = "sample=moons&k=1".')
    part = scene.knn if lesson.page == "knn" else scene.tree
    if part is None:
        needed = "points" if lesson.page == "knn" else "a table"
        raise InputError(f"A {lesson.figure} figure needs a scene with {needed}.")
    if lesson.figure == "neighbours" and isinstance(part, KnnScene) and not part.queries:
        raise InputError("A neighbours figure needs a scene with a query.")
    return part.but(queries=()) if lesson.figure == "regions" else part


def lab_at(lesson: Lesson, start: Start, value: Value, limits: Limits, memory: Memory) -> Lab:
    setting = lesson.control.setting
    if isinstance(start, KnnScene):
        scene = memory.get("scene", (start, setting, value), lambda: _knn(start, setting, value))
        return KnnLab(scene, memory.within("knn"))
    if isinstance(start, TreeScene):
        return TreeLab(_tree(start, setting, value), limits, memory.within("tree"))
    assert isinstance(value, tuple)
    return weigh(list(lesson.control.titles.values()), value)


def scene_of(lab: Lab) -> Scene:
    """What the lab's page is to open."""
    return Scene(knn=lab.scene) if isinstance(lab, KnnLab) else Scene(tree=lab.scene)


def steps_taken(lab: TreeLab) -> int:
    return min(lab.scene.prune_step, len(lab.pruning().steps))


def pruned(lab: TreeLab) -> tuple[ID3Classifier, int | None]:
    """The tree at the scene's pruning step, and the node that the step weighed."""
    key = (lab.pruning(), steps_taken(lab))
    return lab.memory.get("pruned", key, lambda: pruned_view(*key))


def _knn(scene: KnnScene, setting: str, value: Value) -> KnnScene:
    if setting != "noise_features":
        return scene.but(**{setting: value})
    if not (isinstance(value, int) and 0 <= value <= MOST_NOISE_FEATURES):
        raise InputError(f"noise_features takes whole numbers from 0 to {MOST_NOISE_FEATURES}.")
    return with_noise_features(scene, value)


def _tree(scene: TreeScene, setting: str, value: Value) -> TreeScene:
    if setting == "split":
        return scene.but(forced=[Forced(path=(), attribute=str(value))])
    return scene.but(**{setting: value})


def with_noise_features(scene: KnnScene, number: int) -> KnnScene:
    """Add seeded random features, each as wide as the widest real one in use."""
    points, real = scene.points, scene.points.values[complete_rows(scene)][:, scene.used]
    width = (np.ptp(real, axis=0).max() if len(real) else 0) or 1
    # Three digits keep the numbers short when the scene is opened in the lab.
    places = 2 - math.floor(math.log10(width))
    # Drawn one feature at a time, so that adding more leaves the earlier ones as they were.
    noise = np.random.default_rng(0).uniform(0, width, (number, len(points))).T.round(places)
    names = (*points.features, *(f"noise {n}" for n in range(1, number + 1)))
    middle = [round(width / 2, places)] * number
    return scene.but(
        about="The noise features are random numbers." if number else scene.about,
        points=Points.of(np.hstack([points.values, noise]), points.labels, names),
        used=(*scene.used, *range(len(points.features), len(names))),
        queries=[query.but(at=(*query.at, *middle)) for query in scene.queries],
    )
