"""Score the tests that a tally allows: by value, at each threshold, and for each grouping."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from mlcore.id3.engine import c45
from mlcore.id3.engine.block import AT_ONCE, NodeBlock
from mlcore.id3.engine.runs import SLACK
from mlcore.id3.engine.tally import Tally
from mlcore.id3.information import TINY, information
from mlcore.id3.settings import Settings

MOST_GROUPED = 12  # up to this many values, every grouping is tried


class SplitScores(NamedTuple):
    """An entry for each test."""

    falls: np.ndarray  # in impurity
    split_info: np.ndarray  # left at 0 unless the criterion uses it
    allowed: np.ndarray  # whether two of its branches get enough rows


class Groupings(NamedTuple):
    """The same number of groupings for each of some pairs."""

    pairs: np.ndarray
    entries: np.ndarray  # [pair, value] in the tally; -1 pads a pair that has fewer values
    scores: SplitScores  # pair after pair
    order: np.ndarray | None  # of the values, where only cuts of that order were tried

    def sides(self, chosen: np.ndarray) -> np.ndarray:
        """For a grouping of each pair, the branch of each value. The first value goes left."""
        if self.order is None:
            return 1 - _memberships(self.entries.shape[1])[chosen].astype(np.int8)
        later = self.order.argsort() > chosen[:, None]
        return (later != later[:, :1]).astype(np.int8)


class Scorer:
    """Of a tally, or for thresholds of a running tally."""

    def __init__(
        self, block: NodeBlock, columns: np.ndarray, tally: Tally, settings: Settings
    ) -> None:
        self._block, self._columns, self._tally, self._settings = block, columns, tally, settings
        self._criterion, self._weigh = settings.scoring, block.data.target.weigh
        # The rest have an entry for each pair.
        self._node = np.arange(len(tally.starts)) % block.n_nodes
        self._total, self._known = block.weight[self._node], block.sums.take(self._node, 1)
        self._before = (block.weight * block.impurity)[self._node]
        self._missing: np.ndarray | None = None  # its weight
        self.n_values = tally.sizes
        if block.data.has_missing(columns):
            self._set_missing_aside()

    def _set_missing_aside(self) -> None:
        """A missing value is its pair's last entry, which is then left with no rows of its own."""
        data, tally = self._block.data, self._tally
        last = tally.starts + tally.sizes - 1
        missing_code = data.missing_code[self._columns].repeat(self._block.n_nodes)
        is_missing = tally.code(last) == missing_code
        self.n_values, missing = tally.sizes - is_missing, tally.sums.take(last, 1)
        if data.numeric[self._columns[0]]:
            self._known = tally.sums.take(last - is_missing, 1) * (self.n_values > 0)
            missing -= self._known
            tally.sums[:, last] = self._known
        else:
            missing *= is_missing
            tally.sums[:, last] -= missing
            self._known = np.add.reduceat(tally.sums, tally.starts, 1)
        self._missing = self._weigh(missing)
        if self._settings.fractional:
            self._before = self._mass(self._known, self._weigh(self._known))
        else:
            self._before -= self._mass(missing, self._missing)

    def by_value(self) -> SplitScores:
        """For each pair, the test with a branch for each value."""
        pair, sums = self._tally.pair, self._tally.sums
        sizes = self._weigh(sums)
        after = np.bincount(pair, *_in_pieces(lambda *piece: (self._mass(*piece),), sums, sizes))
        split_info: np.ndarray = np.zeros(len(after))
        if self._criterion.per_split_info:
            split_info = np.bincount(pair, _bits(sizes / self._total.take(pair)))
            if self._missing is not None:
                split_info += _bits(self._missing / self._total)
        least = self._settings.min_samples_leaf
        if least == 1 and self._block.weights is None:
            allowed = self.n_values > 1
        else:
            allowed = np.bincount(pair, sizes >= least - SLACK) > 1
        return SplitScores((self._before - after) / self._total, split_info, allowed)

    def least_at_thresholds(self) -> np.ndarray | int:
        """The weight that a side needs: in every pair, or in each."""
        least = self._settings.min_samples_leaf
        if self._criterion.c45_rules:
            n_classes = len(self._block.data.target.classes)
            return c45.least_at_thresholds(self._weigh(self._known), n_classes, least)
        return least

    def thresholds(self) -> SplitScores:
        """For each entry, the threshold just above it."""
        tally = self._tally
        scores = self._two_way(tally.sums, tally.pair, self.least_at_thresholds())
        if self._missing is not None and not self._settings.fractional:
            # A threshold above every value is only for a lone value, against the missing ones.
            scores.allowed[(tally.starts + self.n_values - 1)[self.n_values > 1]] = False
            scores.allowed[(tally.starts + self.n_values)[self.n_values < tally.sizes]] = False
        if self._criterion.c45_rules:
            scores.allowed[self.too_close()] = False
        return scores

    def too_close(self) -> np.ndarray:
        """For each entry, whether C4.5 puts no threshold between it and the next."""
        tally, every = self._tally, slice(None)
        columns = self._columns.repeat(self._block.n_nodes).take(tally.pair)
        return c45.too_close(self._block.data, columns, tally.code(every), tally.next_code(every))

    def groupings(self) -> Iterator[Groupings]:
        """The ways to put each pair's values in two groups. Pairs with as many go together."""
        # While it is cheap, pairs with few values are padded so that they go together too.
        cheap = min((4096 // len(self._total)).bit_length(), self.n_values.max(), MOST_GROUPED)
        widths = np.where(self.n_values > 1, np.maximum(self.n_values, cheap), 0)
        for width in (np.bincount(widths)[1:].nonzero()[0] + 1).tolist():
            pairs = (widths == width).nonzero()[0]
            n_tried = width if width > MOST_GROUPED else 2 ** (width - 1)
            step = max(1, AT_ONCE // (n_tried * self._block.n_sums))
            for start in range(0, len(pairs), step):
                yield self._group(pairs[start : start + step], width)

    def _group(self, pairs: np.ndarray, width: int) -> Groupings:
        real = np.arange(width) < self.n_values.take(pairs)[:, None]
        entries = np.where(real, self._tally.starts.take(pairs)[:, None] + np.arange(width), -1)
        sums, order = self._tally.sums.take(entries, 1) * real, None
        if width <= MOST_GROUPED:
            left = sums.reshape(-1, width) @ _memberships(width).T
        else:
            lead = sums[self._block.lead.take(self._node.take(pairs)), np.arange(len(pairs))]
            order = (lead / np.maximum(self._weigh(sums), TINY)).round(12).argsort(kind="stable")
            left = np.take_along_axis(sums, order[None], -1).cumsum(-1)[..., :-1]
        least = self._settings.min_samples_leaf
        scores = self._two_way(left.reshape(len(sums), -1), pairs.repeat(left.shape[-1]), least)
        return Groupings(pairs, entries, scores, order)

    def _two_way(self, left: np.ndarray, pair: np.ndarray, least: np.ndarray | int) -> SplitScores:
        """Tests that send these sums left, and their pair's other known rows right."""

        def score(left: np.ndarray, pair: np.ndarray) -> tuple[np.ndarray, ...]:
            right, total = self._known.take(pair, 1) - left, self._total.take(pair)
            sizes = [self._weigh(left), self._weigh(right)]
            after = self._mass(left, sizes[0]) + self._mass(right, sizes[1])
            needed = (least.take(pair) if isinstance(least, np.ndarray) else least) - SLACK
            allowed = np.minimum(*sizes) >= needed
            if self._missing is not None:
                sizes.append(self._missing.take(pair))
                if not self._settings.fractional:
                    allowed = (np.array(sizes) >= needed).sum(0) > 1
            split_info = np.zeros(len(pair))
            if self._criterion.per_split_info:
                split_info = information((np.array(sizes) / total).T)
            return (self._before.take(pair) - after) / total, split_info, allowed

        return SplitScores(*_in_pieces(score, left, pair))

    def _mass(self, sums: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """|T| * impurity(T), which adds up over branches."""
        term = self._criterion.term
        # Looking terms up saves logarithms, but a tiny SplitInfo would magnify their rounding.
        if term and sums.dtype.kind == "i" and not self._criterion.per_split_info:
            terms = self._block.count_terms
            mass = terms.take(sums).sum(0) - terms.take(weight)
            return mass if term.degree == 1 else mass / np.maximum(weight, 1.0) ** (term.degree - 1)
        if self._block.weights is not None:
            # A subtraction can leave a trace of rows where there are none.
            sums = sums * (weight > SLACK)
        return weight * self._criterion.impurity(sums.T)


def _in_pieces(work: Callable, sums: np.ndarray, of_sums: np.ndarray) -> tuple[np.ndarray, ...]:
    """`work(sums, of_sums)`, done a cacheful at a time."""
    step = max(1, AT_ONCE // 2 // len(sums))
    if len(of_sums) <= step:
        return work(sums, of_sums)
    starts = range(0, len(of_sums), step)
    pieces = (work(sums[:, at : at + step], of_sums[at : at + step]) for at in starts)
    return tuple(map(np.concatenate, zip(*pieces, strict=True)))


def _bits(shares: np.ndarray) -> np.ndarray:
    """What each branch adds to SplitInfo."""
    return information(shares[:, None])


@cache
def _memberships(n_values: int) -> np.ndarray:
    """[grouping, value]: 1 where the value goes left. The others join the first, as bits count."""
    numbers = np.arange(1, 2**n_values - 1, 2)
    return (numbers[:, None] >> np.arange(n_values) & 1).astype(float)
