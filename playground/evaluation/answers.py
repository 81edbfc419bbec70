"""A model's answers for new rows, to show and to download."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlcore import InputError, Limits, read_new_rows, write_csv
from playground.evaluation.held_out import Examples
from playground.tables.source import Source


@dataclass(frozen=True, eq=False)
class Answers:
    """The rows' cells, then the answer, then a flag for any value never seen."""

    name: str
    frame: pd.DataFrame
    n_unanswered: int
    n_flagged: int
    notes: Sequence[str] = ()

    def check_size(self, limits: Limits) -> None:
        """A very long class name is written once for every row that gets it."""
        labels = self.frame.iloc[:, -2].value_counts()
        megabytes = sum(len(str(label)) * n for label, n in labels.items()) / 2**20
        if megabytes > limits.megabytes:
            raise InputError(
                f"The answers would take {megabytes:,.0f} MB, and a file may have "
                f"{limits.megabytes}. Shorten the names of the classes."
            )

    def download(self) -> bytes:
        return write_csv(self.frame)


def answer_file(
    file: Source,
    examples: Examples,
    predict: Callable[[pd.DataFrame], np.ndarray],
    seen: Mapping[str, Collection[str]],
    limits: Limits,
) -> Answers:
    """`seen` has each category's known values. A row is kept even if it has no answer."""
    rows = read_new_rows(file.content, examples.table(), limits)
    X, cells = rows.X, rows.cells
    flags = np.full(len(X), "", object)
    for name, known in seen.items():
        unseen = ~X[name].isin(known).to_numpy()
        flags[unseen] += np.where(flags[unseen] == "", name, f"; {name}").astype(object)
    usable = examples.answerable(X)
    predicted = np.full(len(X), np.nan if examples.regression else "", object)
    predicted[usable] = predict(X[usable])
    # As categories, a long name is held once.
    column = pd.Series(predicted, cells.index, object)
    column = column.astype(float if examples.regression else "category")
    answers = {f"Predicted {examples.y.name}": column, "Never seen in": flags}
    frame = pd.concat([cells, pd.DataFrame(answers, index=cells.index)], axis=1)
    return Answers(file.name, frame, int((~usable).sum()), int((flags != "").sum()), rows.notes)
