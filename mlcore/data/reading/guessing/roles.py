"""Guessing which column is the class, which repeats its row, and which only name the rows."""

import re
from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mlcore.data.notes import ReadError, quoted
from mlcore.data.options import Log
from mlcore.data.reading.guessing.kinds import holds_measurements, holds_numbers
from mlcore.data.reading.rows import NamedColumns
from mlcore.data.schema import Role
from mlcore.data.texts import Texts, matching
from mlcore.data.values import Columns, Values
from mlcore.kinds import MISSING, MOST_NUMBERED_CLASSES
from mlcore.limits import LONGEST_LABEL
from mlcore.words import listed

OUTCOME_NAMES = {"class", "label", "target", "outcome", "survived"}
_COUNT_NAMES = {"count", "freq"}
_ID_NAME = re.compile(
    r"(?i:id|rid|no\.?|nr\.?|#|day|name|index|row|rownames|example|unnamed: 0|编号|序号|.*[ _.]id)"
    r"|.*[a-z]I[dD]"
)
_ROWS_TO_TELL_NAMES = 6
_ANSWERS = ({"yes", "no"}, {"y", "n"}, {"true", "false"}, {"+", "-"})


def guess_roles(cells: NamedColumns, columns: Columns, log: Log) -> dict[str, Role]:
    """The counts come first, then the class. The rest are attributes, names or unused."""
    said: dict[str, Role] = cells.says("role")
    first_with = {role: name for name, role in reversed(said.items())}
    spare = find_spare(columns, cells.unnamed)
    counts = first_with.get("count") if said else find_counts(columns, log)
    target = log.options.target or first_with.get("target")
    if target is None:
        taken = [counts, *(name for name in said if said[name] != "attribute")]
        target = _guess_target(without(columns, taken) or columns, spare, cells.unnamed, log)
    if target not in columns:
        text = f"The table has no column {quoted(target)}. Choose the class from {listed(columns)}."
        raise ReadError(text, "target", choices=list(columns))
    roles: dict[str, Role] = {counts: "count"} if counts and log.options.repeat_counts else {}
    roles[target] = "target"

    others, rows = without(columns, roles), columns[target].known_rows()
    open_to_guess = without(others, [*spare, *said])
    labels = [name for name in others if said.get(name) == "names"]
    labels += find_labels(open_to_guess, rows, cells)
    labels += [n for n, v in without(open_to_guess, labels).items() if _holds_names(v, rows)]
    asked = log.options.columns
    if asked is None and others.keys() <= said.keys():
        asked = tuple(name for name in others if said[name] not in ("names", "unused"))
    if asked is None:
        ignored = [name for name in said if said[name] == "unused"]
        asked = _guess_attributes(without(others, ignored), spare, labels, log)
    elif unused := without(others, asked):
        log.note(f"Not in use: {listed(unused)}.", "columns")
    roles |= {name: "attribute" if name in asked else "unused" for name in others}
    if labels := [name for name in labels if name not in asked]:
        roles[min(labels, key=lambda name: columns[name].are_numbers)] = "names"
    return roles


def without(columns: Columns, names: Collection[str | None]) -> Columns:
    return {name: values for name, values in columns.items() if name not in names}


def _guess_attributes(
    columns: Columns, spare: Collection[str], labels: list[str], log: Log
) -> tuple[str, ...]:
    if empty := [name for name in columns if name in spare]:
        log.note(f"Left out for being empty, or nearly so: {listed(empty)}.", "columns")
    usable = without(columns, spare)
    long = [name for name in usable if usable[name].texts.has_longer_than(LONGEST_LABEL)]
    if 0 < len(long) < len(usable):
        text = f"Left out for cells of over {LONGEST_LABEL:,} characters: {listed(long)}."
        log.note(text, "columns")
        usable = without(usable, long)
    # If only labels are left, the last of them is the likeliest to be an attribute.
    in_use = tuple(without(usable, labels)) or tuple(usable)[-1:]
    if left_out := without(usable, in_use):
        one = len(left_out) == 1
        verb = "looks like a row label, so it is" if one else "name rows, so they are"
        log.note(f"{listed(left_out)} {verb} left out.", "columns")
    return in_use


def find_counts(columns: Columns, log: Log) -> str | None:
    """A last column that says how often each row occurs."""
    name, values = list(columns.items())[-1]
    if name.casefold() not in _COUNT_NAMES or name == log.options.target or len(columns) < 3:
        return None
    if (values.is_count | ~values.texts.known()).all():
        return name
    log.note(f"{name} does not repeat the rows, because not all its cells are whole numbers.")
    return None


def find_spare(columns: Columns, unnamed: Collection[str]) -> list[str]:
    """Columns with no values, and remarks typed beside the table under no name."""
    return [
        name
        for name, values in columns.items()
        if _is_empty(values.texts)
        or (name in unnamed and 2 * values.rows_with(values.texts.known()) < len(values.texts))
    ]


