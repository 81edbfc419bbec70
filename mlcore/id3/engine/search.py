"""Find the best test of every column, in every node of a block."""

import numpy as np

from mlcore.id3.criteria import TIE
from mlcore.id3.engine import c45
from mlcore.id3.engine.block import NodeBlock
from mlcore.id3.engine.budget import SWEEP_COST, Budget
from mlcore.id3.engine.runs import first_best, stable_order
from mlcore.id3.engine.scoring import Scorer, SplitScores
from mlcore.id3.engine.sweep import Sweep
from mlcore.id3.engine.tally import running_tally, tally
from mlcore.id3.settings import Settings


class BestTests:
    """Its arrays are [column, node]."""

    def __init__(self, block: NodeBlock, settings: Settings, budget: Budget) -> None:
        self._block, self._settings, self._budget = block, settings, budget
        data, criterion = block.data, settings.scoring
        shape = len(data.attributes), block.n_nodes
        self.falls, self._split_info = np.zeros((2, *shape))
        self.allowed = np.zeros(shape, bool)
        # The codes on either side of the best threshold, and how many thresholds C4.5 charges for.
        self.low, self.high, self.n_thresholds = np.zeros((3, *shape), np.int32)
        # For the best groupings: the column, node and code of each value, and its branch.
        self.groupings: list[tuple[np.ndarray, ...]] = []
        numbers, with_gaps, categories = data.by_kind
        if len(numbers) and block.weights is None and (term := criterion.swept_term):
            self._sweep(numbers, Sweep(block, term, settings))
        else:
            with_gaps = np.append(numbers, with_gaps)
        for columns in block.batches(with_gaps, block.n_sums):
            self._thresholds(columns)
        for columns in block.batches(categories, block.n_sums):
            self._groupings(columns) if settings.binary else self._by_value(columns)
        if criterion.c45_rules:
            self.falls -= c45.charge(self.n_thresholds, block.weight)
            self.allowed &= (self.n_thresholds == 0) | (self.falls > TIE)
        scores = criterion.score(self.falls, self._split_info)
        self.scores = np.where(self.allowed, scores, -np.inf)

    def contenders(self, n_rows: int) -> np.ndarray:
        """The scores of the tests that may win, in a tree that is grown on so many rows."""
        if not self._settings.scoring.c45_rules:
            return self.scores
        kept = c45.shortlist(self._block.data, n_rows, self.falls, self.allowed).kept
        return np.where(kept, self.scores, -np.inf)

    def members(self, columns: np.ndarray) -> tuple[np.ndarray, ...]:
        """Given a column for each node: the node, code and branch of each value that it groups."""
        column, nodes, codes, sides = map(np.concatenate, zip(*self.groupings, strict=True))
        at = (columns.take(nodes) == column).nonzero()[0]
        at = at.take(stable_order(nodes.take(at), len(columns)))
        return nodes.take(at), codes.take(at), sides.take(at)

    def _by_value(self, columns: np.ndarray) -> None:
        counted = tally(self._block, columns)
        self._budget.spend(len(columns) * len(self._block.rows) + counted.sums.size)
        self._keep(columns, Scorer(self._block, columns, counted, self._settings).by_value())

    def _sweep(self, numbers: np.ndarray, sweep: Sweep) -> None:
        for columns in self._block.batches(numbers, n_sums=2):
            self._budget.spend(SWEEP_COST * len(columns) * len(self._block.rows))
            self._keep_thresholds(columns, *sweep.best(columns))

    def _thresholds(self, columns: np.ndarray) -> None:
        block, settings, charged = self._block, self._settings, self._settings.scoring.c45_rules
        # Merging hides thresholds, which must then be neither counted nor the last ones allowed.
        all_needed = charged or settings.min_samples_leaf > 1 or block.data.has_missing(columns)
        self._budget.spend(2 * len(columns) * len(block.rows) * block.n_sums)
        counted = running_tally(block, columns, merge=not all_needed)
        scores = Scorer(block, columns, counted, settings).thresholds()
        best = first_best(standing(scores, settings, True), counted.starts, counted.pair, TIE)
        of_best = SplitScores(*(of_tests.take(best) for of_tests in scores))
        self._keep_thresholds(columns, of_best, counted.code(best), counted.next_code(best))
        if charged:
            n_allowed = np.add.reduceat(scores.allowed, counted.starts, dtype=int)
            self.n_thresholds[columns] = n_allowed.reshape(len(columns), -1)

    def _groupings(self, columns: np.ndarray) -> None:
        counted, n_nodes = tally(self._block, columns), self._block.n_nodes
        self._budget.spend(len(columns) * len(self._block.rows) + counted.sums.size)
        n_pairs = len(counted.starts)
        found = SplitScores(np.zeros(n_pairs), np.zeros(n_pairs), np.zeros(n_pairs, bool))
        sides = np.full(len(counted.pair) + 1, -1, np.int8)  # the extra place takes the padding
        for tried in Scorer(self._block, columns, counted, self._settings).groupings():
            self._budget.spend(2 * len(tried.scores.falls) * self._block.n_sums)
            scores = standing(tried.scores, self._settings, False).reshape(len(tried.pairs), -1)
            best = (scores >= scores.max(1, keepdims=True) - TIE).argmax(1)
            sides[tried.entries] = tried.sides(best)
            best += np.arange(0, scores.size, scores.shape[1])
            for of_pairs, of_tests in zip(found, tried.scores, strict=True):
                of_pairs[tried.pairs] = of_tests.take(best)
        self._keep(columns, found)
        at = (sides[:-1] >= 0).nonzero()[0]
        line, node = np.divmod(counted.pair.take(at), n_nodes)
        self.groupings.append((columns.take(line), node, counted.code(at), sides.take(at)))

    def _keep_thresholds(
        self, columns: np.ndarray, scores: SplitScores, low: np.ndarray, high: np.ndarray
    ) -> None:
        self._keep(columns, scores)
        self.low[columns] = low.reshape(len(columns), -1)
        self.high[columns] = high.reshape(len(columns), -1)

    def _keep(self, columns: np.ndarray, scores: SplitScores) -> None:
        for kept, found in zip((self.falls, self._split_info, self.allowed), scores, strict=True):
            kept[columns] = found.reshape(len(columns), -1)


def standing(scores: SplitScores, settings: Settings, at_thresholds: bool) -> np.ndarray:
    """What ranks the tests of one attribute. C4.5 picks a threshold by its gain, not its ratio."""
    criterion = settings.scoring
    if at_thresholds and criterion.c45_rules:
        return np.where(scores.allowed, scores.falls, -np.inf)
    return np.where(scores.allowed, criterion.score(scores.falls, scores.split_info), -np.inf)
