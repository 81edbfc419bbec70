"""The part of a lab's scene that says which rows to test on, and which to answer."""

import re
from contextlib import suppress
from itertools import starmap
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field

from mlcore import InputError, write_csv
from mlcore.data import renamed_cells
from playground.tables.record import TableRecord
from playground.tables.source import Source
from playground.work.host import host_limits
from playground.work.record import Record, Seed

MOST_PERCENT = 90
MOST_FOLDS = 20


class EvaluatedScene(Record):
    least_percent: ClassVar[int] = 0

    held_out: Literal["split", "rows", "file"] = "split"
    test_percent: int = Field(default=0, ge=0, le=MOST_PERCENT)
    test_seed: Seed = 0
    test_rows: str = Field(default="", max_length=2000)
    test_file: Source | None = None
    folds: int = Field(default=5, ge=2, le=MOST_FOLDS)
    new_rows: Source | None = None

    @property
    def test_choice(self) -> tuple[Any, ...]:
        """All that decides which rows are held out."""
        return self.held_out, self.test_percent, self.test_seed, self.test_rows, self.test_file

    @property
    def holds_out_own_rows(self) -> bool:
        return self.held_out == "rows" or (self.held_out == "split" and self.test_percent > 0)

    def without_test(self) -> Self:
        """Numbers of rows and files of test rows mean nothing to other data."""
        fields = type(self).model_fields
        return self.but(**{name: fields[name].default for name in EvaluatedScene.model_fields})

    def with_files_following(self, before: TableRecord, after: TableRecord) -> Self:
        """Files of test rows and new rows follow when the table's columns get other names."""
        files = {field: file for field, file in self if isinstance(file, Source)}
        if before.schema.names == after.schema.names or not files:
            return self
        names = {name: name for name in before.schema.names}
        names |= {old: new for new, old in after.former_names(before).items()}
        table = before.table()
        for field, file in files.items():
            with suppress(InputError):  # a file that cannot be read stays, beside the reason
                cells = renamed_cells(file.content, table, names, host_limits())
                if cells is not None:
                    files[field] = Source(name=file.name, content=write_csv(cells))
        return self.but(**files)

    def after_deleting(self, gone: np.ndarray) -> Self:
        """The same rows stay held out, under their new numbers. `gone` counts from 0, in order."""

        def renumbered(first: str, last: str) -> str:
            low, high = sorted((int(first), int(last or first)))
            low, high = low - int(gone.searchsorted(low - 1)), high - int(gone.searchsorted(high))
            return "" if high < low else f"{low}" if high == low else f"{low}-{high}"

        if not self.test_rows:
            return self
        spans = re.findall(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?", self.test_rows)
        return self.but(test_rows=",".join(filter(None, starmap(renumbered, spans))))
