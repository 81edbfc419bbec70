"""Sparing the work that thousands of identical rows would repeat."""

import numpy as np


def stand_ins(points: np.ndarray, codes: np.ndarray, keep: int) -> np.ndarray:
    """For each row, the row that can stand for it.

    Of rows with the same point and class, the first `keep` stand for themselves, and the last of
    those stands for the rest too.
    """
    if np.unique_counts(points[:, 0]).counts.max() <= keep:  # far quicker, and usually so
        return np.arange(len(points))
    order = np.lexsort((codes, *points.T))
    table = np.column_stack([codes, points]).take(order, axis=0)
    places = np.arange(len(order))
    is_first = np.append(True, (table[1:] != table[:-1]).any(axis=1))
    first = np.maximum.accumulate(places * is_first)
    result = np.empty_like(order)
    result[order] = order[np.minimum(places, first + keep - 1)]
    return result
