"""What the reader and the tree agree on about a column's values."""

import numpy as np

MISSING = "?"
MOST_CODES = 8


def are_codes(numbers: np.ndarray) -> bool:
    """Whether a numeric column is a few whole numbers that stand for categories."""
    known = numbers[~np.isnan(numbers)]
    if (known != np.round(known)).any():
        return False
    distinct = len(np.unique(known))
    return distinct <= MOST_CODES and len(numbers) >= 2 * distinct
