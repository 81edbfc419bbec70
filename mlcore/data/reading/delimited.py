"""Text with separators, read into a grid."""

import re
from collections import deque
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from mlcore.data.options import SEPARATORS, SPACES, Log
from mlcore.data.reading.dialect import RULE, guess_quote, guess_separator, sample_lines
from mlcore.data.reading.records import count_lines, has_padded_quotes, records
from mlcore.data.reading.rows import SPARE_ROWS, Rows, gather, stacked, within_limits
from mlcore.data.texts import blank
from mlcore.limits import Limits

_EXCEL_HINT = re.compile(rb'"?sep=([,;|:\t ])"?[,;]*(?=[\r\n])', re.IGNORECASE)


def read_delimited(data: bytes, log: Log, limits: Limits) -> Rows:
    separator = log.options.separator
    if hint := _EXCEL_HINT.match(data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    separator = separator or guess_separator(sample_lines(data))
    if log.options.separator is None and separator != ",":
        name = SEPARATORS.get(separator, separator).lower()
        log.note(f"The cells are separated by {name}.", "separator")
    log.settle(separator=separator)
    quote = guess_quote(data, separator)
    if quote == "'":
        log.note("The single quotes round cells are dropped.")
    return split(data, separator, quote, limits)


def split(data: bytes, separator: str, quote: str, limits: Limits) -> Rows:
    """Titles and the header go row by row. Arrow takes the rest at once, if it is regular."""
    head = list(islice(records(data, separator, quote, limits), SPARE_ROWS + 1))
    if len(head) <= SPARE_ROWS:
        return gather(head, limits)
    first_line, width = head[-1][0], len(head.pop()[1])
    lines = count_lines(data, limits)
    rows = lines - SPARE_ROWS
    if rows > limits.rows or rows * width > limits.cells or width > limits.columns:
        # Count without keeping anything: the excess may be only blank rows and cells.
        deque(within_limits(records(data, separator, quote, limits), limits), maxlen=0)
    elif width > 1 and _suits_arrow(data, separator, quote):
        rest = _regular_rows(data, separator, quote, np.arange(first_line, lines + 1), width)
        if rest is not None:
            return stacked([gather(head, limits), rest])
    return gather(records(data, separator, quote, limits), limits)


def _suits_arrow(data: bytes, separator: str, quote: str) -> bool:
    if separator == SPACES or not separator.isascii():
        return False
    if separator == "|" and any(map(RULE.match, sample_lines(data))):
        return False
    mark = quote.encode()
    return mark not in data or not (
        data.count(mark) % 2 or has_padded_quotes(data, separator, quote)
    )


def _regular_rows(
    data: bytes, separator: str, quote: str, lines: np.ndarray, width: int
) -> Rows | None:
    """The given last lines as a grid, or None unless each is one row of that width."""
    names = [str(place) for place in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=names, skip_rows=lines[0] - 1, use_threads=False, block_size=2**22
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator, quote_char=quote, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
    except pa.ArrowInvalid:
        return None
    if len(table) != len(lines):
        return None
    empty = np.ones(len(lines), bool)
    for column in table.columns:
        if empty.any():
            empty[empty] = blank(column.filter(empty))
    return Rows(table.columns, lines, np.full(len(lines), width)).where(~empty)
