"""A training table turned into integer codes, once, for every tree that is grown on it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from mlcore.errors import InputError
from mlcore.id3.engine.attribute import Attribute, encode_attribute, takes_thresholds
from mlcore.id3.engine.targets import ClassTarget, NumericTarget, Target
from mlcore.id3.settings import Settings
from mlcore.kinds import MISSING

MOST_ROWS = 2_000_000  # the tally packs a node, a code and a row into 63 bits


@dataclass(frozen=True, eq=False)
class Dataset:
    """An attribute's position in the table is its `column`."""

    attributes: tuple[Attribute, ...]
    codes: np.ndarray  # [row, column]
    readings: np.ndarray  # what each code stands for, column after column
    n_codes: np.ndarray  # for each column
    target: Target

    @property
    def n_rows(self) -> int:
        return len(self.codes)

    @cached_property
    def columns(self) -> dict[str, int]:
        return {attribute.name: column for column, attribute in enumerate(self.attributes)}

    @cached_property
    def numeric(self) -> np.ndarray:
        return np.array([attribute.numeric for attribute in self.attributes])

    @cached_property
    def n_keys(self) -> np.ndarray:
        return np.array([len(attribute.keys) for attribute in self.attributes])

    @cached_property
    def missing_code(self) -> np.ndarray:
        """For each column, the code that reads as NaN; -1 if there is none."""
        return np.where(np.isnan(self.readings[self.n_codes.cumsum() - 1]), self.n_codes - 1, -1)

    @cached_property
    def by_kind(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The numeric columns without gaps, those with gaps, and the categories.

        Those with as many values stand together.
        """
        order = self.n_codes.argsort(kind="stable")
        numeric, gaps = self.numeric[order], self.missing_code[order] >= 0
        return order[numeric & ~gaps], order[numeric & gaps], order[~numeric]

    def has_missing(self, columns: np.ndarray) -> bool:
        return not self._with_missing.isdisjoint(columns.tolist())

    @cached_property
    def _with_missing(self) -> set[int]:
        return set((self.missing_code >= 0).nonzero()[0].tolist())

    @cached_property
    def _first_reading(self) -> np.ndarray:
        return self.n_codes.cumsum() - self.n_codes

    def decode(self, columns: np.ndarray | int, codes: np.ndarray) -> np.ndarray:
        return self.readings.take(self._first_reading[columns] + codes, mode="clip")

    def read(self, columns: np.ndarray | int, rows: np.ndarray) -> np.ndarray:
        """The readings of training cells."""
        return self.decode(columns, self.codes.take(rows * len(self.attributes) + columns))

    def as_frame(self) -> pd.DataFrame:
        columns = {}
        for column, attribute in enumerate(self.attributes):
            codes, values = (
                self.codes[:, column],
                [*attribute.keys, MISSING][: self.n_codes[column]],
            )
            columns[attribute.name] = (
                self.decode(column, codes)
                if attribute.numeric
                else pd.Categorical.from_codes(codes, values)
            )
        return pd.DataFrame(columns)

    def varies(self, rows: np.ndarray) -> bool:
        """Whether any attribute would send these rows down different branches."""
        codes = self.codes[rows]
        differs = codes != codes.min(0)
        if self.attributes[0].fractional:
            differs &= codes != self.missing_code
        return bool(differs.any())


class Training:
    """The rows of a dataset that one tree is grown on, and its settings."""

    def __init__(self, data: Dataset, rows: np.ndarray, settings: Settings) -> None:
        self.data, self.rows, self.settings = data, rows, settings
        self._values: dict[int, np.ndarray] = {}

    def values(self, column: int) -> np.ndarray:
        """The distinct readings of these rows, in order."""
        if column not in self._values:
            codes = np.bincount(self.data.codes[self.rows, column]).nonzero()[0]
            self._values[column] = self.data.decode(column, codes)
        return self._values[column]


def encode(table: Any, y: Any, settings: Settings) -> Dataset:
    """Settle each column's kind and values, and the classes."""
    frame = as_frame(table)
    if not len(frame):
        raise InputError("The table has no rows. Add at least one row with a class.")
    if len(frame) > MOST_ROWS:
        raise InputError(f"The table has more than {MOST_ROWS:,} rows. Use a sample of it.")
    if not frame.shape[1]:
        raise InputError("The table has no attributes. Add a column beside the class.")
    target = (
        NumericTarget.of(y, len(frame)) if settings.regression else ClassTarget.of(y, len(frame))
    )
    cells = named_columns(frame)
    numeric = _numeric_names(cells, settings)
    attributes, codes, readings = zip(
        *(encode_attribute(n, cells[n], n in numeric, settings.fractional) for n in cells),
        strict=True,
    )
    if units := frame.attrs.get("units"):
        attributes = tuple(replace(a, unit=units.get(a.name, a.unit)) for a in attributes)
    n_codes = np.array([len(of_codes) for of_codes in readings])
    return Dataset(attributes, np.stack(codes, 1), np.concatenate(readings), n_codes, target)


def positions(rows: Any, n_rows: int) -> np.ndarray:
    """Row positions in order, from positions or a mask."""
    if rows is None:
        return np.arange(n_rows)
    chosen = np.asarray(rows)
    if chosen.dtype == bool and chosen.shape == (n_rows,):
        chosen = np.flatnonzero(chosen)
    if not chosen.size:
        raise InputError("No rows are left to train on. Keep at least one training row.")
    if (
        chosen.ndim != 1
        or chosen.dtype.kind not in "iu"
        or not 0 <= chosen.min() <= chosen.max() < n_rows
    ):
        raise InputError(f"rows must be a list of positions from 0 to {n_rows - 1:,}.")
    return np.sort(chosen).astype(np.intp)


def as_column(cells: Any) -> pd.Series:
    if not is_list_like(cells, allow_sets=False) or getattr(cells, "ndim", 1) != 1:
        raise InputError("The column must be one list, with an entry for each row.")
    return pd.Series(cells)


def as_frame(table: Any) -> pd.DataFrame:
    """A frame as it is; a 2-D array as a frame with columns x0, x1 and so on."""
    if isinstance(table, pd.DataFrame):
        return table
    array = table if isinstance(table, np.ndarray) else np.array(table, dtype=object)
    if array.ndim != 2:
        raise InputError("The table must be a data frame, or a list of rows of equal length.")
    return pd.DataFrame(array).infer_objects().add_prefix("x")


def named_columns(frame: pd.DataFrame) -> dict[str, pd.Series]:
    cells = {str(name): column for name, column in frame.items()}
    if len(cells) < frame.shape[1]:
        [(name, _)] = Counter(map(str, frame.columns)).most_common(1)
        raise InputError(f"Two columns are called {name}. Rename one of them.")
    return cells


def _numeric_names(cells: dict[str, pd.Series], settings: Settings) -> set[str]:
    if settings.numeric is None:
        return {name for name in cells if takes_thresholds(cells[name], settings.codes)}
    if unknown := set(settings.numeric) - cells.keys():
        raise InputError(f"numeric names {min(unknown)}, but the table has no such column.")
    return set(settings.numeric)
