"""Each column's kind, and the notes on how its cells were read."""

from collections.abc import Mapping

import numpy as np

from mlcore.data.reading.column import Column
from mlcore.data.reading.numerals import guess_decimal
from mlcore.data.reading.options import Log, listed, quoted
from mlcore.data.reading.values import Values, merge_spellings
from mlcore.kinds import MOST_CODES, are_codes


def settle_decimal(columns: Mapping[str, Column], when_unclear: str, log: Log) -> str:
    decimal = log.options.decimal or guess_decimal(columns.values(), when_unclear)
    if log.options.decimal is None and decimal == ",":
        log.note("Commas in numbers are read as decimal marks.", "decimal")
    log.settle(decimal=decimal)
    return decimal


def choose_numeric(attributes: Mapping[str, Values], rows: np.ndarray, log: Log) -> list[str]:
    """The attributes that are split at thresholds. `rows` are their places in the grid."""
    asked = log.options.numeric
    if asked is None:
        numeric = [
            name
            for name, values in attributes.items()
            if values.reads_as_numbers and not _are_codes(values)
        ]
    else:
        numeric = [name for name in attributes if name in asked and attributes[name].all_numbers]
    for name, values in attributes.items():
        if values.all_numbers:
            continue
        wanted = _is_mostly_numbers(values) if asked is None else name in asked
        if wanted and values.strays().any():
            row, text = values.column.first(values.strays())
            log.note(
                f"{name} is read as categories, because {quoted(text)} in row {rows[row] + 1:,} "
                "is not a number."
            )
    log.settle(numeric=numeric)
    return numeric


def _are_codes(values: Values) -> bool:
    """Asked of every value, but of no more rows than it takes. The first few often say no."""
    numbers = values.numerals.numbers
    rows = min(len(values.column), len(numbers) + 2 * MOST_CODES)
    return are_codes(np.resize(numbers[:100], min(rows, 100))) and are_codes(
        np.resize(numbers, rows)
    )


def _is_mostly_numbers(values: Values) -> bool:
    """Not so for a few whole numbers beside a word, such as 2, 4 and "more"."""
    numbers = values.numerals.numbers[~np.isnan(values.numerals.numbers)]
    measured = len(numbers) > MOST_CODES or (len(numbers) > 2 and (numbers % 1).any())
    strays = values.strays().sum()
    mistyped = (
        strays == 1 and len(numbers) >= 4 and not are_codes(np.resize(numbers, len(values.column)))
    )
    return bool(mistyped or (measured and 2 * len(numbers) >= strays))


def note_numbers(columns: Mapping[str, Values], log: Log) -> None:
    """Say what was changed to read the numbers, in one line for each kind of change."""
    if gappy := [name for name, values in columns.items() if values.gaps]:
        words = dict.fromkeys(quoted(word) for name in gappy for word in columns[name].gaps)
        log.note(f"Among the numbers of {listed(gappy)}, {listed(list(words))} means missing.")
    numerals = {name: v.numerals for name, v in columns.items() if v.reads_as_numbers}
    if grouped := {name: read.grouped for name, read in numerals.items() if read.grouped}:
        example = quoted(next(iter(grouped.values())))
        log.note(f"In {listed(list(grouped))}, {example} has its thousands set apart.", "decimal")
    if owed := {name: read.bracketed for name, read in numerals.items() if read.bracketed}:
        example = quoted(next(iter(owed.values())))
        log.note(f"In {listed(list(owed))}, a number such as {example} is negative.", "numeric")
    if priced := [f"{name} ({read.unit})" for name, read in numerals.items() if read.unit]:
        log.note(f"The signs are dropped from the numbers of {listed(priced)}.", "numeric")


def as_categories(columns: Mapping[str, Values], decimal: str, log: Log) -> dict[str, Column]:
    if not log.options.merge_spellings:
        return {name: values.column for name, values in columns.items()}
    merged = {name: merge_spellings(values, decimal) for name, values in columns.items()}
    if changes := {name: changed for name, (_, changed) in merged.items() if changed}:
        was, now = next(iter(changes.values()))[0]
        log.note(
            f"Spellings of the same value are merged in {listed(list(changes))}: "
            f"{quoted(was)} is read as {quoted(now)}.",
            "merge_spellings",
        )
    return {name: column for name, (column, _) in merged.items()}


def note_unfit_class(name: str, values: Values, log: Log) -> None:
    classes, rows = len(values.column.values), len(values.column)
    fractions = values.reads_as_numbers and (values.numerals.numbers % 1 > 0).any()
    if values.reads_as_numbers and classes > (MOST_CODES if fractions else 30):
        problem = f"holds {classes:,} different numbers, so it looks like a measurement"
    elif classes > 4 and classes > 0.7 * rows:
        problem = f"has {classes:,} different values in {rows:,} rows"
    else:
        return
    log.note(f"The class column {name} {problem}. A class should have few values.", "target")
