"""The working of one test at one node, straight from the definitions."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mlcore.errors import InputError
from mlcore.id3.engine import c45
from mlcore.id3.engine.dataset import Dataset
from mlcore.id3.engine.routing import SHARED, Condition, Test
from mlcore.id3.engine.targets import NumericTarget
from mlcore.id3.information import (
    gain,
    gini,
    gini_after_split,
    gini_decrease,
    info,
    info_after_split,
    not_negative,
    ratio,
    shares_of,
)
from mlcore.id3.settings import Settings


class NodeRows(NamedTuple):
    """The rows of one node."""

    data: Dataset
    settings: Settings
    rows: np.ndarray
    weights: np.ndarray

    def sums(self, keys: np.ndarray, n_keys: int) -> np.ndarray:
        """[key, sum]: what the criterion's impurity takes, for the rows with each key."""
        sums = self.data.target.sums(self.rows, self.weights, keys, n_keys).T
        return sums if self.settings.fractional or self.settings.regression else sums.astype(int)


@dataclass(frozen=True, eq=False)
class Split:
    """Its counts and impurities leave out the rows that it shares among its branches."""

    test: Test
    _node: NodeRows = field(repr=False)
    n_thresholds: int = 0  # that C4.5 chose it from

    @property
    def attribute(self) -> str:
        return self.test.attribute

    @property
    def threshold(self) -> float | None:
        return self.test.threshold

    @property
    def groups(self) -> tuple[tuple[str, ...], ...] | None:
        return self.test.groups

    @property
    def conditions(self) -> list[Condition]:
        return self.test.conditions

    @property
    def criterion(self) -> str:
        return self._node.settings.criterion

    # How it divides the rows

    @property
    def branches(self) -> np.ndarray:
        """The branch of each of the node's rows; -1 for a row that goes down them all."""
        data = self._node.data
        return self.test.branches(data.read(data.columns[self.attribute], self._node.rows))

    def _keys(self) -> np.ndarray:
        """The branches, with one more for the shared rows."""
        branches = self.branches
        return np.where(branches == SHARED, self.test.n_branches, branches)

    @cached_property
    def _sums_and_shared(self) -> np.ndarray:
        return self._node.sums(self._keys(), self.test.n_branches + 1)

    @property
    def _sums(self) -> np.ndarray:
        return self._sums_and_shared[:-1]

    @cached_property
    def _sizes_and_missing(self) -> np.ndarray:
        return self._node.data.target.weigh(self._sums_and_shared.T)

    @property
    def counts(self) -> np.ndarray:
        """[branch, class]."""
        return self._sums[:, : len(self._node.data.target.classes)]

    @property
    def sizes(self) -> np.ndarray:
        sizes = self._sizes_and_missing[:-1]
        return sizes if self._node.settings.fractional else sizes.astype(int)

    @property
    def shares(self) -> np.ndarray:
        """The part of a shared row that each branch gets."""
        return shares_of(self.sizes)

    @property
    def missing(self) -> float:
        """The weight of the rows that are shared."""
        return float(self._sizes_and_missing[-1])

    @property
    def known_share(self) -> float:
        return float(self.sizes.sum() / (self.sizes.sum() + self.missing))

    @cached_property
    def means(self) -> np.ndarray:
        """Of a numeric target in each branch; NaN in an empty one."""
        data, _, rows, weights = self._node
        if not isinstance(data.target, NumericTarget):
            raise InputError("This tree predicts classes, which have no mean.")
        return data.target.means(rows, weights, self._keys(), self.test.n_branches + 1)[:-1]

    # Its score, by the tree's own criterion

    @cached_property
    def before(self) -> float:
        known, _ = self._node.sums((self.branches == SHARED).astype(int), 2)
        return float(self._node.settings.scoring.impurity(known))

    @cached_property
    def impurities(self) -> np.ndarray:
        return self._node.settings.scoring.impurity(self._sums)

    @cached_property
    def after(self) -> float:
        return float((self.shares * self.impurities).sum())

    @cached_property
    def decrease(self) -> float:
        return self.known_share * float(not_negative(self.before - self.after))

    @property
    def charge(self) -> float:
        return float(c45.charge(self.n_thresholds, self._sizes_and_missing.sum()))

    @cached_property
    def split_info(self) -> float:
        """The shared rows count as one more branch."""
        return float(info(self._sizes_and_missing))

    @cached_property
    def score(self) -> float:
        scoring = self._node.settings.scoring
        return float(scoring.score(self.decrease - self.charge, self.split_info))

    # The same in bits and by the Gini index, whatever the criterion

    @cached_property
    def infos(self) -> np.ndarray:
        return info(self.counts)

    @cached_property
    def info(self) -> float:
        return float(info_after_split(self.counts))

    @cached_property
    def gain(self) -> float:
        if self._node.settings.regression:
            return self.decrease
        return self.known_share * float(gain(self.counts)) - self.charge

    @cached_property
    def gain_ratio(self) -> float:
        return float(ratio(self.gain, self.split_info))

    @cached_property
    def ginis(self) -> np.ndarray:
        return gini(self.counts)

    @cached_property
    def gini(self) -> float:
        return float(gini_after_split(self.counts))

    @cached_property
    def gini_decrease(self) -> float:
        return self.known_share * float(gini_decrease(self.counts))
