"""Refuse, early and with a reason, a tree that would take too much memory or time."""

from math import inf, log1p, log2

import numpy as np

from mlcore import progress
from mlcore.errors import InputError
from mlcore.id3.engine.dataset import Dataset
from mlcore.id3.settings import Settings

MOST_COUNTS = 20_000_000  # values times classes, in one node
MOST_SHARED = 3_000_000  # the extra parts that rows with missing values are broken into
MOST_LEVELS = 5_000
MOST_WORK = 5_000_000_000  # cells read and counts scored
SWEEP_COST = 6  # the work of one swept cell, with any number of classes
TRIAL_LEVELS = 100  # after these, the pace so far foretells the depth


class Budget:
    """Also reports how far the growth has come, which lets a listener stop it."""

    def __init__(self, data: Dataset, n_rows: int, settings: Settings) -> None:
        self._n_rows, self._max_depth = n_rows, settings.max_depth
        self._work = self._depth = self._n_shared = 0
        self._done = 0.0
        n_classes = len(data.target.classes)
        counts = np.where(data.numeric, 0, data.n_codes).sum() + n_rows * data.numeric.any()
        # Even a balanced tree scores this much, at the thresholds of its numeric columns.
        levels = min(log2(n_rows), inf if self._max_depth is None else self._max_depth)
        n_swept = len(data.by_kind[0]) if settings.scoring.swept_term else 0
        of_row = SWEEP_COST * n_swept + 2 * n_classes * (int(data.numeric.sum()) - n_swept)
        least_work = of_row * n_rows * levels
        if counts * n_classes > MOST_COUNTS or (n_classes > 2 and least_work > MOST_WORK):
            widest = data.n_codes.argmax()
            raise InputError(
                f"{n_classes:,} classes are too many to count for every value "
                f"({data.attributes[widest].name} has {data.n_codes[widest]:,}). Choose a class "
                "column with fewer values, predict it as a number, or use a smaller table."
            )

    def start_level(self, depth: int, weights: np.ndarray) -> None:
        """`weights` are those of the level's impure nodes."""
        self._depth, left = depth, float(weights.sum())
        if left:  # a node of n rows has about n log n still to do
            to_do = left * log1p(weights @ weights / left) / (self._n_rows * log1p(self._n_rows))
            self._done = max(self._done, 1 - to_do, depth / (self._max_depth or inf))
        if depth < TRIAL_LEVELS or not left:
            return
        levels = depth * self._n_rows / max(self._n_rows - left, 1)
        levels = min(levels, self._max_depth or levels)
        if levels > MOST_LEVELS or self._work * levels / depth / 2 > MOST_WORK:
            raise InputError(
                f"The tree is {depth:,} levels deep and still has {left:,.0f} rows to separate: "
                "its tests peel off a few rows at a time. Set a depth limit, or use fewer rows."
            )

    def spend(self, work: int) -> None:
        progress.report(self._done)
        self._work += work
        if self._work > MOST_WORK:
            raise InputError(
                f"The tree takes too long to grow, and is {self._depth:,} levels deep so far. "
                "Set a depth limit, or use fewer rows, columns or classes."
            )

    def share(self, n_extra: int) -> None:
        self._n_shared += n_extra
        check_shared(self._n_shared)


def check_shared(n_extra: int) -> None:
    if n_extra > MOST_SHARED:
        raise InputError(
            f"Sharing the rows with missing values among the branches would break them into more "
            f"than {MOST_SHARED:,} parts. Give missing values a branch of their own, leave out "
            "a column that has many values or many gaps, or use fewer rows."
        )
