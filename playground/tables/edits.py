"""Edits to a table. Each takes a record and gives a new one."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from mlcore import InputError, ReadOptions, parse_number
from mlcore.data import Column, Schema, guess_schema
from mlcore.kinds import MISSING
from playground.document.words import listed
from playground.evaluation.scene import EvaluatedScene
from playground.tables.cells import Cells
from playground.tables.record import TableRecord
from playground.tables.scene import TableScene
from playground.work.host import host_limits

Rows = Sequence[Sequence[str]]

LONGEST_NAME = 200


def from_grid[Scene: TableScene](scene: Scene, event: dict[str, Any]) -> Scene:
    """The scene after something was done in the grid. Rows and columns count from 0."""
    data = scene.data
    match event:
        case {"does": "type", "row": row, "column": column, "text": text}:
            if not event.get("again") and data.schema.columns[column:][:1] == (data.schema.target,):
                text = _as_a_known_class(data, text)
            data = with_block(data, row, column, [[text]])
        case {"does": "paste", "row": row, "column": column, "text": text}:
            data = with_block(data, row, column, _pasted(text, data.schema.names[column:]))
        case {"does": "clear", "rows": [top, bottom], "columns": [left, right]}:
            height = min(bottom + 1, len(data)) - top
            data = with_block(data, top, left, [[""] * (right + 1 - left)] * height)
        case {"does": "delete_rows", "rows": [top, bottom]}:
            gone = np.arange(len(data))[top : bottom + 1]
            data = data.without_rows(gone)
            scene = scene.after_deleting(gone) if isinstance(scene, EvaluatedScene) else scene
        case {"does": "rename", "column": column, "text": text}:
            data = with_column_renamed(data, _name_at(data, column), text)
        case {"does": "add_column"}:
            data = with_new_column(data)
        case {"does": "delete_column", "column": column}:
            data = without_column(data, _name_at(data, column))
    _check_size(len(data), len(data.schema.columns))
    if isinstance(scene, EvaluatedScene):
        scene = scene.with_files_following(scene.data, data)
    return scene.with_data(data)


def _name_at(data: TableRecord, column: int) -> str:
    if not 0 <= column < len(data.schema.columns):
        raise InputError("That column is no longer in the table.")
    return data.schema.names[column]


def _check_size(n_rows: int, n_columns: int) -> None:
    limits = host_limits()
    sizes = {"rows": n_rows, "columns": n_columns, "cells": n_rows * n_columns}
    for what, size in sizes.items():
        if size > (most := getattr(limits, what)):
            raise InputError(f"A table holds at most {most:,} {what}.")


def with_block(data: TableRecord, top: int, left: int, block: Rows) -> TableRecord:
    """With these cells from that corner on. Rows are added as needed."""
    if not block:
        return data
    width, top = len(data.schema.columns), min(max(top, 0), len(data))
    if (needed := left + max(map(len, block))) > width or left < 0:
        raise InputError(
            f"That needs {needed:,} columns, and the table has {width:,}. Add columns first, or "
            "use Paste to start a new table."
        )
    _check_size(top + len(block), width)
    rows = data.cells.rows(top, top + len(block))
    rows += [[""] * width for _ in range(len(block) - len(rows))]
    for row, cells in zip(rows, block, strict=True):
        row[left : left + len(cells)] = [cell.strip() for cell in cells]
    return _with_first_kinds(data, data.with_rows(top, rows), data.schema.names[left:needed])


def _with_first_kinds(before: TableRecord, after: TableRecord, names: Sequence[str]) -> TableRecord:
    """An empty attribute takes its kind and unit from the first values that it is given."""
    first = before.cells.rows(0, 50)
    places = {name: before.schema.names.index(name) for name in names}
    empty = [
        name
        for name, place in places.items()
        if before.schema[name].role == "attribute" and not any(row[place] for row in first)
    ]
    if not empty:
        return after
    was, cells, schema = before.frame(), after.frame(), after.schema
    for name in empty:
        if (was[name] == "").all() and (cells[name] != "").any():
            schema = _with_guessed_kind(schema, cells, name)
    return after.with_schema(schema)


def _with_guessed_kind(schema: Schema, cells: pd.DataFrame, name: str, **given: Any) -> Schema:
    """The reader's guess for one column, which is asked beside a class so that it guesses alone."""
    pair = pd.DataFrame({"column": cells[name], "class": "a"})
    options = ReadOptions(target="class", columns=("column",), decimal=schema.decimal, **given)
    guessed = guess_schema(pair, options, host_limits())[0]["column"]
    return schema.with_column(name, kind=guessed.kind, prefix=guessed.prefix, suffix=guessed.suffix)


def _as_a_known_class(data: TableRecord, typed: str) -> str:
    """`yes` is the class Yes. A number among words is a slip, unless it is typed again."""
    typed = typed.strip()
    if data.schema.target.kind == "number" or typed in ("", MISSING):
        return typed
    known = [c for c in data.frame()[data.schema.target.name].unique() if c not in ("", MISSING)]
    alike = [name for name in known if name.casefold() == typed.casefold()]
    if alike:
        return typed if typed in alike or len(alike) > 1 else alike[0]
    if known and _is_number(typed) and not any(map(_is_number, known[:100])):
        raise InputError(
            f"“{typed[:40]}” was not taken as a class, since the others are words, such as "
            f"{listed(name[:40] for name in known[:2])}. Type it again to make it one."
        )
    return typed


def _is_number(text: str) -> bool:
    try:
        parse_number(text, ".")
    except InputError:
        return False
    return True


