"""Score every attribute in every node of a level."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mlcore.id3.dataset import Dataset
from mlcore.id3.level import Level, opens_run, tally
from mlcore.id3.scorer import Scorer
from mlcore.id3.thresholds import Sweep

CELLS_AT_ONCE = 2**16  # few enough to stay in the processor's cache


class Search(NamedTuple):
    """Arrays of [column, node]."""

    scores: np.ndarray  # -inf where the column is constant in the node
    low: np.ndarray  # the values on either side of the best threshold; NaN for a category
    high: np.ndarray


def search(data: Dataset, level: Level, scorer: Scorer) -> Search:
    scores, low, high = np.full((3, len(data.columns), len(level.sizes)), np.nan)
    for columns in _batches(~data.numeric, level):
        scores[columns] = _score_categories(data, level, columns, scorer)
    if data.numeric.any():
        sweep = Sweep(data, level, scorer)
        for columns in _batches(data.numeric, level):
            scores[columns], low[columns], high[columns] = sweep.best(columns)
    return Search(scores, low, high)


def _batches(wanted: np.ndarray, level: Level) -> Iterator[np.ndarray]:
    columns = wanted.nonzero()[0]
    step = max(1, CELLS_AT_ONCE // len(level.rows))
    return (columns[start : start + step] for start in range(0, len(columns), step))


def _score_categories(
    data: Dataset, level: Level, columns: np.ndarray, scorer: Scorer
) -> np.ndarray:
    n_nodes = len(level.sizes)
    value, node, counts = _count_classes(data, level, columns)
    branches = opens_run(value * n_nodes + node).nonzero()[0]
    sizes = np.add.reduceat(counts, branches)
    impurity = scorer.impurity(sizes, np.add.reduceat(scorer.terms[counts], branches))

    column_of_value = np.arange(len(columns)).repeat(data.n_codes[columns])
    split = column_of_value[value[branches]] * n_nodes + node[branches]

    def sum_by_split(of_branches: np.ndarray | None) -> np.ndarray:
        return np.bincount(split, of_branches).reshape(len(columns), n_nodes)

    divisor = level.sizes
    if scorer.is_ratio:
        divisor = scorer.split_info(level.sizes, sum_by_split(scorer.terms[sizes]))
    scores = (scorer.node_impurity(level) - sum_by_split(impurity)) / divisor
    return np.where(sum_by_split(None) > 1, scores, -np.inf)


def _count_classes(
    data: Dataset, level: Level, columns: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The value, node and row count of each (value, node, class) that occurs, in that order.

    Values are numbered on from one column to the next.
    """
    n_groups, n_values = len(level.group_sizes), data.n_codes[columns]
    keys = data.codes_at(columns[:, None], level.rows) + (n_values.cumsum() - n_values)[:, None]
    keys *= n_groups
    keys += level.group
    found, counts = tally(keys.ravel(), n_values.sum() * n_groups)
    value = found // n_groups
    return value, level.group_node[found - value * n_groups], counts
