"""Regions, accuracy by k, and predictions by each distance, beside scikit-learn."""

import math
import time
from functools import partial
from statistics import geometric_mean

import numpy as np
import pandas as pd
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from benchmarks.measure import Result, cpu_seconds
from mlcore.data.generators import generate
from mlcore.knn import (
    AccuracyByK,
    KNNClassifier,
    KNNRegressor,
    Regions,
    accuracy_by_k,
    decision_regions,
)

LIMITS = (-0.5, 10.5)
# Shape, points, k, p, weights. With two classes and an odd k ties are rare, so the answers can
# be compared although scikit-learn settles ties in another way.
CASES = [
    ("moons", 200, 5, 2, "uniform"),
    ("spirals", 500, 1, 1, "uniform"),
    ("rings", 1000, 9, 3, "distance"),
    ("checkerboard", 2000, 15, math.inf, "distance"),
    ("noise", 200, 15, 1, "distance"),
    ("noise", 500, 5, math.inf, "uniform"),
    ("noise", 1000, 1, 3, "uniform"),
    ("noise", 2000, 5, 2, "distance"),
    ("noise", 2000, 15, 2, "uniform"),
]


def draw(shape: str, size: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng()
    if shape == "noise":
        return random.uniform(0, 10, (size, 2)), random.integers(2, size=size)
    X, y = generate(shape, size, seed=int(random.integers(2**32)))
    return random.normal(X, 0.01), y  # rounded coordinates would give tied distances


def regions_speedup(shape: str, size: int, k: int, p: float, weights: str) -> float:
    X, y = draw(shape, size)

    def ours() -> Regions:
        return decision_regions(KNNClassifier(k, p, weights).fit(X, y), LIMITS, LIMITS, (512, 512))

    regions = ours()
    pixels = np.stack(np.meshgrid(regions.xs, regions.ys), axis=-1).reshape(-1, 2)
    start = time.process_time()  # the peer takes seconds, so one run gives answer and time
    theirs = KNeighborsClassifier(k, p=p, weights=weights).fit(X, y).predict(pixels)
    their_seconds = time.process_time() - start
    knn = KNNClassifier(k, p, weights).fit(X, y)
    for pixel in np.flatnonzero(regions.labels.ravel() != theirs):
        working = knn.explain(pixels[pixel])
        if working.label == theirs[pixel] or not (len(working.tied_at_edge) or working.settled_by):
            raise AssertionError(f"Regions of {shape} differ from the peer without a tie.")
    return their_seconds / cpu_seconds(ours)


def accuracy_speedup(size: int = 2000, max_k: int = 50) -> float:
    X, y = draw("moons", size)

    def ours() -> AccuracyByK:
        return accuracy_by_k(KNNClassifier().fit(X, y), max_k)

    def theirs() -> np.ndarray:
        peers = (KNeighborsClassifier(k).fit(X, y) for k in range(1, max_k + 1))
        # With no queries, scikit-learn leaves each row out in turn.
        return np.array([(peer.score(X, y), np.mean(peer.predict(None) == y)) for peer in peers])

    curve = ours()
    if not np.allclose(np.column_stack([curve.training, curve.leave_one_out])[::2], theirs()[::2]):
        raise AssertionError("Accuracy at an odd k differs from scikit-learn's.")
    return cpu_seconds(theirs, repeats=2) / cpu_seconds(ours)


def far_values() -> Result:
    """Pictures that reach out to one far value, beside that of the same points without it."""
    X, y = draw("moons", 2000)
    stray = X.copy()
    stray[7, 0] = 999_999_999

    def seconds(points: np.ndarray, across: tuple[float, float]) -> float:
        up = (-across[1] / 2, across[1] / 2) if across != LIMITS else LIMITS
        return cpu_seconds(
            lambda: decision_regions(KNNClassifier().fit(points, y), across, up, quick=True)
        )

    ratio = max(seconds(stray, (-1e8, 1.1e9)), seconds(X, (-1e11, 1.1e12))) / seconds(X, LIMITS)
    return Result(
        "Regions that reach a cell of 999999999, or a query at 1e12",
        "The same 2,000 points alone",
        "at most 1.5x the time",
        f"{ratio:.1f}x",
        ratio <= 1.5,
    )


# Each gives a table for us, and the same as the numbers on which scikit-learn's distance is ours.
Tables = tuple[pd.DataFrame, np.ndarray]


def numbers(random: np.random.Generator, rows: int, columns: int) -> Tables:
    X = random.normal(size=(rows, columns))
    return pd.DataFrame(X), X


def categories(random: np.random.Generator, rows: int, columns: int) -> Tables:
    X = random.integers(4, size=(rows, columns))
    return pd.DataFrame(np.array(list("abcd"))[X]).astype("category"), X


def baskets(random: np.random.Generator, rows: int, columns: int) -> Tables:
    X = random.random((rows, columns)) < 0.3
    return pd.DataFrame(X), X


def mixed(random: np.random.Generator, rows: int, columns: int, mark: float = 0.5) -> Tables:
    """Numbers from 0 to 1, and categories: a column for each value, in which two marks make 1."""
    X, (kinds, _) = random.random((rows, columns // 2)), categories(random, rows, columns // 2)
    X[:2] = [[0], [1]]
    both = pd.concat([pd.DataFrame(X), kinds], axis=1, ignore_index=True)
    return both, np.hstack([X, pd.get_dummies(kinds).to_numpy() * mark])


# The table, its width, our model, and the peer's.
TABLES = {
    "Hamming": (categories, 12, KNNClassifier(metric="hamming"), {"metric": "hamming"}),
    "Jaccard": (baskets, 40, KNNClassifier(metric="jaccard"), {"metric": "jaccard"}),
    "Gower": (mixed, 6, KNNClassifier(metric="gower"), {"p": 1}),
    "Euclidean on mixed columns": (partial(mixed, mark=0.5**0.5), 6, KNNClassifier(), {}),
    "Cosine, 5 columns": (numbers, 5, KNNClassifier(metric="cosine"), {"metric": "cosine"}),
    "Cosine, 100 columns": (numbers, 100, KNNClassifier(metric="cosine"), {"metric": "cosine"}),
    "Regression": (numbers, 4, KNNRegressor(weights="distance"), {"weights": "distance"}),
}


def prediction_speedup(name: str, rows: int) -> float:
    """Fit on the rows, and predict a quarter as many others."""
    make, columns, model, settings = TABLES[name]
    random = np.random.default_rng()
    frame, X = make(random, rows + rows // 4, columns)
    regression = isinstance(model, KNNRegressor)
    y = random.normal(size=rows) if regression else random.integers(2, size=rows)
    peer = (KNeighborsRegressor if regression else KNeighborsClassifier)(**settings)

    def ours() -> np.ndarray:
        return model.fit(frame[:rows], y).predict(frame[rows:])

    def theirs() -> np.ndarray:
        return peer.fit(X[:rows], y).predict(X[rows:])

    for row in rows + np.flatnonzero(~np.isclose(ours(), theirs()))[:20]:
        if not len(model.explain(frame.iloc[row]).tied_at_edge):
            raise AssertionError(f"{name} differs from the peer without a tie.")
    return cpu_seconds(theirs, repeats=2) / cpu_seconds(ours)


def predictions(name: str) -> Result:
    usual, large = prediction_speedup(name, 2000), prediction_speedup(name, 20_000)
    return Result(
        f"Fit and predict: {name}, 2,000 rows",
        "scikit-learn",
        "no slower",
        f"{usual:.1f}x; ten times the rows, {large:.1f}x",
        min(usual, large) >= 1,
    )


def run() -> list[Result]:
    usual = [regions_speedup(*case) for case in CASES]
    large = [regions_speedup(shape, 20_000, k, p, weights) for shape, _, k, p, weights in CASES]
    accuracy = accuracy_speedup()
    peer = "scikit-learn predict on the same pixels"
    return [
        Result(
            "Exact 512x512 regions, 200 to 2,000 points",
            peer,
            "20x geometric mean, none under 6x",
            f"{geometric_mean(usual):.1f}x, worst {min(usual):.1f}x",
            geometric_mean(usual) >= 20 and min(usual) >= 6,
        ),
        Result(
            "Exact 512x512 regions, 20,000 points",
            peer,
            "5x geometric mean, none under 2.5x",
            f"{geometric_mean(large):.1f}x, worst {min(large):.1f}x",
            geometric_mean(large) >= 5 and min(large) >= 2.5,
        ),
        Result(
            "Training and leave-one-out accuracy, k = 1 to 50, 2,000 points",
            "scikit-learn, once for each k",
            "15x",
            f"{accuracy:.1f}x",
            accuracy >= 15,
        ),
        far_values(),
        *map(predictions, TABLES),
    ]
