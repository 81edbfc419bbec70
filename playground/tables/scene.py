"""What both labs' scenes have in common: a table."""

from abc import abstractmethod
from typing import Any, Self

from pydantic import Field, NonNegativeInt

from mlcore import InputError, read_new_rows, write_csv
from playground.tables.record import TableRecord
from playground.tables.source import Source
from playground.work.host import host_limits
from playground.work.record import Record


class TableScene(Record):
    title: str = Field(default="Your table", max_length=200)
    about: str = Field(default="", max_length=2000)
    data: TableRecord
    first_row: NonNegativeInt = 0  # of those that the grid shows

    @abstractmethod
    def with_table(self, title: str, data: TableRecord) -> Self:
        """The scene for another table."""

    def as_first_read(self, data: TableRecord) -> TableRecord:
        """A lab's own say on a file that has just been read. After that, the kinds stay."""
        return data

    @abstractmethod
    def with_data(self, data: TableRecord) -> Self:
        """The scene after an edit to its table. Whatever still applies is kept."""

    def with_class_renamed(self, old: str, new: str) -> Self:
        """Another class's name merges the two, and no name leaves the rows without a class."""
        return self.with_data(self.data.with_class_renamed(old, new))

    def in_use(self, row_names: bool = False) -> Self:
        """The scene to share. It holds nothing of the user's files but the table in use."""
        return self.but(**_with_files_cut(self, self.data), data=self.data.in_use(row_names))


def _with_files_cut(record: Record, data: TableRecord) -> dict[str, Any]:
    """The fields that hold a second file, such as one of test rows, cut to the columns in use."""
    changes: dict[str, Any] = {}
    for name, value in record:
        if isinstance(value, Source):
            changes[name] = _cut(value, data)
        elif isinstance(value, Record) and value is not data:
            changes |= {name: value.but(**cut)} if (cut := _with_files_cut(value, data)) else {}
    return changes


def _cut(file: Source, data: TableRecord) -> Source | None:
    try:
        rows = read_new_rows(file.content, data.table(), host_limits())
    except InputError:
        return None  # it does not fit the table, so nothing of it is in use
    cells = rows.X.copy()
    for name in cells.select_dtypes(float):
        cells[name] = cells[name].map(data.schema.cell_text)
    if rows.y is not None:
        cells[data.schema.target.name] = rows.y
    if rows.counts is not None:
        cells[rows.counts.name] = rows.counts
    return Source(name=file.name, content=write_csv(cells))
