"""The lines of a text file."""

import io
import re
from collections.abc import Iterator

from mlcore.data.reading.rows import SPARE_ROWS
from mlcore.limits import Limits, too_many
from mlcore.progress import report

SAMPLE_BYTES = 65_536
COMMENT = re.compile(r"\s*(#|%|//)\s")
# A line drawn under a header or round a table: |---|:-:|, +----+----+ or ---- ----.
RULE = re.compile(r"(?=.*(?:[-=]{3}|:-|-:))[-=+:|\s]+$")
_FENCE = re.compile(r"```\w*\s*$")  # round a table copied from a chat or a README
_LINES_PER_ROW = 4
_WIDEST_SHEET = 16_384  # Excel may save this many empty cells on a line
_SAMPLE_LINES = 200


def lines_of(data: bytes, limits: Limits, separator: str | None = None) -> Iterator[str]:
    """Each line with its ending. One with far too many cells is refused before it is split."""
    most, file = max(_WIDEST_SHEET, limits.columns), io.BytesIO(data)
    for number, line in enumerate(io.TextIOWrapper(file, encoding="utf-8", newline=""), 1):
        if len(line) > most and len(line.split(separator, most)) > most:
            raise too_many(limits.columns, "columns")
        if number % 5000 == 0:
            report(file.tell() / len(data))
        yield "\n" if _FENCE.match(line) else line


def count_lines(data: bytes, limits: Limits) -> int:
    """Blank lines and comments take time to read too, so there is a limit to them."""
    returns = data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0
    lines = data.count(b"\n") + returns + (not data.endswith((b"\r", b"\n")))
    if lines > _LINES_PER_ROW * (limits.rows + SPARE_ROWS):
        raise too_many(limits.rows, "rows")
    return lines


def first_lines(text: str) -> list[str]:
    """The first whole lines that are not blank or comments."""
    lines = [line for line in re.split("[\r\n]+", text) if line.strip() and not _FENCE.match(line)]
    whole = lines[:-1] if len(lines) > 1 and len(text.encode()) > SAMPLE_BYTES - 4 else lines
    return ([line for line in whole if not COMMENT.match(line)] or whole)[:_SAMPLE_LINES]
