"""Tables whose cells are marked up: in Markdown, in LaTeX, or each with its column's name."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from mlcore.data.notes import ReadError, quoted
from mlcore.data.options import SPACES
from mlcore.data.reading.forms.lines import COMMENT, RULE
from mlcore.data.reading.rows import SplitLine
from mlcore.errors import InputError

_LATEX_LAYOUT = re.compile(
    r"(?<!\\)%.*|\\(?:caption|label)\b.*|\\(?:begin|end)(?:\{(?:[^{}]|\{[^{}]*\})*\}|\[\w*!?\])+"
    r"|\\(?:[hc]line|\w+rule|centering|rowcolor)\b(?:\(\w*\))?(?:\{[^{}]*\})?|(?<=\\\\)\[\w+\]"
)
_LATEX_CELL = {
    r"(?:\\(?:text\w*|math\w+|emph)\{|\{\\(?:bf|it)\b)([^{}]*)\}": r"\1",
    r"\\multicolumn\{\w+\}\{[^{}]*\}\{([^{}]*)\}": r"\1",
    r"\{([,.])\}": r"\1",
    r"\\leq?(?![a-z])": "≤",
    r"\\geq?(?![a-z])": "≥",
    r"~|\\[, ]": " ",
    r"\$|\\([$%&#_])": r"\1",
}
_NAME = r"[^\W\d][\w ()/-]{0,40}?"
_IS = r" *+(?:=(?!>)|: ) *+"


def markdown(lines: Iterable[str]) -> Iterator[SplitLine]:
    under_header = False
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if RULE.match(line) and not (under_header and "|" in line and " " in line):
            under_header |= "|" in line
        else:
            cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line))
            yield number, [cell.strip().replace(r"\|", "|") for cell in cells]


def is_latex(sample: list[str]) -> bool:
    """Rows that end in two backslashes, or that have no other separator than an ampersand."""
    ended = any("&" in line and re.search(r"\\\\\s*(\\[a-z]+|%.*|$)", line) for line in sample)
    commands = any(re.match(r"\s*\\(begin\{tabular|hline|toprule)", line) for line in sample)
    bare = all(" & " in line and not re.search(r"[;|\t]|,(?![0-9])", line) for line in sample)
    rows = [line for line in sample if "&" in line]
    return bool(rows) and (commands or bare or (ended and 2 * len(rows) > len(sample)))


def latex(lines: Iterable[str]) -> Iterator[SplitLine]:
    for number, line in enumerate(lines, 1):
        if "\\multirow" in line:
            raise InputError(f"Line {number:,} has a \\multirow. Put its value in each row.")
        for row in _LATEX_LAYOUT.sub("", line).split("\\\\"):
            if "&" in row or not row.lstrip().startswith(("\\", "}")):
                yield number, [_without_markup(cell) for cell in re.split(r"(?<!\\)&", row)]


def _without_markup(cell: str) -> str:
    for markup, plain in _LATEX_CELL.items():
        cell = re.sub(markup, plain, cell)
    return cell.strip()


def are_named(sample: list[str]) -> bool:
    """Whether the rows are like `x=1, y=2, class=A`. Under a header, those are just values."""
    named = [len(re.findall(rf"(?<![^\s,;|]){_NAME}{_IS}", line)) > 1 for line in sample]
    has_header = not any(named[:1]) and any(re.search(r"[,;|\t]", line) for line in sample[:1])
    return 2 * sum(named) > len(sample) and not has_header


def named(lines: Iterable[str], separator: str) -> Iterator[SplitLine]:
    """The fullest row gives the header. The others may have another order, or lack a cell."""
    rows = {
        number: _pairs(line, separator, number)
        for number, line in enumerate(lines, 1)
        if line.strip() and not COMMENT.match(line)
    }
    header = max(rows.values(), key=len)
    yield 0, [name for name, _ in header.values()]
    for number, row in rows.items():
        if strays := [name or value for key, (name, value) in row.items() if key not in header]:
            raise _not_named(number, strays[0])
        yield number, [row[key][1] if key in row else "" for key in header]


def _pairs(line: str, separator: str, number: int) -> dict[str | int, tuple[str, str]]:
    """Each cell's name and value. One that has no name is known by its turn."""
    if separator == SPACES:
        cells = re.findall(rf"(?:\w++{_IS})?(?:\"[^\"]*\"|\S+)", line)
    else:
        cells = line.split(f"{separator} " if f"{separator} " in line else separator)
    pairs: dict[str | int, tuple[str, str]] = {}
    turns = count()
    for cell in filter(None, (cell.strip(f" \r\n{separator}") for cell in cells)):
        found = re.fullmatch(rf"({_NAME}){_IS}(.*)", cell)
        name, value = found.groups() if found else ("", cell)
        if name.casefold() in pairs:
            raise _not_named(number, name)
        pairs[name.casefold() or next(turns)] = name, value.strip("\"'")
    if not any(name for name, _ in pairs.values()):
        raise _not_named(number, line.strip())
    return pairs


def _not_named(number: int, cell: str) -> ReadError:
    text = f"Line {number:,} has {quoted(cell)}, which does not fit the names in the other rows."
    return ReadError(f"{text} Name each column once, as in x=1, y=2.", "shape", "rows")
