"""The textbook's definitions. Information is in bits.

`counts` holds how many rows each class has, along the last axis. The counts of a split have one
such row for each branch. Any further leading axes are carried through.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

Impurity = Callable[[ArrayLike], np.ndarray]

TINY = 1e-100  # stands in for 0 in a divisor or a logarithm, where the result is 0 anyway


def message_bits(n: ArrayLike) -> np.ndarray:
    """The information in one of n equally likely messages: -log2(1/n), which is log2(n)."""
    return np.log2(np.asarray(n))


def information(shares: ArrayLike) -> np.ndarray:
    """I(P) = -sum p log2 p."""
    return not_negative(information_term(np.asarray(shares, float)).sum(-1))


def information_term(p: np.ndarray) -> np.ndarray:
    """-p log2 p, where a share of zero adds nothing."""
    return -p * np.log2(np.maximum(p, TINY))


def info(counts: ArrayLike) -> np.ndarray:
    """Info(T): I of the class shares of T."""
    return information(shares_of(counts))


def gini(counts: ArrayLike) -> np.ndarray:
    """Gini(T) = 1 - sum p², written as sum p(1 - p) so that no rows give 0."""
    return gini_term(shares_of(counts)).sum(-1)


def gini_term(p: np.ndarray) -> np.ndarray:
    return p * (1 - p)


def error_rate(counts: ArrayLike) -> np.ndarray:
    """Error(T) = 1 - max p: the share of rows that are not in the largest class."""
    p = shares_of(counts)
    return p.sum(-1) - p.max(-1)


def variance(moments: ArrayLike) -> np.ndarray:
    """Var(T) = (sum y²) / n - mean². In place of counts, it takes n, sum y and sum y²."""
    n, total, squares = np.asarray(moments, float).T
    n = np.maximum(n, TINY)
    return not_negative(squares / n + variance_term(total / n)).T


def variance_term(mean: np.ndarray) -> np.ndarray:
    return -(mean**2)


def after_split(impurity: Impurity, counts: ArrayLike) -> np.ndarray:
    """The impurity that a split leaves: sum |Ti|/|T| * impurity(Ti)."""
    return (shares_of(np.asarray(counts).sum(-1)) * impurity(counts)).sum(-1)


def decrease(impurity: Impurity, counts: ArrayLike) -> np.ndarray:
    """The impurity before a split, less the impurity after it."""
    return not_negative(impurity(np.asarray(counts).sum(-2)) - after_split(impurity, counts))


def info_after_split(counts: ArrayLike) -> np.ndarray:
    """Info(X,T)."""
    return after_split(info, counts)


def gain(counts: ArrayLike) -> np.ndarray:
    """Gain(X,T) = Info(T) - Info(X,T)."""
    return decrease(info, counts)


def split_info(counts: ArrayLike) -> np.ndarray:
    """SplitInfo(X,T): I of the branch sizes."""
    return info(np.asarray(counts).sum(-1))


def gain_ratio(counts: ArrayLike) -> np.ndarray:
    """Gain(X,T) / SplitInfo(X,T)."""
    return ratio(gain(counts), split_info(counts))


def gini_after_split(counts: ArrayLike) -> np.ndarray:
    """Gini(X,T)."""
    return after_split(gini, counts)


def gini_decrease(counts: ArrayLike) -> np.ndarray:
    """Gini(T) - Gini(X,T)."""
    return decrease(gini, counts)


def ratio(gained: ArrayLike, divisor: ArrayLike) -> np.ndarray:
    """A gain over its SplitInfo, or 0 when all rows take one branch."""
    return np.divide(gained, np.where(np.asarray(divisor) > 0, divisor, np.inf))


def shares_of(counts: ArrayLike) -> np.ndarray:
    """Counts as shares of their total; all zero when there are no rows."""
    counts = np.asarray(counts)
    return counts / np.maximum(counts.sum(-1, keepdims=True), TINY)


def not_negative(bits: ArrayLike) -> np.ndarray:
    """Rounding can leave -1e-17 or -0.0, and either would print as -0.000."""
    return np.maximum(bits, 0.0) + 0.0
