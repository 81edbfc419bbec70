"""Grow a tree. The book recurses on one node at a time; this takes a whole level at a time."""

import numpy as np

from mlcore.id3.criteria import TIE
from mlcore.id3.engine import c45
from mlcore.id3.engine.block import NodeBlock, blocks
from mlcore.id3.engine.budget import Budget
from mlcore.id3.engine.dataset import Training
from mlcore.id3.engine.forcing import Forcing
from mlcore.id3.engine.growing_tree import GrowingTree
from mlcore.id3.engine.routing import CODE_BITS, SHARED, Router
from mlcore.id3.engine.runs import SLACK, renumber, spans, stable_order
from mlcore.id3.engine.search import BestTests
from mlcore.id3.engine.targets import Level
from mlcore.id3.engine.tree import Stop, Tree


class Grower:
    def __init__(self, training: Training) -> None:
        data, settings = training.data, training.settings
        self._data, self._rows, self._settings = data, training.rows, settings
        self._tree, self._forcing = GrowingTree(training), Forcing(settings)
        self._budget = Budget(data, len(training.rows), settings)
        self._most_branches = max(2, int(data.n_keys.max()))
        self._by_value = not (data.numeric.any() or settings.binary or settings.fractional)

    def grow(self) -> Tree:
        level = Level(self._rows, None, np.array([len(self._rows)]))
        while len(level.rows):
            summary = self._data.target.summarise(level)
            self._budget.start_level(self._tree.depth, summary.weight[summary.mixed])
            is_leaf, below = np.ones(len(level.sizes), bool), []
            for block in blocks(self._data, self._settings.scoring, level, summary):
                stop, children = self._split(block)
                is_leaf[block.places] = stop != Stop.NONE
                impurity = block.impurity * summary.unit[block.places]
                self._tree.add_impure(block.places + self._tree.first_slot, impurity, stop)
                below.append(children)
            self._tree.close_level(level, summary, is_leaf)
            level = Level.join(below)
        tree = self._tree.finish()
        return c45.collapse(tree) if self._settings.scoring.c45_rules else tree

    def _split(self, block: NodeBlock) -> tuple[np.ndarray, Level]:
        """Give each node its best test. This gives the reasons to stop, and the children."""
        tree, slots = self._tree, block.places + self._tree.first_slot
        if tree.depth == self._settings.max_depth:
            return np.full(block.n_nodes, Stop.DEPTH), Level.join([])
        found = BestTests(block, self._settings, self._budget)
        columns, stop = self._choose(block, found)
        forced = self._forcing.apply(block, slots, found, columns, stop)
        splitting, chosen = stop == Stop.NONE, (columns, np.arange(block.n_nodes))

        # No row lies between a threshold and the value below it, so either divides them alike.
        router = Router(self._data.decode(columns, found.low[chosen]))
        router.thresholds[~(self._data.numeric[columns] & splitting)] = np.nan
        if found.groupings:
            nodes, codes, sides = found.members(np.where(splitting, columns, -1))
            router = Router(router.thresholds, nodes << CODE_BITS | codes, sides)
        for node, threshold in forced.items():
            tree.add_forced(slots[node], threshold)
            if not np.isnan(threshold):
                router.thresholds[node] = threshold
        tree.add_tests(slots, columns, router, found.high[chosen])

        children, parents, branches = self._send_down(block, splitting, columns, router)
        self._forcing.descend(block, slots, columns, router, (parents, branches), tree.n_slots)
        tree.add_nodes(slots[parents], branches)
        return stop, children

    def _choose(self, block: NodeBlock, found: BestTests) -> tuple[np.ndarray, np.ndarray]:
        """Each node's best column, and its reason to stop if it has one."""
        settings, scores = self._settings, found.contenders(len(self._rows))
        best = scores.max(0)
        columns = (scores >= best - TIE).argmax(0)  # the leftmost of those that tie
        stop = np.zeros(block.n_nodes, np.int8)
        if settings.stop_at_zero_gain or settings.scoring.c45_rules:
            stop[best <= TIE] = Stop.ZERO_GAIN
        stop[~found.allowed.any(0)] = Stop.NO_TEST
        stop[block.weight < settings.min_samples_split - SLACK] = Stop.FEW_ROWS
        return columns, stop

    def _send_down(
        self, block: NodeBlock, splitting: np.ndarray, columns: np.ndarray, router: Router
    ) -> tuple[Level, np.ndarray, np.ndarray]:
        """The children's rows, and each child's parent and branch."""
        node, rows, weights = block.node, block.rows, block.weights
        tested = columns.repeat(block.sizes)
        branch = codes = block.codes.take(tested * len(rows) + np.arange(len(rows)))
        if not self._by_value:  # where every test is by value, a row's code is its branch
            readings = self._data.decode(tested, codes)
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
            in_children = np.bincount(child, weights[known])
            n, children, shares = self._share_out(node[shared], parents, in_children)
            child, rows = np.append(child, children), np.append(rows[known], rows[shared].repeat(n))
            weights = np.append(weights[known], weights[shared].repeat(n) * shares)
        order = stable_order(child, len(keys))
        weights = None if weights is None else weights.take(order)
        return Level(rows.take(order), weights, np.bincount(child)), parents, branches

    def _share_out(
        self, nodes: np.ndarray, parents: np.ndarray, known: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For a row at each of `nodes`: its number of parts, and each one's child and share.

        `parents` and `known` give each child's parent and known weight.
        """
        n_parts = np.bincount(parents)[nodes]
        self._budget.share(int(n_parts.sum()) - len(nodes))
        children = spans(parents.searchsorted(nodes), n_parts)
        return n_parts, children, (known / np.bincount(parents, known)[parents])[children]
