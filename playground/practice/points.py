"""A few points to work on by hand: made up, or taken from the user's plane."""

import math
from itertools import combinations, product

import numpy as np

from mlcore import InputError
from mlcore.knn import Settings
from playground.document.words import count, listed
from playground.knn.points import Points
from playground.knn.scene import KnnScene
from playground.knn.tables import with_natural_view
from playground.practice.dice import Dice
from playground.practice.draft import Draft
from playground.practice.stories import PointStory

STEPS = 10
SCATTER = 3
MOST_OWN = 8
UNLIKE_RANGES = 4


def made_up(
    story: PointStory, dice: Dice, size: int, n_classes: int
) -> tuple[KnnScene, np.ndarray]:
    """The points, and places where a query could go."""
    classes = [list(story.homes)[n] for n in dice.places(len(story.homes), n_classes)]
    labels = dice.shuffled([n % n_classes for n in range(size)])
    spots: list[list[int]] = []
    while len(spots) < size:
        spot = [
            at + dice.between(-SCATTER, SCATTER) for at in story.homes[classes[labels[len(spots)]]]
        ]
        if spot not in spots:
            spots.append(spot)
    steps = np.array(spots)
    lowest, step = np.array([(f.lowest, f.step) for f in story.features]).T
    scaled = step[0] != step[1]
    if scaled:  # ranges of exactly ten steps scale to tenths
        steps[steps.argmin(0), [0, 1]], steps[steps.argmax(0), [0, 1]] = 0, STEPS
    scene = KnnScene(
        title="An exercise",
        about=story.about,
        points=Points.of(steps * step + lowest, labels, tuple(f.name for f in story.features)),
        classes=tuple(classes),
        settings=Settings(k=3, scale="minmax" if scaled else "none"),
        equal_axes=not scaled,
    )
    inner = np.array(list(product(range(2, STEPS - 1), repeat=2)))
    return scene.fitted_to_view(), inner * step + lowest


def part_of(own: KnnScene, draft: Draft, size: int) -> tuple[KnnScene, np.ndarray]:
    """Some of the user's points in the features on their plane, and places between them."""
    if own.predicts_numbers or not own.has_numeric_axes:
        raise InputError("This exercise needs classes, and numbers on the KNN page's axes.")
    values = own.points.values[:, own.drawn]
    complete = ~np.isnan(values).any(axis=1)
    values, labels = values[complete], own.points.labels[complete]
    if len(labels) < 3:
        raise InputError("An exercise needs at least three points. Add some on the KNN page.")
    rows = draft.rows(labels, MOST_OWN if len(labels) <= MOST_OWN else size)
    spans = np.ptp(values, axis=0)
    chosen = rounded_to_range(values[rows], spans)
    names = tuple(own.points.features[feature] for feature in own.drawn)
    some = f"{len(rows)} of the" if len(rows) < len(own.points) else "the"
    rounded = ", rounded" if (chosen != values[rows]).any() else ""
    scene = KnnScene(
        title="An exercise",
        about=f"These are {some} {count(len(own.points), 'point')} of “{own.title}”, "
        f"by {listed(names)[:200]}{rounded}.",
        points=Points.of(chosen, labels[rows], names),
        classes=own.classes,
        axes=(0, 1 if len(names) > 1 else None),
        settings=Settings(
            k=3, scale="minmax" if spans.max() > UNLIKE_RANGES * spans.min() > 0 else "none"
        ),
    )
    between = np.array([(a + b) / 2 for a, b in combinations(chosen, 2)])
    return with_natural_view(scene), rounded_to_range(between, spans)


def rounded_to_range(values: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """Each feature to three figures of its range, and whole numbers as they are."""
    places = [max(0, 2 - math.floor(math.log10(span or 1))) for span in spans]
    return np.array([list(map(round, row, places, strict=True)) for row in values.tolist()])
