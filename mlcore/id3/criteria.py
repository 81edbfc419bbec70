"""The ways to score a test. To add one, add a record: the engine knows none of them by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mlcore.id3.information import (
    Impurity,
    error_rate,
    gini,
    gini_term,
    info,
    information_term,
    ratio,
    variance,
    variance_term,
)

TIE = 1e-12  # scores this close are equal


class Term(NamedTuple):
    """What one class's share adds to an impurity, or what the mean adds to the variance.

    It works on counts too: the impurity of n rows is (sum of(count) - of(n)) / n ** degree.
    """

    of: Callable[[np.ndarray], np.ndarray]
    degree: int


@dataclass(frozen=True)
class Criterion:
    """A test scores the fall in an impurity, from a node to its branches.

    Like every impurity in the books, it must treat all classes alike and be concave: dividing
    rows never raises it. The engine relies on both to save work.
    """

    name: str
    title: str  # of the score
    formula: str  # of the impurity, in TeX
    measure: str  # the impurity's own name
    symbol: str
    impurity: Impurity
    # The formula with the classes' shares put in, as pieces of TeX that a line may break between.
    written: Callable[[list[str]], list[str]] | None = None
    term: Term | None = None  # optional: it makes growing quicker, and changes no tree
    per_split_info: bool = False  # the fall is divided by SplitInfo
    c45_rules: bool = False  # see `engine/c45.py`
    regression: bool = False

    @property
    def swept_term(self) -> Term | None:
        """The term, if thresholds may be found by `engine/sweep.py`."""
        return None if self.c45_rules else self.term

    def score(self, fall: ArrayLike, split_info: ArrayLike) -> np.ndarray:
        return ratio(fall, split_info) if self.per_split_info else np.asarray(fall)


_GAIN = Criterion(
    name="gain",
    title="Information gain",
    formula=r"- \sum p \log_2 p",
    measure="Entropy",
    symbol="Info",
    impurity=info,
    term=Term(information_term, degree=1),
    written=lambda shares: [rf"- {p} \log_2 {p}" for p in shares],
)
_GAIN_RATIO = replace(_GAIN, name="gain_ratio", title="Gain ratio", per_split_info=True)

CRITERIA = {
    criterion.name: criterion
    for criterion in [
        _GAIN,
        _GAIN_RATIO,
        replace(_GAIN_RATIO, name="c45", title="Gain ratio, as in C4.5", c45_rules=True),
        Criterion(
            name="gini",
            title="Gini decrease",
            formula=r"1 - \sum p^2",
            measure="Gini index",
            symbol="Gini",
            impurity=gini,
            term=Term(gini_term, degree=2),
            written=lambda shares: ["1", *(rf"- \left({p}\right)^2" for p in shares)],
        ),
        Criterion(
            name="error",
            title="Error decrease",
            formula=r"1 - \max p",
            measure="Error rate",
            symbol="Error",
            impurity=error_rate,
            written=lambda shares: [rf"1 - \max\left({', '.join(shares)}\right)"],
        ),
        Criterion(
            name="variance",
            title="Variance decrease",
            formula=r"\frac{1}{n} \sum (y - \bar y)^2",
            measure="Variance",
            symbol="Var",
            impurity=variance,
            term=Term(variance_term, degree=2),
            regression=True,
        ),
    ]
}
