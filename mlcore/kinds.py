"""What the reader and the estimators agree on about a column's values."""

import numpy as np

MISSING = "?"
MOST_CODES = 8
MOST_NUMBERED_CLASSES = 30


def are_codes(numbers: np.ndarray) -> bool:
    """Whether a numeric column is a few whole numbers that stand for categories."""
    known = numbers[~np.isnan(numbers)]
    if (known != np.round(known)).any():
        return False
    distinct = len(np.unique(known))
    return distinct <= MOST_CODES and len(numbers) >= 2 * distinct


def is_measurement(numbers: np.ndarray) -> bool:
    """Whether a target's numbers, one for each row, are amounts to predict and not classes."""
    known = numbers[~np.isnan(numbers)]
    distinct = np.unique(known)
    fractions = bool((distinct % 1).any())
    if len(distinct) > (MOST_CODES if fractions else MOST_NUMBERED_CLASSES):
        return True
    digits = not fractions and np.abs(distinct).max(initial=0) < 10
    return len(distinct) > max(2, len(known) / 2) and not digits


def mostly_differ(classes: int, rows: int) -> bool:
    """Whether nearly every row has a class of its own."""
    return classes > 4 and classes > 0.7 * rows
