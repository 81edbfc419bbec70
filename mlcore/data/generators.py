"""Seeded sets of points, each shaped to show one thing about nearest neighbours."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

import numpy as np

from mlcore.checks import whole_number
from mlcore.errors import InputError
from mlcore.limits import Limits

Random = np.random.Generator
PointsAndTargets = tuple[np.ndarray, np.ndarray]
CENTRE = 5.0
MOST_WITH_TWO_DECIMALS = 2000


@dataclass(frozen=True)
class Generator:
    title: str
    teaches: str
    shape: Callable[[int, Random], PointsAndTargets]  # the points before noise, and their classes
    jitter: float | tuple[float, float]  # the deviation of the noise at its strongest
    features: tuple[str, ...] = ("x", "y")


def _polar(radius: np.ndarray | float, angle: np.ndarray) -> np.ndarray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blobs(size: int, random: Random) -> PointsAndTargets:
    labels = np.arange(size) % 3
    centres = np.array([[2.7, 3.0], [7.3, 3.4], [4.8, 7.2]])
    return random.normal(centres[labels], 0.8), labels


def _moons(size: int, random: Random) -> PointsAndTargets:
    labels = np.arange(size) % 2
    upper = _polar(2.9, random.uniform(0, np.pi, size)) * (1, 1.3) - (1.45, 0.9)
    return CENTRE + np.where(labels[:, None], -upper, upper), labels


def _rings(size: int, random: Random) -> PointsAndTargets:
    labels = np.arange(size) % 2
    return CENTRE + _polar(1.8 + 2.2 * labels, random.uniform(0, 2 * np.pi, size)), labels


def _spirals(size: int, random: Random) -> PointsAndTargets:
    labels = np.arange(size) % 2
    # The square root spaces the points evenly along an arm, which lengthens as it winds out.
    along = np.sqrt(np.linspace(0.01, 1, size))
    return CENTRE + _polar(4.6 * along, np.pi * (3 * along + labels)), labels


def _board(squares: int) -> Callable[[int, Random], PointsAndTargets]:
    def shape(size: int, random: Random) -> PointsAndTargets:
        square = np.column_stack(np.divmod(np.arange(size) % squares**2, squares))
        points = 0.4 + 9.2 * (square + random.random((size, 2))) / squares
        return points, square.sum(axis=1) % 2

    return shape


def _unbalanced(size: int, random: Random) -> PointsAndTargets:
    rare = np.arange(size) % 10 == 1
    common_points = random.normal(4.6, 1.6, (size, 2))
    rare_points = random.normal(7.3, 0.6, (size, 2))
    return np.where(rare[:, None], rare_points, common_points), rare.astype(int)


def _scales(size: int, random: Random) -> PointsAndTargets:
    labels = np.arange(size) % 2
    age = random.uniform(22, 44, size) + 24 * labels
    return np.column_stack([age, random.uniform(20_000, 120_000, size)]), labels


GENERATORS = {
    "blobs": Generator("Blobs", "Compact classes: almost any k works.", _blobs, 1.5),
    "moons": Generator("Moons", "The boundary bends to follow the points.", _moons, 2.0),
    "rings": Generator("Rings", "No straight line could part these classes.", _rings, 1.6),
    "spirals": Generator("Spirals", "A large k blurs thin shapes away.", _spirals, 1.0),
    "xor": Generator("XOR", "Neither feature tells the class by itself.", _board(2), 1.2),
    "checkerboard": Generator(
        "Checkerboard", "Fine detail needs many points and a small k.", _board(4), 0.7
    ),
    "unbalanced": Generator(
        "Unbalanced classes", "A large k outvotes the rare class.", _unbalanced, 1.2
    ),
    "scales": Generator(
        "Different scales",
        "Income drowns out age until the features are scaled.",
        _scales,
        (8.0, 4000.0),
        ("age", "income"),
    ),
}


def _wave(size: int, random: Random) -> PointsAndTargets:
    x = random.uniform(0, 10, (size, 1))
    return x, CENTRE + 3.5 * np.sin(x[:, 0])


def _hill(size: int, random: Random) -> PointsAndTargets:
    points = random.uniform(0, 10, (size, 2))
    return points, 10 * np.exp(-((points - CENTRE) ** 2).sum(axis=1) / 12)


# These give each point a number to predict, and the noise is in that number.
REGRESSION_GENERATORS = {
    "wave": Generator(
        "Wave", "A small k follows the noise; a large k flattens the peaks.", _wave, 3.0, ("x",)
    ),
    "hill": Generator(
        "Hill", "The mean of the neighbours never reaches the top.", _hill, 3.0, ("x1", "x2")
    ),
}


def generate(name: str, size: int = 200, noise: float = 0.2, seed: int = 0) -> PointsAndTargets:
    """`size` points of the named shape, and their classes, numbered from 0, or their targets."""
    generators = GENERATORS | REGRESSION_GENERATORS
    if not isinstance(name, str) or name not in generators:
        raise InputError(f"There is no generator {name}. Choose one of {', '.join(generators)}.")
    whole_number(size, "size", 2, Limits.points)
    if not (isinstance(noise, Real) and 0 <= noise <= 1):
        raise InputError(f"noise must be a number from 0 to 1, not {noise}.")
    whole_number(seed, "seed", least=0)
    generator, random = generators[name], np.random.default_rng(seed)
    points, labels = generator.shape(size, random)
    spread, decimals = (
        noise * np.array(generator.jitter),
        2 if size <= MOST_WITH_TWO_DECIMALS else 3,
    )
    if name in REGRESSION_GENERATORS:
        return points.round(decimals), random.normal(labels, spread).round(decimals)
    return random.normal(points, spread).round(decimals), labels
