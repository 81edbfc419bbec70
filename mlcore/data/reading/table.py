"""A table as it was read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from mlcore.data.reading.column import Column, text_frame
from mlcore.data.reading.numerals import read_numerals
from mlcore.data.reading.options import Note, ReadOptions


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    X: pd.DataFrame
    y: pd.Series
    target: str
    numeric: tuple[str, ...]  # the attributes that are split at thresholds
    could_be_numeric: tuple[str, ...]  # those that may be, the numeric ones included
    number_names: tuple[str, ...]  # the columns of `numbers`
    row_numbers: np.ndarray  # for each row of X, its row in `cells`, from 1
    unlabelled: pd.DataFrame
    unlabelled_row_numbers: np.ndarray
    sheets: tuple[str, ...]
    options: ReadOptions
    options_for_cells: ReadOptions  # reads write_csv(cells) as this table
    notes: list[Note]
    _typed: dict[str, Column] = field(kw_only=True)
    _cleaned: dict[str, Column] = field(kw_only=True)

    @property
    def names(self) -> tuple[str, ...]:
        """The columns of `cells`."""
        return tuple(self._typed)

    @property
    def cells(self) -> pd.DataFrame:
        """Everything under the header, as typed. It is made anew each time, and not kept."""
        return text_frame(self._typed)

    @property
    def frame(self) -> pd.DataFrame:
        """The rows of X in every column, as cleaned text. It is made anew each time."""
        return text_frame(self._cleaned)

    @cached_property
    def numbers(self) -> pd.DataFrame:
        """The attributes that read as numbers, codes included."""
        return self.numbers_of(self.X)

    def numbers_of(self, rows: pd.DataFrame) -> pd.DataFrame:
        """`numbers` for other rows shaped like X, such as `unlabelled`."""
        decimal = self.options.decimal or "."
        numbers = {name: _as_floats(rows[name], decimal) for name in self.number_names}
        return pd.DataFrame(numbers, index=rows.index, dtype=float, copy=False)

    def __repr__(self) -> str:
        return f"<Table of {len(self.X)} rows: {list(self.X)} -> {self.target!r}>"


def _as_floats(column: pd.Series, decimal: str) -> Iterable[float]:
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return column
    categories = pa.array(column.cat.categories.tolist(), pa.string())
    return read_numerals(categories, decimal).numbers[column.cat.codes]
