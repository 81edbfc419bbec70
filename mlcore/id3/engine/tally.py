"""Sum the rows of a block's nodes by the values of some columns."""

from typing import NamedTuple

import numpy as np

from mlcore.id3.engine.block import NodeBlock
from mlcore.id3.engine.runs import run_sizes


class Tally(NamedTuple):
    """An entry for each value that a column has in a node, in order of their codes.

    A pair is one column in one node. Pairs are numbered node by node, then column by column.
    """

    sums: np.ndarray  # [sum, entry]
    pair: np.ndarray  # of each entry
    starts: np.ndarray  # where each pair's entries begin
    sizes: np.ndarray
    codes: np.ndarray  # in order, perhaps with repeats,
    ends: np.ndarray  # and the last of them that each entry covers

    def code(self, entries: np.ndarray | slice) -> np.ndarray:
        return self.codes.take(self.ends[entries])

    def next_code(self, entries: np.ndarray | slice) -> np.ndarray:
        """It means nothing for a pair's last entry."""
        return self.codes.take(self.ends[entries] + 1, mode="clip")


def tally(block: NodeBlock, columns: np.ndarray) -> Tally:
    """Each entry has the sums of its own rows."""
    data, n_codes = block.data, int(block.data.n_codes[columns].max())
    n_keys = block.n_nodes * n_codes
    if n_codes > 8 and n_keys > len(block.rows):  # most counters would stay at 0
        return _by_sorting(block, columns, running=False, merge=False)
    add_up = data.target.adder(
        block.node * n_codes, n_keys, block.values, block.weights, block.n_sums
    )
    sums = np.empty((block.n_sums, len(columns) * n_keys), block.sums.dtype)
    for start, column in zip(range(0, sums.shape[1], n_keys), columns.tolist(), strict=True):
        sums[:, start : start + n_keys] = add_up(block.codes[column])
    found = (data.target.weigh(sums) > 0).nonzero()[0]
    pair = found // n_codes
    sizes, codes = np.bincount(pair), found - pair * n_codes
    return Tally(
        sums.take(found, 1), pair, sizes.cumsum() - sizes, sizes, codes, np.arange(len(pair))
    )


def running_tally(block: NodeBlock, columns: np.ndarray, merge: bool = False) -> Tally:
    """Each entry has the sums of all rows up to its value: the left side of a threshold.

    With `merge`, neighbours of one class may share an entry.
    """
    n_keys = block.n_nodes * int(block.data.n_codes[columns].max())
    if block.whole and 4 * n_keys <= len(block.rows):  # with few values, counting beats sorting
        counted = tally(block, columns)
        counted.sums.cumsum(1, out=counted.sums)
        _restart(counted.sums, counted.starts, counted.sizes)
        return counted
    return _by_sorting(block, columns, running=True, merge=merge and block.whole)


def _restart(sums: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> None:
    """Make running sums start afresh in each pair."""
    sums[:, sizes[0] :] -= sums.take(starts[1:] - 1, 1).repeat(sizes[1:], 1)


def _by_sorting(block: NodeBlock, columns: np.ndarray, running: bool, merge: bool) -> Tally:
    codes, cargo = line_up(block, columns)
    node_ends = block.starts + block.sizes - 1
    closes = np.empty(codes.shape, bool)  # whether a cell is the last of its entry
    np.not_equal(codes[:, 1:], codes[:, :-1], out=closes[:, :-1])
    closes[:, node_ends] = True
    if merge:
        barred = ~closes
        barred[:, node_ends] = True
        closes &= ~inside_one_class(cargo, barred)
    ends = closes.ravel().nonzero()[0]
    pair_ends = (np.arange(0, codes.size, codes.shape[1])[:, None] + node_ends).ravel()
    last = ends.searchsorted(pair_ends)
    starts = np.concatenate([[0], last[:-1] + 1])
    sizes = run_sizes(starts, len(ends))

    if block.whole:
        sums = block.data.target.terms(cargo.ravel(), None, block.n_sums).astype(np.int32)
    else:
        sums = block.terms.take(cargo.ravel(), 1)
    sums.cumsum(1, out=sums, dtype=sums.dtype)  # an overflow cancels in the differences below
    if len(ends) < codes.size:
        sums = sums.take(ends, 1)
    if running:
        _restart(sums, starts, sizes)
    else:
        sums[:, 1:] -= sums[:, :-1].copy()
    weighed = sums.astype(block.sums.dtype)
    if not block.whole:
        weighed *= np.tile(block.unit, len(columns)).repeat(sizes)
    return Tally(weighed, np.arange(len(last)).repeat(sizes), starts, sizes, codes.ravel(), ends)


def line_up(block: NodeBlock, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """[column, cell]: the codes in order within each node, and each cell's class or position.

    These are packed into one integer, which is the quickest thing to sort.
    """
    data, n_rows = block.data, len(block.rows)
    cargo = block.values if block.whole else np.arange(n_rows)
    cargo_bits = (block.n_sums if block.whole else n_rows).bit_length()
    code_bits = int(data.n_codes[columns].max()).bit_length()
    kind = np.int32 if block.n_nodes << code_bits + cargo_bits < 2**31 else np.int64
    keys = np.left_shift(block.codes[columns], cargo_bits, dtype=kind)
    keys |= (block.node << code_bits + cargo_bits | cargo).astype(kind)
    keys.sort()
    return keys >> cargo_bits & (1 << code_bits) - 1, keys & (1 << cargo_bits) - 1


def inside_one_class(classes: np.ndarray, barred: np.ndarray) -> np.ndarray:
    """The thresholds between two rows of one class that have an unbarred threshold on each side.

    Along such a stretch a concave impurity is least at one end, so no threshold inside it need be
    scored (Fayyad and Irani's boundary points).
    """
    inside = np.zeros(barred.shape, bool)
    near_barred = barred[:, :-2] | barred[:, 1:-1] | barred[:, 2:]
    inside[:, 1:-1] = (classes[:, 1:-1] == classes[:, 2:]) & ~near_barred
    return inside
