"""Find the best thresholds by moving rows from the right side to the left, one at a time.

A row that crosses changes one term of the impurity on each side (see `Criterion.term`), so the
cost does not grow with the number of classes. Rows must be whole, and no value may be missing.

Arrays are [column, cell]. In each column the cells line up by node, then by value, and a cell
stands for the threshold just after it.
"""

import numpy as np

from mlcore.id3.criteria import TIE, Term
from mlcore.id3.engine.block import NodeBlock
from mlcore.id3.engine.runs import first_best, spans, stable_order, unit_for
from mlcore.id3.engine.scoring import SplitScores
from mlcore.id3.engine.tally import inside_one_class, line_up
from mlcore.id3.information import information
from mlcore.id3.settings import Settings

MOST_PACKED = 5  # classes; with more, following the changing terms is quicker
ROUNDING = 1e-13  # the most that a fall of 0 can come out as


class Sweep:
    def __init__(self, block: NodeBlock, term: Term, settings: Settings) -> None:
        self._block, self._criterion = block, settings.scoring
        total = block.sizes.take(block.node)
        left = np.arange(1, len(block.rows) + 1) - block.starts.take(block.node)
        sizes = np.array([left, total - left])  # [side, cell]
        self._too_small = np.minimum(*sizes) < settings.min_samples_leaf
        self._split_info = np.zeros(len(left))
        if self._criterion.per_split_info:
            self._split_info = information((sizes / total).T)
        packs = block.n_sums <= MOST_PACKED and block.sizes.max() < 2 ** (63 // block.n_sums)
        kind = _Numbers if not block.whole else _FewClasses if packs else _ManyClasses
        self._falls = kind(block, term, sizes)

    def best(self, columns: np.ndarray) -> tuple[SplitScores, np.ndarray, np.ndarray]:
        """For each [column, node]: the best test, and the codes on either side of its threshold."""
        block = self._block
        codes, cargo = line_up(block, columns)
        barred = np.ones(codes.shape, bool)
        np.equal(codes[:, 1:], codes[:, :-1], out=barred[:, :-1])
        barred |= self._too_small
        falls = self._falls(cargo, barred)
        if self._criterion.per_split_info:
            falls[abs(falls) < ROUNDING] = 0  # or a tiny SplitInfo would make it a score
        ranks = np.where(barred, -np.inf, self._criterion.score(falls, self._split_info))
        best = first_best(ranks, block.starts, block.node, TIE)
        scores = SplitScores(
            falls.take(best), self._split_info.take(best % len(block.rows)), ~barred.take(best)
        )
        return scores, codes.take(best), codes.take(best + 1, mode="clip")


class _FewClasses:
    """The fall in impurity at each cell that could be the best, and -1 at the others.

    The counts of all classes are packed into one integer, so one running sum keeps them all.
    """

    def __init__(self, block: NodeBlock, term: Term, sizes: np.ndarray) -> None:
        self._block, self._bits = block, 63 // block.n_sums
        self._shifts = self._bits * np.arange(block.n_sums)
        self._total = ((1 << self._shifts) @ block.sums).take(block.node)
        self._before, self._scales = _scales(block, term, sizes)

    def __call__(self, classes: np.ndarray, barred: np.ndarray) -> np.ndarray:
        block, n_rows = self._block, classes.shape[1]
        at = (~(barred | inside_one_class(classes, barred))).ravel().nonzero()[0]
        cell = at - at // n_rows * n_rows  # several times quicker than %
        left = _add_up(block, np.left_shift(1, classes * self._bits, dtype=np.int64)).take(at)
        counts = np.array([left, self._total.take(cell) - left]) >> self._shifts[:, None, None]
        counts &= (1 << self._bits) - 1  # [class, side, threshold]
        after = block.count_terms.take(counts).sum(0) * self._scales.take(cell, 1)
        falls = np.full(classes.shape, -1.0)
        falls.ravel()[at] = self._before.take(cell) - after.sum(0)
        return falls


class _ManyClasses:
    """The fall in impurity at each cell, from the one term that each row changes on each side."""

    def __init__(self, block: NodeBlock, term: Term, sizes: np.ndarray) -> None:
        self._block, terms = block, block.count_terms
        unit = unit_for(terms.take(block.sizes))
        # Put in order of class, then node, every column's cells make the same steps.
        counts = block.sums.ravel()
        node = (np.arange(len(counts)) % block.n_nodes).repeat(counts)
        earlier = spans(0, counts)
        later = counts.repeat(counts) - 1 - earlier
        steps = (terms[1:] - terms[:-1]).take([earlier, later]) / unit.take(node)
        self._steps = steps.astype(np.int64)
        self._before, scales = _scales(block, term, sizes)
        self._scales = scales * unit.take(block.node)

    def __call__(self, classes: np.ndarray, barred: np.ndarray) -> np.ndarray:
        block = self._block
        order = stable_order(classes, block.n_sums)
        order += np.arange(0, order.size, order.shape[1])[:, None]
        left, right = np.empty((2, *order.shape), np.int64)
        left.ravel()[order], right.ravel()[order] = self._steps
        left, right = _add_up(block, left), _add_up(block, right)
        right = right[0].take(block.starts + block.sizes - 1).take(block.node) - right
        return self._before - (left * self._scales[0] + right * self._scales[1])


class _Numbers:
    """The fall in impurity at each cell, from the positions of the cells' rows.

    A node's numbers are centred, so the two sides have opposite sums, and thus the same term.
    """

    def __init__(self, block: NodeBlock, term: Term, sizes: np.ndarray) -> None:
        self._block, self._term, self._unit = block, term, block.unit.take(block.node)
        self._steps = (block.values / self._unit).astype(np.int64)
        self._scale = -1 / np.maximum(sizes[0] * sizes[1], 1)

    def __call__(self, positions: np.ndarray, barred: np.ndarray) -> np.ndarray:
        left = _add_up(self._block, self._steps.take(positions))
        return self._term.of(left * self._unit) * self._scale


def _scales(block: NodeBlock, term: Term, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """At each cell, the fall is the first of these, less each side's terms times the second."""
    scales = np.maximum(sizes, 1.0) ** (1 - term.degree) / block.weight.take(block.node)
    of_sizes = (block.count_terms.take(sizes) * scales).sum(0)
    return block.impurity.take(block.node) + of_sizes, scales


def _add_up(block: NodeBlock, steps: np.ndarray) -> np.ndarray:
    """Turn steps into running sums that start afresh in each node."""
    steps[:, block.starts[1:]] -= np.add.reduceat(steps[0], block.starts)[:-1]
    return steps.cumsum(1, out=steps)
