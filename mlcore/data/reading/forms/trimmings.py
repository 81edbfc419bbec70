"""What people type around a row's cells: a number in front, an arrow, a remark at the end."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from statistics import mode

from mlcore.data.notes import quoted
from mlcore.data.options import SPACES, Log
from mlcore.data.reading.forms import delimited, typed
from mlcore.data.reading.forms.lines import QUOTED, sample_of

Found = list[list[str]]  # on each of the first lines
_ARROW = r"--?>|==?>|[→⇒]|:(?= )"
_LINE_NUMBERS = (
    r"\(?(?:[0-9]++|[a-z])\)",
    r"[a-z]\.(?= )|[0-9]++ [-–](?= [^\W\d])",
    r"[0-9]++\.(?! ++[0-9]+\.\s|[eE][-+0-9])(?= |[^\W\d])",  # but NumPy prints 1. 2. 3.
    r"[^\W\d]*+ ?[0-9]++:(?= )(?!.*[0-9]: )",  # D1: but not x1: 5, x2: 7
)


def _after_a_row(found: Found, lines: list[str]) -> bool:
    """A header may have a name such as "Total # sold". A row ends in a number, or as others do."""
    if any(found[1:]):
        return True
    first = lines[0].removesuffix(found[0][0])
    ends = [re.split(r"[,;|\s]", line.rstrip(",; \t"))[-1] for line in (first, *lines[1:])]
    return ends[0] in ends[1:] or bool(re.search(r"[,;|\t] *-?[0-9.]+$|^[-0-9. ]+$", first))


def _is_no_separator(found: Found, lines: list[str]) -> bool:
    return all(
        "".join(ends).count(";") == line.count(";") for ends, line in zip(found, lines, strict=True)
    )


def _between_rows(found: Found, lines: list[str]) -> bool:
    """All rows are on one line. `1,5; 2,5` is one row, with decimal commas."""
    commas = {row.count(",") for row in lines[0].strip("; ").split(";")}
    return len(lines) == len(commas) == 1 and (min(commas) > 1 or ", " in lines[0])


def _paired_on_most(found: Found, lines: list[str]) -> bool:
    sizes = [len(marks) for marks in found]
    return 2 * sizes.count(2) > len(lines) and 1 not in sizes


def _once_on_most(found: Found, lines: list[str]) -> bool:
    return 2 * sum(len(marks) == 1 for marks in found) > len(lines)


def _all_differ(found: Found, lines: list[str]) -> bool:
    """Values such as "1. low" repeat."""
    marks = [mark.strip() for marks in found for mark in marks]
    return _once_on_most(found, lines) and len(set(marks)) == len(marks)


def _on_every_row(found: Found, lines: list[str]) -> bool:
    """Otherwise a dash is a class, or a missing value."""
    return _once_on_most(found, lines) and all(found[1:])


@dataclass(frozen=True)
class Trimming:
    pattern: str
    fits: Callable[[Found, list[str]], bool]
    note: str  # {} is an example
    becomes: str | None = ""  # None for the table's separator
    beside_points: bool = False  # points in brackets have their own reader for the others


TRIMMINGS = (
    Trimming(
        r"(?<=\S)[,;]?[ \t]++(?:#(?= |[^\W\d])|//|(?<![0-9] )% ).*",
        _after_a_row,
        "Remarks after the rows are dropped, such as {}.",
        beside_points=True,
    ),
    Trimming(r"; *+(?!$)", _between_rows, "Each {} is read as the end of a row.", becomes="\n"),
    Trimming(r"(?<!;);++ *+$", _is_no_separator, "The {} at the end of a row is dropped."),
    Trimming(
        rf"^ *+(?:{'|'.join(_LINE_NUMBERS)}) *+(?![,;|\t]|$)",
        _all_differ,
        "The lines' numbers are dropped, such as {}.",
    ),
    Trimming(r"^ *+[-*•] ++(?![,;|\t])", _on_every_row, "The {} before each row is dropped."),
    Trimming(
        rf"^ *+[({{](?=[^(){{}},\n]*+,)|[)}}](?= *+(?:{_ARROW}|$))",
        _paired_on_most,
        "The brackets round each row's values are dropped.",
    ),
    Trimming(
        rf"(?<=[^\s,;])[,;]?[ \t]*+(?:{_ARROW})[ \t]*+(?![,;|])",
        _once_on_most,
        "The {} in each row is read as a separator.",
        becomes=None,
    ),
)
_LEFT_ALONE = rf"{QUOTED}|^ *+(?:#|%|//) .*"


def trimmed(data: bytes, log: Log) -> bytes:
    """The text without each trimming that fits, unless that makes its rows less even."""
    lines = sample_of(data)
    are_points = typed.are_points(lines)
    for trimming in TRIMMINGS:
        pattern = re.compile(trimming.pattern)
        found = [pattern.findall(line) for line in lines]
        applies = any(found) and (trimming.beside_points or not are_points)
        if not applies or not trimming.fits(found, lines):
            continue
        gap = _gap(lines, pattern) if trimming.becomes is None else trimming.becomes
        plain = [pattern.sub(gap, line) for line in lines]
        # Only a header can show that an arrow is part of a value. A short row is refused later.
        if (gap and found[0]) or _evenness(plain) >= _evenness(lines):
            usual = mode(mark.lstrip(",;").strip() or ";" for marks in found for mark in marks)
            log.note(trimming.note.format(quoted(usual)), "shape", "rows")
            data = _replaced(data, trimming.pattern, gap)
            lines = sample_of(data)
    return data


def _gap(lines: list[str], mark: re.Pattern[str]) -> str:
    """What stands between the other cells."""
    lines = [
        max(mark.split(line), key=lambda side: len(re.findall(r"[\w.]+", side))) for line in lines
    ]
    separator = delimited.sniff(lines)
    spaced = separator == SPACES or f"{separator} " in lines[-1]
    return separator + " " * spaced


def _evenness(lines: list[str]) -> float:
    separator = delimited.sniff(lines)
    gaps = typed.GAPS if separator == SPACES else [re.escape(separator), ", "]
    return max(typed.evenness(lines, gap) for gap in gaps)


def _replaced(data: bytes, pattern: str, gap: str) -> bytes:
    text = re.sub(r"\r\n?", "\n", data.decode())
    either = re.compile(rf"(?P<kept>{_LEFT_ALONE})|{pattern}", re.MULTILINE)
    return either.sub(lambda found: found["kept"] or gap, text).encode()
