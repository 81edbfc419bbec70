"""Fitting a document to the width of a printed page, where nothing can scroll."""

from collections.abc import Iterator
from dataclasses import replace

from playground.document.blocks import Document, Grid, Remark
from playground.document.words import text_columns

# In letters of a table's print, on A4, which is narrower than Letter.
PAGE_WIDTH = 88
CELL_PADDING = 2
LONGEST_WORD = 30  # a longer one is broken


def fitted(document: Document) -> Document:
    """A table that is too wide goes on below, with its first column repeated."""
    return [
        part
        for block in document
        for part in (_parts(block) if isinstance(block, Grid) else [block])
    ]


def _parts(grid: Grid) -> Iterator[Grid | Remark]:
    first, *widths = map(_narrowest, zip(grid.header, *grid.rows, strict=True))
    runs, room = [[0]], PAGE_WIDTH - first
    for column, width in enumerate(widths, 1):
        if width > room and len(runs[-1]) > 1:
            runs.append([0])
            room = PAGE_WIDTH - first
        runs[-1].append(column)
        room -= width
    for run in runs:
        if run is not runs[0]:
            yield Remark("The same rows, with their next columns:")
        header, *rows = ([row[column] for column in run] for row in (grid.header, *grid.rows))
        yield replace(grid, header=header, rows=rows, bars=grid.bars if run is runs[-1] else ())


def _narrowest(cells: tuple[str, ...]) -> int:
    """Lines break between words, so a column needs the room of its longest word."""
    longest = max((text_columns(word) for cell in cells for word in cell.split()), default=0)
    return min(longest, LONGEST_WORD) + CELL_PADDING
