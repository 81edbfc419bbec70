"""Step 2: from rows of text to named columns, past the titles and the header."""

from typing import Any

import pyarrow as pa

from mlcore.data import orange
from mlcore.data.formulas import unguarded
from mlcore.data.notes import ReadError
from mlcore.data.options import Log
from mlcore.data.reading.cells import odd_rows, shapes
from mlcore.data.reading.cells.header import Hints, find_names, lined_up, without_titles
from mlcore.data.reading.forms import Readable, read_form
from mlcore.data.reading.rows import NamedColumns, TextRows, distinct_names, is_blank
from mlcore.data.texts import Texts, cleaned
from mlcore.errors import InputError
from mlcore.limits import Limits, check_size


def read_cells(
    source: Readable, log: Log, limits: Limits, hints: Hints | None = None, optional: str = ""
) -> NamedColumns:
    """New rows come with `hints`, and may stop short of a last column that is named `optional`."""
    form = read_form(source, log, limits, one_column=bool(hints))
    cells = (
        form
        if isinstance(form, NamedColumns)
        else _laid_out(form, log, limits, hints or {}, optional)
    )
    if len(cells.columns) < 2 and not hints:
        raise ReadError(
            "The table has only one column. It needs at least an attribute and a class, "
            "separated by commas, semicolons, tabs, pipes or spaces.",
            "separator",
        )
    return cells


def _laid_out(
    rows: TextRows, log: Log, limits: Limits, hints: Hints, optional: str
) -> NamedColumns:
    if not len(rows):
        raise InputError("The file is empty. It needs a header and some rows.")
    rows = odd_rows.without_comments(rows, log)
    if declared := _declared(rows, log):
        header, body = rows[:1].lists()[0], rows[1 + declared[0] :]
    else:
        rows = shapes.upright(without_titles(rows, log, hints), log, limits)
        header = find_names(rows, log, hints)
        body = odd_rows.without_footnotes(rows[bool(header) :], log)
    if not len(body):
        raise InputError("The table has a header but no rows. Add some rows under it.")
    if header and not declared:
        header = lined_up(header, int(rows.widths[0]), body, log)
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
) -> NamedColumns:
    typed = unguarded(pa.array(header or [""] * len(body.columns), pa.string()))
    names = cleaned(typed).to_pylist()
    if declared is None:
        flagged = [orange.read_name(name) for name in names]
        names, declared = [name for name, _ in flagged], [said for _, said in flagged]
    kept = [n for n, column in enumerate(body.columns) if names[n] or not is_blank(column)]
    check_size(len(body), len(kept), limits)
    places = dict(zip(distinct_names([names[n] for n in kept], log), kept, strict=True))
    columns = {name: Texts.as_found(body.columns[place]) for name, place in places.items()}
    return NamedColumns(
        {name: texts.respelt(unguarded(texts.values)) for name, texts in columns.items()},
        frozenset(name for name, place in places.items() if header and not names[place]),
        {name: declared[place] for name, place in places.items() if declared[place]},
    )


def _declared(rows: TextRows, log: Log) -> tuple[int, list[dict[str, Any]]] | None:
    """How many of Orange's rows follow the names, and what they say about each column."""
    options = log.options
    if options.header is False or options.skip_rows or options.shape == "sideways":
        return None
    found = orange.read_header(rows[1:8].lists())
    if found is None or (found[0] == 1 and options.shape == "rows"):
        return None
    if found[0] == 1:
        text = "The row under the names is read as the columns' kinds, as Orange has them."
        log.note(text, "shape", "rows")
    decimal = options.decimal or ("." if options.separator == "," else None)
    log.settle(header=True, skip_rows=0, decimal=decimal)
    return found