def _pasted(text: str, names: Sequence[str]) -> Rows:
    """Cells from a spreadsheet have tabs between. Another mark must fill the columns exactly."""
    text = text.strip("\r\n")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))

    def split(mark: str) -> list[list[str]]:
        lines = io.StringIO(text, newline="")
        return list(csv.reader(lines, delimiter=mark, skipinitialspace=mark != "\t"))

    rows = split("\t")
    if "\t" not in text and len(names) > 1:
        fitting = (rows for rows in map(split, ";, ") if {*map(len, rows)} - {0} == {len(names)})
        rows = [row for row in next(fitting, rows) if row] or rows
    has_header = len(rows) > 1 and [cell.strip() for cell in rows[0]] == [*names[: len(rows[0])]]
    return [row or [""] for row in rows[has_header:]]


def blank_table(header: str) -> TableRecord:
    """A table to type into, from its columns' names, with the class last."""
    parts = re.split(r"[,;\t]", header) if re.search(r"[,;\t]", header) else header.split()
    names = [part.strip()[:LONGEST_NAME] for part in parts if part.strip()]
    if len(names) < 2:
        raise InputError("Give two or more column names, with commas between.")
    _check_size(0, len(names))
    attributes = (Column(name, kind="number") for name in names[:-1])
    return TableRecord(schema=Schema((*attributes, Column(names[-1], "target"))))


def with_column_renamed(data: TableRecord, old: str, new: str) -> TableRecord:
    new = new.strip()[:LONGEST_NAME]
    if not new or (new != old and new in data.schema.names):
        raise InputError("Give each column a name of its own.")
    if data.origin:
        guesses = [guess.with_column_renamed(old, new) for guess in data.origin.guesses]
        data = data.but(origin=data.origin.but(guesses=guesses))
    return data.with_schema(data.schema.with_column(old, name=new))


def with_new_column(data: TableRecord) -> TableRecord:
    """An empty attribute, before the class if that is last."""
    schema, cells = data.schema, data.frame()
    _check_size(len(data), len(schema.columns) + 1)
    place = len(schema.columns) - (schema.columns[-1] == schema.target)
    name = next(name for n in count(place + 1) if (name := f"Column {n}") not in schema.names)
    cells.insert(place, name, "")
    columns = (*schema.columns[:place], Column(name), *schema.columns[place:])
    return data.with_cells(Cells.of(cells), replace(schema, columns=columns))


def without_column(data: TableRecord, name: str) -> TableRecord:
    if name == data.schema.target.name:
        raise InputError(f"{name} is the class. Choose another class column first.")
    columns = tuple(column for column in data.schema.columns if column.name != name)
    schema = _with_an_attribute(replace(data.schema, columns=columns))
    return data.with_cells(Cells.of(data.frame().drop(columns=name)), schema)


def _with_an_attribute(schema: Schema) -> Schema:
    if not schema.attributes:
        raise InputError("Keep at least one column in use besides the class.")
    return schema


def with_target(data: TableRecord, name: str) -> TableRecord:
    return data.with_schema(_with_an_attribute(data.schema.with_role(name, "target")), ["target"])


def with_attributes(data: TableRecord, names: Sequence[str]) -> TableRecord:
    schema = data.schema
    for column in schema.columns:
        if column.role != "target" and (column.name in names) != (column.role == "attribute"):
            schema = schema.with_role(
                column.name, "attribute" if column.name in names else "unused"
            )
    return data.with_schema(_with_an_attribute(schema), ["columns"])


def with_only(data: TableRecord, role: Any, name: str | None) -> TableRecord:
    """With this column, or none, as the row names or as the counts."""
    schema = data.schema
    for held in schema.having(role):
        schema = schema.with_role(held, "unused")
    if name is not None:
        schema = schema.with_role(name, role)
    settled = "columns" if role == "names" else "repeat_counts"
    return data.with_schema(_with_an_attribute(schema), [settled])


def with_numbers(data: TableRecord, names: Sequence[str], among: Sequence[str]) -> TableRecord:
    """Of the columns `among`, those named hold numbers, and the others categories."""
    schema, cells = data.schema, data.frame()
    for name in among:
        if name not in names:
            schema = schema.with_column(name, kind="category")
        elif schema[name].kind != "number":
            schema = _with_guessed_kind(schema, cells, name, numeric=("column",))
    return data.with_schema(schema, ["numeric"])


def with_target_kind(data: TableRecord, is_number: bool) -> TableRecord:
    target = [data.schema.target.name]
    return data.with_schema(with_numbers(data, target * is_number, target).schema)


def with_merged_spellings(data: TableRecord, merge: bool) -> TableRecord:
    return data.with_schema(replace(data.schema, merge_spellings=merge), ["merge_spellings"])


def with_decimal(data: TableRecord, mark: str) -> TableRecord:
    """The cells are as typed, so this needs no file, and keeps the edits."""
    schema, cells = replace(data.schema, decimal=mark), data.frame()
    for column in schema.columns:
        if column.role != "target" and cells[column.name].str.contains(r"\d[.,]\d").any():
            schema = _with_guessed_kind(schema, cells, column.name)
    return data.with_schema(schema, ["decimal"])


def read_again(data: TableRecord, **options: Any) -> TableRecord:
    """The file, read another way. Another encoding leaves the columns as they were chosen."""
    if data.origin is None:
        raise InputError("The table's file is no longer at hand. Upload it again.")
    fresh = TableRecord.read(data.origin.file.read_with(**options))
    old, new = data.schema.columns, fresh.schema.columns
    if options.keys() != {"encoding"} or len(old) != len(new):
        return fresh
    columns = tuple(replace(n, role=o.role) for o, n in zip(old, new, strict=True))
    return fresh.with_schema(replace(fresh.schema, columns=columns), ["target", "columns"])
