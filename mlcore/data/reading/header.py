"""Where a table starts, whether its first row names the columns, and what they are called."""

import re
from collections.abc import Sequence
from statistics import median_high

import numpy as np

from mlcore.data.reading.grid import reach
from mlcore.data.reading.numerals import GAP_WORDS, looks_like_number
from mlcore.data.reading.options import Log, listed
from mlcore.data.reading.roles import OUTCOME_NAMES
from mlcore.kinds import MISSING

Rows = Sequence[Sequence[str]]


def filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def count_titles(rows: Rows, widths: np.ndarray) -> int:
    """How many of the first rows stand above the table."""
    lower = slice(len(rows) // 2, None)
    usual, width = median_high(map(filled, rows[lower])), median_high(widths[lower])

    def is_full(place: int) -> bool:
        row = rows[place]
        if row[0].startswith("#") and place + 1 < len(rows) and _heads_better(rows, place + 1):
            return False
        return filled(row) >= usual and reach(row) <= width

    def could_be_a_row(place: int) -> bool:
        row = rows[place]
        return filled(row) > 1 and 2 * filled(row) >= usual and not row[0].startswith("# ")

    start = next(filter(is_full, range(len(rows))), 0)
    # Above a row of data, a row with gaps is a header that lacks a name, or more data.
    while start and could_be_a_row(start - 1) and header_score(rows[start:]) <= 0:
        start -= 1
    return start


def _heads_better(rows: Rows, place: int) -> bool:
    """Whether the row under a line that starts with # is a comment too, or the header."""
    return rows[place][0].startswith("# ") or header_score(rows[place:]) > 0


def header_score(rows: Rows) -> float:
    """Above zero if the first row looks like names, below if it looks like the rows under it."""
    first, columns = rows[0], list(zip(*rows[1:], strict=True))
    if not columns:
        return -sum(map(looks_like_number, first))
    numbered = _is_numbered(first, columns)
    return sum(
        0.1 if numbered and cell.isdecimal() else _vote(cell.casefold(), below)
        for cell, below in zip(first, columns, strict=True)
    )


def _vote(cell: str, column: Sequence[str]) -> float:
    below = [text.casefold() for text in column if text not in ("", MISSING)]
    if not cell or not below:
        return 0
    values = set(below)
    numbers = sum(looks_like_number(text) or text in GAP_WORDS for text in below[:20])
    of_numbers = numbers >= 0.8 * len(below[:20])
    if cell == MISSING or (of_numbers and (looks_like_number(cell) or cell in GAP_WORDS)):
        return -2
    if cell in OUTCOME_NAMES and below.count(cell) < 2:
        return 1000
    if cell in values:
        return -1
    if of_numbers:
        return 5
    return 1 if 2 * len(values) <= len(below) else 0


def _is_numbered(first: Sequence[str], columns: Rows) -> bool:
    """Whether the names are 0, 1, 2 or years, over columns that hold nothing of the kind."""
    places = [place for place, cell in enumerate(first) if re.fullmatch("[0-9]{1,4}", cell)]
    numbers = [int(first[place]) for place in places]
    if len(numbers) < 2 or (np.diff(numbers) != 1).any():
        return False
    if numbers[0] > 1900:
        return not any(re.fullmatch("(19|20)[0-9]{2}", columns[place][0]) for place in places)
    fractions = any(re.search("[.,][0-9]", cell) for cell in columns[places[0]][:3])
    return numbers[0] == 0 and fractions and filled(first) == len(places) + _words(first)


def _words(row: Sequence[str]) -> int:
    return sum(bool(cell) and not looks_like_number(cell) for cell in row)


def distinct_names(typed: Sequence[str], log: Log) -> list[str]:
    names: list[str] = []
    taken = set(typed)
    for place, name in enumerate(typed, 1):
        if not name or name in names:
            stem = name = name or f"Column {place}"
            copy = 1
            while name in taken:
                copy += 1
                name = f"{stem} ({copy})"
            taken.add(name)
        names.append(name)
    if renamed := [new for old, new in zip(typed, names, strict=True) if old and old != new]:
        log.note(f"Columns that repeat a name are called {listed(renamed)}.")
    return names
