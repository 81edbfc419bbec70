"""What a tree predicts: classes, or a number.

The engine knows a set of rows only by its sums, which are what a criterion's impurity takes: the
count of each class, or the n, sum y and sum y² of a number. They lie along the first axis.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlcore.estimator import as_classes, as_values
from mlcore.id3.engine.runs import SLACK, first_best, renumber, run_sizes, run_starts

FEW_CLASSES = 4

Adder = Callable[[Any], np.ndarray]


class Level:
    """The rows of the nodes at one depth, node after node."""

    def __init__(self, rows: np.ndarray, weights: np.ndarray | None, sizes: np.ndarray) -> None:
        self.rows = rows
        self.weights = weights  # None while every row is whole
        self.sizes, self.starts = sizes, sizes.cumsum() - sizes  # of each node's rows
        self.node = np.arange(len(sizes)).repeat(sizes)  # of each row

    @classmethod
    def join(cls, levels: list[Level]) -> Level:
        if len(levels) == 1:
            return levels[0]
        rows = np.concatenate([np.empty(0, int), *(level.rows for level in levels)])
        sizes = np.concatenate([np.empty(0, int), *(level.sizes for level in levels)])
        if all(level.weights is None for level in levels):
            return cls(rows, None, sizes)
        weights = [np.ones(len(at.rows)) if at.weights is None else at.weights for at in levels]
        return cls(rows, np.concatenate(weights), sizes)


class Summary(NamedTuple):
    """What each node of a level would be as a leaf, and how its rows are to be summed."""

    label: np.ndarray  # a position in `classes`, or the mean
    weight: np.ndarray
    errors: np.ndarray  # the weight outside the majority, or the sum of squared errors
    mixed: np.ndarray  # whether it is impure
    n_sums: np.ndarray
    lead: np.ndarray  # the sum whose share puts a category's values in order
    unit: np.ndarray  # what an impurity of 1, from these sums, stands for
    values: np.ndarray  # for each row: its target, in its node's own terms


@dataclass(frozen=True, eq=False)
class ClassTarget:
    classes: np.ndarray  # sorted
    y: np.ndarray  # positions in `classes`

    @classmethod
    def of(cls, y: Any, n_rows: int | None = None) -> ClassTarget:
        return cls(*as_classes(y, n_rows))

    @cached_property
    def by_appearance(self) -> np.ndarray:
        """The classes in the order that breaks ties."""
        return pd.unique(self.y)

    @cached_property
    def _ranks(self) -> np.ndarray:
        ranks = self.by_appearance.argsort()
        return ranks.astype(np.min_scalar_type(len(ranks))).take(self.y)

    def read(self, y: Any, n_rows: int) -> np.ndarray:
        """Other rows' labels as positions in `classes`; -1 for a class that the table lacks."""
        labels, codes = as_classes(y, n_rows)
        known = {label: code for code, label in enumerate(self.classes.tolist())}
        return np.array([known.get(label, -1) for label in labels.tolist()], int)[codes]

    def labels(self, codes: np.ndarray) -> np.ndarray:
        return self.classes[codes]

    def as_series(self) -> pd.Series:
        return pd.Series(pd.Categorical.from_codes(self.y, pd.Index(self.classes)))

    def loss(self, predicted: np.ndarray, actual: np.ndarray) -> np.ndarray:
        return predicted != actual

    def summarise(self, level: Level) -> Summary:
        ranks, n_classes, n = self._ranks.take(level.rows), len(self.classes), len(level.sizes)
        if n_classes > FEW_CLASSES:
            return self._summarise_sparsely(level, ranks)
        values = ranks.astype(np.intp)
        counts = self.adder(0, n, values, level.weights, n_classes)(level.node)
        weight, most = counts.sum(0), counts.max(0)
        lead = (counts >= most - SLACK).argmax(0)
        return Summary(
            label=self.by_appearance[lead],
            weight=weight,
            errors=weight - most,
            mixed=(counts > 0).sum(0) > 1,
            n_sums=np.full(n, n_classes),
            lead=lead,
            unit=np.ones(n),
            values=values,
        )

    def _summarise_sparsely(self, level: Level, ranks: np.ndarray) -> Summary:
        """Each node numbers only the classes that it holds, so absent ones cost nothing."""
        node, n_classes = level.node, len(self.classes)
        keys = node * n_classes + ranks
        pairs, pair = renumber(keys, len(level.sizes) * n_classes)
        counts = np.bincount(pair, level.weights)
        owner = pairs // n_classes
        first = run_starts(owner)
        largest = first_best(counts, first, owner, SLACK)
        weight, n_present = np.add.reduceat(counts, first), run_sizes(first, len(pairs))
        return Summary(
            label=self.by_appearance.take((pairs - owner * n_classes)[largest]),
            weight=weight,
            errors=weight - counts.take(largest),
            mixed=n_present > 1,
            n_sums=n_present,
            lead=largest - first,
            unit=np.ones(len(first)),
            values=pair - first.take(node),
        )

    def terms(self, values: np.ndarray, weights: Any, n_sums: int) -> np.ndarray:
        """[sum, row]: what each row adds to the sums."""
        is_class = values == np.arange(n_sums, dtype=values.dtype)[:, None]
        return is_class if weights is None else is_class * weights

    def adder(self, base: Any, n_keys: int, values: np.ndarray, weights: Any, n_sums: int) -> Adder:
        """What gives the sums for each key, where a row's key is its `base` plus its code."""
        base, size = base + values * n_keys, n_sums * n_keys
        return lambda codes: np.bincount(base + codes, weights, size).reshape(n_sums, n_keys)

    def weigh(self, sums: np.ndarray) -> np.ndarray:
        return sums.sum(0)

    def sums(self, rows: np.ndarray, weights: Any, keys: np.ndarray, n_keys: int) -> np.ndarray:
        """The sums for each key, for the working: in the table's own terms."""
        return self.adder(0, n_keys, self.y[rows], weights, len(self.classes))(keys)


