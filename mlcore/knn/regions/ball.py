"""The outline of the Lp ball that reaches a query's k-th neighbour."""

import numpy as np

from mlcore.knn.distances.minkowski import Minkowski, lp_length
from mlcore.knn.estimators import KNN
from mlcore.knn.explanation import Neighbourhood
from mlcore.knn.regions.pixels import Axes, as_axes

STEPS_PER_SIDE = 32  # even, so that the outline passes through the corners of a diamond too


def ball_outline(knn: KNN, explanation: Neighbourhood, axes: Axes = (0, 1)) -> np.ndarray | None:
    """A closed (n, 2) path in raw coordinates. With one axis it lies flat, at y = 0.

    None if the distance is not an Lp distance: then no ball would close.
    """
    shown, distance = as_axes(knn, axes), knn.distance_
    if not isinstance(distance, Minkowski):
        return None
    side = 1 + 1j * np.linspace(-1, 1, STEPS_PER_SIDE, endpoint=False)
    square = np.concatenate([side, side * 1j, -side, side * -1j, side[:1]])
    directions = np.array([square.real, square.imag])
    unit_ball = (directions / lp_length(directions, distance.p)).T[:, : len(shown)]
    outline = np.zeros((len(square), 2))
    length = distance.divisor * explanation.radius
    centre = explanation.query[shown].astype(float)
    outline[:, : len(shown)] = centre + length * knn.scaling_.spread[shown] * unit_ball
    return outline
