"""What every model shares, so that it behaves as scikit-learn's users expect.

A model's settings are its constructor's parameters. It checks them there, and keeps each under
its own name.
"""

from abc import ABC, abstractmethod
from inspect import signature
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from mlcore.errors import InputError
from mlcore.limits import LARGEST


class Estimator(ABC):
    kind: ClassVar[str]

    @abstractmethod
    def predict(self, X: Any, /) -> np.ndarray: ...

    @abstractmethod
    def __sklearn_is_fitted__(self) -> bool: ...

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        """Change settings. If one is refused, none changes."""
        settings = self.get_params()
        if unknown := params.keys() - settings.keys():
            raise InputError(
                f"{type(self).__name__} has no setting called {min(unknown)}. "
                f"It has {', '.join(settings)}."
            )
        checked = type(self)(**settings | params)
        for name in params:
            setattr(self, name, getattr(checked, name))
        return self

    def __repr__(self) -> str:
        """The call that makes this model, without the settings that have their default."""
        parameters = signature(type(self)).parameters
        changed = (
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if not np.array_equal(np.array(value, object), parameters[name].default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this, so it is installed

        return utils.Tags(
            estimator_type=self.kind,
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if self.kind == "classifier" else None,
            regressor_tags=utils.RegressorTags() if self.kind == "regressor" else None,
            input_tags=utils.InputTags(categorical=True, string=True),
        )


class Classifier(Estimator):
    kind = "classifier"

    def score(self, X: Any, y: Any) -> float:
        """The accuracy: the share of rows that are classified right."""
        predicted = self.predict(X).astype(object)
        classes, codes = as_classes(y, len(predicted))  # so a long label is not copied for each row
        return float(np.mean(predicted == classes.astype(object)[codes]))


class Regressor(Estimator):
    kind = "regressor"

    def score(self, X: Any, y: Any) -> float:
        """R²: 1 if every prediction is exact, and 0 if they are no better than the mean."""
        predicted = self.predict(X)
        actual = as_values(y, len(predicted))
        left, total = np.square(actual - predicted).sum(), np.square(actual - actual.mean()).sum()
        return float(1 - left / total if total else left == 0)


def as_target(y: Any, n_rows: int | None = None) -> pd.Series:
    """`y` as one column. It may be a list, an array, a Series, or a table with one column."""
    try:
        if getattr(y, "ndim", 1) == 2:
            (y,) = (column for _, column in pd.DataFrame(y).items())
        if not pd.api.types.is_list_like(y):
            raise TypeError
        # Objects stay objects: as pandas' text, a long label would be copied for every row.
        kept = object if getattr(y, "dtype", None) == np.dtype(object) else None
        target = pd.Series(y, dtype=kept).reset_index(drop=True)
    except (TypeError, ValueError) as error:
        raise InputError("Give y as one list, with a label for each row.") from error
    if n_rows is not None and len(target) != n_rows:
        raise InputError(f"Give one label for each row: {n_rows:,}, not {len(target):,}.")
    return target


def as_classes(y: Any, n_rows: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each row's position among them."""
    try:
        codes, found = pd.factorize(as_target(y, n_rows))
    except TypeError as error:
        raise InputError("Give y as one list, with a label for each row.") from error
    if (codes < 0).any():
        raise InputError(f"Row {codes.argmin() + 1:,} has no class. Give it one or remove it.")
    classes = np.asarray(found)
    try:
        order = np.argsort(classes)
    except TypeError:  # labels such as 1 and "A" have no order of their own
        order = np.argsort([str(label) for label in classes])
    return classes[order], np.argsort(order)[codes]


def as_values(y: Any, n_rows: int | None = None) -> np.ndarray:
    """A numeric target, as floats."""
    target = as_target(y, n_rows)
    values = pd.to_numeric(target, errors="coerce").to_numpy(float, copy=True, na_value=np.nan)
    for row in np.flatnonzero(~(np.abs(values) <= LARGEST))[:1]:
        if target.isna()[row]:
            raise InputError(f"Row {row + 1:,} has no target. Give it a number or remove it.")
        if np.isnan(values[row]):
            raise InputError(
                f"Regression predicts a number, but the target of row {row + 1:,} is "
                f'"{target[row]}". Correct it, or treat the target as classes.'
            )
        raise InputError(f"The target of row {row + 1:,} is too large: keep within ±{LARGEST:g}.")
    return values
