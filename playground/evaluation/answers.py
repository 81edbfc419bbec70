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


@dataclass(frozen=True)
class Answerer:
    examples: Examples
    predict: Callable[[pd.DataFrame], np.ndarray]
    seen: Mapping[str, Collection[str]]  # the values of each categorical column

    def of_file(self, file: Source, limits: Limits) -> Answers:
        rows = read_new_rows(file.content, self.examples.table(), limits)
        return self.of_rows(file.name, rows.cells, rows.X, rows.notes)

    def of_rows(
        self, name: str, cells: pd.DataFrame, X: pd.DataFrame, notes: Sequence[str] = ()
    ) -> Answers:
        """No row is dropped. One that the model cannot take has an empty answer."""
        flags = np.full(len(X), "", object)
        for column, known in self.seen.items():
            unseen = ~X[column].isin(known).to_numpy()
            flags[unseen] += np.where(flags[unseen] == "", column, f"; {column}").astype(object)
        usable = self.examples.answerable(X)
        predicted = np.full(len(X), np.nan if self.examples.regression else "", object)
        predicted[usable] = self.predict(X[usable])
        # As categories, a long name is held once.
        column = pd.Series(predicted, cells.index, dtype=object)
        column = column.astype(float if self.examples.regression else "category")
        answers = {f"Predicted {self.examples.y.name}": column, "Never seen in": flags}
        frame = pd.concat([cells, pd.DataFrame(answers, index=cells.index)], axis=1)
        return Answers(name, frame, int((~usable).sum()), int((flags != "").sum()), notes)
