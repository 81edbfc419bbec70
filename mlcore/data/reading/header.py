"""Where a table starts, whether its first row names the columns, and what they are called."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_high

import numpy as np
import pyarrow.compute as pc

from mlcore.data.numerals import GAP_WORDS, number_parts
from mlcore.data.options import Log
from mlcore.data.reading.lines import COMMENT
from mlcore.data.reading.roles import OUTCOME_NAMES
from mlcore.data.reading.rows import TextRows, reach
from mlcore.data.reading.typed import POINT
from mlcore.data.texts import matching
from mlcore.kinds import MISSING
from mlcore.words import listed

Sample = Sequence[Sequence[str]]
_CLEARLY = 2  # an average vote that a row of data hardly ever gets
_OPPOSITES = ({"yes", "no"}, {"true", "false"})


def looks_like_number(cell: str) -> bool:
    return bool(number_parts(cell) or re.fullmatch(POINT, cell))


def filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def count_titles(top: TextRows, spaced: bool) -> int:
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
            return not (COMMENT.match(below[0][0]) or header_score(below) > 0)
        # A title may happen to have as many words, or commas, as the table has columns.
        if spaced or top.lines[place + 1] - top.lines[place] > 1:
            names_class = header_score(rows[place:]) == math.inf
            return names_class or header_score(below) < _CLEARLY * usual
        return True

    def could_be_a_row(place: int) -> bool:
        row = rows[place]
        if spaced and top.widths[place] < width and not are_row_labels(top[place + 1 :]):
            return False  # a few words, and not a header
        return filled(row) > 1 and 2 * filled(row) >= usual and not COMMENT.match(row[0])

    start = next(filter(is_full, range(len(rows))), 0)
    # Above a row of data, a row with gaps is a header that lacks a name, or more data.
    while start and could_be_a_row(start - 1) and _lacks_header(rows[start:]):
        start -= 1
    return start


def are_row_labels(body: TextRows) -> bool:
    """Whether the first column could be row labels: all different, and not measurements."""
    first = body.columns[0]
    return (
        len(pc.unique(first)) == len(body) > 1 and not matching(first, "^-?[0-9]+[.,][0-9]").any()
    )


def _lacks_header(rows: Sample) -> bool:
    return header_score(rows) <= filled(rows[0]) / 2


def header_score(rows: Sample) -> float:
    """Roughly the log-odds that the first row is names, rather than one more row of data."""
    first, below = rows[0], rows[1:]
    if 5 * below.count(first) <= len(below):  # a header may come again on each page
        below = [row for row in below if row != first]
    if not below:
        return -sum(map(looks_like_number, first))
    columns = list(zip(*below, strict=True))
    numbered = _is_numbered(first, columns)
    return sum(
        0.1 if numbered and cell.isdecimal() else _vote(cell, column)
        for cell, column in zip(first, columns, strict=True)
    )


def could_be_data(rows: Sample, score: float) -> bool:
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
    numbers = sum(map(looks_like_number, early))
    gaps = sum(text in GAP_WORDS for text in early)
    of_numbers = numbers and numbers + gaps >= 0.8 * len(early)
    if cell == MISSING or (numbers and (looks_like_number(cell) or word in GAP_WORDS)):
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
    seen_once = sum(count == 1 for count in seen.values())
    return min(3, math.log((len(below) + 2) / (seen_once + 1)))


def _is_name_over_numbers(cell: str, column: Sequence[str]) -> bool:
    """The usual case, told quickly, since a table may have hundreds of columns."""
    word = cell.casefold()
    named = cell[:1].isalpha() and word not in OUTCOME_NAMES and word not in GAP_WORDS
    numbers = all(map(looks_like_number, column[:3])) and not looks_like_number(cell)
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
    return numbers[0] == 0 and fractions and sum(map(looks_like_number, first)) == len(places)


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
