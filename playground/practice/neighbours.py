"""What the KNN exercises have in common: slips in measuring, and ties."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from mlcore.knn import KNN, NAMED_POWERS, Explanation
from playground.knn.lab import estimator
from playground.knn.scene import KnnScene
from playground.knn.words.answer import (
    distance_name,
)
from playground.practice.marking import Slip

# Distances closer than this could change places when they are rounded by hand.
CLEAR_GAP = 0.01
HOW_TO_MEASURE = {
    1: "add the differences, without their signs",
    2: "square the differences, add them, and take the root",
}


def fit(scene: KnnScene, **changes: Any) -> Any:
    """The scene's model, with some settings changed."""
    return estimator(scene).set_params(**changes).fit(scene.points.values, scene.outcomes)


def other_methods(scene: KnnScene) -> list[Slip[KNN]]:
    """The model that each slip amounts to."""
    other = 1 if scene.settings.p == 2 else 2
    advice = (
        f"That is what {NAMED_POWERS[other]} distance gives. For {distance_name(scene.settings)} "
        f"distance, {HOW_TO_MEASURE[round(scene.settings.p)]}."
    )
    slips = [Slip("wrong distance", fit(scene, p=other), advice)]
    if scene.settings.scale != "none":
        advice = (
            "That is what the unscaled numbers give. First turn each into "
            "(value − minimum) / (maximum − minimum)."
        )
        slips.insert(0, Slip("no scaling", fit(scene, scale="none"), advice))
    return slips


def nearest_only(scene: KnnScene) -> list[Slip[KNN]]:
    k = scene.settings.k
    advice = f"That is what the nearest point alone gives, but the nearest {k} count."
    return [Slip("nearest only", fit(scene, k=1), advice, major=False)] if k > 1 else []


def giving(slip: Slip, answer: object) -> Slip:
    return replace(slip, answer=answer)


def is_awkward(knn: Any, at: np.ndarray | tuple[float, ...]) -> bool:
    distances = knn.ranking(at, knn.k + 1).distances
    close = distances[-1] - distances[-2] < CLEAR_GAP
    return bool(close or distances[0] == 0 or getattr(knn.explain(at), "tied_classes", ()))


def winners_of(vote: Explanation, without: int | None = None) -> list[int]:
    """Every class that wins under some way of breaking ties, since books break them differently."""
    label_of = dict(zip(vote.neighbours.tolist(), vote.labels.tolist(), strict=True))
    k = vote.k - (label_of.pop(without, None) is not None)
    edge = [label for row, label in label_of.items() if row in vote.tied_at_edge]
    sure = [label for row, label in label_of.items() if row not in vote.tied_at_edge]
    tallies = [Counter([*sure, *more]) for more in [edge, *combinations(edge, k - len(sure))]]
    return sorted({c for tally in tallies for c, n in tally.items() if n == max(tally.values())})
