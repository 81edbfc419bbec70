"""Where a table starts, and whether its first row names the columns."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median_high

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data.notes import ReadError, quoted
from mlcore.data.numerals import GAP_WORDS, number_parts
from mlcore.data.options import SPACES, Log
from mlcore.data.reading.forms.lines import COMMENT
from mlcore.data.reading.forms.typed import POINT
from mlcore.data.reading.guessing.roles import OUTCOME_NAMES
from mlcore.data.reading.rows import SPARE_ROWS, TextRows, is_blank, reach
from mlcore.data.texts import matching
from mlcore.kinds import MISSING
from mlcore.words import count

# Lower-case words that are known to be names of columns (1) or values (-1).
Hints = Mapping[str, int]
Sample = Sequence[Sequence[str]]
_CLEARLY = 2  # an average vote that a row of data hardly ever gets
_OPPOSITES = ({"yes", "no"}, {"true", "false"})


def without_titles(rows: TextRows, log: Log, hints: Hints) -> TextRows:
    titles = log.options.skip_rows
    if titles is None:
        titles = _count_titles(_top(rows), log.options.separator == SPACES)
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


def find_names(rows: TextRows, log: Log, hints: Hints) -> list[str]:
    """The names, or none."""
    top, present = _top(rows).lists(), log.options.header
    if present is None:
        hinted = _hinted(top[0], hints)
        score = hinted or _header_score(top)
        present = score >= 0
        if not present:
            log.note("The first row looks like data, so the columns are numbered.", "header")
        elif not hinted and _could_be_data(top, score):
            log.note("The first row is taken as the columns' names, but could be data.", "header")
    log.settle(header=present)
    return top[0] if present else []


def lined_up(header: list[str], width: int, body: TextRows, log: Log) -> list[str]:
    """NumPy prints a # before the names. R and pandas print no name over their row labels."""
    if header[0] == "#" and (body.widths == width - 1).all():
        return [*header[1:], ""]
    if (
        len(header) == width + 1
        and (body.widths == width + 1).all()
        and not is_blank(body.columns[-1])
        and _are_row_labels(body)
        and (log.options.shape == "rows" or not any(map(_holds_thousands, body.columns[1:])))
    ):
        return ["", *header[:-1]]
    return header


def _holds_thousands(column: pa.ChunkedArray) -> bool:
    """Whether the cells look like the tails of numbers such as 40,000, split at their comma."""
    cells = column[:SPARE_ROWS]
    return bool(matching(cells, r"^[0-9]{3}(\.[0-9]+)?$").all() and matching(cells, "^0").any())


