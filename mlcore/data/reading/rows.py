"""Rows of text, as every form of file gives them, gathered within the limits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa

from mlcore.data.schema import Declared
from mlcore.data.texts import PADDING, Texts
from mlcore.limits import Limits, check_size

SplitLine = tuple[int, list[str]]  # the line on which a row starts, and its cells
SPARE_ROWS = 100  # room for titles, the header and footnotes, until they are told from the body
_BATCH = 2000


@dataclass(frozen=True, eq=False)
class TextRows:
    """The rows that are not blank. Short rows are filled up with empty cells."""

    columns: list[pa.ChunkedArray]
    lines: np.ndarray
    widths: np.ndarray  # how many cells each row had

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice) -> "TextRows":
        return TextRows(
            [column[rows] for column in self.columns], self.lines[rows], self.widths[rows]
        )

    def where(self, keep: np.ndarray) -> "TextRows":
        if keep.all():
            return self
        columns = [column.filter(keep) for column in self.columns]
        return TextRows(columns, self.lines[keep], self.widths[keep])

    def lists(self) -> list[list[str]]:
        """The cells without their outer spaces; for a few rows only."""
        columns = (column.to_numpy() for column in self.columns)
        return [[cell.strip(PADDING) for cell in row] for row in zip(*columns, strict=True)]


@dataclass(frozen=True, eq=False)
class Body:
    """The rows under the header, as named columns."""

    columns: dict[str, Texts]  # as typed
    unnamed: frozenset[str] = frozenset()  # those whose cell in the header is blank
    declared: Declared = field(default_factory=dict)


def reach(cells: Sequence[str]) -> int:
    """How many cells there are up to the last one that is not blank."""
    count = len(cells)
    while count and not cells[count - 1].strip(PADDING):
        count -= 1
    return count


def within_limits(
    lines: Iterable[SplitLine], limits: Limits
) -> Iterator[tuple[int, int, list[str]]]:
    """Line, width and cells of each row that is not blank, until there are too many.

    The cells stop at the last column that has had a value so far.
    """
    rows = columns = 0
    for line, cells in lines:
        if "".join(cells).strip(PADDING):
            rows += 1
            wider = "".join(cells[columns:]).strip(PADDING)
            if wider:
                columns = reach(cells)
            if wider or rows % _BATCH == 0:
                check_size(rows, columns, limits, SPARE_ROWS)
            yield line, len(cells), cells[:columns]
    check_size(rows, columns, limits, SPARE_ROWS)


def gather(lines: Iterable[SplitLine], limits: Limits) -> TextRows:
    """Batch by batch, so that few cells are Python strings at any one time."""
    checked, parts = within_limits(lines, limits), []
    while batch := list(islice(checked, _BATCH)):
        starts, widths, rows = zip(*batch, strict=True)
        cells = zip_longest(*rows, fillvalue="")
        columns = [pa.chunked_array([pa.array(column, pa.string())]) for column in cells]
        parts.append(TextRows(columns, np.array(starts), np.array(widths)))
    return stacked(parts)


def stacked(parts: Sequence[TextRows]) -> TextRows:
    if not parts:
        return TextRows([], np.zeros(0, int), np.zeros(0, int))
    chunks: list[list[pa.Array]] = [[] for _ in range(max(len(part.columns) for part in parts))]
    for part in parts:
        for whole, column in zip_longest(chunks, part.columns):
            whole.extend([pa.repeat("", len(part))] if column is None else column.chunks)
    return TextRows(
        [pa.chunked_array(whole, pa.string()) for whole in chunks],
        np.concatenate([part.lines for part in parts]),
        np.concatenate([part.widths for part in parts]),
    )
