"""The working of one candidate test at one node."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from mlcore.id3.columns import Column, Condition, branch_taken, midpoints
from mlcore.id3.dataset import Dataset
from mlcore.id3.information import (
    CRITERIA,
    gain,
    gain_ratio,
    gini,
    gini_after_split,
    gini_decrease,
    info,
    info_after_split,
    not_negative,
    split_info,
)
from mlcore.id3.level import Level
from mlcore.id3.scorer import Scorer
from mlcore.id3.thresholds import Sweep


@dataclass(frozen=True, eq=False)
class Split:
    column: Column = field(repr=False)
    criterion: str
    threshold: float | None
    counts: np.ndarray  # [branch, class]

    @property
    def attribute(self) -> str:
        return self.column.name

    @cached_property
    def conditions(self) -> list[Condition]:
        return [self.column.condition(branch, self.threshold) for branch in range(len(self.counts))]

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.counts.sum(1)

    @cached_property
    def infos(self) -> np.ndarray:
        return info(self.counts)

    @cached_property
    def info(self) -> float:
        return float(info_after_split(self.counts))

    @cached_property
    def gain(self) -> float:
        return float(gain(self.counts))

    @cached_property
    def split_info(self) -> float:
        return float(split_info(self.counts))

    @cached_property
    def gain_ratio(self) -> float:
        return float(gain_ratio(self.counts))

    @cached_property
    def ginis(self) -> np.ndarray:
        return gini(self.counts)

    @cached_property
    def gini(self) -> float:
        return float(gini_after_split(self.counts))

    @cached_property
    def gini_decrease(self) -> float:
        return float(gini_decrease(self.counts))

    @cached_property
    def score(self) -> float:
        return float(CRITERIA[self.criterion](self.counts))


@dataclass(frozen=True, eq=False)
class ThresholdCurve:
    thresholds: np.ndarray  # ascending
    gains: np.ndarray
    scores: np.ndarray


def split_rows(
    data: Dataset, rows: np.ndarray, column: int, threshold: float, criterion: str
) -> Split:
    """Count each class in each branch. The threshold is NaN for a categorical column."""
    shape = data.n_branches[column], len(data.classes)
    branch = branch_taken(data.read(column, rows), threshold)
    counts = np.bincount(branch * shape[1] + data.y[rows], minlength=shape[0] * shape[1])
    shown = None if np.isnan(threshold) else float(threshold)
    return Split(data.columns[column], criterion, shown, counts.reshape(shape))


def threshold_curve(data: Dataset, rows: np.ndarray, column: int, criterion: str) -> ThresholdCurve:
    if len(rows) < 2:
        return ThresholdCurve(*np.empty((3, 0)))
    level = Level.of_one_node(data, rows)

    def sweep(name: str) -> tuple[np.ndarray, np.ndarray]:
        scores, codes = Sweep(data, level, Scorer(name, len(rows))).score(np.array([column]))
        return scores[0], codes[0]

    gains, codes = sweep("gain")
    scores = gains if criterion == "gain" else sweep(criterion)[0]
    at = np.flatnonzero(gains > -np.inf)
    thresholds = midpoints(data.decode(column, codes[at]), data.decode(column, codes[at + 1]))
    return ThresholdCurve(thresholds, not_negative(gains[at]), not_negative(scores[at]))
