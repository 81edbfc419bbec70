"""Sum the rows of many nodes by the values of many columns, in one pass."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mlcore.id3.engine.dataset import Dataset
from mlcore.id3.engine.runs import run_sizes, run_starts, spans
from mlcore.id3.engine.targets import Classes, Level, Summary

AT_ONCE = 2**17  # numbers in one array: few enough to stay in the processor's cache


class Block:
    """Some impure nodes of a level, which are searched together. It numbers them from 0."""

    def __init__(self, data: Dataset, level: Level, summary: Summary, places: np.ndarray) -> None:
        self.data = data
        self.places = places  # of its nodes in the level
        sizes = level.sizes.take(places)
        at = spans(level.starts.take(places), sizes)
        self.rows, self.values = level.rows.take(at), summary.values.take(at)
        self.weights = None if level.weights is None else level.weights.take(at)
        self.node = np.arange(len(places)).repeat(sizes)  # of each row
        self.n_sums, self.lead = int(summary.n_sums.take(places).max()), summary.lead.take(places)
        self.sums = self.add_up(self.node, len(places))
        self.weight = data.target.weigh(self.sums)
        # Whole rows of classes add exactly, and a row's class says all there is to sum.
        self.whole = self.weights is None and isinstance(data.target, Classes)

    def __len__(self) -> int:
        return len(self.places)

    def add_up(self, keys: np.ndarray, n_keys: int, at: np.ndarray | None = None) -> np.ndarray:
        """The sums for each key. The keys are those of the rows, or of the rows `at`."""
        values, weights = self.values, self.weights
        if at is not None:
            values, weights = values.take(at), None if weights is None else weights.take(at)
        return self.data.target.add_up(keys, n_keys, values, weights, self.n_sums)

    def batches(self, columns: np.ndarray) -> Iterator[np.ndarray]:
        step = max(1, AT_ONCE // (len(self.rows) * self.n_sums))
        return (columns[start : start + step] for start in range(0, len(columns), step))


def blocks(data: Dataset, level: Level, summary: Summary) -> Iterator[Block]:
    places = summary.mixed.nonzero()[0]
    if len(places):
        load = level.sizes.take(places).cumsum() * summary.n_sums.max()
        starts = run_starts(load // AT_ONCE).tolist()
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            yield Block(data, level, summary, places[start:end])


class Tally(NamedTuple):
    """An entry for each value that a column has in a node, in order of their codes.

    A pair is one column in one node. Pairs are numbered node by node, then column by column.
    """

    pair: np.ndarray  # of each entry
    code: np.ndarray
    next_code: np.ndarray  # the code after it in its pair, if there is one
    sums: np.ndarray  # [sum, entry]
    starts: np.ndarray  # where each pair's entries begin
    sizes: np.ndarray


def tally(block: Block, columns: np.ndarray, merge: bool = False) -> Tally:
    """With `merge`, neighbours of one class may share an entry, which has the highest code."""
    data = block.data
    codes = np.empty((len(columns), len(block.rows)), data.codes.dtype)
    for line, column in zip(codes, columns.tolist(), strict=True):
        data.codes[column].take(block.rows, out=line, mode="clip")
    n_codes = int(data.n_codes.take(columns).max())
    if n_codes * len(block) <= len(block.rows) or n_codes <= 8:
        pair, code, next_code, sums = _by_counting(block, codes, n_codes)
    else:
        pair, code, next_code, sums = _by_sorting(block, codes, n_codes, merge and block.whole)
    starts = run_starts(pair)
    return Tally(pair, code, next_code, sums, starts, run_sizes(starts, len(pair)))


def _by_counting(block: Block, codes: np.ndarray, n_codes: int) -> tuple[np.ndarray, ...]:
    """Keep a counter for every value that might occur."""
    per_column = len(block) * n_codes
    keys = codes + block.node * n_codes
    keys += np.arange(0, len(codes) * per_column, per_column)[:, None]
    sums = block.add_up(keys, len(codes) * per_column)
    found = (block.data.target.weigh(sums) > 0).nonzero()[0]
    pair = found // n_codes
    code = found - pair * n_codes
    return pair, code, np.concatenate([code[1:], code[:1]]), sums.take(found, 1)


def _by_sorting(
    block: Block, codes: np.ndarray, n_codes: int, merge: bool
) -> tuple[np.ndarray, ...]:
    """Pack each cell's node, code and cargo into one integer, which is the quickest to sort."""
    n_rows = len(block.rows)
    cargo = block.values if block.whole else np.arange(n_rows)
    cargo_bits = (block.n_sums if block.whole else n_rows).bit_length()
    code_bits = n_codes.bit_length()
    kind = np.int32 if len(block) << code_bits + cargo_bits < 2**31 else np.int64
    keys = np.left_shift(codes, cargo_bits, dtype=kind)
    keys |= (block.node << code_bits + cargo_bits | cargo).astype(kind)
    keys.sort()
    cargo, cells = keys & (1 << cargo_bits) - 1, keys >> cargo_bits

    closes = np.ones(keys.shape, bool)  # whether a cell is the last of its entry
    np.not_equal(cells[:, 1:], cells[:, :-1], out=closes[:, :-1])
    if merge:
        closes[:, 1:-2] &= ~_inside_one_class(closes, cargo, block.node)
    ends = closes.ravel().nonzero()[0]
    entry = np.zeros(keys.size, np.intp)
    entry[ends[:-1] + 1] = 1
    entry.cumsum(out=entry)
    cargo = cargo.ravel().astype(np.intp)
    if block.whole:
        sums = block.data.target.add_up(entry, len(ends), cargo, None, block.n_sums)
    else:
        sums = block.add_up(entry, len(ends), cargo)
    last, mask = cells.take(ends), (1 << code_bits) - 1
    pair = ends // n_rows * len(block) + (last >> code_bits)
    return pair, last & mask, cells.take(ends + 1, mode="clip") & mask, sums


def _inside_one_class(closes: np.ndarray, classes: np.ndarray, node: np.ndarray) -> np.ndarray:
    """The gaps between two lone rows of one class, away from the ends of their node.

    Along such a stretch a concave impurity is least at one end, so no threshold inside it need be
    scored (Fayyad and Irani's boundary points). These are all gaps but a line's first and last.
    """
    alike = classes[:, 1:-2] == classes[:, 2:-1]
    return alike & closes[:, :-3] & closes[:, 2:-1] & (node[:-3] == node[3:])
