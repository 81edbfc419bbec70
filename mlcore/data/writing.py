"""CSV files that are safe to open in a spreadsheet, and that read back as they were written."""

import codecs
import csv
import io
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data import orange
from mlcore.data.formulas import guarded
from mlcore.data.numerals import cell_text
from mlcore.data.reading import read_table
from mlcore.data.reading.forms.delimited import parse
from mlcore.data.schema import Column, Schema
from mlcore.data.table import Table
from mlcore.data.texts import Texts, matching, text_frame
from mlcore.errors import InputError
from mlcore.limits import USUAL_LIMITS, Limits, check_size

# Besides the usual, whatever could make a reader guess another form, a quote or a remark.
_NEEDS_QUOTES = (
    r"""[",;|'\t\r\n，&:=→⇒]|->|^[ #%@\[({]| [#%/]|^(\d+ )?[-–*•] |^\pL* ?\d*(\)|\.[ \pL])| $"""
)


def write_csv(frame: pd.DataFrame) -> bytes:
    """The frame without its index, as UTF-8 with the byte-order mark by which Excel knows it."""
    return codecs.BOM_UTF8 + _lines(frame, guard=True)


def write_table(cells: pd.DataFrame, schema: Schema) -> bytes:
    """A file that loads as the same table: plain if that is enough, else with Orange's header."""
    table = Table.of(cells, schema)
    frame = text_frame({column.name: _written(table, column) for column in schema.columns})
    plain = write_csv(frame)
    with suppress(InputError):
        if _are_same(read_table(plain), table):
            return plain
    header = pd.DataFrame({c.name: orange.header_cells(c) for c in schema.columns}, dtype="str")
    return write_csv(pd.concat([header, frame]))


def dump_cells(cells: pd.DataFrame) -> bytes:
    """The cells exactly, for load_cells and not for a spreadsheet."""
    return _lines(cells, guard=False)


def load_cells(data: bytes, limits: Limits = USUAL_LIMITS) -> pd.DataFrame:
    try:
        names = next(csv.reader(io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")))
        check_size(0, len(names), limits)
        table = parse(data, ",", len(names))[0][1:]
    except (StopIteration, csv.Error, UnicodeError, pa.ArrowException) as error:
        raise InputError("The table's cells are damaged.") from error
    check_size(len(table), len(names), limits)
    return table.to_pandas().astype("str").set_axis(names, axis="columns")


def _written(table: Table, column: Column) -> Texts:
    """Numbers with a decimal point and no thousands, and categories as the table spells them."""
    values, schema = table.values[column.name], table.schema
    if column.kind == "category" and column.role != "count":
        return _spelt(table, column) if column.role in ("attribute", "target") else values.typed
    texts = values.texts.values
    plain = "^-?[0-9]+$" if schema.decimal == "," else r"^-?[0-9]+(\.[0-9]+)?$"
    odd = values.is_number & (bool(column.unit) | ~matching(texts, plain))
    numbers = [column.with_unit(cell_text(number)) for number in values.numbers[odd]]
    texts = pc.replace_with_mask(texts, pa.array(odd), pa.array(numbers, pa.string()))
    return _with_blanks(values.texts.respelt(texts), values.typed)


def _spelt(table: Table, column: Column) -> Texts:
    values = table.values[column.name]
    model = table.y.to_frame() if column.role == "target" else table.X[[column.name]]
    spelt = table.shaped_like(model, table.values, np.arange(len(values.typed)))[column.name]
    return _with_blanks(Texts.of(pa.array(spelt.tolist(), pa.string())), values.typed)


def _with_blanks(texts: Texts, typed: Texts) -> Texts:
    """A missing cell stays as it was typed."""
    ours, theirs = (column.values.take(column.codes) for column in (texts, typed))
    return Texts.of(pc.if_else(texts.by_row(texts.known()), ours, theirs))


def _are_same(one: Table, other: Table) -> bool:
    same_columns = one.schema.columns == other.schema.columns
    return same_columns and all(
        getattr(one, part).equals(getattr(other, part)) for part in ("X", "y", "unlabelled")
    )


def _lines(frame: pd.DataFrame, guard: bool) -> bytes:
    lines = [",".join(_fields(pd.Series(frame.columns.map(str)), guard).to_pylist())]
    if frame.size:
        columns = [_fields(column, guard) for _, column in frame.items()]
        lines += pc.binary_join_element_wise(*columns, ",").to_pylist()
    return "\r\n".join([*lines, ""]).encode()


def _fields(column: pd.Series, guard: bool) -> pa.Array:
    codes, distinct = pd.factorize(column.astype("str").fillna(""))
    texts = pa.array(distinct.tolist(), pa.string())
    texts = guarded(texts) if guard else texts
    wrapped = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(texts, _NEEDS_QUOTES), wrapped, texts).take(codes)
