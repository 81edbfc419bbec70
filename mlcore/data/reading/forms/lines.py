"""The lines of a text file."""

import io
import re
from collections.abc import Iterator

from mlcore.data.reading.rows import SPARE_ROWS
from mlcore.limits import Limits, too_many
from mlcore.progress import report

SAMPLE_BYTES = 65_536
_SAMPLE_LINES = 200
COMMENT = re.compile(r"\s*(#|%|//)\s")
# A line drawn under a header or round a table: |---|:-:|, +----+----+ or ---- ----.
RULE = re.compile(r"(?=.*(?:[-=]{3}|:-|-:))[-=+:|\s]+$")
QUOTED = r"""(?<![^,;|，\s])(?:"(?:[^"]|"")*+"|'(?:[^'\\\r\n]|\\.)*+'(?![^,;|，\s]))"""
LINES_PER_ROW = 4
WIDEST_SHEET = 16_384  # Excel may save this many empty cells on a line


def first_lines(data: bytes) -> list[str]:
    """The whole lines that are not blank or comments, with each quoted cell as one letter."""
    start = re.sub(QUOTED, "q", data[:SAMPLE_BYTES].decode(errors="ignore"))
    lines = [line for line in re.split("[\r\n]+", start) if line.strip()]
    whole = lines[:-1] if len(data) > SAMPLE_BYTES and len(lines) > 1 else lines
    return ([line for line in whole if not COMMENT.match(line)] or whole)[:_SAMPLE_LINES]


def sample_of(data: bytes) -> list[str]:
    """The first lines that may be rows, from which the form is told."""
    return [line for line in first_lines(data) if not RULE.match(line)]


def lines_of(data: bytes, limits: Limits, separator: str | None = None) -> Iterator[str]:
    """Each line with its ending. One with far too many cells is refused before it is split."""
    count_lines(data, limits)
    most, file = max(WIDEST_SHEET, limits.columns), io.BytesIO(data)
    for number, line in enumerate(io.TextIOWrapper(file, encoding="utf-8", newline=""), 1):
        if len(line) > most and len(line.split(separator, most)) > most:
            raise too_many(limits.columns, "columns")
        if number % 5000 == 0:
            report(file.tell() / len(data))
        yield line


def last_line(data: bytes) -> int:
    """The number of the line on which the data ends."""
    returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    return data.count(b"\n") + returns + 1


def count_lines(data: bytes, limits: Limits) -> int:
    """Blank lines and comments take time to read too, so there is a limit to them."""
    lines = last_line(data) - data.endswith((b"\r", b"\n"))
    if lines > LINES_PER_ROW * (limits.rows + SPARE_ROWS):
        raise too_many(limits.rows, "rows")
    return lines
