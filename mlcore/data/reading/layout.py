"""From rows of text to named columns: the titles, the header and the body under it."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from mlcore.data import orange
from mlcore.data.formulas import unguarded
from mlcore.data.notes import ReadError, quoted
from mlcore.data.options import SPACES, Log
from mlcore.data.reading import odd_rows, shapes
from mlcore.data.reading.header import (
    are_row_labels,
    could_be_data,
    count_titles,
    distinct_names,
    header_score,
)
from mlcore.data.reading.rows import SPARE_ROWS, Body, TextRows
from mlcore.data.texts import Texts, blank, cleaned
from mlcore.errors import InputError
from mlcore.limits import Limits, check_size
from mlcore.words import count

# Lower-case words that are known to be names of columns (1) or values (-1).
Hints = Mapping[str, int]


def lay_out(rows: TextRows, log: Log, limits: Limits, hints: Hints, optional: str = "") -> Body:
    """Rows may stop short of a last column that is named `optional`."""
    if not len(rows):
        raise InputError("The file is empty. It needs a header and some rows.")
    rows = odd_rows.without_comments(rows, log)
    if declared := _declared(rows, log):
        header, body = rows[:1].lists()[0], rows[1 + declared[0] :]
    else:
        rows = shapes.upright(_without_titles(rows, log, hints), log, limits)
        header = _header(rows, log, hints)
        body = odd_rows.without_footnotes(rows[bool(header) :], log)
    if not len(body):
        raise InputError("The table has a header but no rows. Add some rows under it.")
    if header and not declared:
        header = _lined_up(header, int(rows.widths[0]), body)
        body = odd_rows.without_repeated_headers(body, rows[:1], log)
    odd_rows.refuse_ragged(body, header, int(rows.widths[0]), log, optional)
    named = _named(body, header, declared[1] if declared else None, log, limits)
    return shapes.with_counts(shapes.with_coordinates(named, log, limits), log, limits)


def _named(
    body: TextRows,
    header: list[str],
    declared: list[dict[str, Any]] | None,
    log: Log,
    limits: Limits,
) -> Body:
    typed = unguarded(pa.array(header or [""] * len(body.columns), pa.string()))
    names = cleaned(typed).to_pylist()
    if declared is None:
        flagged = [orange.read_name(name) for name in names]
        names, declared = [name for name, _ in flagged], [said for _, said in flagged]
    kept = [n for n, column in enumerate(body.columns) if names[n] or not _is_empty(column)]
    check_size(len(body), len(kept), limits)
    places = dict(zip(distinct_names([names[n] for n in kept], log), kept, strict=True))
    columns = {name: Texts.as_found(body.columns[place]) for name, place in places.items()}
    return Body(
        {name: texts.respelt(unguarded(texts.values)) for name, texts in columns.items()},
        frozenset(name for name, place in places.items() if header and not names[place]),
        {name: declared[place] for name, place in places.items() if declared[place]},
    )


def _declared(rows: TextRows, log: Log) -> tuple[int, list[dict[str, Any]]] | None:
    """How many of Orange's rows follow the names, and what they say about each column."""
    options = log.options
    if options.header is False or options.skip_rows or options.shape == "sideways":
        return None
    if found := orange.read_header(rows[1:8].lists()):
        decimal = options.decimal or ("." if options.separator == "," else None)
        log.settle(header=True, skip_rows=0, decimal=decimal)
    return found


def _top(rows: TextRows) -> TextRows:
    """Enough rows to guess from: the wider they are, the fewer it takes."""
    return rows[: max(30, min(2 * SPARE_ROWS, 4000 // len(rows.columns)))]


def _is_empty(column: pa.ChunkedArray) -> bool:
    return bool(blank(column[:10]).all() and blank(column).all())


def _without_titles(rows: TextRows, log: Log, hints: Hints) -> TextRows:
    titles = log.options.skip_rows
    if titles is None:
        titles = count_titles(_top(rows), log.options.separator == SPACES)
        top = rows[: titles + 1].lists()
        titles = max(range(titles, -1, -1), key=lambda row: max(0, _hinted(top[row], hints)))
        if titles:
            first = quoted(next(filter(None, top[0])))
            text = f"Skipped {count(titles, 'title row')} above the table, from {first}."
            log.note(text, "skip_rows")
    if titles >= len(rows):
        problem = f"No rows are left after {count(titles, 'title row')}. Skip fewer."
        raise ReadError(problem, "skip_rows", 0)
    log.settle(skip_rows=titles)
    return rows[titles:]


def _hinted(row: list[str], hints: Hints) -> int:
    return sum(hints.get(cell.casefold(), 0) for cell in row)


def _header(rows: TextRows, log: Log, hints: Hints) -> list[str]:
    """The names, or none."""
    top, present = _top(rows).lists(), log.options.header
    if present is None:
        hinted = _hinted(top[0], hints)
        score = hinted or header_score(top)
        present = score >= 0
        if not present:
            log.note("The first row looks like data, so the columns are numbered.", "header")
        elif not hinted and could_be_data(top, score):
            log.note("The first row is taken as the columns' names, but could be data.", "header")
    log.settle(header=present)
    return top[0] if present else []


def _lined_up(header: list[str], width: int, body: TextRows) -> list[str]:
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
