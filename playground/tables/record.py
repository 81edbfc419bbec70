"""The table in use. A file is read once; after that, this record is the truth."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np
import pandas as pd
from pydantic import Field

from mlcore import ReadOptions, Table, read_table
from mlcore.data import Note, Schema, write_table
from playground.tables.cells import Cells, StoredCells
from playground.tables.source import Source
from playground.work.host import host_limits
from playground.work.record import Record

# Pydantic has an obsolete method of that name.
warnings.filterwarnings("ignore", 'Field name "schema" in "TableRecord"')


class Guess(Record):
    """A note from reading the file, in a form that can be stored."""

    text: str
    topic: str | None = None
    offer: str | bool | int | tuple[str, ...] | None = None

    @property
    def note(self) -> Note:
        return Note(self.text, self.topic, self.offer)

    def with_column_renamed(self, old: str, new: str) -> Self:
        """An offer that lists columns must still find them."""
        if not isinstance(self.offer, tuple):
            return self
        return self.but(offer=tuple(new if name == old else name for name in self.offer))


class Origin(Record):
    """The file that a table was read from, kept only so that it can be read another way."""

    file: Source
    settled: ReadOptions  # what was asked for, with the guesses filled in
    sheets: tuple[str, ...] = ()
    guesses: tuple[Guess, ...] = ()
    edited: bool = False  # whether the cells have changed since


class TableRecord(Record):
    cells: StoredCells = Field(default_factory=Cells)
    schema: Schema  # type: ignore[assignment]
    origin: Origin | None = None

    @classmethod
    def of(cls, cells: pd.DataFrame, schema: Schema) -> Self:
        return cls(cells=Cells.of(cells), schema=schema)

    @classmethod
    def read(cls, file: Source) -> Self:
        return cls.from_table(read_table(file.content, file.options, host_limits()), file)

    @classmethod
    def from_table(cls, table: Table, file: Source | None = None) -> Self:
        guesses = tuple(Guess.checked(vars(n) | {"text": str(n)}) for n in table.guesses)
        record = cls.of(table.cells, table.schema)
        if file is None:
            return record
        origin = Origin(file=file, settled=table.options, sheets=table.sheets, guesses=guesses)
        return record.but(origin=origin)

    def __len__(self) -> int:
        return len(self.cells)

    def __bool__(self) -> bool:
        return True  # a table without rows is still a table

    @property
    def weight(self) -> int:
        return self.cells.weight + super().weight

    def frame(self) -> pd.DataFrame:
        return self.cells.frame(self.schema.names)

    def table(self) -> Table:
        """The cells as the schema reads them. Nothing is guessed."""
        return Table.of(self.frame(), self.schema, host_limits())

    def download(self) -> bytes:
        """A CSV file that loads back as this table."""
        return write_table(self.frame(), self.schema)

    def in_use(self, row_names: bool = False) -> Self:
        """Only what the classifiers see: no file, and no column that is left out."""
        private = {"unused"} if row_names else {"unused", "names"}
        shown = tuple(column for column in self.schema.columns if column.role not in private)
        if shown == self.schema.columns:
            return self.but(origin=None)
        schema = replace(self.schema, columns=shown)
        return self.of(self.frame()[list(schema.names)], schema)

    def with_schema(self, schema: Schema, settles: Sequence[str] = ()) -> Self:
        """`settles` are the topics on which the user has now had their say."""
        origin = self.origin
        if origin:
            origin = origin.but(guesses=[g for g in origin.guesses if g.topic not in settles])
        return self.but(schema=schema, origin=origin)

    def with_cells(self, cells: Cells, schema: Schema | None = None) -> Self:
        if cells == self.cells and schema is None:
            return self
        origin = self.origin and self.origin.but(edited=True)
        return self.but(cells=cells, schema=schema or self.schema, origin=origin)

    def with_rows(self, start: int, rows: Sequence[Sequence[str]]) -> Self:
        return self.with_cells(self.cells.replaced(start, rows))

    def without_rows(self, rows: np.ndarray) -> Self:
        return self.with_cells(self.cells.without(rows))

    def with_class_renamed(self, old: str, new: str) -> Self:
        table, cells = self.table(), self.frame()
        rows = np.unique(table.row_numbers[np.asarray(table.y == old)]) - 1
        cells.loc[rows, table.target] = new
        return self.with_cells(Cells.of(cells))

    def former_names(self, earlier: Self) -> dict[str, str]:
        """What each column was called in an earlier state of this table."""
        now, then = self.schema.names, earlier.schema.names
        if len(now) != len(then):
            then = now
        return {new: new if new in then else old for new, old in zip(now, then, strict=True)}

    @property
    def reading(self) -> object:
        """All but the cells: what the controls for columns and reading show."""
        return self.schema, self.origin
