"""A training table turned into integer codes, once, for every tree that is grown on it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from mlcore.errors import InputError
from mlcore.id3.columns import Column, encode_column, factorize, takes_thresholds

MOST_ROWS = 2_000_000  # the threshold search packs three row numbers into 63 bits


@dataclass(frozen=True, eq=False)
class Dataset:
    columns: tuple[Column, ...]
    codes: np.ndarray  # [column, row]
    n_codes: np.ndarray  # for each column
    n_branches: np.ndarray  # for each column
    numeric: np.ndarray  # for each column
    readings: np.ndarray  # what each code stands for, column after column
    first_reading: np.ndarray  # where each column starts in `readings`
    classes: np.ndarray
    y: np.ndarray  # positions in `classes`

    @property
    def n_rows(self) -> int:
        return len(self.y)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def codes_at(self, columns: np.ndarray | int, rows: np.ndarray) -> np.ndarray:
        return self.codes.take(columns * self.n_rows + rows)

    def decode(self, columns: np.ndarray | int, codes: np.ndarray) -> np.ndarray:
        return self.readings[self.first_reading[columns] + codes]

    def read(self, columns: np.ndarray | int, rows: np.ndarray) -> np.ndarray:
        """Training cells in the form that `Column.read` gives to new ones."""
        return self.decode(columns, self.codes_at(columns, rows))

    def class_codes(self, y: Any, n_rows: int) -> np.ndarray:
        """Other rows' labels as positions in `classes`; -1 for a class that the table lacks."""
        codes, labels = encode_labels(y, n_rows)
        known = {label: code for code, label in enumerate(self.classes.tolist())}
        return np.array([known.get(label, -1) for label in labels.tolist()], int)[codes]


def encode(table: Any, y: Any, numeric: Collection[str] | None = None) -> Dataset:
    """Settle each column's kind, its values and the order of the classes."""
    frame = as_frame(table)
    if not len(frame):
        raise InputError("The table has no rows. Add at least one row with a class.")
    if len(frame) > MOST_ROWS:
        raise InputError(f"The table has more than {MOST_ROWS:,} rows. Use a sample of it.")
    if not frame.shape[1]:
        raise InputError("The table has no attributes. Add a column beside the class.")
    labels, classes = encode_labels(y, len(frame))
    cells = named_columns(frame)
    thresholded = _thresholded(cells, numeric)
    columns, codes, readings = zip(
        *(encode_column(name, cells[name], name in thresholded) for name in cells), strict=True
    )
    n_codes = np.array([len(values) for values in readings])
    return Dataset(
        columns=columns,
        codes=np.array(codes),
        n_codes=n_codes,
        n_branches=np.array([len(column.keys) for column in columns]),
        numeric=np.array([column.numeric for column in columns]),
        readings=np.concatenate(readings),
        first_reading=np.cumsum(n_codes) - n_codes,
        classes=classes,
        y=labels,
    )


def encode_labels(y: Any, n_rows: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """A code for each row's class, and the classes in order of first appearance."""
    codes, distinct = factorize("The class column", as_column("The class column", y))
    if n_rows is not None and len(codes) != n_rows:
        raise InputError(
            f"There are {n_rows:,} rows but {len(codes):,} class labels. Give one for each row."
        )
    classes = np.asarray(distinct)
    if pd.isna(classes).any():
        row = np.argmax(pd.isna(classes)[codes]) + 1
        raise InputError(f"Row {row:,} has no class. Give it one, or leave the row out.")
    return codes, classes


def as_column(name: str, cells: Any) -> pd.Series:
    if not is_list_like(cells, allow_sets=False) or getattr(cells, "ndim", 1) != 1:
        raise InputError(f"{name} must be one list, with an entry for each row.")
    return cells if isinstance(cells, pd.Series) else pd.Series(cells)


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


def _thresholded(cells: dict[str, pd.Series], numeric: Collection[str] | None) -> set[str]:
    if numeric is None:
        return {name for name in cells if takes_thresholds(cells[name])}
    names = set(map(str, numeric))
    if unknown := names - cells.keys():
        raise InputError(f"numeric names {min(unknown)}, but the table has no such column.")
    return names
