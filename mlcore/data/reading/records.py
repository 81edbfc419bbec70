"""The rows of a text file, one at a time, each with the number of its line."""

import csv
import io
import re
from collections.abc import Iterator

from mlcore.data.options import SPACES
from mlcore.data.reading.dialect import RULE, WIDE_GAP, evenness, sample_lines
from mlcore.data.reading.rows import SPARE_ROWS, SplitLine
from mlcore.errors import InputError
from mlcore.limits import Limits, too_many

_LINES_PER_ROW = 4
_WIDEST_SHEET = 16_384  # Excel may save this many empty cells on a line
_FENCE = re.compile(r"```\w*\s*$")  # round a table copied from a chat or a README


def records(data: bytes, separator: str, quote: str, limits: Limits) -> Iterator[SplitLine]:
    lines = _lines(data, separator, limits)
    if separator == SPACES:
        return _spaced(lines, sample_lines(data), quote)
    if separator == "|" and any(map(RULE.match, sample_lines(data))):
        return _markdown(lines)
    return _separated(lines, separator, quote, has_padded_quotes(data, separator, quote))


def count_lines(data: bytes, limits: Limits) -> int:
    """Blank lines and comments take time to read too, so there is a limit to them."""
    returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    lines = data.count(b"\n") + returns + (not data.endswith((b"\r", b"\n")))
    if lines > _LINES_PER_ROW * (limits.rows + SPARE_ROWS):
        raise too_many(limits.rows, "rows")
    return lines


def has_padded_quotes(data: bytes, separator: str, quote: str) -> bool:
    starts = (f"{separator} {quote}", f"  {quote}")
    return quote.encode() in data and any(start.encode() in data for start in starts)


def _lines(data: bytes, separator: str, limits: Limits) -> Iterator[str]:
    most = max(_WIDEST_SHEET, limits.columns)
    for line in io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline=""):
        if len(line) > most:  # splitting such a line could take far more memory than the file
            cells = line.split(None if separator == SPACES else separator, most)
            if len(cells) > most:
                raise too_many(limits.columns, "columns")
        yield "\n" if _FENCE.match(line) else line


def _separated(
    lines: Iterator[str], separator: str, quote: str, padded: bool
) -> Iterator[SplitLine]:
    taken: list[str] = []  # the lines of the row being read

    def taking() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line
        taken.append("")  # only a quote left open reads past the end

    def reader(text: Iterator[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(
            text, delimiter=separator, quotechar=quote, skipinitialspace=padded, strict=strict
        )

    number = 1
    try:
        for cells in reader(taking(), strict=False):
            if len(taken) > 1:  # a stray quote must not swallow the rows below it
                next(reader(iter(taken), strict=True))
            yield number, cells
            number += len(taken)
            taken.clear()
    except csv.Error as error:
        if quote in taken[0]:
            problem = f"opens a quote ({quote}) that is never closed. Close or remove it"
        else:
            problem = f"has a cell of more than {csv.field_size_limit():,} characters. Shorten it"
        raise InputError(f"Line {number:,} {problem}.") from error


def _markdown(lines: Iterator[str]) -> Iterator[SplitLine]:
    under_header = False
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if RULE.match(line) and not (under_header and "|" in line and " " in line):
            under_header |= "|" in line
        else:
            cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line))
            yield number, [cell.strip().replace(r"\|", "|") for cell in cells]


def _spaced(lines: Iterator[str], sample: list[str], quote: str) -> Iterator[SplitLine]:
    """Split at any spaces, or only at wide gaps if that keeps "New York" in one column."""
    by_gaps = evenness(WIDE_GAP.split(line.strip()) for line in sample)
    wide = by_gaps > evenness(line.split() for line in sample)
    word = r"\S+(?: \S+)*" if wide else r"\S+"
    cell = re.compile(rf"{quote}((?:[^{quote}]|{quote}{quote})*+){quote}(?!\S)|({word})")
    for number, line in enumerate(lines, 1):
        if RULE.match(line):
            continue
        if wide or quote in line:
            found = cell.findall(line)
            yield number, [bare or inner.replace(2 * quote, quote) for inner, bare in found]
        else:
            yield number, line.split()