def _is_empty(texts: Texts) -> bool:
    return len(texts) > 0 and texts.cell(0) == MISSING and not texts.known().any()


def by_name_or_last(names: Collection[str]) -> str:
    return ([name for name in names if name.casefold() in OUTCOME_NAMES] or list(names))[-1]


def _guess_target(
    columns: Columns, spare: Collection[str], unnamed: Collection[str], log: Log
) -> str:
    usable = [name for name in columns if name not in spare] or list(columns)
    last = [name for name in columns if name in usable or name not in unnamed][-1]
    target = by_name_or_last([*usable, last] if last.casefold() in OUTCOME_NAMES else usable)
    if target.casefold() in OUTCOME_NAMES:
        why = "" if target == last else "because of its name"
    elif other := _class_before(target, {name: columns[name] for name in usable}):
        target, why = other, f"because {target} does not look like one"
    elif log.options.header is False:
        why = "because it comes last"
    elif _first_is_likelier([columns[name] for name in usable]):
        why = f"because it comes last, but {usable[0]} could be the class too"
    else:
        why = ""
    texts = columns[target].texts
    if len(texts.values) == 1 < len(texts) and texts.known().all():
        text = f"The class column, {target}, has the same value in every row."
        log.note(text, "target")
    if last in spare and target != last:
        text = f"No row has a class in the last column, {last}, so {target} is taken as the class."
        log.note(text, "target")
    elif why:
        log.note(f"{target} is taken as the class, {why}.", "target")
    return target


def _class_before(last: str, columns: Columns) -> str | None:
    """The one column that could be the class, if the last is a measurement or a row's name."""
    values = columns[last]
    labels = bool(_ID_NAME.fullmatch(last)) and len(values.texts) > 2 and values.texts.all_differ()
    if not labels and not holds_measurements(values):
        return None
    others = [name for name in columns if name != last and _could_be_class(columns[name])]
    return others[0] if len(others) == 1 else None


def _first_is_likelier(columns: list[Values]) -> bool:
    """Some tables put the class first. It tends to have the fewest values, often yes and no."""

    def rank(values: Values) -> tuple[int, bool, bool]:
        classes = values.texts.values.filter(values.texts.known())
        answers = {text.casefold() for text in classes[:3].to_pylist()} in _ANSWERS
        return len(classes), not answers, values.are_numbers

    first, last = columns[0], columns[-1]
    if not _could_be_class(first) or holds_measurements(last) or rank(last) <= rank(first):
        return False
    return sum(rank(other) <= rank(first) for other in columns[1:]) < 2  # not one of many alike


def _could_be_class(values: Values) -> bool:
    classes = int(values.texts.known().sum())
    if not 2 <= classes <= min(MOST_NUMBERED_CLASSES, 0.7 * len(values.texts)):
        return False
    if not holds_numbers(values):
        return True
    numbers = values.numbers[values.is_number]
    return not values.suffix and bool(np.isin(numbers, np.arange(-1, 11)).all())


def find_labels(candidates: Columns, rows: np.ndarray, cells: NamedColumns) -> list[str]:
    """The candidates that say they label the rows, by their name or by counting."""
    first, unnamed = next(iter(cells.columns)), cells.unnamed
    labels = [
        name
        for name, values in candidates.items()
        if len(values.texts.values) >= len(rows) > 1
        and (name in unnamed or _ID_NAME.fullmatch(name) or _is_counter(values.texts, rows))
        and values.texts.take(rows).all_differ()
    ]
    others = [name for name in candidates if name not in labels and name != first]
    may_count = first in candidates and first not in labels and len(others) >= 2
    if may_count and _counts_the_rows(candidates[first], rows):
        labels.insert(0, first)
    return labels


def _holds_names(values: Values, rows: np.ndarray) -> bool:
    """Whether the column is text that differs in every row, whatever it is called."""
    enough = len(values.texts.values) >= len(rows) >= _ROWS_TO_TELL_NAMES
    return enough and not holds_numbers(values) and values.texts.take(rows).all_differ()


def _is_counter(texts: Texts, rows: np.ndarray) -> bool:
    """A prefix and a number in each row, as D1, D2."""
    first = re.fullmatch(r"([^\W\d]\D{0,40}|#)[0-9]+", texts.cell(rows[0]))
    if not first:
        return False
    values: pa.Array = texts.take(rows).values
    numbered = matching(pc.utf8_slice_codeunits(values, len(first[1])), "^[0-9]+$")
    return not pc.starts_with(values, first[1]).false_count and bool(numbered.all())


def _counts_the_rows(values: Values, rows: np.ndarray) -> bool:
    numbers = values.floats(rows)
    return len(rows) > 1 and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())
