"""Rows to classify with the scene's tree."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcore import InputError, Limits, read_new_rows
from mlcore.data import cell_text
from mlcore.id3 import Trace
from mlcore.kinds import MISSING
from playground.id3.lab import ID3Lab
from playground.tables.source import Source


@dataclass(frozen=True, eq=False)
class Answers:
    """The file's cells, then the predicted class, then a flag for any value never seen."""

    name: str
    frame: pd.DataFrame
    n_flagged: int
    notes: list[str]


def as_text(rows: pd.DataFrame, place: int) -> dict[str, str]:
    return {str(name): cell_text(cell, MISSING) for name, cell in rows.iloc[place].items()}


def chosen_row(lab: ID3Lab) -> dict[str, str]:
    """The user's values, over those of the first row without a class, or else the first row."""
    table = lab.table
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
    return alike[0] if len(alike) == 1 and lab.table.options.merge_spellings else typed


def trace(lab: ID3Lab) -> Trace:
    numeric = lab.table.numeric
    row = {
        name: (math.nan if value == MISSING else float(value)) if name in numeric else value
        for name, value in chosen_row(lab).items()
    }
    return lab.tree.trace(row)


def classify_file(lab: ID3Lab, file: Source) -> Answers:
    rows = read_new_rows(file.content, lab.table, lab.limits)
    flags = np.full(len(rows.X), "", object)
    for name, known in lab.tree.values_.items():
        shared = [MISSING] * lab.settings.fractional
        unseen = ~rows.X[name].isin([*known, *shared]).to_numpy()
        flags[unseen] += np.where(flags[unseen] == "", name, f"; {name}").astype(object)
    predicted = lab.tree.predict(rows.X)
    if not lab.regression:  # as categories, so that a long name is held once
        predicted = pd.Categorical(pd.Series(predicted, dtype=object))
    answers = {f"Predicted {lab.table.target}": predicted, "Never seen in": flags}
    frame = pd.concat([rows.cells, pd.DataFrame(answers, index=rows.cells.index)], axis=1)
    return Answers(file.name, frame, int((flags != "").sum()), list(rows.notes))


def check_size(answers: Answers, limits: Limits) -> None:
    """A very long class name is written once for every row that gets it."""
    labels = answers.frame.iloc[:, -2].value_counts()
    megabytes = sum(len(str(label)) * n for label, n in labels.items()) / 2**20
    if megabytes > limits.megabytes:
        raise InputError(
            f"The answers would take {megabytes:,.0f} MB, and a file may have {limits.megabytes}. "
            "Shorten the names of the classes."
        )
