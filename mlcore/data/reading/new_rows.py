"""Rows to test on or to classify, read so that they line up with a training table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NoReturn

import numpy as np
import pandas as pd

from mlcore.data.reading.attributes import settle_decimal
from mlcore.data.reading.column import Column, text_frame
from mlcore.data.reading.layout import lay_out
from mlcore.data.reading.options import Log, Note, ReadOptions, listed, quoted
from mlcore.data.reading.source import Source, read_grid
from mlcore.data.reading.table import Table
from mlcore.data.reading.values import read_values, spelt_like
from mlcore.errors import InputError
from mlcore.limits import Limits

_USUAL_LIMITS = Limits()


@dataclass(frozen=True, eq=False)
class NewRows:
    cells: pd.DataFrame
    X: pd.DataFrame
    y: pd.Series | None
    notes: list[Note]


def read_new_rows(source: Source, table: Table, limits: Limits = _USUAL_LIMITS) -> NewRows:
    """Read a file that has the table's attributes, and perhaps its class column."""
    log = Log(ReadOptions(merge_spellings=table.options.merge_spellings))
    grid, _ = read_grid(source, log, limits)
    typed = lay_out(grid, log, limits, _hints(table)).columns
    found = _by_name(list(typed), table) if log.options.header else {}
    if not found and not (log.options.header and table.options.header):
        found = _by_place(typed, table)
    if absent := [name for name in table.X if name not in found]:
        raise InputError(
            f"The file has no column {listed([quoted(name) for name in absent])}. "
            "Give it a header with the same names as the training table."
        )
    columns = {name: typed[theirs].tidied() for name, theirs in found.items()}
    settle_decimal(columns, table.options.decimal or ".", log)
    rows = np.arange(len(next(iter(typed.values()))))
    X = shaped_like(table.X, columns, rows, log, _refuse)
    y = None
    if table.target in columns:
        y = shaped_like(table.y.to_frame(), columns, rows, log, _refuse)[table.target]
    return NewRows(text_frame(typed), X, y, log.notes)


def _hints(table: Table) -> dict[str, int]:
    """A row or two cannot show whether the first is a header, but the training table can."""
    columns = [*(table.X[name] for name in table.X if name not in table.numeric), table.y]
    values = {value.casefold(): -1 for c in columns for value in c.cat.categories[:1000]}
    names = {name.casefold(): 1 for name in table.names}
    return values | names | dict.fromkeys(values.keys() & names, 0)


def _refuse(problem: str) -> NoReturn:
    raise InputError(f"{problem} Mend it, or put ? if it is unknown.")


def _by_name(theirs: list[str], table: Table) -> dict[str, str]:
    """For each column of the table that the file has, its name there."""
    folded = {name.casefold(): name for name in theirs if name not in table.names}
    return {
        name: name if name in theirs else folded[name.casefold()]
        for name in [*table.X, table.target]
        if name in theirs or name.casefold() in folded
    }


def _by_place(theirs: Mapping[str, Column], table: Table) -> dict[str, str]:
    """Without names: all the table's columns or those in use, with or without the class."""
    last = list(theirs.values())[-1].tidied().values[0].as_py()
    with_class = [list(table.names), [*table.X, table.target]]
    without = [list(table.X), [name for name in table.names if name != table.target]]
    for ours in with_class + without if last in table.y.cat.categories else without + with_class:
        if len(ours) == len(theirs):
            return dict(zip(ours, theirs, strict=True))
    return {}


def shaped_like(
    model: pd.DataFrame,
    columns: Mapping[str, Column],
    rows: np.ndarray,
    log: Log,
    report: Callable[[str], None],
) -> pd.DataFrame:
    """Some rows of the columns, with the model's kinds and spellings."""
    if not len(rows):
        return model.iloc[:0]
    decimal, shaped = log.options.decimal or ".", {}
    for name, trained in model.items():
        column = columns[name].take(rows)
        if isinstance(trained.dtype, pd.CategoricalDtype):
            shaped[name] = spelt_like(
                column, trained.cat.categories, decimal, log.options.merge_spellings
            )
            continue
        values = read_values(column, decimal, expect_numbers=True)
        if values.strays().any():
            row, text = values.column.first(values.strays())
            report(f"{quoted(text)} in row {rows[row] + 1:,} of {name} is not a number.")
        shaped[name] = values.numbers()
    return pd.DataFrame(shaped, copy=False)
