"""Array tools. The engine lays many short lists end to end, and calls each of them a run."""

import numpy as np

SLACK = 1e-9  # weights this close are equal: three thirds of a row make one row


def run_starts(values: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins."""
    opens = np.empty(len(values), bool)
    opens[:1] = True
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return opens.nonzero()[0]


def run_sizes(starts: np.ndarray, total: int) -> np.ndarray:
    sizes = np.empty_like(starts)
    sizes[:-1], sizes[-1:] = starts[1:], total
    return sizes - starts


def spans(starts: np.ndarray | int, sizes: np.ndarray) -> np.ndarray:
    """The ranges with these starts and sizes, end to end."""
    return np.arange(sizes.sum()) + (starts - sizes.cumsum() + sizes).repeat(sizes)


def first_best(
    values: np.ndarray, starts: np.ndarray, run: np.ndarray, tolerance: float
) -> np.ndarray:
    """In each run, the first position that ties with its best. `run` gives each value's run.

    `values` may have several lines with the same runs. Positions then count through all lines.
    """
    best = np.maximum.reduceat(values, starts, -1) - tolerance
    ties = (values >= best.take(run, -1)).ravel().nonzero()[0]
    starts = np.arange(0, values.size, max(len(run), 1))[:, None] + starts
    return ties.take(ties.searchsorted(starts.ravel()))


def unit_for(largest: np.ndarray) -> np.ndarray:
    """A unit so small that amounts up to `largest` are as good as whole multiples of it.

    Whole numbers add exactly. In floats, the rounding of a large node would swamp the small nodes
    after it and break their ties.
    """
    return np.ldexp(1.0, np.frexp(largest)[1] - 62)


def renumber(keys: np.ndarray, n_possible: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys in order, and each key's position among them."""
    if n_possible > 8 * len(keys) + 4096:  # sorting is cheaper than a flag for each possible key
        return np.unique(keys, return_inverse=True)
    present = np.zeros(n_possible, bool)
    present[keys] = True
    distinct = present.nonzero()[0]
    positions = np.empty(n_possible, np.intp)
    positions[distinct] = np.arange(len(distinct))
    return distinct, positions.take(keys)


def stable_order(keys: np.ndarray, n_possible: int) -> np.ndarray:
    """A stable `argsort`. NumPy does it in linear time for keys of one or two bytes."""
    return keys.astype(np.min_scalar_type(n_possible)).argsort(kind="stable")