def _top(rows: TextRows) -> TextRows:
    """Enough rows to guess from: the wider they are, the fewer it takes."""
    return rows[: max(30, min(2 * SPARE_ROWS, 4000 // len(rows.columns)))]


def _looks_like_number(cell: str) -> bool:
    return bool(number_parts(cell) or re.fullmatch(POINT, cell))


def filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _count_titles(top: TextRows, spaced: bool) -> int:
    """How many of the first rows stand above the table."""
    rows = [[cell[:100] for cell in row] for row in top.lists()]  # they are gone through many times
    lower = slice(len(rows) // 2, None)
    usual, width = median_high(map(filled, rows[lower])), median_high(top.widths[lower])

    def is_full(place: int) -> bool:
        row, below = rows[place], rows[place + 1 :]
        if filled(row) < usual or reach(row) > width:
            return False
        if not below:
            return True
        if row[0].startswith(("#", "%", "//")):
            return not (COMMENT.match(below[0][0]) or _header_score(below) > 0)
        # A title may happen to have as many words, or commas, as the table has columns.
        if spaced or top.lines[place + 1] - top.lines[place] > 1:
            names_class = _header_score(rows[place:]) == math.inf
            return names_class or _header_score(below) < _CLEARLY * usual
        return True

    def could_be_a_row(place: int) -> bool:
        row = rows[place]
        if spaced and top.widths[place] < width and not _are_row_labels(top[place + 1 :]):
            return False  # a few words, and not a header
        return filled(row) > 1 and 2 * filled(row) >= usual and not COMMENT.match(row[0])

    start = next(filter(is_full, range(len(rows))), 0)
    # Above a row of data, a row with gaps is a header that lacks a name, or more data.
    while start and could_be_a_row(start - 1) and _lacks_header(rows[start:]):
        start -= 1
    return start


def _are_row_labels(body: TextRows) -> bool:
    """Whether the first column could be row labels: all different, and not measurements."""
    first = body.columns[0]
    return (
        len(pc.unique(first)) == len(body) > 1 and not matching(first, "^-?[0-9]+[.,][0-9]").any()
    )


def _lacks_header(rows: Sample) -> bool:
    return _header_score(rows) <= filled(rows[0]) / 2


def _header_score(rows: Sample) -> float:
    """Roughly the log-odds that the first row is names, rather than one more row of data."""
    first, below = rows[0], rows[1:]
    if 5 * below.count(first) <= len(below):  # a header may come again on each page
        below = [row for row in below if row != first]
    if not below:
        return -sum(map(_looks_like_number, first))
    columns = list(zip(*below, strict=True))
    numbered = _is_numbered(first, columns)
    return sum(
        0.1 if numbered and cell.isdecimal() else _vote(cell, column)
        for cell, column in zip(first, columns, strict=True)
    )


def _could_be_data(rows: Sample, score: float) -> bool:
    """Whether nothing but its place says that the first row is names, as in a tiny table."""
    return score < len(rows[0]) and all(
        len(cell) > 1 and _case(cell) in map(_case, below)
        for cell, *below in zip(*rows, strict=True)
    )


def _case(text: str) -> tuple[bool, bool]:
    return text[:1].isupper(), text.isupper()


def _vote(cell: str, column: Sequence[str]) -> float:
    if _is_name_over_numbers(cell, column):
        return 8
    word, below = cell.casefold(), [text.casefold() for text in column if text not in ("", MISSING)]
    if not cell or not below:
        return 0
    seen = Counter(below)
    early = below[:20]
    numbers = sum(map(_looks_like_number, early))
    gaps = sum(text in GAP_WORDS for text in early)
    of_numbers = numbers and numbers + gaps >= 0.8 * len(early)
    if cell == MISSING or (numbers and (_looks_like_number(cell) or word in GAP_WORDS)):
        return -4 if of_numbers else -1
    if word in OUTCOME_NAMES and seen[word] < 2:
        return math.inf
    if word in seen:  # but a column called y may hold y and n, and Windy may hold windy and calm
        return -3 if len(cell) > 1 and cell in column else -0.5
    if of_numbers:
        return 8
    if any(word in pair and seen.keys() == pair - {word} for pair in _OPPOSITES):
        return -3
    # The more the values repeat, the more a new one stands out.
    seen_once = sum(times == 1 for times in seen.values())
    return min(3, math.log((len(below) + 2) / (seen_once + 1)))


def _is_name_over_numbers(cell: str, column: Sequence[str]) -> bool:
    """The usual case, told quickly, since a table may have hundreds of columns."""
    word = cell.casefold()
    named = cell[:1].isalpha() and word not in OUTCOME_NAMES and word not in GAP_WORDS
    numbers = all(map(_looks_like_number, column[:3])) and not _looks_like_number(cell)
    return named and numbers and cell not in column


def _is_numbered(first: Sequence[str], columns: Sample) -> bool:
    """Whether the names are 0, 1, 2 or years, over columns that hold nothing of the kind."""
    places = [place for place, cell in enumerate(first) if re.fullmatch("[0-9]{1,4}", cell)]
    numbers = [int(first[place]) for place in places]
    if len(numbers) < 2 or (np.diff(numbers) != 1).any():
        return False
    if numbers[0] > 1900:
        return not any(re.fullmatch("(19|20)[0-9]{2}", columns[place][0]) for place in places)
    fractions = any(re.search("[.,][0-9]", cell) for cell in columns[places[0]][:3])
    return numbers[0] == 0 and fractions and sum(map(_looks_like_number, first)) == len(places)
