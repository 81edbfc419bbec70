"""What the grid shows: one page of a table's cells, with their classes and marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlcore import InputError
from mlcore.data import Column, Schema
from playground.charts.style import class_styles
from playground.tables.scene import TableScene

MOST_ROWS = 100
MOST_CELLS = 3000
ROLES = {"target": "class", "names": "row names", "count": "counts", "unused": "left out"}


@dataclass(frozen=True)
class Markings:
    """What a lab knows of its table's rows, which count from 0."""

    classes: Sequence[str]
    rows: np.ndarray  # those that have a class
    labels: np.ndarray  # their places in `classes`
    strays: Mapping[str, np.ndarray]  # by column, with rows from 1, as the reader gives them
    answers: Mapping[int, str] = field(default_factory=dict)  # for rows without a class
    lights: Mapping[int, str] = field(default_factory=dict)  # keys that a picture knows rows by


def page_of(scene: TableScene) -> range:
    """The rows in view. The last page has room for the row that is typed next."""
    size = max(10, min(MOST_ROWS, MOST_CELLS // len(scene.data.schema.columns)))
    start = min(scene.first_row, max(len(scene.data) - 1, 0)) // size * size
    return range(start, start + size)


def grid_body(scene: TableScene, markings: Markings) -> dict[str, Any]:
    data, page = scene.data, page_of(scene)
    schema, cells = data.schema, data.cells.rows(page.start, page.stop)
    shown = (markings.rows >= page.start) & (markings.rows < page.stop)
    labels = dict(zip(markings.rows[shown].tolist(), markings.labels[shown].tolist(), strict=True))
    styles = class_styles(markings.classes)
    marks = {
        f"{row - 1} {column}": _reason(schema, name, cells[row - 1 - page.start][column])
        for column, name in enumerate(schema.names)
        for rows in [np.asarray(markings.strays.get(name, ()), int)]
        for row in rows[(rows > page.start) & (rows <= page.start + len(cells))].tolist()
    }
    rows = [
        {
            "cells": row,
            "style": vars(styles[labels[n]]) if n in labels and styles else None,
            "answer": markings.answers.get(n),
            "light": markings.lights.get(n),
        }
        for n, row in enumerate(cells, page.start)
    ]
    return {
        "columns": [_heading(column, len(data)) for column in schema.columns],
        "rows": rows,
        "marks": marks,
        "start": page.start,
        "size": len(page),
        "count": len(data),
    }


def _heading(column: Column, n_rows: int) -> dict[str, Any]:
    is_number = column.kind == "number"
    role = "target" if column.role == "target" and is_number else ROLES.get(column.role)
    kind = "" if not n_rows else "numbers" if is_number else "categories"
    about = ", ".join(filter(None, [role or kind, column.unit]))
    return {"name": column.name, "role": column.role, "number": is_number, "about": about}


def _reason(schema: Schema, name: str, text: str) -> str:
    if schema[name].role == "count":
        return "This is not a count, so the row counts once."
    try:
        schema.parse_number(name, text)
    except InputError as error:
        return f"{error} It counts as missing."
    return "This counts as missing."
