"""Rows to test on or to classify, read so that they line up with a training table."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcore.data.notes import Note, ReadError, quoted
from mlcore.data.options import Log, ReadOptions
from mlcore.data.reading.cells import read_cells
from mlcore.data.reading.forms import Readable
from mlcore.data.reading.guessing import kinds
from mlcore.data.reading.rows import distinct_names
from mlcore.data.table import Table
from mlcore.data.texts import Texts, text_frame
from mlcore.data.values import Columns, Values
from mlcore.limits import USUAL_LIMITS, Limits
from mlcore.words import listed


@dataclass(frozen=True, eq=False)
class NewRows:
    cells: pd.DataFrame
    X: pd.DataFrame
    y: pd.Series | None  # None unless some row has a class
    notes: list[Note]
    y_numbers: pd.Series | None = None
    row_names: pd.Series | None = None
    counts: pd.Series | None = None  # how often each row occurs, if the file says


def read_new_rows(source: Readable, table: Table, limits: Limits = USUAL_LIMITS) -> NewRows:
    """Read a file that has the table's attributes, and perhaps its class column."""
    log, schema = Log(ReadOptions()), table.schema
    typed, found = _matched(source, table, log, limits)
    if absent := [name for name in table.X if name not in found]:
        advice = "Give it a header with the same names as the training table"
        if found:
            advice = "Add that to the file, or take it out of the training table's columns in use"
        raise ReadError(f"The file has no column {listed(map(quoted, absent))}. {advice}.")
    written = [kinds.written_numbers(typed[theirs]) for theirs in found.values()]
    decimal = kinds.guess_decimal(written, log, usual=schema.decimal)
    values = {
        name: Values(typed[theirs], decimal, schema[name].prefix, schema[name].suffix)
        for name, theirs in found.items()
    }
    _check(values, table)
    rows = np.arange(len(next(iter(typed.values()))))
    y = y_numbers = row_names = counts = None
    if (target := values.get(table.target)) and target.texts.known().any():
        y = table.shaped_like(table.y.to_frame(), values, rows)[table.target]
        if table.y_numbers is not None:
            y_numbers = pd.Series(target.floats(), name=table.target)
    for name in values.keys() & schema.having("names"):
        row_names = pd.Series(values[name].texts.texts(), name=name)
    for name in values.keys() & schema.having("count"):
        counts = pd.Series(values[name].counts(limits), name=name)
    notes = [note for note in log.notes if note.topic != "shape"]
    X = table.shaped_like(table.X, values, rows)
    return NewRows(text_frame(typed), X, y, notes, y_numbers, row_names, counts)


def renamed_cells(
    source: Readable, table: Table, names: Mapping[str, str], limits: Limits = USUAL_LIMITS
) -> pd.DataFrame | None:
    """The file's cells, under the `names` that the table's columns are about to get.

    None if its own header will still do. A file without one gets one, since places may shift.
    """
    log = Log(ReadOptions())
    typed, found = _matched(source, table, log, limits)
    if not found or (log.options.header and all(names[ours] == ours for ours in found)):
        return None
    new = {theirs: names[ours] for ours, theirs in found.items()}
    new |= {name: name for name in typed if name not in new}  # last, so these give way in a clash
    distinct = dict(zip(new, distinct_names(list(new.values()), log), strict=True))
    return text_frame(typed).rename(columns=distinct)


def _matched(
    source: Readable, table: Table, log: Log, limits: Limits
) -> tuple[dict[str, Texts], dict[str, str]]:
    """The file's columns, and for each of the table's that it has, its name there."""
    typed = read_cells(source, log, limits, _hints(table), optional=table.target).columns
    found = _by_name(list(typed), table) if log.options.header else {}
    if not found and not (log.options.header and table.options.header is not False):
        found = _by_place(typed, table)
    return typed, found


def _check(values: Columns, table: Table) -> None:
    for name in values.keys() & {*table.X, table.target}:
        table.check_length(table.schema[name], values[name].texts, len(values[name].texts))
    for name in table.numeric:
        texts, strays = values[name].texts, values[name].is_stray
        if strays.any():
            row = int(texts.by_row(strays).argmax())
            raise ReadError(
                f"{quoted(texts.cell(row))} in row {row + 1:,} of {name} is not a number. "
                "Mend it, or put ? if it is unknown."
            )


def _hints(table: Table) -> dict[str, int]:
    """A row or two cannot show whether the first is a header, but the training table can."""
    columns = [*(table.X[name] for name in table.X if name not in table.numeric), table.y]
    values = {value.casefold(): -1 for c in columns for value in c.cat.categories[:1000]}
    names = {name.casefold(): 1 for name in table.names}
    return values | names | dict.fromkeys(values.keys() & names, 0)


def _by_name(theirs: list[str], table: Table) -> dict[str, str]:
    """For each column of the table that the file has, its name there."""
    folded = {name.casefold(): name for name in theirs if name not in table.names}
    return {
        name: name if name in theirs else folded[name.casefold()]
        for name in table.names
        if name in theirs or name.casefold() in folded
    }


def _by_place(theirs: Mapping[str, Texts], table: Table) -> dict[str, str]:
    """Without names: all the table's columns or those in use, with or without the class."""
    last = list(theirs.values())[-1].tidied.cell(0).removesuffix(".")
    with_class = [list(table.names), [*table.X, table.target]]
    without = [list(table.X), [name for name in table.names if name != table.target]]
    for ours in with_class + without if last in table.y.cat.categories else without + with_class:
        if len(ours) == len(theirs):
            return dict(zip(ours, theirs, strict=True))
    return {}
