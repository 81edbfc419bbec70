"""Decision regions and accuracy by k, beside scikit-learn on the same data."""

import math
import time
from statistics import geometric_mean

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.measure import Result, cpu_seconds
from mlcore.data.generators import generate
from mlcore.knn import AccuracyByK, KNNClassifier, Regions, accuracy_by_k, decision_regions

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


def run() -> list[Result]:
    usual = [regions_speedup(*case) for case in CASES]
    large = [regions_speedup(shape, 20_000, k, p, weights) for shape, _, k, p, weights in CASES]
    accuracy = accuracy_speedup()
    peer = "scikit-learn predict on the same pixels"
    return [
        Result(
            "Exact 512x512 regions, 200 to 2,000 points",
            peer,
            "10x geometric mean, none under 3x",
            f"{geometric_mean(usual):.1f}x, worst {min(usual):.1f}x",
            geometric_mean(usual) >= 10 and min(usual) >= 3,
        ),
        Result(
            "Exact 512x512 regions, 20,000 points",
            peer,
            "4x geometric mean",
            f"{geometric_mean(large):.1f}x, worst {min(large):.1f}x",
            geometric_mean(large) >= 4,
        ),
        Result(
            "Training and leave-one-out accuracy, k = 1 to 50, 2,000 points",
            "scikit-learn, once for each k",
            "15x",
            f"{accuracy:.1f}x",
            accuracy >= 15,
        ),
    ]
