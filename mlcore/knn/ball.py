"""The outline of the Lp ball that reaches a query's k-th neighbour."""

import numpy as np

from mlcore.knn.checks import Axes, as_axes
from mlcore.knn.classifier import KNNClassifier
from mlcore.knn.distance import minkowski
from mlcore.knn.explanation import Explanation

STEPS_PER_SIDE = 32  # even, so that the outline passes through the corners of a diamond too


def ball_outline(knn: KNNClassifier, explanation: Explanation, axes: Axes = (0, 1)) -> np.ndarray:
    """A closed (n, 2) path in raw coordinates. With one axis it lies flat, at y = 0."""
    shown = as_axes(axes, knn.n_features)
    side = 1 + 1j * np.linspace(-1, 1, STEPS_PER_SIDE, endpoint=False)
    square = np.concatenate([side, side * 1j, -side, side * -1j, side[:1]])
    directions = np.array([square.real, square.imag])
    unit_ball = (directions / minkowski(directions, knn.p)).T[:, : len(shown)]
    outline = np.zeros((len(square), 2))
    reach = explanation.radius * knn.scaling_.spread[shown]
    outline[:, : len(shown)] = explanation.query[shown] + reach * unit_ball
    return outline
