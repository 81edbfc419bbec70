"""Which character separates the cells of a text file."""

import re
from collections import Counter
from collections.abc import Iterable

from mlcore.data.numerals import number_parts
from mlcore.data.options import SEPARATORS, SPACES

SAMPLE_BYTES = 65_536
_SAMPLE_LINES = 200
_QUOTED = re.compile(r'(?<![^,;|\s])"(?:[^"]|"")*+"')
WIDE_GAP = re.compile(r"\s{2,}|\t")
# A line drawn under a header or round a table: |---|:-:|, +----+----+ or ---- ----.
RULE = re.compile(r"(?=.*(?:[-=]{3}|:-|-:))[-=+:|\s]+$")


def sample_lines(data: bytes) -> list[str]:
    """The first lines that are not blank, with a plain letter for each quoted cell."""
    text = _QUOTED.sub("q", data[:SAMPLE_BYTES].decode(errors="ignore"))
    lines = [line for line in re.split("[\r\n]+", text) if line.strip()]
    whole = lines[:-1] if len(data) > SAMPLE_BYTES and len(lines) > 1 else lines
    return ([line for line in whole if not line.startswith("# ")] or whole)[:_SAMPLE_LINES]


def evenness(rows: Iterable[list[str]]) -> float:
    """The share of rows that have the commonest number of cells, other than one."""
    widths = Counter(map(len, rows))
    return max((n for width, n in widths.items() if width > 1), default=0) / max(widths.total(), 1)


def guess_separator(lines: list[str]) -> str:
    lines = [line for line in lines if not RULE.match(line)]
    even = {mark: evenness(_split(line, mark) for line in lines) for mark in SEPARATORS}
    if any(even[mark] >= even[","] and _commas_are_decimal(lines, mark) for mark in ";\t| "):
        even[","] = 0
    spaces = max(even.pop(SPACES), evenness(WIDE_GAP.split(line.strip()) for line in lines))
    best = max(even.values())
    lined_up = spaces == best == even["\t"] == 1 and "\t\t" in lines[0].strip()
    only_spaces = spaces == 1 and not any(m in lines[0] or f"{m} " in lines[-1] for m in even)
    if only_spaces or ((spaces > best or lined_up) and not _spaces_are_padding(lines, even)):
        return SPACES
    likely = [mark for mark in even if even[mark] == best]
    if len(likely) == 1 or not best:
        return likely[0]
    import clevercsv

    dialect = clevercsv.Detector().detect("\n".join(lines[:50])[:8000], delimiters=likely)
    return dialect.delimiter if dialect and dialect.delimiter in likely else likely[0]


def _split(line: str, mark: str) -> list[str]:
    return line.split(None if mark == SPACES else mark)


def _commas_are_decimal(lines: list[str], mark: str) -> bool:
    cells = (cell.strip() for line in lines[len(lines) // 2 :] for cell in _split(line, mark))
    return all(number_parts(cell) for cell in cells if "," in cell)


def _spaces_are_padding(lines: list[str], even: dict[str, float]) -> bool:
    """Whether another separator is on most lines, so that an uneven line is a fault to report."""
    if any(even[mark] and 2 * sum(mark in line for line in lines) > len(lines) for mark in ",;|"):
        return True
    # Tabs that only line the columns up come in runs, or mixed with spaces.
    return even["\t"] > 0.5 and not any("\t\t" in line or "  " in line for line in lines)


def guess_quote(data: bytes, separator: str) -> str:
    """The double quote, unless there is none and cells are wrapped in single ones, as Weka does."""
    if b'"' in data or b"'" not in data:
        return '"'
    text, mark = data[:SAMPLE_BYTES].decode(errors="ignore"), re.escape(separator)
    closed = re.compile(rf"(?<![^{mark}\r\n])'(?:[^'\r\n]|'')*+'(?![^{mark}\r\n])")
    rest, wrapped = closed.subn("", text)
    return "'" if wrapped > len(re.findall(rf"(?<![^{mark}\r\n])'", rest)) else '"'
