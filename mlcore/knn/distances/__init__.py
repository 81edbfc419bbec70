"""The distances. A new one is a subclass of `Distance`, listed in `METRICS`."""

from collections.abc import Iterable

from mlcore.knn.distances.base import Distance
from mlcore.knn.distances.cosine import Cosine
from mlcore.knn.distances.hamming import Hamming
from mlcore.knn.distances.jaccard import Jaccard
from mlcore.knn.distances.minkowski import Gower, Minkowski
from mlcore.knn.features import Feature

__all__ = ["METRICS", "Cosine", "Distance", "Gower", "Minkowski", "metrics_for"]

_ALL: list[type[Distance]] = [Minkowski, Hamming, Gower, Cosine, Jaccard]
METRICS = {metric.name: metric for metric in _ALL}


def metrics_for(features: Iterable[Feature]) -> list[str]:
    """The names of the distances that fit all these columns."""
    features = list(features)
    return [name for name, metric in METRICS.items() if all(map(metric.fits, features))]
