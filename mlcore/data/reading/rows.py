"""What the steps hand on: rows of text, as every form gives them, and then named columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa

from mlcore.data.options import Log
from mlcore.data.texts import PADDING, Texts, blank
from mlcore.limits import Limits, check_size
from mlcore.words import listed

SplitLine = tuple[int, list[str]]  # the line on which a row starts, and its cells
SPARE_ROWS = 100  # room for titles, the header and footnotes, until they are told from the body
_BATCH = 500


@dataclass(frozen=True, eq=False)
class TextRows:
    """Short rows are filled up with empty cells."""

    columns: list[pa.ChunkedArray]
    lines: np.ndarray  # the line on which each row starts
    widths: np.ndarray  # how many cells each row had

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice) -> TextRows:
        return TextRows(
            [column[rows] for column in self.columns], self.lines[rows], self.widths[rows]
        )

    def take(self, rows: np.ndarray) -> TextRows:
        columns = [column.take(rows) for column in self.columns]
        return TextRows(columns, self.lines[rows], self.widths[rows])

    def where(self, keep: np.ndarray) -> TextRows:
        return self if keep.all() else self.take(np.flatnonzero(keep))

    def without_blanks(self) -> TextRows:
        """Without blank rows, and without the blank columns at the right."""
        columns = self.columns.copy()
        while columns and is_blank(columns[-1]):
            columns.pop()
        empty = np.ones(len(self), bool)
        for column in columns:
            if empty.any():
                empty[empty] = blank(column.filter(empty))
        return TextRows(columns, self.lines, self.widths).where(~empty)

    def lists(self) -> list[list[str]]:
        """The cells without their outer spaces; for a few rows only."""
        columns = (column.to_numpy() for column in self.columns)
        return [[cell.strip(PADDING) for cell in row] for row in zip(*columns, strict=True)]


@dataclass(frozen=True, eq=False)
class NamedColumns:
    """The rows under the header, as named columns."""

    columns: dict[str, Texts]  # as typed
    unnamed: frozenset[str] = frozenset()  # those whose cell in the header is blank
    declared: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by the file itself

    def says(self, what: str) -> dict[str, Any]:
        """The "role", "kind" or "unit" of each column for which the file gives it."""
        return {name: said[what] for name, said in self.declared.items() if what in said}


def reach(cells: Sequence[str]) -> int:
    """How many cells there are up to the last one that is not blank."""
    count = len(cells)
    while count and not cells[count - 1].strip(PADDING):
        count -= 1
    return count


def is_blank(column: pa.ChunkedArray) -> bool:
    return bool(blank(column[:10]).all() and blank(column).all())


def gathered(lines: Iterable[SplitLine], limits: Limits) -> TextRows:
    """The rows that are not blank, in batches, so that few cells are Python strings at once."""
    filled = ((n, len(cells), cells[:width]) for n, cells in lines if (width := reach(cells)))
    parts: list[TextRows] = []
    while batch := list(islice(filled, _BATCH)):
        starts, widths, rows = zip(*batch, strict=True)
        check_size(sum(map(len, parts)) + len(rows), max(map(len, rows)), limits, SPARE_ROWS)
        cells = zip_longest(*rows, fillvalue="")
        columns = [pa.chunked_array([pa.array(column, pa.string())]) for column in cells]
        parts.append(TextRows(columns, np.array(starts), np.array(widths)))
    return stacked(parts, limits)


def stacked(parts: Sequence[TextRows], limits: Limits) -> TextRows:
    if not parts:
        return TextRows([], np.zeros(0, int), np.zeros(0, int))
    width = max(len(part.columns) for part in parts)
    check_size(sum(map(len, parts)), width, limits, SPARE_ROWS)
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    for part in parts:
        for whole, column in zip_longest(chunks, part.columns):
            whole.extend([pa.repeat("", len(part))] if column is None else column.chunks)
    return TextRows(
        [pa.chunked_array(whole, pa.string()) for whole in chunks],
        np.concatenate([part.lines for part in parts]),
        np.concatenate([part.widths for part in parts]),
    )


def distinct_names(typed: Sequence[str], log: Log) -> list[str]:
    names: list[str] = []
    taken = set(typed)
    for place, name in enumerate(typed, 1):
        if not name or name in names:
            stem = name = name or f"Column {place}"
            copy = 1
            while name in taken:
                copy += 1
                name = f"{stem} ({copy})"
            taken.add(name)
        names.append(name)
    if renamed := [new for old, new in zip(typed, names, strict=True) if old and old != new]:
        log.note(f"Columns that repeat a name are called {listed(renamed)}.")
    return names
