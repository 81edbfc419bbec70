"""Tables as people type and paste them: lined up, as points, or a cell to a line."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from mlcore.data.notes import ReadError
from mlcore.data.numerals import number_parts
from mlcore.data.reading.forms.lines import COMMENT, RULE
from mlcore.data.reading.rows import SplitLine
from mlcore.kinds import MISSING
from mlcore.words import count

_COORDINATE = r"\s*[-+−–]?[0-9.][0-9.eE+-]*\s*"
# Inside a point, semicolons leave the comma free to be a decimal mark.
_COORDINATES = (
    rf"(?:{_COORDINATE}(?:[,，]{_COORDINATE})+|\s*[-+−–]?[0-9.,]+\s*(?:;\s*[-+−–]?[0-9.,]+\s*)+)"
)
POINT = rf"(?:[(（]{_COORDINATES}[)）]|\[{_COORDINATES}\])"
_BETWEEN = re.compile(r"->|=>|[→=:：,，;|()\[\]{}]|\band\b|\s[-–]\s(?=\s*\w)")
_UNIT = r"(?:[kcm]?m|[km]?g|lbs?|ft|in|km/h|mph|min|ms|years?|°[CF]|[%€$£])(?!\S)"
_ANY_GAP, _WIDE_GAP = r"\s+", r"\s{2,}|\t"
# For each kind of gap between cells, what a cell looks like.
GAPS = {
    _ANY_GAP: r"\S+",
    _WIDE_GAP: r"\S+(?: \S+)*",
    rf"(?<![0-9\s])\s+|(?<=[0-9])\s++(?!{_UNIT})": rf"\S+(?:(?<=[0-9]) {_UNIT})?",
}
_NUMBER_WITH_COMMA = re.compile(
    r'(?m)(?:^|(?<=, ))[^,"\s]*[0-9](?:,[0-9]+)+[^,"\r\n]*+(?=, |,?\r|,?$)'
)
_MOST_COLUMNS = 30  # that are offered for a cell on each line


def spaced(lines: Iterable[str], sample: list[str]) -> Iterator[SplitLine]:
    """Split at any spaces, unless keeping "New York" or "158 cm" whole makes the rows more even."""
    gap = max(GAPS, key=lambda gap: evenness(sample, gap))
    cell = re.compile(rf'"((?:[^"]|"")*+)"(?!\S)|({GAPS[gap]})')
    for number, line in enumerate(lines, 1):
        if RULE.match(line):
            continue
        if gap != _ANY_GAP or '"' in line:
            yield number, [bare or inner.replace('""', '"') for inner, bare in cell.findall(line)]
        else:
            yield number, line.split()


def tabs_line_up(sample: list[str]) -> bool:
    """Whether tabs only line the columns up: then they come in runs, or mixed with spaces."""
    by_tabs = evenness(sample, "\t")
    by_spaces = max(evenness(sample, _ANY_GAP), evenness(sample, _WIDE_GAP))
    if by_tabs == by_spaces:
        return by_tabs == 1 and "\t\t" in sample[0].strip()
    mixed = by_spaces == 1 or any("\t\t" in line or "  " in line for line in sample)
    return by_spaces > by_tabs and mixed


def commas_need_spaces(sample: list[str]) -> bool:
    """Whether only a comma with a space after it parts the cells, as in `25, $40,000, no`."""
    found = [_NUMBER_WITH_COMMA.findall(line) for line in sample]
    if not any(found) or evenness(sample, ",(?: |$)") < 1:
        return False
    grouped = all(re.search(",[0-9]{3}(?![0-9])", number) for number in found[0])
    return grouped and not any(re.search(",[^ ]", _NUMBER_WITH_COMMA.sub("", x)) for x in sample)


def with_numbers_quoted(text: str) -> str:
    return _NUMBER_WITH_COMMA.sub(r'"\g<0>"', text)


def evenness(lines: list[str], gap: str) -> float:
    """The share of lines that have the commonest number of cells, other than one."""
    widths = Counter(
        len(re.split(gap, line.strip(" ") if gap == "\t" else line.strip())) for line in lines
    )
    return max((n for width, n in widths.items() if width > 1), default=0) / max(len(lines), 1)


def are_points(sample: list[str]) -> bool:
    with_point = [line for line in sample if re.search(POINT, line)]
    return 2 * len(with_point) > len(sample) and not any("\t" in line for line in with_point)


def points(lines: Iterable[str]) -> Iterator[SplitLine]:
    """`P1 = (1, 2): A`, with the point as one cell. `A: (1, 2), (3, 4)` is a row for each point."""
    for number, line in enumerate(lines, 1):
        if RULE.match(line) or COMMENT.match(line):
            continue
        pieces = re.split(f"({POINT})", line)
        words = [[w.strip(" \"'\r\n") for w in _BETWEEN.split(piece)] for piece in pieces[::2]]
        before, *after = ([word for word in found if word and word != "."] for found in words)
        if not after:  # a header or a title
            yield number, re.findall(r"\([^()]*\)|[^\s,;|(]+", line)
        elif len(after) == 1 and (after[0] or ":" not in pieces[0]):
            yield number, [*before, pieces[1], *after[0]]
        else:
            shared = [] if any(after[:-1]) else before + after[-1]
            shared = [MISSING if word.casefold() == "query" else word for word in shared]
            for point, own in zip(pieces[1::2], after, strict=True):
                yield number, [point, *(shared or own)]


def have_one_cell(sample: list[str]) -> bool:
    """Whether most lines are one word or one number, as when a web page's table is pasted."""
    alone = [line for line in map(str.strip, sample) if not re.search(r"[\s,;|，]", line)]
    numbers = [line for line in map(str.strip, sample) if " " in line and number_parts(line)]
    return len(alone) >= 3 and len(alone) + len(numbers) > 0.4 * len(sample)


def dealt(lines: Iterable[str], width: int | None) -> Iterator[SplitLine]:
    """Deal a cell from each line into rows. Without a width, ask for one."""
    cells = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    if width is None or len(cells) % width:
        raise _ask_width([cell for _, cell in cells], width)
    for start in range(0, len(cells), width):
        yield cells[start][0], [cell for _, cell in cells[start : start + width]]


def _ask_width(cells: list[str], tried: int | None) -> ReadError:
    fitting = [w for w in range(2, _MOST_COLUMNS + 1) if len(cells) % w == 0 and len(cells) > w]
    kinds = ["0" if number_parts(cell) else cell for cell in cells[:600]]
    seen = Counter(kinds)

    def disorder(width: int) -> int:
        """With the right width the columns have few values, and only the header has names."""
        values = sum(len(set(kinds[width + place :: width])) for place in range(width))
        header, first = kinds[:width], kinds[width : 2 * width]
        return values + sum(seen[kind] > 1 for kind in header) + sum(seen[k] == 1 for k in first)

    likeliest = min(fitting, key=disorder, default=None)
    if tried is None:
        text = "The table has only one column. If each cell is on a line of its own, as in a "
        text += "paste from a web page, say how many columns there are."
    else:
        text = f"{count(len(cells), 'cell')} do not fill rows of {tried}. Choose another number "
        text += "of columns, or put ? on a line for each empty cell."
    return ReadError(text, "width", likeliest, fitting)
