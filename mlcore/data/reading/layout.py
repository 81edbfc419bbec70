"""From a grid to named columns: the titles, the header and the body under it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pyarrow as pa

from mlcore.data import orange
from mlcore.data.formulas import unguarded
from mlcore.data.notes import quoted
from mlcore.data.options import SPACES, Log
from mlcore.data.reading.header import (
    are_row_labels,
    could_be_data,
    count_titles,
    distinct_names,
    header_score,
)
from mlcore.data.reading.odd_rows import refuse_ragged, without_footnotes, without_repeated_headers
from mlcore.data.reading.rows import SPARE_ROWS, Rows
from mlcore.data.schema import Declared
from mlcore.data.texts import Texts, blank, cleaned
from mlcore.errors import InputError
from mlcore.limits import Limits, check_size
from mlcore.words import count

# Lower-case words that are known to be names of columns (1) or values (-1).
Hints = Mapping[str, int]


@dataclass(frozen=True, eq=False)
class Body:
    columns: dict[str, Texts]  # as typed
    unnamed: frozenset[str] = frozenset()  # those whose cell in the header is blank
    declared: Declared = field(default_factory=dict)


def lay_out(grid: Rows, log: Log, limits: Limits, hints: Hints) -> Body:
    if not len(grid):
        raise InputError("The file is empty. It needs a header and some rows.")
    grid = _without_titles(grid, log, hints)
    declared, under = _declared(grid, log)
    header = _header(grid, log, hints)
    body = without_footnotes(grid[1 + under :] if header else grid, log)
    if not len(body):
        raise InputError("The table has a header but no rows. Add some rows under it.")
    if header:
        header = _lined_up(header, int(grid.widths[0]), body)
        body = without_repeated_headers(body, grid[:1], log)
    refuse_ragged(body, header, int(grid.widths[0]), log)
    kept = [
        (name, column, said)
        for name, column, said in zip(
            header or [""] * len(declared), body.columns, declared, strict=True
        )
        if name or not _is_empty(column)
    ]
    check_size(len(body), len(kept), limits)
    typed = unguarded(pa.array([name for name, _, _ in kept], pa.string()))
    names = distinct_names(cleaned(typed).to_pylist(), log)
    columns = [Texts.as_found(column) for _, column, _ in kept]
    return Body(
        {name: c.respelt(unguarded(c.values)) for name, c in zip(names, columns, strict=True)},
        frozenset(new for new, (old, _, _) in zip(names, kept, strict=True) if header and not old),
        {name: said for name, (_, _, said) in zip(names, kept, strict=True) if said},
    )


def _declared(grid: Rows, log: Log) -> tuple[list[dict], int]:
    """What Orange's rows under the names say about each column, and how many there are."""
    rows = grid[:3].lists()
    possible = log.options.header is not False and len(rows) == 3
    if possible and (declared := orange.read_rows(rows[1], rows[2])):
        log.settle(header=True)
        if log.options.separator == "," and log.options.decimal is None:
            log.settle(decimal=".")
        return declared, 2
    return [{} for _ in grid.columns], 0


def _top(grid: Rows) -> Rows:
    """Enough rows to guess from: the wider they are, the fewer it takes."""
    return grid[: max(30, min(2 * SPARE_ROWS, 4000 // len(grid.columns)))]


def _is_empty(column: pa.ChunkedArray) -> bool:
    return bool(blank(column[:10]).all() and blank(column).all())


def _without_titles(grid: Rows, log: Log, hints: Hints) -> Rows:
    titles = log.options.skip_rows
    if titles is None:
        first = grid[:3].lists()
        declared = len(first) == 3 and orange.read_rows(*first[1:])
        titles = 0 if declared else count_titles(_top(grid), log.options.separator == SPACES)
        rows = grid[: titles + 1].lists()
        titles = max(range(titles, -1, -1), key=lambda row: max(0, _hinted(rows[row], hints)))
        if titles:
            start = quoted(next(filter(None, rows[0])))
            text = f"Skipped {count(titles, 'title row')} above the table, from {start}."
            log.note(text, "skip_rows")
    if titles >= len(grid):
        raise InputError(f"No rows are left after {count(titles, 'title row')}. Skip fewer.")
    log.settle(skip_rows=titles)
    return grid[titles:]


def _hinted(row: list[str], hints: Hints) -> int:
    return sum(hints.get(cell.casefold(), 0) for cell in row)


def _header(grid: Rows, log: Log, hints: Hints) -> list[str] | None:
    rows, present = _top(grid).lists(), log.options.header
    if present is None:
        hinted = _hinted(rows[0], hints)
        score = hinted or header_score(rows)
        present = score >= 0
        if not present:
            log.note("The first row looks like data, so the columns are numbered.", "header")
        elif not hinted and could_be_data(rows, score):
            log.note("The first row is taken as the columns' names, but could be data.", "header")
    log.settle(header=present)
    return rows[0] if present else None


def _lined_up(header: list[str], width: int, body: Rows) -> list[str]:
    """NumPy prints a # before the names. R and pandas print no name over their row labels."""
    if header[0] == "#" and (body.widths == width - 1).all():
        return [*header[1:], ""]
    if (
        len(header) == width + 1
        and (body.widths == width + 1).all()
        and not _is_empty(body.columns[-1])
        and are_row_labels(body)
    ):
        return ["", *header[:-1]]
    return header
