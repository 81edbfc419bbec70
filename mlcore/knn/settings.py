"""What the user may choose about KNN."""

from dataclasses import dataclass
from numbers import Real

from mlcore.checks import one_of, whole_number
from mlcore.errors import InputError
from mlcore.knn.distances import METRICS
from mlcore.knn.scaling import SCALES
from mlcore.knn.ties import SMALLEST, TIE_RULES
from mlcore.knn.weights import WEIGHTINGS
from mlcore.limits import LARGEST


@dataclass(frozen=True)
class Settings:
    k: int = 5
    p: float = 2
    weights: str = "uniform"
    scale: str = "none"
    ties: str = "all"
    metric: str = "minkowski"
    bandwidth: float = 1

    def __post_init__(self) -> None:
        whole_number(self.k, "k")
        if not (isinstance(self.p, Real) and self.p >= 1):
            raise InputError(f"p must be a number, 1 or more, or infinity, not {self.p!r}.")
        one_of(self.weights, "weights", WEIGHTINGS)
        one_of(self.scale, "scale", SCALES)
        one_of(self.ties, "ties", TIE_RULES)
        one_of(self.metric, "metric", METRICS)
        if not (isinstance(self.bandwidth, Real) and SMALLEST <= self.bandwidth <= LARGEST):
            raise InputError(f"bandwidth must be a number above 0, not {self.bandwidth!r}.")
