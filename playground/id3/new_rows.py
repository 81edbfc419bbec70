"""Rows to classify with the scene's tree."""

import math

import pandas as pd

from mlcore import InputError
from mlcore.data import cell_text
from mlcore.id3 import Trace
from mlcore.kinds import MISSING
from playground.evaluation.answers import Answers, answer_file
from playground.id3.lab import ID3Lab
from playground.tables.source import Source


def as_text(rows: pd.DataFrame, place: int) -> dict[str, str]:
    return {str(name): cell_text(cell, MISSING) for name, cell in rows.iloc[place].items()}


def chosen_row(lab: ID3Lab) -> dict[str, str]:
    """The user's values, over those of the first row without a class, or else the first row."""
    table = lab.table
    table.check()
    row = as_text(table.unlabelled if len(table.unlabelled) else table.X, 0)
    for name in row.keys() & lab.scene.row.keys():
        try:
            row[name] = checked_cell(lab, name, in_tables_mark(lab, name, lab.scene.row[name]))
        except InputError:
            continue  # chosen while the column was of another kind
    return row


def in_tables_mark(lab: ID3Lab, name: str, value: str) -> str:
    """A chosen number is kept with a point, and is typed as the table's own numbers are."""
    return value.replace(".", lab.table.schema.decimal) if name in lab.table.numeric else value


def checked_cell(lab: ID3Lab, name: str, typed: str) -> str:
    """A typed value as the training table would spell it."""
    typed = typed.strip() or MISSING
    if name in lab.table.numeric:
        return typed if typed == MISSING else cell_text(lab.table.schema.parse_number(name, typed))
    known = lab.tree.values_[name]
    alike = [] if typed in known else [v for v in known if v.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 and lab.table.schema.merge_spellings else typed


def trace(lab: ID3Lab) -> Trace:
    numeric = lab.table.numeric
    row = {
        name: (math.nan if value == MISSING else float(value)) if name in numeric else value
        for name, value in chosen_row(lab).items()
    }
    return lab.tree.trace(row)


def classify_file(lab: ID3Lab, file: Source) -> Answers:
    tree, shared = lab.tree, [MISSING] * lab.settings.fractional
    seen = {name: [*known, *shared] for name, known in tree.values_.items()}
    return lab.memory.get(
        "answers",
        (file, tree),
        lambda: answer_file(file, lab.examples, tree.predict, seen, lab.limits),
    )
