"""Sparing the work that thousands of identical rows would repeat."""

import numpy as np
import pandas as pd


def stand_ins(rows: np.ndarray, keep: int, kinds: np.ndarray | None = None) -> np.ndarray:
    """For each row, the row that can stand for it.

    Of rows with the same values and of the same kind, the first `keep` stand for themselves, and
    the last of those stands for the rest too.
    """
    groups = np.zeros(len(rows), np.intp)
    for column in [*rows.T, *([] if kinds is None else [kinds])]:
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        groups = pd.factorize(groups * len(distinct) + codes)[0]
        if np.bincount(groups).max(initial=0) <= keep:  # usually so after one column
            return np.arange(len(rows))
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups)
    last_kept = np.repeat(sizes.cumsum() - sizes + keep - 1, sizes)
    result = np.empty_like(order)
    result[order] = order[np.minimum(np.arange(len(order)), last_kept)]
    return result
