"""Reading a training table, step by step."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mlcore.data.reading import attributes, roles
from mlcore.data.reading.column import Column
from mlcore.data.reading.grid import check_size
from mlcore.data.reading.layout import Body, lay_out
from mlcore.data.reading.new_rows import shaped_like
from mlcore.data.reading.options import Log, ReadOptions, counted, listed
from mlcore.data.reading.source import Source, read_grid
from mlcore.data.reading.table import Table
from mlcore.data.reading.values import read_values
from mlcore.errors import InputError
from mlcore.limits import Limits

_GUESS_ALL, _USUAL_LIMITS = ReadOptions(), Limits()


def read_table(
    source: Source, options: ReadOptions = _GUESS_ALL, limits: Limits = _USUAL_LIMITS
) -> Table:
    """Read a path, an open file or bytes. Whatever `options` leaves open is guessed and noted."""
    log = Log(options)
    grid, sheets = read_grid(source, log, limits)
    body = lay_out(grid, log, limits, hints={})
    del grid  # the largest thing in memory, and the body has all that is needed of it
    if len(body.columns) < 2:
        raise InputError(
            "The table has only one column. It needs at least an attribute and a class, "
            "separated by commas, semicolons, tabs, pipes or spaces."
        )
    return _interpret(body, sheets, log, limits)


def _interpret(body: Body, sheets: tuple[str, ...], log: Log, limits: Limits) -> Table:
    chosen_kinds = log.options.numeric
    tidy = {name: column.tidied() for name, column in body.columns.items()}
    decimal = attributes.settle_decimal(tidy, "," if log.options.separator == ";" else ".", log)
    spare = roles.find_spare(tidy, body.unnamed)
    counts = roles.find_counts(tidy, log)
    target = roles.choose_target(list(tidy), [*spare, *(counts or ())[:1]], log)
    tidy[target] = tidy[target].distinct()
    rows, unlabelled = _split_by_class(tidy[target], target, decimal, log)
    if not log.options.repeat_counts:
        counts = None
    if counts:
        del tidy[counts[0]]
    in_use = _attributes_in_use(tidy, rows, spare, body.unnamed, log)
    if counts:
        rows = _repeated(rows, *counts, len(tidy), log, limits)

    values = {name: read_values(column.take(rows), decimal) for name, column in tidy.items()}
    numeric = attributes.choose_numeric({name: values[name] for name in in_use}, rows, log)
    attributes.note_numbers({name: values[name] for name in [*in_use, target]}, log)
    attributes.note_unfit_class(target, values[target], log)
    categorical = {name: values[name] for name in [*in_use, target] if name not in numeric}
    cleaned = {name: read.column for name, read in values.items()}
    cleaned |= attributes.as_categories(categorical, decimal, log)
    X = pd.DataFrame(
        {n: values[n].numbers() if n in numeric else cleaned[n].categorical() for n in in_use},
        copy=False,
    )
    return Table(
        X=X,
        y=pd.Series(cleaned[target].categorical(), name=target),
        target=target,
        numeric=tuple(numeric),
        could_be_numeric=tuple(name for name in in_use if values[name].all_numbers),
        number_names=tuple(n for n in in_use if n in numeric or values[n].reads_as_numbers),
        row_numbers=rows + 1,
        unlabelled=shaped_like(X, tidy, unlabelled, log, log.note),
        unlabelled_row_numbers=unlabelled + 1,
        sheets=sheets,
        options=log.options,
        options_for_cells=_for_cells(log.options, chosen_kinds),
        notes=log.notes,
        _typed=body.columns,
        _cleaned=cleaned,
    )


def _split_by_class(
    classes: Column, target: str, decimal: str, log: Log
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that have a class, and those that have none."""
    classes = read_values(classes, decimal).column
    known = classes.by_row(classes.known())
    if not known.any():
        raise InputError(f"No row has a class in {target}. Fill it in, or choose another column.")
    if not known.all():
        log.note(f"Set aside {counted(int((~known).sum()), 'row')} without a class, to classify.")
    return np.flatnonzero(known), np.flatnonzero(~known)


def _attributes_in_use(
    columns: dict[str, Column],
    rows: np.ndarray,
    spare: list[str],
    unnamed: frozenset[str],
    log: Log,
) -> list[str]:
    asked = log.options.columns
    others = [name for name in columns if name != log.options.target]
    if asked is None:
        if empty := [name for name in others if name in spare]:
            log.note(f"Left out for being empty, or nearly so: {listed(empty)}.", "columns")
        candidates = {name: columns[name].take(rows) for name in others if name not in spare}
        in_use = roles.choose_attributes(candidates, next(iter(columns)), unnamed, log)
    else:
        in_use = [name for name in others if name in asked]
        if unused := [name for name in others if name not in asked]:
            log.note(f"Not in use: {listed(unused)}.", "columns")
    if not in_use:
        raise InputError("No column is left besides the class. Use at least one attribute.")
    log.settle(columns=in_use)
    return in_use


def _repeated(
    rows: np.ndarray, name: str, counts: np.ndarray, width: int, log: Log, limits: Limits
) -> np.ndarray:
    times = np.minimum(counts[rows], limits.rows + 1).astype(np.int64)
    total = int(times.sum())
    try:
        check_size(total, width, limits)
    except InputError as error:
        raise InputError(f"{name} says how often each row occurs. {error}") from error
    if not total:
        raise InputError(f"Every {name} is 0, which leaves no rows. Give some rows a count.")
    log.note(f"{name} repeats each row, which makes {counted(total, 'row')}.", "repeat_counts")
    return np.repeat(rows, times)


def _for_cells(options: ReadOptions, numeric: tuple[str, ...] | None) -> ReadOptions:
    """The form that write_csv gives, with the guesses kept, except those about kinds."""
    written = replace(options, encoding="utf-8", separator=",", sheet=None)
    return replace(written, header=True, skip_rows=0, numeric=numeric)
