"""The exercise of colouring a grid as KNN would."""

from collections import Counter

import numpy as np

from mlcore import InputError
from mlcore.knn import Settings
from playground.document.blocks import Grid, Paragraph
from playground.document.words import listed
from playground.knn.lab import KnnLab
from playground.knn.points import Points
from playground.knn.scene import KnnScene
from playground.knn.words.answer import settings_in_words
from playground.knn.words.question import points_table
from playground.practice import points, stories
from playground.practice.colouring import CELLS, SIDE, STEPS, Colouring, cell_at
from playground.practice.draft import Draft
from playground.practice.exercise import Exercise
from playground.practice.neighbours import giving, nearest_only, other_methods

MOST_TIED = 6


def draw(draft: Draft) -> Exercise:
    k, p = draft.plan.pick([1, 1, 3]), draft.plan.pick([1, 2, 2])
    size, n_classes = (4, 3) if k == 1 else (5, 2)
    scene = _own(draft.own.knn, draft, size) if draft.own else _made_up(draft, size, n_classes)
    settings = Settings(k=k if len(scene.points) > 4 else 1, p=p)
    lab = KnnLab(scene.but(settings=settings, view=(0.5, SIDE + 0.5, 0.5, SIDE + 0.5)))
    scene, places = lab.scene, np.array(list(CELLS.values()), float)
    slips = [
        giving(slip, dict(zip(CELLS, map(scene.classes.__getitem__, labels), strict=True)))
        for slip in other_methods(scene) + nearest_only(scene)
        for labels in [slip.answer.predict(places)]
    ]
    key = Colouring(lab, slips)
    tied = sum(len(classes) > 1 for classes in key.right.values())
    sizes = Counter(classes[0] for classes in key.right.values() if len(classes) == 1)
    return Exercise(
        "Colour each cell with the class that KNN gives it.",
        [
            Paragraph(
                f"{scene.about} Use {settings_in_words(scene)}, from the centre of each cell. "
                "Where there is a tie, any tied class is right."
            )
        ],
        [points_table(scene)],
        key,
        lab,
        lambda: [_answers(key), key.reasons(list(CELLS))],
        awkward=(tied > MOST_TIED) + (sum(size >= SIDE for size in sizes.values()) < 2),
    )


def _made_up(draft: Draft, size: int, n_classes: int) -> KnnScene:
    story, dice = draft.plan.pick(stories.LIKE_UNITS), draft.dice
    cells, labels = dice.shuffled(list(CELLS.values()))[:size], np.arange(size) % n_classes
    names = [feature.name for feature in story.features]
    classes = tuple(story.homes)[:n_classes]
    chosen = Points.of(np.array(cells, float), labels, names)
    return KnnScene(title="An exercise", about=story.about, points=chosen, classes=classes)


def _own(own: KnnScene, draft: Draft, size: int) -> KnnScene:
    """Some of the user's points, each moved to the nearest cell of a grid laid over them."""
    part, _ = points.part_of(own, draft, size)
    values, labels = part.points.values, part.points.labels
    if values.shape[1] < 2:
        raise InputError("This exercise needs two features on the KNN page's axes.")
    shares = (values - values.min(0)) / np.where(np.ptp(values, axis=0), np.ptp(values, axis=0), 1)
    cells = 1 + np.round(shares * (SIDE - 1))
    alone = np.sort(np.unique(cells, axis=0, return_index=True)[1])
    present, places = np.unique(labels[alone], return_inverse=True)
    if len(present) < 2:
        raise InputError("Your classes are too close together for this grid. Move some points.")
    return KnnScene(
        title="An exercise",
        about=f"These points of “{own.title}” were moved onto a grid of "
        f"{listed(part.points.features)[:200]}.",
        points=Points.of(cells[alone], places, part.points.features),
        classes=tuple(part.classes[label] for label in present),
    )


def _answers(key: Colouring) -> Grid:
    across, up = key.lab.scene.points.features
    rows = [
        [str(y), *(" or ".join(key.right[cell_at(x, y)]) for x in STEPS)] for y in reversed(STEPS)
    ]
    return Grid([f"{up} ↓ {across} →", *map(str, STEPS)], rows)