@dataclass(frozen=True, eq=False)
class NumericTarget:
    y: np.ndarray

    @classmethod
    def of(cls, y: Any, n_rows: int | None = None) -> NumericTarget:
        return cls(as_values(y, n_rows))

    @property
    def classes(self) -> np.ndarray:
        return np.empty(0, object)

    def read(self, y: Any, n_rows: int) -> np.ndarray:
        return as_values(y, n_rows)

    def labels(self, means: np.ndarray) -> np.ndarray:
        return means

    def as_series(self) -> pd.Series:
        return pd.Series(self.y)

    def loss(self, predicted: np.ndarray, actual: np.ndarray) -> np.ndarray:
        return (predicted - actual) ** 2

    def summarise(self, level: Level) -> Summary:
        """Each node centres its numbers and scales them to a range of 1.

        So a large mean costs no digits, and scores tie alike in any unit.
        """
        y, node, starts = self.y.take(level.rows), level.node, level.starts
        weights = np.ones(len(y)) if level.weights is None else level.weights
        lowest = np.minimum.reduceat(y, starts)
        span = np.maximum.reduceat(y, starts) - lowest
        y -= lowest.take(node)
        weight = np.add.reduceat(weights, starts)
        above = np.add.reduceat(weights * y, starts) / weight
        y -= above.take(node)
        return Summary(
            label=lowest + above,
            weight=weight,
            errors=np.add.reduceat(weights * y * y, starts),
            mixed=span > 0,
            n_sums=np.full(len(starts), 3),
            lead=np.ones(len(starts), int),
            unit=span**2,
            values=y / np.where(span > 0, span, 1).take(node),
        )

    def terms(self, values: np.ndarray, weights: Any, n_sums: int) -> np.ndarray:
        terms = np.array([np.ones(len(values)), values, values**2])
        return terms if weights is None else terms * weights

    def adder(self, base: Any, n_keys: int, values: np.ndarray, weights: Any, n_sums: int) -> Adder:
        terms = self.terms(values, weights, n_sums)
        return lambda codes: np.array([np.bincount(base + codes, term, n_keys) for term in terms])

    def weigh(self, sums: np.ndarray) -> np.ndarray:
        return sums[0]

    def sums(self, rows: np.ndarray, weights: Any, keys: np.ndarray, n_keys: int) -> np.ndarray:
        """Each key's rows are centred on their own mean, which keeps the digits of a variance."""
        centred = self.y[rows] - self.means(rows, weights, keys, n_keys)[keys]
        return self.adder(0, n_keys, centred, weights, 3)(keys)

    def means(self, rows: np.ndarray, weights: Any, keys: np.ndarray, n_keys: int) -> np.ndarray:
        """For each key; NaN if no row has it."""
        n, total, _ = self.adder(0, n_keys, self.y[rows], weights, 3)(keys)
        return total / np.where(n > 0, n, np.nan)


Target = ClassTarget | NumericTarget
