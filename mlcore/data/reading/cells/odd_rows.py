"""Rows that are not data: comments, footnotes, the header again, and ragged ones."""

import numpy as np
import pyarrow.compute as pc

from mlcore.data.notes import ReadError, quoted
from mlcore.data.options import SPACES, Log
from mlcore.data.reading.cells.header import filled
from mlcore.data.reading.rows import SPARE_ROWS, TextRows, reach
from mlcore.data.texts import blank, flags, matching
from mlcore.words import count

_FOOTNOTES = 10


def without_comments(rows: TextRows, log: Log) -> TextRows:
    """Drop the lines that start with #, % or //, unless their cells fit the table.

    Those above the table are left to be told from its header, which may start the same way.
    """
    first = rows.columns[0]
    marked = matching(first, r"^\s*(#|%|//)")
    if len(rows.columns) < 2 or marked.all() or not marked.any():
        return rows
    apart = matching(first, r"^\s*(#+|%|//)(\s|$)")
    usual = np.bincount(rows.widths[~marked]).argmax()
    second = rows.columns[1]
    prose = matching(second, "^ ") & ~matching(second.filter(~marked), "^ ").any()
    if log.options.sheet or log.options.separator != ",":
        prose |= blank(second) & blank(rows.columns[-1]) | (log.options.separator == SPACES)
    comments = marked & ((rows.widths != usual) | (apart & prose))
    top = int(marked.argmin())
    comments[:top] = False
    if comments.any():
        start = quoted(" ".join(rows.where(comments)[:1].lists()[0]).strip())
        log.note(f"Skipped {count(int(comments.sum()), 'comment line')}, from {start}.")
    return rows.where(~comments)


def without_footnotes(body: TextRows, log: Log) -> TextRows:
    """Drop the last few rows if they are prose that does not fill the columns."""
    tail = body[-2 * _FOOTNOTES :]
    rows = tail.lists()
    usual = max(map(filled, rows), default=0)
    start = len(rows)
    for place in range(len(rows) - 1, 0, -1):
        row, width = rows[place], tail.widths[place]
        text, alone = " ".join(row).strip(), filled(row) == 1 < usual
        narrow = width < tail.widths[0] and filled(row) < usual
        if not (narrow or alone):
            break
        apart = tail.lines[place] - tail.lines[place - 1] > tail.lines[1] - tail.lines[0]
        words = any(" " in cell for cell in row) or log.options.separator == SPACES
        sentence = ": " in text or len(text.split()) > 3
        if narrow:
            footnote = sum([apart, words, alone]) >= 2
        else:  # it could be a row that is being filled in, so it takes more
            footnote = apart and (sentence or log.options.sheet is not None)
        if footnote:
            start = place
    if start == len(rows):
        return body
    skipped, first = len(rows) - start, quoted(next(filter(None, rows[start])))
    log.note(f"Skipped {count(skipped, 'line')} under the table, from {first}.")
    return body[:-skipped]


def without_repeated_headers(body: TextRows, header: TextRows, log: Log) -> TextRows:
    """Joined files and the pages of a PDF each bring the header again."""
    repeats = None
    for typed, column in zip(header.columns, body.columns, strict=True):
        if typed[0].as_py():
            same = flags(pc.equal(column, typed[0]))
            if not same.any() or (repeats is not None and (same != repeats).any()):
                return body
            repeats = same
    if repeats is None or 5 * repeats.sum() > len(body):
        return body
    log.note(f"Skipped {count(int(repeats.sum()), 'row')} repeating the header.")
    return body.where(~repeats)


def refuse_ragged(
    body: TextRows, header: list[str], header_width: int, log: Log, optional: str
) -> None:
    """Empty cells at the end of a row may come and go. Any other cell shifts the columns."""
    usual = int(np.bincount(body.widths).argmax())
    if header:
        needed = reach(header)
        allowed = max(header_width, needed)
    else:
        needed = max(map(reach, body.where(body.widths == usual)[:SPARE_ROWS].lists()))
        allowed = usual
    may_lack = bool(optional and header) and header[needed - 1].casefold() == optional.casefold()
    ragged = body.widths < needed - may_lack
    for place in range(needed, len(body.columns)):
        ragged |= ~blank(body.columns[place]) & ((place >= allowed) | (body.widths > usual))
    if not ragged.any():
        return
    row = int(ragged.argmax())
    width = int(body.widths[row])
    if header and ragged.all():
        advice = "Give each column one name. Put double quotes round a cell with a separator in it"
    elif width < needed:
        advice = "Add what is missing, with ? for an unknown value"
    elif log.options.separator == SPACES:
        advice = "Put double quotes round any value with a space in it"
    else:
        advice = "Remove the extra cells, or put double quotes round a value with the separator"
    raise ReadError(
        f"Line {body.lines[row]:,} has {count(width, 'cell')}, but "
        f"{'the header has' if header else 'most rows have'} {needed}. {advice}.",
        "separator",
    )
