"""All that the user may choose about a tree, as one record."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import inf, isfinite
from numbers import Real
from typing import Any, NamedTuple

from pandas.api.types import is_list_like

from mlcore.checks import one_of, whole_number
from mlcore.errors import InputError
from mlcore.id3.criteria import CRITERIA, Criterion

Path = tuple[tuple[str, str], ...]  # (attribute, key) for each branch from the root
# A leaf; an attribute's best test; or an attribute with a threshold, or with a group of values.
Choice = None | str | tuple[str, float | tuple[str, ...]]
Forced = Mapping[Path, Choice] | tuple[tuple[Path, Choice], ...]


class GrowingOption(NamedTuple):
    name: str
    title: str
    description: str


SPLITS = {
    option.name: option
    for option in [
        GrowingOption(
            "multiway", "A branch for each value", "A category has a branch for each value."
        ),
        GrowingOption(
            "binary", "Two branches", "A category's values are put in the best two groups."
        ),
    ]
}
MISSING_RULES = {
    option.name: option
    for option in [
        GrowingOption("branch", "A branch of their own", "A missing value is one more value, “?”."),
        GrowingOption(
            "fractional",
            "Shared among the branches",
            "A row with a missing value goes down every branch, weighted by the branch's share.",
        ),
    ]
}


@dataclass(frozen=True)
class Settings:
    """Equal settings grow equal trees from one table, so this record can key a cache."""

    criterion: str = "gain"
    splits: str = "multiway"
    missing: str = "branch"
    stop_at_zero_gain: bool = False
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    confidence: float | None = None  # of pessimistic pruning, once the tree is grown
    ccp_alpha: float = 0  # of cost-complexity pruning, in its place
    numeric: Collection[str] | None = None  # exactly these columns take thresholds
    codes: bool = True  # without `numeric`, a few whole numbers are taken for categories
    forced: Forced | None = None

    def __post_init__(self) -> None:
        one_of(self.criterion, "criterion", CRITERIA)
        one_of(self.splits, "splits", SPLITS)
        one_of(self.missing, "missing", MISSING_RULES)
        if self.max_depth is not None:
            whole_number(self.max_depth, "max_depth", least=0)
        whole_number(self.min_samples_split, "min_samples_split", least=2)
        whole_number(self.min_samples_leaf, "min_samples_leaf")
        check_alpha(self.ccp_alpha, "ccp_alpha")
        if self.confidence is not None:
            check_confidence(self.confidence)
            if self.regression:
                raise InputError("A regression tree takes no confidence. Prune it by ccp_alpha.")
            if self.ccp_alpha:
                raise InputError("Prune by confidence or by ccp_alpha, not by both.")
        if self.numeric is not None:
            if not is_list_like(self.numeric):
                raise InputError(f"numeric must be a list of column names, not {self.numeric!r}.")
            object.__setattr__(self, "numeric", tuple(sorted(map(str, self.numeric))))
        object.__setattr__(self, "forced", _frozen_choices(self.forced or ()) or None)

    @property
    def scoring(self) -> Criterion:
        return CRITERIA[self.criterion]

    @property
    def regression(self) -> bool:
        return self.scoring.regression

    @property
    def binary(self) -> bool:
        return self.splits == "binary"

    @property
    def fractional(self) -> bool:
        return self.missing == "fractional"


def check_confidence(confidence: Any) -> None:
    if not (isinstance(confidence, Real) and 0 < float(confidence) <= 0.5):
        raise InputError(f"confidence must be above 0 and at most 0.5, not {confidence!r}.")


def check_alpha(alpha: Any, name: str) -> None:
    if not (isinstance(alpha, Real) and 0 <= float(alpha) < inf):
        raise InputError(f"{name} must be a number, 0 or more, not {alpha!r}.")


def _frozen_choices(forced: Any) -> tuple[tuple[Path, Choice], ...]:
    try:
        return tuple((_path(path), _choice(choice)) for path, choice in dict(forced).items())
    except TypeError, ValueError:
        raise InputError(
            "forced must map paths to attributes, as in {(('Outlook', 'Sunny'),): 'Wind'}. "
            "An attribute may come with a threshold or a group of values: ('Humidity', 75)."
        ) from None


def _path(path: Any) -> Path:
    if not isinstance(path, tuple) or not all(isinstance(step, tuple) for step in path):
        raise TypeError
    return tuple((str(name), str(key)) for name, key in path)


def _choice(choice: Any) -> Choice:
    if choice is None or isinstance(choice, str):
        return choice
    name, division = choice
    if is_list_like(division):
        return str(name), tuple(map(str, division))
    if not isfinite(division):
        raise ValueError
    return str(name), float(division)
