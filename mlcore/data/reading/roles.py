"""Which column is the class, which repeats its row, and which only label the rows."""

import re
from collections.abc import Collection, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data.reading.column import Column, matching
from mlcore.data.reading.numerals import read_numerals
from mlcore.data.reading.options import Log, listed, quoted
from mlcore.errors import InputError
from mlcore.kinds import MISSING

OUTCOME_NAMES = {"class", "label", "target", "outcome", "survived"}
_COUNT_NAMES = {"count", "freq"}
_ID_NAME = re.compile(
    r"(?i:id|rid|no\.?|nr\.?|#|day|name|index|row|rownames|example|unnamed: 0|编号|序号|.*[ _.]id)"
    r"|.*[a-z]I[dD]"
)
Columns = Mapping[str, Column]


def find_counts(columns: Columns, log: Log) -> tuple[str, np.ndarray] | None:
    """A last column that says how often each row occurs, with its numbers. A blank is once."""
    name, column = list(columns.items())[-1]
    if name.casefold() not in _COUNT_NAMES or name == log.options.target or len(columns) < 3:
        return None
    numbers = read_numerals(column.values, log.options.decimal or ".").numbers
    numbers[~column.known()] = 1
    if ((numbers >= 0) & (numbers == np.round(numbers))).all():
        return name, column.by_row(numbers)
    log.note(f"{name} does not repeat the rows, because not all its cells are whole numbers.")
    return None


def find_spare(columns: Columns, unnamed: Collection[str]) -> list[str]:
    """Columns with no values, and remarks typed beside the table under no name."""
    return [
        name
        for name, column in columns.items()
        if _is_empty(column)
        or (name in unnamed and 2 * column.by_row(column.known()).sum() < len(column))
    ]


def _is_empty(column: Column) -> bool:
    return column.values[0].as_py() == MISSING and not column.known().any()


def choose_target(names: list[str], unused: Collection[str], log: Log) -> str:
    target = log.options.target
    if target is None:
        usable = [name for name in names if name not in unused] or names
        outcomes = [name for name in usable if name.casefold() in OUTCOME_NAMES]
        target = (outcomes or usable)[-1]
        if target != usable[-1]:
            log.note(f"{target} is taken as the class, because of its name.", "target")
    elif target not in names:
        raise InputError(
            f"The table has no column {quoted(target)}. Choose the class from {listed(names)}."
        )
    log.settle(target=target)
    return target


def choose_attributes(
    candidates: Columns, first: str, unnamed: Collection[str], log: Log
) -> list[str]:
    """The candidates that are not row labels. `first` is the table's first column."""
    labels = [
        name for name, column in candidates.items() if _is_label(name, column, name in unnamed)
    ]
    others = [name for name in candidates if name not in labels and name != first]
    may_count = first in candidates and first not in labels and len(others) >= 2
    if may_count and _counts_the_rows(candidates[first]):
        labels.insert(0, first)
    if len(labels) == len(candidates):
        return list(candidates)
    for name in labels:
        log.note(f"{name} looks like a row label, so it is left out.", "columns")
    return [name for name in candidates if name not in labels]


def _is_label(name: str, column: Column, unnamed: bool) -> bool:
    if len(column.values) < len(column) or len(column) < 2:
        return False
    labelled = unnamed or _ID_NAME.fullmatch(name) or _is_prefix_and_counter(column.values)
    return bool(labelled) and len(column.distinct().values) == len(column)


def _is_prefix_and_counter(values: pa.Array) -> bool:
    first = re.fullmatch(r"([^\W\d]\D{0,40}|#)[0-9]+", values[0].as_py())
    if not first or pc.starts_with(values, first[1]).false_count:
        return False
    return bool(matching(pc.utf8_slice_codeunits(values, len(first[1])), "^[0-9]+$").all())


def _counts_the_rows(column: Column) -> bool:
    if len(column.values) < len(column) or not matching(column.values[:1], r"^0*[01](\.0+)?$")[0]:
        return False
    return bool((np.diff(read_numerals(column.values, ".").numbers) == 1).all())
