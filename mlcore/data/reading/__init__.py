"""The one table reader. Each step has a folder:

bytes --forms--> rows of text --cells--> named columns --guessing--> schema --> Table
"""

import pandas as pd

from mlcore.data.notes import Note, ReadError, quoted
from mlcore.data.numerals import parse_number
from mlcore.data.options import ENCODINGS, SEPARATORS, Log, ReadOptions
from mlcore.data.reading.cells import read_cells
from mlcore.data.reading.forms import Readable
from mlcore.data.reading.guessing import interpret
from mlcore.data.reading.new_rows import NewRows, read_new_rows
from mlcore.data.reading.rows import NamedColumns
from mlcore.data.schema import Schema
from mlcore.data.table import Table
from mlcore.data.texts import text_columns
from mlcore.errors import InputError
from mlcore.limits import USUAL_LIMITS, Limits, check_size
from mlcore.progress import part
from mlcore.words import listed

__all__ = [
    "ENCODINGS",
    "SEPARATORS",
    "NewRows",
    "Note",
    "ReadOptions",
    "Table",
    "guess_schema",
    "parse_number",
    "read_new_rows",
    "read_table",
]
_GUESS_ALL = ReadOptions()


def read_table(
    source: Readable, options: ReadOptions = _GUESS_ALL, limits: Limits = USUAL_LIMITS
) -> Table:
    """Read a path, an open file or bytes. Whatever `options` leaves open is guessed and noted."""
    log = Log(options)
    try:
        with part(0, 0.6):
            cells = read_cells(source, log, limits)
        with part(0.6, 0.9):
            values, schema = interpret(cells, log)
        with part(0.9, 1):
            table = Table(values, schema, limits, log)
        table.check()
    except InputError as error:
        raise _with_ways_out(error, log) from error
    return table


def guess_schema(
    cells: pd.DataFrame, options: ReadOptions = _GUESS_ALL, limits: Limits = USUAL_LIMITS
) -> tuple[Schema, list[Note]]:
    """The schema that a file of these cells would get, and the notes on the guesses."""
    check_size(len(cells), cells.shape[1], limits)
    if cells.columns.empty or not cells.columns.is_unique:
        raise InputError("Each column needs a name of its own.")
    log = Log(options)
    columns = dict(zip(map(str, cells), text_columns(cells), strict=True))
    return interpret(NamedColumns(columns), log)[1], log.notes


def _with_ways_out(error: InputError, log: Log) -> ReadError:
    """The fault may only be that the table is sideways, or on another sheet."""
    refusal = error if isinstance(error, ReadError) else ReadError(str(error))
    text, topic, choices = str(error), refusal.topic, refusal.choices
    for note in log.notes:
        if note.offer == "sideways":
            return ReadError(f"{text} {note}", note.topic, note.offer, sheets=log.sheets)
    if others := [quoted(name) for name in log.sheets if name != log.options.sheet]:
        sheet = quoted(log.options.sheet or "")
        text = f"In the sheet {sheet}: {text} Or choose another sheet: {listed(others)}."
        if topic in (None, "separator", "width"):
            return ReadError(text, "sheet", None, log.sheets, log.sheets)
    return ReadError(text, topic, refusal.offer, choices, log.sheets)
