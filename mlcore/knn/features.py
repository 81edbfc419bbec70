"""The columns of a table, and its rows as arrays of floats.

A number stays itself. A category becomes its position among the column's categories: `UNSEEN` if
no training row has it, and NaN if it is missing, since NaN equals nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mlcore.errors import InputError
from mlcore.kinds import MISSING
from mlcore.limits import LARGEST
from mlcore.spelling import spelled

UNSEEN = -1
NO_AND_YES = [("0", "1"), ("false", "true"), ("no", "yes"), ("f", "t"), ("n", "y"), ("否", "是")]

type RawColumn = np.ndarray | pd.Series


@dataclass(frozen=True)
class Feature:
    name: str
    categories: tuple[str, ...] | None = None  # None for a column of numbers
    yes_no: bool = False  # then no is 0 and yes is 1, as numbers or as positions

    @property
    def numeric(self) -> bool:
        return self.categories is None

    def encode(self, cells: RawColumn) -> np.ndarray:
        if self.categories is None:
            return _numbers(self.name, cells)
        codes, texts = spelled(self.name, cells)
        return self.positions(texts)[codes]

    def positions(self, texts: tuple[str, ...]) -> np.ndarray:
        categories = self.categories or ()
        known = {text: float(n) for n, text in enumerate(categories)} | {MISSING: np.nan}
        pairs = [*NO_AND_YES[:2], categories] if self.yes_no else []
        truths = {text.casefold(): truth for pair in pairs for truth, text in enumerate(pair)}
        return np.array([known.get(t, truths.get(t.casefold(), UNSEEN)) for t in texts], float)

    def decode(self, value: float) -> float | str:
        if self.categories is None:
            return float(value)
        return self.categories[int(value)] if value >= 0 else MISSING


def read_features(X: Any) -> tuple[Feature, ...]:
    """The name and kind of each column."""
    return read_rows(X)[0]


def read_rows(X: Any) -> tuple[tuple[Feature, ...], np.ndarray]:
    """A training table's features, and its rows encoded."""
    columns = _columns(X, "Give the points as a table: a row for each, a column for each feature.")
    if not columns or not len(columns[0]):
        raise InputError("There are no points to learn from. Add at least one, with a feature.")
    names = column_names(X) or [f"Column {n + 1}" for n in range(len(columns))]
    features, encoded = zip(*map(_learn, names, columns, strict=True), strict=True)
    return features, np.array(encoded).T


def column_names(X: Any) -> list[str] | None:
    """A table's own names for its columns, if it has any."""
    named = isinstance(X, pd.DataFrame) and not isinstance(X.columns, pd.RangeIndex)
    return [str(name) for name in X.columns] if named else None


def query_columns(X: Any, features: tuple[Feature, ...], by_name: bool) -> list[RawColumn]:
    """The cells of some queries, for each feature. Columns go by name if both sides have names."""
    if isinstance(X, list) and X and all(isinstance(row, Mapping | pd.Series) for row in X):
        X = pd.DataFrame([dict(row) for row in X], dtype=object)
        X.columns = X.columns.map(str) if isinstance(X.columns[0], str) else range(X.shape[1])
    columns = _columns(X, "Give each query as one row of values, and several as a list of rows.")
    names, wanted = column_names(X), [feature.name for feature in features]
    if by_name and names and names != wanted:
        for name in wanted:
            if names.count(name) != 1:
                raise InputError(f"The query needs one column called {name}, as in training.")
        return [columns[names.index(name)] for name in wanted]
    if not columns and not len(X):
        return [np.empty(0)] * len(features)
    if len(columns) != len(features):
        raise InputError(
            f"A query needs one value for each feature: {len(features)}, not {len(columns)}."
        )
    return columns


def as_numbers(values: Any, name: str = "A coordinate") -> np.ndarray:
    """The values as floats, all there and small enough to square."""
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be a number.") from error
    if np.isnan(numbers).any():
        raise InputError(f"{name} is missing or is not a number. Fill it in or remove it.")
    if (np.abs(numbers) > LARGEST).any():
        raise InputError(f"{name} is too large. Use numbers within ±{LARGEST:g}.")
    return numbers


def _columns(X: Any, complaint: str) -> list[RawColumn]:
    if isinstance(X, pd.DataFrame):
        if all(dtype == np.float64 for dtype in X.dtypes):  # the usual case, and far quicker
            return list(np.ascontiguousarray(X.to_numpy().T))
        return [cells for _, cells in X.items()]
    # As objects, numbers do not turn into text beside a column of text.
    table = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    if table.shape == (0,):
        return []
    if table.ndim == 1 and np.ndim(table[0]):
        raise InputError("Every point needs as many values as the others.")
    if table.ndim != 2:
        raise InputError(complaint)
    return list(np.asarray(table).T)


def _learn(name: str, cells: RawColumn) -> tuple[Feature, np.ndarray]:
    """Text that is all numerals is numbers, unless its type is `category`."""
    if cells.dtype.kind not in "iuf":
        codes, texts = spelled(name, cells)
        if cells.dtype.name == "category" or not _are_numerals(texts):
            feature = _categorical(name, [text for text in texts if text != MISSING])
            return feature, feature.positions(texts)[codes]
    numbers = _numbers(name, cells)
    return Feature(name, yes_no=bool(((numbers == 0) | (numbers == 1)).all())), numbers


def _categorical(name: str, texts: list[str]) -> Feature:
    spellings = {text.casefold(): text for text in texts}
    for pair in NO_AND_YES:
        if len(spellings) == len(texts) and spellings.keys() <= set(pair):
            return Feature(name, tuple(spellings.get(text, text) for text in pair), yes_no=True)
    return Feature(name, tuple(texts))


def _are_numerals(texts: tuple[str, ...]) -> bool:
    try:
        for text in texts:
            _number("", text)
    except InputError:
        return False
    return True


def _numbers(name: str, cells: RawColumn) -> np.ndarray:
    if isinstance(cells, pd.Series) and cells.dtype.kind in "iufb":
        cells = cells.to_numpy(float, na_value=np.nan)
    try:
        numbers = np.asarray(cells, dtype=float)
    except TypeError, ValueError, OverflowError:
        codes, texts = spelled(name, cells)
        numbers = np.array([_number(name, text) for text in texts])[codes]
    if not (usable := np.abs(numbers) <= LARGEST).all():
        row = usable.argmin()
        as_numbers(numbers[row], f"{name} in row {row + 1:,}" if len(numbers) > 1 else name)
    return numbers


def _number(name: str, text: str) -> float:
    try:
        return np.nan if text == MISSING else float(text)
    except ValueError:
        raise InputError(f"{name} must be a number, not “{text}”.") from None
