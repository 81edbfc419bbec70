"""Tables as books print them: sideways, with a count for each class, or with points as cells."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data.notes import ReadError
from mlcore.data.numerals import number_parts
from mlcore.data.options import Log
from mlcore.data.reading.forms.typed import POINT
from mlcore.data.reading.rows import NamedColumns, TextRows, distinct_names, gathered
from mlcore.data.texts import Texts, matching
from mlcore.kinds import MISSING
from mlcore.limits import Limits, check_size
from mlcore.words import listed

_MOST_SIDEWAYS = 30  # rows
_COUNT_NAME = re.compile(
    r"(?i)(no\.|nr\.?|num|number|n|#)[ _].*|#.+|.*\b(counts?|freq|class|examples)\b.*|c[0-9]|[-+−–]"
    r"|(.*\W)?(yes|no|true|false|pos|neg|positives?|negatives?)\W?"
)


def upright(rows: TextRows, log: Log, limits: Limits) -> TextRows:
    if log.options.shape == "sideways":
        check_size(len(rows.columns) - 1, len(rows), limits)
        return gathered(enumerate((column.to_pylist() for column in rows.columns), 1), limits)
    if log.options.shape is None and len(rows) <= _MOST_SIDEWAYS and _is_sideways(rows.lists()):
        text = "The table looks as if it is printed sideways, with a column for each example."
        log.note(text, "shape", "sideways")
    return rows


def _is_sideways(rows: list[list[str]]) -> bool:
    """Whether each row is a name, and then values of one kind."""
    names = [row[0] for row in rows]
    if len(set(names)) < max(2, len(rows)) or any(map(number_parts, names)) or len(rows[0]) < 4:
        return False
    cells = [[cell for cell in row[1:] if cell not in ("", MISSING)] for row in rows]
    kinds = [{"" if number_parts(cell) else cell for cell in row} for row in cells]
    if any("" in found and len(found) > 1 for found in kinds):
        return False
    repeats = [len(found) < len(row) for found, row in zip(kinds, cells, strict=True)]
    if repeats[0] and len(cells[0]) > len(rows) and kinds[0] not in kinds[1:2] * (kinds[0] != {""}):
        return True
    apart = any(one.isdisjoint(other) for one, other in combinations(kinds[1:], 2))
    return apart and all(repeats[1:])


def with_counts(body: NamedColumns, log: Log, limits: Limits) -> NamedColumns:
    """A column of counts for each class becomes a class column and one column of counts."""
    if log.options.shape not in (None, "counts") or (body.declared and not log.options.shape):
        return body
    names = list(body.columns)
    whole: list[str] = []
    while len(whole) < len(names) - 1 and _holds_counts(body.columns[names[-1 - len(whole)]]):
        whole.insert(0, names[-1 - len(whole)])
    named = [name for name in whole if _COUNT_NAME.fullmatch(name)]
    evident = len(named) > 1 and named == whole[-len(named) :]
    counts = named if evident else whole
    others = [name for name in names if name not in counts]
    if log.options.shape is None:
        if len(counts) > 1 and log.options.header and (evident or _lists_cases(body, others)):
            text = f"{listed(counts)} look like counts, one for each class."
            log.note(text, "shape", "counts")
        return body
    if len(counts) < 2:
        problem = "The last columns must be counts: whole numbers, one column for each class."
        raise ReadError(problem, "shape", "rows")
    cells = [body.columns[name].tidied for name in counts]
    check_size(len(cells[0]) * len(counts), len(others) + 2, limits)
    numbers = pa.concat_arrays([column.values.take(column.codes) for column in cells])
    some = matching(numbers, "[1-9]").reshape(len(counts), -1)
    rows, classes = np.nonzero(some.T)
    if not len(rows):
        raise ReadError("Every count is 0, which leaves no rows.", "shape", "rows")
    *_, target, count = distinct_names([*others, "Class", "Count"], Log(log.options))
    columns = {name: body.columns[name].take(rows) for name in others}
    columns[target] = Texts.of(pa.array(_classes(counts)).take(classes))
    columns[count] = Texts.of(numbers.take(classes * some.shape[1] + rows))
    return NamedColumns(columns, declared={target: {"role": "target"}, count: {"role": "count"}})


def _holds_counts(texts: Texts) -> bool:
    values = texts.tidied.values
    return all(matching(part, r"^([0-9]+|[-–?])$").all() for part in (values[:20], values))


def _lists_cases(body: NamedColumns, names: list[str]) -> bool:
    """Whether the columns are a few words, and no two rows have the same ones."""
    columns = [body.columns[name].tidied for name in names]
    if len(columns) < 2 or any(c.all_differ() or number_parts(c.cell(0)) for c in columns):
        return False
    few = len(columns[0]) <= 1000
    return few and len(set(zip(*(c.codes for c in columns), strict=True))) == len(columns[0])


def _classes(names: list[str]) -> list[str]:
    """The names without the words that they share: "No. of C1" counts C1."""
    words = [re.split(r"[ _=#():]+", name) for name in names]
    shared = set(words[0]).intersection(*words)
    short = [" ".join(word for word in own if word and word not in shared) for own in words]
    return short if all(short) and len(set(short)) == len(names) else names


def with_coordinates(body: NamedColumns, log: Log, limits: Limits) -> NamedColumns:
    """A column of points such as (1, 2) becomes a column for each coordinate."""
    found = (name for name, texts in body.columns.items() if _holds_points(texts.tidied))
    name = None if body.declared or log.options.shape else next(found, None)
    if name is None:
        return body
    texts = body.columns[name].tidied
    inner = pc.utf8_slice_codeunits(texts.values, 1, -1)
    parts = pc.split_pattern_regex(inner, ";" if ";" in texts.cell(0) else "[,，]")
    sizes = pc.unique(pc.list_value_length(parts)).to_pylist()
    if len(sizes) > 1:
        raise ReadError(f"The points have {listed(sorted(sizes))} coordinates. Give all the same.")
    check_size(len(texts), len(body.columns) + sizes[0] - 1, limits)
    given = re.split(r"\s*[,;]\s*", name.rpartition("(")[2].strip(" )"))
    usual = list("xyz"[: sizes[0]]) if sizes[0] < 4 else [f"x{n + 1}" for n in range(sizes[0])]
    others = [other for other in body.columns if other != name]
    axes = distinct_names([*others, *(given if len(given) == sizes[0] else usual)], log)[
        len(others) :
    ]
    columns = {other: body.columns[other] for other in others}
    for place, axis in enumerate(axes):
        columns[axis] = texts.respelt(pc.utf8_trim_whitespace(pc.list_element(parts, place)))
    at = min(list(body.columns).index(name), max(0, len(others) - 1))  # the class stays last
    log.note(f"The points in brackets are read as the columns {listed(axes)}.", "shape", "rows")
    columns = {new: columns[new] for new in [*others[:at], *axes, *others[at:]]}
    return replace(body, columns=columns, declared={axis: {"kind": "number"} for axis in axes})


def _holds_points(texts: Texts) -> bool:
    """Intervals look the same, but repeat."""
    if not re.fullmatch(POINT, texts.cell(0)) or 2 * len(texts.values) <= len(texts):
        return False
    return bool(matching(texts.values, f"^{POINT}$").all())
