"""The textbook's definitions, in bits.

`counts` holds how many rows each class has, along the last axis. The counts of a split have one
such row for each branch. Any further leading axes are carried through.
"""

import numpy as np
from numpy.typing import ArrayLike


def message_bits(n: ArrayLike) -> np.ndarray:
    """The information in one of n equally likely messages: -log2(1/n), which is log2(n)."""
    return np.log2(n)


def information(shares: ArrayLike) -> np.ndarray:
    """I(P) = -sum p log2 p, where a share of zero adds nothing."""
    p = np.asarray(shares, float)
    return not_negative(-(p * np.log2(np.where(p > 0, p, 1))).sum(-1))


def info(counts: ArrayLike) -> np.ndarray:
    """Info(T): I of the class shares of T."""
    return information(shares_of(counts))


def info_after_split(counts: ArrayLike) -> np.ndarray:
    """Info(X,T) = sum |Ti|/|T| * Info(Ti)."""
    return (shares_of(np.sum(counts, -1)) * info(counts)).sum(-1)


def gain(counts: ArrayLike) -> np.ndarray:
    """Gain(X,T) = Info(T) - Info(X,T)."""
    return not_negative(info(np.sum(counts, -2)) - info_after_split(counts))


def split_info(counts: ArrayLike) -> np.ndarray:
    """SplitInfo(X,T): I of the branch sizes."""
    return info(np.sum(counts, -1))


def gain_ratio(counts: ArrayLike) -> np.ndarray:
    """Gain(X,T) / SplitInfo(X,T), or 0 when all rows take one branch."""
    divisor = split_info(counts)
    return gain(counts) / np.where(divisor > 0, divisor, np.inf)


def gini(counts: ArrayLike) -> np.ndarray:
    """Gini(T) = 1 - sum p², written as sum p(1 - p) so that no rows give 0."""
    p = shares_of(counts)
    return (p * (1 - p)).sum(-1)


def gini_after_split(counts: ArrayLike) -> np.ndarray:
    """Gini(X,T) = sum |Ti|/|T| * Gini(Ti)."""
    return (shares_of(np.sum(counts, -1)) * gini(counts)).sum(-1)


def gini_decrease(counts: ArrayLike) -> np.ndarray:
    """Gini(T) - Gini(X,T)."""
    return not_negative(gini(np.sum(counts, -2)) - gini_after_split(counts))


def shares_of(counts: ArrayLike) -> np.ndarray:
    """Counts as shares of their total; all zero when there are no rows."""
    total = np.sum(counts, -1, keepdims=True)
    return np.divide(counts, np.where(total > 0, total, 1))


def not_negative(bits: np.ndarray) -> np.ndarray:
    """Rounding can leave -1e-17 or -0.0, and either would print as -0.000."""
    return np.maximum(bits, 0.0) + 0.0


CRITERIA = {"gain": gain, "gain_ratio": gain_ratio, "gini": gini_decrease}
