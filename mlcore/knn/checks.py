"""Turning what a caller gives into clean values, or into an error that says what to do."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from mlcore.errors import InputError
from mlcore.knn.distance import LARGEST

Axes = tuple[int, int | None]


def as_count(value: Any, name: str) -> int:
    if not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"{name} must be a whole number, 1 or more, not {value}.")
    return int(value)


def as_power(p: Any) -> float:
    if not (isinstance(p, Real) and float(p) >= 1):
        raise InputError(f"p must be a number, 1 or more, or infinity, not {p}.")
    return float(p)


def as_choice(value: Any, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value}.")
    return value


def as_numbers(values: Any) -> np.ndarray:
    """A copy of the values as floats, all finite and small enough to square."""
    try:
        numbers = np.array(values, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            "Every coordinate must be a number, and every point needs as many as the others."
        ) from error
    if np.isnan(numbers).any():
        raise InputError("A coordinate is missing or is not a number. Fill it in or remove it.")
    if (np.abs(numbers) > LARGEST).any():
        raise InputError(f"A coordinate is too large. Use numbers within ±{LARGEST:g}.")
    return numbers


def as_training_points(values: Any) -> np.ndarray:
    points = as_numbers(values)
    if points.size == 0:
        raise InputError("There are no points to learn from. Add at least one, with a feature.")
    if points.ndim != 2:
        raise InputError("Give the points as a table: a row for each, a column for each feature.")
    return points


def as_queries(values: Any, features: int) -> np.ndarray:
    points = as_numbers(values)
    if points.shape == (0,):
        return points.reshape(0, features)
    if points.ndim != 2:
        raise InputError("Give each query as one row of numbers, and several as a list of rows.")
    if points.shape[1] != features:
        raise InputError(
            f"A query needs one coordinate for each feature: {features}, not {points.shape[1]}."
        )
    return points


def as_classes(labels: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each row's position among them."""
    try:
        codes, found = pd.factorize(pd.Series(labels))
    except (TypeError, ValueError) as error:
        raise InputError("Give the classes as a list, with one label for each point.") from error
    if len(codes) != rows:
        raise InputError(f"Give one label for each point: {rows}, not {len(codes)}.")
    if (codes < 0).any():
        raise InputError(f"Row {codes.argmin() + 1} has no class. Give it one or remove it.")
    classes = np.asarray(found)
    try:
        order = np.argsort(classes)
    except TypeError:  # labels such as 1 and "A" have no order of their own
        order = np.argsort([str(label) for label in classes])
    return classes[order], np.argsort(order)[codes]


def as_axes(axes: Any, features: int) -> list[int]:
    """The features along the picture's axes: two, or one if the second axis is None."""
    if isinstance(axes, Collection) and len(axes) == 2:
        across, up = axes
        shown = [across] if up is None else [across, up]
        if all(isinstance(a, Integral) and a in range(features) for a in shown) and across != up:
            return shown
    raise InputError(
        f"axes must be two different features from 0 to {features - 1}, "
        f"or one and None, not {axes}."
    )
