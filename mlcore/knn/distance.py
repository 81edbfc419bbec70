"""The Lp distance, and when two distances count as equal."""

import math
from collections.abc import Iterable
from functools import reduce

import numpy as np

# Between these sizes a distance can be squared and inverted without leaving the range of floats.
SMALLEST, LARGEST = 1e-100, 1e100
RELATIVE_TOLERANCE = 1e-9


def minkowski(differences: Iterable[np.ndarray], p: float) -> np.ndarray:
    """(sum |difference|^p)^(1/p), given one array of differences for each feature."""
    if p == 2:
        return np.sqrt(reduce(np.add, map(np.square, differences)))
    sizes = [np.abs(difference) for difference in differences]
    if p == 1:
        return reduce(np.add, sizes)
    largest = reduce(np.maximum, sizes)
    if p == math.inf:
        return largest
    # As fractions of the largest difference, the powers cannot overflow or all vanish.
    unit = np.where(largest > 0, largest, 1)
    if len(sizes) == 2:  # one of the fractions is 1, and powers are slow
        return largest * (1 + (np.minimum(*sizes) / unit) ** p) ** (1 / p)
    return largest * reduce(np.add, ((size / unit) ** p for size in sizes)) ** (1 / p)


def tolerance(distance: np.ndarray, rounding: np.ndarray | float) -> np.ndarray:
    """How far another distance may be from this one and still tie with it."""
    return RELATIVE_TOLERANCE * distance + rounding


def kth_smallest(values: np.ndarray, k: int) -> np.ndarray:
    """The k-th smallest along the first axis, counting from 1."""
    return values.min(axis=0) if k == 1 else np.sort(values, axis=0)[k - 1]
