"""What C4.5 adds to the gain ratio. These are the rules of Weka's J48."""

from typing import NamedTuple

import numpy as np

from mlcore.id3.engine.dataset import Dataset
from mlcore.id3.engine.runs import SLACK
from mlcore.id3.engine.tree import Stop, Tree

LEEWAY = 1e-3  # below the average gain, and below a leaf's training errors
MANY_VALUES = 0.3  # of the training rows
LEAST_GAP = 1e-5  # between two numbers, for a threshold to fit


class Averages(NamedTuple):
    average: np.ndarray  # the gain to reach in each node; NaN where no candidate counts
    counted: np.ndarray  # whether each column counts towards it
    kept: np.ndarray  # [column, node]


def least_at_thresholds(known: np.ndarray, n_classes: int, min_samples_leaf: int) -> np.ndarray:
    """The weight that each side of a threshold needs."""
    return np.maximum(np.minimum(0.1 * known / n_classes, 25), min_samples_leaf)


def too_close(data: Dataset, columns: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Whether the numbers with these codes count as one.

    Unlike J48, this spares a column in so small a unit that it would lose most of its thresholds.
    """
    top = np.where(data.missing_code < 0, data.n_codes, data.missing_code) - 1
    lowest, highest = data.decode(columns, np.zeros_like(low)), data.decode(columns, top[columns])
    close = data.decode(columns, low) + LEAST_GAP >= data.decode(columns, high)
    return close & (highest > lowest + 1000 * LEAST_GAP)


def charge(n_thresholds: np.ndarray | int, weight: np.ndarray | float) -> np.ndarray:
    """The bits for each row that it takes to say which threshold was chosen."""
    return np.log2(np.maximum(n_thresholds, 1)) / weight


def shortlist(data: Dataset, n_rows: int, gains: np.ndarray, allowed: np.ndarray) -> Averages:
    """Only a candidate with an average gain may win, since a tiny SplitInfo inflates a ratio."""
    many = ~data.numeric & (data.n_keys >= MANY_VALUES * n_rows - SLACK)
    counted = ~many | many.all()
    counts = allowed & counted[:, None]
    n = counts.sum(0)
    average = np.where(counts, gains, 0).sum(0) / np.where(n > 0, n, np.nan)
    return Averages(average, counted, allowed & (gains >= average - LEEWAY))


def lowered(values: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """Each threshold as the largest of a column's training values that does not exceed it."""
    return values[values.searchsorted(thresholds, "right") - 1]


def collapse(tree: Tree) -> Tree:
    """Make a leaf of each subtree that saves no training errors, unless the user forced it."""
    in_leaves = tree.add_below(np.where(tree.is_leaf, tree.errors, 0))
    useless = ~tree.is_leaf & (in_leaves >= tree.errors - LEEWAY)
    spared = tree.add_below(tree.forced & ~tree.is_leaf) > 0
    return tree.cut((useless & ~spared).nonzero()[0], Stop.COLLAPSED)
