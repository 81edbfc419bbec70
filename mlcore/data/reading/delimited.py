"""Text with separators. The standard library finds the separator and splits the cells."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from statistics import median_high

import numpy as np
import pyarrow as pa
import pyarrow.csv

from mlcore.data.options import SPACES
from mlcore.data.reading.lines import count_lines, lines_of
from mlcore.data.reading.rows import SPARE_ROWS, SplitLine, TextRows, gather, stacked, within_limits
from mlcore.data.texts import blank
from mlcore.errors import InputError
from mlcore.limits import Limits

_MARKS = "\t;|,\0"  # the likeliest first, if several fit. The last stands for a full-width comma.
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])[^\s;|,]*[0-9],[0-9]+[^\s;|,]?(?![^\s;|])")


def sniff(lines: list[str]) -> str:
    """The separator of lines whose quoted cells are masked. Typed text may have only spaces."""
    lines = [re.sub("['\"]", "", line).replace("，", "\0") for line in lines]
    lines = [_DECIMAL_COMMA.sub("0", x) if re.search(r"\S[\s;|]+\S", x) else x for x in lines]
    # Titles, footnotes and damaged rows have another number of cells than most, and are left out.
    marked = [found for line in lines if (found := set(line) & set(_MARKS))]
    marks = "".join(set(_MARKS).intersection(*marked)) or _MARKS
    cells = [max(map(line.count, marks)) for line in lines]
    usual = median_high(cells or [0])
    sample = [line for line, found in zip(lines, cells, strict=True) if found == usual][:20]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_MARKS)
    try:
        return sniffer.sniff("\n".join(sample), marks).delimiter.replace("\0", "，")
    except csv.Error:
        return SPACES


def split(data: bytes, separator: str, limits: Limits) -> TextRows:
    """Titles and the header go row by row. Arrow takes the rest at once, if it is regular."""
    head = list(islice(_split_lines(data, separator, limits), SPARE_ROWS + 1))
    if len(head) <= SPARE_ROWS:
        return gather(head, limits)
    first_line, width = head[-1][0], len(head.pop()[1])
    lines = count_lines(data, limits)
    rows = lines - SPARE_ROWS
    if rows > limits.rows or rows * width > limits.cells or width > limits.columns:
        # Count without keeping anything: the excess may be only blank rows and cells.
        deque(within_limits(_split_lines(data, separator, limits), limits), maxlen=0)
    elif width > 1 and _suits_arrow(data, separator):
        rest = _regular_rows(data, separator, np.arange(first_line, lines + 1), width)
        if rest is not None:
            return stacked([gather(head, limits), rest])
    return gather(_split_lines(data, separator, limits), limits)


def _split_lines(data: bytes, separator: str, limits: Limits) -> Iterator[SplitLine]:
    taken: list[str] = []  # the lines of the row being read
    padded = _has_padded_quotes(data, separator)

    def taking() -> Iterator[str]:
        for line in lines_of(data, limits, separator):
            taken.append(line)
            yield line
        taken.append("")  # only a quote left open reads past the end

    def reader(text: Iterator[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(text, delimiter=separator, skipinitialspace=padded, strict=strict)

    number = 1
    try:
        for cells in reader(taking(), strict=False):
            if len(taken) > 1:  # a stray quote must not swallow the rows below it
                next(reader(iter(taken), strict=True))
            yield number, cells
            number += len(taken)
            taken.clear()
    except csv.Error as error:
        if '"' in taken[0]:
            problem = 'opens a quote (") that is never closed. Close or remove it'
        else:
            problem = f"has a cell of more than {csv.field_size_limit():,} characters. Shorten it"
        raise InputError(f"Line {number:,} {problem}.") from error


def _has_padded_quotes(data: bytes, separator: str) -> bool:
    return b'"' in data and (f'{separator} "'.encode() in data or b'  "' in data)


def _suits_arrow(data: bytes, separator: str) -> bool:
    odd_quotes = b'"' in data and (data.count(b'"') % 2 or _has_padded_quotes(data, separator))
    return separator.isascii() and not odd_quotes


def _regular_rows(data: bytes, separator: str, lines: np.ndarray, width: int) -> TextRows | None:
    """The given last lines, or None unless each is one row of that width."""
    names = [str(place) for place in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=names, skip_rows=lines[0] - 1, use_threads=False, block_size=2**22
            ),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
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
    return TextRows(table.columns, lines, np.full(len(lines), width)).where(~empty)
