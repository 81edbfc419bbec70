"""Grow a tree. The book recurses on one node at a time; this takes a whole level at a time."""

from collections import defaultdict

import numpy as np

from mlcore.id3.criteria import TIE
from mlcore.id3.engine import c45
from mlcore.id3.engine.attribute import midpoints
from mlcore.id3.engine.block import NodeBlock, blocks
from mlcore.id3.engine.budget import Budget, check_shared
from mlcore.id3.engine.dataset import Dataset, Training
from mlcore.id3.engine.forcing import Forcing
from mlcore.id3.engine.routing import CODE_BITS, SHARED, Router
from mlcore.id3.engine.runs import SLACK, renumber, spans, stable_order
from mlcore.id3.engine.search import BestTests
from mlcore.id3.engine.targets import Level, Summary
from mlcore.id3.engine.tree import Parts, Stop, Tree
from mlcore.id3.settings import Settings


def grow(data: Dataset, rows: np.ndarray, settings: Settings) -> Tree:
    growth = _Growth(data, rows, settings)
    level = Level(rows, None, np.array([len(rows)]))
    while len(level.rows):
        level = growth.grow_level(level)
    tree = growth.finish()
    return c45.collapse(tree) if settings.scoring.c45_rules else tree


class _Growth:
    def __init__(self, data: Dataset, rows: np.ndarray, settings: Settings) -> None:
        self._data, self._settings, self._training = data, settings, Training(data, rows, settings)
        self._budget, self._forcing = Budget(data, len(rows), settings), Forcing(settings)
        self._depth = self._first_slot = self._n_shared = 0
        self._n_slots, self._most_branches = 1, max(2, int(data.n_keys.max()))
        self._codes_are_branches = not (
            data.numeric.any() or settings.binary or settings.fractional
        )
        self._log: dict[str, list[np.ndarray]] = defaultdict(list)  # pieces of the tree's arrays
        self._note(parent=np.zeros(1, int), branch=np.zeros(1, int))
        self._forced: dict[int, float] = {}

    def grow_level(self, level: Level) -> Level:
        summary = self._data.target.summarise(level)
        self._budget.start_level(self._depth, summary.weight[summary.mixed])
        self._note(label=summary.label, weight=summary.weight, errors=summary.errors)
        is_leaf = np.ones(len(level.sizes), bool)
        below = [
            self._grow_block(b, summary, is_leaf)
            for b in blocks(self._data, self._settings.scoring, level, summary)
        ]
        leaves = is_leaf.nonzero()[0]
        at = is_leaf.repeat(level.sizes).nonzero()[0]
        self._note(
            end_rows=level.rows.take(at),
            end_weights=np.ones(len(at)) if level.weights is None else level.weights.take(at),
            end_slots=(leaves + self._first_slot).repeat(level.sizes.take(leaves)),
        )
        self._depth, self._first_slot = self._depth + 1, self._first_slot + len(level.sizes)
        return _joined(below)

    def _grow_block(self, block: NodeBlock, summary: Summary, is_leaf: np.ndarray) -> Level:
        """Give each node its best test or its reason to stop, and make its children."""
        settings, slots = self._settings, block.places + self._first_slot
        impurity = block.impurity * summary.unit.take(block.places)
        self._note(mixed=slots, impurity=impurity)
        if self._depth == settings.max_depth:
            self._note(stop=np.full(block.n_nodes, Stop.DEPTH))
            return _joined([])
        found = BestTests(block, settings, self._budget)
        columns, stop = self._choose(block, found)
        forced = self._forcing.apply(block, slots, found, columns, stop)
        splitting = stop == Stop.NONE
        is_leaf[block.places] = ~splitting

        router, high = self._tests(block, found, columns, splitting)
        for node, threshold in forced.items():
            self._forced[slots[node]] = threshold
            if not np.isnan(threshold):
                router.thresholds[node] = threshold
        self._note(stop=stop, searched=slots, column=columns, low=router.thresholds, high=high)
        if len(router.members):
            nodes = router.members >> CODE_BITS
            members = router.members + (slots[nodes] - nodes << CODE_BITS)
            self._note(members=members, sides=router.sides)
        below, parents, branches = self._send_down(block, splitting, columns, router)
        self._forcing.descend(block, slots, columns, router, (parents, branches), self._n_slots)
        self._note(parent=slots.take(parents), branch=branches)
        self._n_slots += len(parents)
        return below

    def _choose(self, block: NodeBlock, found: BestTests) -> tuple[np.ndarray, np.ndarray]:
        settings = self._settings
        scores = found.contenders(len(self._training.rows))
        best = scores.max(0)
        columns = (scores >= best - TIE).argmax(0)  # the leftmost of those that tie
        stop = np.zeros(block.n_nodes, np.int8)
        if settings.stop_at_zero_gain or settings.scoring.c45_rules:
            stop[best <= TIE] = Stop.ZERO_GAIN
        stop[~found.allowed.any(0)] = Stop.NO_TEST
        stop[block.weight < settings.min_samples_split - SLACK] = Stop.FEW_ROWS
        return columns, stop

    def _tests(
        self, block: NodeBlock, found: BestTests, columns: np.ndarray, splitting: np.ndarray
    ) -> tuple[Router, np.ndarray]:
        """The chosen tests, and the code of the value just above each threshold.

        For now a threshold lies on the value just below it, which divides the node's rows alike.
        """
        data, chosen = self._data, (columns, np.arange(block.n_nodes))
        low = data.decode(columns, found.low[chosen])
        low[~(data.numeric[columns] & splitting)] = np.nan
        if not found.groupings:
            return Router(low), found.high[chosen]
        nodes, codes, sides = found.members(np.where(splitting, columns, -1))
        return Router(low, nodes << CODE_BITS | codes, sides), found.high[chosen]

    def _send_down(
        self, block: NodeBlock, splitting: np.ndarray, columns: np.ndarray, router: Router
    ) -> tuple[Level, np.ndarray, np.ndarray]:
        """The children's rows, and each child's parent and branch."""
        node, rows, weights = block.node, block.rows, block.weights
        tested = columns.repeat(block.sizes)
        branch = block.codes.take(tested * len(rows) + np.arange(len(rows)))
        if not self._codes_are_branches:
            readings = self._data.decode(tested, branch)
            branch = router.branches(node, readings, self._settings.fractional)
        if np.count_nonzero(splitting) < block.n_nodes:
            at = splitting.take(node).nonzero()[0]
            node, rows, branch = node[at], rows[at], branch[at]
            weights = None if weights is None else weights[at]
        shared, width = branch == SHARED, self._most_branches
        known = ~shared if np.count_nonzero(shared) else slice(None)
        keys, child = renumber((node * width + branch)[known], block.n_nodes * width)
        parents, branches = np.divmod(keys, width)
        if len(child) < len(rows):
            weights = np.ones(len(rows)) if weights is None else weights
            in_child = np.bincount(child, weights[known])
            share = in_child / np.bincount(parents, in_child)[parents]
            first, n = parents.searchsorted(node[shared]), np.bincount(parents)[node[shared]]
            self._n_shared += n.sum() - len(n)
            check_shared(self._n_shared)
            every = spans(first, n)
            child, rows = np.append(child, every), np.append(rows[known], rows[shared].repeat(n))
            weights = np.append(weights[known], weights[shared].repeat(n) * share[every])
        order = stable_order(child, len(keys))
        weights = None if weights is None else weights.take(order)
        return Level(rows.take(order), weights, np.bincount(child)), parents, branches

    def _note(self, **pieces: np.ndarray) -> None:
        for name, piece in pieces.items():
            self._log[name].append(piece)

    def finish(self) -> Tree:
        def whole(name: str) -> np.ndarray:
            return np.concatenate(self._log[name] or [np.empty(0, int)])

        def by_slot(name: str, slots: np.ndarray, default: float) -> np.ndarray:
            values = np.full(self._n_slots, default)
            values[slots] = whole(name)
            return values

        mixed, searched = whole("mixed"), whole("searched")
        column, thresholds = by_slot("column", searched, 0), by_slot("low", searched, np.nan)
        tested = ~np.isnan(thresholds)
        forced = np.zeros(self._n_slots, bool)
        for slot, threshold in self._forced.items():
            forced[slot], tested[slot] = True, tested[slot] and np.isnan(threshold)
        high = self._data.decode(column, by_slot("high", searched, 0))
        thresholds[tested] = midpoints(thresholds[tested], high[tested])
        if self._settings.scoring.c45_rules:
            for number in np.unique(column[tested]).tolist():
                at = tested & (column == number)
                thresholds[at] = c45.lowered(self._training.values(number), thresholds[at])
        return Tree(
            training=self._training,
            ends=Parts(whole("end_rows"), whole("end_weights"), whole("end_slots")),
            router=Router(thresholds, whole("members"), whole("sides")),
            parent=whole("parent"),
            branch=whole("branch"),
            depth=np.arange(self._depth).repeat([len(level) for level in self._log["label"]]),
            label=whole("label"),
            weight=whole("weight"),
            errors=whole("errors"),
            impurity=by_slot("impurity", mixed, 0.0),
            column=column,
            stop=by_slot("stop", mixed, Stop.PURE),
            forced=forced,
        )


def _joined(levels: list[Level]) -> Level:
    if len(levels) == 1:
        return levels[0]
    rows = np.concatenate([np.empty(0, int), *(level.rows for level in levels)])
    sizes = np.concatenate([np.empty(0, int), *(level.sizes for level in levels)])
    if all(level.weights is None for level in levels):
        return Level(rows, None, sizes)
    weights = [np.ones(len(at.rows)) if at.weights is None else at.weights for at in levels]
    return Level(rows, np.concatenate(weights), sizes)
