"""Text with separators. The csv module finds the separator, and Arrow splits the cells."""

import csv
import re
from dataclasses import replace
from statistics import median_high, mode

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.csv import ConvertOptions, InvalidRow, ParseOptions, ReadOptions, read_csv

from mlcore.data.options import SPACES
from mlcore.data.reading.forms.lines import (
    LINES_PER_ROW,
    SAMPLE_BYTES,
    WIDEST_SHEET,
    count_lines,
    last_line,
)
from mlcore.data.reading.rows import SPARE_ROWS, TextRows, stacked
from mlcore.errors import InputError
from mlcore.limits import Limits, check_size, too_many

_STAND_IN = "\x01"  # for the full-width comma: both libraries only know ASCII separators
_MARKS = f"\t,;|{_STAND_IN}"  # the likeliest first, if several fit
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])[^\s;|,]*[0-9],[0-9]+[^\s;|,]?(?![^\s;|])")


def sniff(lines: list[str]) -> str:
    """The separator of lines whose quoted cells are masked. Typed text may have only spaces.

    The sniffer wants the same count on nearly every line, so it gets only the usual ones: titles,
    footnotes, damaged rows and decimal commas would make it give up.
    """
    lines = [re.sub("['\"]", "", line).replace("，", _STAND_IN) for line in lines]
    lines = [_DECIMAL_COMMA.sub("0", x) if re.search(r"\S[\s;|]+\S", x) else x for x in lines]
    marked = [found for line in lines if (found := set(line) & set(_MARKS))]
    marks = "".join(set(_MARKS).intersection(*marked)) or _MARKS
    cells = [max(map(line.count, marks)) for line in lines]
    usual = median_high(cells or [0])
    sample = [line for line, found in zip(lines, cells, strict=True) if found == usual][:20]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_MARKS)
    try:
        return sniffer.sniff("\n".join(sample), marks).delimiter.replace(_STAND_IN, "，")
    except csv.Error:
        return SPACES


def parse(
    data: bytes, separator: str, width: int, most_odd: int = 0
) -> tuple[pa.Table, list[InvalidRow]]:
    """The rows that have `width` cells, and the odd ones that have not. Too many is an error."""
    names, odd = [str(place) for place in range(width)], []

    def set_aside(row: InvalidRow) -> str:
        odd.append(row)
        return "skip" if len(odd) <= most_odd else "error"

    table = read_csv(
        pa.BufferReader(data),
        ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        ParseOptions(delimiter=separator, ignore_empty_lines=False, invalid_row_handler=set_aside),
        ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    return table, odd


def split(data: bytes, separator: str, limits: Limits) -> TextRows:
    """Arrow takes rows of one width. Titles and other odd rows are filled up and parsed apart."""
    if not separator.isascii():
        rows = split(data.replace(separator.encode(), _STAND_IN.encode()), _STAND_IN, limits)
        columns = [pc.replace_substring(column, _STAND_IN, separator) for column in rows.columns]
        return replace(rows, columns=columns)
    data = _without_space_before_quotes(data, separator) or b"\n"
    lines, width = count_lines(data, limits), _usual_width(data, separator)
    _check_room(lines, width, data, limits)
    if lines > limits.rows + SPARE_ROWS and _starts_with_rows(
        data, separator, limits.rows + SPARE_ROWS + 1
    ):
        raise too_many(limits.rows, "rows")
    try:
        table, odd = parse(data, separator, width, limits.rows + SPARE_ROWS)
    except pa.ArrowInvalid as error:
        raise too_many(limits.rows, "rows") from error
    found = len(table) + len(odd)
    _refuse_open_quote(data, separator, last_line_only=found == lines)

    numbers = np.delete(np.arange(1, found + 1), [row.number - 1 for row in odd])
    rows = TextRows(table.columns, numbers, np.full(len(table), width)).without_blanks()
    check_size(len(rows), len(rows.columns), limits, SPARE_ROWS)
    if odd:
        rows = stacked([rows, _filled_up(odd, separator, data, limits).without_blanks()], limits)
        rows = rows.take(np.argsort(rows.lines))
    if found < lines:  # a quoted cell has several lines
        breaks = sum(pc.count_substring_regex(c, r"\r\n?|\n").to_numpy() for c in rows.columns)
        rows = replace(rows, lines=rows.lines + np.cumsum(breaks) - breaks)
    return rows


def _starts_with_rows(data: bytes, separator: str, count: int) -> bool:
    """Whether that many lines are surely rows: not blank, and with no quote left open.

    Parsing would tell too, but takes five times the file's size in memory.
    """
    mark = re.escape(separator.encode())
    quoted = rb'(?<![^%s\r\n])"(?:[^"\r\n]++|"")*+"' % mark
    row = rb'(?=[^\r\n]*?[^\W%s])(?:[^"\r\n]++|%s)*+(?:[\r\n]++|\Z)' % (mark, quoted)
    return bool(re.match(rb"[\r\n]*+(?:%s){%d}+" % (row, count), data))


def _usual_width(data: bytes, separator: str) -> int:
    first = re.sub(b'"[^"]*"', b"", data[:SAMPLE_BYTES]).splitlines()
    return mode([line.count(separator.encode()) + 1 for line in first if line] or [1])


def _filled_up(odd: list[InvalidRow], separator: str, data: bytes, limits: Limits) -> TextRows:
    widths = [row.actual_columns for row in odd]
    widest = max(widths)
    _check_room(len(odd), widest, data, limits)
    text = "".join(f"\n{row.text}{separator * (widest - row.actual_columns)}" for row in odd)
    table = parse(text.encode(), separator, widest)[0][1:]
    return TextRows(table.columns, np.array([row.number for row in odd]), np.array(widths))


def _check_room(lines: int, width: int, data: bytes, limits: Limits) -> None:
    """Blank cells do not count towards the limits, but they take memory until they are dropped."""
    if width > max(WIDEST_SHEET, limits.columns):
        raise too_many(limits.columns, "columns")
    if (lines - SPARE_ROWS) * width > len(data) + LINES_PER_ROW * limits.cells:
        raise too_many(limits.cells, "cells")


def _without_space_before_quotes(data: bytes, separator: str) -> bytes:
    """To Arrow, a quote only counts as a cell's first character."""
    mark = separator.encode()
    if b'"' not in data or not (mark + b' "' in data or b'  "' in data):
        return data
    return re.sub(rb'(?<![^%s\r\n]) *+("(?:[^"]++|"")*+")?' % re.escape(mark), rb"\1", data)


def _refuse_open_quote(data: bytes, separator: str, last_line_only: bool) -> None:
    """Arrow lets a stray quote swallow the rows below it."""
    inside = rb"[^%s\r\n]" % re.escape(separator.encode())
    on_one_line, whole_cell = rb'"(?:[^"\r\n]++|"")*+"', rb'"(?:[^"]++|"")*+"(?!%s)' % inside
    sound = re.compile(rb'(?:[^"]++|(?<=%s)"|%s|%s)*+' % (inside, on_one_line, whole_cell))
    found = sound.match(data, data.rfind(b"\n", 0, -1) + 1 if last_line_only else 0)
    if found and found.end() < len(data):
        problem = 'opens a quote (") that is never closed. Close or remove it'
        raise InputError(f"Line {last_line(data[: found.end()]):,} {problem}.")
