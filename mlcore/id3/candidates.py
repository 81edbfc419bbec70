"""All that one node could have tested: the engine's search, run again on that node alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mlcore.id3.criteria import TIE
from mlcore.id3.engine import c45
from mlcore.id3.engine.attribute import midpoints
from mlcore.id3.engine.block import NodeBlock
from mlcore.id3.engine.budget import Budget
from mlcore.id3.engine.dataset import Training, as_column, encode
from mlcore.id3.engine.routing import Test
from mlcore.id3.engine.scoring import MOST_GROUPED, Scorer, SplitScores
from mlcore.id3.engine.search import BestTests, standing
from mlcore.id3.engine.tally import Tally, running_tally, tally
from mlcore.id3.engine.targets import ClassTarget, Level
from mlcore.id3.information import info, not_negative
from mlcore.id3.lazy import LazyList
from mlcore.id3.settings import Settings
from mlcore.id3.split import NodeRows, Split

NO_SCORES = SplitScores(np.empty(0), np.empty(0), np.empty(0, bool))


@dataclass(frozen=True)
class Shortlist:
    """How C4.5 narrowed the candidates before it compared their gain ratios."""

    average: float | None  # of the gains; None if no candidate counts towards it
    dropped: tuple[str, ...]  # for a gain below the average
    many_valued: tuple[str, ...]  # candidates that the average leaves out
    overcharged: dict[str, Split]  # no candidates, since the charge took all their gain


@dataclass(frozen=True, eq=False)
class ThresholdCurve:
    thresholds: np.ndarray  # ascending
    gains: np.ndarray
    scores: np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Tried(LazyList[Split]):
    """Every test of one attribute. The arrays have an entry for each, without working it out."""

    gains: np.ndarray  # the fall in impurity, before any charge
    scores: np.ndarray
    allowed: np.ndarray  # whether two of its branches get `least` rows
    least: float
    best: int | None
    thresholds: np.ndarray | None = None
    too_close: np.ndarray | None = None  # for C4.5: not allowed, since its neighbours count as one
    exhaustive: bool = True  # False where only the cuts of one order of the values were tried
    exact: bool = True  # False where that may have missed the best grouping


class NodeSearch:
    def __init__(self, node: NodeRows, training: Training) -> None:
        self._node, self._training = node, training
        self._data, self._settings = node.data, node.settings
        whole = (node.weights == 1).all()
        level = Level(node.rows, None if whole else node.weights, np.array([len(node.rows)]))
        summary = self._data.target.summarise(level)
        self._block, self._unit = (
            NodeBlock(self._data, self._settings.scoring, level, summary, np.zeros(1, int)),
            summary.unit,
        )

    @cached_property
    def _found(self) -> BestTests:
        budget = Budget(self._data, len(self._node.rows), self._settings)
        return BestTests(self._block, self._settings, budget)

    @cached_property
    def best(self) -> dict[str, Split]:
        """The best test of each attribute that has one."""
        return self._splits(self._found.allowed[:, 0])

    @property
    def leaders(self) -> tuple[str, ...]:
        scores = self._found.contenders(len(self._training.rows))[:, 0]
        return self._names((scores >= scores.max() - TIE) & (scores > -np.inf))

    @cached_property
    def shortlist(self) -> Shortlist:
        found, allowed = self._found, self._found.allowed[:, 0]
        listed = c45.shortlist(self._data, len(self._training.rows), found.falls, found.allowed)
        average = float(listed.average[0])
        return Shortlist(
            average=None if np.isnan(average) else average,
            dropped=() if np.isnan(average) else self._names(allowed & ~listed.kept[:, 0]),
            many_valued=self._names(allowed & ~listed.counted),
            overcharged=self._splits(~allowed & (found.n_thresholds[:, 0] > 0)),
        )

    def tried(self, column: int) -> Tried:
        attribute, settings, node = self._data.attributes[column], self._settings, self._node
        counted = (running_tally if attribute.numeric else tally)(self._block, np.array([column]))
        scorer = Scorer(self._block, np.array([column]), counted, settings)
        facts: dict[str, Any] = {"least": settings.min_samples_leaf}
        if attribute.numeric:
            scores, test, facts = self._at_thresholds(column, counted, scorer)
        elif scorer.n_values[0] < 2:
            scores, test = NO_SCORES, lambda _: Test(attribute)
        elif settings.binary:
            scores, test, facts = self._by_groups(column, counted, scorer)
        else:
            scores, test = scorer.by_value(), lambda _: Test(attribute)
        ranks = standing(scores, settings, attribute.numeric)
        n_charged = int(scores.allowed.sum()) * (attribute.numeric and settings.scoring.c45_rules)
        gains = not_negative(scores.falls) * self._unit
        charged = gains - c45.charge(n_charged, self._block.weight)
        return Tried(
            len(gains),
            lambda position: Split(test(position), node, n_charged),
            gains=gains,
            scores=settings.scoring.score(charged, scores.split_info),
            allowed=scores.allowed,
            best=int((ranks >= ranks.max() - TIE).argmax()) if scores.allowed.any() else None,
            **facts,
        )

    def threshold_curve(self, column: int) -> ThresholdCurve:
        tried = in_bits = self.tried(column)
        if self._settings.scoring.impurity is not info and not self._settings.regression:
            by_gain = self._node._replace(settings=replace(self._settings, criterion="gain"))
            in_bits = NodeSearch(by_gain, self._training).tried(column)
        return ThresholdCurve(np.asarray(tried.thresholds), in_bits.gains, tried.scores)

    def _at_thresholds(
        self, column: int, counted: Tally, scorer: Scorer
    ) -> tuple[SplitScores, Callable[[int], Test], dict[str, Any]]:
        attribute, n_values = self._data.attributes[column], scorer.n_values[0]
        against_missing = n_values == 1 < len(counted.pair) and not self._settings.fractional
        at = slice(1 if against_missing else max(n_values - 1, 0))
        thresholds = self._thresholds(column, counted.code(at), counted.next_code(at))
        facts = {"least": np.asarray(scorer.least_at_thresholds()).item(), "thresholds": thresholds}
        if self._settings.scoring.c45_rules:
            facts["too_close"] = scorer.too_close()[at]
        scores = SplitScores(*(of_tests[at] for of_tests in scorer.thresholds()))
        return scores, lambda position: Test(attribute, float(thresholds[position])), facts

    def _by_groups(
        self, column: int, counted: Tally, scorer: Scorer
    ) -> tuple[SplitScores, Callable[[int], Test], dict[str, Any]]:
        attribute, (tried,) = self._data.attributes[column], scorer.groupings()
        codes, least = counted.code(tried.entries[0]), self._settings.min_samples_leaf
        exhaustive = len(codes) <= MOST_GROUPED
        ordered = (
            self._settings.regression or np.count_nonzero(self._block.sums) <= 2
        ) and tried.scores.allowed.all()
        return (
            tried.scores,
            lambda position: Test.by_groups(attribute, codes, tried.sides(np.array([position]))[0]),
            {"least": least, "exhaustive": exhaustive, "exact": bool(exhaustive or ordered)},
        )

    def _thresholds(self, column: int, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        data = self._data
        thresholds = midpoints(data.decode(column, low), data.decode(column, high))
        if not self._settings.scoring.c45_rules:
            return thresholds
        return c45.lowered(self._training.values(column), thresholds)

    def _names(self, wanted: np.ndarray) -> tuple[str, ...]:
        return tuple(self._data.attributes[column].name for column in wanted.nonzero()[0])

    def _splits(self, wanted: np.ndarray) -> dict[str, Split]:
        found, splits = self._found, {}
        for column in wanted.nonzero()[0].tolist():
            test = Test(attribute := self._data.attributes[column])
            if attribute.numeric:
                [threshold] = self._thresholds(column, found.low[column], found.high[column])
                test = Test(attribute, float(threshold))
            elif self._settings.binary:
                test = Test.by_groups(attribute, *found.members(np.array([column]))[1:])
            splits[attribute.name] = Split(test, self._node, int(found.n_thresholds[column, 0]))
        return splits


def entropy(labels: Any) -> float:
    """Info(T) of a column of labels, in bits."""
    return float(info(np.bincount(ClassTarget.of(labels).y)))


def information_gain(column: Any, labels: Any) -> float:
    """Gain(X,T) of a column, in bits. Numbers take their best threshold."""
    data = encode(pd.DataFrame({"The column": as_column(column)}), labels, Settings())
    rows = np.arange(data.n_rows)
    node = NodeRows(data, Settings(), rows, np.ones(len(rows)))
    best = NodeSearch(node, Training(data, rows, Settings())).best
    return best["The column"].gain if best else 0.0
